/** Storage can be blocked, full or garbled, and the game is playable without it. */
export function attempt<Value>(use: () => Value): Value | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * An idempotency key. A dialog has one for as long as it is open, so that a try after a lost answer
 * gives nothing twice. A page on a LAN is no secure context, and so has no `crypto.randomUUID`.
 */
export function onceKey(): string {
  const parts = crypto.getRandomValues(new BigUint64Array(2));
  return `console-${[...parts].map((part) => part.toString(36)).join("")}`;
}

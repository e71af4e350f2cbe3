import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board } from "./board.ts";

/** Lets the last blow be seen before the result covers it. */
const LAST_BLOW_MS = 1400;

interface Props {
  board: Board;
  /** In place of the word that the fight is over. */
  status?: ComponentChildren;
  children(close: () => void): ComponentChildren;
}

/** Takes the place of the turn's controls, and brings up the result. */
export function Aftermath({ board, status, children: result }: Props) {
  const [shown, setShown] = useState(false);
  const struckDown = board.animated.at(-1)?.events.some(({ type }) => type === "Defeated");
  useEffect(() => {
    board.inspect(null);
    const timer = setTimeout(() => setShown(true), struckDown ? LAST_BLOW_MS : 0);
    return () => clearTimeout(timer);
  }, []);

  return (
    <section class="turn" aria-label="Result">
      <p>{status ?? "The fight is over"}</p>
      <button type="button" class="button primary end-turn" onClick={() => setShown(true)}>
        See result
      </button>
      {shown && result(() => setShown(false))}
    </section>
  );
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import type { Board } from "./board.ts";
import type { Combatant } from "./combatants.ts";
import { targetOf } from "./options.ts";

/** Covers a foe's banner while a move waits for its target. */
export function Target({ board, of }: { board: Board; of: Combatant }) {
  const { aiming } = board;
  const move = aiming?.moves.find((aimed) => targetOf(aimed) === of.seat);
  const isFirst = !!move && move === aiming?.moves[0];
  const button = useRef<HTMLButtonElement>(null);

  // The keyboard goes to the targets, and back to where it was if they go away.
  useLayoutEffect(() => {
    if (!isFirst) return;
    const before = document.activeElement as HTMLElement | null;
    button.current?.focus();
    return () =>
      (before?.isConnected ? before : document.querySelector<HTMLElement>(".hand"))?.focus();
  }, [isFirst]);

  if (!aiming || !move) return null;
  const bonusMet = board.bonusHolds(aiming, of);
  return (
    <button
      ref={button}
      type="button"
      class="target"
      aria-label={`Aim at ${of.nickname}${bonusMet ? ", with the bonus" : ""}`}
      data-bonus-met={bonusMet}
      data-hinted={aiming.hinted && targetOf(board.scene.control?.hint) === of.seat}
      onClick={() => board.make(move)}
    >
      <Icon name={SYMBOLS.target} />
    </button>
  );
}

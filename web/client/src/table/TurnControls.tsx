import type { ComponentChildren } from "preact";
import type { Board } from "./board.ts";

const END_TURN = { type: "EndTurn" } as const;

interface Props {
  board: Board;
  /** In place of the usual word on whose turn it is. */
  status?: string | false;
  children: ComponentChildren;
}

export function TurnControls({ board, status, children }: Props) {
  const { view, control } = board.scene;
  const mayEnd = board.allows(END_TURN);
  return (
    <section class="turn" aria-label="Turn" data-own={board.ownTurn}>
      {children}
      <p role="status">{status || whoseTurn(board)}</p>
      {view.turn > 0 && (
        <button
          type="button"
          class="button primary end-turn"
          aria-disabled={!mayEnd || !!control?.pending}
          data-spent={mayEnd && control?.legal.length === 1}
          data-waiting={!mayEnd}
          data-hinted={control?.hint?.type === END_TURN.type}
          onClick={() => board.make(END_TURN)}
        >
          End turn
        </button>
      )}
    </section>
  );
}

function whoseTurn(board: Board): string {
  if (board.ownTurn) return "Your turn";
  return board.seat(board.scene.view.active).team === "own" ? "Ally’s turn" : "Foe’s turn";
}

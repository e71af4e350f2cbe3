import type { MatchEnd } from "@tiltyard/sdk";
import { useEffect, useState } from "preact/hooks";
import { Name } from "../common/Name.tsx";
import { ResultDialog } from "../common/ResultDialog.tsx";
import type { Visit } from "../state/visit.ts";
import type { Board } from "./board.ts";

/** Lets the last blow be seen before the result covers it. */
const LAST_BLOW_MS = 1400;

export function Outcome({ visit, board, end }: { visit: Visit; board: Board; end: MatchEnd }) {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), end.reason === "finished" ? LAST_BLOW_MS : 0);
    return () => clearTimeout(timer);
  }, [end]);

  const { own, foe } = board;
  return (
    <section class="turn" aria-label="Result">
      <p>The duel is over</p>
      <button type="button" class="button primary end-turn" onClick={() => setShown(true)}>
        See result
      </button>
      {shown && (
        <ResultDialog
          api={visit.client.api}
          end={end}
          caption={
            <>
              <Name of={own.player} /> against <Name of={foe.player} />
            </>
          }
          onClose={() => setShown(false)}
        >
          <button type="button" class="button primary" onClick={() => visit.seekDuel(own.class.id)}>
            Play again
          </button>
          <button type="button" class="button" onClick={() => visit.leaveTable()}>
            Lobby
          </button>
        </ResultDialog>
      )}
    </section>
  );
}

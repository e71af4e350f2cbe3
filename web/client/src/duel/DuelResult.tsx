import type { MatchEnd } from "@tiltyard/sdk";
import { ResultDialog } from "../common/ResultDialog.tsx";
import type { Visit } from "../state/visit.ts";
import { Aftermath } from "../table/Aftermath.tsx";
import { Billing } from "../table/Billing.tsx";
import type { Board } from "../table/board.ts";
import { verdict } from "../text/result.ts";

export function DuelResult({ visit, board, end }: { visit: Visit; board: Board; end: MatchEnd }) {
  return (
    <Aftermath board={board}>
      {(close) => (
        <ResultDialog
          verdict={verdict(end)}
          match={end.match}
          caption={<Billing board={board} />}
          onClose={close}
        >
          <button type="button" class="button primary" onClick={() => visit.seekDuel()}>
            Play again
          </button>
          <button type="button" class="button" onClick={() => visit.leaveTable()}>
            Lobby
          </button>
        </ResultDialog>
      )}
    </Aftermath>
  );
}

import { ResultDialog } from "../common/ResultDialog.tsx";
import type { ArenaVisit } from "../state/arena.ts";
import type { PacedFight } from "../state/fight.ts";
import { PATHS } from "../state/route.ts";
import { Aftermath } from "../table/Aftermath.tsx";
import { Billing } from "../table/Billing.tsx";
import type { Board } from "../table/board.ts";
import { fightVerdict, type Verdict } from "../text/result.ts";
import { sentence } from "../text/words.ts";
import { Gains } from "../tournament/Gains.tsx";
import { Spoils } from "./Spoils.tsx";

interface Props {
  arena: ArenaVisit;
  paced: PacedFight;
  board: Board;
}

/** It names no winner until the server has. */
export function FightResult({ arena, paced, board }: Props) {
  const answer = paced.answer.value;
  const { content, ticket } = paced.fight;
  const again = () => arena.start(ticket.opponent.encounter ?? undefined);
  return (
    <Aftermath board={board}>
      {(close) => (
        <ResultDialog
          // Opened anew, so that a screen reader tells of the answer.
          key={!!answer}
          verdict={answer ? fightVerdict(answer) : unconfirmed(paced.refusal.value)}
          match={answer?.match ?? null}
          caption={<Billing board={board} />}
          spoils={
            answer && (
              <>
                <Spoils answer={answer} content={content} />
                <Gains of="fightGains" />
              </>
            )
          }
          onClose={close}
        >
          {answer && (
            <button
              type="button"
              class="button primary"
              disabled={arena.busy.value}
              onClick={again}
            >
              Fight again
            </button>
          )}
          <a class="button" href={PATHS.arena}>
            Arena
          </a>
        </ResultDialog>
      )}
    </Aftermath>
  );
}

function unconfirmed(refusal: unknown): Verdict {
  if (refusal) return { tone: "undecided", title: "Not counted", detail: sentence(refusal) };
  const detail =
    "The result is kept in this browser, and goes to the server as soon as it answers.";
  return { tone: "undecided", title: "Sending…", detail };
}

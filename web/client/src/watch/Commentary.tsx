import type { Finale } from "@tiltyard/sdk";
import { Fragment } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { RatingChange } from "../common/RatingChange.tsx";
import { ResultDialog } from "../common/ResultDialog.tsx";
import { stands } from "../state/route.ts";
import type { Viewing } from "../state/viewing.ts";
import { Aftermath } from "../table/Aftermath.tsx";
import { Billing } from "../table/Billing.tsx";
import type { Board } from "../table/board.ts";
import { type Verdict, verdict } from "../text/result.ts";

/** What a spectator has in place of the turn's controls. */
export function Commentary({ viewing, board }: { viewing: Viewing; board: Board }) {
  const { view, end } = viewing.state.value;
  if (end) return <Outcome board={board} end={end} />;
  const behind = Math.ceil(viewing.match.delayMs / 1000);
  return (
    <section class="turn" aria-label="Turn">
      <p role="status">
        <Name of={board.seat(view.active)} /> {view.turn === 0 ? "picks a hand" : "to play"}
      </p>
      <span class="tag warning">
        <Icon name={SYMBOLS.watch} /> {behind > 0 ? `${behind} s behind` : "live"}
      </span>
    </section>
  );
}

function Outcome({ board, end }: { board: Board; end: Finale }) {
  const rated = end.ratings.flatMap((rating, seat) => (rating ? [{ rating, seat }] : []));
  const spoils = rated.length > 0 && (
    <dl class="spoils">
      {rated.map(({ rating, seat }) => (
        <Fragment key={seat}>
          <dt>
            <Name of={board.seat(seat)} />
          </dt>
          <dd>
            <RatingChange {...rating} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
  const caption =
    end.winner === null ? (
      <Billing board={board} />
    ) : (
      <span class="victor">
        <Name of={board.seat(end.winner)} />
      </span>
    );
  return (
    <Aftermath board={board}>
      {(close) => (
        <ResultDialog
          verdict={heralded(end)}
          match={end.match}
          caption={caption}
          spoils={spoils}
          onClose={close}
        >
          <a class="button primary" href={stands.value}>
            Leave the stands
          </a>
        </ResultDialog>
      )}
    </Aftermath>
  );
}

/** It is read after the winner's name, if there is one. */
function heralded(end: Finale): Verdict {
  if (end.winner === null || end.reason === "voided") return verdict({ ...end, seat: 0 });
  const detail = end.reason === "conceded" ? "Their foe conceded." : "The field is theirs.";
  return { tone: "victory", title: "Wins", detail };
}

import type { MatchSummary } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge, Card } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { matches } from "../state/api.ts";
import { when } from "../text/time.ts";
import { kindOf, ReplayLink, Seats, VoidButton } from "./cells.tsx";

const ENDINGS: Record<MatchSummary["reason"], string> = {
  finished: "Played out",
  conceded: "Conceded",
  voided: "Voided",
  abandoned: "Given up",
  expired: "Out of time",
};

function isVoid({ voided, reason }: MatchSummary): boolean {
  return voided || reason === "voided";
}

function winners({ places }: MatchSummary): boolean[] {
  return places.map((place) => place === 1 && places.some((other) => other > 1));
}

const COLUMNS: Column<MatchSummary>[] = [
  { title: "Ended", kind: "time", cell: ({ endedAt }) => when(endedAt) },
  { title: "Players", cell: (match) => <Seats of={match.players} winners={winners(match)} /> },
  { title: "Mode", cell: ({ mode }) => mode },
  { title: "Kind", cell: kindOf },
  {
    title: "Ending",
    cell: (match) => (isVoid(match) ? <Badge tone="bad">Voided</Badge> : ENDINGS[match.reason]),
  },
  {
    title: "Actions",
    kind: "actions",
    cell: (match) => (
      <>
        {!isVoid(match) && <VoidButton match={match.match} />}
        <ReplayLink match={match.match} mode={match.mode} />
      </>
    ),
  },
];

export function EndedMatches({ player }: { player?: string }) {
  return (
    <Card title="Ended matches">
      <Paged load={(after) => matches.ended(player, after)}>
        {(page) => (
          <Grid
            rows={page.matches}
            id={({ match }) => match}
            columns={COLUMNS}
            empty="None has ended yet."
          />
        )}
      </Paged>
    </Card>
  );
}

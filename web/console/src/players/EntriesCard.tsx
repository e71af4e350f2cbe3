import { TiltyardError } from "@tiltyard/sdk";
import { figure } from "../../../client/src/text/tournament.ts";
import type { Account, Tournament, TournamentEntry } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge, Card } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { tournaments } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { inDays } from "../text/time.ts";
import { EntryDialog } from "../tournament/EntryDialog.tsx";
import { PointsDialog } from "../tournament/PointsDialog.tsx";

interface Row {
  tournament: Tournament;
  /** Null until the player has points there. */
  entry: TournamentEntry | null;
}

async function load(player: string): Promise<Row[]> {
  // Wide enough for a browser whose clock is wrong.
  const nearby = await tournaments.between(inDays(-1), inDays(1));
  const running = nearby.filter(({ phase }) => phase === "running");
  return Promise.all(
    running.map(async (tournament) => ({
      tournament,
      entry: await tournaments.entry(tournament.id, player).catch(unlessMissing),
    })),
  );
}

function unlessMissing(error: unknown): null {
  if (error instanceof TiltyardError && error.code === "not_found") return null;
  throw error;
}

function seat({ entry }: Row) {
  if (entry?.disqualified) return <Badge tone="bad">Disqualified</Badge>;
  return entry?.table ? `Table ${entry.table}` : "None";
}

export function EntriesCard({ player }: { player: Account }) {
  const columns: Column<Row>[] = [
    {
      title: "Tournament",
      cell: ({ tournament: { id, name } }) => <a href={linkTo("tournaments", id)}>{name}</a>,
    },
    { title: "Seat", cell: seat },
    { title: "Points", kind: "number", cell: ({ entry }) => figure(entry?.score ?? 0) },
    {
      title: "Actions",
      kind: "actions",
      cell: ({ tournament: { id }, entry }) => (
        <>
          {entry && (
            <Opener label="Correct" needs="operate">
              {(close) => <EntryDialog tournament={id} player={player} onClose={close} />}
            </Opener>
          )}
          <Opener label="Give points" needs="editPlayers">
            {(close) => <PointsDialog tournament={id} player={player.id} onClose={close} />}
          </Opener>
        </>
      ),
    },
  ];
  return (
    <Card title="Running tournaments">
      <Await for={useAnswer(() => load(player.id))}>
        {(rows) => (
          <Grid
            rows={rows}
            id={({ tournament }) => tournament.id}
            columns={columns}
            empty="None is running."
          />
        )}
      </Await>
    </Card>
  );
}

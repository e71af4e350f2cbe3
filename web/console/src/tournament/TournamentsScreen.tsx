import { figure } from "../../../client/src/text/tournament.ts";
import type { Tournament } from "../admin.ts";
import { linkToTournament } from "../calendar/entries.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Card, Screen } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { tournaments } from "../state/api.ts";
import { useLiveAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { NewLinks } from "./NewLinks.tsx";
import { PhaseBadge } from "./PhaseBadge.tsx";

/** Wider than any difference between this clock and the server's. */
const AROUND_NOW_MS = 3_600_000;

const COLUMNS: Column<Tournament>[] = [
  { title: "Name", cell: (one) => <a href={linkToTournament(one)}>{one.name}</a> },
  { title: "State", cell: (one) => <PhaseBadge of={one} /> },
  { title: "Starts", kind: "time", cell: (one) => when(one.startsAt) },
  { title: "Ends", kind: "time", cell: (one) => when(one.endsAt) },
  { title: "Tables", kind: "number", cell: (one) => figure(one.tables) },
  { title: "Players", kind: "number", cell: (one) => figure(one.seated) },
];

async function loadRunning(): Promise<Tournament[]> {
  const at = (offset: number) => new Date(Date.now() + offset).toISOString();
  const near = await tournaments.between(at(-AROUND_NOW_MS), at(AROUND_NOW_MS));
  return near.filter(({ phase }) => phase === "running" || phase === "settling");
}

export function TournamentsScreen() {
  const grid = (rows: Tournament[], empty: string) => (
    <Grid rows={rows} id={({ id }) => id} columns={COLUMNS} empty={empty} />
  );
  return (
    <Screen title="Tournaments" actions={<NewLinks />}>
      <Card title="Running now">
        <Await for={useLiveAnswer(loadRunning)}>{(rows) => grid(rows, "None is running.")}</Await>
      </Card>
      <Card title="All" about="The latest to be planned comes first.">
        <Paged load={tournaments.list}>
          {(page) => grid(page.tournaments, "None has been planned.")}
        </Paged>
      </Card>
    </Screen>
  );
}

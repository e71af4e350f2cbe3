import { figure } from "../../../client/src/text/tournament.ts";
import type { Phase, Tournament } from "../admin.ts";
import { linkToTournament } from "../calendar/entries.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Card, Screen } from "../common/layout.tsx";
import { tournaments } from "../state/api.ts";
import { useLiveAnswer } from "../state/use-answer.ts";
import { inDays, when } from "../text/time.ts";
import { NewLinks } from "./NewLinks.tsx";
import { PhaseBadge } from "./PhaseBadge.tsx";

const DAYS = 14;

const COLUMNS: Column<Tournament>[] = [
  { title: "Name", cell: (one) => <a href={linkToTournament(one)}>{one.name}</a> },
  { title: "State", cell: (one) => <PhaseBadge of={one} /> },
  { title: "Starts", kind: "time", cell: (one) => when(one.startsAt) },
  { title: "Ends", kind: "time", cell: (one) => when(one.endsAt) },
  { title: "Tables", kind: "number", cell: (one) => figure(one.tables) },
  { title: "Players", kind: "number", cell: (one) => figure(one.seated) },
];

function loadNearby(): Promise<Tournament[]> {
  return tournaments.between(inDays(-DAYS), inDays(DAYS));
}

export function TournamentsScreen() {
  return (
    <Screen
      title="Tournaments"
      about={`Those within ${DAYS} days of today. The calendar has them all.`}
      actions={<NewLinks />}
    >
      <Await for={useLiveAnswer(loadNearby)}>{(nearby) => <Lists of={nearby} />}</Await>
    </Screen>
  );
}

function Lists({ of }: { of: Tournament[] }) {
  const byStart = of.toSorted((a, b) => Date.parse(a.startsAt) - Date.parse(b.startsAt));
  const having = (...phases: Phase[]) => byStart.filter(({ phase }) => phases.includes(phase));
  const lists = {
    "Running now": having("running", "settling"),
    "Coming up": having("scheduled"),
    "Ended or cancelled": having("ended", "cancelled").reverse(),
  };
  return Object.entries(lists).map(([title, rows]) => (
    <Card key={title} title={title}>
      <div class="aligned">
        <Grid rows={rows} id={({ id }) => id} columns={COLUMNS} empty="There is none." />
      </div>
    </Card>
  ));
}

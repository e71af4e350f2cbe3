import { figure } from "../../../client/src/text/tournament.ts";
import type { MismatchRate, Suspicion } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Card, Screen } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { SelectField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { matches } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { ReplayLink } from "./cells.tsx";

const PERIODS = Object.entries({ 24: "Last day", 168: "Last week", 720: "Last 30 days" });

const PERCENT = new Intl.NumberFormat(undefined, { style: "percent", maximumFractionDigits: 2 });

const RATES: Column<MismatchRate>[] = [
  { title: "Mode", cell: ({ mode }) => mode },
  { title: "Version", cell: ({ version }) => version ?? "Not named" },
  { title: "Fights", kind: "number", cell: ({ fights }) => figure(fights) },
  { title: "Diverged", kind: "number", cell: ({ divergences }) => figure(divergences) },
  { title: "Mismatches", kind: "number", cell: ({ mismatches }) => figure(mismatches) },
  { title: "Rate", kind: "number", cell: ({ rate }) => <b>{PERCENT.format(rate)}</b> },
];

const outcome = (won: boolean) => (won ? "Win" : "Loss");

const LOG: Column<Suspicion>[] = [
  { title: "Time", kind: "time", cell: ({ at }) => when(at) },
  { title: "Player", cell: ({ player }) => <PlayerLink of={player} /> },
  { title: "Claimed", cell: ({ claimedWon }) => outcome(claimedWon) },
  { title: "Replayed", cell: ({ replayedWon }) => outcome(replayedWon) },
  {
    title: "Counted",
    cell: ({ verification }) => (verification === "enforce" ? "The replay" : "The claim"),
  },
  {
    title: "Diverged at",
    cell: ({ divergedAt }) => divergedAt !== null && `Move ${divergedAt + 1}`,
  },
  { title: "Rules", cell: ({ mode, version }) => `${mode} ${version}` },
  { title: "Client", cell: ({ clientVersion }) => clientVersion },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ match, mode }) => <ReplayLink match={match} mode={mode} />,
  },
];

export function AntiCheatScreen() {
  const hours = useSlot("168");
  const rates = useAnswer(() => matches.mismatchRates(hours.value), hours.value);
  const rateGrid = (rows: MismatchRate[]) => (
    <Grid
      rows={rows}
      id={({ mode, version }) => `${mode}/${version}`}
      columns={RATES}
      empty="No fight was checked in this time."
    />
  );
  return (
    <Screen
      title="Anti-cheat"
      about="The server replays arena fights. A few mismatches from one player suggest a modified client, and many in one version a fault in that release."
      actions={<SelectField label="Rates of the" options={PERIODS} slot={hours} />}
    >
      <div class="halves">
        <Card title="Mismatch rate by rule version">
          <Await for={rates}>{({ byVersion }) => rateGrid(byVersion)}</Await>
        </Card>
        <Card title="Mismatch rate by client version">
          <Await for={rates}>{({ byClientVersion }) => rateGrid(byClientVersion)}</Await>
        </Card>
      </div>
      <Card title="Suspect fights">
        <Paged load={matches.suspicions}>
          {({ entries }) => (
            <Grid
              rows={entries}
              id={({ match }) => match}
              columns={LOG}
              empty="No fight is suspect."
            />
          )}
        </Paged>
      </Card>
    </Screen>
  );
}

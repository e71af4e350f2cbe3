import type { Series } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Screen } from "../common/layout.tsx";
import { Confirm } from "../form/FormDialog.tsx";
import { series } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useAnswer } from "../state/use-answer.ts";
import { durationWords } from "./DurationFields.tsx";
import { describe } from "./rhythm.ts";

const COLUMNS: Column<Series>[] = [
  { title: "Name", cell: ({ id, plan }) => <a href={linkTo("series", id)}>{plan.name}</a> },
  { title: "Starts", cell: ({ cron }) => describe(cron) },
  { title: "Time zone", cell: ({ timeZone }) => timeZone },
  { title: "Lasts", cell: ({ duration }) => durationWords(duration) },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ id, plan }) => (
      <Confirm
        label="Stop"
        needs="operate"
        title={`Stop ${plan.name}?`}
        action="Stop the series"
        danger
        onSubmit={() => series.remove(id)}
      >
        Its tournaments that have not begun leave the calendar. One that runs goes on to its end.
      </Confirm>
    ),
  },
];

export function SeriesScreen() {
  const create = may("operate") && (
    <a class="button primary" href={linkTo("series", "new")}>
      New series
    </a>
  );
  return (
    <Screen title="Series" about="Tournaments that repeat by themselves." actions={create}>
      <div class="card">
        <Await for={useAnswer(series.list)}>
          {(list) => (
            <Grid
              rows={list.series}
              id={({ id }) => id}
              columns={COLUMNS}
              empty="There is no series yet."
            />
          )}
        </Await>
      </div>
    </Screen>
  );
}

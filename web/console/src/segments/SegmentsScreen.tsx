import { figure } from "../../../client/src/text/tournament.ts";
import type { SegmentSize } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Screen } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { segments } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { AddPlayers } from "./AddPlayers.tsx";

const DERIVED: Record<string, string> = {
  all: "Everyone",
  new: "Joined in the last week",
  returning: "Came back in the last week, after two weeks or more away",
  active: "Came on three days or more in the last week",
  passive: "Everyone else",
};

const COLUMNS: Column<SegmentSize>[] = [
  { title: "Segment", cell: ({ segment }) => <a href={linkTo("segments", segment)}>{segment}</a> },
  {
    title: "Members",
    cell: ({ segment, derived }) => (derived ? DERIVED[segment] : "Chosen by you"),
  },
  { title: "Players", kind: "number", cell: ({ players }) => figure(players) },
];

export function SegmentsScreen() {
  const create = (
    <Opener label="New segment" primary needs="editPlayers">
      {(close) => <AddPlayers onClose={close} />}
    </Opener>
  );
  return (
    <Screen
      title="Segments"
      about="Groups of players, for bot rules and for payments."
      actions={create}
    >
      <div class="card">
        <Await for={useAnswer(segments.list)}>
          {(list) => (
            <Grid
              rows={list.segments}
              id={({ segment }) => segment}
              columns={COLUMNS}
              empty="There are none."
            />
          )}
        </Await>
      </div>
    </Screen>
  );
}

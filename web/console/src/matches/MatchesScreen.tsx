import type { Billing } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { Card, Screen } from "../common/layout.tsx";
import { LivePaged } from "../common/Paged.tsx";
import { chosenTab, Tabs } from "../common/Tabs.tsx";
import { matches } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { kindOf, Seats, VoidButton } from "./cells.tsx";
import { EndedMatches } from "./EndedMatches.tsx";

const TABS = ["ended", "live"] as const;

const COLUMNS: Column<Billing>[] = [
  { title: "Players", cell: ({ players }) => <Seats of={players} /> },
  { title: "Mode", cell: ({ mode }) => mode },
  { title: "Kind", cell: kindOf },
  { title: "Region", cell: ({ region }) => region },
  { title: "Actions", kind: "actions", cell: ({ match }) => <VoidButton match={match} /> },
];

export function MatchesScreen() {
  return (
    <Screen title="Matches">
      <Tabs page={linkTo("matches")} tabs={TABS} />
      {chosenTab(TABS) === "ended" ? (
        <EndedMatches />
      ) : (
        <Card title="Live matches">
          <LivePaged load={matches.live}>
            {(page) => (
              <Grid
                rows={page.matches}
                id={({ match }) => match}
                columns={COLUMNS}
                empty="None is being played."
              />
            )}
          </LivePaged>
        </Card>
      )}
    </Screen>
  );
}

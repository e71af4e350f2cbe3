import { Dialog } from "../../../client/src/common/Dialog.tsx";
import { rewardReason } from "../../../client/src/text/tournament.ts";
import type { Reward } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge, Card } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { Paged } from "../common/Paged.tsx";
import { players } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { itemList } from "../text/names.ts";
import { when } from "../text/time.ts";
import { Standings } from "../tournament/Standings.tsx";

const COLUMNS: Column<Reward>[] = [
  { title: "Granted", kind: "time", cell: ({ grantedAt }) => when(grantedAt) },
  {
    title: "Tournament",
    cell: ({ tournament, name }) => <a href={linkTo("tournaments", tournament)}>{name}</a>,
  },
  { title: "For", cell: rewardReason },
  { title: "Items", cell: ({ items }) => itemList(items) },
  {
    title: "State",
    cell: ({ claimed }) =>
      claimed ? <Badge tone="good">Claimed</Badge> : <Badge>Unclaimed</Badge>,
  },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ table }) =>
      table && (
        <Opener label="Final table">
          {(close) => (
            <Dialog label="Final table" onClose={close}>
              <h2>Final table</h2>
              <Standings table={table} />
            </Dialog>
          )}
        </Opener>
      ),
  },
];

export function RewardsCard({ player }: { player: string }) {
  return (
    <Card title="Rewards">
      <Paged load={(after) => players.rewards(player, after)}>
        {({ rewards }) => (
          <Grid
            rows={rewards}
            id={({ id }) => id}
            columns={COLUMNS}
            empty="They have won none yet."
          />
        )}
      </Paged>
    </Card>
  );
}

import { figure } from "../../../client/src/text/tournament.ts";
import type { Contender, Plan, TableEntry, TableStandings } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { itemList } from "../text/names.ts";

interface Props {
  table: TableStandings;
  /** With it, each player's row says what their place pays. */
  plan?: Pick<Plan, "rewards" | "realPlayersOnly">;
  onCorrect?(player: Contender): void;
}

type Row = TableEntry & { place: number | null };

function rewardOf({ player, place }: Row, rewards: Plan["rewards"]) {
  const reward = rewards.find(({ from, to }) => place && from <= place && place <= to);
  return reward && !player.bot && <small class="muted">{itemList(reward.items)}</small>;
}

export function Standings({ table, plan, onCorrect }: Props) {
  let placed = 0;
  const rows = table.entries.map((entry) => ({
    ...entry,
    place: plan?.realPlayersOnly && entry.player.bot ? null : ++placed,
  }));
  const columns: Column<Row>[] = [
    { title: "Place", cell: ({ place }) => place ?? "–" },
    { title: "Player", cell: ({ player }) => <PlayerLink of={player} /> },
    { title: "Points", kind: "number", cell: ({ score }) => figure(score) },
  ];
  if (plan?.rewards.length) {
    columns.splice(2, 0, { title: "Reward", cell: (row) => rewardOf(row, plan.rewards) });
  }
  if (onCorrect) {
    columns.push({
      title: "Actions",
      kind: "actions",
      cell: ({ player }) =>
        !player.bot && (
          <button type="button" class="link" onClick={() => onCorrect(player)}>
            Correct
          </button>
        ),
    });
  }
  return (
    <div class="standings">
      <Grid rows={rows} id={({ player }) => player.id} columns={columns} empty="Nobody is left." />
    </div>
  );
}

import { figure } from "../../../client/src/text/tournament.ts";
import type { Contender, TableEntry, TableStandings } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";

interface Props {
  table: TableStandings;
  onCorrect?(player: Contender): void;
}

export function Standings({ table, onCorrect }: Props) {
  const rows = table.entries.map((entry, index) => ({ ...entry, place: index + 1 }));
  const columns: Column<TableEntry & { place: number }>[] = [
    { title: "Place", cell: ({ place }) => place },
    { title: "Player", cell: ({ player }) => <PlayerLink of={player} /> },
    { title: "Points", kind: "number", cell: ({ score }) => figure(score) },
  ];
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

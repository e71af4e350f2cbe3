import { type Column, Grid } from "../common/Grid.tsx";
import { Card } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { tournaments } from "../state/api.ts";
import type { Entrant } from "./EntryDialog.tsx";

interface Props {
  tournament: number;
  onOpen(player: Entrant): void;
}

/** No table shows them. */
export function Disqualified({ tournament, onOpen }: Props) {
  const columns: Column<Entrant>[] = [
    { title: "Player", cell: (player) => <PlayerLink of={player} /> },
    {
      title: "Actions",
      kind: "actions",
      cell: (player) => (
        <button type="button" class="button" onClick={() => onOpen(player)}>
          Review
        </button>
      ),
    },
  ];
  return (
    <Card title="Disqualified players">
      <Paged load={(after) => tournaments.disqualified(tournament, after)}>
        {({ players }) => (
          <Grid rows={players} id={({ id }) => id} columns={columns} empty="There are none." />
        )}
      </Paged>
    </Card>
  );
}

import type { Account } from "../admin.ts";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { TextField } from "../form/inputs.tsx";
import { type Slot, useSlot } from "../form/slot.ts";
import { players } from "../state/api.ts";
import { useSettled } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { SegmentBadges } from "./SegmentBadges.tsx";

const COLUMNS: Column<Account>[] = [
  {
    title: "Player",
    cell: (player) => (
      <>
        <PlayerLink of={player} /> {player.ban && <Badge tone="bad">Banned</Badge>}
      </>
    ),
  },
  { title: "Id", cell: ({ id }) => id },
  { title: "Level", cell: ({ level }) => level },
  { title: "Email", cell: ({ email }) => email },
  { title: "Segments", cell: (player) => <SegmentBadges of={player} /> },
  { title: "Joined", kind: "time", cell: ({ createdAt }) => when(createdAt) },
];

export function SearchField({ slot }: { slot: Slot<string> }) {
  return <TextField label="Search" type="search" placeholder="Nickname, id or email" slot={slot} />;
}

export function PlayerList({
  segment,
  action,
}: {
  segment?: string;
  action?: Column<Account>["cell"];
}) {
  const search = useSlot("");
  const q = useSettled(search.value.trim());
  const columns: Column<Account>[] = action
    ? [...COLUMNS, { title: "Actions", kind: "actions", cell: action }]
    : COLUMNS;
  return (
    <div class="card">
      <div class="fields filters">
        <SearchField slot={search} />
      </div>
      <Paged key={q} load={(after) => players.find({ q, segment, after })}>
        {(page) => (
          <Grid rows={page.players} id={({ id }) => id} columns={columns} empty="Nobody matches." />
        )}
      </Paged>
    </div>
  );
}

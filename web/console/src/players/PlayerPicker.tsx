import { Name } from "../../../client/src/common/Name.tsx";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { Account } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { useSlot } from "../form/slot.ts";
import { players } from "../state/api.ts";
import { useSettled } from "../state/use-answer.ts";
import { SearchField } from "./PlayerList.tsx";

const SHOWN = 5;

export function PlayerPicker({ verb, onPick }: { verb: string; onPick(player: Account): void }) {
  const search = useSlot("");
  const q = useSettled(search.value.trim());
  const found = useLoaded(async () => (q ? players.find({ q, limit: SHOWN }) : null), q);
  const columns: Column<Account>[] = [
    { title: "Player", cell: (player) => <Name of={player} /> },
    { title: "Id", cell: ({ id }) => id },
    {
      title: "Actions",
      kind: "actions",
      cell: (player) => (
        <button type="button" class="button" onClick={() => onPick(player)}>
          {verb}
        </button>
      ),
    },
  ];
  return (
    <>
      <SearchField slot={search} />
      {q && (
        <Await for={found}>
          {(page) =>
            page && (
              <Grid
                rows={page.players}
                id={({ id }) => id}
                columns={columns}
                empty="Nobody matches."
              />
            )
          }
        </Await>
      )}
    </>
  );
}

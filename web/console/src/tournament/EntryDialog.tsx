import { Dialog } from "../../../client/src/common/Dialog.tsx";
import { Name } from "../../../client/src/common/Name.tsx";
import { notify } from "../../../client/src/state/notice.ts";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { Contender, TournamentEntry } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Form } from "../form/Form.tsx";
import type { Closable } from "../form/FormDialog.tsx";
import { CheckField, NumberField } from "../form/inputs.tsx";
import { changes, useSlot } from "../form/slot.ts";
import { tournaments } from "../state/api.ts";
import { may } from "../state/session.ts";
import { Standings } from "./Standings.tsx";

export type Entrant = Pick<Contender, "id" | "nickname">;

interface Props extends Closable {
  tournament: number;
  player: Entrant;
}

async function load({ tournament, player }: Props) {
  const entry = await tournaments.entry(tournament, player.id);
  const table = entry.table === null ? null : await tournaments.table(tournament, entry.table);
  return { entry, table };
}

/** One player's part in a running tournament, to look at and to correct. */
export function EntryDialog(props: Props) {
  return (
    <Dialog label="Correct a player" onClose={props.onClose}>
      <h2>
        <Name of={props.player} />
      </h2>
      <Await for={useLoaded(() => load(props))}>
        {({ entry, table }) => (
          <>
            <p class="muted">
              Group {entry.group + 1}, {table ? `table ${table.id}` : "not at a table"}.
            </p>
            <CorrectionForm {...props} entry={entry} />
            {table && <Standings table={table} />}
          </>
        )}
      </Await>
    </Dialog>
  );
}

function CorrectionForm({
  tournament,
  player,
  entry,
  onClose,
}: Props & { entry: TournamentEntry }) {
  const opened = { score: Number(entry.score), disqualified: entry.disqualified };
  const draft = useSlot(opened);
  async function save() {
    // A score that is sent back unchanged would wipe out the points earned since it was read.
    await tournaments.correct(tournament, player.id, changes(opened, draft.value));
    notify("The correction is made.");
    onClose();
  }
  return (
    <Form action="Save correction" readOnly={!may("operate")} onSubmit={save}>
      <NumberField label="Points" slot={draft.at("score")} />
      <CheckField
        label="Disqualified"
        hint="They leave the standings and get no reward for a place."
        slot={draft.at("disqualified")}
      />
    </Form>
  );
}

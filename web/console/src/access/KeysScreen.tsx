import { useState } from "preact/hooks";
import type { AdminKey, Caller, NewKey, Role } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Screen } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { Secret } from "../common/Secret.tsx";
import { type Closable, Confirm, FormDialog } from "../form/FormDialog.tsx";
import { SelectField, TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { access } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";
import { ROLES } from "../text/names.ts";
import { when } from "../text/time.ts";

const POWERS: Record<Role, string> = {
  read_only: "Can look, and change nothing.",
  live_ops: "Runs tournaments, bots, wallets, bans, content and notices.",
  game_server: "Credits points and wallets, edits players and segments, and starts matches.",
  owner: "Can do all, including keys, webhooks and deleting players.",
};

const COLUMNS: Column<AdminKey>[] = [
  { title: "Name", cell: ({ name }) => name },
  { title: "Role", cell: ({ role }) => ROLES[role] },
  { title: "Made", kind: "time", cell: ({ createdAt }) => when(createdAt) },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ id, name }) => (
      <Confirm
        label="Revoke"
        needs="own"
        title={`Revoke ${name}?`}
        action="Revoke the key"
        danger
        onSubmit={() => access.revokeKey(id)}
      >
        Whoever uses it is shut out. Its entries in the audit log stay.
      </Confirm>
    ),
  },
];

export function KeysScreen() {
  const [made, setMade] = useState<NewKey>();
  const create = (
    <Opener label="New key" primary needs="own">
      {(close) => <KeyDialog onMade={setMade} onClose={close} />}
    </Opener>
  );
  return (
    <Screen
      title="Keys"
      about="Give each person and each server their own, so that the audit log names them."
      actions={create}
    >
      <div class="card">
        <Await for={useAnswer(access.keys)}>
          {({ keys }) => (
            <Grid
              rows={keys}
              id={({ id }) => id}
              columns={COLUMNS}
              empty="No key has been made yet."
            />
          )}
        </Await>
      </div>
      {made && (
        <Secret
          title={`The key of ${made.name}`}
          secret={made.secret}
          onClose={() => setMade(undefined)}
        >
          It signs in to this console and to the admin API.
        </Secret>
      )}
    </Screen>
  );
}

function KeyDialog({ onMade, onClose }: Closable & { onMade(key: NewKey): void }) {
  const key = useSlot<Caller>({ name: "", role: "read_only" });
  const create = () => access.createKey(key.value).then(onMade);
  return (
    <FormDialog title="New key" action="Create key" onSubmit={create} onClose={onClose}>
      <TextField label="Name" required slot={key.at("name")} />
      <SelectField
        label="Role"
        hint={POWERS[key.value.role]}
        options={Object.entries(ROLES)}
        slot={key.at("role")}
      />
    </FormDialog>
  );
}

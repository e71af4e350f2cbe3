import { useState } from "preact/hooks";
import { go } from "../../../client/src/state/route.ts";
import type { Account, ResetLink } from "../admin.ts";
import { Download } from "../common/Download.tsx";
import { Opener } from "../common/Opener.tsx";
import { Secret } from "../common/Secret.tsx";
import { ChoicesField } from "../form/ChoicesField.tsx";
import { type Closable, Confirm, FormDialog } from "../form/FormDialog.tsx";
import { NumberField, TextField } from "../form/inputs.tsx";
import { changes, useSlot } from "../form/slot.ts";
import * as api from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";

interface Props {
  player: Account;
}

export function AccountActions({ player }: Props) {
  return (
    <>
      <Opener label="Edit" needs="editPlayers">
        {(close) => <EditDialog player={player} onClose={close} />}
      </Opener>
      {player.ban ? (
        <Confirm
          label="Lift ban"
          needs="operate"
          title="Lift the ban?"
          action="Lift the ban"
          onSubmit={() => api.players.liftBan(player.id)}
        >
          They can sign in and play again.
        </Confirm>
      ) : (
        <Opener label="Ban" needs="operate">
          {(close) => <BanDialog player={player} onClose={close} />}
        </Opener>
      )}
      {may("own") && <OwnerActions player={player} />}
    </>
  );
}

function EditDialog({ player: { id, nickname, level, segments }, onClose }: Props & Closable) {
  const [opened] = useState({ nickname, level, segments });
  const draft = useSlot(opened);
  const known = useAnswer(api.segments.list).value?.segments ?? [];
  const choices = known.filter(({ derived }) => !derived).map(({ segment }) => segment);
  const save = () => api.players.edit(id, changes(opened, draft.value));
  return (
    <FormDialog title="Edit player" action="Save" onSubmit={save} onClose={onClose}>
      <div class="fields">
        <TextField label="Nickname" required slot={draft.at("nickname")} />
        <NumberField label="Level" min={1} slot={draft.at("level")} />
      </div>
      {choices.length > 0 && (
        <ChoicesField label="Segments" choices={choices} slot={draft.at("segments")} />
      )}
    </FormDialog>
  );
}

function BanDialog({ player, onClose }: Props & Closable) {
  const reason = useSlot("", "reason");
  const ban = () => api.players.ban(player.id, reason.value);
  return (
    <FormDialog
      title="Ban this player?"
      action="Ban player"
      danger
      onSubmit={ban}
      onClose={onClose}
    >
      <p>They are disconnected now, and cannot sign in until the ban is lifted.</p>
      <TextField label="Reason" hint="The player is told it." slot={reason} />
    </FormDialog>
  );
}

function OwnerActions({ player: { id } }: Props) {
  const [reset, setReset] = useState<ResetLink>();
  return (
    <>
      <Confirm
        label="Reset link"
        needs="own"
        title="Make a password reset link?"
        action="Make link"
        onSubmit={() => api.players.resetLink(id).then(setReset)}
      >
        Whoever has the link can take over this account.
      </Confirm>
      {reset && (
        <Secret title="Password reset link" secret={reset.link} onClose={() => setReset(undefined)}>
          It works once, until {when(reset.expiresAt)}.
        </Secret>
      )}
      <Download
        label="Export data"
        load={() => api.players.export(id)}
        file={`player-${id}.json`}
      />
      <Confirm
        label="Delete"
        needs="own"
        title="Delete this player?"
        action="Delete for good"
        danger
        onSubmit={() => api.players.remove(id).then(() => go(linkTo("players")))}
      >
        Their account and all that they own are removed. That cannot be undone.
      </Confirm>
    </>
  );
}

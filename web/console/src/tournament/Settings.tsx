import { notify } from "../../../client/src/state/notice.ts";
import type { Tournament } from "../admin.ts";
import { changes, same, useSlot } from "../form/slot.ts";
import { isOpen, planOf } from "../plan/plan.ts";
import { tournaments } from "../state/api.ts";
import { may } from "../state/session.ts";
import { useUnsaved } from "../state/use-unsaved.ts";
import { TournamentForm } from "./TournamentForm.tsx";

export function Settings({ tournament }: { tournament: Tournament }) {
  const opened = useSlot(() => planOf(tournament));
  const draft = useSlot(opened.value);
  useUnsaved(!same(opened.value, draft.value));

  async function save() {
    const edit = changes(opened.value, draft.value);
    // Even an empty edit would set it apart from its series.
    if (Object.keys(edit).length === 0) return notify("Nothing has changed.");
    const saved = planOf(await tournaments.edit(tournament.id, edit));
    opened.set(saved);
    draft.set(saved);
    notify(`${saved.name} is saved.`);
  }

  return (
    <TournamentForm
      action="Save changes"
      readOnly={!may("operate") || !isOpen(tournament)}
      running={tournament.phase === "running" ? tournament : undefined}
      slot={draft}
      onSubmit={save}
    />
  );
}

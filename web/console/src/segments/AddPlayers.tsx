import { notify } from "../../../client/src/state/notice.ts";
import { count } from "../../../client/src/text/words.ts";
import { type Closable, FormDialog } from "../form/FormDialog.tsx";
import { LongTextField, TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { PlayerPicker } from "../players/PlayerPicker.tsx";
import { segments } from "../state/api.ts";

/** Few enough to fit in one request, however long the ids are. */
const IDS_PER_CALL = 500;

/** One word that is none, such as the heading of a pasted column, would fail its whole call. */
const isId = (word: string) => /^\d{1,18}$/.test(word);

/** With no `segment` it asks for a name, since a segment exists once it has a player. */
export function AddPlayers({ segment, onClose }: Closable & { segment?: string }) {
  const name = useSlot(segment ?? "", "segment");
  const text = useSlot("", "add");
  const ids = [...new Set(text.value.split(/[\s,;]+/).filter(Boolean))];

  async function add() {
    let added = 0;
    const wellFormed = ids.filter(isId);
    const skipped = ids.filter((id) => !isId(id));
    for (let start = 0; start < wellFormed.length; start += IDS_PER_CALL) {
      const outcome = await segments.change(name.value, {
        add: wellFormed.slice(start, start + IDS_PER_CALL),
      });
      added += outcome.added;
      skipped.push(...outcome.skipped);
    }
    const done = `${count(added, "player")} added.`;
    if (skipped.length === 0) return notify(done);
    text.set(skipped.join("\n"));
    throw new Error(`${done} Those left above are no player's id, or are in too many segments.`);
  }

  return (
    <FormDialog
      title={segment ? `Add players to ${segment}` : "New segment"}
      action="Add to segment"
      onSubmit={add}
      onClose={onClose}
    >
      {!segment && (
        <TextField label="Name" required hint="Small letters, digits, _ and -." slot={name} />
      )}
      <PlayerPicker
        verb="Choose"
        onPick={({ id }) => text.set([...new Set([...ids, id])].join("\n"))}
      />
      <LongTextField
        label="Player ids"
        required
        hint="Choose players above, or paste a column from a spreadsheet."
        slot={text}
      />
    </FormDialog>
  );
}

import { notify } from "../../../client/src/state/notice.ts";
import { Field } from "../form/Field.tsx";
import { type Closable, FormDialog } from "../form/FormDialog.tsx";
import { TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { game } from "../state/api.ts";
import { shortHash } from "../text/names.ts";

export function UploadDialog({ mode, onClose }: Closable & { mode: string }) {
  const file = useSlot<File | undefined>(undefined, "toml");
  const note = useSlot("", "note");

  async function check() {
    if (!file.value) return;
    const toml = await file.value.text().catch(() => {
      throw new Error("the file has changed or cannot be read: choose it again");
    });
    const { hash } = await game.storeContent(mode, { toml, note: note.value || file.value.name });
    notify(`${shortHash(hash)} passed the checks. Publish it when you are ready.`);
  }

  return (
    <FormDialog
      title={`Upload content for ${mode}`}
      action="Check and store"
      onSubmit={check}
      onClose={onClose}
    >
      <Field label="Content file" hint="Players get it only once you publish it." slot={file}>
        {(control) => (
          <input
            {...control}
            type="file"
            accept=".toml"
            required
            // Otherwise choosing the same file again, once it is mended, is no change.
            onClick={({ currentTarget }) => {
              currentTarget.value = "";
            }}
            onChange={({ currentTarget }) => file.set(currentTarget.files?.[0])}
          />
        )}
      </Field>
      <TextField label="Note" placeholder={file.value?.name} hint="To know it by." slot={note} />
    </FormDialog>
  );
}

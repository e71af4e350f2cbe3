import { Dialog } from "../../../client/src/common/Dialog.tsx";
import { Opener } from "../common/Opener.tsx";
import type { Right } from "../state/session.ts";
import { Form, type FormProps } from "./Form.tsx";

export interface Closable {
  onClose(): void;
}

type Props = FormProps & { title: string };

/** It closes once the server has agreed. */
export function FormDialog({ title, onClose, onSubmit, ...form }: Props & Closable) {
  // A stray Enter must not do what cannot be undone.
  const back = (
    <button type="button" class="button" autofocus={form.danger} onClick={onClose}>
      Go back
    </button>
  );
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      <Form {...form} buttons={back} onSubmit={() => onSubmit().then(onClose)} />
    </Dialog>
  );
}

/** A button that says what it will do, and asks first. */
export function Confirm({
  label,
  needs,
  children,
  ...dialog
}: Props & { label: string; needs: Right }) {
  return (
    <Opener label={label} needs={needs}>
      {(close) => (
        <FormDialog {...dialog} onClose={close}>
          <p>{children}</p>
        </FormDialog>
      )}
    </Opener>
  );
}

import type { ComponentChildren } from "preact";
import { Dialog } from "../../../client/src/common/Dialog.tsx";
import type { Closable } from "../form/FormDialog.tsx";

interface Props extends Closable {
  title: string;
  secret: string;
  children: ComponentChildren;
}

export function Secret({ title, secret, onClose, children }: Props) {
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      <p>{children} Copy it now: it is not shown again.</p>
      <input
        class="code"
        readOnly
        aria-label="Secret"
        value={secret}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <div class="actions">
        <button type="button" class="button primary" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}

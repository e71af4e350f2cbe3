import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "./Field.tsx";
import { locate, type Refusal, Refused } from "./refusal.ts";

export interface FormProps {
  /** The words on its button. */
  action: string;
  /** For what cannot be undone. */
  danger?: boolean;
  readOnly?: boolean;
  /** They stand beside the one that submits. */
  buttons?: ComponentChildren;
  onSubmit(): Promise<unknown>;
  children?: ComponentChildren;
}

export function Form({ action, danger, readOnly, buttons, onSubmit, children }: FormProps) {
  const ref = useRef<HTMLFormElement>(null);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<Refusal | null>(null);

  useLayoutEffect(() => {
    if (!refusal?.path) return;
    const part = ref.current?.querySelector(`[data-path="${CSS.escape(refusal.path)}"]`);
    part?.scrollIntoView({ block: "center" });
    part?.querySelector<HTMLElement>("input, select, textarea")?.focus({ preventScroll: true });
  }, [refusal]);

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (busy) return;
    const form = event.currentTarget;
    setBusy(true);
    setRefusal(null);
    await onSubmit().catch((error) => setRefusal(locate(error, form)));
    setBusy(false);
  }

  return (
    <form ref={ref} class="form" onSubmit={submit} onInput={() => setRefusal(null)}>
      <fieldset class="stack" disabled={readOnly}>
        <Refused.Provider value={refusal}>{children}</Refused.Provider>
      </fieldset>
      <footer>
        {refusal?.path === null && <Problem text={refusal.text} />}
        {!readOnly && (
          <button
            type="submit"
            class={danger ? "button danger" : "button primary"}
            aria-busy={busy}
          >
            {action}
          </button>
        )}
        {buttons}
      </footer>
    </form>
  );
}

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useRefusalAt } from "./refusal.ts";
import type { Slot } from "./slot.ts";

export interface FieldProps<Value> {
  label: string;
  hint?: ComponentChildren;
  slot: Slot<Value>;
}

interface Control {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

interface Props<Value> extends FieldProps<Value> {
  class?: string;
  children(control: Control): ComponentChildren;
}

/** One control, with its label, its hint and the server's refusal of it. */
export function Field<Value>({ label, hint, slot, class: variant = "", children }: Props<Value>) {
  const id = useId();
  const refusal = useRefusalAt(slot.path);
  return (
    <div class={`field ${variant}`} data-path={slot.path}>
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": !!refusal, "aria-describedby": `${id}-note` })}
      <div id={`${id}-note`} class="note">
        {refusal ? <Problem text={refusal} /> : hint}
      </div>
    </div>
  );
}

interface PartProps {
  label: string;
  path: string;
  class: string;
  children: ComponentChildren;
}

/** Several controls, which the server may refuse together. */
export function Part({ label, path, class: variant, children }: PartProps) {
  const refusal = useRefusalAt(path);
  return (
    <fieldset class={`${variant} ${refusal ? "refused" : ""}`} aria-label={label} data-path={path}>
      {children}
      {refusal && <Problem text={refusal} />}
    </fieldset>
  );
}

export function Problem({ text }: { text: string }) {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

/** A `ref` that has the browser hold the form back, unless `flaw` is empty. */
export function objecting(flaw: string) {
  return (control: HTMLInputElement | HTMLTextAreaElement | null) => {
    control?.setCustomValidity(flaw);
  };
}

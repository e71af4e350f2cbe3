import type { ComponentChildren } from "preact";
import type { Action } from "../state/use-action.ts";

export const NICKNAME_LENGTH = 24;

const PASSWORD_LENGTH = { minLength: 8, maxLength: 256 };

interface FormProps {
  label: string;
  class?: string;
  action: Action;
  children: ComponentChildren;
}

export function Form({ label, class: variant = "", action, children }: FormProps) {
  function submit(event: Event) {
    event.preventDefault();
    if (!action.busy) void action.run();
  }
  return (
    <form class={`form ${variant}`} aria-label={label} onSubmit={submit}>
      {children}
      <p class="problem" role="alert">
        {action.problem}
      </p>
    </form>
  );
}

export function Submit({ action, children }: Pick<FormProps, "action" | "children">) {
  return (
    <button type="submit" class="button primary" disabled={action.busy}>
      {children}
    </button>
  );
}

const KINDS = {
  nickname: { autocomplete: "off", dir: "auto", maxLength: NICKNAME_LENGTH },
  email: {
    autocomplete: "username",
    inputMode: "email",
    autocapitalize: "none",
    spellcheck: false,
  },
  password: { autocomplete: "current-password", type: "password" },
  newPassword: { autocomplete: "new-password", type: "password", ...PASSWORD_LENGTH },
} as const;

interface FieldProps {
  label: string;
  kind: keyof typeof KINDS;
  optional?: boolean;
  value: string;
  onInput(value: string): void;
}

export function Field({ label, kind, optional, value, onInput }: FieldProps) {
  return (
    <label class="field labelled">
      <span>{label}</span>
      <input
        {...KINDS[kind]}
        required={!optional}
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </label>
  );
}

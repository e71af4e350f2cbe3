import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";

interface Props {
  /** The choices of a group exclude each other. */
  group: string;
  of: { name: string; art: string };
  livery?: string;
  chosen: boolean;
  /** Why it cannot be chosen. */
  locked?: string | null;
  onChoose(): void;
  children?: ComponentChildren;
}

export function Choice({ group, of, livery = "", chosen, locked, onChoose, children }: Props) {
  return (
    <label class={`choice ${livery}`}>
      <input type="radio" name={group} checked={chosen} disabled={!!locked} onChange={onChoose} />
      <Icon name={of.art} />
      <b>{of.name}</b> {children && <span>{children}</span>}{" "}
      {locked && (
        <span class="lock">
          <Icon name={SYMBOLS.locked} /> {locked}
        </span>
      )}
    </label>
  );
}

interface GroupProps {
  legend: string;
  note?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Choices({ legend, note, class: variant = "", children }: GroupProps) {
  return (
    <fieldset class={`choices ${variant}`}>
      <legend>{legend}</legend>
      {children}
      {note && <p class="muted">{note}</p>}
    </fieldset>
  );
}

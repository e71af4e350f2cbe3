import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { may, type Right } from "../state/session.ts";

interface Props {
  label: string;
  primary?: boolean;
  needs?: Right;
  children(close: () => void): ComponentChildren;
}

/** A button that opens a dialog. A key without the right that it `needs` does not see it. */
export function Opener({ label, primary, needs, children: dialog }: Props) {
  const [open, setOpen] = useState(false);
  if (needs && !may(needs)) return null;
  return (
    <>
      <button
        type="button"
        class={primary ? "button primary" : "button"}
        onClick={() => setOpen(true)}
      >
        {label}
      </button>
      {open && dialog(() => setOpen(false))}
    </>
  );
}

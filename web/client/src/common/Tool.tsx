import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon.tsx";

interface Props {
  icon: string;
  label: string;
  /** It keeps the focus all the same. */
  idle?: boolean;
  onClick(): void;
}

/** A quiet button, whose label shows only where there is room. */
export function Tool({ icon, label, idle, onClick }: Props) {
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      aria-disabled={idle}
      onClick={idle ? undefined : onClick}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

export function DialogTool({
  children: dialog,
  ...tool
}: Pick<Props, "icon" | "label"> & { children(close: () => void): ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Tool {...tool} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

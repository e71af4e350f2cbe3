import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { FieldProps } from "./Field.tsx";
import { CheckField } from "./inputs.tsx";
import { Slot } from "./slot.ts";

interface Props<Value> extends FieldProps<Value | null> {
  /** What it becomes when it is first switched on. */
  initial: NoInfer<Value>;
  children(slot: Slot<Value>): ComponentChildren;
}

/** A setting that is null while it is switched off. */
export function Optional<Value>({ slot, initial, children, ...field }: Props<Value>) {
  const last = useRef<Value | null>(null);
  last.current = slot.value ?? last.current;
  const toggle = (on: boolean) => slot.set(on ? (last.current ?? initial) : null);
  return (
    <div class="optional">
      <CheckField {...field} slot={new Slot(slot.value !== null, toggle)} />
      {slot.value !== null && children(slot.as<Value>(slot.value, (value) => value))}
    </div>
  );
}

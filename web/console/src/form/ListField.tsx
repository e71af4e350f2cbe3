import type { ComponentChildren } from "preact";
import { Part } from "./Field.tsx";
import type { Slot } from "./slot.ts";

interface Props<Item> {
  /** What one row is called. */
  noun: string;
  slot: Slot<Item[]>;
  /** How many of the first rows have to stay. */
  fixed?: number;
  /** Left out, no row can be added. */
  next?(last: Item | undefined): NoInfer<Item>;
  children(row: Slot<Item>): ComponentChildren;
}

export function ListField<Item>({ noun, slot, fixed = 0, next, children }: Props<Item>) {
  const rows = slot.value;
  return (
    <Part label={`${noun}s`} path={slot.path} class="list">
      {slot.each().map((row, index) => (
        <Part key={row.path} label={`${noun} ${index + 1}`} path={row.path} class="row">
          <span class="ordinal">{index + 1}</span>
          <div class="fields">{children(row)}</div>
          <RemoveButton
            of={`${noun.toLowerCase()} ${index + 1}`}
            disabled={index < fixed}
            onClick={() => slot.set(rows.toSpliced(index, 1))}
          />
        </Part>
      ))}
      {next && (
        <button type="button" class="link" onClick={() => slot.set([...rows, next(rows.at(-1))])}>
          Add a {noun.toLowerCase()}
        </button>
      )}
    </Part>
  );
}

export function RemoveButton({
  of,
  ...button
}: {
  of: string;
  disabled?: boolean;
  onClick(): void;
}) {
  return (
    <button {...button} type="button" class="remove" aria-label={`Remove ${of}`} title="Remove">
      ×
    </button>
  );
}

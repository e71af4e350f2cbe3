import { useState } from "preact/hooks";

/** A part of a form's value, with the path by which the server would name it in a refusal. */
export class Slot<Value> {
  constructor(
    readonly value: Value,
    readonly set: (value: Value) => void,
    readonly path = "",
  ) {}

  at<Key extends keyof Value & string>(key: Key): Slot<Value[Key]> {
    const set = (part: Value[Key]) => this.set({ ...this.value, [key]: part });
    return new Slot(this.value[key], set, this.path ? `${this.path}.${key}` : key);
  }

  each<Item>(this: Slot<Item[]>): Slot<Item>[] {
    return this.value.map((item, index) => {
      const set = (next: Item) => this.set(this.value.with(index, next));
      return new Slot(item, set, `${this.path}[${index}]`);
    });
  }

  /** The same part of the form, in another shape. */
  as<Other>(value: Other, back: (value: Other) => Value): Slot<Other> {
    return new Slot(value, (next) => this.set(back(next)), this.path);
  }
}

export function useSlot<Value>(initial: Value | (() => Value), path?: string): Slot<Value> {
  const [value, set] = useState(initial);
  return new Slot(value, set, path);
}

export function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The top-level fields that differ, so that an edit leaves the changes of others alone. */
export function changes<Value extends object>(before: Value, after: Value): Partial<Value> {
  const differs = ([key, value]: [string, unknown]) => !same(before[key as keyof Value], value);
  return Object.fromEntries(Object.entries(after).filter(differs)) as Partial<Value>;
}

/**
 * Keeps what is typed, such as a trailing comma, for as long as it means the slot's value.
 * `read` gives undefined for a draft that means nothing, which leaves the value as it was.
 */
export function useDraft<Value, Draft>(
  slot: Slot<Value>,
  write: (value: Value) => Draft,
  read: (draft: Draft) => Value | undefined,
): Slot<Draft> {
  const [typed, setTyped] = useState<{ draft: Draft; meant: Value }>();
  function set(draft: Draft) {
    const value = read(draft);
    setTyped({ draft, meant: value === undefined ? slot.value : value });
    if (value !== undefined) slot.set(value);
  }
  const current = typed && same(typed.meant, slot.value) ? typed.draft : write(slot.value);
  return new Slot(current, set, slot.path);
}

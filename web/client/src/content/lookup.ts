import type { Class, ClassId, Content, Spec } from "@tiltyard/sdk/cards";

export interface Calling {
  classId: ClassId;
  class: Class;
  spec: Spec;
}

export function at<Item>(list: readonly Item[], index: number): Item {
  const item = list[index];
  if (item === undefined) throw new RangeError(`the server named item ${index} of ${list.length}`);
  return item;
}

export function byId<Item extends { id: string }>(list: readonly Item[], id: string | null) {
  return list.find((item) => item.id === id);
}

/** A specialisation, with the class that it belongs to. */
export function callingOf({ classes }: Content, specId: string): Calling | undefined {
  return classes.flatMap((entry, classId) => {
    const spec = byId(entry.specs, specId);
    return spec ? [{ classId, class: entry, spec }] : [];
  })[0];
}

/** An item that a deploy has since removed goes by its id. */
export function itemName(content: Content | undefined, id: string): string {
  return (content && byId([...content.equipment, ...content.consumables], id)?.name) ?? id;
}

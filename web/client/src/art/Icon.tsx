import symbols from "virtual:icons/symbols";
import { signal } from "@preact/signals";
import { SYMBOLS } from "./symbols.ts";

/** The content's art is most of the bundle, so the first screen does not wait for it. */
const art = signal<ReadonlyMap<string, string> | null>(null);

void import("virtual:icons/art")
  .catch(() => ({ default: symbols }))
  .then((loaded) => {
    art.value = loaded.default;
  });

/** Decoration only. A server's own content may name an icon that was not bundled. */
export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 512 512" aria-hidden="true">
      <path d={symbols.get(name) ?? artOutline(name)} />
    </svg>
  );
}

function artOutline(name: string): string | undefined {
  return art.value ? (art.value.get(name) ?? symbols.get(SYMBOLS.unknown)) : undefined;
}

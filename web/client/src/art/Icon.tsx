import outlines from "virtual:icons";
import { SYMBOLS } from "./symbols.ts";

/** Decoration only. A server's own content may name an icon that was not bundled. */
export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 512 512" aria-hidden="true">
      <path d={outlines.get(name) ?? outlines.get(SYMBOLS.unknown)} />
    </svg>
  );
}

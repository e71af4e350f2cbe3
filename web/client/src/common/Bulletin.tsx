import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import type { Visit } from "../state/visit.ts";

/** An admin's notice stays until it is dismissed. */
export function Bulletin({ visit: { bulletin } }: { visit: Visit }) {
  if (bulletin.value === null) return null;
  const dismiss = () => {
    bulletin.value = null;
  };
  return (
    <p class="notice offer bulletin">
      <Icon name={SYMBOLS.bulletin} />
      <span dir="auto">{bulletin.value}</span>
      <button type="button" class="link" onClick={dismiss}>
        Dismiss
      </button>
    </p>
  );
}

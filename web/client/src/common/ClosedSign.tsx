import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import type { Offer } from "../state/mode.ts";
import { MODE_CLOSED } from "../state/notice.ts";

/** The buttons stay live beneath it, because nothing tells the page when the game opens again. */
export function ClosedSign({ offer }: { offer: Offer }) {
  if (!offer.closed) return null;
  return (
    <p class="closed-sign">
      <Icon name={SYMBOLS.locked} /> {MODE_CLOSED}
    </p>
  );
}

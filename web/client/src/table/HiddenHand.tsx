import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import type { Combatant } from "./combatants.ts";

/** The backs of a hand that may not be seen: a foe's, or to a spectator any. */
export function HiddenHand({ of: { handSize, livery, team } }: { of: Combatant }) {
  return (
    <div class={`${team}-hand`} aria-hidden="true" style={{ "--count": handSize }}>
      {Array.from({ length: handSize }, (_, slot) => (
        <span key={slot} class={`card-back ${livery}`} style={{ "--slot": slot }}>
          <Icon name={SYMBOLS.cardBack} />
        </span>
      ))}
    </div>
  );
}

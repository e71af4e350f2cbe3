import { Dialog } from "../common/Dialog.tsx";
import { Name } from "../common/Name.tsx";
import { StatList } from "../common/StatList.tsx";
import { count } from "../text/words.ts";
import { Explanation } from "./Badges.tsx";
import type { Board } from "./board.ts";
import type { Combatant } from "./combatants.ts";
import { KitText } from "./Kit.tsx";

export function HeroSheet({
  board,
  of,
  onClose,
}: {
  board: Board;
  of: Combatant;
  onClose(): void;
}) {
  const { hero } = of;
  return (
    <Dialog label={of.nickname} class="narrow" onClose={onClose}>
      <h2>
        <Name of={of} />
      </h2>
      <p class="muted">
        {hero.who.type === "Player" && `Level ${hero.who.level} ${of.title}. `}
        {hero.mana} of {hero.crystals} mana, {count(of.handSize, "card")} in hand and {of.deckSize}{" "}
        in the deck.
      </p>
      <StatList stats={hero} />
      <p class="glossary">
        {hero.lasting.map((effect) => (
          <Explanation key={effect.kind} effect={effect} />
        ))}
        {board.kit(of).map((option, slot) => (
          <KitText key={slot} option={option} />
        ))}
      </p>
    </Dialog>
  );
}

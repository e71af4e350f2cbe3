import type { Class, Content } from "@tiltyard/sdk/cards";
import { cardLivery } from "../art/livery.ts";
import { Card } from "../common/Card.tsx";
import { Dialog } from "../common/Dialog.tsx";

export function DeckList({
  content,
  of,
  onClose,
}: {
  content: Content;
  of: Class;
  onClose(): void;
}) {
  const cards = content.cards.filter(({ id }) => of.deck[id]).sort((a, b) => a.cost - b.cost);
  return (
    <Dialog label={`${of.name} deck`} class="wide" onClose={onClose}>
      <h2>{of.name} deck</h2>
      <ul class="deck-list">
        {cards.map((card) => (
          <li key={card.id}>
            <Card ability={card} livery={cardLivery(content, card)} />
            <span class="muted">× {of.deck[card.id]}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

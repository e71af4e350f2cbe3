import type { Content } from "@tiltyard/sdk/cards";
import { cardLivery } from "../art/livery.ts";
import { Card } from "../common/Card.tsx";
import { Dialog } from "../common/Dialog.tsx";
import type { Calling } from "../content/lookup.ts";

export function DeckList({
  content,
  of,
  onClose,
}: {
  content: Content;
  of: Calling;
  onClose(): void;
}) {
  const copies = (id: string) => (of.class.deck[id] ?? 0) + (of.spec.deck[id] ?? 0);
  const cards = content.cards.filter(({ id }) => copies(id)).sort((a, b) => a.cost - b.cost);
  const title = `${of.spec.name} deck`;
  return (
    <Dialog label={title} class="wide" onClose={onClose}>
      <h2>{title}</h2>
      <ul class="deck-list">
        {cards.map((card) => (
          <li key={card.id}>
            <Card ability={card} livery={cardLivery(content, card)} />
            <span class="muted">× {copies(card.id)}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

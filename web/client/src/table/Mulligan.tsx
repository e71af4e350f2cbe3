import { useEffect, useState } from "preact/hooks";
import { Card } from "../common/Card.tsx";
import { count } from "../text/words.ts";
import type { Board } from "./board.ts";

export function Mulligan({ board }: { board: Board }) {
  const { own, state, content } = board;
  const [marked, setMarked] = useState<number[]>([]);
  const [decided, setDecided] = useState(false);
  const kept = state.view.active > own.seat;
  const settled = decided || kept;

  // The seats answer in turn, but the second can decide while the first is still thinking.
  useEffect(() => {
    if (decided && own.active)
      board.duel.make({ type: "Mulligan", replace: marked.toSorted((a, b) => a - b) });
  }, [decided, own.active]);

  const toggle = (slot: number) =>
    setMarked(marked.includes(slot) ? marked.filter((other) => other !== slot) : [...marked, slot]);
  const gift = content.cards.find(({ id }) => id === content.rules.second_seat_card);

  return (
    <section class="mulligan" aria-label="Opening hand">
      <h2>Your opening hand</h2>
      <p>
        {own.seat === 0 ? "You go first." : `You go second, and get ${gift?.name}.`}
        {!settled && " Select any cards to swap."}
      </p>
      <div class="mulligan-cards">
        {state.view.hand.map((card, slot) => (
          <button
            key={`${slot}-${card}`}
            type="button"
            aria-pressed={!kept && marked.includes(slot)}
            disabled={settled}
            onClick={() => toggle(slot)}
          >
            <Card {...board.card(card)} />
          </button>
        ))}
      </div>
      <button
        type="button"
        class="button primary"
        disabled={settled}
        onClick={() => setDecided(true)}
      >
        {settled
          ? "Waiting for your foe…"
          : marked.length
            ? `Swap ${count(marked.length, "card")}`
            : "Keep hand"}
      </button>
    </section>
  );
}

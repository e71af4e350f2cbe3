import type { Move } from "@tiltyard/sdk/cards";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Card } from "../common/Card.tsx";
import { count } from "../text/words.ts";
import type { Board } from "./board.ts";

export function Mulligan({ board }: { board: Board }) {
  const { own, hand } = board;
  const { view, content, control } = board.scene;
  const hint = control?.hint;
  const [marked, setMarked] = useState<number[]>([]);
  const [decided, setDecided] = useState(false);
  const kept = view.active > own.seat;
  const settled = decided || kept;

  // The seats answer in turn, but the second can decide while the first is still thinking.
  useEffect(() => {
    if (decided && own.active)
      board.make({ type: "Mulligan", replace: marked.toSorted((a, b) => a - b) });
  }, [decided, own.active]);

  useLayoutEffect(() => {
    if (hint?.type === "Mulligan") setMarked(hint.replace);
  }, [hint]);

  const toggle = (slot: number) =>
    setMarked(marked.includes(slot) ? marked.filter((other) => other !== slot) : [...marked, slot]);
  const gift = content.cards.find(({ id }) => id === content.rules.second_side_card);

  return (
    <section class="mulligan" aria-label="Opening hand">
      <h2>Your opening hand</h2>
      <p role="status">
        {own.hero.side === 0 ? "You go first." : `You go second, and get ${gift?.name}.`}
        {!settled && ` ${advice(hint)}`}
      </p>
      <div class="mulligan-cards">
        {hand.map(({ ability, livery }, slot) => (
          <button
            key={`${slot}-${ability.id}`}
            type="button"
            aria-pressed={!kept && marked.includes(slot)}
            disabled={settled}
            onClick={() => toggle(slot)}
          >
            <Card ability={ability} livery={livery} />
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

function advice(hint: Move | null | undefined): string {
  if (hint?.type !== "Mulligan") return "Select any cards to swap.";
  const { length } = hint.replace;
  return `Your squire would ${length ? `swap ${count(length, "card")}` : "keep them all"}.`;
}

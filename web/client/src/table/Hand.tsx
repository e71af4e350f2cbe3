import { useLayoutEffect, useRef } from "preact/hooks";
import { Card, Glossary } from "../common/Card.tsx";
import type { Board } from "./board.ts";
import type { Inspect } from "./Inspector.tsx";
import { usePress } from "./use-press.ts";

export function Hand({ board, inspect }: { board: Board; inspect: Inspect }) {
  const { hand, state } = board;
  const press = usePress(board);
  const fan = useRef<HTMLElement>(null);
  const cards = state.view.hand;
  const sent = state.pending?.type === "Play" ? cards.indexOf(state.pending.card) : -1;

  // A played card takes the focus with it, which would send the keyboard back to the page's top.
  const hadFocus = fan.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) fan.current?.focus();
  });

  return (
    <section
      ref={fan}
      class="hand"
      aria-label="Your hand"
      tabIndex={-1}
      style={{ "--count": hand.length }}
    >
      {hand.map((option, slot) => {
        const copy = cards.slice(0, slot).filter((card) => card === cards[slot]).length;
        return (
          <button
            key={`${option.ability.id}-${copy}`}
            type="button"
            class="held"
            style={{ "--slot": slot }}
            aria-description={option.obstacle ?? "Playable"}
            data-playable={!option.obstacle}
            data-sent={slot === sent}
            {...press(option, () => inspect({ what: "hand", slot }))}
          >
            <span class="held-face">
              <Card {...option} />
              <Glossary ability={option.ability} />
            </span>
          </button>
        );
      })}
    </section>
  );
}

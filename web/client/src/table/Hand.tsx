import { useLayoutEffect, useRef } from "preact/hooks";
import { Card, Glossary } from "../common/Card.tsx";
import type { Board } from "./board.ts";
import { HiddenHand } from "./HiddenHand.tsx";
import { usePress } from "./use-press.ts";

export function Hand({ board }: { board: Board }) {
  const { hand } = board;
  const { view, control } = board.scene;
  const press = usePress(board);
  const fan = useRef<HTMLElement>(null);
  const cards = view.hand;
  const leaving = control?.pending ?? board.aiming?.action;
  const raised = leaving?.type === "Play" ? cards.indexOf(leaving.card) : -1;

  // A played card takes the focus with it, which would send the keyboard back to the page's top.
  const hadFocus = fan.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) fan.current?.focus();
  });

  return (
    <section
      ref={fan}
      class="hand"
      aria-label={control ? "Your hand" : "Hand"}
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
            aria-description={control ? (option.obstacle ?? "Playable") : undefined}
            data-playable={control ? !option.obstacle : undefined}
            data-hinted={option.hinted && copy === 0}
            data-raised={slot === raised}
            {...press(option, () => board.inspect({ what: "hand", slot }))}
          >
            <span class="held-face">
              <Card {...option} />
              <Glossary ability={option.ability} />
            </span>
          </button>
        );
      })}
      {cards.length === 0 && <HiddenHand of={board.own} />}
    </section>
  );
}

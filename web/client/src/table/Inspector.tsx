import type { ComponentChildren } from "preact";
import { Card, Glossary } from "../common/Card.tsx";
import { Dialog } from "../common/Dialog.tsx";
import type { Board } from "./board.ts";
import { HeroSheet } from "./HeroSheet.tsx";
import { type Face, type Option, sameAction } from "./options.ts";

/** A close look at anything on the table. It is how a touch screen reads a card and plays it. */
export function Inspector({ board }: { board: Board }) {
  const { inspected, scene } = board;
  const close = () => board.inspect(null);

  function playButton(option: Option) {
    if (!scene.control) return null;
    return (
      <button
        type="button"
        class="button primary"
        disabled={!!option.obstacle || !!scene.control.pending}
        onClick={() => board.choose(option)}
      >
        {option.obstacle ?? (option.moves.length > 1 ? "Choose a target" : "Play")}
      </button>
    );
  }

  switch (inspected?.what) {
    case undefined:
      return null;
    case "played":
      return <Reading face={inspected.face} onClose={close} />;
    case "hero":
      return <HeroSheet board={board} of={board.seat(inspected.seat)} onClose={close} />;
    case "kit": {
      const owner = board.seat(inspected.seat);
      const option = board.kit(owner).find(({ action }) => sameAction(action, inspected.action));
      if (!option) return null;
      return (
        <Reading face={option} note={option.note} onClose={close}>
          {owner === board.own && playButton(option)}
        </Reading>
      );
    }
    case "hand": {
      const { hand } = board;
      const slot = inspected.slot % hand.length;
      const option = hand[slot];
      const step = (by: number) => () =>
        board.inspect({ what: "hand", slot: slot + hand.length + by });
      if (!option) return null;
      return (
        <Reading face={option} onClose={close}>
          <button type="button" class="button step" aria-label="Previous card" onClick={step(-1)}>
            ‹
          </button>
          {playButton(option)}
          <button type="button" class="button step" aria-label="Next card" onClick={step(1)}>
            ›
          </button>
        </Reading>
      );
    }
  }
}

interface ReadingProps {
  face: Face;
  note?: string;
  onClose(): void;
  children?: ComponentChildren;
}

function Reading({ face, note, onClose, children }: ReadingProps) {
  return (
    <Dialog label={face.ability.name} class="reading" onClose={onClose}>
      <Glossary ability={face.ability} />
      {note && <p class="muted">{note}</p>}
      <Card {...face} />
      <div class="actions">{children}</div>
    </Dialog>
  );
}

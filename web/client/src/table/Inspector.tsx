import type { Seat } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { Card, Glossary } from "../common/Card.tsx";
import { Dialog } from "../common/Dialog.tsx";
import { Name } from "../common/Name.tsx";
import { Explanation } from "./Badges.tsx";
import type { Board, Face, Option } from "./board.ts";

export type Inspected =
  | { what: "hand"; slot: number }
  | { what: "power" | "lasting"; seat: Seat }
  | { what: "played"; face: Face };

export type Inspect = (inspected: Inspected | null) => void;

interface Props {
  board: Board;
  inspected: Inspected;
  inspect: Inspect;
}

/** A close look at anything on the table. It is how a touch screen reads a card and plays it. */
export function Inspector({ board, inspected, inspect }: Props) {
  const close = () => inspect(null);

  function playButton({ obstacle, move }: Option) {
    function play() {
      board.duel.make(move);
      close();
    }
    return (
      <button
        type="button"
        class="button primary"
        disabled={!!obstacle || !!board.state.pending}
        onClick={play}
      >
        {obstacle ?? "Play"}
      </button>
    );
  }

  switch (inspected.what) {
    case "played":
      return <Reading face={inspected.face} onClose={close} />;
    case "power":
      return (
        <Reading face={board.powerOf(board.side(inspected.seat))} onClose={close}>
          {inspected.seat === board.own.seat && playButton(board.power)}
        </Reading>
      );
    case "hand": {
      const { hand } = board;
      const slot = inspected.slot % hand.length;
      const option = hand[slot];
      const step = (by: number) => () => inspect({ what: "hand", slot: slot + hand.length + by });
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
    case "lasting": {
      const { hero, player } = board.side(inspected.seat);
      return (
        <Dialog label="Lasting effects" class="narrow" onClose={close}>
          <h2>
            Effects on <Name of={player} />
          </h2>
          <p class="glossary">
            {hero.lasting.map((effect) => (
              <Explanation key={effect.kind} effect={effect} />
            ))}
            {hero.lasting.length === 0 && "None are left."}
          </p>
        </Dialog>
      );
    }
  }
}

function Reading({
  face,
  onClose,
  children,
}: {
  face: Face;
  onClose(): void;
  children?: ComponentChildren;
}) {
  return (
    <Dialog label={face.ability.name} class="reading" onClose={onClose}>
      <Glossary ability={face.ability} />
      <Card {...face} />
      <div class="actions">{children}</div>
    </Dialog>
  );
}

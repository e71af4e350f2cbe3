import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Card } from "../common/Card.tsx";
import { Name } from "../common/Name.tsx";
import type { Board, Face, Side } from "./board.ts";
import type { Inspect } from "./Inspector.tsx";

const PLAYS_SHOWN = 3;

interface Play {
  seq: number;
  side: Side;
  face: Face;
}

/** The middle of the yard: the riders, and what was played last. */
export function Stage({ board, inspect }: { board: Board; inspect: Inspect }) {
  const plays = latestPlays(board);
  const by = plays[0]?.side;
  return (
    <section class="stage" aria-label="Latest plays">
      <div class="foe-hand" aria-hidden="true" style={{ "--count": board.foe.handSize }}>
        {Array.from({ length: board.foe.handSize }, (_, slot) => (
          <span key={slot} class={`card-back ${board.foe.livery}`} style={{ "--slot": slot }}>
            <Icon name={SYMBOLS.cardBack} />
          </span>
        ))}
      </div>
      <Rider board={board} side={board.foe} />
      <div class="tilt" />
      <Rider board={board} side={board.own} />
      {by && (
        <div class={`plays by-${by.which}`}>
          <p>{by.which === "own" ? "You" : <Name of={by.player} />} played</p>
          <div>
            {plays.map(({ seq, face }) => (
              <button key={seq} type="button" onClick={() => inspect({ what: "played", face })}>
                <Card {...face} />
              </button>
            ))}
          </div>
        </div>
      )}
      {board.own.active && (
        <p key={board.state.view.turn} class="herald" aria-hidden="true">
          Your turn
        </p>
      )}
    </section>
  );
}

function Rider({ board, side }: { board: Board; side: Side }) {
  const charge = board.duel.updates.value.findLast(
    ({ by, events }) =>
      by === side.seat &&
      events.some((event) => event.type === "Damaged" && event.source === "hit"),
  )?.seq;
  return (
    <span
      key={charge}
      class={`rider ${side.which} ${side.livery}`}
      data-charging={charge !== undefined}
      data-fallen={side.hero.health === 0}
    >
      <Icon name={SYMBOLS.rider} />
    </span>
  );
}

/** The last plays of the latest turn that had any, so a foe's turn can be read after it ends. */
function latestPlays(board: Board): Play[] {
  let plays: Play[] = [];
  let turnOver = false;
  for (const { seq, events } of board.duel.updates.value) {
    for (const event of events) {
      if (event.type === "TurnStarted") turnOver = true;
      if (event.type !== "Played" && event.type !== "PowerUsed") continue;
      const side = board.side(event.seat);
      const face = event.type === "Played" ? board.card(event.card) : board.powerOf(side);
      if (turnOver || plays[0]?.side !== side) plays = [];
      plays.push({ seq, side, face });
      turnOver = false;
    }
  }
  return plays.slice(-PLAYS_SHOWN);
}

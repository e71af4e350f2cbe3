import { Crest } from "../art/Crest.tsx";
import { Icon } from "../art/Icon.tsx";
import { cardLivery } from "../art/livery.ts";
import { SYMBOLS } from "../art/symbols.ts";
import { Card } from "../common/Card.tsx";
import { Name } from "../common/Name.tsx";
import { abilityUsed } from "../content/heroes.ts";
import { at } from "../content/lookup.ts";
import type { Board } from "./board.ts";
import type { Combatant, Team } from "./combatants.ts";
import { HiddenHand } from "./HiddenHand.tsx";
import type { Face } from "./options.ts";

const PLAYS_SHOWN = 3;

interface Play {
  seq: number;
  by: Combatant;
  face: Face;
}

/** The middle of the yard: the riders, and what was played last. */
export function Stage({ board }: { board: Board }) {
  const plays = latestPlays(board);
  const by = plays[0]?.by;
  const foe = foremost(board, "foe");
  return (
    <section class="stage" aria-label="Latest plays">
      <HiddenHand of={foe} />
      <Rider board={board} of={foe} />
      <div class="tilt" />
      <Rider board={board} of={foremost(board, "own")} />
      {by && (
        <div class={`plays by-${by.team}`}>
          <p>{by === board.own && board.scene.control ? "You" : <Name of={by} />} played</p>
          <div>
            {plays.map(({ seq, face }) => (
              <button
                key={seq}
                type="button"
                onClick={() => board.inspect({ what: "played", face })}
              >
                <Card {...face} />
              </button>
            ))}
          </div>
        </div>
      )}
      {board.ownTurn && (
        <p key={board.scene.view.turn} class="herald" aria-hidden="true">
          Your turn
        </p>
      )}
    </section>
  );
}

/** Who stands for a team in the yard: whoever has the turn, or else the first who is standing. */
function foremost(board: Board, team: Team): Combatant {
  const members = board.team(team);
  return (
    members.find(({ active }) => active) ??
    members.find(({ hero }) => hero.health) ??
    at(members, 0)
  );
}

function Rider({ board, of }: { board: Board; of: Combatant }) {
  const charge = board.animated.findLast(
    ({ by, events }) =>
      by === of.seat &&
      events.some(
        (event) =>
          event.type === "Damaged" &&
          event.source === "hit" &&
          board.seat(event.seat).team !== of.team,
      ),
  )?.seq;
  const mounted = of.hero.who.type === "Player";
  return (
    <span
      key={charge}
      class={`rider ${of.team} ${of.livery}`}
      data-mounted={mounted}
      data-charging={charge !== undefined}
      data-fallen={of.hero.health === 0}
    >
      {mounted ? <Icon name={SYMBOLS.rider} /> : <Crest art={of.art} />}
    </span>
  );
}

/** The last plays of the latest turn that had any, so a foe's turn can be read after it ends. */
function latestPlays(board: Board): Play[] {
  const { steps, view, content } = board.scene;
  const plays: Play[] = [];
  for (const { seq, events } of steps.toReversed()) {
    for (const event of events.toReversed()) {
      if (event.type === "TurnStarted" && plays.length) return plays;
      const ability = abilityUsed(event, view, content);
      if (!ability) continue;
      const by = board.seat(event.seat);
      if (plays.length === PLAYS_SHOWN || (plays[0] && plays[0].by !== by)) return plays;
      const innate = ability === by.power || ability === by.racial;
      const livery = innate ? by.livery : cardLivery(content, ability);
      plays.unshift({ seq, by, face: { ability, livery } });
    }
  }
  return plays;
}

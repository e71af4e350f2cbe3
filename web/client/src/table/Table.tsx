import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { narrow } from "../state/narrow.ts";
import { Banner, type BannerSize } from "./Banner.tsx";
import type { Board } from "./board.ts";
import type { Combatant, Team } from "./combatants.ts";
import { Hand } from "./Hand.tsx";
import { Inspector } from "./Inspector.tsx";
import { Log } from "./Log.tsx";
import { Mulligan } from "./Mulligan.tsx";
import { Prompt } from "./Prompt.tsx";
import { Stage } from "./Stage.tsx";
import { Toolbar } from "./Toolbar.tsx";

/** More than these do not fit in a column as strips. */
const MOST_STRIPS = 3;

interface Props {
  board: Board;
  /** Added to the bar at the top. */
  tools: ComponentChildren;
  /** The controls. */
  children: ComponentChildren;
}

/** The one table of duels, arena fights and replays. */
export function Table({ board, tools, children }: Props) {
  const { view, seq, over, control } = board.scene;
  const mulligan = view.turn === 0 && !over && control !== null;

  useEffect(() => {
    document.title = board.ownTurn ? "Your turn · Tiltyard" : "Tiltyard";
    return () => {
      document.title = "Tiltyard";
    };
  }, [board.ownTurn]);

  return (
    <main
      class="table"
      data-seq={seq}
      data-mulligan={mulligan}
      data-group={view.heroes.length > 2}
      data-onlooker={control === null}
      aria-busy={!!control?.pending}
    >
      <Toolbar board={board}>{tools}</Toolbar>
      <Banners board={board} team="foe" />
      <Banners board={board} team="own" />
      {mulligan ? (
        <Mulligan board={board} />
      ) : (
        <>
          <Stage board={board} />
          <Prompt board={board} />
          <Hand board={board} />
        </>
      )}
      {children}
      <Log board={board} />
      <Inspector board={board} />
    </main>
  );
}

function Banners({ board, team }: { board: Board; team: Team }) {
  const members = board.team(team);
  function size(member: Combatant): BannerSize {
    if (members.length === 1) return narrow.value ? "strip" : "full";
    const crowded = narrow.value || members.length > MOST_STRIPS;
    return crowded && member !== board.own ? "tile" : "strip";
  }
  return (
    <div class={`team ${team}`}>
      {members.map((member) => (
        <Banner key={member.seat} board={board} of={member} size={size(member)} />
      ))}
    </div>
  );
}

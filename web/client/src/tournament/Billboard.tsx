import type { RunningTournament } from "@tiltyard/sdk";
import { Crest } from "../art/Crest.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { pathTo } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";
import { standing } from "../text/tournament.ts";
import { Countdown } from "./Countdown.tsx";

/** A tournament's name, the player's place in it, and the time that is left. */
export function Billboard({ visit, running }: { visit: Visit; running: RunningTournament }) {
  return (
    <header class="billboard livery-azure">
      <Crest art={SYMBOLS.tournament} />
      <h2>
        <bdi>{running.tournament.name}</bdi>
      </h2>
      <p>{standing(running)}</p>
      <Countdown visit={visit} of={running.tournament} />
    </header>
  );
}

export function LobbyBillboards({ visit }: { visit: Visit }) {
  const all = visit.tournaments.running.value;
  if (!all?.length) return null;
  return (
    <div class="billboards">
      {all.map((running) => (
        <a
          key={running.tournament.id}
          class="panel billboard-link"
          href={pathTo("tournament", String(running.tournament.id))}
        >
          <Billboard visit={visit} running={running} />
        </a>
      ))}
    </div>
  );
}

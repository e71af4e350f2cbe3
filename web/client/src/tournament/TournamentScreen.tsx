import type { RunningTournament, TournamentId } from "@tiltyard/sdk";
import { PushSwitch } from "../account/PushSwitch.tsx";
import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { ItemList } from "../rewards/ItemList.tsx";
import { PATHS, pathTo } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";
import { figure, ordinal, points } from "../text/tournament.ts";
import { Billboard } from "./Billboard.tsx";
import { Standings } from "./Standings.tsx";
import { Milestones, Prizes, Scoring } from "./Terms.tsx";

export function TournamentScreen({ visit, id }: { visit: Visit; id: TournamentId }) {
  const all = visit.tournaments.running.value;
  if (!all) return <Loading title="Calling the heralds" />;
  const running = visit.tournaments.find(id);
  return (
    <Page visit={visit} class={running ? "tournament" : "single"}>
      {all.some((other) => other !== running) && (
        <nav class="switcher" aria-label="Tournaments">
          {all.map(({ tournament }) => (
            <a
              key={tournament.id}
              class="button"
              href={pathTo("tournament", String(tournament.id))}
              aria-current={tournament.id === id && "page"}
            >
              <bdi class="name">{tournament.name}</bdi>
            </a>
          ))}
        </nav>
      )}
      {running ? (
        <Tournament key={id} visit={visit} running={running} />
      ) : (
        <Over visit={visit} id={id} />
      )}
    </Page>
  );
}

function Tournament({ visit, running }: { visit: Visit; running: RunningTournament }) {
  const { tournament, scores, rewards, realPlayersOnly } = running;
  const { description } = tournament.metadata;
  return (
    <>
      <section class="panel sheet" aria-label="Tournament">
        <Billboard visit={visit} running={running} />
        {typeof description === "string" && (
          <p class="muted" dir="auto">
            {description}
          </p>
        )}
        {scores ? (
          <Standings
            entries={scores}
            own={visit.player.id}
            realPlayersOnly={realPlayersOnly}
            prizes={rewards}
          />
        ) : (
          <Qualifying running={running} />
        )}
      </section>
      <aside class="panel sheet terms">
        <Prizes running={running} />
        <Milestones running={running} />
        <Scoring running={running} />
        <PushSwitch visit={visit} />
      </aside>
    </>
  );
}

function Qualifying({ running }: { running: RunningTournament }) {
  const { score, scoreThreshold, levelNeeded, disqualified } = running;
  if (disqualified || levelNeeded !== null) return null;
  return (
    <div class="qualifying">
      {!!scoreThreshold && (
        <>
          <p>
            <b>{figure(score)}</b> of {points(scoreThreshold)}
          </p>
          <progress aria-label="Points towards a seat" value={score} max={scoreThreshold} />
        </>
      )}
      <p class="muted">You play against a small table of rivals, and keep the points you bring.</p>
      <a class="button primary" href={PATHS.lobby}>
        Go and win some
      </a>
    </div>
  );
}

function Over({ visit, id }: { visit: Visit; id: TournamentId }) {
  const unclaimed = visit.tournaments.unclaimed.value;
  const result = unclaimed.find(({ tournament, place }) => tournament === id && place !== null);
  return (
    <section class="panel sheet over">
      {result?.place ? (
        <>
          <h2>
            <bdi>{result.name}</bdi> is over
          </h2>
          <p>
            You finished <b>{ordinal(result.place)}</b>.
          </p>
          <ItemList items={result.items} />
        </>
      ) : (
        <>
          <h2>This tournament is not running</h2>
          <p>If you had a table when it ended, your place is among your rewards.</p>
        </>
      )}
      <a class={unclaimed.length > 0 ? "button primary" : "button"} href={PATHS.rewards}>
        See your rewards
      </a>
    </section>
  );
}

import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { MODE } from "../state/mode.ts";
import { go, pathTo, subjectOf } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { boardName, seasonName } from "../text/boards.ts";
import { Ladder } from "./Ladder.tsx";

const ALL_TIME = "";

/** The board and the season are in the route, so that a link or the way back keeps them. */
export function RanksScreen({ visit }: { visit: Visit }) {
  const { value, error } = useLoaded(() => visit.client.api.boards(), visit);
  if (!value) return <Loading title="Reading the rolls" error={error} />;
  const [named, namedSeason] = (subjectOf("ranks") ?? "").split("/");
  const find = (name?: string) => value.boards.find(({ board }) => board === name);
  const { board = MODE, seasons = [], kind = "rating" } = find(named) ?? find(MODE) ?? {};
  const offered = [...new Set([value.season, ...seasons])];
  const season = offered.find((offer) => offer === namedSeason) ?? ALL_TIME;
  const show = (...choice: string[]) =>
    go(pathTo("ranks", choice.filter(Boolean).join("/")), "replace");
  return (
    <Page visit={visit} class="single">
      <section class="panel ranks" aria-label="Leaderboard">
        <header>
          <h2>Leaderboard</h2>
          <select
            aria-label="Board"
            value={board}
            onChange={({ currentTarget }) => show(currentTarget.value, season)}
          >
            {value.boards.map(({ board }) => (
              <option key={board} value={board}>
                {boardName(board)}
              </option>
            ))}
          </select>
          <select
            aria-label="Season"
            value={season}
            onChange={({ currentTarget }) => show(board, currentTarget.value)}
          >
            <option value={ALL_TIME}>All time</option>
            {offered.map((offer) => (
              <option key={offer} value={offer}>
                {seasonName(offer)}
              </option>
            ))}
          </select>
        </header>
        <Ladder
          key={`${board}/${season}`}
          visit={visit}
          board={board}
          season={season || undefined}
          rated={kind === "rating"}
        />
      </section>
    </Page>
  );
}

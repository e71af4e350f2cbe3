import type { BoardRating, PlayerId } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { pathTo } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { boardName } from "../text/boards.ts";
import { count, sentence } from "../text/words.ts";
import { RatingChart } from "./RatingChart.tsx";

interface Props {
  visit: Visit;
  player: PlayerId;
}

/** A player's rating on each board, and the course of the chosen one. */
export function Ratings({ visit, player, ratings }: Props & { ratings: BoardRating[] }) {
  const [chosen, choose] = useState(ratings[0]?.board);
  if (chosen === undefined) return <p class="muted">No rating yet. One rated fight gives one.</p>;
  return (
    <>
      <fieldset class="board-ratings" aria-label="Ratings">
        {ratings.map(({ board, rating, deviation, played }) => (
          <label key={board} class="choice">
            <input
              type="radio"
              name="board"
              checked={board === chosen}
              onChange={() => choose(board)}
            />
            {boardName(board)} <strong>{Math.round(rating)}</strong>{" "}
            <small class="muted">
              ± {Math.round(deviation)} after {count(played, "fight")}
            </small>
          </label>
        ))}
      </fieldset>
      <Course key={chosen} visit={visit} player={player} board={chosen} />
    </>
  );
}

function Course({ visit, player, board }: Props & { board: string }) {
  const { api } = visit.client;
  const points = useLoaded(() => api.ratingHistory(player, board), board);
  const { value: placing } = useLoaded(() => api.placing(board, { player, around: 0 }), board);
  if (points.error) return <p role="alert">{sentence(points.error)}</p>;
  return (
    <>
      <RatingChart points={points.value ?? []} />
      <a class="link" href={pathTo("ranks", board)}>
        {placing?.rank
          ? `Ranked ${placing.rank.toLocaleString()} of ${placing.total.toLocaleString()}`
          : "See the leaderboard"}
      </a>
    </>
  );
}

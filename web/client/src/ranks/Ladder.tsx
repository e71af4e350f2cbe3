import type { Entry } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { sentence } from "../text/words.ts";

const PAGE = 10;
const AROUND = 4;

type Place = "top" | "me" | { after: string } | { before: string };

interface Props {
  visit: Visit;
  board: string;
  season: string | undefined;
  /** Whether it ranks by rating, and not by score. */
  rated: boolean;
}

export function Ladder({ visit, board, season, rated }: Props) {
  const { api } = visit.client;
  const [place, setPlace] = useState<Place>("top");
  const { value, error } = useLoaded(async () => {
    const mine = api.placing(board, { season, around: AROUND });
    const cursor = typeof place === "string" ? {} : place;
    const page = place === "me" ? mine : api.leaderboard(board, { season, limit: PAGE, ...cursor });
    return Promise.all([page, mine]);
  }, place);
  if (!value) return error ? <p role="alert">{sentence(error)}</p> : <p class="muted">Counting…</p>;
  const [{ entries, total, previous, next }, { rank }] = value;
  if (total === 0) return <p class="muted">Nobody has a rank here yet. The first place is free.</p>;
  const jump = (label: string, to: Place | null) => (
    <button
      type="button"
      class="button"
      disabled={!to}
      aria-pressed={typeof to === "string" ? to === place : undefined}
      onClick={() => to && setPlace(to)}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="toolbar">
        <p class="muted" role="status">
          {rank === null
            ? `You are not among the ${total.toLocaleString()} ranked here.`
            : `You are ranked ${rank.toLocaleString()} of ${total.toLocaleString()}.`}
        </p>
        {jump("Top", "top")}
        {jump("Around me", rank === null ? null : "me")}
      </div>
      <table>
        <thead>
          <tr>
            <th>Rank</th>
            <th>Player</th>
            <th>{rated ? "Rating" : "Score"}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <Row key={entry.player.id} entry={entry} own={entry.player.id === visit.player.id} />
          ))}
        </tbody>
      </table>
      {(previous || next) && (
        <div class="actions">
          {jump("Previous", previous ? { before: previous } : null)}
          {jump("Next", next ? { after: next } : null)}
        </div>
      )}
    </>
  );
}

function Row({ entry: { rank, player, rating, score }, own }: { entry: Entry; own: boolean }) {
  return (
    <tr data-rank={rank} aria-current={own}>
      <td>
        <span class="rank">{rank.toLocaleString()}</span>
      </td>
      <td>
        <PlayerLink of={player} />
      </td>
      <td>{rating === undefined ? score?.toLocaleString() : Math.round(rating)}</td>
    </tr>
  );
}

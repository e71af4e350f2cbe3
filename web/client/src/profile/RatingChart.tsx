import type { RatingPoint } from "@tiltyard/sdk";
import { pathTo } from "../state/route.ts";
import { signed } from "../text/result.ts";
import { count, WHEN } from "../text/words.ts";

const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_STEPS = 4;

/** One step for each match. Places are in percent, so that the text keeps its size at any width. */
export function RatingChart({ points }: { points: RatingPoint[] }) {
  const [first] = points;
  const last = points.at(-1);
  if (!first || !last) return <figure class="chart" />;
  const start = first.rating - first.change;
  const ratings = [start, ...points.map(({ rating }) => rating)];
  const levels = gridLevels(Math.min(...ratings), Math.max(...ratings));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const x = (index: number) => (100 * index) / points.length;
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  const line = ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ");
  const summary = `From ${Math.round(start)} to ${Math.round(last.rating)} in ${count(points.length, "fight")}`;
  return (
    <figure class="chart" aria-label={summary}>
      <div class="plot" style={{ "--count": points.length }}>
        {levels.map((level) => (
          <span key={level} class="level" style={{ top: `${y(level)}%` }} aria-hidden="true">
            {level}
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        {points.map(({ match, at, rating, change }, index) => {
          const label = `${Math.round(rating)} (${signed(change)}), ${WHEN.format(new Date(at))}`;
          return (
            <a
              key={at}
              class={change < 0 ? "tone-defeat" : "tone-victory"}
              href={match ? pathTo("replay", match) : undefined}
              title={label}
              tabIndex={-1}
              style={{ left: `${x(index + 1)}%`, top: `${y(rating)}%` }}
            >
              <span>{label}</span>
            </a>
          );
        })}
      </div>
      <figcaption class="muted">
        <time dateTime={first.at}>{WHEN.format(new Date(first.at))}</time>
        <time dateTime={last.at}>{WHEN.format(new Date(last.at))}</time>
      </figcaption>
    </figure>
  );
}

/** Round numbers, from below `least` to above `most`. There are always two or more. */
function gridLevels(least: number, most: number): number[] {
  const step = STEPS.find((size) => (most - least) / size <= MOST_STEPS) ?? Math.max(...STEPS);
  const [from, to] = [Math.ceil(least / step) - 1, Math.floor(most / step) + 1];
  return Array.from({ length: to - from + 1 }, (_, index) => (from + index) * step);
}

import { useLayoutEffect, useRef } from "preact/hooks";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { figure, ordinal, points } from "../../../client/src/text/tournament.ts";
import type { Preview } from "../admin.ts";

const HEIGHT = 280;
const PLAYER_COLOURS = ["#3556c4", "#c2570c", "#15803d", "#a21caf", "#0e7490"];
const BOT_COLOUR = "#7a8496";

/** uPlot's name for a scale that is logarithmic, but has a zero. */
const ARCSINH = 4;

const AXIS = { stroke: "#5d6779", grid: { stroke: "#edeff3", width: 1 }, ticks: { show: false } };

function colourOf(player: number): string | undefined {
  return PLAYER_COLOURS[player % PLAYER_COLOURS.length];
}

export const MEASURES = { points: "Points", lead: "Lead over the next bot" };

export type Measure = keyof typeof MEASURES;

/** Over the best bot that is not ahead of the player. Null where every bot is. */
function leadAt({ players, bots }: Preview, player: number, sample: number): number | null {
  const score = players[player]?.at(sample) ?? 0;
  const leads = bots.map((line) => score - (line.at(sample) ?? 0)).filter((lead) => lead >= 0);
  return leads.length > 0 ? Math.min(...leads) : null;
}

/** Over days, a chasing bot's points lie under the player's line. The lead still shows the chase. */
function linesOf(preview: Preview, measure: Measure) {
  if (measure === "points") return preview;
  const leads = preview.players.map((line, player) =>
    line.map((_, sample) => leadAt(preview, player, sample)),
  );
  return { players: leads, bots: [] };
}

function draw(preview: Preview, measure: Measure, frame: HTMLElement): Plot {
  const { players, bots } = linesOf(preview, measure);
  const line = (stroke: string | undefined, width: number) => ({
    stroke,
    width,
    points: { show: false },
  });
  const options: Plot.Options = {
    width: frame.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, points: { show: false } },
    // One lead may be a thousand times another.
    scales: { x: { time: false }, y: measure === "lead" ? { distr: ARCSINH } : {} },
    axes: [
      { ...AXIS, values: (_, hours) => hours.map((hour) => `${hour} h`), size: 30 },
      { ...AXIS, size: 60 },
    ],
    // The bots come last, or the line of the player whom they chase would hide them.
    series: [
      {},
      ...players.map((_, index) => line(colourOf(index), bots.length > 0 ? 4 : 2)),
      ...bots.map(() => line(BOT_COLOUR, 1)),
    ],
  };
  return new Plot(
    options,
    [preview.minutes.map((minute) => minute / 60), ...players, ...bots],
    frame,
  );
}

function outcome(preview: Preview, player: number, place: number): string {
  const score = preview.players[player]?.at(-1) ?? 0;
  const gap = leadAt(preview, player, -1);
  const lead = gap === null ? "" : `, ${figure(gap)} ahead of the next bot`;
  return `Player ${player + 1} ends ${ordinal(place)} with ${points(score)}${lead}`;
}

export function ScoreChart({ preview, measure }: { preview: Preview; measure: Measure }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = ref.current;
    if (!frame) return;
    const plot = draw(preview, measure, frame);
    const sizer = new ResizeObserver(() =>
      plot.setSize({ width: frame.clientWidth, height: HEIGHT }),
    );
    sizer.observe(frame);
    return () => {
      sizer.disconnect();
      plot.destroy();
    };
  }, [preview, measure]);
  return (
    <figure>
      <div ref={ref} class="plot" role="img" aria-label={`${MEASURES[measure]}, by the hour`} />
      <figcaption class="legend">
        {preview.places.map((place, index) => (
          <span key={index} style={{ "--key": colourOf(index) }}>
            {outcome(preview, index, place)}
          </span>
        ))}
        {measure === "points" && preview.bots.length > 0 && (
          <span style={{ "--key": BOT_COLOUR }}>Bots</span>
        )}
        Drag across the chart to zoom in, and double-click to zoom out.
      </figcaption>
    </figure>
  );
}

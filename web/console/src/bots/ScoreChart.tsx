import { useLayoutEffect, useRef } from "preact/hooks";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { figure, ordinal, points } from "../../../client/src/text/tournament.ts";
import type { Preview } from "../admin.ts";

const HEIGHT = 280;
const PLAYER_COLOURS = ["#3556c4", "#c2570c", "#15803d", "#a21caf", "#0e7490"];
const BOT_COLOUR = "#a8b0bf";

const AXIS = { stroke: "#5d6779", grid: { stroke: "#edeff3", width: 1 }, ticks: { show: false } };

function colourOf(player: number): string | undefined {
  return PLAYER_COLOURS[player % PLAYER_COLOURS.length];
}

function draw({ minutes, players, bots }: Preview, frame: HTMLElement): Plot {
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
    scales: { x: { time: false } },
    axes: [
      { ...AXIS, values: (_, hours) => hours.map((hour) => `${hour} h`), size: 30 },
      { ...AXIS, size: 60 },
    ],
    // The bots come last, or the line of the player whom they chase would hide them.
    series: [
      {},
      ...players.map((_, index) => line(colourOf(index), 4)),
      ...bots.map(() => line(BOT_COLOUR, 1)),
    ],
  };
  return new Plot(options, [minutes.map((minute) => minute / 60), ...players, ...bots], frame);
}

function outcome({ players, bots }: Preview, player: number, place: number): string {
  const score = players[player]?.at(-1) ?? 0;
  const leads = bots.map((line) => score - (line.at(-1) ?? 0)).filter((lead) => lead >= 0);
  const lead = leads.length > 0 ? `, ${figure(Math.min(...leads))} ahead of the next bot` : "";
  return `Player ${player + 1} ends ${ordinal(place)} with ${points(score)}${lead}`;
}

export function ScoreChart({ preview }: { preview: Preview }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = ref.current;
    if (!frame) return;
    const plot = draw(preview, frame);
    const sizer = new ResizeObserver(() =>
      plot.setSize({ width: frame.clientWidth, height: HEIGHT }),
    );
    sizer.observe(frame);
    return () => {
      sizer.disconnect();
      plot.destroy();
    };
  }, [preview]);
  return (
    <figure>
      <div ref={ref} class="plot" role="img" aria-label="Points over time" />
      <figcaption class="legend">
        {preview.places.map((place, index) => (
          <span key={index} style={{ "--key": colourOf(index) }}>
            {outcome(preview, index, place)}
          </span>
        ))}
        {preview.bots.length > 0 && <span style={{ "--key": BOT_COLOUR }}>Bots</span>}
        Drag across the chart to zoom in, and double-click to zoom out.
      </figcaption>
    </figure>
  );
}

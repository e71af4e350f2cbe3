import { Name } from "../common/Name.tsx";
import { causeLines, eventLines, type LogLine } from "../text/log.ts";
import { count } from "../text/words.ts";
import type { Board } from "./board.ts";
import type { Scene } from "./scene.ts";

export function Log({ board }: { board: Board }) {
  return (
    <div
      class="log"
      role="log"
      aria-label="Log"
      aria-live={board.scene.control ? "polite" : "off"}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
      tabIndex={0}
    >
      <div>
        {lines(board.scene).map(({ seat, text, weight }, index) => (
          <p
            key={index}
            data-weight={weight}
            class={seat === undefined ? "" : `by-${board.seat(seat).team}`}
          >
            {seat !== undefined && <Name of={board.seat(seat)} />} {text}
          </p>
        ))}
      </div>
    </div>
  );
}

function lines({ steps, view, content, seq: latest }: Scene): LogLine[] {
  const all: LogLine[] = [{ text: "The herald calls the fight." }];
  let seen = 0;
  const noteGap = (upTo: number) => {
    if (upTo > seen) all.push({ text: `${count(upTo - seen, "move")} not shown here.` });
  };
  for (const { seq, by, cause, events } of steps) {
    noteGap(seq - 1);
    all.push(...causeLines(by, cause), ...eventLines(events, view, content));
    seen = seq;
  }
  noteGap(latest);
  return all;
}

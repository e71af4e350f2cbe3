import { Name } from "../common/Name.tsx";
import { causeLines, eventLines, type LogLine } from "../text/log.ts";
import { count } from "../text/words.ts";
import type { Board } from "./board.ts";

export function Log({ board }: { board: Board }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <div class="log" role="log" aria-label="Duel log" tabIndex={0}>
      <div>
        {lines(board).map(({ seat, text, weight }, index) => (
          <p
            key={index}
            data-weight={weight}
            class={seat === undefined ? "" : `by-${board.side(seat).which}`}
          >
            {seat !== undefined && <Name of={board.side(seat).player} />} {text}
          </p>
        ))}
      </div>
    </div>
  );
}

function lines({ duel, state, content }: Board): LogLine[] {
  const all: LogLine[] = [{ text: "The herald calls the duel." }];
  let seen = 0;
  const noteGap = (upTo: number) => {
    if (upTo > seen) all.push({ text: `${count(upTo - seen, "move")} not shown here.` });
  };
  for (const { seq, by, cause, events } of duel.updates.value) {
    noteGap(seq - 1);
    all.push(...causeLines(by, cause), ...eventLines(events, state.view, content));
    seen = seq;
  }
  noteGap(state.seq);
  return all;
}

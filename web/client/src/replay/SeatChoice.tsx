import type { Board } from "../table/board.ts";
import { verdict } from "../text/result.ts";
import { WHEN } from "../text/words.ts";
import type { Screening } from "./screening.ts";

/** Whose hand is shown, and at the end how it went for them. */
export function SeatChoice({ screening, board }: { screening: Screening; board: Board }) {
  const { replay } = screening;
  const { seat } = board.own;
  const { tone, title } = verdict({ ...replay, seat });
  return (
    <section class="turn seat-choice" aria-label="Seat">
      <p role="status" class={`tone-${tone}`}>
        {board.scene.over ? (
          <>
            <b>{title}</b> {replay.reason !== "finished" && `(${replay.reason})`}
          </>
        ) : (
          WHEN.format(new Date(replay.startedAt))
        )}
      </p>
      <label>
        Watch as
        <select
          value={seat}
          onChange={({ currentTarget }) => screening.takeSeat(Number(currentTarget.value))}
        >
          {board.combatants.map((combatant) => (
            <option key={combatant.seat} value={combatant.seat}>
              {combatant.nickname}
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}

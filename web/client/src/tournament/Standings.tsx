import type { PlayerId, Prize, TableEntry } from "@tiltyard/sdk";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { ItemList } from "../rewards/ItemList.tsx";
import { figure } from "../text/tournament.ts";

interface Props {
  entries: TableEntry[];
  own: PlayerId;
  realPlayersOnly: boolean;
  prizes?: Prize[];
}

export function Standings({ entries, own, realPlayersOnly, prizes = [] }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const ownRow = entries.findIndex(({ player }) => player.id === own);
  useLayoutEffect(() => centreOwnRow(frame.current), [ownRow]);
  let placed = 0;
  return (
    <div class="ranks standings" ref={frame}>
      <table>
        <thead>
          <tr>
            <th>Place</th>
            <th>Player</th>
            <th class="prize">{prizes.length > 0 && "Prize"}</th>
            <th>Points</th>
          </tr>
        </thead>
        <tbody>
          {entries.map(({ player, score }, row) => {
            const place = realPlayersOnly && player.bot ? null : ++placed;
            const prize = prizes.find(({ from, to }) => place && from <= place && place <= to);
            return (
              <tr key={player.id} data-rank={place} aria-current={row === ownRow}>
                <td>
                  <span class="rank">{place ?? "–"}</span>
                </td>
                <td>
                  <span class="contender">
                    <PlayerLink of={player.bot ? { ...player, id: null } : player} />
                    {player.bot && <small class="muted">bot</small>}
                  </span>
                </td>
                <td class="prize">{prize && <ItemList items={prize.items} />}</td>
                <td>{figure(score)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** Not by `scrollIntoView`, which would move the whole page too. */
function centreOwnRow(frame: HTMLElement | null): void {
  // A dialog has no layout until it has opened.
  requestAnimationFrame(() => {
    const row = frame?.querySelector<HTMLElement>('[aria-current="true"]');
    if (frame && row) frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
  });
}

import type { Stats } from "@tiltyard/sdk/cards";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { STAT_KEYS, STATS } from "../text/items.ts";

export function StatList({ stats, explained = false }: { stats: Stats; explained?: boolean }) {
  return (
    <ul class="stats" data-explained={explained}>
      {STAT_KEYS.map((key) => {
        const { name, unit, meaning } = STATS[key];
        return (
          <li key={key} data-stat={key} title={`${name}. ${meaning}`}>
            <Icon name={SYMBOLS[key]} />
            <span class="stat-name">{name}</span>
            <b>
              {stats[key]}
              {unit}
            </b>
            {explained && <small>{meaning}</small>}
          </li>
        );
      })}
    </ul>
  );
}

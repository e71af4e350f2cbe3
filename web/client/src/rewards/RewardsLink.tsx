import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { PATHS, route } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";

export function RewardsLink({ visit }: { visit: Visit }) {
  const waiting = visit.tournaments.unclaimed.value.length;
  return (
    <a
      class="rewards-link"
      href={PATHS.rewards}
      aria-label={waiting ? `Rewards, ${waiting} to claim` : "Rewards"}
      aria-current={route.value === PATHS.rewards && "page"}
    >
      <Icon name={SYMBOLS.chest} />
      <span class="link">Rewards</span>
      {waiting > 0 && <span class="tag warning">{waiting}</span>}
    </a>
  );
}

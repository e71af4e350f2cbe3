import type { ComponentChildren } from "preact";
import { RewardsLink } from "../rewards/RewardsLink.tsx";
import { PATHS, route, subjectOf } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";
import { Credits } from "./Credits.tsx";
import { PlayerLink } from "./PlayerLink.tsx";

const PLACES = [
  [PATHS.lobby, "Lobby"],
  [PATHS.loadout, "Loadout"],
  [PATHS.arena, "Arena"],
  [PATHS.ranks, "Ranks"],
  [PATHS.live, "Watch"],
];

interface Props {
  visit: Visit;
  class: string;
  children: ComponentChildren;
}

/** The frame of the screens that lie between fights. */
export function Page({ visit, class: variant, children }: Props) {
  const here = subjectOf("ranks") === null ? route.value : PATHS.ranks;
  return (
    <div class="page">
      <header class="bar">
        <h1 class="wordmark">Tiltyard</h1>
        <nav>
          {PLACES.map(([path, label]) => (
            <a key={path} href={path} aria-current={path === here && "page"}>
              {label}
            </a>
          ))}
        </nav>
        <PlayerLink of={visit.player} />
        <RewardsLink visit={visit} />
        <a class="link" href={PATHS.account} aria-current={here === PATHS.account && "page"}>
          Account
        </a>
      </header>
      <main class={variant}>{children}</main>
      <Credits />
    </div>
  );
}

import type { ComponentChildren } from "preact";
import { PATHS, route } from "../state/route.ts";
import { signOut, type Visit } from "../state/visit.ts";
import { Credits } from "./Credits.tsx";
import { Name } from "./Name.tsx";

const PLACES = [
  [PATHS.lobby, "Lobby"],
  [PATHS.loadout, "Loadout"],
  [PATHS.arena, "Arena"],
];

interface Props {
  visit: Visit;
  class: string;
  children: ComponentChildren;
}

/** The frame of the screens that lie between fights. */
export function Page({ visit, class: variant, children }: Props) {
  const here = route.value || PATHS.lobby;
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
        <Name of={visit.guest.value.player} />
        <button type="button" class="link" onClick={signOut}>
          Switch player
        </button>
      </header>
      <main class={variant}>{children}</main>
      <Credits />
    </div>
  );
}

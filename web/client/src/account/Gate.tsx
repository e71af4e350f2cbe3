import type { ComponentChildren } from "preact";
import { Crest } from "../art/Crest.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Credits } from "../common/Credits.tsx";

/** The frame of the screens that come before a player is signed in. */
export function Gate({ motto, children }: { motto: string; children: ComponentChildren }) {
  return (
    <main class="centred sign-in">
      <header class="livery-gules">
        <Crest art={SYMBOLS.rider} />
        <h1 class="wordmark">Tiltyard</h1>
        <p>{motto}</p>
      </header>
      <div class="panel">{children}</div>
      <Credits />
    </main>
  );
}

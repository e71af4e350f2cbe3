import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";

export function Waiting({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <main class="centred">
      <div class="panel waiting">
        <span class="gallop">
          <Icon name={SYMBOLS.rider} />
        </span>
        <h1 aria-live="polite">{title}</h1>
        {children}
      </div>
    </main>
  );
}

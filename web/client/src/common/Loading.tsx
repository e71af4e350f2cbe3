import { TiltyardError } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { PATHS } from "../state/route.ts";
import { sentence } from "../text/words.ts";
import { Reload } from "./Reload.tsx";
import { Waiting } from "./Waiting.tsx";

/** What a screen shows until it has what it needs, or once it knows that it never will. */
export function Loading({ title, error }: { title: string; error?: unknown }) {
  if (!error) return <Waiting title={title} />;
  if (error instanceof TiltyardError && error.code === "reload_required") {
    return (
      <main class="centred">
        <div class="panel waiting" role="alert">
          <Reload />
        </div>
      </main>
    );
  }
  return <DeadEnd title="Something went wrong">{sentence(error)}</DeadEnd>;
}

export function DeadEnd({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="centred">
      <div class="panel waiting" role="alert">
        <h1>{title}</h1>
        <p>{children}</p>
        <a class="button" href={PATHS.lobby}>
          Go to the lobby
        </a>
      </div>
    </main>
  );
}

/** Whether a link names something that the server does not have, or is garbled. */
export function isUnknown(error: unknown): boolean {
  return (
    error instanceof TiltyardError && (error.code === "not_found" || error.code === "malformed")
  );
}

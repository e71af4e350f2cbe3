import type { MatchId } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { pathTo } from "../state/route.ts";
import type { Verdict } from "../text/result.ts";
import { Dialog } from "./Dialog.tsx";

interface Props {
  verdict: Verdict;
  /** Null while there is no replay yet. */
  match: MatchId | null;
  caption: ComponentChildren;
  /** What else came of it. */
  spoils?: ComponentChildren;
  onClose(): void;
  /** The buttons. */
  children: ComponentChildren;
}

export function ResultDialog({ verdict, match, caption, spoils, onClose, children }: Props) {
  const { tone, title, detail } = verdict;
  return (
    <Dialog label={title} class={`result tone-${tone}`} onClose={onClose}>
      <span class="result-emblem">
        <Icon name={SYMBOLS[tone]} />
      </span>
      <p class="muted">{caption}</p>
      <h2>{title}</h2>
      <p>{detail}</p>
      {spoils}
      <div class="actions">{children}</div>
      {match && (
        <a class="link" href={pathTo("replay", match)} onClick={onClose}>
          Watch the replay
        </a>
      )}
    </Dialog>
  );
}

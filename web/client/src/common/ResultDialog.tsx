import type { Api, MatchEnd } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { downloadReplay } from "../state/replay.ts";
import { verdict } from "../text/result.ts";
import { Dialog } from "./Dialog.tsx";

interface Props {
  api: Api;
  end: MatchEnd;
  caption: ComponentChildren;
  onClose(): void;
  /** The buttons. */
  children: ComponentChildren;
}

export function ResultDialog({ api, end, caption, onClose, children }: Props) {
  const { tone, title, detail } = verdict(end);
  return (
    <Dialog label={title} class={`result tone-${tone}`} onClose={onClose}>
      <span class="result-emblem">
        <Icon name={SYMBOLS[tone]} />
      </span>
      <p class="muted">{caption}</p>
      <h2>{title}</h2>
      <p>{detail}</p>
      <div class="actions">{children}</div>
      <button type="button" class="link" onClick={() => downloadReplay(api, end.match)}>
        Download replay
      </button>
    </Dialog>
  );
}

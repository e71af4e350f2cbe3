import { useState } from "preact/hooks";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Dialog } from "../common/Dialog.tsx";
import { HowToPlay } from "../common/HowToPlay.tsx";
import { complain } from "../state/notice.ts";
import { roundOf } from "../text/log.ts";
import type { Board } from "./board.ts";
import { Log } from "./Log.tsx";

type Tool = "log" | "rules" | "concede";

export function Toolbar({ board }: { board: Board }) {
  const { view, end } = board.state;
  const [open, setOpen] = useState<Tool | null>(null);
  const close = () => setOpen(null);

  function concede() {
    close();
    board.duel.match.concede().catch(complain);
  }

  const button = (tool: Tool, label: string) => (
    <button type="button" class="tool" aria-label={label} onClick={() => setOpen(tool)}>
      <Icon name={SYMBOLS[tool]} />
      <span>{label}</span>
    </button>
  );

  return (
    <header class="bar">
      <h1 class="wordmark">Tiltyard</h1>
      <p class="round">{view.turn === 0 ? "Opening" : `Round ${roundOf(view.turn)}`}</p>
      {button("log", "Log")}
      {button("rules", "Rules")}
      {!end && button("concede", "Concede")}
      {open === "log" && (
        <Dialog label="Log" onClose={close}>
          <h2>Log</h2>
          <Log board={board} />
        </Dialog>
      )}
      {open === "rules" && <HowToPlay content={board.content} onClose={close} />}
      {open === "concede" && !end && (
        <Dialog label="Concede the duel?" class="narrow" onClose={close}>
          <h2>Concede the duel?</h2>
          <p>It counts as a defeat.</p>
          <div class="actions">
            <button type="button" class="button" onClick={close}>
              Fight on
            </button>
            <button type="button" class="button danger" onClick={concede}>
              Yes, concede
            </button>
          </div>
        </Dialog>
      )}
    </header>
  );
}

import type { ComponentChildren } from "preact";
import { SYMBOLS } from "../art/symbols.ts";
import { Dialog } from "../common/Dialog.tsx";
import { HowToPlay } from "../common/HowToPlay.tsx";
import { DialogTool } from "../common/Tool.tsx";
import { roundOf } from "../text/log.ts";
import type { Board } from "./board.ts";
import { Log } from "./Log.tsx";

export function Toolbar({ board, children }: { board: Board; children: ComponentChildren }) {
  const { turn } = board.scene.view;
  return (
    <header class="bar">
      <h1 class="wordmark">Tiltyard</h1>
      <p class="round">{turn === 0 ? "Opening" : `Round ${roundOf(turn)}`}</p>
      <DialogTool icon={SYMBOLS.log} label="Log">
        {(close) => (
          <Dialog label="Log" onClose={close}>
            <h2>Log</h2>
            <Log board={board} />
          </Dialog>
        )}
      </DialogTool>
      <DialogTool icon={SYMBOLS.rules} label="Rules">
        {(close) => <HowToPlay rules={board.scene} onClose={close} />}
      </DialogTool>
      {children}
    </header>
  );
}

import { sharedReplay } from "@tiltyard/sdk";
import { type Cards, loadCardsEngine } from "@tiltyard/sdk/cards";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Scenery } from "../../../client/src/art/Scenery.tsx";
import { SYMBOLS } from "../../../client/src/art/symbols.ts";
import { Tool } from "../../../client/src/common/Tool.tsx";
import { download } from "../../../client/src/replay/download.ts";
import { SeatChoice } from "../../../client/src/replay/SeatChoice.tsx";
import { Screening } from "../../../client/src/replay/screening.ts";
import { Transport } from "../../../client/src/replay/Transport.tsx";
import { go } from "../../../client/src/state/route.ts";
import gameStyles from "../../../client/src/styles/index.css?inline";
import { useBoard } from "../../../client/src/table/board.ts";
import { Table } from "../../../client/src/table/Table.tsx";
import { lastScreen } from "../state/place.ts";

export async function screen(match: string): Promise<Screening> {
  const [replay, engine] = await Promise.all([
    sharedReplay<Cards>(location.origin, match),
    loadCardsEngine(),
  ]);
  return new Screening(engine, replay, 0);
}

/** The game's styles and the console's each assume the whole page, so they take turns. */
function swapStyles(): () => void {
  const ours = [...document.styleSheets];
  const theirs = Object.assign(document.createElement("style"), { textContent: gameStyles });
  for (const sheet of ours) sheet.disabled = true;
  document.head.append(theirs);
  return () => {
    theirs.remove();
    for (const sheet of ours) sheet.disabled = false;
  };
}

export function Viewer({ screening }: { screening: Screening }) {
  const board = useBoard(screening.scene);
  useLayoutEffect(swapStyles, []);
  useEffect(() => () => screening.reel.pause(), [screening]);
  const tools = (
    <>
      <Tool icon={SYMBOLS.download} label="Download" onClick={() => download(screening.replay)} />
      <Tool icon={SYMBOLS.leave} label="Back to the console" onClick={() => go(lastScreen.value)} />
    </>
  );
  return (
    <>
      <Scenery />
      <Table board={board} tools={tools}>
        <SeatChoice screening={screening} board={board} />
        <Transport screening={screening} />
      </Table>
    </>
  );
}

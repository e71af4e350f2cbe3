import { type MatchId, type PlayerId, sharedReplay, TiltyardError } from "@tiltyard/sdk";
import { type Cards, loadCardsEngine } from "@tiltyard/sdk/cards";
import { useEffect } from "preact/hooks";
import { SYMBOLS } from "../art/symbols.ts";
import { DeadEnd, isUnknown, Loading } from "../common/Loading.tsx";
import { DialogTool, Tool } from "../common/Tool.tsx";
import { MODE } from "../state/mode.ts";
import { go, stands } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { useBoard } from "../table/board.ts";
import { Table } from "../table/Table.tsx";
import { download } from "./download.ts";
import { SeatChoice } from "./SeatChoice.tsx";
import { Share } from "./Share.tsx";
import { Screening } from "./screening.ts";
import { Transport } from "./Transport.tsx";

/** It needs no account. A `viewer` who played in the match starts in their own seat. */
export function ReplayScreen({ match, viewer }: { match: MatchId; viewer?: PlayerId }) {
  const { value: screening, error } = useLoaded(async () => {
    const [replay, engine] = await Promise.all([
      sharedReplay<Cards>(location.origin, match),
      loadCardsEngine(),
    ]);
    if (replay.mode !== MODE) throw new Error("this match is of a game that this page cannot show");
    const seat = replay.players.findIndex(({ id }) => id === viewer);
    return new Screening(engine, replay, Math.max(seat, 0));
  }, match);
  useEffect(() => () => screening?.reel.pause(), [screening]);

  if (screening) return <ReplayTable screening={screening} />;
  if (error instanceof TiltyardError && error.code === "match_live") {
    return <DeadEnd title="Still being fought">Its replay will be here once it has ended.</DeadEnd>;
  }
  if (isUnknown(error)) {
    return <DeadEnd title="No such replay">This server knows no match by that link.</DeadEnd>;
  }
  return <Loading title="Unrolling the scroll" error={error} />;
}

function ReplayTable({ screening }: { screening: Screening }) {
  const board = useBoard(screening.scene);
  const { replay } = screening;
  const tools = (
    <>
      <DialogTool icon={SYMBOLS.share} label="Share">
        {(close) => <Share match={replay.match} onClose={close} />}
      </DialogTool>
      <Tool icon={SYMBOLS.download} label="Download" onClick={() => download(replay)} />
      <Tool icon={SYMBOLS.leave} label="Leave" onClick={() => go(stands.value)} />
    </>
  );
  return (
    <Table board={board} tools={tools}>
      <SeatChoice screening={screening} board={board} />
      <Transport screening={screening} />
    </Table>
  );
}

import type { Content } from "@tiltyard/sdk/cards";
import { SYMBOLS } from "../art/symbols.ts";
import { Loading } from "../common/Loading.tsx";
import { Marks } from "../common/Marks.tsx";
import { Surrender } from "../common/Surrender.tsx";
import { DialogTool } from "../common/Tool.tsx";
import type { Duel } from "../state/duel.ts";
import { complain } from "../state/notice.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { type Board, useBoard } from "../table/board.ts";
import { Table } from "../table/Table.tsx";
import { TurnControls } from "../table/TurnControls.tsx";
import { Clock } from "./Clock.tsx";
import { DuelResult } from "./DuelResult.tsx";
import { Stranded } from "./Stranded.tsx";

interface Props {
  visit: Visit;
  duel: Duel;
}

export function DuelTable({ visit, duel }: Props) {
  const hash = duel.match.content;
  const { value: content, error } = useLoaded(() => visit.client.api.content(hash), hash);
  if (!content) return <Loading title="Dealing the cards" error={error} />;
  return <LaidTable visit={visit} duel={duel} content={content} />;
}

function LaidTable({ visit, duel, content }: Props & { content: Content }) {
  const board = useBoard(duel.scene(content));
  const { synced, end } = duel.state.value;
  const concede = () => duel.match.concede().catch(complain);
  const tools = !end && (
    <>
      <Marks terms={duel.match.terms} />
      <DialogTool icon={SYMBOLS.concede} label="Concede">
        {(close) => <Surrender verb="Concede" onConfirm={concede} onClose={close} />}
      </DialogTool>
    </>
  );
  return (
    <Table board={board} tools={tools}>
      {end ? (
        <DuelResult visit={visit} match={duel.match} board={board} end={end} />
      ) : (
        <TurnControls board={board} status={holdUp(duel, board)}>
          <Clock duel={duel} />
        </TurnControls>
      )}
      {!synced && !end && visit.status.value === "online" && <Stranded visit={visit} />}
    </Table>
  );
}

function holdUp(duel: Duel, board: Board): string | false {
  const { synced, pending, view } = duel.state.value;
  if (!synced && pending) return "Move held until reconnected";
  const { team, presence, bot } = board.seat(view.active);
  return team === "foe" && presence === "away" && !bot && "Waiting for your foe to return";
}

import { type MatchId, TiltyardError } from "@tiltyard/sdk";
import type { Content } from "@tiltyard/sdk/cards";
import { useEffect } from "preact/hooks";
import { SYMBOLS } from "../art/symbols.ts";
import { DeadEnd, isUnknown, Loading } from "../common/Loading.tsx";
import { Marks } from "../common/Marks.tsx";
import { Tool } from "../common/Tool.tsx";
import { MODE } from "../state/mode.ts";
import { go, pathTo, stands } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { Viewing } from "../state/viewing.ts";
import type { Visit } from "../state/visit.ts";
import { useBoard } from "../table/board.ts";
import { Table } from "../table/Table.tsx";
import { Commentary } from "./Commentary.tsx";

export function WatchScreen({ visit: { client }, match }: { visit: Visit; match: MatchId }) {
  const { value, error } = useLoaded(async () => {
    const viewing = new Viewing(await client.watch(match));
    if (viewing.match.mode !== MODE)
      throw new Error("this match is of a game that this page cannot show");
    return { viewing, content: await client.api.content(viewing.match.content) };
  }, match);
  useEffect(() => () => client.unwatch(), []);

  const failure = error ?? value?.viewing.state.value.stoppedBy;
  if (value && !failure) return <WatchedTable {...value} />;
  if (isUnknown(failure)) {
    return <DeadEnd title="No such duel">This server knows no match by that link.</DeadEnd>;
  }
  switch (failure instanceof TiltyardError && failure.code) {
    case "not_watchable":
      return (
        <DeadEnd title="Nothing to watch">
          This duel is closed to spectators, or has ended and left a{" "}
          <a href={pathTo("replay", match)}>replay</a>.
        </DeadEnd>
      );
    case "full":
      return (
        <DeadEnd title="The stands are full">This duel has all the spectators it can take.</DeadEnd>
      );
    default:
      return <Loading title="Finding you a seat" error={failure} />;
  }
}

function WatchedTable({ viewing, content }: { viewing: Viewing; content: Content }) {
  const board = useBoard(viewing.scene(content));
  const tools = (
    <>
      <Marks terms={viewing.match.terms} />
      <Tool icon={SYMBOLS.leave} label="Leave" onClick={() => go(stands.value)} />
    </>
  );
  return (
    <Table board={board} tools={tools}>
      <Commentary viewing={viewing} board={board} />
    </Table>
  );
}

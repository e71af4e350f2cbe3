import type { Content } from "@tiltyard/sdk/cards";
import { useEffect, useState } from "preact/hooks";
import { Waiting } from "../common/Waiting.tsx";
import type { Duel } from "../state/duel.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { sentence } from "../text/words.ts";
import { Banner } from "./Banner.tsx";
import { Board } from "./board.ts";
import { Hand } from "./Hand.tsx";
import { type Inspected, Inspector } from "./Inspector.tsx";
import { Log } from "./Log.tsx";
import { Mulligan } from "./Mulligan.tsx";
import { Outcome } from "./Outcome.tsx";
import { Stage } from "./Stage.tsx";
import { Stranded } from "./Stranded.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { TurnControls } from "./TurnControls.tsx";

interface Props {
  visit: Visit;
  duel: Duel;
}

export function Table({ visit, duel }: Props) {
  const hash = duel.match.content;
  const { value: content, error } = useLoaded(() => visit.client.api.content(hash), hash);
  if (content) return <LaidTable visit={visit} duel={duel} content={content} />;
  return (
    <Waiting title="Dealing the cards">
      {error ? <p role="alert">{sentence(error)}</p> : null}
    </Waiting>
  );
}

function LaidTable({ visit, duel, content }: Props & { content: Content }) {
  const board = new Board(duel, content);
  const { view, seq, pending, synced, end } = board.state;
  const [inspected, inspect] = useState<Inspected | null>(null);
  const mulligan = view.turn === 0 && !end;

  useEffect(() => {
    document.title = board.own.active ? "Your turn · Tiltyard" : "Tiltyard";
    return () => {
      document.title = "Tiltyard";
    };
  }, [board.own.active]);

  return (
    <main class="table" data-seq={seq} data-mulligan={mulligan} aria-busy={pending !== null}>
      <Toolbar board={board} />
      <Banner board={board} side={board.foe} inspect={inspect} />
      <Banner board={board} side={board.own} inspect={inspect} />
      {mulligan ? (
        <Mulligan board={board} />
      ) : (
        <>
          <Stage board={board} inspect={inspect} />
          <Hand board={board} inspect={inspect} />
        </>
      )}
      {end ? <Outcome visit={visit} board={board} end={end} /> : <TurnControls board={board} />}
      <Log board={board} />
      {inspected && !end && <Inspector board={board} inspected={inspected} inspect={inspect} />}
      {!synced && !end && visit.status.value === "online" && <Stranded visit={visit} />}
    </main>
  );
}

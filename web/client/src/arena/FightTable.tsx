import { useEffect } from "preact/hooks";
import { SYMBOLS } from "../art/symbols.ts";
import { SpeedButton } from "../common/SpeedButton.tsx";
import { Surrender } from "../common/Surrender.tsx";
import { DialogTool, Tool } from "../common/Tool.tsx";
import { Waiting } from "../common/Waiting.tsx";
import type { ArenaVisit } from "../state/arena.ts";
import type { PacedFight } from "../state/fight.ts";
import { go, PATHS } from "../state/route.ts";
import { useBoard } from "../table/board.ts";
import { Table } from "../table/Table.tsx";
import { TurnControls } from "../table/TurnControls.tsx";
import { FightResult } from "./FightResult.tsx";

export function FightTable({ arena }: { arena: ArenaVisit }) {
  const paced = arena.fight.value;
  useEffect(() => {
    const unwanted = new AbortController();
    if (!paced) void arena.resume(unwanted.signal);
    return () => {
      unwanted.abort();
      arena.leave();
    };
  }, [arena]);
  if (!paced) {
    return (
      <Waiting title="Returning to your fight">
        <a class="button" href={PATHS.lobby}>
          Go to the lobby
        </a>
      </Waiting>
    );
  }
  return <LaidTable key={paced} arena={arena} paced={paced} />;
}

function LaidTable({ arena, paced }: { arena: ArenaVisit; paced: PacedFight }) {
  const board = useBoard(paced.scene);
  const { reel } = paced;
  const fallen = board.own.hero.health === 0;
  const tools = (
    <>
      {!paced.decided && (
        <DialogTool icon={SYMBOLS.concede} label="Give up">
          {(close) => <Surrender verb="Give up" onConfirm={() => paced.giveUp()} onClose={close} />}
        </DialogTool>
      )}
      <Tool icon={SYMBOLS.leave} label="Leave" onClick={() => go(PATHS.arena)} />
    </>
  );
  return (
    <Table board={board} tools={tools}>
      {board.scene.over ? (
        <FightResult arena={arena} paced={paced} board={board} />
      ) : (
        <TurnControls board={board} status={fallen && "Your allies fight on"}>
          <div class="aids">
            <Tool
              icon={SYMBOLS.hint}
              label="Hint"
              idle={!reel.atEnd}
              onClick={() => paced.askHint()}
            />
            <SpeedButton />
            <Tool icon={SYMBOLS.skip} label="Skip" idle={reel.atEnd} onClick={() => reel.skip()} />
          </div>
        </TurnControls>
      )}
    </Table>
  );
}

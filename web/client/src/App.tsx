import { ArenaScreen } from "./arena/ArenaScreen.tsx";
import { FightTable } from "./arena/FightTable.tsx";
import { Scenery } from "./art/Scenery.tsx";
import { Notices } from "./common/Notices.tsx";
import { ReloadPrompt } from "./common/Reload.tsx";
import { DuelTable } from "./duel/DuelTable.tsx";
import { LoadoutScreen } from "./loadout/LoadoutScreen.tsx";
import { Elsewhere } from "./lobby/Elsewhere.tsx";
import { Lobby } from "./lobby/Lobby.tsx";
import { MissedResults } from "./lobby/MissedResults.tsx";
import { Queueing } from "./lobby/Queueing.tsx";
import { Returning } from "./lobby/Returning.tsx";
import { SignIn } from "./lobby/SignIn.tsx";
import { ReplayScreen } from "./replay/ReplayScreen.tsx";
import { PATHS, replayedMatch, route } from "./state/route.ts";
import { type Visit, visit } from "./state/visit.ts";

export function App() {
  const current = visit.value;
  return (
    <>
      <Scenery />
      <Screen visit={current} />
      {current && <MissedResults visit={current} />}
      <ReloadPrompt />
      <Notices reconnecting={current?.status.value === "reconnecting"} />
    </>
  );
}

function Screen({ visit }: { visit: Visit | null }) {
  const duel = visit?.duel.value;
  const duelling = duel && !duel.state.value.end && visit.status.value !== "closed";
  const replayed = replayedMatch();
  if (replayed !== null && !duelling) {
    return <ReplayScreen key={replayed} match={replayed} viewer={visit?.guest.value.player.id} />;
  }
  if (!visit) return <SignIn />;
  const ticket = visit.ticket.value;
  if (visit.status.value === "closed") return <Elsewhere visit={visit} />;
  if (duel) return <DuelTable key={duel.match.id} visit={visit} duel={duel} />;
  if (ticket) return <Queueing visit={visit} ticket={ticket} />;
  if (visit.guest.value.live.length > 0) return <Returning visit={visit} />;
  switch (route.value) {
    case PATHS.loadout:
      return <LoadoutScreen visit={visit} />;
    case PATHS.arena:
      return <ArenaScreen visit={visit} />;
    case PATHS.fight:
      return <FightTable arena={visit.arena} />;
    default:
      return <Lobby visit={visit} />;
  }
}

import { Scenery } from "./art/Scenery.tsx";
import { Notices } from "./common/Notices.tsx";
import { Elsewhere } from "./lobby/Elsewhere.tsx";
import { Lobby } from "./lobby/Lobby.tsx";
import { MissedResult } from "./lobby/MissedResult.tsx";
import { Queueing } from "./lobby/Queueing.tsx";
import { Returning } from "./lobby/Returning.tsx";
import { SignIn } from "./lobby/SignIn.tsx";
import { type Visit, visit } from "./state/visit.ts";
import { Table } from "./table/Table.tsx";

export function App() {
  const current = visit.value;
  return (
    <>
      <Scenery />
      {current ? <Screen visit={current} /> : <SignIn />}
      {current && <MissedResult visit={current} />}
      <Notices reconnecting={current?.status.value === "reconnecting"} />
    </>
  );
}

function Screen({ visit }: { visit: Visit }) {
  const duel = visit.duel.value;
  const ticket = visit.ticket.value;
  if (visit.status.value === "closed") return <Elsewhere visit={visit} />;
  if (duel) return <Table key={duel.match.id} visit={visit} duel={duel} />;
  if (ticket) return <Queueing visit={visit} ticket={ticket} />;
  if (visit.guest.value.live.length > 0) return <Returning visit={visit} />;
  return <Lobby visit={visit} />;
}

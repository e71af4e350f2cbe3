import { AccountScreen } from "./account/AccountScreen.tsx";
import { ResetScreen } from "./account/ResetScreen.tsx";
import { SignIn } from "./account/SignIn.tsx";
import { TurnedAway } from "./account/TurnedAway.tsx";
import { ArenaScreen } from "./arena/ArenaScreen.tsx";
import { FightTable } from "./arena/FightTable.tsx";
import { Scenery } from "./art/Scenery.tsx";
import { Bulletin } from "./common/Bulletin.tsx";
import { Notices } from "./common/Notices.tsx";
import { ReloadPrompt } from "./common/Reload.tsx";
import { DuelTable } from "./duel/DuelTable.tsx";
import { InviteScreen } from "./friends/InviteScreen.tsx";
import { OfferNotices } from "./friends/OfferNotices.tsx";
import { PartyLink } from "./friends/PartyLink.tsx";
import { RoomScreen } from "./friends/RoomScreen.tsx";
import { LoadoutScreen } from "./loadout/LoadoutScreen.tsx";
import { Lobby } from "./lobby/Lobby.tsx";
import { MissedResults } from "./lobby/MissedResults.tsx";
import { Queueing } from "./lobby/Queueing.tsx";
import { Returning } from "./lobby/Returning.tsx";
import { ProfileScreen } from "./profile/ProfileScreen.tsx";
import { RanksScreen } from "./ranks/RanksScreen.tsx";
import { ReplayScreen } from "./replay/ReplayScreen.tsx";
import { RewardsScreen } from "./rewards/RewardsScreen.tsx";
import { PATHS, route, subjectOf } from "./state/route.ts";
import { visit } from "./state/session.ts";
import type { Visit } from "./state/visit.ts";
import { Gains } from "./tournament/Gains.tsx";
import { TournamentScreen } from "./tournament/TournamentScreen.tsx";
import { LiveScreen } from "./watch/LiveScreen.tsx";
import { WatchScreen } from "./watch/WatchScreen.tsx";

export function App() {
  const current = visit.value;
  const open = current?.status.value === "closed" ? null : current;
  return (
    <>
      <Scenery />
      <Screen visit={current} />
      {open && <MissedResults visit={open} />}
      <ReloadPrompt />
      <Notices reconnecting={open?.status.value === "reconnecting"}>
        <Gains of="freshGains" class="notice" />
        {open && <Bulletin visit={open} />}
        {open && <OfferNotices visit={open} />}
      </Notices>
    </>
  );
}

/** What the player is in the middle of comes before what the route asks for. */
function Screen({ visit }: { visit: Visit | null }) {
  const duel = visit?.duel.value;
  const duelling = duel && !duel.state.value.end && visit.status.value !== "closed";
  const [replayed, reset] = [subjectOf("replay"), subjectOf("reset")];
  if (replayed !== null && !duelling) {
    return <ReplayScreen key={replayed} match={replayed} viewer={visit?.player.id} />;
  }
  if (reset !== null && !duelling) return <ResetScreen key={reset} code={reset} />;
  if (!visit) return <SignIn />;
  const [ticket, room] = [visit.ticket.value, visit.room.value];
  if (visit.status.value === "closed") return <TurnedAway visit={visit} />;
  if (duel && (duelling || route.value === PATHS.lobby)) {
    return <DuelTable key={duel.match.id} visit={visit} duel={duel} />;
  }
  if (ticket) return <Queueing visit={visit} ticket={ticket} />;
  if (room) return <RoomScreen visit={visit} room={room} />;
  if (visit.guest.value.live.length > 0) return <Returning visit={visit} />;
  return <Destination visit={visit} />;
}

function Destination({ visit }: { visit: Visit }) {
  const player = subjectOf("player");
  if (player) return <ProfileScreen key={player} visit={visit} id={player} />;
  const watched = subjectOf("watch");
  if (watched) return <WatchScreen key={watched} visit={visit} match={watched} />;
  const invite = subjectOf("invite");
  if (invite) return <InviteScreen key={invite} visit={visit} code={invite} />;
  const party = subjectOf("party");
  if (party) return <PartyLink key={party} visit={visit} code={party} />;
  const tournament = subjectOf("tournament");
  if (tournament) return <TournamentScreen visit={visit} id={Number(tournament)} />;
  switch (subjectOf("ranks") === null ? route.value : PATHS.ranks) {
    case PATHS.loadout:
      return <LoadoutScreen visit={visit} />;
    case PATHS.arena:
      return <ArenaScreen visit={visit} />;
    case PATHS.fight:
      return <FightTable arena={visit.arena} />;
    case PATHS.ranks:
      return <RanksScreen visit={visit} />;
    case PATHS.live:
      return <LiveScreen visit={visit} />;
    case PATHS.rewards:
      return <RewardsScreen visit={visit} />;
    case PATHS.account:
      return <AccountScreen visit={visit} />;
    default:
      return <Lobby visit={visit} />;
  }
}

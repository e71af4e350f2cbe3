import { AuditScreen } from "../access/AuditScreen.tsx";
import { KeysScreen } from "../access/KeysScreen.tsx";
import { WebhooksScreen } from "../access/WebhooksScreen.tsx";
import { BotsScreen } from "../bots/BotsScreen.tsx";
import { CalendarScreen } from "../calendar/CalendarScreen.tsx";
import { Screen } from "../common/layout.tsx";
import { ModesScreen } from "../game/ModesScreen.tsx";
import { NoticeScreen } from "../game/NoticeScreen.tsx";
import { AntiCheatScreen } from "../matches/AntiCheatScreen.tsx";
import { MatchesScreen } from "../matches/MatchesScreen.tsx";
import { PlayerScreen } from "../players/PlayerScreen.tsx";
import { PlayersScreen } from "../players/PlayersScreen.tsx";
import { SegmentScreen } from "../segments/SegmentScreen.tsx";
import { SegmentsScreen } from "../segments/SegmentsScreen.tsx";
import { SeriesEditor } from "../series/SeriesEditor.tsx";
import { SeriesScreen } from "../series/SeriesScreen.tsx";
import { place } from "../state/place.ts";
import { NewTournament } from "../tournament/NewTournament.tsx";
import { TournamentScreen } from "../tournament/TournamentScreen.tsx";
import { TournamentsScreen } from "../tournament/TournamentsScreen.tsx";

export function Destination() {
  const { section, id } = place.value;
  switch (section) {
    case "calendar":
      return <CalendarScreen />;
    case "tournaments":
      if (id === "new") return <NewTournament />;
      return id ? <TournamentScreen id={id} /> : <TournamentsScreen />;
    case "series":
      return id ? <SeriesEditor id={id} /> : <SeriesScreen />;
    case "bots":
      return <BotsScreen />;
    case "players":
      return id ? <PlayerScreen id={id} /> : <PlayersScreen />;
    case "segments":
      return id ? <SegmentScreen segment={id} /> : <SegmentsScreen />;
    case "matches":
      return <MatchesScreen />;
    case "anti-cheat":
      return <AntiCheatScreen />;
    case "game":
      return <ModesScreen />;
    case "notice":
      return <NoticeScreen />;
    case "audit":
      return <AuditScreen />;
    case "keys":
      return <KeysScreen />;
    case "webhooks":
      return <WebhooksScreen />;
    default:
      return <Screen title="No such page" about="Choose one from the menu." />;
  }
}

import { Download } from "../common/Download.tsx";
import { Screen } from "../common/layout.tsx";
import { PlayerList } from "./PlayerList.tsx";

export function PlayersScreen() {
  return (
    <Screen title="Players" actions={<Download route="players.csv" file="players.csv" />}>
      <PlayerList />
    </Screen>
  );
}

import { Download } from "../common/Download.tsx";
import { Screen } from "../common/layout.tsx";
import { players } from "../state/api.ts";
import { PlayerList } from "./PlayerList.tsx";

export function PlayersScreen() {
  return (
    <Screen title="Players" actions={<Download load={() => players.csv()} file="players.csv" />}>
      <PlayerList />
    </Screen>
  );
}

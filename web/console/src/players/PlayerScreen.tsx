import { Name } from "../../../client/src/common/Name.tsx";
import { Await } from "../common/Await.tsx";
import { Facts, Screen } from "../common/layout.tsx";
import { chosenTab, Tabs } from "../common/Tabs.tsx";
import { EndedMatches } from "../matches/EndedMatches.tsx";
import { players } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { AccountActions } from "./AccountActions.tsx";
import { EntriesCard } from "./EntriesCard.tsx";
import { RewardsCard } from "./RewardsCard.tsx";
import { SegmentBadges } from "./SegmentBadges.tsx";
import { WalletCards } from "./WalletCards.tsx";

const TABS = ["wallet", "tournaments", "rewards", "matches"] as const;

export function PlayerScreen({ id }: { id: string }) {
  const tab = chosenTab(TABS);
  return (
    <Await for={useAnswer(() => players.show(id))}>
      {(player) => (
        <Screen title={<Name of={player} />} actions={<AccountActions player={player} />}>
          {player.ban && (
            <p class="callout">
              Banned since {when(player.ban.at)}. {player.ban.reason}
            </p>
          )}
          <Facts
            of={{
              Id: player.id,
              Level: player.level,
              Email: player.email ?? "None",
              Joined: when(player.createdAt),
              Segments: <SegmentBadges of={player} />,
            }}
          />
          <Tabs page={linkTo("players", id)} tabs={TABS} />
          {tab === "wallet" && <WalletCards player={id} />}
          {tab === "tournaments" && <EntriesCard player={player} />}
          {tab === "rewards" && <RewardsCard player={id} />}
          {tab === "matches" && <EndedMatches player={id} />}
        </Screen>
      )}
    </Await>
  );
}

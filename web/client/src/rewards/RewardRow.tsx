import type { Reward } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Dialog } from "../common/Dialog.tsx";
import { useAction } from "../state/use-action.ts";
import type { Visit } from "../state/visit.ts";
import { rewardReason } from "../text/tournament.ts";
import { WHEN } from "../text/words.ts";
import { Standings } from "../tournament/Standings.tsx";
import { ItemList } from "./ItemList.tsx";

export function RewardRow({ visit, reward }: { visit: Visit; reward: Reward }) {
  const { id, name, place, items, table, grantedAt } = reward;
  const [tableShown, showTable] = useState(false);
  const [claimedHere, setClaimedHere] = useState(false);
  const claim = useAction(() => visit.client.api.claim(id).then(() => setClaimedHere(true)));
  const claimed = reward.claimed || claimedHere;
  const pays = Object.keys(items).length > 0;
  const ownRow = table?.entries.findIndex(({ player }) => player.id === visit.player.id) ?? -1;
  return (
    <li class="reward" data-claimed={claimed}>
      <Icon name={place === null ? SYMBOLS.milestone : SYMBOLS.tournament} />
      <div>
        <h3 dir="auto">{name}</h3>
        <p>
          {rewardReason(reward)} <time class="muted">{WHEN.format(new Date(grantedAt))}</time>
          {table && (
            <button type="button" class="link" onClick={() => showTable(true)}>
              Final table
            </button>
          )}
        </p>
        <ItemList items={items} />
        <p class="problem" role="alert">
          {claim.problem}
        </p>
      </div>
      {claimed ? (
        pays && <span class="muted">Claimed</span>
      ) : (
        <button
          type="button"
          class={pays ? "button primary" : "button"}
          disabled={claim.busy}
          onClick={claim.run}
        >
          {pays ? "Claim" : "Dismiss"}
        </button>
      )}
      {table && tableShown && (
        <Dialog label="Final table" onClose={() => showTable(false)}>
          <h2>Final table</h2>
          <Standings
            entries={table.entries}
            own={visit.player.id}
            // A place that is not the row's has left the bots out.
            realPlayersOnly={ownRow >= 0 && place !== ownRow + 1}
          />
        </Dialog>
      )}
    </li>
  );
}

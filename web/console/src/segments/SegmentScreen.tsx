import { notify } from "../../../client/src/state/notice.ts";
import { figure } from "../../../client/src/text/tournament.ts";
import { count, sentence } from "../../../client/src/text/words.ts";
import type { Account, WalletChange } from "../admin.ts";
import { Download } from "../common/Download.tsx";
import { Screen } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { PaymentDialog } from "../players/PaymentDialog.tsx";
import { PlayerList } from "../players/PlayerList.tsx";
import { players, segments } from "../state/api.ts";
import { may } from "../state/session.ts";
import { useAnswer } from "../state/use-answer.ts";
import { AddPlayers } from "./AddPlayers.tsx";

export function SegmentScreen({ segment }: { segment: string }) {
  const known = useAnswer(segments.list).value?.segments;
  const size = known?.find((one) => one.segment === segment);
  const members = count(size?.players ?? 0, "player");
  const editable = !!known && !size?.derived && may("editPlayers");

  async function pay(payment: WalletChange) {
    const { applied, repeated, refused } = await segments.pay(segment, payment);
    const missed = refused > 0 ? ` The balances of ${figure(refused)} did not allow it.` : "";
    notify(`${count(applied + repeated, "wallet")} changed.${missed}`);
  }

  function removal({ id }: Account) {
    const remove = () =>
      segments.change(segment, { remove: [id] }).catch((error) => notify(sentence(error)));
    return (
      <button type="button" class="button" onClick={remove}>
        Remove
      </button>
    );
  }

  const actions = (
    <>
      <Download load={() => players.csv(segment)} file={`players-${segment}.csv`} />
      <Opener label="Pay everyone" needs="editPlayers">
        {(close) => (
          <PaymentDialog title={`Pay ${members} in ${segment}`} pay={pay} onClose={close} />
        )}
      </Opener>
      {editable && (
        <Opener label="Add players" primary>
          {(close) => <AddPlayers segment={segment} onClose={close} />}
        </Opener>
      )}
    </>
  );
  return (
    <Screen title={`Segment: ${segment}`} about={known && members} actions={actions}>
      <PlayerList segment={segment} action={editable ? removal : undefined} />
    </Screen>
  );
}

import { notify } from "../../../client/src/state/notice.ts";
import { figure } from "../../../client/src/text/tournament.ts";
import type { LedgerEntry, WalletChange } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Download } from "../common/Download.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Card } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { Paged } from "../common/Paged.tsx";
import { players } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";
import { itemList } from "../text/names.ts";
import { when } from "../text/time.ts";
import { PaymentDialog } from "./PaymentDialog.tsx";

const SIGNED = new Intl.NumberFormat(undefined, { signDisplay: "always" });

const COLUMNS: Column<LedgerEntry>[] = [
  { title: "Time", kind: "time", cell: ({ at }) => when(at) },
  { title: "Reason", cell: ({ reason }) => reason },
  { title: "Item", cell: ({ item }) => item },
  { title: "Change", kind: "number", cell: ({ change }) => SIGNED.format(change) },
  { title: "Balance", kind: "number", cell: ({ balance }) => figure(balance) },
];

export function WalletCards({ player }: { player: string }) {
  async function pay(payment: WalletChange) {
    const { applied } = await players.pay(player, payment);
    notify(applied ? "The wallet is changed." : "An earlier try had gone through. See the ledger.");
  }
  const change = (
    <Opener label="Change balance" needs="editPlayers">
      {(close) => <PaymentDialog title="Change balance" pay={pay} onClose={close} />}
    </Opener>
  );
  const csv = <Download load={() => players.ledgerCsv(player)} file={`ledger-${player}.csv`} />;
  return (
    <>
      <Card title="Balances" actions={change}>
        <Await for={useAnswer(() => players.wallet(player))}>
          {({ balances }) => <p class="balances">{itemList(balances)}</p>}
        </Await>
      </Card>
      <Card title="Ledger" actions={csv}>
        <Paged load={(after) => players.ledger(player, after)}>
          {({ entries }) => (
            <Grid
              rows={entries}
              id={({ id }) => id}
              columns={COLUMNS}
              empty="Nothing has been paid yet."
            />
          )}
        </Paged>
      </Card>
    </>
  );
}

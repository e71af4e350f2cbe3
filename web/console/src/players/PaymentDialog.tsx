import type { WalletChange } from "../admin.ts";
import { type Closable, FormDialog } from "../form/FormDialog.tsx";
import { ItemsField } from "../form/ItemsField.tsx";
import { TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";

interface Props extends Closable {
  title: string;
  pay(payment: WalletChange): Promise<void>;
}

/** A page on a LAN is no secure context, and so has no `crypto.randomUUID`. */
function newKey(): string {
  const parts = crypto.getRandomValues(new BigUint64Array(2));
  return `console-${[...parts].map((part) => part.toString(36)).join("")}`;
}

/** It has one key for as long as it is open, so a try after a lost answer pays nobody twice. */
export function PaymentDialog({ title, pay, onClose }: Props) {
  const payment = useSlot<Required<WalletChange>>(() => ({
    changes: {},
    reason: "",
    key: newKey(),
  }));
  return (
    <FormDialog title={title} action="Apply" onSubmit={() => pay(payment.value)} onClose={onClose}>
      <ItemsField
        label="Change"
        signed
        hint="A negative amount takes away."
        slot={payment.at("changes")}
      />
      <TextField
        label="Reason"
        required
        hint="It is kept in the ledger."
        slot={payment.at("reason")}
      />
    </FormDialog>
  );
}

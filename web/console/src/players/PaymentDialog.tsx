import type { WalletChange } from "../admin.ts";
import { type Closable, FormDialog } from "../form/FormDialog.tsx";
import { ItemsField } from "../form/ItemsField.tsx";
import { TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { onceKey } from "../state/once-key.ts";

interface Props extends Closable {
  title: string;
  pay(payment: WalletChange): Promise<void>;
}

export function PaymentDialog({ title, pay, onClose }: Props) {
  const payment = useSlot<Required<WalletChange>>(() => ({
    changes: {},
    reason: "",
    key: onceKey(),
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

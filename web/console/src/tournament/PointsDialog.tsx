import { notify } from "../../../client/src/state/notice.ts";
import { points } from "../../../client/src/text/tournament.ts";
import { type Closable, FormDialog } from "../form/FormDialog.tsx";
import { NumberField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { players } from "../state/api.ts";
import { onceKey } from "../state/once-key.ts";

interface Props extends Closable {
  tournament: number;
  player: string;
}

export function PointsDialog({ tournament, player, onClose }: Props) {
  const credit = useSlot(() => ({ tournament, points: Number.NaN, key: onceKey() }));
  async function give() {
    const { score } = await players.givePoints(player, credit.value);
    notify(`They now have ${points(score)}.`);
  }
  return (
    <FormDialog title="Give points" action="Add the points" onSubmit={give} onClose={onClose}>
      <NumberField
        label="Points"
        min={1}
        hint="They count towards a seat and the milestones. No hourly cap applies."
        slot={credit.at("points")}
      />
    </FormDialog>
  );
}

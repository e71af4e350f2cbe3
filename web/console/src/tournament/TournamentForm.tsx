import type { Plan } from "../admin.ts";
import type { FormProps } from "../form/Form.tsx";
import type { Slot } from "../form/slot.ts";
import { TimeField } from "../form/TimeField.tsx";
import { PlanForm } from "../plan/PlanForm.tsx";
import { minutesOf } from "../plan/plan.ts";
import { isPast } from "../text/time.ts";

interface Props extends Pick<FormProps, "action" | "readOnly" | "onSubmit"> {
  slot: Slot<Plan>;
  running?: Plan;
}

export function TournamentForm(props: Props) {
  const { slot, running, readOnly } = props;
  const warning = (time: string, verb: string) =>
    !readOnly && isPast(time) ? (
      <b class="caution">That time has come, so it {verb} at once.</b>
    ) : undefined;
  return (
    <PlanForm {...props} minutes={minutesOf(slot.value)}>
      <div class="fields">
        <TimeField
          label="Starts"
          disabled={!!running}
          hint={running ? undefined : warning(slot.value.startsAt, "starts")}
          slot={slot.at("startsAt")}
        />
        <TimeField
          label="Ends"
          hint={running && warning(slot.value.endsAt, "ends and pays its rewards")}
          slot={slot.at("endsAt")}
        />
      </div>
    </PlanForm>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../../client/src/common/Dialog.tsx";
import { TablePreview } from "../bots/TablePreview.tsx";
import { Card } from "../common/layout.tsx";
import { Form, type FormProps } from "../form/Form.tsx";
import { TextField } from "../form/inputs.tsx";
import type { Slot } from "../form/slot.ts";
import { BotsCard } from "./BotsCard.tsx";
import { GroupsCard } from "./GroupsCard.tsx";
import { PointsCard } from "./PointsCard.tsx";
import { PresentationCard } from "./PresentationCard.tsx";
import type { Design } from "./plan.ts";
import { MilestonesCard, RewardsCard } from "./RewardCards.tsx";

interface Props<Whole> extends Pick<FormProps, "action" | "readOnly" | "onSubmit"> {
  slot: Slot<Whole>;
  /** How long it lasts, for the preview. */
  minutes: number;
  /** The stored plan, if it is running. Parts of it are then fixed. */
  running?: Design;
  /** The fields that say when it is held. */
  children: ComponentChildren;
}

export function PlanForm<Whole extends Design>(props: Props<Whole>) {
  const { slot, minutes, running, children, ...form } = props;
  const design = slot.as<Design>(slot.value, (changed) => ({ ...slot.value, ...changed }));
  const [previewing, setPreviewing] = useState(false);
  const preview = (
    <button type="button" class="button" onClick={() => setPreviewing(true)}>
      Preview a table
    </button>
  );
  return (
    <div class="long-form">
      <Form {...form} buttons={preview}>
        <Card title="Name and time">
          <div class="fields">
            <TextField label="Name" required hint="Players see it." slot={design.at("name")} />
            <TextField
              label="Type"
              hint="A free label, by which the game can pick its art."
              slot={design.at("type")}
            />
          </div>
          {children}
        </Card>
        <GroupsCard slot={design.at("groups")} fixed={running?.groups.length} />
        <RewardsCard slot={design} />
        <MilestonesCard slot={design.at("milestones")} fixed={!!running} />
        <PointsCard slot={design.at("points")} />
        <BotsCard slot={design.at("bots")} />
        <PresentationCard slot={design} />
      </Form>
      {previewing && (
        <Dialog label="Preview" class="wide" onClose={() => setPreviewing(false)}>
          <h2>How a table may unfold</h2>
          <TablePreview groups={slot.value.groups} bots={slot.value.bots} minutes={minutes} />
        </Dialog>
      )}
    </div>
  );
}

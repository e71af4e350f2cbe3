import type { Milestone } from "../admin.ts";
import { Card } from "../common/layout.tsx";
import { ItemsField } from "../form/ItemsField.tsx";
import { CheckField, NumberField } from "../form/inputs.tsx";
import { ListField } from "../form/ListField.tsx";
import type { Slot } from "../form/slot.ts";
import type { Design } from "./plan.ts";

export function RewardsCard({ slot }: { slot: Slot<Design> }) {
  return (
    <Card
      title="Rewards"
      about="Paid at every table, by the place at the end. Each player there also gets the final table."
    >
      <ListField
        noun="Reward"
        slot={slot.at("rewards")}
        next={(last) => ({ from: (last?.to ?? 0) + 1, to: (last?.to ?? 0) + 1, items: {} })}
      >
        {(reward) => (
          <>
            <NumberField label="From place" slot={reward.at("from")} />
            <NumberField label="To place" slot={reward.at("to")} />
            <ItemsField label="Items" slot={reward.at("items")} />
          </>
        )}
      </ListField>
      <CheckField
        label="Count places among real players only"
        hint="Otherwise a bot can hold a rewarded place, and nobody is paid for it."
        slot={slot.at("realPlayersOnly")}
      />
    </Card>
  );
}

export function MilestonesCard({ slot, fixed }: { slot: Slot<Milestone[]>; fixed: boolean }) {
  const next = (last?: Milestone) => ({ score: (last?.score ?? 0) + 100, items: {} });
  return (
    <Card
      title="Milestones"
      about={`Paid once to each player who passes the score, whatever their place. ${
        fixed ? "The scores are fixed now that it runs." : ""
      }`}
    >
      <ListField
        noun="Milestone"
        slot={slot}
        fixed={fixed ? slot.value.length : 0}
        next={fixed ? undefined : next}
      >
        {(milestone) => (
          <>
            <fieldset disabled={fixed}>
              <NumberField label="Score" slot={milestone.at("score")} />
            </fieldset>
            <ItemsField label="Items" slot={milestone.at("items")} />
          </>
        )}
      </ListField>
    </Card>
  );
}

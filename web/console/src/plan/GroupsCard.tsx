import type { Group } from "../admin.ts";
import { Card } from "../common/layout.tsx";
import { NumberField } from "../form/inputs.tsx";
import { ListField } from "../form/ListField.tsx";
import type { Slot } from "../form/slot.ts";
import { FIRST_GROUP } from "./plan.ts";

const ABOUT =
  "A player belongs to the group with the highest minimum level that they meet, and gets a seat " +
  "on reaching its threshold. Bots have the other seats.";

/** `fixed` is the number of groups that a running tournament has. */
export function GroupsCard({ slot, fixed }: { slot: Slot<Group[]>; fixed?: number }) {
  return (
    <Card
      title="Tables"
      about={fixed ? `${ABOUT} A new size or number of players applies to new tables only.` : ABOUT}
    >
      <ListField
        noun="Group"
        slot={slot}
        fixed={fixed ?? (slot.value.length > 1 ? 0 : 1)}
        next={(last = FIRST_GROUP) => ({ ...last, minLevel: last.minLevel + 10 })}
      >
        {(group) => (
          <>
            <TableFields slot={group} />
            <NumberField label="Minimum level" slot={group.at("minLevel")} />
          </>
        )}
      </ListField>
    </Card>
  );
}

export function TableFields({ slot }: { slot: Slot<Group> }) {
  return (
    <>
      <NumberField label="Table size" slot={slot.at("tableSize")} />
      <NumberField label="Real players" slot={slot.at("realPlayers")} />
      <NumberField label="Score threshold" slot={slot.at("scoreThreshold")} />
    </>
  );
}

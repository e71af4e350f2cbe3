import type { ChaseRule } from "../admin.ts";
import { ChoicesField } from "../form/ChoicesField.tsx";
import { NumberField, OptionalNumberField } from "../form/inputs.tsx";
import { ListField } from "../form/ListField.tsx";
import type { Slot } from "../form/slot.ts";
import { useSegmentNames } from "../segments/use-segment-names.ts";

export const FIRST_RULE: ChaseRule = {
  segments: [],
  priority: 0,
  minPercent: 10,
  maxPercent: 30,
  maxPoints: null,
};

export function RuleList({ slot }: { slot: Slot<ChaseRule[]> }) {
  const segments = useSegmentNames();
  return (
    <ListField
      noun="Rule"
      slot={slot}
      next={(last) => ({ ...FIRST_RULE, priority: last ? last.priority + 1 : 0 })}
    >
      {(rule) => (
        <>
          <NumberField label="Least %" max={100} slot={rule.at("minPercent")} />
          <NumberField label="Most %" max={100} slot={rule.at("maxPercent")} />
          <OptionalNumberField label="Most points" empty="No cap" slot={rule.at("maxPoints")} />
          <NumberField label="Priority" min={-Infinity} slot={rule.at("priority")} />
          <div class="whole-line">
            <ChoicesField
              label={rule.value.segments.length > 0 ? "For players in all of" : "For everyone"}
              choices={segments}
              slot={rule.at("segments")}
            />
          </div>
        </>
      )}
    </ListField>
  );
}

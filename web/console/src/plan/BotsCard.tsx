import type { BotSettings } from "../admin.ts";
import { FIRST_RULE, RuleList } from "../bots/RuleList.tsx";
import { Card } from "../common/layout.tsx";
import { Field, objecting } from "../form/Field.tsx";
import { NumberField, OptionalNumberField } from "../form/inputs.tsx";
import { Optional } from "../form/Optional.tsx";
import { type Slot, useDraft } from "../form/slot.ts";

export function BotsCard({ slot }: { slot: Slot<BotSettings> }) {
  return (
    <Card
      title="Bots"
      about="A table's bots split up to watch the target places. Each round, those whose place a real player holds close part of the gap."
    >
      <div class="fields">
        <NumberField label="Seconds per round" slot={slot.at("intervalSeconds")} />
        <OptionalNumberField
          label="Head start"
          empty="Automatic"
          hint="Most points above the threshold."
          slot={slot.at("startingSpread")}
        />
        <TargetsField slot={slot.at("targets")} />
      </div>
      <Optional
        label="Use rules of its own"
        hint="Otherwise those under Bot rules apply, where they are explained."
        initial={[FIRST_RULE]}
        slot={slot.at("rules")}
      >
        {(rules) => <RuleList slot={rules} />}
      </Optional>
    </Card>
  );
}

function readPlaces(text: string): number[] | undefined {
  return /^[\d\s,]*$/.test(text) ? (text.match(/\d+/g) ?? []).map(Number) : undefined;
}

function TargetsField({ slot }: { slot: Slot<number[]> }) {
  const text = useDraft(slot, (places) => places.join(", "), readPlaces);
  return (
    <Field label="Target places" hint="Such as 1, 3, 5." slot={slot}>
      {(control) => (
        <input
          {...control}
          ref={objecting(readPlaces(text.value) ? "" : "Write numbers with commas between them.")}
          value={text.value}
          onInput={({ currentTarget }) => text.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

import { attempt } from "../../../client/src/state/storage.ts";
import { Card } from "../common/layout.tsx";
import { Field, objecting } from "../form/Field.tsx";
import { LongTextField, TextField } from "../form/inputs.tsx";
import { Optional } from "../form/Optional.tsx";
import { Slot, useDraft } from "../form/slot.ts";
import { type Design, PUSH_TEXTS } from "./plan.ts";

type Metadata = Design["metadata"];

export function PresentationCard({ slot }: { slot: Slot<Design> }) {
  const push = slot.at("push");
  return (
    <Card title="What players are told">
      <LongTextField label="Description" slot={descriptionIn(slot.at("metadata"))} />
      <Optional
        label="Push to everyone at the start"
        initial={PUSH_TEXTS.start}
        slot={push.at("start")}
      >
        {(text) => <TextField label="Text at the start" required slot={text} />}
      </Optional>
      <Optional
        label="Push to those at a table at the end"
        initial={PUSH_TEXTS.end}
        slot={push.at("end")}
      >
        {(text) => <TextField label="Text at the end" required slot={text} />}
      </Optional>
      <MetadataField slot={slot.at("metadata")} />
    </Card>
  );
}

/** The one part of the metadata that the player client shows. */
function descriptionIn(metadata: Slot<Metadata>): Slot<string> {
  const { description, ...rest } = metadata.value;
  const set = (text: string) => metadata.set(text ? { description: text, ...rest } : rest);
  return new Slot(typeof description === "string" ? description : "", set);
}

function readMetadata(text: string): Metadata | undefined {
  const value = attempt(() => JSON.parse(text.trim() || "{}"));
  return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
}

function MetadataField({ slot }: { slot: Slot<Metadata> }) {
  const text = useDraft(slot, (value) => JSON.stringify(value, null, 2), readMetadata);
  return (
    <Field
      label="Metadata"
      hint="Optional JSON for the game's own art and texts. It holds the description too."
      slot={slot}
    >
      {(control) => (
        <textarea
          {...control}
          ref={objecting(readMetadata(text.value) ? "" : 'Write JSON, such as {"banner": "snow"}.')}
          class="code"
          rows={3}
          spellcheck={false}
          value={text.value}
          onInput={({ currentTarget }) => text.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

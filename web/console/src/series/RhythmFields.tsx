import { ChoicesField } from "../form/ChoicesField.tsx";
import { Part } from "../form/Field.tsx";
import { NumberField, SelectField, TextField } from "../form/inputs.tsx";
import { Slot, useDraft } from "../form/slot.ts";
import { dayName, type Rhythm, toCron, toRhythm, WEEKDAYS } from "./rhythm.ts";

const KINDS = Object.entries({
  daily: "Every day",
  weekly: "Every week",
  monthly: "Every month",
  custom: "By a cron expression",
});

export function RhythmFields({ slot }: { slot: Slot<string> }) {
  const rhythm = useDraft(slot, toRhythm, toCron);
  const { kind } = rhythm.value;
  const choose = (kind: Rhythm["kind"]) => rhythm.set({ ...rhythm.value, kind, cron: slot.value });
  const weekdays = rhythm.at("weekdays");
  return (
    <Part label="Rhythm" path={kind === "custom" ? "" : slot.path} class="fields rhythm">
      <SelectField label="Repeats" options={KINDS} slot={new Slot(kind, choose)} />
      {kind === "custom" ? (
        <TextField
          label="Cron expression"
          required
          hint="Minute, hour, day of the month, month, day of the week."
          slot={new Slot(rhythm.value.cron, rhythm.at("cron").set, slot.path)}
        />
      ) : (
        <TextField label="At" type="time" required slot={rhythm.at("time")} />
      )}
      {kind === "monthly" && (
        <NumberField label="On day" min={1} max={31} slot={rhythm.at("day")} />
      )}
      {kind === "weekly" && (
        <ChoicesField
          label="On"
          choices={WEEKDAYS}
          words={dayName}
          slot={weekdays.as(weekdays.value, (days) => (days.length > 0 ? days : weekdays.value))}
        />
      )}
    </Part>
  );
}

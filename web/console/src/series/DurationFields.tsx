import { count } from "../../../client/src/text/words.ts";
import { NumberField, SelectField, TextField } from "../form/inputs.tsx";
import { Slot } from "../form/slot.ts";

const UNITS = { m: "minute", h: "hour", d: "day" };

function split(duration: string) {
  const [, amount, unit] = duration.match(/^(\d*)([mhd])$/) ?? [];
  return unit ? { amount: Number(amount || Number.NaN), unit: unit as keyof typeof UNITS } : null;
}

export function durationWords(duration: string): string {
  const parts = split(duration);
  return parts ? count(parts.amount, UNITS[parts.unit]) : duration;
}

export function DurationFields({ slot }: { slot: Slot<string> }) {
  const parts = split(slot.value);
  // The API takes more ways of writing it than the two fields can show.
  if (!parts) return <TextField label="Lasts" required hint="Such as 2d or 90m." slot={slot} />;
  const { amount, unit } = parts;
  const join = (amount: number, unit: string) => `${Math.abs(Math.trunc(amount)) || ""}${unit}`;
  return (
    <>
      <NumberField label="Lasts" min={1} slot={slot.as(amount, (next) => join(next, unit))} />
      <SelectField
        label="Unit"
        options={Object.entries(UNITS).map(([letter, noun]) => [letter, `${noun}s`])}
        slot={new Slot<string>(unit, (next) => slot.set(join(amount, next)))}
      />
    </>
  );
}

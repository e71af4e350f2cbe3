import { attempt } from "../../../client/src/state/storage.ts";
import { zone } from "../state/zone.ts";
import { fromWallClock, toWallClock } from "../text/time.ts";
import { Field, type FieldProps } from "./Field.tsx";
import { useDraft } from "./slot.ts";

interface Props extends FieldProps<string> {
  timeZone?: string;
  disabled?: boolean;
}

export function TimeField({ timeZone = zone.value, ...props }: Props) {
  // What was typed would mean another time in another zone.
  return <ZonedField key={timeZone} timeZone={timeZone} {...props} />;
}

function ZonedField({ timeZone, disabled, hint, ...field }: Props) {
  const text = useDraft(
    field.slot,
    (time) => toWallClock(time, timeZone),
    (typed) => attempt(() => fromWallClock(typed, timeZone)) ?? undefined,
  );
  return (
    <Field {...field} hint={hint ?? `${timeZone} time`}>
      {(control) => (
        <input
          {...control}
          type="datetime-local"
          max="9999-12-31T00:00"
          required
          disabled={disabled}
          value={text.value}
          onInput={({ currentTarget }) => text.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

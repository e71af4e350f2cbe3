import { Field, type FieldProps } from "./Field.tsx";
import { useDraft } from "./slot.ts";

interface TextProps extends FieldProps<string> {
  type?: "text" | "password" | "search" | "url" | "time";
  required?: boolean;
  placeholder?: string;
}

export function TextField({ type = "text", required, placeholder, ...field }: TextProps) {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type={type as "text"}
          required={required}
          placeholder={placeholder}
          autocomplete={type === "password" ? "current-password" : "off"}
          value={field.slot.value}
          onInput={({ currentTarget }) => field.slot.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function LongTextField({ required, ...field }: FieldProps<string> & { required?: boolean }) {
  return (
    <Field {...field}>
      {(control) => (
        <textarea
          {...control}
          rows={3}
          required={required}
          value={field.slot.value}
          onInput={({ currentTarget }) => field.slot.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface Bounds {
  min?: number;
  max?: number;
}

/** A whole number. While the field is empty it is NaN, and the browser holds the form back. */
export function NumberField({ slot, ...rest }: FieldProps<number> & Bounds) {
  const given = Number.isNaN(slot.value) ? null : slot.value;
  return <OptionalNumberField {...rest} slot={slot.as(given, (value) => value ?? Number.NaN)} />;
}

interface OptionalNumberProps extends FieldProps<number | null>, Bounds {
  /** What it means to leave the field empty. Without it, that is not allowed. */
  empty?: string;
}

export function OptionalNumberField({ min = 0, max, empty, ...field }: OptionalNumberProps) {
  const text = useDraft(
    field.slot,
    (value) => String(value ?? ""),
    (typed) => (typed === "" ? null : Number(typed)),
  );
  return (
    <Field {...field} class="number">
      {(control) => (
        <input
          {...control}
          type="number"
          min={Number.isFinite(min) ? min : undefined}
          max={max}
          required={!empty}
          placeholder={empty}
          value={text.value}
          onInput={({ currentTarget }) => text.set(currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value extends string> extends FieldProps<Value> {
  /** Each is a value and its words. */
  options: readonly (readonly [string, string])[];
}

export function SelectField<Value extends string>({ options, ...field }: SelectProps<Value>) {
  return (
    <Field {...field}>
      {(control) => (
        <select
          {...control}
          value={field.slot.value}
          onChange={({ currentTarget }) => field.slot.set(currentTarget.value as Value)}
        >
          {options.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField(field: FieldProps<boolean>) {
  return (
    <Field {...field} class="check">
      {(control) => (
        <input
          {...control}
          type="checkbox"
          checked={field.slot.value}
          onChange={({ currentTarget }) => field.slot.set(currentTarget.checked)}
        />
      )}
    </Field>
  );
}

import { type FieldProps, Part } from "./Field.tsx";

interface Props<Choice> extends FieldProps<Choice[]> {
  choices: readonly Choice[];
  words?(choice: Choice): string;
}

/** Any number of a few choices. One that is chosen stays in view, even if it is not on offer. */
export function ChoicesField<Choice>({
  label,
  hint,
  slot,
  choices,
  words = String,
}: Props<Choice>) {
  const shown = [...new Set([...choices, ...slot.value])];
  const toggle = (choice: Choice, on: boolean) =>
    slot.set(shown.filter((one) => (one === choice ? on : slot.value.includes(one))));
  return (
    <Part label={label} path={slot.path} class="field choices">
      <span class="label">{label}</span>
      <div class="chips">
        {shown.map((choice) => (
          <label key={String(choice)} class="chip">
            <input
              type="checkbox"
              checked={slot.value.includes(choice)}
              onChange={({ currentTarget }) => toggle(choice, currentTarget.checked)}
            />
            {words(choice)}
          </label>
        ))}
      </div>
      <div class="note">{hint}</div>
    </Part>
  );
}

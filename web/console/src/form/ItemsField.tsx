import { type FieldProps, objecting, Part } from "./Field.tsx";
import { RemoveButton } from "./ListField.tsx";
import { type Slot, useDraft } from "./slot.ts";

type Items = Record<string, number>;

interface Line {
  item: string;
  amount: string;
}

interface Props extends FieldProps<Items> {
  /** Whether an amount may be negative. */
  signed?: boolean;
}

const BLANK: Line = { item: "", amount: "" };

function toLines(items: Items): Line[] {
  const lines = Object.entries(items).map(([item, amount]) => ({ item, amount: String(amount) }));
  return lines.length > 0 ? lines : [BLANK];
}

function toItems(lines: Line[]): Items {
  const named = lines.filter(({ item }) => item.trim());
  return Object.fromEntries(named.map(({ item, amount }) => [item.trim(), Number(amount)]));
}

export function ItemsField({ label, hint, slot, signed }: Props) {
  const lines = useDraft(slot, toLines, toItems);
  const names = lines.value.map(({ item }) => item.trim());
  return (
    <Part label={label} path={slot.path} class="field items">
      <span class="label">{label}</span>
      {lines.each().map((line, index) => {
        const name = line.value.item.trim();
        const repeated = name !== "" && names.indexOf(name) < index;
        return (
          <div key={line.path} class="item">
            <LineInputs line={line} signed={signed} repeated={repeated} />
            {names.length > 1 && (
              <RemoveButton
                of={name || "this item"}
                onClick={() => lines.set(lines.value.toSpliced(index, 1))}
              />
            )}
            {index === names.length - 1 && (
              <button type="button" class="link" onClick={() => lines.set([...lines.value, BLANK])}>
                Add an item
              </button>
            )}
          </div>
        );
      })}
      <div class="note">{hint}</div>
    </Part>
  );
}

function LineInputs(props: { line: Slot<Line>; signed?: boolean; repeated: boolean }) {
  const [amount, item] = [props.line.at("amount"), props.line.at("item")];
  return (
    <>
      <input
        type="number"
        aria-label="Amount"
        placeholder="Amount"
        min={props.signed ? undefined : 1}
        required={item.value !== ""}
        value={amount.value}
        onInput={({ currentTarget }) => amount.set(currentTarget.value)}
      />
      <input
        ref={objecting(props.repeated ? "This item is listed already." : "")}
        aria-label="Item"
        placeholder="Item, such as gold"
        required={amount.value !== ""}
        value={item.value}
        onInput={({ currentTarget }) => item.set(currentTarget.value)}
      />
    </>
  );
}

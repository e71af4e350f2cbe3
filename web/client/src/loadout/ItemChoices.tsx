import type { Ability } from "@tiltyard/sdk/cards";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { notify } from "../state/notice.ts";
import { abilityText } from "../text/ability.ts";
import { equipmentText } from "../text/items.ts";
import { Choice, Choices } from "./Choice.tsx";
import type { Draft } from "./draft.ts";

const NOTHING = { name: "Nothing", art: SYMBOLS.nothing };

export function EquipmentChoices({ draft }: { draft: Draft }) {
  const slots = new Set(draft.content.equipment.map(({ slot }) => slot));
  return (
    <>
      {[...slots].map((slot) => (
        <Slot key={slot} draft={draft} slot={slot} />
      ))}
    </>
  );
}

function Slot({ draft, slot }: { draft: Draft; slot: string }) {
  const pieces = draft.content.equipment.filter((piece) => piece.slot === slot);
  const worn = draft.loadout.equipment;
  const elsewhere = worn.filter((id) => !pieces.some((piece) => piece.id === id));
  const group = `slot-${slot}`;
  return (
    <Choices legend={slot}>
      <Choice
        group={group}
        of={NOTHING}
        chosen={elsewhere.length === worn.length}
        onChoose={() => draft.change({ equipment: elsewhere })}
      />
      {pieces.map((piece) => {
        const wearing = { equipment: [...elsewhere, piece.id] };
        return (
          <Choice
            key={piece.id}
            group={group}
            of={piece}
            chosen={worn.includes(piece.id)}
            locked={draft.preview(wearing).refusal}
            onChoose={() => draft.change(wearing)}
          >
            {equipmentText(piece)}
          </Choice>
        );
      })}
    </Choices>
  );
}

export function Pouch({ draft }: { draft: Draft }) {
  return (
    <Choices
      legend="Consumables"
      note="Only what you use in a fight is spent. What you carry in an open fight is not counted here."
    >
      {draft.content.consumables.map((item) => (
        <Consumable key={item.id} draft={draft} item={item} />
      ))}
    </Choices>
  );
}

function Consumable({ draft, item }: { draft: Draft; item: Ability }) {
  const pouch = draft.loadout.consumables;
  const carried = pouch.filter((id) => id === item.id).length;
  const owned = draft.belongings.items[item.id] ?? 0;
  const more = { consumables: [...pouch, item.id] };
  const { refusal } = draft.preview(more);
  const fewer = { consumables: pouch.toSpliced(pouch.indexOf(item.id), 1) };
  return (
    <div class="choice" data-chosen={carried > 0} data-locked={owned === 0}>
      <Icon name={item.art} />
      <b>{item.name}</b>
      <span>
        {item.cost} mana. {abilityText(item)}
      </span>
      {owned === 0 ? (
        <span class="lock">
          <Icon name={SYMBOLS.locked} /> You have none.
        </span>
      ) : (
        <span class="stepper">
          <button
            type="button"
            aria-label={`Carry one less ${item.name}`}
            aria-disabled={carried === 0}
            onClick={() => carried > 0 && draft.change(fewer)}
          >
            −
          </button>
          <output>
            {carried} of {owned}
          </output>
          <button
            type="button"
            aria-label={`Carry one more ${item.name}`}
            aria-disabled={!!refusal}
            onClick={() => (refusal ? notify(refusal) : draft.change(more))}
          >
            +
          </button>
        </span>
      )}
    </div>
  );
}

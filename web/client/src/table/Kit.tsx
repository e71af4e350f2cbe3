import { Icon } from "../art/Icon.tsx";
import { abilityLabel, abilityText } from "../text/ability.ts";
import type { Board } from "./board.ts";
import type { Combatant } from "./combatants.ts";
import type { Option } from "./options.ts";
import { usePress } from "./use-press.ts";

/** The medallions: a power, a racial ability, an active item and consumables. */
export function Kit({ board, of }: { board: Board; of: Combatant }) {
  const press = usePress(board);
  const held = of === board.own && board.scene.control !== null;
  return (
    <div class="kit">
      {board.kit(of).map((option, slot) => {
        const { ability, action, note, obstacle, spent } = option;
        return (
          <button
            key={`${ability.id}-${slot}`}
            type="button"
            class={`medallion ${option.livery}`}
            aria-label={`${abilityLabel(ability)} ${note}`}
            aria-description={held ? (obstacle ?? "Playable") : spent || undefined}
            data-action={action.type}
            data-playable={!obstacle}
            data-hinted={option.hinted}
            data-spent={!!spent}
            {...press(option, () => board.inspect({ what: "kit", seat: of.seat, action }))}
          >
            <Icon name={ability.art} />
            <span class="gem">{ability.cost}</span>
            {!!option.cooldown && <b class="cooldown">{option.cooldown}</b>}
            <span class="glossary tip">
              <KitText option={option} />
            </span>
          </button>
        );
      })}
    </div>
  );
}

export function KitText({ option: { ability, note, spent } }: { option: Option }) {
  return (
    <span>
      <b>
        {ability.name}, {ability.cost} mana
      </b>
      {abilityText(ability)}{" "}
      <span class="muted">
        {note} {spent && `${spent}.`}
      </span>
    </span>
  );
}

import { Icon } from "../art/Icon.tsx";
import { abilityLabel, effectsText } from "../text/ability.ts";
import type { Board, Side } from "./board.ts";
import type { Inspect } from "./Inspector.tsx";
import { usePress } from "./use-press.ts";

export function Power({ board, side, inspect }: { board: Board; side: Side; inspect: Inspect }) {
  const { power } = side.class;
  const option = side.which === "own" ? board.power : null;
  const press = usePress(board);
  return (
    <button
      type="button"
      class="power"
      aria-label={`Class power: ${abilityLabel(power)} ${option?.obstacle ?? ""}`}
      data-playable={option?.obstacle === null}
      data-used={side.active && side.hero.powerUsed}
      {...press(option, () => inspect({ what: "power", seat: side.seat }))}
    >
      <Icon name={power.art} />
      <span class="gem">{power.cost}</span>
      <span class="glossary tip">
        <span>
          <b>{power.name}</b> {effectsText(power.effects)} Once a turn.
        </span>
      </span>
    </button>
  );
}

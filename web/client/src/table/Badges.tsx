import type { Lasting } from "@tiltyard/sdk/cards";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { LASTING } from "../text/lasting.ts";
import { count } from "../text/words.ts";

export function Badges({ lasting, onSelect }: { lasting: Lasting[]; onSelect(): void }) {
  return (
    <div class="badges">
      {lasting.map((effect) => (
        <button
          key={effect.kind}
          type="button"
          class={`badge kind-${effect.kind}`}
          aria-label={`${title(effect)} ${meaning(effect)}`}
          onClick={onSelect}
        >
          <Icon name={SYMBOLS[effect.kind]} />
          <b>{effect.amount}</b>
          <small>×{effect.turns}</small>
          <span class="glossary tip">
            <Explanation effect={effect} />
          </span>
        </button>
      ))}
    </div>
  );
}

export function Explanation({ effect }: { effect: Lasting }) {
  return (
    <span>
      <b>{title(effect)}</b> {meaning(effect)}
    </span>
  );
}

function title({ kind, amount, turns }: Lasting): string {
  return `${LASTING[kind].name} ${amount}, ${count(turns, "turn")} left.`;
}

function meaning({ kind, amount }: Lasting): string {
  return LASTING[kind].explain(amount);
}

import type { Ability } from "@tiltyard/sdk/cards";
import { Icon } from "../art/Icon.tsx";
import { abilityLabel, abilityText, effectsText, glossary } from "../text/ability.ts";
import { CONDITIONS } from "../text/condition.ts";

/** Longer names and texts are set smaller, so that they fit. */
const LONG_NAME = 14;
const LONG_TEXT = 40;
const LONGER_TEXT = 68;

interface Props {
  ability: Ability;
  livery: string;
  bonusMet?: boolean;
}

export function Card({ ability, livery, bonusMet = false }: Props) {
  const { name, cost, art, area, effects, bonus } = ability;
  const { length } = abilityText(ability);
  return (
    <span
      class={`card ${livery}`}
      role="img"
      aria-label={abilityLabel(ability) + (bonusMet ? " Its bonus applies." : "")}
      data-bonus-met={bonusMet}
    >
      <span class="card-art">
        <Icon name={art} />
      </span>
      <span class="card-name" data-long={name.length > LONG_NAME}>
        {name}
      </span>
      <span class="card-text" data-long={length > LONG_TEXT} data-longer={length > LONGER_TEXT}>
        <span>{emphasise(effectsText(effects, area))}</span>
        {bonus && (
          <span class="card-bonus">
            <b>{CONDITIONS[bonus.when].label}:</b> {emphasise(effectsText(bonus.effects, area))}
          </span>
        )}
      </span>
      <span class="gem">{cost}</span>
    </span>
  );
}

export function Glossary({ ability }: { ability: Ability }) {
  return (
    <span class="glossary">
      {glossary(ability).map(([term, meaning]) => (
        <span key={term}>
          <b>{term}</b> {meaning}
        </span>
      ))}
    </span>
  );
}

function emphasise(text: string) {
  // A number stays on the line of the word before it: "Burn 2" is one term.
  return text
    .replace(/(?<=\w) (?=\d)/g, "\u00a0")
    .split(/(\d+)/)
    .map((part, index) => (index % 2 ? <b key={index}>{part}</b> : part));
}

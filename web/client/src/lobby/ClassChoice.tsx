import type { Class } from "@tiltyard/sdk/cards";
import { Crest } from "../art/Crest.tsx";
import { livery } from "../art/livery.ts";
import { effectsText } from "../text/ability.ts";

interface Props {
  classes: Class[];
  chosen: Class;
  onChoose(id: string): void;
}

export function ClassChoice({ classes, chosen, onChoose }: Props) {
  return (
    <fieldset class="classes">
      <legend>Choose your colours</legend>
      {classes.map(({ id, name, blurb, art, power }, position) => (
        <label key={id} class={`class ${livery(position)}`}>
          <input
            type="radio"
            name="class"
            checked={id === chosen.id}
            onChange={() => onChoose(id)}
          />
          <span class="cloth" />
          <Crest art={art} />
          <span class="class-name">{name}</span>
          <span class="class-blurb">{blurb}</span>
          <span class="class-power">
            <b>{power.name}</b> ({power.cost} mana): {effectsText(power.effects)}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

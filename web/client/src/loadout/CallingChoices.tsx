import { useState } from "preact/hooks";
import { livery } from "../art/livery.ts";
import { at, callingOf } from "../content/lookup.ts";
import { abilityLabel } from "../text/ability.ts";
import { statsText } from "../text/items.ts";
import { Choice, Choices } from "./Choice.tsx";
import { DeckList } from "./DeckList.tsx";
import type { Draft } from "./draft.ts";

export function CallingChoices({ draft }: { draft: Draft }) {
  const { content } = draft;
  const [deckShown, showDeck] = useState(false);
  const calling = callingOf(content, draft.loadout.spec);
  if (!calling) return null;
  const { blurb, power, specs } = calling.class;
  return (
    <>
      <Choices legend="Class" class="classes" note={`${blurb} Power: ${abilityLabel(power)}`}>
        {content.classes.map((entry, classId) => (
          <Choice
            key={entry.id}
            group="class"
            of={entry}
            livery={livery(classId)}
            chosen={entry === calling.class}
            onChoose={() => draft.change({ spec: at(entry.specs, 0).id })}
          />
        ))}
      </Choices>
      <Choices
        legend="Specialisation"
        note={
          <button type="button" class="button" onClick={() => showDeck(true)}>
            See the deck
          </button>
        }
      >
        {specs.map((spec) => (
          <Choice
            key={spec.id}
            group="spec"
            of={spec}
            livery={livery(calling.classId)}
            chosen={spec === calling.spec}
            onChoose={() => draft.change({ spec: spec.id })}
          >
            {spec.blurb}
          </Choice>
        ))}
      </Choices>
      {deckShown && <DeckList content={content} of={calling} onClose={() => showDeck(false)} />}
    </>
  );
}

export function RaceChoices({ draft }: { draft: Draft }) {
  const { races } = draft.content;
  const chosen = races.find(({ id }) => id === draft.loadout.race);
  return (
    <Choices legend="Race" note={`${chosen?.blurb} A race’s ability can be used once a fight.`}>
      {races.map((race) => (
        <Choice
          key={race.id}
          group="race"
          of={race}
          chosen={race === chosen}
          onChoose={() => draft.change({ race: race.id })}
        >
          {statsText(race.stats)} {abilityLabel(race.ability)}
        </Choice>
      ))}
    </Choices>
  );
}

import { loadCardsEngine } from "@tiltyard/sdk/cards";
import { useEffect, useState } from "preact/hooks";
import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { loadOffer } from "../state/mode.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { CallingChoices, RaceChoices } from "./CallingChoices.tsx";
import { Draft } from "./draft.ts";
import { EquipmentChoices, Pouch } from "./ItemChoices.tsx";
import { Summary } from "./Summary.tsx";

export function LoadoutScreen({ visit }: { visit: Visit }) {
  const { api } = visit.client;
  const [reloads, setReloads] = useState(0);
  const { value, error } = useLoaded(async () => {
    const [engine, offer, { level, items, reserved }] = await Promise.all([
      loadCardsEngine(),
      loadOffer(api),
      api.belongings(),
    ]);
    // A loadout is for later fights, so it may name what an open one holds.
    for (const [item, count] of Object.entries(reserved)) items[item] = (items[item] ?? 0) + count;
    const rules = engine.open(offer.version, offer.content);
    return { rules, draft: new Draft(rules, offer, { level, items }) };
  }, reloads);
  useEffect(() => () => value?.rules.free(), [value]);

  if (!value) return <Loading title="Opening the armoury" error={error} />;
  const { draft } = value;
  return (
    <Page visit={visit} class="loadout">
      <div class="panel armoury">
        <CallingChoices draft={draft} />
        <RaceChoices draft={draft} />
        <EquipmentChoices draft={draft} />
        <Pouch draft={draft} />
      </div>
      <Summary api={api} draft={draft} onOutdated={() => setReloads(reloads + 1)} />
    </Page>
  );
}

import { Crest } from "../art/Crest.tsx";
import type { Offer } from "../state/mode.ts";
import { PATHS } from "../state/route.ts";
import { announce } from "./announce.ts";

export function ChampionLine({ offer }: { offer: Offer }) {
  const { name, detail, art, livery } = announce(offer);
  return (
    <a class={`champion-line ${livery}`} href={PATHS.loadout}>
      <Crest art={art} />
      <b>{name}</b>
      <span class="muted">{detail}</span>
    </a>
  );
}

import type { Content, Encounter } from "@tiltyard/sdk/cards";
import { Crest } from "../art/Crest.tsx";
import { Icon } from "../art/Icon.tsx";
import { byId } from "../content/lookup.ts";

/** Within this many points of the player's rating, neither side wins more than 7 times in 10. */
const EVEN_RANGE = 150;

interface Props {
  content: Content;
  encounter: Encounter;
  ownRating: number;
  disabled: boolean;
  onFight(): void;
}

export function EncounterCard({ content, encounter, ownRating, disabled, onFight }: Props) {
  const { name, blurb, art, rating, allies, enemies } = encounter;
  const { odds, livery } = difficulty(rating - ownRating);
  return (
    <li class={`encounter ${livery}`}>
      <Crest art={art} />
      <h3>{name}</h3>
      <p>{blurb}</p>
      <footer>
        <span class="tag">
          {odds} · {rating}
        </span>
        <Party content={content} label="Allies" npcs={allies} />
        <Party content={content} label="Foes" npcs={enemies} />
        <button
          type="button"
          class="button"
          aria-label={`Fight: ${name}`}
          disabled={disabled}
          onClick={onFight}
        >
          Fight
        </button>
      </footer>
    </li>
  );
}

function Party({ content, label, npcs }: { content: Content; label: string; npcs: string[] }) {
  const members = npcs.flatMap((id) => byId(content.npcs, id) ?? []);
  if (members.length === 0) return null;
  const roll = `${label}: ${members.map(({ name }) => name).join(", ")}`;
  return (
    <span class="party" role="img" aria-label={roll} title={roll} data-party={label}>
      {members.map(({ art }, place) => (
        <Icon key={place} name={art} />
      ))}
    </span>
  );
}

function difficulty(gap: number) {
  if (gap < -EVEN_RANGE) return { odds: "Easy", livery: "livery-vert" };
  if (gap > EVEN_RANGE) return { odds: "Hard", livery: "livery-gules" };
  return { odds: "Even", livery: "livery-azure" };
}

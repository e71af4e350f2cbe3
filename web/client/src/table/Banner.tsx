import { Crest } from "../art/Crest.tsx";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { count } from "../text/words.ts";
import { Badges } from "./Badges.tsx";
import type { Board, Side } from "./board.ts";
import { Floats, lastBlow } from "./Floats.tsx";
import type { Inspect } from "./Inspector.tsx";
import { Power } from "./Power.tsx";

/** All that is public about one side. */
export function Banner({ board, side, inspect }: { board: Board; side: Side; inspect: Inspect }) {
  const { which, hero, player } = side;
  const blow = lastBlow(board, side);
  return (
    <section
      class={`banner ${which} ${side.livery}`}
      aria-label={which === "own" ? "You" : "Your foe"}
      data-active={side.active}
      data-fallen={hero.health === 0}
    >
      <span class="cloth" />
      <header>
        <h2>
          <Name of={player} />
        </h2>
        <p>
          <span class="banner-class">{side.class.name}</span>
          <Standing side={side} />
        </p>
      </header>
      <div class="portrait">
        <div key={blow} class="portrait-crest" data-struck={blow !== undefined}>
          <Crest art={side.class.art} />
        </div>
        <span
          class="stat health"
          role="img"
          aria-label={`Health ${hero.health} of ${hero.maxHealth}`}
        >
          <Icon name={SYMBOLS.health} />
          <b>{hero.health}</b>
        </span>
        {hero.armour > 0 && (
          <span class="stat armour" role="img" aria-label={`Armour ${hero.armour}`}>
            <Icon name={SYMBOLS.armour} />
            <b>{hero.armour}</b>
          </span>
        )}
        <Floats board={board} side={side} />
      </div>
      <div class="vitality" style={{ "--share": hero.health / hero.maxHealth }} />
      <div class="mana" role="img" aria-label={`Mana ${hero.mana} of ${hero.crystals}`}>
        <b>
          {hero.mana}/{hero.crystals}
        </b>
        {Array.from({ length: board.content.rules.max_crystals }, (_, index) => (
          <i
            key={index}
            data-fill={index < hero.mana ? "full" : index < hero.crystals ? "spent" : "none"}
          />
        ))}
      </div>
      <Power board={board} side={side} inspect={inspect} />
      <div class="piles">
        <Pile icon={SYMBOLS.hand} size={side.handSize} place="hand" />
        <Pile icon={SYMBOLS.deck} size={side.deckSize} place="deck" />
      </div>
      <Badges
        lasting={hero.lasting}
        onSelect={() => inspect({ what: "lasting", seat: side.seat })}
      />
    </section>
  );
}

function Standing({ side: { player, presence, which } }: { side: Side }) {
  if (which === "own") return <span class="tag own-tag">you</span>;
  return (
    <span role="status">
      {presence === "away" && !player.bot && (
        <span class="tag warning">
          <Icon name={SYMBOLS.offline} /> away
        </span>
      )}
      {(player.bot || presence === "bot") && (
        <span class={player.bot ? "tag" : "tag warning"}>
          <Icon name={SYMBOLS.bot} /> {player.bot ? "bot" : "bot standing in"}
        </span>
      )}
    </span>
  );
}

function Pile({ icon, size, place }: { icon: string; size: number; place: string }) {
  const label = `${count(size, "card")} in ${place}`;
  return (
    <span role="img" aria-label={label} title={label}>
      <Icon name={icon} /> {size}
    </span>
  );
}

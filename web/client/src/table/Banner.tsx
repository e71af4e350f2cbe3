import { Crest } from "../art/Crest.tsx";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { count } from "../text/words.ts";
import { Badges } from "./Badges.tsx";
import type { Board } from "./board.ts";
import type { Combatant } from "./combatants.ts";
import { Floats, lastBlow } from "./Floats.tsx";
import { Kit } from "./Kit.tsx";
import { Target } from "./Target.tsx";

/** A tile leaves mana, piles and medallions to the inspector. */
export type BannerSize = "full" | "strip" | "tile";

interface Props {
  board: Board;
  of: Combatant;
}

export function Banner({ board, of, size }: Props & { size: BannerSize }) {
  const { hero, seat } = of;
  return (
    <section
      class={`banner ${of === board.own ? "own" : of.team === "own" ? "ally" : "foe"} ${of.livery}`}
      aria-label={of.nickname}
      data-size={size}
      data-active={of.active}
      data-fallen={hero.health === 0}
    >
      <span class="cloth" />
      <header>
        <h2>
          <Name of={of} />
        </h2>
        <p>
          {size === "full" && of.title}
          <Standing board={board} of={of} />
        </p>
      </header>
      <Portrait board={board} of={of} />
      <div class="vitality" style={{ "--share": hero.health / hero.maxHealth }} />
      {size !== "tile" && <Resources board={board} of={of} />}
      <div class="trappings" inert={isCovered(board, of)}>
        {size !== "tile" && <Kit board={board} of={of} />}
        <Badges
          lasting={hero.health ? hero.lasting : []}
          onSelect={() => board.inspect({ what: "hero", seat })}
        />
      </div>
      <Target board={board} of={of} />
    </section>
  );
}

/** Under a target, so that Tab goes straight from one target to the next. */
function isCovered(board: Board, { team }: Combatant): boolean {
  return team === "foe" && !!board.aiming;
}

function Portrait({ board, of }: Props) {
  const { hero, seat } = of;
  const blow = lastBlow(board, seat);
  return (
    <div class="portrait">
      <button
        type="button"
        aria-label={`About ${of.nickname}`}
        inert={isCovered(board, of)}
        onClick={() => board.inspect({ what: "hero", seat })}
      >
        <span key={blow} class="portrait-crest" data-struck={blow !== undefined}>
          <Crest art={of.art} />
        </span>
      </button>
      <span
        class="stat health"
        role="img"
        aria-label={`Health ${hero.health} of ${hero.maxHealth}`}
      >
        <Icon name={SYMBOLS.health} />
        <b>{hero.health}</b>
      </span>
      {hero.armour > 0 && hero.health > 0 && (
        <span class="stat armour" role="img" aria-label={`Armour ${hero.armour}`}>
          <Icon name={SYMBOLS.armour} />
          <b>{hero.armour}</b>
        </span>
      )}
      <Floats board={board} seat={seat} />
    </div>
  );
}

function Resources({ board, of: { hero, handSize, deckSize } }: Props) {
  return (
    <>
      <div class="mana" role="img" aria-label={`Mana ${hero.mana} of ${hero.crystals}`}>
        <b>
          {hero.mana}/{hero.crystals}
        </b>
        {Array.from({ length: board.scene.content.rules.max_crystals }, (_, index) => (
          <i
            key={index}
            data-fill={index < hero.mana ? "full" : index < hero.crystals ? "spent" : "none"}
          />
        ))}
      </div>
      <div class="piles">
        <Pile icon={SYMBOLS.hand} size={handSize} place="hand" />
        <Pile icon={SYMBOLS.deck} size={deckSize} place="deck" />
      </div>
    </>
  );
}

function Standing({ board, of }: Props) {
  const { bot, presence } = of;
  if (of === board.own && board.scene.control) return <span class="tag own-tag">you</span>;
  return (
    <span role="status">
      {presence === "away" && !bot && (
        <span class="tag warning">
          <Icon name={SYMBOLS.offline} /> away
        </span>
      )}
      {(bot || presence === "bot") && (
        <span class={bot ? "tag" : "tag warning"}>
          <Icon name={SYMBOLS.bot} /> {bot ? "bot" : "bot standing in"}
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

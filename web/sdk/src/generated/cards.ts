// Generated from the Rust types. Do not edit: run `scripts/generate`.

/**
 * What a card, a class power, a racial ability or an item costs and does.
 */
export type Ability = { id: string, name: string, art: string, cost: number,
/**
 * What it does to the foe, it does to every foe. Its healing, armour, cleansing and helpful
 * lasting effects reach every friend.
 */
area: boolean, effects: Array<Effect>, bonus: Bonus | null, };

/**
 * Further effects, if a condition holds at the moment of playing.
 */
export type Bonus = { when: Condition, effects: Array<Effect>, };

/**
 * A position in the content's `cards`.
 */
export type CardId = number;

export type Class = { id: string, name: string, blurb: string, art: string,
/**
 * Can be used once a turn.
 */
power: Ability,
/**
 * The cards that all of its specialisations have.
 */
deck: { [key in string]: number }, specs: Array<Spec>, };

/**
 * A position in the content's `classes`.
 */
export type ClassId = number;

export type Condition = "combo" | "armoured" | "wounded" | "accompanied" | "mighty" | "foe_wounded" | "foe_burning" | "foe_poisoned" | "foe_chilled" | "foe_bleeding" | "foe_doomed";

/**
 * A position in the content's `consumables`.
 */
export type ConsumableId = number;

export type Content = { rules: Numbers, classes: Array<Class>, races: Array<Race>, cards: Array<Ability>, equipment: Array<Equipment>,
/**
 * Each is used up by one move.
 */
consumables: Array<Ability>, npcs: Array<Npc>, encounters: Array<Encounter>, };

export type Effect = { "do": "damage", amount: number, hits: number,
/**
 * Ignores armour.
 */
pierce: boolean, } | { "do": "bash", } | { "do": "consume", kind: LastingKind, } | { "do": "shatter", } | { "do": "discard", amount: number, } | { "do": "dispel", } | { "do": "lasting", kind: LastingKind, amount: number, turns: number, } | { "do": "heal", amount: number, } | { "do": "armour", amount: number, } | { "do": "cleanse", } | { "do": "sacrifice", amount: number, } | { "do": "draw", amount: number, } | { "do": "mana", amount: number, } | { "do": "crystal", amount: number, };

/**
 * An arena fight against NPCs, which `allies` and `enemies` name by id.
 */
export type Encounter = { id: string, name: string, blurb: string, art: string,
/**
 * The arena rating of a player who would win it half the time.
 */
rating: number, allies: Array<string>, enemies: Array<string>, };

export type Equipment = { id: string, name: string, art: string,
/**
 * Any word. A fighter wears one piece in each slot.
 */
slot: string,
/**
 * The lowest level that may wear it.
 */
level: number,
/**
 * Every player has it, with no grant.
 */
common: boolean, stats: Stats,
/**
 * A fighter wears at most one piece that has this.
 */
active: Ability | null,
/**
 * After how many of its wearer's turns `active` can be used again.
 */
cooldown: number, };

/**
 * A position in the content's `equipment`.
 */
export type EquipmentId = number;

/**
 * What a seat brings to a fight. Each string is an `id` in the content.
 */
export type Fighter = { "type": "Player", loadout: Loadout, level: number, stats: Stats, } | { "type": "Npc", npc: string, ally: boolean, };

export type Hero = { who: Who,
/**
 * 0 for the first seat and its allies, and 1 for their enemies.
 */
side: number, health: number, maxHealth: number, armour: number, strength: number,
/**
 * 0 in a fight with NPCs.
 */
resilience: number, mana: number, crystals: number,
/**
 * In this hero's latest turn.
 */
powerUsed: boolean,
/**
 * In this hero's latest turn.
 */
playedCard: boolean, racialUsed: boolean, activeItem: EquipmentId | null,
/**
 * How many of this hero's turns must start before the active item is ready.
 */
cooldown: number, consumables: Array<ConsumableId>,
/**
 * What the latest draw from an empty deck cost. The next costs one more.
 */
fatigue: number, lasting: Array<Lasting>, };

export type Lasting = { kind: LastingKind, amount: number, turns: number, };

/**
 * A harmful effect counts down as its bearer's turn ends, a helpful one as it starts.
 */
export type LastingKind = "burn" | "poison" | "bleed" | "doom" | "chill" | "weakness" | "exposure" | "might" | "thorns" | "ward" | "regrowth" | "bulwark" | "insight" | "focus" | "companion";

/**
 * What a player chooses. Each string is an `id` in the content.
 */
export type Loadout = { spec: string, race: string, equipment: Array<string>,
/**
 * One entry for each that is carried, three at most.
 */
consumables: Array<string>, };

/**
 * A move has a `target` exactly when it affects one foe, and several are standing.
 */
export type Move = { "type": "Mulligan", replace: Array<number>, } | { "type": "Play", card: CardId, target?: Seat, } | { "type": "Power", target?: Seat, } | { "type": "Racial", target?: Seat, } | { "type": "ActiveItem", item: EquipmentId, target?: Seat, } | { "type": "Consumable", item: ConsumableId, target?: Seat, } | { "type": "EndTurn", };

/**
 * An ally, an enemy or a boss.
 */
export type Npc = { id: string, name: string, art: string, stats: Stats, power: Ability, deck: { [key in string]: number }, };

/**
 * A position in the content's `npcs`.
 */
export type NpcId = number;

export type Numbers = {
/**
 * Of a class's and a specialisation's cards together.
 */
deck_size: number,
/**
 * Opening hands, before the mulligan: of the side that goes first, and of the other.
 */
opening_hands: [number, number],
/**
 * A card drawn into a full hand is lost.
 */
hand_limit: number, max_crystals: number,
/**
 * The card that makes up for going second.
 */
second_side_card: string,
/**
 * A player of a higher level fights at this one.
 */
max_level: number,
/**
 * For each level after the first.
 */
health_per_level: number, };

export type Race = { id: string, name: string, blurb: string, art: string, stats: Stats,
/**
 * Can be used once a fight.
 */
ability: Ability, };

/**
 * A position in the content's `races`.
 */
export type RaceId = number;

/**
 * A place at a match, counted from 0.
 */
export type Seat = number;

/**
 * What a seat is told. Events carry the values that result, so a view can be kept from them alone.
 */
export type SeatEvent = { "type": "Returned", seat: Seat, card: CardId | null, } | { "type": "Kept", seat: Seat, } | { "type": "Drew", seat: Seat, card: CardId | null, } | { "type": "Gifted", seat: Seat, card: CardId, } | { "type": "Overdrew", seat: Seat, card: CardId, } | { "type": "Discarded", seat: Seat, card: CardId, } | { "type": "TurnStarted", seat: Seat, turn: number, mana: number, crystals: number, cooldown: number, } | { "type": "Played", seat: Seat, card: CardId, mana: number, } | { "type": "PowerUsed", seat: Seat, mana: number, } | { "type": "RacialUsed", seat: Seat, mana: number, } | { "type": "ActiveItemUsed", seat: Seat, item: EquipmentId, mana: number, cooldown: number, } | { "type": "ConsumableUsed", seat: Seat, item: ConsumableId, mana: number, } | { "type": "ManaChanged", seat: Seat, mana: number, crystals: number, } | { "type": "Damaged", seat: Seat, source: Source, amount: number, absorbed: number, health: number, armour: number, } | { "type": "Warded", seat: Seat, } | { "type": "Shattered", seat: Seat, amount: number, } | { "type": "Healed", seat: Seat, amount: number, health: number, } | { "type": "Armoured", seat: Seat, amount: number, armour: number, } | { "type": "LastingGained", seat: Seat, kind: LastingKind, amount: number, turns: number, } | { "type": "LastingFaded", seat: Seat, kind: LastingKind, amount: number, turns: number, } | { "type": "Defeated", seat: Seat, };

export type Source = "hit" | "burn" | "poison" | "bleed" | "doom" | "thorns" | "sacrifice" | "fatigue";

/**
 * A specialisation. Its id is unique among those of all classes.
 */
export type Spec = { id: string, name: string, blurb: string, art: string,
/**
 * At level 1.
 */
health: number, deck: { [key in string]: number }, };

/**
 * A position in its class's `specs`.
 */
export type SpecId = number;

export type Stats = { health: number,
/**
 * At the start of a fight.
 */
armour: number,
/**
 * Percent added to each hit dealt.
 */
strength: number,
/**
 * Percent taken off each hit suffered, in fights between players only.
 */
resilience: number, };

/**
 * What one seat knows. Lists are in seat order.
 */
export type View = { seat: Seat,
/**
 * 0 during the mulligan, then one more each time that play passes to the other side.
 */
turn: number, active: Seat, heroes: Array<Hero>, hand: Array<CardId>, handSizes: Array<number>, deckSizes: Array<number>, };

export type Who = { "type": "Player", class: ClassId, spec: SpecId, race: RaceId, level: number, } | { "type": "Npc", npc: NpcId, };

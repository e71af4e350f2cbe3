// Generated from the Rust types. Do not edit: run `scripts/generate`.

/**
 * What a card or a class power costs and does.
 */
export type Ability = { id: string, name: string, art: string, cost: number, effects: Array<Effect>, bonus: Bonus | null, };

/**
 * Further effects, if a condition holds at the moment of playing.
 */
export type Bonus = { when: Condition, effects: Array<Effect>, };

/**
 * A position in the content's `cards`.
 */
export type CardId = number;

export type Class = { id: string, name: string, blurb: string, art: string, health: number,
/**
 * Can be used once a turn.
 */
power: Ability,
/**
 * Card ids, each with its number of copies.
 */
deck: { [key in string]: number }, };

/**
 * A position in the content's `classes`.
 */
export type ClassId = number;

export type Condition = "combo" | "armoured" | "wounded" | "foe_wounded" | "foe_burning" | "foe_poisoned";

export type Content = { rules: Numbers, classes: Array<Class>, cards: Array<Ability>, };

export type Effect = { "do": "damage", amount: number, hits: number,
/**
 * Ignores armour.
 */
pierce: boolean, } | { "do": "bash", } | { "do": "consume", kind: LastingKind, } | { "do": "sacrifice", amount: number, } | { "do": "heal", amount: number, } | { "do": "armour", amount: number, } | { "do": "draw", amount: number, } | { "do": "mana", amount: number, } | { "do": "crystal", amount: number, } | { "do": "lasting", kind: LastingKind, amount: number, turns: number, } | { "do": "cleanse", } | { "do": "dispel", };

export type Hero = { class: ClassId, health: number, maxHealth: number, armour: number, mana: number, crystals: number,
/**
 * In this hero's latest turn.
 */
powerUsed: boolean,
/**
 * In this hero's latest turn.
 */
playedCard: boolean,
/**
 * What the latest draw from an empty deck cost. The next costs one more.
 */
fatigue: number, lasting: Array<Lasting>, };

export type Lasting = { kind: LastingKind, amount: number, turns: number, };

/**
 * A harmful effect counts down as its bearer's turn ends, a helpful one as it starts.
 */
export type LastingKind = "burn" | "poison" | "chill" | "weakness" | "might" | "thorns" | "ward" | "regrowth" | "bulwark" | "insight";

export type Loadout = {
/**
 * The `id` of a class in the content.
 */
class: string, };

export type Move = { "type": "Mulligan", replace: Array<number>, } | { "type": "Play", card: CardId, } | { "type": "Power", } | { "type": "EndTurn", };

export type Numbers = { deck_size: number,
/**
 * Opening hands, before the mulligan: of the seat that goes first, and of the other.
 */
opening_hands: [number, number],
/**
 * A card drawn into a full hand is lost.
 */
hand_limit: number, max_crystals: number,
/**
 * The card that makes up for going second.
 */
second_seat_card: string, };

/**
 * A place at a match, counted from 0.
 */
export type Seat = number;

/**
 * What a seat is told. Events carry the values that result, so a view can be kept from them alone.
 */
export type SeatEvent = { "type": "Returned", seat: Seat, card: CardId | null, } | { "type": "Kept", seat: Seat, } | { "type": "Drew", seat: Seat, card: CardId | null, } | { "type": "Gifted", seat: Seat, card: CardId, } | { "type": "Overdrew", seat: Seat, card: CardId, } | { "type": "TurnStarted", seat: Seat, turn: number, mana: number, crystals: number, } | { "type": "Played", seat: Seat, card: CardId, mana: number, } | { "type": "PowerUsed", seat: Seat, mana: number, } | { "type": "ManaChanged", seat: Seat, mana: number, crystals: number, } | { "type": "Damaged", seat: Seat, source: Source, amount: number, absorbed: number, health: number, armour: number, } | { "type": "Warded", seat: Seat, } | { "type": "Healed", seat: Seat, amount: number, health: number, } | { "type": "Armoured", seat: Seat, amount: number, armour: number, } | { "type": "LastingGained", seat: Seat, kind: LastingKind, amount: number, turns: number, } | { "type": "LastingFaded", seat: Seat, kind: LastingKind, amount: number, turns: number, } | { "type": "Defeated", seat: Seat, };

export type Source = "hit" | "burn" | "poison" | "thorns" | "sacrifice" | "fatigue";

/**
 * What one seat knows. Lists are in seat order.
 */
export type View = { seat: Seat,
/**
 * 0 during the mulligan, then one more with each seat's turn.
 */
turn: number, active: Seat, heroes: [Hero, Hero], hand: Array<CardId>, handSizes: [number, number], deckSizes: [number, number], };

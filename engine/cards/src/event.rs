use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::{CardId, ConsumableId, EquipmentId, LastingKind};

/// Something that happened. It cannot be serialised, so it cannot reach a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Public(SeatEvent),
    Drew { seat: Seat, card: CardId },
    Returned { seat: Seat, card: CardId },
}

/// What a seat is told. Events carry the values that result, so a view can be kept from them alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type")]
pub enum SeatEvent {
    /// A card went back into the deck in the mulligan. `card` is null for other seats.
    Returned {
        seat: Seat,
        card: Option<CardId>,
    },
    /// The mulligan is over for this seat, and passes to the next.
    Kept {
        seat: Seat,
    },
    /// A card went from the deck to the end of the hand. `card` is null for other seats.
    Drew {
        seat: Seat,
        card: Option<CardId>,
    },
    /// A card from outside the deck went to the end of the hand.
    Gifted {
        seat: Seat,
        card: CardId,
    },
    /// A card was drawn into a full hand, and lost.
    Overdrew {
        seat: Seat,
        card: CardId,
    },
    /// A foe's ability took a random card from the hand.
    Discarded {
        seat: Seat,
        card: CardId,
    },
    TurnStarted {
        seat: Seat,
        turn: u32,
        mana: u8,
        crystals: u8,
        cooldown: u8,
    },
    /// The first copy of `card` left the hand.
    Played {
        seat: Seat,
        card: CardId,
        mana: u8,
    },
    PowerUsed {
        seat: Seat,
        mana: u8,
    },
    RacialUsed {
        seat: Seat,
        mana: u8,
    },
    ActiveItemUsed {
        seat: Seat,
        item: EquipmentId,
        mana: u8,
        cooldown: u8,
    },
    ConsumableUsed {
        seat: Seat,
        item: ConsumableId,
        mana: u8,
    },
    ManaChanged {
        seat: Seat,
        mana: u8,
        crystals: u8,
    },
    /// Of `amount`, armour took `absorbed`.
    Damaged {
        seat: Seat,
        source: Source,
        amount: u16,
        absorbed: u16,
        health: u16,
        armour: u16,
    },
    /// The seat's ward stopped a hit.
    Warded {
        seat: Seat,
    },
    /// The seat lost all its armour, which was `amount`.
    Shattered {
        seat: Seat,
        amount: u16,
    },
    Healed {
        seat: Seat,
        amount: u16,
        health: u16,
    },
    Armoured {
        seat: Seat,
        amount: u16,
        armour: u16,
    },
    /// A lasting effect began or grew, to these totals.
    LastingGained {
        seat: Seat,
        kind: LastingKind,
        amount: u8,
        turns: u8,
    },
    /// A lasting effect wore down to these totals, which are both 0 once it has ended.
    LastingFaded {
        seat: Seat,
        kind: LastingKind,
        amount: u8,
        turns: u8,
    },
    Defeated {
        seat: Seat,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Hit,
    Burn,
    Poison,
    Bleed,
    Doom,
    Thorns,
    Sacrifice,
    Fatigue,
}

impl Event {
    /// `None` is a spectator.
    pub(crate) fn seen_by(&self, viewer: Option<Seat>) -> SeatEvent {
        let own = |seat, card| (Some(seat) == viewer).then_some(card);
        match *self {
            Self::Public(ref event) => event.clone(),
            Self::Drew { seat, card } => SeatEvent::Drew { seat, card: own(seat, card) },
            Self::Returned { seat, card } => SeatEvent::Returned { seat, card: own(seat, card) },
        }
    }
}

//! Positions in the content's lists. They mean something only beside that content.

use serde::{Deserialize, Serialize};

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct $name(pub u16);

        impl $name {
            pub(crate) fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

positions! {
    /// A position in the content's `cards`.
    CardId,
    /// A position in the content's `classes`.
    ClassId,
    /// A position in its class's `specs`.
    SpecId,
    /// A position in the content's `races`.
    RaceId,
    /// A position in the content's `equipment`.
    EquipmentId,
    /// A position in the content's `consumables`.
    ConsumableId,
    /// A position in the content's `npcs`.
    NpcId,
}

//! Which carts make a train.

use super::{Cart, Roster};
use crate::problem::suggest;

/// Why some carts cannot set out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadoutError {
    /// There are none.
    #[error("the loadout has no carts; choose at least one from the project's `carts`")]
    Empty,
    /// There are more carts than slots.
    #[error("{carts} carts do not fit in the train's {slots} slots; leave some behind")]
    TooMany {
        /// How many were chosen.
        carts: usize,
        /// How many fit.
        slots: u32,
    },
    /// The project has no such cart.
    #[error("there is no cart `{cart}`; {remedy}")]
    Unknown {
        /// The name that was given.
        cart: String,
        /// What to do about it.
        remedy: String,
    },
    /// In a campaign, none of them can shoot.
    #[error("the loadout has no weapon; add one")]
    Unarmed,
    /// In a campaign, a later mission unlocks it.
    #[error("the cart `{cart}` is locked until the mission `{mission}`; choose another")]
    Locked {
        /// The cart.
        cart: String,
        /// The mission that gives it.
        mission: String,
    },
    /// In a campaign, the player cannot pay for it.
    #[error("the loadout costs {cost} credits, and there are only {credits}; buy fewer carts")]
    TooDear {
        /// The price of the carts that the player does not own.
        cost: u64,
        /// What the player has.
        credits: u64,
    },
}

impl<'a> Roster<'a> {
    /// The carts that `loadout` names, if they make a train.
    pub fn check_loadout(&self, loadout: &[impl AsRef<str>]) -> Result<Vec<&'a Cart>, LoadoutError> {
        if loadout.is_empty() {
            return Err(LoadoutError::Empty);
        }
        if loadout.len() > self.train.slots as usize {
            return Err(LoadoutError::TooMany { carts: loadout.len(), slots: self.train.slots });
        }
        let unknown = |name: &str| LoadoutError::Unknown {
            cart: name.into(),
            remedy: suggest(name, self.carts.names()).unwrap_or_else(|| "add that cart".into()),
        };
        loadout.iter().map(|name| self.carts.get(name.as_ref()).ok_or_else(|| unknown(name.as_ref()))).collect()
    }
}

//! Why a table is not imported, and what would settle that.

use std::fmt::Display;

use super::options::Choice;
use crate::import::{Fault, ImportError};

/// Faults, each with the likeliest choice that settles it if it is only a doubt.
#[derive(Clone, Debug, Default)]
pub(super) struct Refusal(pub Vec<(Fault, Option<Choice>)>);

impl Refusal {
    pub fn doubt(fault: Fault, choice: Choice) -> Self {
        Self(vec![(fault, Some(choice))])
    }

    pub fn within(self, place: impl Display) -> Self {
        Self(self.0.into_iter().map(|(fault, choice)| (fault.within(&place), choice)).collect())
    }

    /// An error if it holds any fault.
    pub fn check(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(vec![(fault, None)])
    }
}

impl From<Refusal> for ImportError {
    fn from(refusal: Refusal) -> Self {
        Self { file: None, faults: refusal.0.into_iter().map(|(fault, _)| fault).take(Self::MAX_FAULTS).collect() }
    }
}

//! Why a table is not imported, and what would settle that.

use std::fmt::Display;

use super::options::Choice;
use crate::import::{Fault, ImportError};

/// Something that a table does not say, and its game's code does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// Where it lies, and what it is.
    pub fault: Fault,
    /// Each of these settles it. The likeliest is first.
    pub answers: Vec<Choice>,
}

/// One with no answers is a fault of the table itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Refusal(pub Vec<Doubt>);

impl Refusal {
    pub fn doubt(fault: Fault, answers: impl IntoIterator<Item = Choice>) -> Self {
        Self(vec![Doubt { fault, answers: answers.into_iter().collect() }])
    }

    pub fn add(&mut self, other: impl Into<Self>) {
        self.0.extend(other.into().0);
    }

    pub fn within(self, place: impl Display) -> Self {
        Self(self.0.into_iter().map(|doubt| Doubt { fault: doubt.fault.within(&place), ..doubt }).collect())
    }

    /// An error if it holds any fault.
    pub fn check(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::doubt(fault, [])
    }
}

impl From<Refusal> for ImportError {
    fn from(refusal: Refusal) -> Self {
        Self { file: None, faults: refusal.0.into_iter().map(|doubt| doubt.fault).take(Self::MAX_FAULTS).collect() }
    }
}

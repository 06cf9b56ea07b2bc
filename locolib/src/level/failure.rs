//! Why a seed gave no level.

use std::fmt;

use super::compile::Blueprint;
use super::{Piece, Try};
use crate::Name;

/// A seed that gave no level: where the search stuck, what it tried, and what was in the way.
#[derive(Clone, PartialEq)]
pub struct Failure {
    /// The name of the recipe.
    pub level: Name,
    /// The seed.
    pub seed: u64,
    /// What went wrong.
    pub cause: Cause,
    /// The index of the link where it stuck, if it was on one.
    pub link: Option<usize>,
    /// Where it stuck, in words, such as ``room 3 of the link from `a` to `b` ``.
    pub place: String,
    /// The pieces last tried there.
    pub tries: Vec<Try>,
    /// The rooms that stood at the time.
    pub standing: Vec<Piece>,
}

impl Failure {
    pub(crate) fn new(blueprint: &Blueprint, seed: u64, cause: Cause) -> Self {
        let level = blueprint.name.clone();
        Self { level, seed, cause, link: None, place: String::new(), tries: Vec::new(), standing: Vec::new() }
    }
}

/// What stopped a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// No room of this type fitted.
    NoFit(Name),
    /// The loop through these nodes did not close.
    OpenLoop(Vec<Name>),
    /// This room could not appear as often, or as deep, as the constraints ask.
    Missing(Name),
    /// The constraint with this name refused every finished level.
    Refused(Name),
    /// The rooms to keep do not belong to this recipe and kit, for this reason.
    Stale(String),
}

impl Cause {
    /// What a designer can do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::NoFit(_) => {
                "add smaller or straighter rooms of that type, give rooms more doors, or ease the constraints"
            }
            Self::OpenLoop(_) => {
                "use sliding doors, or rooms whose angles and lengths add up, or widen the runs' lengths"
            }
            Self::Missing(_) => "lengthen the runs that can hold it, or ease `uses` and `required`",
            Self::Refused(_) => "ease that constraint",
            Self::Stale(_) => "generate the level again, then choose the rooms to keep",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFit(room_type) => write!(f, "no `{room_type}` room fits"),
            Self::OpenLoop(nodes) => write!(f, "the loop through `{}` does not close", nodes.join("`, `")),
            Self::Missing(room) => write!(f, "there is no place for the required room `{room}`"),
            Self::Refused(name) => write!(f, "the constraint `{name}` refuses every level"),
            Self::Stale(reason) => write!(f, "the rooms cannot be kept: {reason}"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 6;
        write!(f, "level `{}`, seed {}: {}", self.level, self.seed, self.cause)?;
        if !self.place.is_empty() {
            write!(f, " at {}", self.place)?;
        }
        write!(f, "; {}", self.cause.remedy())?;
        let mut lines: Vec<String> = Vec::new();
        for Try { piece, rejection } in &self.tries {
            let Some(rejection) = rejection else { continue };
            let other = self.standing.iter().find(|other| Some(other.id) == rejection.other_room());
            let other = other.map(|other| format!(" (`{}`)", other.room)).unwrap_or_default();
            let line = format!("\n  `{}` {rejection}{other}", piece.room);
            if lines.len() < SHOWN && !lines.contains(&line) {
                lines.push(line);
            }
        }
        f.write_str(&lines.concat())
    }
}

crate::problem::readable_error!(Failure);

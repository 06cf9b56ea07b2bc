//! Why a seed gave no level.

use std::fmt;

use super::trace::{Piece, Try};
use crate::Name;

/// A seed that gave no level: where the search stuck, what it tried, and what was in the way.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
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
    pub(crate) fn new(level: &Name, seed: u64, cause: Cause) -> Self {
        let level = level.clone();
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
    /// This rule refused the most rooms at the furthest point that the search came to.
    Rule(Rule),
    /// No place was found for a branch of the rule with this index.
    NoBranch(usize),
    /// No special room of the rule with this index fitted, and its `level_chance` asks for one.
    NoSpecial(usize),
    /// There were too few markers for this prop.
    FewMarkers(Name),
    /// This room or type could not appear as often, or as deep, as the constraints ask.
    Missing(Name),
    /// The constraint with this name refused every finished level.
    Refused(Name),
    /// The rooms to keep do not belong to this recipe and kit, for this reason.
    Stale(String),
    /// No row of sections was found that leads on from where a stream stands.
    NoWayOn,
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
            Self::Rule(rule) => rule.remedy(),
            Self::NoBranch(_) => {
                "give rooms more doors, ask for fewer or shorter branches, or ease their `from`, `depth` and `rejoin`"
            }
            Self::NoSpecial(_) => "give rooms more exits, or add a smaller room of its types",
            Self::FewMarkers(_) => "add markers with its tag, raise its `per_room`, or ask for fewer",
            Self::Missing(_) => "lengthen the runs that can hold it, or ease `uses` and `required`",
            Self::Refused(_) => "ease that constraint",
            Self::Stale(_) => "generate the level again, then choose the rooms to keep",
            Self::NoWayOn => {
                "put the goal further from the start, give its rooms more doors that lead on, or lower `behind`"
            }
        }
    }
}

/// A rule of a recipe or a kit that can keep a room from standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// The constraint `no_repeat`.
    NoRepeat,
    /// A `max` of the constraint `uses`.
    Uses,
    /// A `max` of the constraint `type_uses`.
    TypeUses,
    /// The constraint `neighbours`.
    Neighbours,
    /// A factor of 0 in the constraint `depth_weights`.
    DepthWeights,
    /// The constraint `gap`.
    Gap,
    /// The constraint `bounds`.
    Bounds,
    /// A keep-out area or volume.
    KeepOut,
    /// The `elevation` of a node or of the recipe.
    Elevation,
    /// The doors would match, but their rooms may not `rotate` to face each other.
    Rotate,
    /// The constraint `no_keys`, or a node's.
    NoKeys,
    /// A [`Constraint`](super::Constraint) of the game's own.
    Custom,
}

impl Rule {
    pub(crate) const ALL: [Self; 12] = {
        use Rule::*;
        [NoRepeat, Uses, TypeUses, Neighbours, DepthWeights, Gap, Bounds, KeepOut, Elevation, Rotate, NoKeys, Custom]
    };

    /// Its name in a message, and what a designer can do about it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NoRepeat => ("`no_repeat`", "add rooms of the types that lie side by side, or turn `no_repeat` off"),
            Self::Uses => ("`uses`", "raise a `max` in `uses`, or add rooms of that type"),
            Self::TypeUses => ("`type_uses`", "raise a `max` in `type_uses`, or let the run use another type"),
            Self::Neighbours => ("`neighbours`", "ease `neighbours`, or let the run use another type"),
            Self::DepthWeights => ("`depth_weights`", "give some room of that type a factor above 0 at that depth"),
            Self::Gap => ("`gap`", "lower `gap`, or put longer corridors between the rooms"),
            Self::Bounds => ("`bounds`", "widen `bounds`, or shorten the runs"),
            Self::KeepOut => ("`keep_out`", "shrink the keep-out areas, or move them from the start"),
            Self::Elevation => ("`elevation`", "widen the ranges of `elevation`, lengthen the runs, or add stairs"),
            Self::Rotate => ("`rotate: false`", "set `rotate` on these rooms, or add some with doors on other sides"),
            Self::NoKeys => ("`no_keys`", "let a room before each lock hold its key, or name one with `key_in`"),
            Self::Custom => ("a constraint of the game's own", "ease that constraint"),
        }
    }

    fn remedy(self) -> &'static str {
        self.words().1
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().0)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFit(room_type) => write!(f, "no `{room_type}` room fits"),
            Self::OpenLoop(nodes) => write!(f, "the loop through `{}` does not close", nodes.join("`, `")),
            Self::Rule(rule) => write!(f, "{rule} leaves no room that can stand"),
            Self::NoBranch(rule) => write!(f, "there is no place for a branch of `branches[{rule}]`"),
            Self::NoSpecial(rule) => write!(f, "no room of special rule {} fits", rule + 1),
            Self::FewMarkers(prop) => write!(f, "there are too few markers for the prop `{prop}`"),
            Self::Missing(room) => write!(f, "there is no place for the required room `{room}`"),
            Self::Refused(name) => write!(f, "the constraint `{name}` refuses every level"),
            Self::Stale(reason) => write!(f, "the rooms cannot be kept: {reason}"),
            Self::NoWayOn => f.write_str("no section fits on from the goal room of the one before"),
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

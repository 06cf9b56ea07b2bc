//! What a heading or a title names, where it labels a part of the sheet rather than telling what that holds.

use super::table::Column;
use crate::import::waves::headings::{Heading, Hint, wave_number};
use crate::import::waves::meaning::Meaning::{Enemy, Lane, Mission, Wave};
use crate::import::words::is_one_of;

const LANES: &str = "lane path route track road gate portal spawner spawn entrance door row";
const DIRECTIONS: &str = "north south east west left right top bottom middle mid center centre front back";
const GROUPS: &str = "group slot squad pack batch";
const DIFFICULTIES: &str = "easy normal medium hard nightmare insane expert casual hell";

#[derive(Clone, Copy, PartialEq)]
pub(in crate::import::waves) enum Kind {
    Lanes,
    Groups,
    Waves,
    Difficulties,
    Enemies,
    Unknown,
}

impl Kind {
    pub fn of(heading: &str) -> Self {
        let words = Heading::new(heading);
        // Such as `Lane 2` or `Path B`.
        let (label, rest) = words.split(|word| word.len() == 1 || word.starts_with(char::is_numeric));
        let is_labelled = |names: &str| !label.is_empty() && is_one_of(&rest, names);
        if is_labelled(LANES) || words.consists_of(DIRECTIONS, &format!("{LANES} side")) {
            Self::Lanes
        } else if is_labelled(GROUPS) {
            Self::Groups
        } else if wave_number(heading).is_some() || words.has("wave") && words.consists_of("boss final last", "wave") {
            Self::Waves
        } else if words.consists_of(DIFFICULTIES, "count amount qty mode") {
            Self::Difficulties
        } else {
            Self::Unknown
        }
    }

    /// The column that such labels go into. `place` is where they stood.
    pub fn column(self, place: &str) -> Column {
        let (name, hint) = match self {
            Self::Lanes => ("lane", Hint::Sure(Lane)),
            Self::Groups => ("group", Hint::Aside),
            Self::Waves => ("wave", Hint::Sure(Wave)),
            Self::Difficulties => ("level", Hint::Sure(Mission)),
            Self::Enemies => ("enemy", Hint::Sure(Enemy)),
            Self::Unknown => ("lane", Hint::Maybe(Lane)),
        };
        let mut column = Column::new(0, &format!("{name} of the {place}"));
        column.words.hint = hint;
        column
    }
}

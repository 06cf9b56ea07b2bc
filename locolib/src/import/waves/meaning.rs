//! What a column can mean.

use std::fmt;
use std::str::FromStr;

macro_rules! meanings {
    ($($variant:ident $word:literal $about:literal,)*) => {
        /// What a column of a wave table holds. It prints as, and parses from, the word given with each.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Meaning {
            $(#[doc = concat!("`", $word, "`: ", $about)] $variant,)*
            /// `count:NAME`: how many of this enemy.
            CountOf(String),
            /// `property:NAME`: one property of the wave.
            Property(String),
        }

        impl Meaning {
            /// Every meaning that takes no name.
            pub const PLAIN: [Self; [$($word),*].len()] = [$(Self::$variant),*];

            /// A sentence on what such a column holds.
            pub fn about(&self) -> &'static str {
                match self {
                    $(Self::$variant => $about,)*
                    Self::CountOf(_) => "How many of this enemy.",
                    Self::Property(_) => "The game's own data.",
                }
            }
        }

        impl fmt::Display for Meaning {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($word),)*
                    Self::CountOf(enemy) => write!(f, "count:{enemy}"),
                    Self::Property(name) => write!(f, "property:{name}"),
                }
            }
        }
    };
}

meanings! {
    Ignore "ignore" "Nothing that is imported.",
    Time "time" "When the row arrives.",
    Enemy "enemy" "An enemy's name, or a list of names with counts.",
    Count "count" "How many of the enemy that an enemy column names.",
    Wave "wave" "A label that tells which rows make one wave.",
    Side "side" "Left, right, both or random.",
    Lane "lane" "The lanes that its enemies come by.",
    Spacing "spacing" "The time between one enemy and the next.",
    MaxSpacing "max_spacing" "The longest such time, where the spacing is the shortest. Their mean is taken.",
    Delay "delay" "A wait before the row, added to its time.",
    LeadIn "lead_in" "A wait before the first wave only.",
    Pause "pause" "A wait after the wave is cleared, before the next.",
    GroupPause "group_pause" "A wait after the row's enemies have come, before the next group of its wave.",
    Lasts "lasts" "How long its wave lasts. The next begins then, whether or not it is cleared.",
    Gap "gap" "The time since the wave above arrived.",
    Rate "rate" "Enemies in each second.",
    Mission "mission" "Which level the row belongs to.",
    Marker "marker" "The tag of the markers that an encounter's wave spawns at.",
    UpTo "up_to" "The most that a count can be.",
    Factor "factor" "What its counts are multiplied by, such as the rows of a formation.",
    Repeats "repeats" "How many more times the row arrives.",
    Every "every" "The time from one arrival of the whole row to the next.",
    Until "until" "The time until which it repeats, or over which its enemies are spread.",
    Duration "duration" "How long it repeats, or the time over which its enemies are spread.",
    Budget "budget" "The threat to spend on enemies that are drawn from a pool.",
    Weight "weight" "The weight of the row's enemy in the pool.",
    Pool "pool" "All enemies of the pool, with their weights.",
    Unlock "unlock" "Enemies of the pool, each with the time from which it is drawn.",
    After "after" "Whether the time counts from the start, or from when the row before is cleared.",
    Name "name" "What other rows call it.",
    WaitFor "wait_for" "The names of the rows that it waits for.",
    Event "event" "The report of the game's that it waits for.",
    Chance "chance" "The odds that it comes.",
    Endless "endless" "Whether it repeats for good.",
    Quicken "quicken" "How much shorter each gap between arrivals is.",
    MinEvery "min_every" "The shortest gap between arrivals.",
    Growth "growth" "How its counts grow with each arrival.",
    Strength "strength" "The factor on its enemies' health and damage.",
    StrengthGrowth "strength_growth" "How that grows with each arrival.",
    Enabled "enabled" "Whether the row is imported.",
    Disabled "disabled" "Whether the row is skipped.",
    Boss "boss" "Whether its enemies are bosses.",
    Cap "cap" "The most of its enemies alive at once.",
    TotalCap "total_cap" "The most enemies of the whole table alive at once.",
    PerPlayer "per_player" "The table's factors on counts for one player, two, and so on.",
    Properties "properties" "All of the wave's properties in one cell.",
}

impl Meaning {
    /// Whether its values are lengths of time, and so have a [`Unit`](super::Unit).
    pub fn is_seconds(&self) -> bool {
        use Meaning::*;
        matches!(self, Time | Gap | Lasts | Until | Duration | Delay | Pause | GroupPause)
            || matches!(self, LeadIn | Spacing | MaxSpacing | Every | Quicken | MinEvery)
    }

    /// Whether it tells which enemies come, or how many.
    pub(super) fn is_of_enemies(&self) -> bool {
        matches!(self, Self::Enemy | Self::Count | Self::UpTo | Self::Factor | Self::Weight | Self::CountOf(_))
    }
}

impl FromStr for Meaning {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            Some(("count", enemy)) => Ok(Self::CountOf(enemy.into())),
            Some(("property", name)) => Ok(Self::Property(name.into())),
            _ => Self::PLAIN.into_iter().find(|meaning| meaning.to_string().eq_ignore_ascii_case(text)).ok_or_else(
                || {
                    let plain = Self::PLAIN.map(|meaning| meaning.to_string()).join(", ");
                    format!("a column can mean {plain}, count:ENEMY or property:NAME")
                },
            ),
        }
    }
}

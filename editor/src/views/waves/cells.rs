//! The columns of the table: what each shows of a wave, and how it reads what is typed.

use locolib::Project;
use locolib::level::Encounter;
use locolib::waves::{After, Wave};

use super::{Lane, SIDES, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Time,
    After,
    Side,
    Marker,
    Enemy(String),
    Spacing,
    Repeats,
    Every,
}

const AFTER: [(After, &str); 2] = [(After::Start, "Start"), (After::PreviousCleared, "Cleared")];

impl Column {
    /// With one for each enemy of the project, and for each that only the table names.
    pub fn all(project: &Project, source: &Source<'_>) -> Vec<Self> {
        let unknown = source.timeline.enemies.names().filter(|name| !project.enemies.contains_key(*name));
        let enemies = project.enemies.names().chain(unknown).map(|name| Self::Enemy(name.to_owned()));
        let lane = if source.has_sides() { Self::Side } else { Self::Marker };
        [Self::Time, Self::After, lane]
            .into_iter()
            .chain(enemies)
            .chain([Self::Spacing, Self::Repeats, Self::Every])
            .collect()
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Time => "Time",
            Self::After => "After",
            Self::Side => "Side",
            Self::Marker => "Marker",
            Self::Enemy(name) => name,
            Self::Spacing => "Spacing",
            Self::Repeats => "Repeats",
            Self::Every => "Every",
        }
    }

    pub fn tip(&self) -> &'static str {
        match self {
            Self::Time => "When it arrives: seconds, or minutes and seconds as in 1:30.",
            Self::After => "What its time counts from: the Start, or when the wave above is Cleared. Type S or C.",
            Self::Side => "Left, Right, Both (the count is shared) or Random. The first letters are enough.",
            Self::Marker => "The tag of the room's markers that it spawns at.",
            Self::Enemy(_) => "How many of this enemy it brings.",
            Self::Spacing => "Seconds between one enemy and the next. With 0 they appear together.",
            Self::Repeats => "How many more times it arrives after the first.",
            Self::Every => "Seconds from one arrival to the next, when it repeats.",
        }
    }

    pub fn is_number(&self) -> bool {
        !matches!(self, Self::After | Self::Side | Self::Marker)
    }

    /// What a cell holds. Most defaults are left blank, so that what was set stands out.
    pub fn text(&self, wave: &Wave) -> String {
        let unless_zero = |number: f64| if number == 0.0 { String::new() } else { number.to_string() };
        match self {
            Self::Time => wave.at.to_string(),
            Self::After => AFTER[usize::from(wave.after == After::PreviousCleared)].1.to_owned(),
            Self::Side => Lane::Side(wave.side.unwrap_or_default()).title().to_owned(),
            Self::Marker => Encounter::tags_of(wave).collect::<Vec<_>>().join(", "),
            Self::Enemy(name) => unless_zero(wave.count(name) as f64),
            Self::Spacing => unless_zero(wave.spacing),
            Self::Repeats => unless_zero(wave.repeats.into()),
            Self::Every => unless_zero(wave.every),
        }
    }

    /// Puts typed text into a wave, or says what to type instead. Empty text is the default.
    pub fn write(&self, wave: &mut Wave, text: &str) -> Result<(), String> {
        let text = text.trim();
        let whole = || if text.is_empty() { Ok(0) } else { text.parse().map_err(|_| "type a whole number from 0") };
        match self {
            _ if text == self.text(wave) => {}
            Self::Time => wave.at = seconds(text)?,
            Self::After => wave.after = choose(&AFTER, text).ok_or("type Start or Cleared")?,
            Self::Side => Lane::Side(choose(&SIDES, text).ok_or("type Left, Right, Both or Random")?).take(wave),
            Self::Marker => Lane::Marker(text.to_owned()).take(wave),
            Self::Enemy(name) => wave.set_count(name, whole()?),
            Self::Spacing => wave.spacing = seconds(text)?,
            Self::Repeats => wave.repeats = whole()?,
            Self::Every => wave.every = seconds(text)?,
        }
        Ok(())
    }
}

/// The first option that begins with `text`.
fn choose<T: Copy + Default>(options: &[(T, &str)], text: &str) -> Option<T> {
    let begins = |(_, name): &&(T, &str)| name.to_lowercase().starts_with(&text.to_lowercase());
    if text.is_empty() { Some(T::default()) } else { options.iter().find(begins).map(|&(option, _)| option) }
}

fn seconds(text: &str) -> Result<f64, String> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", if text.is_empty() { "0" } else { text }));
    let (minutes, seconds) = (minutes.parse::<u32>().ok(), crate::widgets::parse_number(seconds));
    let time = minutes.zip(seconds.filter(|&seconds| seconds >= 0.0));
    time.map(|(minutes, seconds)| f64::from(minutes) * 60.0 + seconds).ok_or("type seconds, as in 12.5 or 1:30".into())
}

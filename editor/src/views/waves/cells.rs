//! The columns of the table: what each shows of a wave, and how it reads what is typed.

use locolib::Project;
use locolib::level::Encounter;
use locolib::waves::{After, Draw, Wave};

use super::Source;
use crate::look::lanes::{Lane, SIDES};
use crate::widgets::parse_number;

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Name,
    Time,
    After,
    WaitFor,
    Side,
    Marker,
    /// With the mission's lanes.
    Lanes(Vec<String>),
    Enemy(String),
    Budget,
    /// With the project's enemies.
    Pool(Vec<String>),
    Spacing,
    Repeats,
    Every,
    Growth,
}

const AFTER: [(After, &str); 2] = [(After::Start, "Start"), (After::PreviousCleared, "Cleared")];
const ENDLESS: &str = "endless";

impl Column {
    /// With one for each enemy of the project, and for each that only the table names. A mission with lanes has them
    /// all, and other tables have those for names, pools and growth once a wave uses them.
    pub fn all(project: &Project, source: &Source<'_>) -> Vec<Self> {
        let unknown = source.summary.timeline.enemies.names().filter(|name| !project.enemies.contains_key(*name));
        let enemies: Vec<String> = project.enemies.names().chain(unknown).map(String::from).collect();
        let lane = match source.lanes[0] {
            Lane::Side(_) => Self::Side,
            Lane::Marker(_) => Self::Marker,
            Lane::Named(_) | Lane::All => Self::Lanes(source.lane_names()),
        };
        let has_all = matches!(lane, Self::Lanes(_));
        let uses = &source.summary.uses;
        let is_used = |column: &Self| match column {
            Self::Name => uses.names,
            Self::WaitFor => uses.waits,
            Self::Budget | Self::Pool(_) => uses.pools,
            Self::Growth => uses.growth,
            _ => true,
        };
        [Self::Name, Self::Time, Self::After, Self::WaitFor, lane]
            .into_iter()
            .chain(enemies.iter().cloned().map(Self::Enemy))
            .chain([Self::Budget, Self::Pool(enemies.clone()), Self::Spacing, Self::Repeats, Self::Every, Self::Growth])
            .filter(|column| has_all || is_used(column))
            .collect()
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Name => "Name",
            Self::Time => "Time",
            Self::After => "After",
            Self::WaitFor => "Waits for",
            Self::Side => "Side",
            Self::Marker => "Marker",
            Self::Lanes(_) => "Lanes",
            Self::Enemy(name) => name,
            Self::Budget => "Budget",
            Self::Pool(_) => "Pool",
            Self::Spacing => "Spacing",
            Self::Repeats => "Repeats",
            Self::Every => "Every",
            Self::Growth => "Growth",
        }
    }

    pub fn tip(&self) -> &'static str {
        match self {
            Self::Name => "What other waves call it. Rows may share a name.",
            Self::Time => "When it arrives: seconds, or minutes and seconds as in 1:30.",
            Self::After => "What its time counts from: the Start, or when the wave above is Cleared. Type S or C.",
            Self::WaitFor => "Names of waves, with commas between. Its time counts from when they are all cleared.",
            Self::Side => "Left, Right, Both (the count is shared) or Random. The first letters are enough.",
            Self::Marker => "The tags of the room's markers that it spawns at, with commas between.",
            Self::Lanes(_) => "The lanes that it takes in turn, with commas between. The first letters are enough.",
            Self::Enemy(_) => "How many of this enemy it brings. With 2-5, the count is drawn.",
            Self::Budget => "The threat that each arrival spends on its pool.",
            Self::Pool(_) => "Enemies and weights, as in: rat 3, ogre 1 from 60. That one is not drawn before 60 s.",
            Self::Spacing => "Seconds between one enemy and the next. With 0 they appear together.",
            Self::Repeats => "How many more times it arrives after the first, or E for endless.",
            Self::Every => "Seconds from one arrival to the next, when it repeats.",
            Self::Growth => "The share of its first counts and budget that each arrival adds, as in 0.1.",
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(
            self,
            Self::Time | Self::Enemy(_) | Self::Budget | Self::Spacing | Self::Repeats | Self::Every | Self::Growth
        )
    }

    /// What a cell holds. Most defaults are left blank, so that what was set stands out.
    pub fn text(&self, wave: &Wave) -> String {
        let unless_zero = |number: f64| if number == 0.0 { String::new() } else { number.to_string() };
        match self {
            Self::Name => wave.name.clone(),
            Self::Time => wave.at.to_string(),
            Self::After => AFTER[usize::from(wave.after == After::PreviousCleared)].1.to_owned(),
            Self::WaitFor => wave.wait_for.join(", "),
            Self::Side if wave.lanes.is_empty() => Lane::Side(wave.side.unwrap_or_default()).title().to_owned(),
            Self::Marker => Encounter::tags_of(wave).collect::<Vec<_>>().join(", "),
            Self::Side | Self::Lanes(_) => wave.lanes.join(", "),
            Self::Enemy(name) => match wave.range(name) {
                [least, most] if least < most => format!("{least}-{most}"),
                [count, _] => unless_zero(count as f64),
            },
            Self::Budget => wave.draw.as_ref().map(|draw| draw.budget.to_string()).unwrap_or_default(),
            Self::Pool(_) => wave.draw.as_deref().map(pool_text).unwrap_or_default(),
            Self::Spacing => unless_zero(wave.spacing),
            Self::Repeats if wave.endless => ENDLESS.to_owned(),
            Self::Repeats => unless_zero(wave.repeats.into()),
            Self::Every => unless_zero(wave.every),
            Self::Growth => unless_zero(wave.growth),
        }
    }

    /// Puts typed text into a wave, or says what to type instead. Empty text is the default.
    pub fn write(&self, wave: &mut Wave, text: &str) -> Result<(), String> {
        let text = text.trim();
        match self {
            _ if text == self.text(wave) => {}
            Self::Name => wave.name = text.to_owned(),
            Self::Time => wave.at = seconds(text)?,
            Self::After => wave.after = choose(&AFTER, text).ok_or("type Start or Cleared")?,
            Self::WaitFor => wave.wait_for = list(text).map(String::from).collect(),
            Self::Side => Lane::Side(choose(&SIDES, text).ok_or("type Left, Right, Both or Random")?).take(wave),
            Self::Marker if text.contains(',') => take_lanes(wave, list(text).map(String::from).collect()),
            Self::Marker => Lane::Marker(text.to_owned()).take(wave),
            Self::Lanes(lanes) => {
                take_lanes(wave, list(text).map(|lane| complete(lanes, lane)).collect::<Result<_, _>>()?);
            }
            Self::Enemy(name) => {
                let (least, most) =
                    text.split_once(['-', '–']).filter(|(least, _)| !least.is_empty()).unwrap_or((text, text));
                let (least, most) = (whole(least)?, whole(most)?);
                wave.set_range(
                    name,
                    least,
                    Some(most).filter(|&most| most >= least).ok_or("type the least first, as in 2-5")?,
                );
            }
            Self::Budget | Self::Pool(_) if text.is_empty() => wave.draw = None,
            Self::Budget => {
                let budget = amount(text)?;
                wave.draw.get_or_insert_default().budget = budget;
            }
            Self::Pool(enemies) => {
                wave.draw = Some(pool(text, enemies, wave.draw.as_ref().map_or(10.0, |draw| draw.budget))?.into());
            }
            Self::Spacing => wave.spacing = seconds(text)?,
            Self::Repeats if !text.is_empty() && ENDLESS.starts_with(&text.to_lowercase()) => {
                (wave.endless, wave.repeats) = (true, 0);
            }
            Self::Repeats => (wave.endless, wave.repeats) = (false, whole(text)?),
            Self::Every => wave.every = seconds(text)?,
            Self::Growth => wave.growth = amount(text)?,
        }
        Ok(())
    }
}

fn take_lanes(wave: &mut Wave, lanes: Vec<String>) {
    (wave.side, wave.marker, wave.lanes) = (None, String::new(), lanes);
}

fn pool_text(draw: &Draw) -> String {
    let entries = draw.pool.iter().map(|(enemy, weight)| match draw.unlock.get(enemy) {
        Some(seconds) => format!("{enemy} {weight} from {seconds}"),
        None => format!("{enemy} {weight}"),
    });
    entries.collect::<Vec<_>>().join(", ")
}

fn pool(text: &str, enemies: &[String], budget: f64) -> Result<Draw, String> {
    let mut draw = Draw { budget, ..Draw::default() };
    for entry in list(text) {
        let (entry, unlock) = entry.rsplit_once(" from ").map_or((entry, None), |(entry, time)| (entry, Some(time)));
        let weighted = entry.rsplit_once(' ').filter(|_| !enemies.iter().any(|enemy| enemy == entry));
        let (enemy, weight) =
            weighted.and_then(|(enemy, weight)| Some((enemy, amount(weight).ok()?))).unwrap_or((entry, 1.0));
        let enemy = complete(enemies, enemy.trim())?;
        if let Some(time) = unlock {
            draw.unlock.set(&enemy, seconds(time.trim())?);
        }
        draw.pool.set(enemy, weight);
    }
    Ok(draw)
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The name that is `text`, or else the only one that begins with it.
fn complete(names: &[String], text: &str) -> Result<String, String> {
    let mut begun = names.iter().filter(|name| name.to_lowercase().starts_with(&text.to_lowercase()));
    let name = names.iter().find(|name| *name == text).or_else(|| begun.next().filter(|_| begun.next().is_none()));
    name.cloned().ok_or_else(|| format!("type one of {} for `{text}`", names[..names.len().min(8)].join(", ")))
}

/// The first option that begins with `text`.
fn choose<T: Copy + Default>(options: &[(T, &str)], text: &str) -> Option<T> {
    let begins = |(_, name): &&(T, &str)| name.to_lowercase().starts_with(&text.to_lowercase());
    if text.is_empty() { Some(T::default()) } else { options.iter().find(begins).map(|&(option, _)| option) }
}

fn whole(text: &str) -> Result<u32, &'static str> {
    if text.is_empty() { Ok(0) } else { text.trim().parse().map_err(|_| "type a whole number from 0") }
}

fn amount(text: &str) -> Result<f64, &'static str> {
    if text.is_empty() {
        Ok(0.0)
    } else {
        parse_number(text).filter(|&number| number >= 0.0).ok_or("type a number from 0")
    }
}

/// Reads seconds, `m:ss` or `h:mm:ss`.
pub fn seconds(text: &str) -> Result<f64, String> {
    let (larger, seconds) = text.rsplit_once(':').unwrap_or(("0", text));
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    match (hours.parse::<u32>(), minutes.parse::<u32>(), amount(seconds)) {
        (Ok(hours), Ok(minutes), Ok(seconds)) => Ok(f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + seconds),
        _ => Err("type seconds, as in 12.5 or 1:30".into()),
    }
}

//! Reads the cells that tell when, where and how a row's enemies come.

use super::group::Group;
use crate::Value;
use crate::import::Fault;
use crate::import::waves::cells::nested::{field, members};
use crate::import::waves::cells::numbers::{Numbers, unreadable};
use crate::import::waves::cells::values::{after, flag, names, properties, side, value};
use crate::import::waves::map::layout::Mapped;
use crate::import::waves::meaning::Meaning;
use crate::import::words::{is_one_of, key, quoted};
use crate::rounding::rounded;
use crate::waves::Draw;

pub(super) struct Settings {
    pub numbers: Numbers,
    pub markers: bool,
    pub is_export: bool,
}

impl Settings {
    /// `text` is the cell without padding, and `name` the same as a name.
    pub fn read(&self, group: &mut Group, column: &Mapped, text: &str, name: &str) -> Result<(), Fault> {
        let (Group { wave, waits, .. }, numbers) = (group, self.numbers);
        let seconds = || numbers.seconds(text, column.unit.unwrap_or_default());
        let Some(meaning) = &column.meaning else { return Ok(()) };
        match meaning {
            Meaning::Time if text.starts_with('+') => {
                return Err(unreadable(text, "a time from the start", "remove the `+`, or map the column to `gap`"));
            }
            Meaning::Time | Meaning::Gap => wave.at = sum(wave.at, seconds()?),
            Meaning::Delay => waits.delay = sum(waits.delay, seconds()?),
            Meaning::Pause => waits.pause = seconds()?,
            Meaning::Until => waits.until = Some(seconds()?),
            Meaning::Duration => waits.duration = Some(seconds()?),
            Meaning::After => wave.after = after(text)?,
            Meaning::Side if self.markers => {
                return Err(Fault::new(
                    format!("{} is a side, and an encounter has none", quoted(text)),
                    "map the column to `marker`",
                ));
            }
            Meaning::Side => wave.side = Some(side(text)?),
            Meaning::Marker if self.markers => wave.marker = name.into(),
            Meaning::Marker if !text.is_empty() => {
                return Err(Fault::new(
                    format!("{} is a marker, and a mission has none", quoted(text)),
                    "map the column to `lane`",
                ));
            }
            Meaning::Lane if !self.is_export && (text == "*" || is_one_of(&key(text), "all any both random")) => {
                wave.lanes.clear();
            }
            Meaning::Lane => match &mut names(text)?[..] {
                [tag] if self.markers && !self.is_export => wave.marker = std::mem::take(tag),
                lanes => wave.lanes = lanes.to_vec(),
            },
            Meaning::Spacing => wave.spacing = seconds()?,
            Meaning::Rate => {
                wave.spacing =
                    Some(numbers.number(text)?).filter(|&rate| rate != 0.0).map_or(0.0, |rate| rounded(1.0 / rate));
            }
            Meaning::Every => wave.every = seconds()?,
            Meaning::Quicken => wave.quicken = seconds()?,
            Meaning::MinEvery => wave.min_every = seconds()?,
            Meaning::Repeats => wave.repeats = numbers.count(text)?,
            Meaning::Name => wave.name = name.into(),
            Meaning::Event => wave.event = name.into(),
            Meaning::WaitFor => wave.wait_for = names(text)?,
            Meaning::Chance => wave.chance = numbers.share(text)?,
            Meaning::Growth => wave.growth = numbers.share(text)?,
            Meaning::Strength => wave.strength = numbers.share(text)?,
            Meaning::StrengthGrowth => wave.strength_growth = numbers.share(text)?,
            Meaning::Endless => wave.endless = flag(text)?,
            Meaning::Boss => wave.boss = flag(text)?,
            Meaning::Cap => wave.cap = Some(numbers.count(text)?).filter(|&cap| cap > 0),
            Meaning::Budget => wave.draw.get_or_insert_default().budget = numbers.number(text)?,
            Meaning::Pool => self.pool(wave.draw.get_or_insert_default(), text)?,
            Meaning::Unlock => {
                wave.draw.get_or_insert_default().unlock = self.numbers_by_name(text)?.into_iter().collect();
            }
            Meaning::Properties => wave.properties.extend(std::mem::take(&mut *properties(text)?)),
            Meaning::Property(property) => {
                let number = numbers.number(text).ok().filter(|_| text.contains(','));
                wave.properties.set(property, number.map_or_else(|| value(name), Value::Number));
            }
            _ => {}
        }
        Ok(())
    }

    /// `{"rat": 3}`, `rat:3, bat:1`, a whole `draw`, or the list of an export.
    fn pool(&self, draw: &mut Draw, text: &str) -> Result<(), Fault> {
        if let Ok(whole) = serde_json::from_str(text) {
            *draw = whole;
            return Ok(());
        }
        let entries = members(text).unwrap_or_default();
        let entries: Vec<_> = entries
            .iter()
            .filter(|entry| entry.is_nested)
            .map(|entry| members(&entry.text))
            .collect::<Result<_, _>>()?;
        if entries.is_empty() {
            draw.pool = self.numbers_by_name(text)?.into_iter().collect();
        }
        for fields in entries {
            let enemy = field(&fields, "enemy").or(field(&fields, "id")).ok_or_else(|| unlike(text))?;
            let number = |name, default| field(&fields, name).map_or(Ok(default), |text| self.numbers.number(text));
            draw.pool.set(enemy, number("weight", 1.0)?);
            draw.unlock
                .extend(Some(number("unlock", 0.0)?).filter(|&time| time != 0.0).map(|time| (enemy.into(), time)));
        }
        Ok(())
    }

    fn numbers_by_name(&self, text: &str) -> Result<Vec<(String, f64)>, Fault> {
        if let Ok(entries) = serde_json::from_str::<crate::Named<f64>>(text) {
            return Ok(entries.iter().map(|(name, &number)| (name.into(), number)).collect());
        }
        let entry = |item: String| match item.rsplit_once([':', '=']) {
            Some((name, number)) => Ok((name.trim().into(), self.numbers.number(number)?)),
            None => Ok((item, 1.0)),
        };
        names(text).map_err(|_| unlike(text))?.into_iter().map(entry).collect()
    }
}

fn unlike(text: &str) -> Fault {
    unreadable(text, "a list of enemies with numbers", "write it as `rat: 3, bat: 1`")
}

/// A time that nothing is added to keeps every digit.
pub(super) fn sum(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { a + b } else { rounded(a + b) }
}

//! Numbers, counts and times as people and spreadsheets write them.

use std::borrow::Cow;

use super::nested::members;
use crate::import::Fault;
use crate::import::waves::unit::Unit;
use crate::import::words::{key, plain, quoted};
use crate::rounding::rounded;
use crate::waves::MAX_SECONDS;

/// Reads the numbers of one table.
#[derive(Clone, Copy, Default)]
pub(in crate::import::waves) struct Numbers {
    /// The decimal mark, if some cell of the table shows which it is.
    pub decimal: Option<char>,
}

impl Numbers {
    /// The decimal mark that `text` shows beyond doubt.
    pub fn decimal_mark(text: &str) -> Option<char> {
        let (before, after) = text.rsplit_once([',', '.'])?;
        let mark = char::from(text.as_bytes()[before.len()]);
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0 && !before.contains(mark) && !could_be_grouped(&text[..before.len() + 1 + digits])).then_some(mark)
    }

    pub fn number(self, text: &str) -> Result<f64, Fault> {
        let text = &*plain(text);
        let in_doubt = could_be_grouped(text);
        let decimal = match (Self::decimal_mark(text), self.decimal) {
            (Some(mark), _) => mark,
            (None, Some(mark)) if in_doubt => mark,
            (None, None) if in_doubt && text.contains(',') => {
                let (whole, fraction) = (text.replace(',', ""), text.replace(',', "."));
                let message = format!("{} could mean {whole} or {fraction}", quoted(text));
                return Err(Fault::new(message, "write it as one of those"));
            }
            _ if text.matches('.').count() > 1 => ',',
            _ => '.',
        };
        let number = ungrouped(text, decimal).and_then(|digits| digits.parse::<f64>().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| unreadable(text, "a number", "write one, such as 3"))
    }

    /// `3`, `3.0`, `x3` or `3×`.
    pub fn count(self, text: &str) -> Result<u32, Fault> {
        if let Ok(count) = text.parse() {
            return Ok(count);
        }
        let number = self.number(text);
        let number = number.or_else(|fault| self.number(text.trim_matches(['x', 'X', '×'])).map_err(|_| fault))?;
        if number.fract() != 0.0 || !(0.0..=u32::MAX.into()).contains(&number) {
            return Err(Fault::new(format!("{} is not a count", quoted(text)), "write a whole number from 0"));
        }
        Ok(number as u32)
    }

    /// A count, or the least and the most of `2-4`, `2..4` or `[2, 4]`.
    pub fn counts(self, text: &str) -> Result<(u32, Option<u32>), Fault> {
        let is_end = |name: &str| {
            ["min", "max", "from", "to", "low", "high", "x", "y"].iter().any(|word| key(name).starts_with(word))
        };
        self.count(text).map(|count| (count, None)).or_else(|fault| {
            let ends: Vec<String> = match members(text) {
                // Not such as `{"easy": 3, "hard": 6}`.
                Ok(ends) if !ends.iter().flat_map(|end| &end.name).all(|name| is_end(name)) => Vec::new(),
                Ok(ends) => ends.into_iter().map(|end| end.text.into()).collect(),
                Err(_) => ends(text).into_iter().flatten().map(String::from).collect(),
            };
            match ends.iter().map(|end| end.trim().parse::<u32>()).collect::<Vec<_>>()[..] {
                [Ok(least), Ok(most)] if least <= most => Ok((least, (least < most).then_some(most))),
                _ => Err(fault),
            }
        })
    }

    /// `0.25` or `25%`.
    pub fn share(self, text: &str) -> Result<f64, Fault> {
        text.strip_suffix('%').map_or_else(|| self.number(text), |percent| Ok(self.number(percent)? / 100.0))
    }

    /// `75`, `1:15`, `0:01:15`, `75 s` or `1m 15s`. A bare number is in `unit`.
    pub fn seconds(self, text: &str, unit: Unit) -> Result<f64, Fault> {
        let text = &*plain(text);
        let not_a_time =
            || unreadable(text, "a time", "write seconds, such as 75, or minutes and seconds, such as 1:15");
        let seconds = if text.contains(':') {
            self.clock(text, unit).ok_or_else(not_a_time)?
        } else {
            // Nobody writes thousandths of a millisecond.
            let grouped = unit == Unit::Milliseconds && could_be_grouped(text);
            match if grouped { self.number(&text.replace([',', '.'], "")) } else { self.number(text) } {
                Ok(amount) => unit.in_seconds(amount),
                Err(doubt) if could_be_grouped(text) => return Err(doubt),
                Err(_) => self.with_units(text).ok_or_else(not_a_time)?,
            }
        };
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            let remedy = format!("use from 0 to {MAX_SECONDS} seconds");
            return Err(Fault::new(format!("the time {} is out of range", quoted(text)), remedy));
        }
        Ok(seconds + 0.0)
    }

    fn clock(self, text: &str, unit: Unit) -> Option<f64> {
        let (clock, fraction) = text.split_once([',', '.']).unwrap_or((text, "0"));
        let mut total = 0u64;
        let parts = clock.split(':').count();
        for (index, part) in clock.split(':').enumerate() {
            let part = part.trim().parse::<u32>().ok().filter(|&part| parts <= 3 && (index == 0 || part < 60))?;
            total = total * 60 + u64::from(part);
        }
        // Through text, so that 1:15.1 is the same number as 75.1.
        let seconds: f64 = format!("{total}.{fraction}").parse().ok()?;
        Some(match (unit == Unit::Hours, parts) {
            (true, 2) => seconds * 60.0,
            // A spreadsheet takes `23:30` for a time of day, and makes `24:30:00` of `24:30`.
            (false, 3) if seconds >= 86_400.0 && seconds % 60.0 == 0.0 => seconds / 60.0,
            _ => seconds,
        })
    }

    fn with_units(self, mut text: &str) -> Option<f64> {
        let (mut total, mut last) = (None, None);
        while !text.is_empty() {
            let (amount, rest) =
                text.split_at(text.find(|c: char| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(text.len()));
            let (name, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            let unit = match name.trim() {
                "'" | "′" | "’" => Unit::Minutes,
                "\"" | "''" | "′′" | "”" => Unit::Seconds,
                "" if last == Some(Unit::Minutes) => Unit::Seconds,
                name => Unit::named(&key(name)).filter(|unit| {
                    !matches!(unit, Unit::Frames(_)) && name.trim_end_matches('.').chars().all(char::is_alphabetic)
                })?,
            };
            total = Some(rounded(total.unwrap_or(0.0) + unit.in_seconds(self.number(amount).ok()?)));
            (text, last) = (rest, Some(unit));
        }
        total
    }
}

/// Whether `text` is a number or a time of some kind.
pub(in crate::import::waves) fn is_numeric(text: &str) -> bool {
    let numbers = Numbers { decimal: Some('.') };
    text.contains(char::is_numeric)
        && !text.starts_with(|first: char| first.is_ascii_alphabetic())
        && (numbers.number(text).is_ok() || numbers.seconds(text, Unit::Seconds).is_ok())
}

/// `1,250` or `1.250`: a thousand and more in one country, and one and a quarter in the next.
fn could_be_grouped(text: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once([',', '.']).is_some_and(|(before, after)| {
        after.len() == 3
            && (1..=3).contains(&before.len())
            && !before.starts_with('0')
            && digits(before)
            && digits(after)
    })
}

/// The number as Rust reads it, if its other marks part groups of three digits.
fn ungrouped(text: &str, decimal: char) -> Option<Cow<'_, str>> {
    let is_grouping = |c: char| c != decimal && matches!(c, ',' | '.' | ' ' | '\'' | '’');
    if !text.contains(is_grouping) && decimal == '.' {
        return Some(text.into());
    }
    let (whole, fraction) = text.split_once(decimal).map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let mut groups = whole.split(is_grouping);
    let first = groups.next()?;
    let is_sound = groups.all(|group| group.len() == 3 && (1..=3).contains(&first.len()));
    let point = if fraction.is_some() { "." } else { "" };
    is_sound.then(|| [&whole.replace(is_grouping, ""), point, fraction.unwrap_or_default()].concat().into())
}

/// The fault of a cell that is not `wanted`, with the cause if a spreadsheet is to blame.
pub(in crate::import::waves) fn unreadable(text: &str, wanted: &str, remedy: &str) -> Fault {
    let is_date = |mark| text.split(mark).filter(|part| part.starts_with(|c: char| c.is_ascii_digit())).count() == 3;
    let (what, remedy) = if text.is_empty() {
        return Fault::new(format!("the cell is empty, and needs {wanted}"), remedy);
    } else if text.starts_with('#') && text.len() > 3 && !text.contains(char::is_lowercase) || text.starts_with("Err:")
    {
        ("a spreadsheet's error, not", "mend the formula in that cell, and save again")
    } else if text.starts_with('=') {
        ("a formula with no result, not", "open the file in a spreadsheet, and save it again")
    } else if ['-', '/', '.'].into_iter().any(is_date) {
        ("a date, not", "format the column as numbers, and type the value again")
    } else {
        ("not", remedy)
    };
    Fault::new(format!("{} is {what} {wanted}", quoted(text)), remedy)
}

/// The two ends of `4-6`, `4..6` or `0:30 to 1:00`.
pub(in crate::import::waves) fn ends(text: &str) -> Option<[&str; 2]> {
    let (first, last) = ["..", " to ", "-", "–", "~"].iter().find_map(|mark| text.split_once(mark))?;
    Some([first, last].map(str::trim))
}

/// The two times of a span. In `1-2 min`, both are minutes.
pub(in crate::import::waves) fn span(text: &str) -> Option<[String; 2]> {
    let [start, end] = ends(text)?;
    let is_bare = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | ',');
    let unit = Some(end.trim_start_matches(is_bare))
        .filter(|unit| start.chars().all(is_bare) && Unit::named(&key(unit)).is_some());
    Some([[start, unit.unwrap_or_default()].concat(), end.into()])
}

/// The numbers of `3`, `4-6` or `3, 5, 8-9`. They must rise, and a range has at most a thousand.
pub(in crate::import::waves) fn numbers_in(text: &str) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    for part in text.split([',', ';', '&', '/']).map(str::trim) {
        match ends(part).map(|ends| ends.map(str::parse::<u32>)) {
            Some([Ok(first), Ok(last)]) if first < last && last - first < 1000 => numbers.extend(first..=last),
            _ => numbers.push(part.parse().ok()?),
        }
    }
    numbers.is_sorted_by(|a, b| a < b).then_some(numbers)
}

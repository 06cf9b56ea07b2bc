//! Reads the cells that tell when, where and how a row's enemies come.

use crate::Value;
use crate::import::Fault;
use crate::import::sheets::Rules;
use crate::import::waves::cells::nested::{field, members};
use crate::import::waves::cells::numbers::{Numbers, is_numeric, numbers_in, span, unreadable};
use crate::import::waves::cells::values::{after, flag, is_nothing, names, parts, properties, side, value};
use crate::import::waves::map::layout::{Layout, Mapped};
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::Line;
use crate::import::waves::refusal::Refusal;
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key, quoted};
use crate::rounding::rounded;
use crate::waves::{Draw, Wave};

/// Enemies that arrive together, before their place in time is settled.
#[derive(Default, PartialEq)]
pub(super) struct Group {
    /// Its `at` is that of the times or the gaps alone.
    pub wave: Wave,
    pub waits: Waits,
    /// What the wave columns call it. It may be empty.
    pub label: Box<str>,
    /// The row of the file that it begins on.
    pub number: usize,
    /// Its wave's place among the waves, once they are ranked.
    pub rank: u64,
}

/// The times of a row that a wave has no field for. 0 means none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Waits {
    pub delay: f64,
    /// The part of that which is not its whole wave's.
    pub own_delay: f64,
    pub pause: f64,
    pub group_pause: f64,
    pub lasts: f64,
    pub duration: f64,
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.wave.enemies().next().is_none()
    }

    /// All of it but its enemies and its place in the table.
    pub fn settings(&self) -> Self {
        let Wave { name, wait_for, event, marker, lanes, properties, draw, .. } = &self.wave;
        let (name, wait_for, event, marker) = (name.clone(), wait_for.clone(), event.clone(), marker.clone());
        let (lanes, properties, spawns) = (lanes.clone(), properties.clone(), Vec::new());
        let draw = draw
            .as_ref()
            .filter(|draw| draw.budget > 0.0)
            .map(|draw| Draw { budget: draw.budget, ..Draw::default() }.into());
        let wave = Wave { name, wait_for, event, marker, lanes, properties, spawns, draw, ..self.wave };
        Self { wave, waits: self.waits, ..Self::default() }
    }
}

pub(super) struct Settings<'a> {
    layout: &'a Layout<'a>,
    /// The columns that it reads. One that needs another's value comes after it.
    columns: Vec<&'a Mapped<'a>>,
    /// The column of times that every row must fill.
    time: Option<&'a Mapped<'a>>,
    pub numbers: Numbers,
    markers: bool,
    is_rate_a_pulse: bool,
    /// Whether its chances run up to 100.
    is_in_percent: bool,
}

impl<'a> Settings<'a> {
    pub fn new<'l>(
        layout: &'a Layout<'a>,
        lines: impl Iterator<Item = Line<'l>> + Clone,
        options: &WaveOptions,
    ) -> Self {
        use Meaning::*;
        let of = |test: fn(&Meaning) -> bool| {
            layout.columns.iter().filter(move |column| column.meaning.as_ref().is_some_and(test))
        };
        let numeric =
            of(|own| own.is_seconds() || matches!(own, Count | CountOf(_) | Chance | Growth | Strength | Budget));
        let cells = numeric.flat_map(|column| lines.clone().map(|line| line.cells.get(column.index)));
        let shown = || { cells }.find_map(|text| Numbers::decimal_mark(text).filter(|_| is_numeric(text)));
        let numbers = Numbers { decimal: if layout.table.source.is_json { Some('.') } else { shown() } };
        let mut columns: Vec<_> =
            of(|own| !own.is_of_enemies() && !matches!(own, Wave | Mission | Enabled | Disabled | Ignore)).collect();
        columns.sort_by_key(|column| matches!(column.meaning, Some(Until | MaxSpacing)));
        let time = of(|own| matches!(own, Time | Gap)).next().filter(|time| time.depth <= layout.table.top());
        let is_rate_a_pulse = layout.pulse().is_some_and(|column| column.means(&Rate));
        let is_in_percent = !layout.table.is_export && layout.with(&Chance).any(Mapped::is_in_percent);
        Self { layout, columns, time, numbers, markers: options.markers, is_rate_a_pulse, is_in_percent }
    }

    pub fn lacks_time(&self, line: Line) -> bool {
        self.time.is_some_and(|time| line.cells.get(time.index).is_empty())
    }

    /// Whether one column gives the time of each of `lines`, and none is before the line above.
    pub fn is_in_order<'l>(&self, lines: impl Iterator<Item = Line<'l>>) -> bool {
        let clocks = self.columns.iter().filter(|own| own.means(&Meaning::Time) || own.means(&Meaning::Gap)).count();
        self.time.filter(|_| clocks == 1).is_some_and(|time| {
            let seconds = |line: Line| self.numbers.seconds(line.cells.get(time.index), time.unit.unwrap_or_default());
            lines.flat_map(seconds).is_sorted()
        })
    }

    pub fn is_blank(&self, line: Line) -> bool {
        self.columns.iter().all(|column| line.cells.get(column.index).is_empty())
    }

    /// The row's group, with no enemies yet. It takes what it leaves blank from the group that it continues.
    pub fn read(&self, line: Line, continued: Option<&Group>) -> Result<Group, Refusal> {
        use Meaning::*;
        let (mut group, mut timed) = (continued.map_or_else(Group::default, Group::settings), None::<&Mapped>);
        // The parts of a delay add up, but not with those of the row above.
        if continued.is_some() && self.layout.with(&Delay).any(|column| !line.cells.get(column.index).is_empty()) {
            (group.waits.delay, group.waits.own_delay) = (0.0, 0.0);
        }
        for &column in &self.columns {
            let text = line.cells.get(column.index);
            let is_needed = self.time.is_some_and(|time| time.index == column.index) && continued.is_none();
            // In an export, `none` and `-` are names.
            let is_name = self.layout.table.is_export
                && matches!(column.meaning, Some(Marker | Name | Event | Lane | WaitFor))
                && !line.cells.raw(column.index).is_empty();
            if is_nothing(text) && !is_needed && !is_name {
                continue;
            }
            let result = match timed.filter(|first| column.means(&Time) && first.list == column.list) {
                Some(first) => self.compare_times(line, first, column),
                None => self.read_cell(&mut group, column, text, self.layout.table.name(line, column)),
            };
            timed = timed.or(column.means(&Time).then_some(column));
            // Beside `left` and `right`, other words are lanes.
            let is_lane = column.is_taken_for(&Side) && text.starts_with(char::is_alphabetic);
            let answer = || is_lane.then(|| Choice::Meaning(column.heading.clone(), Lane));
            result.map_err(|fault| in_column(column)(Refusal::doubt(fault, answer())))?;
        }
        Ok(group)
    }

    fn compare_times(&self, line: Line, first: &Mapped, second: &Mapped) -> Result<(), Fault> {
        let seconds = |own: &Mapped| self.numbers.seconds(line.cells.get(own.index), own.unit.unwrap_or_default());
        if (seconds(first)? - seconds(second)?).abs() < 1.0 {
            return Ok(());
        }
        let message =
            format!("{} is not the time that column {} gives", quoted(line.cells.get(second.index)), first.label());
        Err(Fault::new(message, "correct it, or map one of the two to `ignore`"))
    }

    /// `text` is the cell without padding, and `name` the same as a name.
    fn read_cell(&self, group: &mut Group, column: &Mapped, text: &str, name: &str) -> Result<(), Fault> {
        let is_export = self.layout.table.is_export;
        let (Group { wave, waits, .. }, numbers) = (group, self.numbers);
        let in_seconds = |text: &str| numbers.seconds(text, column.unit.unwrap_or_default());
        let seconds = || in_seconds(text);
        let Some(meaning) = &column.meaning else { return Ok(()) };
        match meaning {
            Meaning::Time if text.starts_with('+') => {
                return Err(unreadable(text, "a time from the start", "remove the `+`, or map the column to `gap`"));
            }
            Meaning::Time | Meaning::Gap => wave.at = sum(wave.at, seconds()?),
            Meaning::Delay => {
                waits.delay = sum(waits.delay, seconds()?);
                if Some(column.depth) >= self.layout.enemy_depth() {
                    waits.own_delay = sum(waits.own_delay, seconds()?);
                }
            }
            Meaning::Pause => waits.pause = seconds()?,
            Meaning::GroupPause => waits.group_pause = seconds()?,
            Meaning::Lasts => waits.lasts = seconds()?,
            Meaning::Until if seconds()? < wave.at => {
                return Err(Fault::new("the row ends before it begins", "make the times count up from the start"));
            }
            Meaning::Until => waits.duration = seconds()? - wave.at,
            Meaning::Duration => waits.duration = seconds()?,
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
            Meaning::Lane
                if !is_export && (matches!(text, "*" | "?" | "-1") || is_one_of(&key(text), "all any both random")) =>
            {
                wave.lanes.clear();
            }
            // Beside `2-1`, `1-2` is a name too.
            Meaning::Lane
                if !is_export
                    && let Some(lanes @ [_, _, ..]) = numbers_in(text).as_deref()
                    && column.has_ranges() =>
            {
                wave.lanes = lanes.iter().map(u32::to_string).collect();
            }
            Meaning::Lane
                if !is_export
                    && text.contains('/')
                    && parts(text).iter().all(|part| column.values.iter().any(|own| own == part)) =>
            {
                wave.lanes = parts(text).into_iter().map(String::from).collect();
            }
            Meaning::Lane => match &mut names(text)?[..] {
                [tag] if self.markers && !is_export => wave.marker = std::mem::take(tag),
                lanes => wave.lanes = lanes.to_vec(),
            },
            Meaning::Spacing => {
                let mean =
                    |least: &str, most: &str| Ok::<_, Fault>(rounded(in_seconds(least)?.midpoint(in_seconds(most)?)));
                let listed = members(text);
                wave.spacing = match (listed.as_deref(), &span(text)) {
                    (Ok([only]), _) => in_seconds(&only.text)?,
                    (Ok([least, most]), _) => mean(&least.text, &most.text)?,
                    (_, Some([least, most])) => seconds().or_else(|fault| mean(least, most).map_err(|_| fault))?,
                    _ => seconds()?,
                };
            }
            Meaning::MaxSpacing => wave.spacing = rounded(wave.spacing.midpoint(seconds()?)),
            Meaning::Rate => {
                let per = text.split_once('/').or_else(|| text.split_once(" per "));
                let text =
                    per.filter(|own| Unit::named(&key(own.1)) == Some(Unit::Seconds)).map_or(text, |own| own.0.trim());
                *(if self.is_rate_a_pulse { &mut wave.every } else { &mut wave.spacing }) =
                    Some(numbers.number(text)?).filter(|&rate| rate != 0.0).map_or(0.0, |rate| rounded(1.0 / rate));
            }
            Meaning::Every => wave.every = seconds()?,
            Meaning::Quicken => wave.quicken = seconds()?,
            Meaning::MinEvery => wave.min_every = seconds()?,
            // `x2` is twice in all.
            Meaning::Repeats if text.contains(['x', 'X', '×']) => {
                wave.repeats = numbers.count(text)?.saturating_sub(1);
            }
            Meaning::Repeats => wave.repeats = numbers.count(text)?,
            Meaning::Name => wave.name = name.into(),
            Meaning::Event => wave.event = name.into(),
            Meaning::WaitFor => wave.wait_for = names(text)?,
            Meaning::Chance if self.is_in_percent && !text.ends_with('%') => {
                wave.chance = numbers.number(text)? / 100.0;
            }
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

/// The wait before the first wave of the level that has `lines`.
pub(super) fn lead_in<'l>(layout: &Layout, mut lines: impl Iterator<Item = Line<'l>>) -> Result<f64, Refusal> {
    let Some(column) = layout.with(&Meaning::LeadIn).next() else { return Ok(0.0) };
    let text = lines.find_map(|line| Some(line.cells.get(column.index)).filter(|text| !is_nothing(text)));
    Numbers::default().seconds(text.unwrap_or("0"), column.unit.unwrap_or_default()).map_err(in_column(column))
}

/// What the table says of all its waves: in the first row that fills each such column, or beside its list.
pub(super) fn rules(layout: &Layout) -> Result<Rules, Refusal> {
    let (mut rules, numbers) = (layout.table.source.rules.clone(), Numbers { decimal: Some('.') });
    let first = |meaning| layout.with(meaning).find_map(|column| Some((column, column.values.first()?)));
    if let Some((column, text)) = first(&Meaning::TotalCap) {
        rules.cap = Some(numbers.count(text).map_err(in_column(column))?).filter(|&cap| cap > 0);
    }
    if let Some((column, text)) = first(&Meaning::PerPlayer) {
        let factors = names(text).and_then(|factors| factors.iter().map(|factor| numbers.number(factor)).collect());
        rules.per_player = factors.map_err(in_column(column))?;
    }
    Ok(rules)
}

pub(super) fn in_column<'a, E: Into<Refusal>>(column: &'a Mapped) -> impl Fn(E) -> Refusal + 'a {
    |error| error.into().within(format_args!("column {}", column.label()))
}

fn unlike(text: &str) -> Fault {
    unreadable(text, "a list of enemies with numbers", "write it as `rat: 3, bat: 1`")
}

/// A time that nothing is added to keeps every digit.
pub(super) fn sum(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { a + b } else { rounded(a + b) }
}

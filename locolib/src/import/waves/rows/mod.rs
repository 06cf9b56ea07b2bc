//! Turns a table's rows into waves.

mod finish;
mod sift;

use std::collections::{BTreeMap, HashMap};

use super::cells::{self, is_nothing};
use super::enemies::Enemies;
use super::layout::{Column, Layout};
use super::nested::Node;
use super::numbers::{Numbers, is_numeric, unreadable};
use super::{ImportedWaves, Meaning, WaveOptions};
use crate::import::sheets::{Place, Row, Sheet};
use crate::import::words::quoted;
use crate::import::{Fault, ImportError};
use crate::rounding::rounded;
use crate::waves::{After, Spawn, Wave, WaveSide};

pub(super) fn read(
    sheet: &Sheet,
    layout: &Layout,
    enemies: &mut Enemies,
    options: &WaveOptions,
) -> Result<ImportedWaves, ImportError> {
    if sheet.is_wave_list && layout.columns.is_empty() {
        return Ok(ImportedWaves::default());
    }
    ImportError::check(layout.faults.clone())?;
    let mut reader = Reader::new(sheet, layout, enemies, options)?;
    let mut faults = Vec::new();
    for row in sheet.rows(layout.first) {
        if let Err(fault) = reader.row(row) {
            faults.push(fault.within(Place(row.number)));
            if faults.len() == ImportError::MAX_FAULTS {
                break;
            }
        }
    }
    ImportError::check(faults)?;
    reader.finish()
}

struct Reader<'a, 'e> {
    sheet: &'a Sheet,
    layout: &'a Layout<'a>,
    enemies: &'a mut Enemies<'e>,
    options: &'a WaveOptions,
    numbers: Numbers,
    /// Whether it has every column of an export. Then empty waves and counts of 0 are meant, and are kept.
    is_export: bool,
    /// Columns of names, each with its column of counts.
    pairs: Vec<(&'a Column<'a>, Option<&'a Column<'a>>)>,
    /// The columns that each count one enemy.
    wide: Vec<(&'a Column<'a>, usize)>,
    /// The columns that tell when, where and how a wave comes.
    settings: Vec<(&'a Column<'a>, &'a Meaning)>,
    time: &'a Column<'a>,
    label: Option<usize>,
    /// The column that names missions, and the key of the one that is wanted.
    mission: Option<(usize, String)>,
    in_other_mission: bool,
    waves: Vec<Wave>,
    /// Each wave's first row and label.
    origins: Vec<(usize, &'a str)>,
    /// The wave that the row above belongs to.
    last: Option<usize>,
    /// The sum of the gaps so far.
    clock: f64,
    /// Where rows may come in any order: the wave that each time and side has so far.
    by_moment: Option<HashMap<(u64, Option<WaveSide>), usize>>,
    /// The rows that each note concerns.
    notes: BTreeMap<&'static str, Vec<usize>>,
}

/// An enemy and its count.
type Counted = (usize, u32);

impl<'a, 'e> Reader<'a, 'e> {
    fn new(
        sheet: &'a Sheet,
        layout: &'a Layout<'a>,
        enemies: &'a mut Enemies<'e>,
        options: &'a WaveOptions,
    ) -> Result<Self, Fault> {
        use Meaning::*;
        let known = layout.columns.iter().filter_map(|column| Some((column, column.meaning.as_ref()?)));
        let numeric = known.clone().filter(|(_, meaning)| meaning.is_seconds() || meaning.is_count());
        let cells = numeric.flat_map(|(column, _)| sheet.rows(layout.first).map(|row| row.get(column.index)));
        let decimal = cells.filter_map(|text| Numbers::decimal_mark(text).filter(|_| is_numeric(text))).next();
        let mut wide = Vec::new();
        for (column, meaning) in known.clone() {
            if let CountOf(name) = meaning {
                wide.push((column, enemies.require(name)?));
            }
        }
        let mut counts = layout.with(&Count);
        let is_setting = |meaning: &Meaning| !meaning.is_count() && !matches!(meaning, Enemy | Wave | Mission | Ignore);
        let time = layout.with(&Time).chain(layout.with(&Gap)).next().expect("the layout has no faults");
        Ok(Self {
            sheet,
            layout,
            enemies,
            options,
            numbers: Numbers { decimal: decimal.or(sheet.is_json.then_some('.')) },
            is_export: sheet.is_wave_list
                || [After, Spacing, Repeats, Every, Properties].iter().all(|it| layout.has(it)),
            pairs: layout.with(&Enemy).map(|names| (names, counts.next())).collect(),
            wide,
            settings: known.filter(|(_, meaning)| is_setting(meaning)).collect(),
            time,
            label: layout.with(&Wave).next().map(|column| column.index),
            mission: sift::wanted_mission(sheet, layout, options)?,
            in_other_mission: false,
            waves: Vec::new(),
            origins: Vec::new(),
            last: None,
            clock: 0.0,
            by_moment: (!layout.has(&After)).then(HashMap::new),
            notes: BTreeMap::new(),
        })
    }

    fn note(&mut self, row: Row, note: &'static str) {
        self.notes.entry(note).or_default().push(row.number);
    }

    /// A name in a cell. An apostrophe before it keeps a spreadsheet from taking it for a formula.
    fn name(&self, row: Row<'a>, column: &Column) -> &'a str {
        let raw = row.raw(column.index);
        let unguarded = raw.strip_prefix('\'').filter(|_| !self.sheet.is_json).unwrap_or(raw);
        if self.is_export { unguarded } else { unguarded.trim() }
    }

    fn row(&mut self, row: Row<'a>) -> Result<(), Fault> {
        if !self.is_wanted(row) {
            return Ok(());
        }
        self.check_width(row)?;
        let mut spawns = Vec::new();
        let is_one_enemy = self.spawns(row, &mut spawns)?;
        let label = self.label.map_or("", |column| row.get(column));
        let continued = self.last.filter(|&last| {
            let is_bare = || self.settings.iter().all(|(column, _)| row.get(column.index).is_empty());
            let is_labelled = !label.is_empty() && label == self.origins[last].1;
            is_one_enemy && row.get(self.time.index).is_empty() && (is_labelled || label.is_empty() && is_bare())
        });
        if let Some(last) = continued.filter(|_| label.is_empty()) {
            self.note(row, "joined to the wave above, for want of a time");
            self.add_spawns(last, spawns);
            return Ok(());
        }
        let wave = self.wave(row, label, continued.is_some())?;
        if spawns.is_empty() && !self.is_export && !is_one_enemy {
            self.note(row, "skipped, for want of enemies");
            return Ok(());
        }
        let moment = (wave.at.to_bits(), wave.side);
        let earlier = self.by_moment.as_ref().and_then(|waves| waves.get(&moment).copied());
        let joined = [self.last, earlier].into_iter().flatten().find(|&index| {
            let (other, other_label) = (&self.waves[index], self.origins[index].1);
            // Two unlabelled rows that each wait for the one above are two waves.
            let may_join = is_one_enemy && (wave.after == After::Start || !label.is_empty() || self.label.is_some());
            may_join && (label == other_label || label.is_empty()) && have_same_settings(other, &wave)
        });
        let index = joined.unwrap_or(self.waves.len());
        if joined.is_none() {
            if wave.side.is_none() && !self.is_export && self.layout.has(&Meaning::Side) && !self.options.markers {
                self.note(row, "on both sides, for want of a side");
            }
            self.waves.push(wave);
            self.origins.push((row.number, label));
            if let Some(waves) = self.by_moment.as_mut().filter(|_| is_one_enemy) {
                waves.insert(moment, index);
            }
        }
        self.add_spawns(index, spawns);
        Ok(())
    }

    fn add_spawns(&mut self, index: usize, mut spawns: Vec<Counted>) {
        let wave = &mut self.waves[index];
        // The order of columns, or of a JSON map, says nothing unless the enemies come one by one.
        let is_unordered = !self.wide.is_empty() || self.sheet.is_json && !self.is_export;
        if is_unordered && wave.spacing == 0.0 {
            spawns.sort_by_key(|&(enemy, _)| enemy);
        }
        let kept = spawns.into_iter().filter(|&(_, count)| count > 0 || self.is_export);
        wave.spawns.extend(kept.map(|(enemy, count)| Spawn::new(self.enemies.name(enemy), count)));
        self.last = Some(index);
    }

    /// Reads the row's enemies. Tells whether it names just one, and so may share its wave with other rows.
    fn spawns(&mut self, row: Row<'a>, spawns: &mut Vec<Counted>) -> Result<bool, Fault> {
        let mut is_single = self.wide.is_empty() && self.pairs.len() == 1;
        for &(column, enemy) in &self.wide {
            let text = row.get(column.index);
            let count = if is_nothing(text) { 0 } else { self.numbers.count(text).map_err(in_column(column))? };
            spawns.extend((count > 0).then_some((enemy, count)));
        }
        for index in 0..self.pairs.len() {
            let (names, counts) = self.pairs[index];
            let (name, count) = (self.name(row, names), counts.map_or("", |counts| row.get(counts.index)));
            let is_name = self.enemies.exactly(name).is_some() && (counts.is_none() || !count.is_empty());
            if !is_name && is_nothing(name.trim()) && (is_nothing(count) || count == "0") {
                is_single = false;
            } else if let Some(counts) = counts.filter(|_| {
                is_name || !Node::is_nested(name) || self.enemies.find(name).is_some() && !name.contains(',')
            }) {
                let enemy = self.enemies.require(name).map_err(in_column(names))?;
                spawns.push((enemy, self.numbers.count(count).map_err(in_column(counts))?));
            } else {
                let is_bare = !Node::is_nested(name) && self.enemies.find(name).is_some();
                is_single &= is_bare;
                if is_bare && !self.is_export {
                    self.note(row, "one enemy each, for want of a count");
                }
                self.list(name, spawns).map_err(in_column(names))?;
            }
        }
        Ok(is_single)
    }

    fn list(&mut self, text: &str, spawns: &mut Vec<Counted>) -> Result<(), Fault> {
        if Node::is_nested(text) {
            let mut found = |name: &str, count| self.enemies.require(name).map(|enemy| spawns.push((enemy, count)));
            return cells::nested_spawns(&Node::parse(text)?, self.numbers, &mut found);
        }
        for (name, count) in cells::typed_spawns(text, &|name| self.enemies.find(name).is_some()) {
            spawns.push((self.enemies.require(&name)?, count));
        }
        Ok(())
    }

    /// The row's wave, with no enemies yet. One that is `continued` takes what it leaves blank from the wave above.
    fn wave(&mut self, row: Row<'a>, label: &str, continued: bool) -> Result<Wave, Fault> {
        let above = self.last.map(|last| (&self.waves[last], self.origins[last].1));
        let mut wave = above.filter(|_| continued).map_or_else(Wave::default, |(above, _)| settings_of(above));
        let is_same_wave = !label.is_empty() && above.is_some_and(|(_, other)| other == label);
        for &(column, meaning) in &self.settings {
            let text = row.get(column.index);
            let is_needed = column.index == self.time.index && !continued;
            if is_needed || !is_nothing(text) || self.is_export && *meaning == Meaning::Marker {
                self.set(&mut wave, row, column, meaning).map_err(in_column(column))?;
            }
        }
        if self.time.means(&Meaning::Gap) && wave.after == After::Start && !continued {
            self.clock = if is_same_wave { self.clock } else { rounded(self.clock + wave.at) };
            wave.at = self.clock;
        }
        Ok(wave)
    }

    fn set(&self, wave: &mut Wave, row: Row<'a>, column: &Column, meaning: &Meaning) -> Result<(), Fault> {
        let text = row.get(column.index);
        let seconds = || self.numbers.seconds(text, column.unit);
        match meaning {
            Meaning::Time if text.starts_with('+') => {
                return Err(unreadable(text, "a time from the start", "remove the `+`, or map the column to `gap`"));
            }
            Meaning::Time | Meaning::Gap if column.index == self.time.index => wave.at = seconds()?,
            Meaning::Time if (seconds()? - wave.at).abs() >= 1.0 && !row.get(self.time.index).is_empty() => {
                let message = format!("{} is not the time that column {} gives", quoted(text), self.time.label());
                return Err(Fault::new(message, "map one of the two to `ignore`"));
            }
            Meaning::After => wave.after = cells::after(text)?,
            Meaning::Side if self.options.markers => {
                return Err(Fault::new(
                    format!("{} is a side, and an encounter has none", quoted(text)),
                    "map the column to `marker`",
                ));
            }
            Meaning::Side => wave.side = Some(cells::side(text)?),
            Meaning::Marker if self.options.markers => wave.marker = self.name(row, column).into(),
            Meaning::Marker if !text.is_empty() => {
                return Err(Fault::new(
                    format!("{} is a marker, and a mission has none", quoted(text)),
                    "give a side instead",
                ));
            }
            Meaning::Spacing => wave.spacing = seconds()?,
            Meaning::Every => wave.every = seconds()?,
            Meaning::Repeats => wave.repeats = self.numbers.count(text)?,
            Meaning::Properties => wave.properties.extend(std::mem::take(&mut *cells::properties(text)?)),
            Meaning::Property(name) => {
                let number = self.numbers.number(text).ok().filter(|_| text.contains(','));
                wave.properties
                    .set(name, number.map_or_else(|| cells::value(self.name(row, column)), crate::Value::Number));
            }
            _ => {}
        }
        Ok(())
    }
}

fn in_column<'a>(column: &'a Column) -> impl Fn(Fault) -> Fault + 'a {
    |fault| fault.within(format_args!("column {}", column.label()))
}

fn settings_of(wave: &Wave) -> Wave {
    Wave { spawns: Vec::new(), ..wave.clone() }
}

fn have_same_settings(a: &Wave, b: &Wave) -> bool {
    (a.at, a.after, a.side, a.spacing, a.repeats, a.every) == (b.at, b.after, b.side, b.spacing, b.repeats, b.every)
        && (&a.marker, &a.properties) == (&b.marker, &b.properties)
}

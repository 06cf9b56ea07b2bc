//! Decides what each column means, from its heading, its values and the user's mapping.

use super::cells::{self, is_nothing};
use super::enemies::Enemies;
use super::heading_row::{by_heading, find_headings, heading_at, is_row_of_units, is_same_heading};
use super::headings::Heading;
use super::nested::Node;
use super::numbers::{Numbers, Unit, is_numeric};
use super::{Meaning, WaveOptions};
use crate::import::Fault;
use crate::import::sheets::{Place, Row, Sheet};
use crate::import::words::{is_one_of, key, listed, quoted};
use crate::problem::nearest;

/// How far down the headings may be, and how many rows show what a column holds.
pub(super) const SAMPLE: usize = 200;

pub(super) struct Layout<'a> {
    /// The row of headings, if there is one.
    pub headings: Option<Row<'a>>,
    /// The first row of data, among those of the sheet.
    pub first: usize,
    /// The columns that hold anything.
    pub columns: Vec<Column<'a>>,
    /// What stops the table from being read.
    pub faults: Vec<Fault>,
}

pub(super) struct Column<'a> {
    pub index: usize,
    pub heading: &'a str,
    /// `None` if nothing tells.
    pub meaning: Option<Meaning>,
    pub unit: Unit,
    /// The first that are not blank.
    pub values: Vec<&'a str>,
    parts: Heading,
}

impl Column<'_> {
    /// Its heading or else its position, for a message.
    pub fn label(&self) -> String {
        if self.heading.is_empty() { format!("#{}", self.index + 1) } else { quoted(self.heading) }
    }

    pub fn means(&self, meaning: &Meaning) -> bool {
        self.meaning.as_ref() == Some(meaning)
    }

    /// Whether a designer could have expected it to be read.
    pub fn is_left_out(&self) -> bool {
        self.meaning.is_none() && !self.values.is_empty() && !self.parts.is_aside() && self.heading != "---"
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|value| test(value)).count() * 2 > self.values.len()
    }

    fn holds_counts(&self) -> bool {
        self.mostly(|value| is_nothing(value) || Numbers::default().count(value).is_ok())
    }

    fn is_named(&self, name: &str) -> bool {
        let position = name.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
        match position {
            Some(position) => position == self.index + 1,
            None => is_same_heading(name, self.heading),
        }
    }
}

impl<'a> Layout<'a> {
    pub fn new(sheet: &'a Sheet, enemies: &Enemies, options: &WaveOptions) -> Self {
        let found = if sheet.is_json { Some(0) } else { find_headings(sheet, enemies, options) };
        let headings = found.and_then(|index| sheet.rows(index).next());
        let above = found.and_then(|index| sheet.rows(index.checked_sub(1)?).next());
        let mut first = found.map_or(0, |index| index + 1);
        let units = sheet.rows(first).next().filter(|row| !sheet.is_json && is_row_of_units(*row));
        first += usize::from(units.is_some());

        let width = sheet.rows(found.unwrap_or(0)).filter_map(|row| row.filled().last()).map(|(last, _)| last + 1);
        let mut values = vec![Vec::new(); width.max().unwrap_or(0)];
        for (column, value) in sheet.rows(first).flat_map(Row::filled) {
            if values[column].len() < SAMPLE {
                values[column].push(value);
            }
        }
        let columns = values.into_iter().enumerate().map(|(index, values)| {
            let heading = headings.map_or("", |row| heading_at(row, above, index));
            let parts = Heading::new(heading);
            let unit = units.and_then(|row| Unit::named(&key(row.get(index)))).or(parts.unit).unwrap_or_default();
            Column { index, heading, meaning: by_heading(heading, enemies), unit, values, parts }
        });
        let columns = columns.filter(|column| !column.heading.is_empty() || !column.values.is_empty()).collect();
        let mut layout = Self { headings, first, columns, faults: Vec::new() };
        layout.correct_by_values(enemies, options);
        layout.apply_mapping(options);
        layout.infer_from_values(enemies, options);
        layout.find_unknown_enemies(sheet, enemies, options);
        layout.check();
        layout
    }

    pub fn with(&self, meaning: &Meaning) -> impl Iterator<Item = &Column<'a>> + Clone {
        self.columns.iter().filter(move |column| column.means(meaning))
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.with(meaning).next().is_some()
    }

    fn has_time(&self) -> bool {
        self.has(&Meaning::Time) || self.has(&Meaning::Gap)
    }

    fn is_wide(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.meaning, Some(Meaning::CountOf(_))))
    }

    /// How much it looks like a table of waves.
    pub fn merit(&self) -> u8 {
        u8::from(self.has_time()) * 2 + u8::from(self.is_wide() || self.has(&Meaning::Enemy))
    }

    /// Some headings mean one thing in one table, and another in the next.
    fn correct_by_values(&mut self, enemies: &Enemies, options: &WaveOptions) {
        let (is_wide, has_side, repeats) = (self.is_wide(), self.has(&Meaning::Side), self.has(&Meaning::Repeats));
        let has_every = self.has(&Meaning::Every);
        for column in &mut self.columns {
            column.meaning = match column.meaning.take() {
                // `Enemies` above numbers is a count, and beside a column for each enemy it is their total.
                Some(Meaning::Enemy)
                    if column.mostly(|value| is_numeric(value) && enemies.exactly(value).is_none()) =>
                {
                    Some(if is_wide { Meaning::Ignore } else { Meaning::Count })
                }
                Some(Meaning::Marker) if has_side && !options.markers => None,
                None if column.parts.name == "interval" => {
                    Some(if repeats && !has_every { Meaning::Every } else { Meaning::Spacing })
                }
                None if options.markers && is_one_of(&column.parts.name, "tag spawn spawner spawnpoint spawntag") => {
                    Some(Meaning::Marker)
                }
                other => other,
            };
        }
    }

    fn apply_mapping(&mut self, options: &WaveOptions) {
        // A column that is chosen for a meaning takes it from the one that only has the usual heading.
        let is_single = |meaning: &Meaning| !matches!(meaning, Meaning::Enemy | Meaning::Count);
        for column in &mut self.columns {
            column.meaning.take_if(|own| is_single(own) && options.columns.iter().any(|(_, chosen)| chosen == own));
        }
        for (name, meaning) in &options.columns {
            for column in self.columns.iter_mut().filter(|column| column.is_named(name)) {
                column.meaning = Some(meaning.clone());
            }
            if !self.columns.iter().any(|column| column.is_named(name)) {
                self.faults.push(Fault::new(format!("there is no column {}", quoted(name)), self.found()));
            }
        }
    }

    /// Sides and enemies are known by sight, whatever stands above them.
    fn infer_from_values(&mut self, enemies: &Enemies, options: &WaveOptions) {
        let is_enemy = |name: &str| enemies.find(name).is_some();
        let names_enemies = |value: &str| {
            let mut any = false;
            if Node::is_nested(value) {
                let mut look = |name: &str, _| {
                    any |= is_enemy(name);
                    Ok(())
                };
                let _ = Node::parse(value).and_then(|node| cells::nested_spawns(&node, Numbers::default(), &mut look));
            }
            any || cells::typed_spawns(value, &is_enemy).iter().any(|(name, _)| is_enemy(name))
        };
        if !options.markers {
            self.infer(Meaning::Side, |column| {
                !column.parts.is_aside() && column.mostly(|value| cells::side(value).is_ok())
            });
        }
        if !self.is_wide() {
            self.infer(Meaning::Enemy, |column| {
                is_one_of(&column.parts.name, "type kind class") && !column.holds_counts()
            });
            self.infer(Meaning::Enemy, |column| !column.parts.is_aside() && column.mostly(names_enemies));
            self.infer(Meaning::Enemy, |column| column.mostly(is_enemy));
        }
        let Some(enemy) = self.with(&Meaning::Enemy).next().map(|column| column.index) else {
            // With no names to count, this is the total of a wide table.
            for column in self.columns.iter_mut().filter(|column| column.means(&Meaning::Count)) {
                column.meaning = None;
            }
            return;
        };
        if self.headings.is_none() {
            self.infer(Meaning::Time, |column| column.index < enemy && column.mostly(is_numeric));
            self.infer(Meaning::Count, |column| column.index == enemy + 1 && column.holds_counts());
        } else if self.with(&Meaning::Enemy).any(|column| column.mostly(is_enemy)) {
            // In the first column, these number the rows.
            let counts = |column: &Column| {
                column.heading == "#" || is_one_of(&column.parts.name, "number num no n nr total size")
            };
            self.infer(Meaning::Count, |column| column.index > 0 && counts(column) && column.holds_counts());
        }
    }

    /// Gives `meaning`, if no column has it yet, to the only unknown column that `fits`.
    fn infer(&mut self, meaning: Meaning, fits: impl Fn(&Column) -> bool) {
        if !self.has(&meaning) {
            let mut fitting = self.columns.iter_mut().filter(|column| column.meaning.is_none() && fits(column));
            if let (Some(only), None) = (fitting.next(), fitting.next()) {
                only.meaning = Some(meaning);
            }
        }
    }

    /// To skip a column of counts would lose enemies in silence.
    fn find_unknown_enemies(&mut self, sheet: &Sheet, enemies: &Enemies, options: &WaveOptions) {
        let counts = |column: &Column| column.is_left_out() && column.holds_counts();
        if let Some(names) = self.columns.iter().find(|column| column.means(&Meaning::Enemy)) {
            let lacks_counts = !self.has(&Meaning::Count) && names.mostly(|name| enemies.find(name).is_some());
            if let Some(column) = self.columns.iter().find(|column| lacks_counts && self.has_time() && counts(column)) {
                let message = format!("no column is known to hold the counts, and {} may", column.label());
                self.faults.push(Fault::new(message, "map it to `count`, or to `ignore`"));
            }
            return;
        }
        let known = self.columns.iter().filter(|column| matches!(column.meaning, Some(Meaning::CountOf(_))));
        let known: Vec<_> = known.map(|column| column.index).collect();
        let time = self.columns.iter().find(|column| column.means(&Meaning::Time) || column.means(&Meaning::Gap));
        let Some(time) = time.map(|column| column.index) else { return };
        for column in self.columns.iter_mut().filter(|column| counts(column) && !key(column.heading).is_empty()) {
            let is_between = known.first() < Some(&column.index) && Some(&column.index) < known.last();
            // A column of rewards or ratings is seldom blank or 0; one of enemies nearly always is somewhere.
            let mut rows = sheet.rows(self.first).filter(|row| is_numeric(row.get(time))).take(SAMPLE);
            let is_sparse = rows.any(|row| is_nothing(row.get(column.index)) || row.get(column.index) == "0");
            let is_misspelt = nearest(&column.parts.name, enemies.known())
                .is_some_and(|name| strsim::damerau_levenshtein(&key(name), &column.parts.name) <= 2);
            let is_setting = is_one_of(&column.parts.name, SETTINGS);
            if is_setting || !(is_between || is_sparse || is_misspelt || known.is_empty() || options.add_enemies) {
                continue;
            } else if options.add_enemies {
                column.meaning = Some(Meaning::CountOf(column.heading.into()));
            } else {
                let mut fault = enemies.unknown(column.heading).within(format_args!("column {}", column.label()));
                fault.remedy += " (if the column counts no enemy, map it to `ignore`)";
                self.faults.push(fault.within(Place(self.headings.map_or(1, |row| row.number.max(1)))));
            }
        }
    }

    fn check(&mut self) {
        let mut faults = Vec::new();
        let (names, counts) = (self.with(&Meaning::Enemy).count(), self.with(&Meaning::Count).count());
        if !self.has_time() {
            let remedy = "head one `time`, or map one to `time` or, if it counts from the wave above, to `gap`";
            faults.push(Fault::new(format!("no column holds the time ({})", self.found()), remedy));
        } else if names == 0 && !self.is_wide() && self.faults.is_empty() {
            let remedy = "head one `enemy`, map one to `enemy`, or give each enemy a column under its name";
            faults.push(Fault::new(format!("no column holds the enemies ({})", self.found()), remedy));
        } else if counts != 0 && counts != names {
            let message = format!("{names} of its columns name enemies, and {counts} count them");
            faults.push(Fault::new(message, "give each its partner, or map the odd one to `ignore`"));
        }
        for (index, column) in self.columns.iter().enumerate() {
            // Two columns of times are compared, row by row.
            let may_repeat = |meaning: &&Meaning| {
                matches!(meaning, Meaning::Enemy | Meaning::Count | Meaning::Ignore | Meaning::Time)
            };
            let Some(meaning) = column.meaning.as_ref().filter(|meaning| !may_repeat(meaning)) else { continue };
            if let Some(other) = self.columns[..index].iter().find(|other| other.means(meaning)) {
                let (first, second) = (other.label(), column.label());
                let message = format!("the columns {first} and {second} both mean {}", quoted(&meaning.to_string()));
                faults.push(Fault::new(message, format!("remove one, or map `#{}` to `ignore`", column.index + 1)));
            }
        }
        self.faults.extend(faults);
    }

    fn found(&self) -> String {
        if self
            .columns
            .iter()
            .flat_map(|column| column.values.iter().chain([&column.heading]))
            .any(|text| text.contains('\0'))
        {
            "it is not text in a known encoding: save it as UTF-8".into()
        } else if self.headings.is_some() {
            format!("the headings are {}", listed(self.columns.iter().map(Column::label)))
        } else if self.columns.len() == 1 {
            "no comma, semicolon or tab parts its cells".into()
        } else {
            "it has no row of headings".into()
        }
    }
}

/// Numbers that designers keep beside their waves.
const SETTINGS: &str = "difficulty intensity threat budget reward gold credits money xp score points bonus duration delay \
                        end endtime level phase stage act round tier hp health speed weight priority version no nr number";

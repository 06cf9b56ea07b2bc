//! A table's columns with their meanings, and the doubts about them.

use std::collections::HashSet;
use std::ops::Deref;

use crate::import::Fault;
use crate::import::waves::cells::nested::{is_nested, members};
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::cells::values::{counted, is_nothing, items};
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::{Column, Listed, Origin, SAMPLE, Table};
use crate::import::waves::refusal::Refusal;
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key, listed, quoted};

pub(in crate::import::waves) struct Layout<'a> {
    pub table: &'a Table<'a>,
    pub columns: Vec<Mapped<'a>>,
    /// Positions in `columns`: each column of names, with its column of counts.
    pub pairs: Vec<(usize, Option<usize>)>,
    pub refusal: Refusal,
    /// Doubts about what is left out. They come last, as a fault in a row may be the cause of a stray column.
    pub left_over: Refusal,
}

pub(in crate::import::waves) struct Mapped<'a> {
    column: &'a Column,
    /// `None` if nothing tells. While it is in doubt, the likeliest.
    pub meaning: Option<Meaning>,
    pub unit: Option<Unit>,
    /// Whether the user gave its meaning.
    pub is_chosen: bool,
    pub is_unit_chosen: bool,
    pub in_doubt: bool,
}

impl Deref for Mapped<'_> {
    type Target = Column;

    fn deref(&self) -> &Column {
        self.column
    }
}

impl Mapped<'_> {
    pub fn means(&self, meaning: &Meaning) -> bool {
        self.meaning.as_ref() == Some(meaning)
    }

    /// Whether it has that meaning without the user having said so.
    pub fn is_taken_for(&self, meaning: &Meaning) -> bool {
        self.means(meaning) && !self.is_chosen
    }

    pub fn is_read(&self) -> bool {
        self.meaning.as_ref().is_some_and(|own| *own != Meaning::Ignore)
    }

    /// Whether it has values, and no meaning yet.
    pub fn is_open(&self) -> bool {
        self.meaning.is_none() && !self.values.is_empty()
    }

    pub fn may_mean(&self, meaning: Meaning) -> bool {
        self.is_open() && self.words.hint == Hint::Maybe(meaning)
    }

    /// Whether a designer could have expected it to be read.
    pub fn is_left_out(&self) -> bool {
        let runs: Vec<_> = self.values.chunk_by(|a, b| a == b).map(|run| &run[0]).collect();
        let is_label = || !self.mostly(is_numeric) || runs.iter().collect::<HashSet<_>>().len() == runs.len();
        let is_aside = (matches!(self.words.hint, Hint::Aside | Hint::Name) || self.words.name == "row") && is_label()
            || is_one_of(&self.words.name, "total totalenemies totalcount list");
        self.is_open() && !is_aside && self.heading != "---" && self.origin != Origin::Position
    }

    pub fn as_property(&self) -> Meaning {
        let is_named = self.origin == Origin::Field && !self.heading.is_empty();
        Meaning::Property(if is_named { self.field().into() } else { format!("value_{}", key(self.field())) })
    }

    pub fn is_wide(&self) -> bool {
        matches!(self.meaning, Some(Meaning::CountOf(_)))
    }

    /// Whether it has whole numbers under a heading that says nothing.
    pub fn is_unknown_count(&self) -> bool {
        let is_field = matches!(self.origin, Origin::Field | Origin::Part) && self.heading != "---";
        self.is_open()
            && is_field
            && !self.heading.contains('%')
            && self.words.hint == Hint::Unknown
            && self.holds_counts()
    }

    pub fn holds_counts(&self) -> bool {
        let is_count = |value: &str| Numbers::default().counts(value).is_ok();
        self.mostly(|value| is_nothing(value) || is_count(value))
            && self.always(|value| !is_nested(value) || is_count(value))
            && self.numbers().iter().all(|number| number.fract() == 0.0)
    }

    /// Whether its cells are lists with counts, such as `2 rats, 1 bat`.
    pub fn has_own_counts(&self) -> bool {
        self.mostly(|value| items(value).iter().any(|item| !matches!(counted(item), Ok(None))))
    }

    /// Whether its numbers are like 100, 50 and 25.
    pub fn is_in_percent(&self) -> bool {
        let numbers = self.numbers();
        numbers.iter().all(|&number| number <= 100.0)
            && numbers.iter().filter(|&&number| number >= 5.0).count() * 2 > numbers.len()
    }

    /// The plain numbers among its first values, and in their lists.
    pub fn numbers(&self) -> Vec<f64> {
        let plain = |value: &str| Numbers::default().number(value).ok();
        let listed = |value| members(value).into_iter().flatten().filter_map(|member| plain(&member.text));
        self.values.iter().flat_map(|value| plain(value).into_iter().chain(listed(value))).collect()
    }
}

impl<'a> Layout<'a> {
    /// What the options say, and the headings that are certain.
    pub(super) fn by_headings(table: &'a Table<'a>, options: &WaveOptions) -> Self {
        let is_export = table.is_export;
        let is_ours = is_export || table.headed(&Meaning::WaitFor).is_some();
        let has_label = table.columns.iter().any(|column| column.words.name == "label" || column.heading == "---");
        let mapped = |column: &'a Column| {
            let property = ["property:", "properties.", "prop:"].iter().find_map(|prefix| {
                column.heading.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
            });
            let meaning = match &column.words.hint {
                _ if let Some((_, name)) = property => Some(Meaning::Property(name.trim().into())),
                Hint::Sure(meaning) => Some(meaning.clone()),
                Hint::Ours(meaning) | Hint::Maybe(meaning @ (Meaning::Chance | Meaning::Budget)) if is_ours => {
                    Some(meaning.clone())
                }
                // Unreal's `Name` is that of the row.
                Hint::Name
                    if is_ours
                        && !has_label
                        && column.words.name == "name"
                        && (column.heading == "name" || !is_export) =>
                {
                    Some(Meaning::Name)
                }
                Hint::Name if is_export && column.listed() == Some(Listed::Enemies) => Some(Meaning::Enemy),
                Hint::Unknown if is_export && column.heading == "draw" => Some(Meaning::Pool),
                _ if options.markers && is_one_of(&column.words.name, "tag spawn spawntag") => Some(Meaning::Marker),
                _ => None,
            };
            // A column that is chosen for a meaning takes it from the one that only has the usual heading.
            let is_taken = |own: &Meaning| {
                let is_single = !own.is_of_enemies() && *own != Meaning::Delay;
                let rival =
                    |name: &str| table.columns.iter().any(|other| other.is_named(name) && other.depth == column.depth);
                is_single && options.columns.iter().any(|(name, chosen)| chosen == own && rival(name))
            };
            let meaning = meaning.filter(|own| !is_taken(own));
            Mapped {
                column,
                meaning,
                unit: column.words.unit.or((column.origin == Origin::Given).then_some(Unit::Seconds)),
                is_chosen: column.origin == Origin::Given,
                is_unit_chosen: column.origin == Origin::Given,
                in_doubt: false,
            }
        };
        let columns = table.columns.iter().map(mapped).collect();
        let mut layout =
            Self { table, columns, pairs: Vec::new(), refusal: Refusal::default(), left_over: Refusal::default() };
        for (name, meaning) in &options.columns {
            layout.choose(name, |column| (column.meaning, column.is_chosen) = (Some(meaning.clone()), true));
        }
        for (name, unit) in &options.units {
            layout.choose(name, |column| (column.unit, column.is_unit_chosen) = (Some(*unit), true));
        }
        layout
    }

    /// `name` is a whole heading or, failing that, the last part of one, without its unit. Of a list that it has
    /// unfolded, it is the items. If they have fields, those speak for themselves.
    fn choose(&mut self, name: &str, change: impl Fn(&mut Mapped)) {
        let is_part = |column: &Mapped| {
            !key(name).is_empty() && (key(name) == column.words.name || key(name) == key(column.field()))
        };
        let is_within = |column: &Mapped| column.heading.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
        let items =
            self.find(|column| is_within(column) && column.origin == Origin::Item && !column.mostly(is_numeric));
        let found = [self.find(|column| column.is_named(name)), items, self.find(is_part)];
        let found = found.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        found.iter().for_each(|&index| change(&mut self.columns[index]));
        if found.is_empty() && !self.columns.iter().any(is_within) {
            self.fault(Fault::new(format!("there is no column {}", quoted(name)), self.found()));
        }
    }

    /// The positions of the columns that pass `test`.
    pub fn find(&self, test: impl Fn(&Mapped) -> bool) -> Vec<usize> {
        (0..self.columns.len()).filter(|&index| test(&self.columns[index])).collect()
    }

    pub fn with(&self, meaning: &Meaning) -> impl Iterator<Item = &Mapped<'a>> + Clone {
        self.columns.iter().filter(move |column| column.means(meaning))
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.with(meaning).next().is_some()
    }

    pub fn has_times(&self) -> bool {
        self.has(&Meaning::Time) || self.has(&Meaning::Gap)
    }

    /// The columns that tell how many enemies come.
    pub fn counts(&self) -> impl Iterator<Item = &Mapped<'a>> {
        let is_count = |meaning: &Meaning| matches!(meaning, Meaning::Count | Meaning::CountOf(_) | Meaning::Budget);
        self.columns.iter().filter(move |column| column.meaning.as_ref().is_some_and(is_count))
    }

    pub fn is_counted(&self) -> bool {
        self.counts().next().is_some() || self.with(&Meaning::Enemy).any(Mapped::has_own_counts)
    }

    /// Whether some column says when a row ends, or when the next begins.
    pub fn has_ends(&self) -> bool {
        [Meaning::Until, Meaning::Duration, Meaning::Lasts, Meaning::Time].iter().any(|meaning| self.has(meaning))
    }

    /// The column that says how often a row arrives again. A rate does that where nothing counts the enemies.
    pub fn pulse(&self) -> Option<&Mapped<'a>> {
        let rate = || self.with(&Meaning::Rate).next().filter(|_| self.has_ends() && !self.is_counted());
        self.with(&Meaning::Every).next().or_else(rate)
    }

    /// How many lists the innermost enemies lie in.
    pub fn enemy_depth(&self) -> Option<usize> {
        let columns =
            self.columns.iter().filter(|column| matches!(column.meaning, Some(Meaning::Enemy | Meaning::CountOf(_))));
        columns.map(|column| column.depth).max()
    }

    /// What an option calls a column: its heading, if that is its own.
    pub fn name_of(&self, index: usize) -> String {
        let Column { heading, index, .. } = &*self.columns[index];
        let is_own = !heading.is_empty() && self.find(|column| column.is_named(heading)).len() == 1;
        if is_own { heading.clone() } else { format!("#{}", index + 1) }
    }

    pub(super) fn set(&mut self, index: usize, meaning: Meaning) {
        self.columns[index].meaning = Some(meaning);
    }

    pub(super) fn fault(&mut self, fault: Fault) {
        self.refusal.add(fault);
    }

    /// Refuses to guess, and goes on with the first of `readings`. It replaces an earlier doubt on that meaning.
    pub(super) fn doubt(&mut self, index: usize, why: &str, readings: &[Meaning]) {
        let name = self.name_of(index);
        self.refusal.0.retain(|doubt| !matches!(doubt.answers.first(), Some(Choice::Meaning(own, _)) if *own == name));
        let words: Vec<_> = readings.iter().map(|meaning| format!("to {}", quoted(&meaning.to_string()))).collect();
        let answers = readings.iter().map(|meaning| Choice::Meaning(name.clone(), meaning.clone())).collect();
        self.raise(index, Fault::new(why, format!("map it {}", words.join(", or "))), answers);
        self.set(index, readings[0].clone());
    }

    pub(super) fn raise(&mut self, index: usize, fault: Fault, answers: Vec<Choice>) {
        self.columns[index].in_doubt = true;
        self.refusal.add(Refusal::doubt(fault, answers).within(format_args!("column {}", self.columns[index].label())));
    }

    /// Asks for what only the game's code can tell. `stand_in` lets the user see the waves meanwhile.
    fn lack(&mut self, message: &str, meaning: Meaning, stand_in: &str) {
        let remedy = format!("map a column to `{meaning}`, or set one value for every row");
        let fault = Fault::new(format!("{message} ({})", self.found()), remedy);
        self.refusal.add(Refusal::doubt(fault, [Choice::Value(meaning, stand_in.into())]));
    }

    pub(super) fn finish(&mut self) {
        use Meaning::*;
        for index in 0..self.columns.len() {
            let column = &self.columns[index];
            // Two columns of times are compared, row by row.
            let may_repeat =
                |meaning: &&Meaning| matches!(meaning, Enemy | Count | UpTo | Ignore | Time | Delay | Wave | Mission);
            let is_rival = |other: &&Mapped| other.meaning == column.meaning && other.list == column.list;
            let is_own = |other: &&Mapped| other.meaning == column.meaning && other.origin != Origin::Given;
            if let Some(other) = self.columns.iter().find(is_own).filter(|_| column.origin == Origin::Given) {
                let message = format!("the options set the {}, which column {} gives", column.heading, other.label());
                self.fault(Fault::new(message, "set none, or map the column to `ignore`"));
            } else if let Some(meaning) = column.meaning.as_ref().filter(|meaning| !may_repeat(meaning))
                && let Some(other) = self.columns[..index].iter().find(is_rival)
            {
                let why = format!("it and {} both mean {}", other.label(), quoted(&meaning.to_string()));
                self.doubt(index, &why, &[if meaning.is_of_enemies() { Ignore } else { column.as_property() }]);
            } else if column.meaning.as_ref().is_some_and(Meaning::is_seconds)
                && !column.is_chosen
                && column
                    .mostly(|value| is_nested(value) && (!column.means(&Spacing) || value.matches(',').count() > 1))
            {
                self.doubt(index, "it holds lists, and a wave takes one time", &[column.as_property()]);
            }
        }
        if self.enemy_depth().is_none() && !self.has(&Pool) && self.refusal.0.is_empty() && !self.table.is_export {
            let remedy = "head one `enemy`, map one to `enemy`, or give each enemy a column under its name";
            self.fault(Fault::new(format!("no column holds the enemies ({})", self.found()), remedy));
        }
        // What is lacking shows only once the columns are settled.
        if !self.refusal.0.is_empty() || self.table.is_export {
            return;
        }
        let is_drawn = self.has(&Budget) || self.pulse().is_some();
        let has_end = self.has_ends() || [Repeats, Endless, Gap].iter().any(|meaning| self.has(meaning));
        let lists = self.find(|names| names.is_taken_for(&Enemy) && names.origin == Origin::Item);
        let is_mixed = |&&index: &&usize| {
            let values = &self.columns[index].values;
            values.iter().any(|own| is_numeric(own)) && !values.iter().all(|own| is_numeric(own))
        };
        let is_counted = |weights: &Mapped| {
            self.pairs.iter().any(|&(names, counts)| self.columns[names].list == weights.list && counts.is_some())
        };
        if let Some(&index) = self.find(|own| own.is_taken_for(&Weight) && is_counted(own)).first() {
            self.doubt(index, "its enemies have counts, so all of them come and none is drawn", &[Ignore]);
        } else if let Some(&index) = lists.iter().find(is_mixed) {
            self.doubt(index, "it lists both names and numbers, and the numbers may be counts", &[Enemy, Ignore]);
        } else if self.has(&Weight) && !is_drawn {
            self.lack("its enemies are drawn from a pool, and no column says how many", Budget, "10");
        } else if self.has(&Every) && !has_end {
            self.lack("its rows arrive again and again, and no column says how long", Lasts, "30");
        } else if let Some(&index) = lists.first().filter(|_| !is_drawn && !self.is_counted()) {
            self.one_of_each(index);
        }
        // Such as a table of the enemies' own stats.
        let says_only_names = self.columns.iter().all(|column| matches!(column.meaning, None | Some(Enemy | Ignore)));
        if says_only_names && self.columns.iter().any(Mapped::is_left_out) && self.refusal.0.is_empty() {
            let message = format!("no column counts its enemies, or tells when they come ({})", self.found());
            self.fault(Fault::new(message, "map one to `count`, to `wave` or to `time`"));
        }
    }

    /// Lists that never name an enemy twice may be pools.
    fn one_of_each(&mut self, index: usize) {
        let (names, mut lists) = (&self.columns[index], Vec::<Vec<&str>>::new());
        for line in self.table.lines().take(SAMPLE) {
            lists.extend((line.fresh < names.depth || lists.is_empty()).then(Vec::new));
            lists.last_mut().into_iter().for_each(|list| list.push(line.cells.get(names.index)));
        }
        let repeats = lists.iter().any(|list| (1..list.len()).any(|place| list[..place].contains(&list[place])));
        let says_pool = ["types", "pool", "allowed", "available"].iter().any(|word| key(&names.heading).contains(word));
        if says_pool || !repeats && lists.len() > 2 {
            let grows = lists.windows(2).all(|two| two[0].iter().all(|name| two[1].contains(name)));
            let mut answers =
                vec![Choice::Meaning(self.name_of(index), Meaning::Enemy), Choice::Value(Meaning::Budget, "10".into())];
            answers.rotate_left(usize::from(says_pool || grows));
            let remedy = "map it to `enemy` for one of each, or set a `budget`";
            self.raise(index, Fault::new("it may be a pool, and no column says how many are drawn", remedy), answers);
        }
    }

    fn found(&self) -> String {
        if self
            .columns
            .iter()
            .flat_map(|column| column.values.iter().chain([&column.heading]))
            .any(|text| text.contains('\0'))
        {
            "it is not text in a known encoding: save it as UTF-8".into()
        } else if self.table.headings.is_some() {
            format!("the headings are {}", listed(self.columns.iter().map(|column| column.label())))
        } else if self.columns.len() == 1 {
            "no comma, semicolon or tab parts its cells".into()
        } else {
            "it has no row of headings".into()
        }
    }
}

//! Columns with headings, and rows.

use std::borrow::Cow;
use std::ops::Range;

use crate::import::Fault;
use crate::import::sheets::{Row, Sheet};
use crate::import::waves::cells::numbers::{is_numeric, numbers_in};
use crate::import::waves::headings::{Heading, Hint, bare_label};
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::WaveOptions;
use crate::import::words::{key, quoted};

/// How far down the headings may be, and how many values show what a column holds.
pub(in crate::import::waves) const SAMPLE: usize = 200;

pub(in crate::import::waves) struct Table<'a> {
    /// The sheet as it was written.
    pub source: &'a Sheet,
    /// Its row of headings, if it has one.
    pub headings: Option<Row<'a>>,
    pub columns: Vec<Column>,
    /// Whether it has every column of an export. Then each cell is meant as it is, even an empty one.
    pub is_export: bool,
    /// The same, with a row for each item of its lists.
    pub(super) sheet: Cow<'a, Sheet>,
    /// The first row of data, among those of `sheet`.
    pub(super) first: usize,
    /// Once it is unfolded: by the number of a row, its [`Line::number`] and [`Line::fresh`].
    pub(super) origins: Vec<(usize, usize)>,
}

/// A row of a [`Table`].
#[derive(Clone, Copy)]
pub(in crate::import::waves) struct Line<'a> {
    pub cells: Row<'a>,
    /// The row of the file that it comes from.
    pub number: usize,
    /// Columns of a lesser depth only repeat the line above, of which this is the next item.
    pub fresh: usize,
}

#[derive(Clone, Debug)]
pub(in crate::import::waves) struct Column {
    /// Where its cells are in a row.
    pub index: usize,
    /// In a list it has the list's before it, as in `enemies.count`.
    pub heading: String,
    /// The last part of that.
    pub words: Heading,
    pub origin: Origin,
    /// How many lists it lies in.
    pub depth: usize,
    /// The index of the column that held the innermost of them, and what that one lists.
    pub list: Option<(usize, Listed)>,
    /// Whether it is no column of the file, but was added after the last.
    pub is_added: bool,
    /// The heading that spans it and others, in the row above its own.
    pub over: String,
    /// Whether it was one of several side by side, in which a blank count means none.
    pub may_be_blank: bool,
    /// Its first values that are not blank.
    pub values: Vec<String>,
}

/// Where the values of a column come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::import::waves) enum Origin {
    Field,
    /// The places of items in a list, from 1.
    Position,
    /// The keys of a map.
    Key,
    /// The items or values themselves, where they have no fields.
    Item,
    /// A number of an item such as `["rat", 25, 50]`.
    Part,
    /// The headings of several columns, such as `rat` and `bat` of `rat_weight` and `bat_weight`.
    Heading,
    /// The options, which give one value for every row.
    Given,
}

/// What a list holds, by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::import::waves) enum Listed {
    Levels,
    Waves,
    Enemies,
    Unknown,
}

/// Titles and headings have none.
pub(in crate::import::waves) fn has_numbers(row: Row) -> bool {
    row.filled().any(|(_, text)| is_numeric(text))
}

impl Table<'_> {
    /// The first column whose heading is sure to mean this.
    pub fn headed(&self, meaning: &Meaning) -> Option<&Column> {
        self.columns.iter().find(|column| matches!(&column.words.hint, Hint::Sure(own) if own == meaning))
    }

    /// The column that the options give this meaning, or else the one that is headed so and given no other.
    pub fn meaning(&self, meaning: &Meaning, options: &WaveOptions) -> Option<&Column> {
        let chosen = self.columns.iter().find(|column| column.chosen(options) == Some(meaning));
        chosen.or_else(|| self.headed(meaning).filter(|column| column.chosen(options).is_none()))
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines_in(0..usize::MAX)
    }

    /// Those at these places among [`lines`](Self::lines).
    pub fn lines_in(&self, places: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
        self.sheet.rows(self.first + places.start).take(places.len()).map(|cells| {
            let (number, fresh) = self.origins.get(cells.number).copied().unwrap_or((cells.number, 0));
            Line { cells, number, fresh }
        })
    }

    /// The depth of the columns that lie in no list but the file's own.
    pub fn top(&self) -> usize {
        self.source.is_json.into()
    }

    /// A name in a cell. An apostrophe before it keeps a spreadsheet from taking it for a formula.
    pub fn name<'l>(&self, line: Line<'l>, column: &Column) -> &'l str {
        let raw = line.cells.raw(column.index);
        let unguarded = raw.strip_prefix('\'').filter(|_| !self.source.is_json && column.depth == 0).unwrap_or(raw);
        if self.is_export { unguarded } else { unguarded.trim() }
    }

    /// Such as "row 3", or "row 3, `enemies` 2" for an item of a list.
    pub fn place(&self, line: Line) -> String {
        let is_place =
            |column: &&Column| matches!(column.origin, Origin::Position | Origin::Key) && column.list.is_some();
        let items = self.columns.iter().filter(is_place).filter_map(|column| {
            let (list, _) = column.heading.rsplit_once('.')?;
            let item = Some(line.cells.get(column.index)).filter(|item| !item.is_empty())?;
            Some(format!(", {} {item}", quoted(list.rsplit('.').next()?)))
        });
        format!("row {}{}", line.number, items.collect::<String>())
    }

    /// Adds a column for each of `values`.
    pub(super) fn with_values(mut self, values: &[(Meaning, String)]) -> Result<Self, Fault> {
        if values.is_empty() {
            return Ok(self);
        }
        let (mut sheet, first_new) = (Sheet::default(), self.columns.last().map_or(0, |last| last.index + 1));
        let width = self.sheet.rows(self.first).filter_map(|row| row.filled().last()).map(|(last, _)| last + 1).max();
        let given = (first_new.max(width.unwrap_or(0))..).zip(values);
        for row in self.sheet.rows(self.first) {
            row.filled().try_for_each(|(column, _)| sheet.push(row.number, column, row.raw(column)))?;
            given.clone().try_for_each(|(column, (_, text))| sheet.push(row.number, column, text))?;
        }
        let depth = self.top();
        let list = self.columns.iter().find(|column| column.depth == depth).and_then(|column| column.list);
        for (index, (meaning, text)) in given {
            let (heading, values) = (format!("{meaning} of every row"), vec![text.clone()]);
            let mut column = Column { heading, origin: Origin::Given, depth, list, values, ..Column::new(index, "") };
            column.words.hint = Hint::Sure(meaning.clone());
            self.columns.push(column);
        }
        Ok(Self { sheet: Cow::Owned(sheet), first: 0, ..self })
    }

    /// Looks at its columns, once they are set.
    pub(super) fn sample(&mut self) {
        use Meaning::*;
        self.is_export |=
            [Enemy, After, Spacing, Repeats, Every, Properties].iter().all(|meaning| self.headed(meaning).is_some());
        let mut values = vec![Vec::new(); self.columns.last().map_or(0, |last| last.index + 1)];
        for (column, value) in self.sheet.rows(self.first).flat_map(Row::filled) {
            // A list may be most of the file.
            if let Some(values) = values.get_mut(column).filter(|values| values.len() < SAMPLE) {
                values.push(value[..value.floor_char_boundary(4096)].to_owned());
            }
        }
        let counts = self.columns.iter().filter(|column| column.words.hint == Hint::Sure(Count)).count();
        // JSON has no comments, so a file's notes go by names such as `_units`, unless all its fields do.
        let is_marked = |column: &Column| column.field().starts_with(['_', '$']);
        let has_plain = self.columns.iter().any(|column| column.origin == Origin::Field && !is_marked(column));
        let top = self.top();
        for column in &mut self.columns {
            column.values = std::mem::take(&mut values[column.index]);
            if has_plain && column.depth < top && is_marked(column) && !column.mostly(is_numeric) {
                column.words.hint = Hint::Aside;
            }
            // It is a number in French, and a name in Spanish.
            if column.words.name.ends_with("nombre")
                && (column.mostly(|value| value.starts_with(char::is_alphabetic))
                    || column.values.is_empty() && counts > 1)
            {
                column.words.hint = Hint::Name;
            }
        }
    }
}

impl Column {
    pub(super) fn new(index: usize, heading: &str) -> Self {
        let (words, values) = (Heading::new(heading), Vec::new());
        Self {
            index,
            heading: heading.into(),
            words,
            origin: Origin::Field,
            depth: 0,
            list: None,
            is_added: false,
            over: String::new(),
            may_be_blank: false,
            values,
        }
    }

    /// Its heading or else its position, for a message.
    pub fn label(&self) -> String {
        if self.heading.is_empty() { format!("#{}", self.index + 1) } else { quoted(&self.heading) }
    }

    /// The last part of its heading.
    pub fn field(&self) -> &str {
        self.heading.rsplit('.').next().filter(|_| self.list.is_some()).unwrap_or(&self.heading)
    }

    /// Whether an option means this column by `name`.
    pub fn is_named(&self, name: &str) -> bool {
        match name.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok()) {
            Some(position) => position == self.index + 1,
            None => name == self.heading || !key(name).is_empty() && key(name) == key(&self.heading),
        }
    }

    /// The meaning that the options give it.
    pub fn chosen<'o>(&self, options: &'o WaveOptions) -> Option<&'o Meaning> {
        options.columns.iter().rfind(|(name, _)| self.is_named(name)).map(|(_, meaning)| meaning)
    }

    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|value| test(value)).count() * 2 > self.values.len()
    }

    pub fn always(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.values.is_empty() && self.values.iter().all(|value| test(value))
    }

    /// Whether its numbers, but for 0, are all too large to be counts.
    pub fn holds_ids(&self) -> bool {
        let is_id = |value: &str| value.parse::<u64>().is_ok_and(|number| number >= 1000);
        self.values.iter().any(|value| is_id(value)) && self.always(|value| value == "0" || is_id(value))
    }

    /// Whether it has values such as `4-6` or `3, 5`. Beside `2-1` or `2-2`, which are no ranges, `1-2` is none either.
    pub fn has_ranges(&self) -> bool {
        let is_several =
            |value: &&str| value.starts_with(char::is_numeric) && value.contains(['-', '–', '~', ',', '&', '/']);
        let mut several = self.values.iter().map(|value| bare_label(value)).filter(is_several).peekable();
        several.peek().is_some() && several.all(|value| numbers_in(value).is_some())
    }

    pub fn varies(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }

    pub fn listed(&self) -> Option<Listed> {
        self.list.map(|(_, listed)| listed)
    }
}

impl Listed {
    pub fn by(heading: &Heading) -> Self {
        const ENEMY: &str = "enemy monster mob unit creep zombie";
        const ENEMIES: &str = "enemies monsters mobs units creeps zombies groups spawns squads subwaves batches packs \
            types pool weights mix";
        if heading.has("spawn enemy") && heading.has("chance chances weight weights")
            || heading.consists_of("boss bosses miniboss elites", "mini final spawn spawns")
        {
            Self::Enemies
        } else if heading.hint == Hint::Stat && !heading.has("level stage") {
            Self::Unknown
        } else if heading.hint == Hint::Sure(Meaning::Enemy)
            || heading.has(ENEMIES)
            || heading.has(ENEMY)
                && heading.has("info def ref data list entries counts distribution pattern sequence order")
        {
            Self::Enemies
        } else if heading.has("waves rounds nights days phases timeline")
            || heading.has("wave") && heading.has("list data table config configs definitions")
        {
            Self::Waves
        } else if heading.has("levels stages maps missions chapters worlds areas difficulties") {
            Self::Levels
        } else {
            Self::Unknown
        }
    }
}

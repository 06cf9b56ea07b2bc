//! One table, as rows of text.

use std::ops::Range;

use crate::file::MAX_BYTES;
use crate::import::Fault;
use crate::import::words::trim;

/// One table. Only cells that hold something are kept, so its size follows that of the file.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Sheet {
    pub name: String,
    pub hidden: bool,
    /// Whether a program wrote it as records: row 0 holds the headings, and no apostrophe guards a cell.
    pub is_json: bool,
    /// Whether it is the `waves` of a file that this crate wrote, or a list that is plainly empty.
    pub is_wave_list: bool,
    /// Whether a separator in a cell that has no quotes would have split it.
    pub is_delimited: bool,
    /// Whether its rows are the columns of the file.
    pub is_transposed: bool,
    /// Whether its headings, before it was transposed, stood in a column of enemies.
    pub is_headed_by_enemies: bool,
    /// The numbers of the rows that a workbook hides, in order.
    pub hidden_rows: Vec<usize>,
    /// What an export lists beside its waves.
    pub rules: Rules,
    /// The names of the other lists of its JSON object.
    pub beside: Vec<String>,
    pub(super) text: String,
    pub(super) cells: Vec<Cell>,
    pub(super) rows: Vec<Line>,
}

/// What a table says of all its waves.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::import) struct Rules {
    pub lanes: Vec<String>,
    pub cap: Option<u32>,
    pub per_player: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    column: u32,
    text: Range<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u32,
    /// How many cells it was written with, empty ones included.
    pub width: u32,
    pub cells: Range<u32>,
}

impl Sheet {
    pub const MAX_ROWS: usize = 2_000_000;
    pub const MAX_COLUMNS: usize = 1024;

    /// Adds a cell to the last row or to a new one. A row's cells come from left to right.
    pub fn push(&mut self, row: usize, column: usize, text: &str) -> Result<(), Fault> {
        let too_large =
            |limit: String| Err(Fault::new(format!("it has more than {limit}"), "split it").within(Place(row)));
        if text.is_empty() {
            return Ok(());
        } else if row > Self::MAX_ROWS {
            return too_large(format!("{} rows", Self::MAX_ROWS));
        } else if column >= Self::MAX_COLUMNS {
            return too_large(format!("{} columns", Self::MAX_COLUMNS));
        } else if self.text.len() + text.len() + self.cells.len() * size_of::<Cell>() > MAX_BYTES {
            return too_large(format!("{} MiB of cells", MAX_BYTES >> 20));
        }
        let (start, next) = (self.text.len() as u32, self.cells.len() as u32);
        self.text.push_str(text);
        self.cells.push(Cell { column: column as u32, text: start..self.text.len() as u32 });
        let width = column as u32 + 1;
        match self.rows.last_mut().filter(|line| line.number as usize == row) {
            Some(line) => (line.width, line.cells.end) = (width, next + 1),
            None => self.rows.push(Line { number: row as u32, width, cells: next..next + 1 }),
        }
        Ok(())
    }

    /// The rows that hold something, from the one at `first` among them.
    pub fn rows(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows.iter().skip(first).map(|line| Row {
            number: line.number as usize,
            width: line.width as usize,
            text: &self.text,
            cells: &self.cells[line.cells.start as usize..line.cells.end as usize],
        })
    }
}

/// A row of a [`Sheet`].
#[derive(Clone, Copy)]
pub(in crate::import) struct Row<'a> {
    /// As a spreadsheet shows it.
    pub number: usize,
    pub width: usize,
    text: &'a str,
    cells: &'a [Cell],
}

impl<'a> Row<'a> {
    /// A cell as it was written.
    pub fn raw(&self, column: usize) -> &'a str {
        let found = self.cells.binary_search_by_key(&column, |cell| cell.column as usize);
        found.map_or("", |index| self.text_of(&self.cells[index]))
    }

    /// A cell without its padding.
    pub fn get(&self, column: usize) -> &'a str {
        trim(self.raw(column))
    }

    /// The cells that are not blank, each with its column.
    pub fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let cells = self.cells.iter().map(move |cell| (cell.column as usize, trim(self.text_of(cell))));
        cells.filter(|(_, text)| !text.is_empty())
    }

    fn text_of(&self, cell: &Cell) -> &'a str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

/// A row's number, as messages give it.
pub(in crate::import) struct Place(pub usize);

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {}", self.0)
    }
}

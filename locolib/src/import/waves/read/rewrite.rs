//! Writes a table's rows anew, for the steps that make several rows of one.

use std::borrow::Cow;

use super::table::{Column, Line, Table};
use crate::import::Fault;
use crate::import::sheets::Sheet;

pub(super) struct Rewrite {
    sheet: Sheet,
    origins: Vec<(usize, usize)>,
}

impl Rewrite {
    pub fn new() -> Self {
        Self { sheet: Sheet::default(), origins: vec![(0, 0)] }
    }

    /// Adds `line` with other texts in some of its cells. An empty text clears its cell.
    pub fn push(&mut self, line: Line, changes: &[(usize, &str)]) -> Result<(), Fault> {
        let is_kept = |column: &usize| changes.iter().all(|change| change.0 != *column);
        let kept = line.cells.filled().map(|(column, _)| column).filter(is_kept);
        self.push_cells(line, kept.map(|column| (column, line.cells.raw(column))).chain(changes.iter().copied()))
    }

    /// Adds a row of `cells` that comes from `line`.
    pub fn push_cells<'t>(&mut self, line: Line, cells: impl Iterator<Item = (usize, &'t str)>) -> Result<(), Fault> {
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(|cell| cell.0);
        let row = self.origins.len();
        self.origins.push((line.number, line.fresh));
        cells.into_iter().try_for_each(|(column, text)| self.sheet.push(row, column, text))
    }

    /// `table` with these rows, and with `columns`.
    pub fn into_table(self, table: Table<'_>, columns: Vec<Column>) -> Table<'_> {
        let mut table = Table { columns, sheet: Cow::Owned(self.sheet), first: 0, origins: self.origins, ..table };
        table.sample();
        table
    }
}

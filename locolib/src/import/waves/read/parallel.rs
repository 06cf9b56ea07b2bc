//! Lists that run side by side in one row, such as `rat|bat` under `enemies` and `5|2` under `counts`.

use super::table::{Column, Listed, Origin, Table};
use crate::import::waves::cells::values::parts;
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning;

/// A column of enemies' names, and then those that have as many parts in every row. None unless one of these holds
/// counts or weights.
pub(super) fn find(table: &Table, depth: usize) -> Vec<Column> {
    let is_list = |column: &&Column| {
        column.depth == depth && column.origin == Origin::Field && column.values.iter().any(|own| parts(own).len() > 1)
    };
    let is_amount = |column: &Column| {
        matches!(column.words.hint, Hint::Sure(Meaning::Count) | Hint::Maybe(Meaning::Count | Meaning::Weight))
            || column.words.has("counts amounts weights")
    };
    let lists: Vec<_> = table.columns.iter().filter(is_list).collect();
    let is_names = |column: &&&Column| !is_amount(column) && Listed::by(&column.words) == Listed::Enemies;
    let Some(&names) = lists.iter().find(is_names).filter(|_| !table.is_export) else { return Vec::new() };
    let runs_beside = |other: &&Column| {
        let size = |text| parts(text).len();
        other.index != names.index
            && table.lines().all(|line| size(line.cells.get(other.index)) == size(line.cells.get(names.index)))
    };
    let found: Vec<_> = [names].into_iter().chain(lists.into_iter().filter(runs_beside)).cloned().collect();
    if found.iter().any(is_amount) { found } else { Vec::new() }
}

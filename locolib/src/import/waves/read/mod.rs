//! The first step: any sheet as a plain table, with one enemy or one wave to a row.

mod heading_row;
pub(super) mod label;
mod melt;
mod ranges;
mod rewrite;
mod spread;
pub(super) mod table;
mod titles;
mod unfold;
mod upright;

use self::table::Table;
pub(super) use self::upright::upright;
use super::enemies::Enemies;
use super::options::WaveOptions;
use crate::import::Fault;
use crate::import::sheets::Sheet;

pub(super) fn read<'a>(sheet: &'a Sheet, enemies: &Enemies, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let table = titles::as_columns(heading_row::table(sheet, enemies, options))?;
    // Each of two rows of headings may label the columns.
    let table = melt::melt(melt::melt(titles::fill_lanes(table)?, enemies, options)?, enemies, options)?;
    let table = unfold::unfold(table, enemies, options)?;
    ranges::split_spans(ranges::repeat_waves(table, options)?, options)?.with_values(&options.values)
}

//! The first step: any sheet as a plain table, with one enemy or one wave to a row.

mod heading_row;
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
    let table = unfold::unfold(melt::melt(table, enemies, options)?, enemies, options)?;
    ranges::split_spans(ranges::repeat_waves(table, options)?, options)?.with_values(&options.values)
}

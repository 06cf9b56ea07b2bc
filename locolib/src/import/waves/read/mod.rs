//! The first step: any sheet as a plain table, with one enemy or one wave to a row.

mod heading_row;
mod spread;
pub(super) mod table;
mod unfold;

use self::table::Table;
use super::enemies::Enemies;
use super::options::WaveOptions;
use crate::import::Fault;
use crate::import::sheets::Sheet;

pub(super) fn read<'a>(sheet: &'a Sheet, enemies: &Enemies, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    unfold::unfold(heading_row::table(sheet, enemies, options), enemies, options)?.with_values(&options.values)
}

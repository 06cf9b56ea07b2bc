//! The first step: any sheet as a plain table, with one enemy or one wave to a row.

mod heading_row;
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
    unfold::unfold(table, enemies, options)?.with_values(&options.values)
}

//! The second step: a meaning for each column. One is proposed only where it is certain. The rest are doubts, whose
//! likeliest answers come from the `evidence` of the table's own numbers.

mod counts;
pub(super) mod evidence;
pub(super) mod layout;
mod names;
mod rest;
mod structure;
mod times;
mod units;
mod wide;

use self::layout::Layout;
use super::enemies::Enemies;
use super::meaning::Meaning;
use super::options::WaveOptions;
use super::read::table::Table;
use crate::import::words::key;

pub(super) fn map<'a>(table: &'a Table<'a>, enemies: &Enemies, options: &WaveOptions) -> Layout<'a> {
    let mut layout = Layout::by_headings(table, options);
    if table.is_export {
        counts::pair(&mut layout);
    } else {
        structure::places(&mut layout, options);
        rest::switches(&mut layout);
        find_enemies(&mut layout, enemies, options);
        counts::pair(&mut layout);
        structure::find(&mut layout, options);
        times::find(&mut layout);
        rest::times(&mut layout);
        units::ask(&mut layout);
    }
    layout.finish();
    rest::settle(&mut layout, options);
    layout
}

fn find_enemies(layout: &mut Layout, enemies: &Enemies, options: &WaveOptions) {
    let has_names = |layout: &Layout| layout.with(&Meaning::Enemy).any(|column| !key(&column.heading).contains("boss"));
    names::beside_the_waves(layout);
    counts::row_numbers(layout);
    wide::known_enemies(layout, enemies);
    counts::totals(layout, enemies);
    if !has_names(layout) && !layout.columns.iter().any(|column| column.is_wide()) {
        names::names(layout, enemies);
    }
    if has_names(layout) {
        names::in_other_lists(layout);
        counts::counts(layout);
    } else {
        wide::new_enemies(layout, enemies, options);
    }
    counts::factors(layout);
    names::leaders(layout);
    rest::bosses(layout);
}

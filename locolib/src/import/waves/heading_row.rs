//! Finds a table's row of headings, and what each of them says by itself.

use super::enemies::Enemies;
use super::headings::Heading;
use super::layout::SAMPLE;
use super::numbers::{Unit, is_numeric};
use super::{Meaning, WaveOptions};
use crate::import::sheets::{Row, Sheet};
use crate::import::words::{is_one_of, key};

pub(super) fn is_same_heading(name: &str, heading: &str) -> bool {
    let name_key = key(name);
    name == heading || !name_key.is_empty() && (name_key == key(heading) || name_key == Heading::new(heading).name)
}

pub(super) fn by_heading(text: &str, enemies: &Enemies) -> Option<Meaning> {
    let heading = Heading::new(text);
    let counted = || {
        let affixes =
            ["count", "qty", "quantity", "amount", "numberof", "number", "noof", "num", "spawn", "enemy", "n"];
        let stems =
            affixes.iter().flat_map(|affix| [heading.name.strip_suffix(affix), heading.name.strip_prefix(affix)]);
        [text, &heading.name].into_iter().chain(stems.flatten()).find_map(|stem| enemies.find(stem))
    };
    let property = ["property:", "properties.", "prop:"]
        .iter()
        .find_map(|prefix| text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)));
    let property = property.map(|(_, name)| Meaning::Property(name.trim().into()));
    let count = || {
        counted()
            .filter(|_| !text.is_empty() && text != "---")
            .map(|enemy| Meaning::CountOf(enemies.name(enemy).into()))
    };
    property.or_else(|| heading.meaning()).or_else(count)
}

/// Where headings take two rows, those that span both stand in the upper one.
pub(super) fn heading_at<'a>(row: Row<'a>, above: Option<Row<'a>>, column: usize) -> &'a str {
    let above = above.filter(|above| above.number + 1 == row.number && above.filled().nth(1).is_some());
    Some(row.get(column)).filter(|own| !own.is_empty()).or(above.map(|above| above.get(column))).unwrap_or_default()
}

/// The row with no numbers that has the most known headings or, failing that, the most cells.
pub(super) fn find_headings(sheet: &Sheet, enemies: &Enemies, options: &WaveOptions) -> Option<usize> {
    let is_known = |text: &str| {
        by_heading(text, enemies).is_some() || options.columns.iter().any(|(name, _)| is_same_heading(name, text))
    };
    let (mut best, mut above) = (None, None);
    for (index, row) in sheet.rows(0).take(SAMPLE).enumerate() {
        if row.filled().any(|(_, text)| is_numeric(text)) {
            if best.is_some_and(|((known, _), _)| known > 1) {
                break;
            }
        } else if row.filled().nth(1).is_some() && !is_row_of_units(row) {
            let width =
                row.width.max(above.map_or(0, |above: Row| above.width)).min(crate::import::Spreadsheet::MAX_COLUMNS);
            let headings = (0..width).map(|column| heading_at(row, above, column)).filter(|text| !text.is_empty());
            let merit = (headings.filter(|text| is_known(text)).count(), row.filled().count());
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, index));
            }
        }
        above = Some(row);
    }
    best.map(|(_, index)| index)
}

/// Such as `-, s, , count` below the headings, or the rule of a Markdown table.
pub(super) fn is_row_of_units(row: Row) -> bool {
    let is_unit = |text: &str| {
        let key = key(text);
        Unit::named(&key).is_some() || is_one_of(&key, " pcs x int integer float double number string text enum lrb")
    };
    row.filled().all(|(_, text)| is_unit(text))
}

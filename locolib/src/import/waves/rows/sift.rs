//! Tells the rows that hold waves from those that do not, and from those that are broken.

use std::collections::BTreeSet;

use super::{Reader, in_column};
use crate::import::sheets::{Row, Sheet};
use crate::import::waves::layout::Layout;
use crate::import::waves::numbers::is_numeric;
use crate::import::words::{is_one_of, key, listed, quoted};
use crate::import::{Fault, Meaning, WaveOptions};

impl Reader<'_, '_> {
    /// Skips the rows of other missions, and titles, comments, totals and repeated headings.
    pub(super) fn is_wanted(&mut self, row: Row) -> bool {
        let Some((_, first)) = row.filled().next() else { return false };
        if let Some((column, wanted)) = &self.mission {
            let name = row.get(*column);
            self.in_other_mission = if name.is_empty() { self.in_other_mission } else { key(name) != *wanted };
        }
        let time = row.get(self.time.index);
        let is_comment = first.starts_with("//") || first.starts_with("# ") && !self.sheet.is_json;
        if self.in_other_mission || !is_comment && time.starts_with(|c: char| c.is_ascii_digit()) && row.width > 1 {
            return !self.in_other_mission;
        }
        let names = self.pairs.iter().flat_map(|&(names, counts)| [Some(names), counts]).flatten();
        let has_enemies =
            names.chain(self.wide.iter().map(|wide| wide.0)).any(|column| !row.get(column.index).is_empty());
        // Such as a row that was written with another separator.
        let is_garbled =
            [',', ';', '\t'].iter().any(|&mark| first.split(mark).filter(|part| is_numeric(part)).count() > 1);
        let is_total = is_one_of(&key(first), "total totals sum grandtotal subtotal average summe gesamt");
        let is_heading = !time.is_empty() && key(time) == key(self.time.heading);
        let is_title = !has_enemies && !is_garbled && !is_numeric(time);
        let is_skipped = is_comment || is_total || is_heading || is_title;
        if is_skipped && !is_heading && row.filled().any(|(_, text)| text.contains(char::is_alphanumeric)) {
            self.note(row, "skipped as a title, a comment or a total");
        }
        !is_skipped
    }

    /// A comma in a number, with no quotes around it, pushes the rest of its row to the right.
    pub(super) fn check_width(&self, row: Row) -> Result<(), Fault> {
        let Some(headings) =
            self.layout.headings.filter(|headings| self.sheet.is_delimited && row.width > headings.width)
        else {
            return Ok(());
        };
        let last_read =
            self.layout.columns.iter().rfind(|column| column.meaning.is_some()).map_or(0, |last| last.index);
        let beyond = row.filled().find(|&(column, _)| column >= (last_read + 1).max(headings.width - 1));
        match beyond.filter(|(_, text)| is_numeric(text)) {
            Some((_, text))
                if row.filled().any(|(column, _)| column >= headings.width) || last_read + 1 < headings.width =>
            {
                Err(Fault::new(
                    format!(
                        "it has {} cells under {} headings, with {} left over",
                        row.width,
                        headings.width,
                        quoted(text)
                    ),
                    "put quotes around a cell that holds the separator, or add the heading",
                ))
            }
            _ => Ok(()),
        }
    }
}

/// Where one table holds several missions: their column, and the key of the one to read.
pub(super) fn wanted_mission(
    sheet: &Sheet,
    layout: &Layout,
    options: &WaveOptions,
) -> Result<Option<(usize, String)>, Fault> {
    let Some(column) = layout.with(&Meaning::Mission).next() else { return Ok(None) };
    let rows = sheet.rows(layout.first).filter(|row| row.filled().any(|(_, text)| is_numeric(text)));
    let names: BTreeSet<_> = rows.map(|row| row.get(column.index)).filter(|name| !name.is_empty()).collect();
    let keys: BTreeSet<_> = names.iter().map(|name| key(name)).collect();
    match options.mission.as_deref().map(key) {
        _ if keys.len() < 2 => Ok(None),
        Some(wanted) if keys.contains(&wanted) => Ok(Some((column.index, wanted))),
        _ => {
            let message = format!("it holds the missions {}", listed(names.into_iter().map(quoted)));
            Err(in_column(column)(Fault::new(message, "import into one of those, or map the column to `ignore`")))
        }
    }
}

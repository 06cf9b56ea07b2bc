//! What was left out or assumed.

use std::collections::BTreeMap;

use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning;
use crate::import::waves::read::table::Origin;
use crate::import::words::{listed, quoted};

/// Each note, with the rows that it concerns if it is not on the whole table.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<&'static str, Vec<usize>>);

impl Notes {
    pub fn on_row(&mut self, number: usize, note: &'static str) {
        let rows = self.0.entry(note).or_default();
        rows.extend((rows.last() != Some(&number)).then_some(number));
    }

    pub fn on_table(&mut self, note: &'static str) {
        self.0.entry(note).or_default();
    }

    pub fn finish(mut self, layout: &Layout) -> Vec<String> {
        let mut notes = Vec::new();
        let left_out = layout.columns.iter().filter(|column| column.is_left_out()).map(|column| column.label());
        let left_out: Vec<_> = left_out.chain(layout.table.source.beside.iter().map(|name| quoted(name))).collect();
        if !left_out.is_empty() && !layout.table.source.is_wave_list {
            notes.push(format!("columns left out: {}", left_out.join(", ")));
        }
        let given = layout.columns.iter().filter(|column| column.origin == Origin::Given);
        notes.extend(given.map(|column| format!("the {} is {}, as the options say", column.heading, column.values[0])));
        if layout.table.headings.is_none() {
            let meanings =
                layout.columns.iter().map(|column| column.meaning.as_ref().unwrap_or(&Meaning::Ignore).to_string());
            notes.push(format!("with no headings, the columns are read as {}", listed(meanings)));
        }
        let is_whole_minutes = |time: &str| time.matches(':').count() == 2 && time.ends_with(":00");
        if layout.with(&Meaning::Time).any(|times| times.values.len() > 1 && times.always(is_whole_minutes)) {
            self.on_table("the times are read as hours:minutes:seconds; a spreadsheet may have made 1:15:00 of 1:15");
        }
        for rows in self.0.values_mut() {
            rows.sort_unstable();
            rows.dedup();
        }
        notes.extend(self.0.iter().map(|(note, rows)| match rows.len() {
            0 => note.to_string(),
            count => format!(
                "{} {}: {note}",
                if count == 1 { "row" } else { "rows" },
                listed(rows.iter().map(usize::to_string))
            ),
        }));
        notes
    }
}

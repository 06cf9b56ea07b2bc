//! Checks the waves that were read, and says what was assumed.

use super::Reader;
use crate::import::sheets::Place;
use crate::import::waves::layout::Column;
use crate::import::words::listed;
use crate::import::{Fault, ImportError, ImportedWaves, Meaning};
use crate::problem::{Path, Problems, Segment};
use crate::waves;

impl Reader<'_, '_> {
    pub(super) fn finish(mut self) -> Result<ImportedWaves, ImportError> {
        let mut problems = Problems::default();
        waves::validate(&self.waves, &Path::default(), &mut problems);
        let faults = problems.errors().take(ImportError::MAX_FAULTS).map(|problem| {
            let fault = Fault::new(&problem.message, &problem.remedy);
            match problem.path.0.first() {
                Some(&Segment::Index(wave)) => fault.within(Place(self.origins[wave].0)),
                _ => fault,
            }
        });
        ImportError::check(faults.collect())?;
        self.waves.retain(|wave| self.is_export || !wave.spawns.is_empty());
        if self.waves.is_empty() && !self.is_export {
            return Err(Fault::new("no row below the headings holds a wave", "check that it was saved in full").into());
        }

        let mut notes = Vec::new();
        let columns = &self.layout.columns;
        if self.layout.headings.is_none() {
            let meanings = columns.iter().map(|column| column.meaning.as_ref().unwrap_or(&Meaning::Ignore).to_string());
            notes.push(format!("with no headings, the columns are read as {}", listed(meanings)));
        } else if columns.iter().any(Column::is_left_out) {
            let left_out = columns.iter().filter(|column| column.is_left_out());
            notes.push(format!("columns not read: {}", listed(left_out.map(Column::label))));
        }
        if !self.layout.has(&Meaning::Side) && !self.options.markers && !self.is_export {
            notes.push("no column gives a side, so every wave comes from both".into());
        }
        let is_whole_minutes = |time: &&str| time.matches(':').count() == 2 && time.ends_with(":00");
        if self.time.values.len() > 1 && self.time.values.iter().all(is_whole_minutes) {
            notes.push(
                "the times are read as hours:minutes:seconds; a spreadsheet may have made 1:15:00 of 1:15".into(),
            );
        }
        for (note, rows) in &self.notes {
            let numbers = listed(rows.iter().map(usize::to_string));
            notes.push(format!("{} {numbers}: {note}", if rows.len() == 1 { "row" } else { "rows" }));
        }
        Ok(ImportedWaves { waves: self.waves, new_enemies: self.enemies.added(), notes })
    }
}

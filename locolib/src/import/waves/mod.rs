//! Waves from a table.

mod cells;
mod enemies;
mod heading_row;
mod headings;
mod layout;
mod meaning;
mod nested;
mod numbers;
mod rows;

use self::enemies::Enemies;
use self::layout::Layout;
use super::sheets::Sheet;
use super::words::{key, listed, quoted};
use super::{Fault, ImportError, Spreadsheet};
use crate::waves::Wave;
use crate::{Named, Project};

pub(super) use headings::is_known_heading;
pub use meaning::Meaning;

/// How to read a table. The defaults suit one with common headings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveOptions {
    /// The sheet of a workbook. Default: the one that holds waves, or of several the one named like `mission`.
    pub sheet: Option<String>,
    /// The mission that the waves are for. It picks among sheets, and among rows if a column names missions.
    pub mission: Option<String>,
    /// What columns mean, each named by its heading or by its position, such as `#3`. A later entry wins.
    pub columns: Vec<(String, Meaning)>,
    /// The table's names for enemies, each with the project's.
    pub enemy_names: Vec<(String, String)>,
    /// Whether a name that the project lacks is a new enemy, rather than a fault.
    pub add_enemies: bool,
    /// Whether the waves are an encounter's, which name marker tags rather than sides.
    pub markers: bool,
}

/// A column of a table, and how it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its position, from 1.
    pub position: usize,
    /// Its heading. It may be empty.
    pub heading: String,
    /// What it is taken to mean.
    pub meaning: Meaning,
    /// Its first few values.
    pub examples: Vec<String>,
}

/// The waves that a table holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportedWaves {
    /// The waves, in the order of the table.
    pub waves: Vec<Wave>,
    /// The enemies that the project lacks, with [`WaveOptions::add_enemies`].
    pub new_enemies: Vec<String>,
    /// What was left out or assumed.
    pub notes: Vec<String>,
}

impl ImportedWaves {
    /// Replaces the waves of `mission`. It adds the mission, and any new enemies, with default settings.
    pub fn apply(self, project: &mut Project, mission: &str) {
        self.add_enemies(project);
        project.missions.entry(mission.into()).or_default().waves = self.waves;
    }

    /// As [`apply`](Self::apply), for waves that were read with [`WaveOptions::markers`].
    pub fn apply_to_encounter(self, project: &mut Project, encounter: &str) {
        self.add_enemies(project);
        project.encounters.entry(encounter.into()).or_default().waves = self.waves;
    }

    fn add_enemies(&self, project: &mut Project) {
        for enemy in &self.new_enemies {
            project.enemies.entry(enemy.clone()).or_default();
        }
    }
}

/// The waves in cells copied from a spreadsheet, with their headings or as `time, side, enemy, count` without.
///
/// ```
/// use locolib::import::{WaveOptions, pasted_waves};
///
/// let project = locolib::Project::sample();
/// let pasted = pasted_waves("0:05\tleft\tSeeker\t3", &project.enemies, &WaveOptions::default())?;
/// assert_eq!(pasted.waves[0].total(), 3);
/// # Ok::<(), locolib::import::ImportError>(())
/// ```
pub fn pasted_waves<T>(text: &str, enemies: &Named<T>, options: &WaveOptions) -> Result<ImportedWaves, ImportError> {
    Spreadsheet::parse(text)?.waves(enemies, options)
}

impl Spreadsheet {
    /// Reads the waves, which may use the project's `enemies`. What it returns passes validation.
    pub fn waves<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Result<ImportedWaves, ImportError> {
        let read = || {
            let mut enemies = Enemies::new(enemies.names().collect(), options)?;
            let sheet = self.choose(&enemies, options)?;
            let layout = Layout::new(sheet, &enemies, options);
            rows::read(sheet, &layout, &mut enemies, options).map_err(|mut error| {
                if self.sheets.len() > 1 {
                    let place = format!("sheet {}", quoted(&sheet.name));
                    error.faults = error.faults.into_iter().map(|fault| fault.within(&place)).collect();
                }
                error
            })
        };
        read().map_err(|error: ImportError| error.in_file(self.file.as_deref()))
    }

    /// How [`waves`](Self::waves) reads each column. It is empty while the options leave the sheet in doubt.
    pub fn columns<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Vec<Column> {
        let Ok(enemies) = Enemies::new(enemies.names().collect(), options) else { return Vec::new() };
        let Ok(sheet) = self.choose(&enemies, options) else { return Vec::new() };
        let layout = Layout::new(sheet, &enemies, options);
        let shown = layout.columns.into_iter().map(|column| Column {
            position: column.index + 1,
            heading: column.heading.into(),
            meaning: column.meaning.unwrap_or(Meaning::Ignore),
            examples: column.values.iter().take(4).map(|&value| value.into()).collect(),
        });
        shown.collect()
    }

    fn choose(&self, enemies: &Enemies, options: &WaveOptions) -> Result<&Sheet, Fault> {
        let names = |sheets: &[&Sheet]| listed(sheets.iter().map(|sheet| quoted(&sheet.name)));
        let named = |sheets: &[&'_ Sheet], name: &str| {
            let exact = sheets.iter().position(|sheet| sheet.name == name);
            exact.or_else(|| sheets.iter().position(|sheet| key(&sheet.name) == key(name)))
        };
        let all: Vec<_> = self.sheets.iter().collect();
        if let Some(name) = &options.sheet {
            let missing = || Fault::new(format!("there is no sheet {}", quoted(name)), format!("use {}", names(&all)));
            return named(&all, name).map(|index| all[index]).ok_or_else(missing);
        }
        if let Some(sheet) = all.iter().find(|sheet| all.len() == 1 || sheet.is_wave_list) {
            return Ok(sheet);
        }
        let mut likely: Vec<_> =
            all.iter().map(|&sheet| (Layout::new(sheet, enemies, options).merit(), sheet)).collect();
        let best = likely.iter().map(|(merit, sheet)| (*merit, !sheet.hidden)).max();
        likely.retain(|(merit, sheet)| Some((*merit, !sheet.hidden)) == best);
        let likely: Vec<_> = likely.into_iter().map(|(_, sheet)| sheet).collect();
        match options.mission.as_ref().and_then(|mission| named(&likely, mission)) {
            Some(index) => Ok(likely[index]),
            None if likely.len() == 1 => Ok(likely[0]),
            None => Err(Fault::new(format!("any of the sheets {} could hold the waves", names(&likely)), "choose one")),
        }
    }
}

//! Takes a spreadsheet through the three steps.

use super::build::{build, levels};
use super::enemies::Enemies;
use super::headings::Heading;
use super::imported::ImportedWaves;
use super::map::map;
use super::meaning::Meaning;
use super::options::{Choice, WaveOptions};
use super::read::table::{Listed, Origin};
use super::read::{read, upright};
use super::refusal::{Doubt, Refusal};
use super::unit::Unit;
use crate::Named;
use crate::import::sheets::{Sheet, Spreadsheet};
use crate::import::words::{is_one_of, key, listed, quoted};
use crate::import::{Fault, ImportError};

/// How a table is read.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mapping {
    /// Its columns. The fields of a list within it are columns too, such as `enemies.count`.
    pub columns: Vec<Column>,
    /// The names of its levels, if it has several.
    pub levels: Vec<String>,
}

/// A column of a table, and how it is read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// What an option calls it: its heading, or else its position, such as `#3`.
    pub name: String,
    /// Its heading. It may be empty.
    pub heading: String,
    /// What it is taken to mean. While that is in doubt, the likeliest.
    pub meaning: Meaning,
    /// What its times are in, if it holds times.
    pub unit: Option<Unit>,
    /// Whether the user has yet to say how it is read.
    pub in_doubt: bool,
    /// Its first few values.
    pub examples: Vec<String>,
}

/// The likeliest reading of a table that is in doubt.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// All that is in doubt, including what comes to light once the first doubts are settled.
    pub doubts: Vec<Doubt>,
    /// The likeliest answer to each. With these added to the options, the table imports, unless it has `faults`.
    pub choices: Vec<Choice>,
    /// What is still wrong with the table when it is read so.
    pub faults: Vec<Fault>,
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
#[doc(hidden)]
pub fn pasted_waves<T>(text: &str, enemies: &Named<T>, options: &WaveOptions) -> Result<ImportedWaves, ImportError> {
    Spreadsheet::parse(text)?.waves(enemies, options)
}

impl Spreadsheet {
    /// Reads the waves, which may use the project's `enemies`. It refuses a table that leaves anything in doubt.
    pub fn waves<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Result<ImportedWaves, ImportError> {
        self.import(enemies, options).map_err(|refusal| ImportError::from(refusal).in_file(self.file.as_deref()))
    }

    /// How [`waves`](Self::waves) reads the table. It is empty while the options leave the sheet in doubt.
    pub fn mapping<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Mapping {
        let mapping = || {
            let enemies = Enemies::new(enemies.names().collect(), options).ok()?;
            let sheet = upright(self.choose(&enemies, options).ok()?).ok()?;
            let table = read(&sheet, &enemies, options).ok()?;
            let layout = map(&table, &enemies, options);
            let shown = layout.find(|column| match column.origin {
                Origin::Position => column.is_read() || column.is_chosen,
                origin => origin != Origin::Given,
            });
            let columns = shown.into_iter().map(|index| {
                let column = &layout.columns[index];
                let meaning = column.meaning.clone().unwrap_or(Meaning::Ignore);
                Column {
                    name: layout.name_of(index),
                    heading: column.heading.clone(),
                    unit: meaning.is_seconds().then(|| column.unit.unwrap_or_default()),
                    meaning,
                    in_doubt: column.in_doubt,
                    examples: column.values.iter().take(4).map(|value| value.chars().take(40).collect()).collect(),
                }
            });
            let levels: Vec<_> = levels::all(&layout).into_keys().collect();
            Some(Mapping { columns: columns.collect(), levels: if levels.len() > 1 { levels } else { Vec::new() } })
        };
        mapping().unwrap_or_default()
    }

    /// What would settle the doubts for which [`waves`](Self::waves) refuses the table. `None` if there are none.
    pub fn suggestion<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Option<Suggestion> {
        let (mut options, mut suggestion) = (options.clone(), Suggestion::default());
        while let Err(refusal) = self.import(enemies, &options) {
            let before = suggestion.choices.len();
            // A column of enemies may hold their counts and times too, which the other guesses rest on.
            let is_of_enemies = |doubt: &Doubt| {
                let is_new = |choice| !suggestion.choices.contains(choice);
                matches!(doubt.answers.first(), Some(choice @ Choice::Meaning(_, Meaning::Enemy)) if is_new(choice))
            };
            let has_enemies = refusal.0.iter().any(is_of_enemies);
            for doubt in Vec::from_iter(refusal.0.iter().filter(|doubt| !has_enemies || is_of_enemies(doubt))) {
                if let Some(choice) = doubt.answers.first().filter(|choice| !suggestion.choices.contains(choice)) {
                    suggestion.choices.push(choice.clone());
                    options.choose(choice.clone());
                    suggestion.doubts.push(doubt.clone());
                }
            }
            if suggestion.choices.len() == before {
                suggestion.faults = ImportError::from(refusal).faults;
                break;
            }
        }
        Some(suggestion).filter(|suggestion| !suggestion.choices.is_empty())
    }

    fn import<T>(&self, enemies: &Named<T>, options: &WaveOptions) -> Result<ImportedWaves, Refusal> {
        let mut enemies = Enemies::new(enemies.names().collect(), options)?;
        let sheet = self.choose(&enemies, options)?;
        let imported = upright(sheet).map_err(Refusal::from).and_then(|sheet| {
            let table = read(&sheet, &enemies, options)?;
            let imported = build(&map(&table, &enemies, options), &mut enemies, options);
            imported.map_err(
                |refusal| if sheet.is_transposed { refusal.within("with its columns as rows") } else { refusal },
            )
        });
        imported.map_err(|refusal| match self.sheets.len() > 1 && !sheet.is_json {
            true => refusal.within(format_args!("sheet {}", quoted(&sheet.name))),
            false => refusal,
        })
    }

    fn choose(&self, enemies: &Enemies, options: &WaveOptions) -> Result<&Sheet, Refusal> {
        let names = |sheets: &[&Sheet]| {
            listed(sheets.iter().filter(|sheet| !sheet.name.is_empty()).map(|sheet| quoted(&sheet.name)))
        };
        let named = |sheets: &[&'_ Sheet], name: &str| {
            let exact = sheets.iter().position(|sheet| sheet.name == name);
            exact.or_else(|| sheets.iter().position(|sheet| key(&sheet.name) == key(name)))
        };
        let mut all: Vec<_> = self.sheets.iter().collect();
        if let Some(name) = &options.sheet {
            let missing = || Fault::new(format!("there is no sheet {}", quoted(name)), format!("use {}", names(&all)));
            return Ok(named(&all, name).map(|index| all[index]).ok_or_else(missing)?);
        }
        if let Some(sheet) = all.iter().find(|sheet| all.len() == 1 || sheet.is_wave_list) {
            return Ok(sheet);
        }
        // The last sheet of a JSON object is all of it.
        let whole = all.pop_if(|last| last.is_json);
        let merit = |sheet: &Sheet| {
            let turned = upright(sheet).ok()?;
            let table = read(&turned, enemies, options).ok()?;
            let layout = map(&table, enemies, options);
            let is_named = matches!(Listed::by(&Heading::new(&sheet.name)), Listed::Waves | Listed::Levels);
            let is_ordered = layout.has_times() || layout.has(&Meaning::Wave);
            let is_called_waves = sheet.is_json && is_one_of(&key(&sheet.name), "waves timeline");
            // A lone record, such as a `boss`, is no table.
            let is_list = sheet.is_json && table.lines().any(|line| line.number > 1);
            Some((
                layout.enemy_depth().is_some() || is_called_waves,
                is_named && sheet.is_json,
                is_called_waves,
                is_list,
                !layout.has(&Meaning::CountOf("enemy".into())),
                is_ordered,
                !sheet.hidden,
            ))
        };
        let mut likely: Vec<_> = all.iter().map(|&sheet| (merit(sheet), sheet)).collect();
        let best = likely.iter().map(|&(merit, _)| merit).max().flatten();
        likely.retain(|&(merit, _)| merit == best);
        let likely: Vec<_> = likely.into_iter().map(|(_, sheet)| sheet).collect();
        // Members that are alike, or numbered, are its waves or its levels.
        let is_numbered = all.iter().filter(|sheet| sheet.name.contains(char::is_numeric)).count() * 2 > all.len();
        let is_list = best.is_some_and(|(_, is_named, ..)| is_named) && !is_numbered;
        match (whole, options.mission.as_ref().and_then(|mission| named(&likely, mission))) {
            (Some(whole), _) if !is_list && (likely.len() > 1 || is_numbered) => Ok(whole),
            (_, Some(index)) => Ok(likely[index]),
            _ if likely.len() == 1 => Ok(likely[0]),
            _ => {
                let fault =
                    Fault::new(format!("any of the sheets {} could hold the waves", names(&likely)), "choose one");
                Err(Refusal::doubt(fault, likely.iter().map(|sheet| Choice::Sheet(sheet.name.clone()))))
            }
        }
    }
}

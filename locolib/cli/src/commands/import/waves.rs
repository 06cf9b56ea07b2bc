//! `locogen import waves`.

use std::path::PathBuf;

use locolib::Project;
use locolib::file::{folder_of, relative_path};
use locolib::import::{
    Choice, Doubt, Groups, ImportError, ImportedWaves, Mapping, Meaning, Spreadsheet, Times, Unit, WaveOptions,
    describe_wave,
};
use locolib::waves::Wave;

use super::{Target, noted};
use crate::console::{Listed, counted};

/// How many waves are listed, unless the import is only tried.
const SHOWN: usize = 5;

/// Replace a mission's waves with those of a CSV, TSV, XLSX or JSON file, such as an Unreal DataTable
#[derive(clap::Args)]
#[command(after_help = "The project keeps these options, but for --add-enemies, so the file's next import needs none.")]
pub struct Waves {
    /// The table: a row for each enemy of a wave, a column for each enemy, or lists of them
    file: PathBuf,
    #[command(flatten)]
    target: Target,
    /// The mission's name. It is added if it is new
    #[arg(long, required_unless_present = "encounter")]
    mission: Option<String>,
    /// An encounter's name, in place of a mission's. Its waves name marker tags, not sides
    #[arg(long, conflicts_with = "mission")]
    encounter: Option<String>,
    /// The sheet of a workbook, or the list of a JSON object [default: the one that holds waves]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Of a table with several levels, the one to read [default: the one named like the mission]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Make a mission of each level, named MISSION_LEVEL
    #[arg(long, conflicts_with = "level")]
    all_levels: bool,
    /// What a column means, by its heading or as #3: time, delay, spacing, wave, enemy, count, lane, side, mission,
    /// ignore, count:ENEMY, property:NAME, or any other field of a wave
    #[arg(long, value_name = "HEADING=MEANING", value_parser = pair::<Meaning>)]
    map: Vec<(String, Meaning)>,
    /// What a column's times are in: ms, s, min, h, or frames such as 60fps
    #[arg(long, value_name = "HEADING=UNIT", value_parser = pair::<Unit>)]
    unit: Vec<(String, Unit)>,
    /// A value for every row, where the table leaves it to the game's code, such as spacing=0.5 or budget=10
    #[arg(long, value_name = "MEANING=VALUE", value_parser = value)]
    set: Vec<(Meaning, String)>,
    /// What times count from: start, or wave for the moment when the wave before is cleared
    #[arg(long, value_name = "FROM")]
    times: Option<Times>,
    /// How the groups of a wave that has no times come: together or in-turn
    #[arg(long, value_name = "HOW")]
    groups: Option<Groups>,
    /// Keep the columns that have no meaning, as properties
    #[arg(long)]
    properties: bool,
    /// The project's name for an enemy of the table
    #[arg(long, value_name = "THEIRS=OURS", value_parser = pair::<String>)]
    enemy: Vec<(String, String)>,
    /// Add the enemies that the project lacks, with default settings
    #[arg(long)]
    add_enemies: bool,
    /// Forget the options that the project keeps for this file
    #[arg(long)]
    reset: bool,
}

fn pair<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.rsplit_once('=').ok_or("write two names with = between them")?;
    Ok((name.into(), value.parse().map_err(|error: T::Err| error.to_string())?))
}

fn value(text: &str) -> Result<(Meaning, String), String> {
    let (meaning, value) = text.split_once('=').ok_or("write a meaning and a value with = between them")?;
    Ok((meaning.parse()?, value.into()))
}

impl Waves {
    pub fn run(self) -> anyhow::Result<()> {
        // Only a table that is refused is kept: a large one would add to the memory that saving takes.
        let mut refused = None;
        let imported = self.target.change(|project| {
            let (table, options) = (Spreadsheet::open(&self.file)?, self.options(project)?);
            let imported = match table.waves(&project.enemies, &options) {
                Ok(imported) => imported,
                Err(error) => {
                    refused = Some(table);
                    return Err(error);
                }
            };
            let report = self.report(&table.mapping(&project.enemies, &options), &imported, project);
            match self.encounter {
                Some(_) => imported.apply_to_encounter(project, self.name()),
                None => imported.apply(project, self.name()),
            }
            options.store(project, &self.stored_path());
            Ok(report)
        });
        imported.map_err(|error| match refused.and_then(|table| self.advice(&table)) {
            Some(advice) => Listed(format!("{error}\n{advice}")).into(),
            None => error,
        })
    }

    fn name(&self) -> &str {
        self.mission.as_deref().or(self.encounter.as_deref()).unwrap_or_default()
    }

    fn stored_path(&self) -> String {
        relative_path(&self.file, folder_of(&self.target.into))
    }

    /// Those that the project keeps, and over them those of the command.
    fn options(&self, project: &Project) -> Result<WaveOptions, ImportError> {
        let stored = match self.reset {
            true => WaveOptions { mission: Some(self.name().into()), ..WaveOptions::default() },
            false => WaveOptions::stored(project, &self.stored_path(), self.name())?,
        };
        let mut options = WaveOptions {
            sheet: self.sheet.clone().or(stored.sheet),
            level: self.level.clone().or(stored.level.filter(|_| !self.all_levels)),
            all_levels: self.all_levels || stored.all_levels && self.level.is_none(),
            times: self.times.or(stored.times),
            groups: self.groups.or(stored.groups),
            properties: self.properties || stored.properties,
            add_enemies: self.add_enemies,
            markers: self.encounter.is_some(),
            ..stored
        };
        self.map.iter().cloned().for_each(|(column, meaning)| options.choose(Choice::Meaning(column, meaning)));
        self.unit.iter().cloned().for_each(|(column, unit)| options.choose(Choice::Unit(column, unit)));
        self.set.iter().cloned().for_each(|(meaning, value)| options.choose(Choice::Value(meaning, value)));
        self.enemy.iter().cloned().for_each(|(theirs, ours)| options.choose(Choice::Enemy(theirs, ours)));
        Ok(options)
    }

    /// The mapping, what it gives, and what that changes in `project`.
    fn report(&self, mapping: &Mapping, imported: &ImportedWaves, project: &Project) -> Vec<String> {
        let shown = if self.target.dry_run { usize::MAX } else { SHOWN };
        let mut report = describe_mapping(mapping);
        report.extend(noted(&imported.notes));
        report.extend(imported.new_enemies.iter().map(|enemy| format!("Added the enemy `{enemy}`.")));
        for (name, waves) in imported.parts(self.name()) {
            let mission = project.missions.get(&name).filter(|_| self.encounter.is_none());
            let (kind, old) = match self.encounter {
                Some(_) => ("encounter", project.encounters.get(&name).map(|old| old.waves.len())),
                None => ("mission", mission.map(|old| old.waves.len())),
            };
            if mission.is_some_and(|old| old.lanes.is_empty()) && waves.iter().any(|wave| !wave.lanes.is_empty()) {
                report.push(format!("note: `{name}` now has lanes, and so no train"));
            }
            let new = counted(waves.len(), "wave");
            report.push(match old {
                Some(old) => format!("Replaced the {} of `{name}` with {new}.", counted(old, "wave")),
                None => format!("Created the {kind} `{name}` with {new}."),
            });
            report.extend(describe_waves(waves, shown));
            report.extend(
                (waves.len() > shown).then(|| format!("  and {} more; --dry-run lists all", waves.len() - shown)),
            );
        }
        report
    }

    /// The likeliest reading of a table that is in doubt, and the command that takes it.
    fn advice(&self, table: &Spreadsheet) -> Option<String> {
        let project = Project::load(&self.target.into).ok()?;
        let mut options = self.options(&project).ok()?;
        let (first, suggestion) =
            (table.waves(&project.enemies, &options).err()?, table.suggestion(&project.enemies, &options)?);
        let later = suggestion.doubts.iter().map(|doubt| &doubt.fault).chain(&suggestion.faults);
        let later = later.filter(|fault| !first.faults.contains(fault));
        let later = later.take(ImportError::MAX_FAULTS).map(|fault| format!("error: {}: {fault}", self.file.display()));
        let mut lines: Vec<_> = later.collect();
        suggestion.choices.iter().cloned().for_each(|choice| options.choose(choice));
        lines.extend(describe_mapping(&table.mapping(&project.enemies, &options)));
        if !suggestion.faults.is_empty() {
            return Some(lines.join("\n"));
        }
        lines.push("The likeliest reading begins:".into());
        lines.extend(describe_waves(&table.waves(&project.enemies, &options).ok()?.waves, SHOWN));
        lines.extend(describe_doubts(&suggestion.doubts));
        let typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let words: Vec<_> =
            typed.chain(suggestion.choices.iter().flat_map(flag)).map(|word| shell_word(&word)).collect();
        lines.push(format!("If that is right, import it with:\n  locogen {}", words.join(" ")));
        Some(lines.join("\n"))
    }
}

fn describe_mapping(mapping: &Mapping) -> Vec<String> {
    let width = mapping.columns.iter().map(|column| column.name.chars().count()).max();
    let columns = mapping.columns.iter().map(|column| {
        let unit = column.unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
        let (meaning, examples) = (format!("{}{unit}", column.meaning), column.examples.join(", "));
        let line = format!("  {:1$}  {meaning:16}  {examples:.50}", column.name, width.unwrap_or(0));
        line.replace(char::is_control, " ")
    });
    width.map(|_| "The columns are read as:".into()).into_iter().chain(columns).collect()
}

fn describe_waves(waves: &[Wave], most: usize) -> impl Iterator<Item = String> {
    waves.iter().take(most).map(describe_wave).map(|[when, place, what]| format!("  {when:24}  {place:8}  {what}"))
}

/// Each guess that the command makes, above the options that could stand in its place.
fn describe_doubts(doubts: &[Doubt]) -> Vec<String> {
    let is_guess = |doubt: &&Doubt| matches!(doubt.answers[..], [_, _, ..] | [Choice::Value(..)]);
    let answers = doubts.iter().filter(is_guess).flat_map(|doubt| doubt.answers.iter().enumerate());
    let lines = answers.map(|(place, answer)| {
        let words: Vec<_> = flag(answer).iter().map(|word| shell_word(word)).collect();
        let option = format!("{}{}", if place == 0 { "" } else { "  or " }, words.join(" "));
        format!("  {option:44}  {}", answer.about()).replace(char::is_control, " ")
    });
    let mut lines = lines.peekable();
    let title = lines.peek().map(|_| "It rests on guesses. Check each against the game's code:".into());
    title.into_iter().chain(lines).collect()
}

fn flag(choice: &Choice) -> Vec<String> {
    let (flag, value) = match choice {
        Choice::Meaning(column, meaning) => ("--map", format!("{column}={meaning}")),
        Choice::Ignore(columns) => {
            return columns.iter().flat_map(|own| flag(&Choice::Meaning(own.clone(), Meaning::Ignore))).collect();
        }
        Choice::Properties => return vec!["--properties".into()],
        Choice::Value(meaning, value) => ("--set", format!("{meaning}={value}")),
        Choice::Unit(column, unit) => ("--unit", format!("{column}={unit}")),
        Choice::Enemy(theirs, ours) => ("--enemy", format!("{theirs}={ours}")),
        Choice::Times(times) => ("--times", times.to_string()),
        Choice::Groups(groups) => ("--groups", groups.to_string()),
        Choice::Sheet(sheet) => ("--sheet", sheet.clone()),
        Choice::AllLevels => return vec!["--all-levels".into()],
        Choice::AddEnemies => return vec!["--add-enemies".into()],
    };
    if value.starts_with('-') { vec![format!("{flag}={value}")] } else { vec![flag.into(), value] }
}

/// A table's own text goes into the command, and must stay text in a shell.
fn shell_word(word: &str) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "_-./:=".contains(letter) || cfg!(windows) && letter == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.chars().all(|letter| is_plain(letter) || " #()[],".contains(letter)) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { "'\\''" }))
    }
}

//! `locogen import waves`.

use std::path::PathBuf;

use locolib::import::{Meaning, Spreadsheet, WaveOptions};

use super::{Target, noted};
use crate::console::counted;

/// Replace a mission's waves with those of a CSV, TSV, XLSX or JSON file, such as an Unreal DataTable
#[derive(clap::Args)]
pub struct Waves {
    /// The table: a row for each enemy of a wave, or a column for each enemy
    file: PathBuf,
    #[command(flatten)]
    target: Target,
    /// The mission's name. It is added if it is new
    #[arg(long, required_unless_present = "encounter")]
    mission: Option<String>,
    /// An encounter's name, in place of a mission's. Its waves name marker tags, not sides
    #[arg(long, conflicts_with = "mission")]
    encounter: Option<String>,
    /// The sheet of a workbook [default: the one that holds waves]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What a column means, by its heading or as #3: time, gap, side, marker, enemy, count, wave, after, spacing, repeats,
    /// every, properties, mission, ignore, count:ENEMY or property:NAME
    #[arg(long, value_name = "HEADING=MEANING", value_parser = pair::<Meaning>)]
    map: Vec<(String, Meaning)>,
    /// The project's name for an enemy of the table
    #[arg(long, value_name = "THEIRS=OURS", value_parser = pair::<String>)]
    enemy: Vec<(String, String)>,
    /// Add the enemies that the project lacks, with default settings
    #[arg(long)]
    add_enemies: bool,
}

fn pair<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.rsplit_once('=').ok_or("write two names with = between them")?;
    Ok((name.into(), value.parse().map_err(|error: T::Err| error.to_string())?))
}

impl Waves {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { file, target, mission, encounter, sheet, map: columns, enemy: enemy_names, add_enemies } = self;
        let (markers, name) = (encounter.is_some(), mission.or(encounter).unwrap_or_default());
        let options = WaveOptions { sheet, mission: Some(name.clone()), columns, enemy_names, add_enemies, markers };
        target.change(|project| {
            let imported = Spreadsheet::open(&file)?.waves(&project.enemies, &options)?;
            let mut report = noted(&imported.notes);
            report.extend(imported.new_enemies.iter().map(|enemy| format!("Added the enemy `{enemy}`.")));
            let waves = counted(imported.waves.len(), "wave");
            let (kind, old) = if markers {
                let old = project.encounters.get(&name).map(|old| old.waves.len());
                imported.apply_to_encounter(project, &name);
                ("encounter", old)
            } else {
                let old = project.missions.get(&name).map(|old| old.waves.len());
                imported.apply(project, &name);
                ("mission", old)
            };
            report.push(match old {
                Some(old) => format!("Replaced the {} of `{name}` with {waves}.", counted(old, "wave")),
                None => format!("Created the {kind} `{name}` with {waves}."),
            });
            Ok(report)
        })
    }
}

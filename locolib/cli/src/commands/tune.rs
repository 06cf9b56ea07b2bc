//! `locogen tune`.

use std::io::Write;
use std::ops::Range;

use locolib::analysis::Tuning;
use locolib::mission::Skill;

use super::balance::{describe, rate};
use crate::args::{self, Threads};
use crate::console::{note, stdout, write_json};
use crate::project::ProjectPath;

/// Scale a mission's counts until a pilot wins as often as wanted, and propose the new table
#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    project: ProjectPath,
    /// The mission's name
    #[arg(long)]
    mission: String,
    /// The share of games to win, from 0 to 1
    #[arg(long, value_name = "RATE")]
    win_rate: f64,
    /// novice, average or expert
    #[arg(long, default_value_t)]
    skill: Skill,
    /// The carts from front to back, with commas between [default: the mission's, or one of each]
    #[arg(long, value_name = "CARTS")]
    loadout: Option<String>,
    /// The seeds to play at each scale; B is excluded
    #[arg(long, value_name = "A..B", value_parser = args::seeds, default_value = "0..200")]
    seeds: Range<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Put the new counts in the project file
    #[arg(long)]
    write: bool,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let arena = file.arena(&self.mission)?;
        let loadout = self.loadout.as_deref().map_or_else(|| arena.default_loadout(), args::loadout);
        let find = |progress: &_| Tuning::find(&arena, &loadout, self.skill, self.win_rate, self.seeds, progress);
        let tuning = self.threads.run("games", find)??;

        let won = rate(tuning.win_rate, tuning.confidence);
        if !tuning.reached {
            let miss = format!("no scale gives that win rate, and the nearest gives {won}");
            anyhow::ensure!(!self.write, "{miss}; nothing was written: ask for that rate, or try another loadout");
            note(format_args!("warning: {miss}"));
        }
        if self.write {
            file.edit(|project| {
                let tuned = file.project().missions.get(&self.mission);
                anyhow::ensure!(
                    project.missions.get(&self.mission) == tuned,
                    "{}: the mission `{}` was changed while it was tuned; nothing was written: tune it again",
                    self.project,
                    self.mission
                );
                project.missions[&self.mission].waves.clone_from(&tuning.waves);
                Ok(())
            })?;
            note(format_args!("Wrote the new counts to {}.", self.project));
        }
        let mut out = stdout();
        if self.json {
            write_json(&mut out, &tuning)?;
        } else {
            let before = tuning.win_rate_before * 100.0;
            writeln!(out, "{}, {} pilot, {}", self.mission, self.skill, describe(&loadout))?;
            writeln!(out, "Wins {before:.0}% now, and {won} with {:.2} times the counts.\n", tuning.scale)?;
            for (row, (old, new)) in arena.mission().waves.iter().zip(&tuning.waves).enumerate() {
                let spawns = old.spawns.iter().zip(&new.spawns);
                let counts: Vec<_> =
                    spawns.map(|(old, new)| format!("{} {} -> {}", old.enemy, old.count, new.count)).collect();
                writeln!(out, "waves[{row}]: {}", counts.join(", "))?;
            }
        }
        Ok(out.flush()?)
    }
}

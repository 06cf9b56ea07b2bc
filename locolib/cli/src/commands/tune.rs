//! `locogen tune`.

use std::io::{self, Write};
use std::ops::Range;

use locolib::analysis::{Combat, Lab, Piloted, Tuning};
use locolib::mission::Skill;
use locolib::project::Scenario;
use locolib::waves::{Spawn, Wave};

use super::balance::describe;
use crate::args::{self, SubjectName, Threads};
use crate::combat::CombatArgs;
use crate::console::{note, stdout, write_json};
use crate::project::{Opened, ProjectPath};
use crate::report::rate;

/// Scale a table's counts and budgets until it is won as often as wanted, and propose the new table
///
/// A pilot plays the train. Anything else is played by a simple model of its `defence`, or by a program of your own,
/// given after `--`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("goal").required(true))]
pub struct Tune {
    #[command(flatten)]
    project: ProjectPath,
    #[command(flatten)]
    subject: SubjectName,
    /// The share of games to win, from 0 to 1
    #[arg(long, value_name = "RATE", group = "goal")]
    win_rate: Option<f64>,
    /// The shares of players left after equal stretches of the waves, such as 0.95,0.85,0.6. An endless table takes two
    #[arg(long, value_name = "RATES", value_delimiter = ',', group = "goal")]
    curve: Vec<f64>,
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
    #[command(flatten)]
    combat: CombatArgs,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<()> {
        let (file, subject) = (self.project.open()?, self.subject.get());
        let scenario = file.scenario(subject)?;
        let (combat, title) = self.open_combat(&file, &scenario)?;
        let lab = Lab { players: self.combat.players, ..Lab::new(&scenario, &*combat, self.seeds.clone()) };
        let rates: Vec<_> = self.win_rate.into_iter().chain(self.curve.iter().copied()).collect();
        let tuning = self.threads.run("games", |progress| lab.tune(&rates, progress))??;

        if !tuning.reached {
            let found: Vec<_> = tuning.stretches.iter().map(|it| rate(it.win_rate, it.confidence)).collect();
            let miss = format!("no scale gives that win rate, and the nearest gives {}", found.join(", "));
            anyhow::ensure!(!self.write, "{miss}; nothing was written: ask for that, or change who plays");
            note(format_args!("warning: {miss}"));
        }
        if let Some(warning) = tuning.warning(&scenario) {
            note(format_args!("warning: {warning}"));
        }
        if self.write {
            file.edit(|project| {
                let is_same = project.scenario(subject).is_ok_and(|now| now == scenario);
                let Some(waves) = project.waves_mut(subject).filter(|_| is_same) else {
                    let project = &self.project;
                    anyhow::bail!(
                        "{project}: `{subject}` was changed while it was tuned; nothing was written: tune it again"
                    );
                };
                tuning.apply(waves);
                Ok(())
            })?;
            note(format_args!("Wrote the new counts to {}.", self.project));
        }
        let mut out = stdout();
        if self.json { write_json(&mut out, &tuning) } else { write_tuning(&mut out, &scenario, &title, &tuning) }?;
        Ok(out.flush()?)
    }

    fn open_combat(&self, file: &Opened, scenario: &Scenario) -> anyhow::Result<(Box<dyn Combat>, String)> {
        if !self.combat.is_piloted(scenario, self.loadout.is_some())? {
            return self.combat.open(scenario);
        }
        let arena = file.arena(&scenario.name)?;
        let loadout = self.loadout.as_deref().map_or_else(|| arena.default_loadout(), args::loadout);
        let title = format!("{} pilot, {}", self.skill, describe(&loadout));
        Ok((Box::new(Piloted::new(&arena, &loadout, self.skill)), title))
    }
}

fn write_tuning(out: &mut impl Write, scenario: &Scenario, combat: &str, tuning: &Tuning) -> io::Result<()> {
    let (before, won) = (tuning.win_rate_before * 100.0, rate(tuning.win_rate, tuning.confidence));
    writeln!(out, "{}, {combat}", scenario.name)?;
    if tuning.stretches.len() == 1 {
        writeln!(out, "Wins {before:.0}% now, and {won} with {:.2} times the counts.\n", tuning.scale)?;
    } else {
        writeln!(out, "Wins {before:.0}% now, and {won} with the new table.\n")?;
        for (number, stretch) in (1..).zip(&tuning.stretches) {
            let (left, wanted) = (rate(stretch.win_rate, stretch.confidence), stretch.wanted * 100.0);
            let (part, what) =
                if scenario.is_endless() { ("half", ["counts", "growth"][number - 1]) } else { ("stretch", "counts") };
            writeln!(out, "{part} {number}: {:.2} times the {what} leave {left}, for {wanted:.0}%", stretch.scale)?;
        }
        writeln!(out)?;
    }
    for (row, (old, new)) in scenario.table.waves.iter().zip(&tuning.waves).enumerate() {
        writeln!(out, "waves[{row}]: {}", changes(old, new).join(", "))?;
    }
    Ok(())
}

fn changes(old: &Wave, new: &Wave) -> Vec<String> {
    let count =
        |spawn: &Spawn| spawn.up_to.map_or(spawn.count.to_string(), |most| format!("{} to {most}", spawn.count));
    let spawns =
        old.spawns.iter().zip(&new.spawns).map(|(old, new)| format!("{} {} -> {}", old.enemy, count(old), count(new)));
    let budget = old.draw.iter().zip(&new.draw).map(|(old, new)| format!("budget {} -> {}", old.budget, new.budget));
    let growth = (old.growth != new.growth).then(|| format!("growth {} -> {}", old.growth, new.growth));
    spawns.chain(budget).chain(growth).collect()
}

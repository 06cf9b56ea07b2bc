//! `locogen balance`.

use std::io::{self, Write};
use std::ops::Range;

use locolib::analysis::{self, CampaignOdds, Combat, Lab, LabError, sensible_loadouts};
use locolib::mission::{Arena, Skill};
use locolib::project::{Scenario, Subject};

use crate::args::{self, Threads};
use crate::combat::CombatArgs;
use crate::console::{counted, stdout, write_json};
use crate::project::{Opened, ProjectPath};
use crate::report::{self, LevelReport, RoomReport, rate};

/// Play a mission, an encounter, a level's encounters or the campaign with many seeds, and report the odds
///
/// Pilots play the train, with every sensible loadout. Anything else is played by a simple model of its `defence`, or by
/// a program of your own, given after `--`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Balance {
    #[command(flatten)]
    project: ProjectPath,
    /// The mission's name
    #[arg(long, group = "subject")]
    mission: Option<String>,
    /// The encounter's name
    #[arg(long, group = "subject")]
    encounter: Option<String>,
    /// Play each encounter of this level, at its strength there
    #[arg(long, group = "subject")]
    level: Option<String>,
    /// The seed of that level
    #[arg(long, value_name = "N", value_parser = args::seed, default_value = "0", requires = "level")]
    seed: u64,
    /// Play the campaign, once for each seed
    #[arg(long, group = "subject")]
    campaign: bool,
    /// The seeds to play; B is excluded
    #[arg(long, value_name = "A..B", value_parser = args::seeds, default_value = "0..100")]
    seeds: Range<u64>,
    /// novice, average or expert
    #[arg(long, default_value_t)]
    skill: Skill,
    /// Play only these carts, with commas between. Give it again to compare several
    #[arg(long, value_name = "CARTS", conflicts_with_all = ["campaign", "encounter", "level"])]
    loadout: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    combat: CombatArgs,
}

impl Balance {
    pub fn run(self) -> anyhow::Result<()> {
        let (file, mut out) = (self.project.open()?, stdout());
        let subject =
            self.mission.as_deref().map(Subject::Mission).or(self.encounter.as_deref().map(Subject::Encounter));
        if let Some(subject) = subject {
            let scenario = file.scenario(subject)?;
            match self.combat.is_piloted(&scenario, !self.loadout.is_empty())? {
                true => self.of_loadouts(&file.arena(subject.name())?, &mut out)?,
                false => self.of_table(&scenario, &mut out)?,
            }
        } else if let Some(level) = &self.level {
            self.of_level(&file, level, &mut out)?;
        } else {
            anyhow::ensure!(!self.combat.is_chosen(), "the campaign is the train's, and no other combat can play it");
            let economy = file.project().economy().map_err(|problems| file.refuse(&problems))?;
            let measure = |progress: &_| CampaignOdds::measure(&economy, self.skill, self.seeds, progress);
            let odds = self.threads.run("runs", measure)??;
            if self.json { write_json(&mut out, &odds)? } else { write_campaign(&mut out, &odds)? }
        }
        Ok(out.flush()?)
    }

    fn of_loadouts(&self, arena: &Arena, out: &mut impl Write) -> anyhow::Result<()> {
        anyhow::ensure!(self.combat.players == 1, "the train has one player; leave --players out");
        let loadouts = match self.loadout.is_empty() {
            true => sensible_loadouts(arena.roster())?,
            false => self.loadout.iter().map(|carts| args::loadout(carts)).collect(),
        };
        let seeds = self.seeds.clone();
        let measure = |progress: &_| analysis::Balance::measure(arena, &loadouts, self.skill, seeds, progress, |_| {});
        let balance = self.threads.run("games", measure)??;
        Ok(if self.json { write_json(out, &balance) } else { write_mission(out, &balance) }?)
    }

    fn of_table(&self, scenario: &Scenario, out: &mut impl Write) -> anyhow::Result<()> {
        let (combat, title) = self.combat.open(scenario)?;
        let lab = Lab { players: self.combat.players, ..Lab::new(scenario, &*combat, self.seeds.clone()) };
        let report = self.threads.run("games", |progress| lab.measure(progress))??;
        Ok(if self.json { write_json(out, &report) } else { report::write_table(out, scenario, &title, &report) }?)
    }

    /// Each encounter of one level, at the strength that it has in its room.
    fn of_level(&self, file: &Opened, name: &str, out: &mut impl Write) -> anyhow::Result<()> {
        let level = file.generator(name)?.generate(self.seed)?;
        anyhow::ensure!(!level.encounters.is_empty(), "no room of this level has an encounter");
        let scenarios = level.encounters.iter().map(|placed| file.project().scenario_in(placed));
        let scenarios: Vec<_> = scenarios.collect::<Result<_, _>>().map_err(|problems| file.refuse(&problems))?;
        let program = self.combat.program()?;
        let measure = |progress: &_| {
            let rooms = level.encounters.iter().zip(&scenarios).map(|(placed, scenario)| {
                let defence = self.combat.defence(scenario);
                let combat = program.as_ref().map_or(&defence as &dyn Combat, |program| program);
                let lab = Lab { players: self.combat.players, ..Lab::new(scenario, combat, self.seeds.clone()) };
                let (room, strength) = (placed.room, placed.strength);
                Ok(RoomReport { room, depth: level.rooms[room].depth, strength, report: lab.measure(progress)? })
            });
            rooms.collect::<Result<Vec<_>, LabError>>()
        };
        let mut report = LevelReport { encounters: self.threads.run("games", measure)?? };
        report.encounters.sort_by_key(|room| room.depth);
        Ok(if self.json { write_json(out, &report) } else { report::write_level(out, &report) }?)
    }
}

/// Such as "machine_gun, 4 cargo".
pub fn describe(loadout: &[String]) -> String {
    let part = |same: &[String]| if same.len() == 1 { same[0].clone() } else { format!("{} {}", same.len(), same[0]) };
    loadout.chunk_by(|a, b| a == b).map(part).collect::<Vec<_>>().join(", ")
}

fn write_mission(out: &mut impl Write, balance: &analysis::Balance) -> io::Result<()> {
    let mut loadouts: Vec<_> = balance.loadouts.iter().map(|loadout| (describe(&loadout.carts), loadout)).collect();
    loadouts.sort_by(|a, b| b.1.profit.total_cmp(&a.1.profit));
    let width = loadouts.iter().map(|(carts, _)| carts.chars().count()).fold("loadout".len(), usize::max);
    let seeds = counted(balance.loadouts.first().map_or(0, |loadout| loadout.runs), "seed");
    writeln!(
        out,
        "{}, {} pilot, {seeds}. In brackets: the 95% confidence interval.\n",
        balance.mission, balance.skill
    )?;
    writeln!(out, "{:width$}  {:>14}  profit  carts lost  most often lost at", "loadout", "won")?;
    for (carts, loadout) in loadouts {
        let won = rate(loadout.win_rate, loadout.confidence);
        write!(out, "{carts:width$}  {won:>14}  {:6.0}  {:10.1}", loadout.profit, loadout.carts_lost)?;
        match loadout.deadliest_wave() {
            Some(losses) => writeln!(out, "  waves[{}], as with seed {}", losses.wave, losses.seed)?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

fn write_campaign(out: &mut impl Write, odds: &CampaignOdds) -> io::Result<()> {
    let (players, finish) = (counted(odds.runs, "player"), rate(odds.finish_rate, odds.confidence));
    writeln!(out, "Of {players} ({}), {finish} finish the campaign without going broke.\n", odds.skill)?;
    let width = odds.stages.iter().map(|stage| stage.mission.chars().count()).fold("mission".len(), usize::max);
    writeln!(out, "{:width$}  reached  median credits  tries  broke  gave up  favourite loadout", "mission")?;
    for stage in &odds.stages {
        let analysis::StageOdds { mission, reached, tries, broke, gave_up, .. } = stage;
        let (credits, loadout) = (stage.credits.median, describe(&stage.loadout));
        writeln!(out, "{mission:width$}  {reached:7}  {credits:14.0}  {tries:5}  {broke:5}  {gave_up:7}  {loadout}")?;
    }
    Ok(())
}

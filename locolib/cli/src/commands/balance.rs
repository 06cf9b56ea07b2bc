//! `locogen balance`.

use std::io::{self, Write};
use std::ops::Range;

use locolib::analysis::{self, CampaignOdds, Interval, sensible_loadouts};
use locolib::mission::Skill;

use crate::args::{self, Threads};
use crate::console::{counted, stdout, write_json};
use crate::project::ProjectPath;

/// Have pilots play a mission with every sensible loadout, or the whole campaign, and report the odds
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Balance {
    #[command(flatten)]
    project: ProjectPath,
    /// The mission's name
    #[arg(long, group = "subject")]
    mission: Option<String>,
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
    #[arg(long, value_name = "CARTS", conflicts_with = "campaign")]
    loadout: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Balance {
    pub fn run(self) -> anyhow::Result<()> {
        let (file, mut out) = (self.project.open()?, stdout());
        if let Some(mission) = &self.mission {
            let arena = file.arena(mission)?;
            let loadouts = match self.loadout.is_empty() {
                true => sensible_loadouts(arena.roster())?,
                false => self.loadout.iter().map(|carts| args::loadout(carts)).collect(),
            };
            let measure =
                |progress: &_| analysis::Balance::measure(&arena, &loadouts, self.skill, self.seeds, progress, |_| {});
            let balance = self.threads.run("games", measure)??;
            if self.json { write_json(&mut out, &balance)? } else { write_mission(&mut out, &balance)? }
        } else {
            let economy = file.project().economy().map_err(|problems| file.refuse(&problems))?;
            let measure = |progress: &_| CampaignOdds::measure(&economy, self.skill, self.seeds, progress);
            let odds = self.threads.run("runs", measure)??;
            if self.json { write_json(&mut out, &odds)? } else { write_campaign(&mut out, &odds)? }
        }
        Ok(out.flush()?)
    }
}

/// Such as "85% (77-91)".
pub fn rate(rate: f64, confidence: Interval) -> String {
    format!("{:.0}% ({:.0}-{:.0})", rate * 100.0, confidence.low * 100.0, confidence.high * 100.0)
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

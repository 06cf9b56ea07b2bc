//! What the lab found of a table, for people to read.

use std::io::{self, Write};

use locolib::analysis::{Interval, Losses, Report};
use locolib::project::Scenario;

use crate::console::counted;

/// The encounters of one level.
#[derive(serde::Serialize)]
pub struct LevelReport {
    pub encounters: Vec<RoomReport>,
}

#[derive(serde::Serialize)]
pub struct RoomReport {
    pub room: usize,
    pub depth: u32,
    pub strength: f64,
    #[serde(flatten)]
    pub report: Report,
}

/// Such as "85% (77-91)".
pub fn rate(rate: f64, confidence: Interval) -> String {
    format!("{:.0}% ({:.0}-{:.0})", rate * 100.0, confidence.low * 100.0, confidence.high * 100.0)
}

/// `combat` says what played it.
pub fn write_table(out: &mut impl Write, scenario: &Scenario, combat: &str, report: &Report) -> io::Result<()> {
    writeln!(out, "{}, played by {combat}, {}.", report.name, counted(report.runs, "seed"))?;
    let won = rate(report.win_rate, report.confidence);
    match scenario.ends_at().filter(|_| scenario.is_survival()) {
        Some(limit) => writeln!(out, "{won} last for {limit} seconds. In brackets: the 95% confidence interval.")?,
        None => writeln!(out, "{won} are won. In brackets: the 95% confidence interval.")?,
    }
    if report.lost_after.high > 0.0 {
        let (low, high) = (report.lost_after.low, report.lost_after.high);
        writeln!(out, "Eight in ten losses come after {low:.0} to {high:.0} seconds.")?;
    }
    if report.harm.is_empty() && report.losses.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{:>10}  {:>8}  {:>9}  {:>10}", "", "from (s)", "mean harm", "games lost")?;
    let mut losses = report.losses.iter().peekable();
    for (row, (wave, block)) in scenario.table.waves.iter().zip(scenario.timeline().blocks).enumerate() {
        let harm = report.harm.get(row).map_or("".into(), |harm| format!("{harm:.2}"));
        let lost = losses.next_if(|losses| losses.wave == row);
        let example = lost.map(|lost| format!(", as with seed {}", lost.seed)).unwrap_or_default();
        let (place, lost) = (format!("waves[{row}]"), lost.map_or(0, |lost| lost.runs));
        let line = format!("{place:10}  {:8.0}  {harm:>9}  {lost:10}{example}  {}", block.start, wave.name);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn write_level(out: &mut impl Write, level: &LevelReport) -> io::Result<()> {
    let width =
        level.encounters.iter().map(|room| room.report.name.chars().count()).fold("encounter".len(), usize::max);
    writeln!(out, "room  depth  {:width$}  strength  {:>14}  mean harm  most often lost to", "encounter", "won")?;
    for RoomReport { room, depth, strength, report } in &level.encounters {
        let (won, harm) = (rate(report.win_rate, report.confidence), report.harm.iter().sum::<f64>());
        write!(out, "{room:4}  {depth:5}  {:width$}  {strength:8.2}  {won:>14}  {harm:9.2}", report.name)?;
        match Losses::deadliest(&report.losses) {
            Some(losses) => writeln!(out, "  waves[{}]", losses.wave)?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

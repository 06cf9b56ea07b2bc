//! `locogen spawns`.

use std::io::Write;

use locolib::waves::{MAX_SECONDS, Rehearsal};

use crate::args::{self, SubjectName};
use crate::console::{note, stdout, write_json};
use crate::project::ProjectPath;

/// Run the spawner alone, and print each enemy as a line of JSON
#[derive(clap::Args)]
pub struct Spawns {
    #[command(flatten)]
    project: ProjectPath,
    #[command(flatten)]
    subject: SubjectName,
    /// The same seed always gives the same enemies
    #[arg(long, value_name = "N", value_parser = args::seed, default_value = "0")]
    seed: u64,
    /// Stop after the enemies of this second [default: the end, or for an endless table its time limit or 600]
    #[arg(long, value_name = "T", value_parser = seconds)]
    until: Option<f64>,
    /// How many play
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), default_value = "1")]
    players: u32,
    /// Each enemy dies this many seconds after it appears
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "0")]
    lifetime: f64,
    /// Report an event at a time, such as alarm@30. Give it again for more
    #[arg(long, value_name = "NAME@T", value_parser = event)]
    event: Vec<(String, f64)>,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    t: f64,
    wave: usize,
    enemy: &'a str,
    lane: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    boss: bool,
}

impl Spawns {
    pub fn run(self) -> anyhow::Result<()> {
        let scenario = self.project.open()?.scenario(self.subject.get())?;
        let spawner = scenario.spawner(self.seed)?.with_players(self.players);
        for (event, _) in &self.event {
            let advice =
                || locolib::problem::nearest(event, spawner.awaited()).map(|near| format!("; did you mean `{near}`?"));
            let is_awaited = spawner.awaited().any(|awaited| awaited == event);
            anyhow::ensure!(is_awaited, "no wave waits for the event `{event}`{}", advice().unwrap_or_default());
        }
        let by_default = scenario.ends_at().filter(|_| self.until.is_none() && scenario.is_endless());
        if let Some(limit) = by_default {
            note(format_args!("The table is endless, so this stops at {limit} seconds. --until goes further."));
        }
        let until = self.until.or(by_default).unwrap_or(f64::INFINITY);
        let rehearsal = Rehearsal::new(spawner, self.lifetime).until(until);
        let mut rehearsal = self.event.iter().fold(rehearsal, |so_far, (event, time)| so_far.reporting(event, *time));
        let (mut out, brief) = (stdout(), |number: f64| (number * 1e6).round() / 1e6);
        for (time, enemy) in &mut rehearsal {
            let (t, strength) = (brief(time), Some(brief(enemy.strength)).filter(|&strength| strength != 1.0));
            let line =
                Line { t, wave: enemy.wave, enemy: &enemy.enemy, lane: &enemy.point, strength, boss: enemy.boss };
            write_json(&mut out, &line)?;
        }
        out.flush()?;
        for event in rehearsal.spawner().awaited().filter(|&event| self.event.iter().all(|(given, _)| given != event)) {
            note(format_args!("The waves that wait for `{event}` never came. --event reports it."));
        }
        Ok(())
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("a time is a number of seconds from 0 to {MAX_SECONDS}"))
}

fn event(text: &str) -> Result<(String, f64), String> {
    let (name, time) = text.rsplit_once('@').ok_or("write an event as NAME@T, such as alarm@30")?;
    Ok((name.into(), seconds(time)?))
}

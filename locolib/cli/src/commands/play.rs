//! `locogen play`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use locolib::Name;
use locolib::file::Syntax;
use locolib::mission::{Ending, EventKind, Outcome, Pilot, Replay, Simulation, Skill};

use crate::args::{self, Force};
use crate::console::{note, stdout, write_json};
use crate::project::ProjectPath;

/// Have a pilot play a mission, and tell how it went
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    project: ProjectPath,
    /// The mission's name
    #[arg(long)]
    mission: String,
    /// The same seed always gives the same game
    #[arg(long, value_name = "N", value_parser = args::seed, default_value = "0")]
    seed: u64,
    /// The carts from front to back, with commas between [default: the mission's, or one of each]
    #[arg(long, value_name = "CARTS")]
    loadout: Option<String>,
    /// novice, average or expert
    #[arg(long, default_value_t)]
    skill: Skill,
    /// Print every event as a line of JSON, and no summary
    #[arg(long)]
    events: bool,
    /// Also write the game's seed, loadout and inputs to a .json or .ron file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Play a recorded game, with no pilot
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "loadout", "skill", "record"])]
    replay: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let arena = file.arena(&self.mission)?;
        let replay = self.replay.as_deref().map(Replay::load).transpose()?;
        let mut game = match (&replay, &self.loadout) {
            (Some(replay), _) => replay.start(&arena)?,
            (None, Some(carts)) => arena.start(&args::loadout(carts), self.seed)?,
            (None, None) => arena.start(&arena.default_loadout(), self.seed)?,
        };
        let syntax = self.record.as_ref().map(Syntax::of).transpose()?;

        let (mut pilot, mut recording) = (Pilot::new(self.skill, self.seed), Replay::new(&game));
        let (mut out, mut summary) = (stdout(), Summary::default());
        let outcome = loop {
            let input = match (game.outcome(), &replay) {
                (Some(outcome), _) => break outcome,
                (None, Some(replay)) => replay.input(game.steps()),
                (None, None) => pilot.input(game.view()),
            };
            if syntax.is_some() {
                recording.step(&mut game, input);
            } else {
                game.step(input);
            }
            for event in game.events() {
                if self.events { write_json(&mut out, event)? } else { summary.add(event.t, &event.kind) }
            }
        };
        if replay.as_ref().is_some_and(|replay| replay.steps() != game.steps()) {
            note("warning: the game did not end where its recording does; the mission may have changed since");
        }
        if !self.events {
            let player = if replay.is_some() { "replayed".into() } else { format!("{} pilot", self.skill) };
            writeln!(out, "{}, seed {}, {player}", self.mission, game.seed())?;
            summary.write(&mut out, &game, outcome)?;
        }
        if let Some((path, syntax)) = self.record.zip(syntax) {
            self.force.write(&path, syntax.write(&recording))?;
        }
        Ok(out.flush()?)
    }
}

#[derive(Default)]
struct Summary {
    /// For each enemy, how many spawned, were shot, and exploded.
    enemies: BTreeMap<Name, [u32; 3]>,
    destroyed_at: BTreeMap<usize, f64>,
}

impl Summary {
    fn add(&mut self, time: f64, event: &EventKind) {
        let (actor, column) = match event {
            EventKind::Spawn { actor, .. } => (actor, 0),
            EventKind::Killed { actor, exploded } => (actor, 1 + usize::from(*exploded)),
            EventKind::CartDestroyed { cart } => return self.destroyed_at.extend([(*cart, time)]),
            _ => return,
        };
        self.enemies.entry(actor.enemy.clone()).or_default()[column] += 1;
    }

    fn write(&self, out: &mut impl Write, game: &Simulation, outcome: &Outcome) -> io::Result<()> {
        let during = outcome.wave.map_or(String::new(), |row| format!(", after waves[{row}] arrived"));
        match outcome.ending {
            Ending::Cleared => writeln!(out, "Won after {:.1} s.", outcome.seconds)?,
            Ending::Destroyed => writeln!(out, "Lost with the last cart at {:.1} s{during}.", outcome.seconds)?,
            Ending::TimeLimit => writeln!(out, "Lost at the time limit of {:.1} s{during}.", outcome.seconds)?,
        }
        let names = self.enemies.keys().chain(game.carts().iter().map(|cart| &cart.name));
        let width = names.map(|name| name.chars().count()).fold("enemy".len(), usize::max);

        writeln!(out, "\n{:width$}  spawned     shot  exploded", "enemy")?;
        for (enemy, [spawned, shot, exploded]) in &self.enemies {
            writeln!(out, "{:width$}  {spawned:7}  {shot:7}  {exploded:8}", enemy.as_str())?;
        }
        writeln!(out, "\n{:width$}  health", "cart")?;
        for (slot, cart) in game.carts().iter().enumerate() {
            let state = match self.destroyed_at.get(&slot) {
                Some(time) => format!("destroyed at {time:.1} s"),
                None => format!("{:.0} of {}", cart.health.health().ceil(), cart.health.durability().health),
            };
            writeln!(out, "{:width$}  {state}", cart.name.as_str())?;
        }
        Ok(())
    }
}

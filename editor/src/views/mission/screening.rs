//! The game that the arena shows: who plays it, where the playhead is, and how other seeds go.

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use locolib::Project;
use locolib::analysis::{Cancelled, Progress, Spread};
use locolib::mission::{Arena, Playback, Replay, Simulation, Skill};

use crate::Cx;
use crate::job::Worker;
use crate::live::Live;
use crate::solid::Same;
use crate::views::waves::frame_seconds;

/// The seeds behind the bands and the odds: a few that show during a drag, and then all.
const FIRST_SEEDS: u64 = 12;
pub const SEEDS: u64 = 100;

/// For a table of up to this many seconds the first seeds are played out, even if a drag has gone on.
const SHORT: f64 = 600.0;

/// A longer table takes every core, so during a drag it is played only once the pointer has rested this long.
const REST: Duration = Duration::from_millis(100);

/// Why a game cannot be played.
type Refusal = dyn std::error::Error + Send + Sync;

/// The games of many seeds, and how many, if the mission can be played.
type Odds = Option<(Spread, u64)>;

/// Who plays, and with what.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    pub skill: Skill,
    /// Without one, the mission's own.
    pub loadout: Option<Vec<String>>,
}

impl Setup {
    pub fn loadout_in(&self, arena: &Arena) -> Vec<String> {
        self.loadout.clone().unwrap_or_else(|| arena.default_loadout())
    }
}

/// Whose inputs the arena plays.
#[derive(Clone, PartialEq)]
enum Player {
    Pilot(Setup, u64),
    Recorded(Arc<Replay>),
}

/// A game at one time.
type Moment = (Same<Playback>, Arc<Simulation>);

pub struct Screening {
    pub setup: Setup,
    pub seed: u64,
    /// The user's last game, and whether it is shown in place of the pilot's.
    pub recording: Option<Arc<Replay>>,
    pub shows_recording: bool,
    pub playhead: f64,
    pub running: bool,
    pub speed: f64,
    playback: Live<(u64, Player), Result<Arc<Playback>, Box<Refusal>>>,
    /// By the game and the time.
    moment: Live<(Same<Playback>, f64), Moment>,
    spread: Live<(u64, Setup), Odds>,
}

impl Default for Screening {
    fn default() -> Self {
        let (setup, seed, recording, shows_recording, playhead, running, playback, spread) = Default::default();
        Self {
            setup,
            seed,
            recording,
            shows_recording,
            playhead,
            running,
            speed: 1.0,
            playback,
            moment: Live::default(),
            spread,
        }
    }
}

impl Screening {
    /// A fresh one that keeps the user's choice of pilot, seed and speed.
    pub fn for_another_mission(&self) -> Self {
        let setup = Setup { loadout: None, ..self.setup };
        Self { setup, seed: self.seed, speed: self.speed, ..Self::default() }
    }

    pub fn update(&mut self, ui: &Ui, cx: &Cx<'_>, mission: &str) {
        let exists = |name: &String| cx.project.carts.contains_key(name);
        self.setup.loadout.take_if(|carts| !carts.iter().all(exists) || carts.len() > cx.project.train.slots as usize);
        let player = match self.recording.as_ref().filter(|_| self.shows_recording) {
            Some(replay) => Player::Recorded(Arc::clone(replay)),
            None => Player::Pilot(self.setup.clone(), self.seed),
        };
        let (project, name) = (cx.snapshot(), mission.to_owned());
        self.playback.update(ui, (cx.revision, player), move |(_, player), worker| {
            let playback = record(&project, &name, &player, &worker.progress);
            // A short game is played out even if a drag has gone on, so that the arena follows the drag.
            let is_whole = playback.as_ref().is_ok_and(|playback| playback.duration() < SHORT);
            worker.progress.check().or_else(|stop| is_whole.then_some(()).ok_or(stop)).map(|()| playback.map(Arc::new))
        });
        let (project, name) = (cx.snapshot(), mission.to_owned());
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.spread.update(ui, (cx.revision, self.setup.clone()), move |(_, setup), worker| {
            measure(&project, &name, &setup, is_dragging, worker)
        });

        if self.running {
            self.playhead += frame_seconds(ui) * self.speed;
            ui.request_repaint();
        }
        let end = self.playback().map(Playback::duration).filter(|_| self.playback.is_current());
        if let Some(end) = end.filter(|&end| self.running && self.playhead >= end) {
            (self.playhead, self.running) = (end, false);
        }
        self.running &= self.refusal().is_none();
    }

    /// Asks for the game at the playhead. A seek that is overtaken gives the moment that it has come to.
    pub fn seek(&mut self, ctx: &egui::Context) {
        let Some(Ok(playback)) = self.playback.get() else { return };
        let inputs = (Same(Arc::clone(playback)), self.playhead);
        let near = self.moment.get().filter(|(of, _)| *of == inputs.0).map(|(_, game)| Arc::clone(game));
        self.moment.update(ctx, inputs, move |(playback, time), worker| {
            let game = playback.0.moment(time, near.as_deref(), || !worker.progress.is_cancelled());
            Ok((playback, game.into()))
        });
    }

    /// The game where the last seek left it.
    pub fn game(&self) -> Option<&Simulation> {
        self.playback().and(self.moment.get()).map(|(_, game)| &**game)
    }

    /// The game and its moment at the playhead, once a seek has come that far.
    pub fn at_playhead(&self) -> Option<(&Playback, &Simulation)> {
        self.moment.get().filter(|_| self.moment.is_current()).map(|(playback, game)| (&*playback.0, &**game))
    }

    /// A progress bar that can cancel, while a long game is being played out.
    pub fn show_progress(&mut self, ui: &mut Ui) {
        self.playback.show_progress(ui, "Playing");
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.playback.get()?.as_deref().ok()
    }

    /// The same, unless an edit has overtaken it.
    pub fn current_playback(&self) -> Option<&Playback> {
        self.playback().filter(|_| self.playback.is_current())
    }

    /// Why there is no game.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.playback.get()?.as_ref().err().map(Box::as_ref)
    }

    pub fn spread(&self) -> Option<&Spread> {
        self.spread.get()?.as_ref().map(|(spread, _)| spread)
    }

    /// The share of games won, and how many were played.
    pub fn odds(&self) -> Option<(f64, u64)> {
        self.spread.get()?.as_ref().map(|(spread, seeds)| (spread.win_rate, *seeds))
    }

    /// Pauses, and moves the playhead by whole steps of the simulation.
    pub fn step(&mut self, steps: f64) {
        let (rate, end) = (f64::from(Simulation::RATE), self.playback().map_or(0.0, Playback::duration));
        self.playhead = (((self.playhead.min(end) * rate).round() + steps) / rate).clamp(0.0, end);
        self.running = false;
    }

    pub fn toggle(&mut self) {
        self.running = !self.running;
        if self.running && self.playback().is_some_and(|playback| self.playhead >= playback.duration()) {
            self.playhead = 0.0;
        }
    }

    /// Shows a recorded game in place of the pilot's.
    pub fn show_recording(&mut self, replay: Replay) {
        (self.recording, self.shows_recording, self.running) = (Some(Arc::new(replay)), true, false);
    }
}

fn record(project: &Project, mission: &str, player: &Player, progress: &Progress) -> Result<Playback, Box<Refusal>> {
    let arena = project.arena(mission)?;
    progress.start(project.roster().timeline(&project.missions[mission].waves).end as u64);
    let goes_on = |game: &Simulation| {
        progress.advance((game.time() as u64).min(progress.total()).saturating_sub(progress.done()));
        game.time() < SHORT || !progress.is_cancelled()
    };
    Ok(match player {
        Player::Pilot(setup, seed) => {
            Playback::piloted_while(&arena, &setup.loadout_in(&arena), setup.skill, *seed, goes_on)?
        }
        Player::Recorded(replay) => Playback::replayed_while(&arena, replay, goes_on)?,
    })
}

fn measure(
    project: &Project,
    mission: &str,
    setup: &Setup,
    is_dragging: bool,
    worker: &Worker<Result<Odds, Cancelled>>,
) -> Result<Odds, Cancelled> {
    let is_short = project.missions.get(mission).is_some_and(|it| project.roster().timeline(&it.waves).end <= SHORT);
    if is_dragging && !is_short {
        std::thread::sleep(REST);
        worker.progress.check()?;
    }
    let Ok(arena) = project.arena(mission) else { return Ok(None) };
    let play = |seeds, progress: &Progress| {
        let spread = Spread::measure(&arena, &setup.loadout_in(&arena), setup.skill, 0..seeds, progress);
        spread.ok().map(|spread| (spread, seeds))
    };
    let unstoppable = Progress::new();
    let first = play(FIRST_SEEDS, if is_short { &unstoppable } else { &worker.progress });
    if first.is_none() {
        worker.progress.check()?;
    }
    worker.publish(Ok(first.clone()));
    Ok(play(SEEDS, &worker.progress).or(first))
}

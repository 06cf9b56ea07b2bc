//! Shows any moment of a game.

use super::{Arena, Course, Input, LoadoutError, Outcome, Pilot, Replay, ReplayError, Simulation, Skill};

/// A copy of the game is kept once in this many samples, so a seek plays at most that far.
const SAMPLES_PER_CHECKPOINT: usize = 5;
/// A copy holds a number for each cell and each wave, so for every this many the copies are that much further apart.
const NUMBERS_PER_STRETCH: usize = 4096;

/// A whole game that can be shown at any time, forward or back.
///
/// ```
/// use locolib::mission::{Playback, Skill};
///
/// let arena = locolib::Project::sample().arena("first_run")?;
/// let mut playback = Playback::piloted(&arena, &arena.default_loadout(), Skill::Average, 7)?;
/// assert_eq!(playback.seek(30.0).time(), 30.0);
/// assert!(playback.seek(0.0).enemies().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    course: Course,
    /// In order, from time 0 to the end.
    checkpoints: Vec<Simulation>,
    game: Simulation,
}

impl Playback {
    /// Has a pilot play the mission. It is the game that [`Arena::play`] and `locogen play` give for this seed.
    pub fn piloted(arena: &Arena, loadout: &[impl AsRef<str>], skill: Skill, seed: u64) -> Result<Self, LoadoutError> {
        Self::piloted_while(arena, loadout, skill, seed, |_| true)
    }

    /// The same, for as long as `goes_on` says of the game after each step.
    pub fn piloted_while(
        arena: &Arena,
        loadout: &[impl AsRef<str>],
        skill: Skill,
        seed: u64,
        mut goes_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<Self, LoadoutError> {
        let mut pilot = Pilot::new(skill, seed);
        Ok(Self::record(arena.start(loadout, seed)?, |game| goes_on(game).then(|| pilot.input(game.view()))))
    }

    /// Plays a replay, as far as its inputs go.
    pub fn new(arena: &Arena, replay: &Replay) -> Result<Self, ReplayError> {
        Self::replayed_while(arena, replay, |_| true)
    }

    /// The same, for as long as `goes_on` says of the game after each step.
    pub fn replayed_while(
        arena: &Arena,
        replay: &Replay,
        mut goes_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<Self, ReplayError> {
        let input =
            |game: &Simulation| (game.steps() < replay.steps() && goes_on(game)).then(|| replay.input(game.steps()));
        Ok(Self::record(replay.start(arena)?, input))
    }

    fn record(mut game: Simulation, mut input: impl FnMut(&Simulation) -> Option<Input>) -> Self {
        let (mut replay, mut course, start) = (Replay::new(&game), Course::new(game.arena()), game.clone());
        let numbers = course.heat.len() + game.arena().mission().waves.len();
        let (mut checkpoints, apart) = (Vec::new(), SAMPLES_PER_CHECKPOINT * numbers.div_ceil(NUMBERS_PER_STRETCH));
        loop {
            course.observe(&game);
            if course.samples.len() > checkpoints.len() * apart {
                checkpoints.push(game.clone());
            }
            match game.outcome().is_none().then(|| input(&game)).flatten() {
                Some(input) => replay.step(&mut game, input),
                None => break,
            }
        }
        checkpoints.push(game);
        Self { replay, course, checkpoints, game: start }
    }

    /// Goes to the step nearest `time`, or to the start or the end if it lies outside.
    pub fn seek(&mut self, time: f64) -> &Simulation {
        self.game = self.moment(time, Some(&self.game), || true);
        &self.game
    }

    /// The game that [`Playback::seek`] gives, or an earlier one if `goes_on` says no. It plays on from `near`,
    /// another moment of this game, if that is quicker.
    pub fn moment(&self, time: f64, near: Option<&Simulation>, mut goes_on: impl FnMut() -> bool) -> Simulation {
        let steps = (libm::round(time * f64::from(Simulation::RATE)) as u64).min(self.replay.steps());
        let checkpoint = &self.checkpoints[self.checkpoints.partition_point(|game| game.steps() <= steps) - 1];
        let mut game =
            near.filter(|near| (checkpoint.steps()..=steps).contains(&near.steps())).unwrap_or(checkpoint).clone();
        for step in (game.steps()..steps).take_while(|_| goes_on()) {
            self.replay.play_to(&mut game, step + 1);
        }
        game
    }

    /// The game where the last seek left it.
    pub fn game(&self) -> &Simulation {
        &self.game
    }

    /// How many seconds it lasts.
    pub fn duration(&self) -> f64 {
        self.replay.steps() as f64 / f64::from(Simulation::RATE)
    }

    /// How it ends, unless its replay stops short.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.checkpoints.last()?.outcome()
    }

    /// Its seed, loadout and inputs.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Its living enemies and train health over time, and where enemies went.
    #[doc(hidden)]
    pub fn course(&self) -> &Course {
        &self.course
    }
}

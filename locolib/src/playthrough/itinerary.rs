//! The rules of going from leg to leg.

use std::sync::Arc;

use super::PlaythroughState;
use crate::Properties;
use crate::campaign::CampaignState;
#[cfg(feature = "train")]
use crate::campaign::{CampaignError, Economy};
use crate::level::{DamagedLevel, Difficulty, Failure, GENERATOR, Generator, Level, Walk};
#[cfg(feature = "train")]
use crate::mission::{Arena, ReplayError};
use crate::random::Fingerprint;

/// A checked playthrough with its levels and missions. [`Project::itinerary`](crate::Project::itinerary) makes one.
///
/// It changes nothing but the [`PlaythroughState`] that it is given, and leaves that as it was when it refuses.
///
/// ```
/// use locolib::playthrough::Current;
///
/// let itinerary = locolib::Project::sample().itinerary("station")?;
/// let mut state = itinerary.start(7);
/// while !matches!(itinerary.current(&state)?, Current::Finished) {
///     let walk = itinerary.begin_level(&mut state)?;
///     // The game plays `walk.level()`, and saves `state` whenever it likes.
///     itinerary.finish_level(&mut state)?;
/// }
/// assert_eq!(state.levels, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Itinerary {
    pub(crate) name: String,
    /// One for each leg, and never none.
    pub(crate) stops: Vec<Stop>,
    pub(crate) endless: bool,
    pub(crate) difficulty: Difficulty,
    /// There if any leg has missions.
    #[cfg(feature = "train")]
    pub(crate) economy: Option<Economy>,
}

/// A leg, ready to play.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    Generated(Generator),
    Frozen(Arc<Level>),
    /// Missions, until this many stages of the campaign are won.
    #[cfg(feature = "train")]
    Missions(usize),
}

/// What a player is to do now.
#[derive(Clone, Copy, Debug)]
pub enum Current<'a> {
    /// Begin the level of this seed.
    Generate {
        /// Its generator.
        generator: &'a Generator,
        /// Its seed.
        seed: u64,
    },
    /// Begin this frozen level.
    Frozen(&'a Level),
    /// Go on with the level in the state's `walk`.
    Walking,
    /// Choose a loadout, and depart on this mission.
    #[cfg(feature = "train")]
    Depart(&'a Arena),
    /// Go on with this mission.
    #[cfg(feature = "train")]
    UnderWay(&'a Arena),
    /// Nothing: the last leg is finished.
    Finished,
}

/// Why an [`Itinerary`] refuses a step.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaythroughError {
    /// The state is of the playthrough with this name.
    #[error("the save is of the playthrough `{0}`; go on with that one")]
    OtherPlaythrough(String),
    /// The playthrough or the campaign has been edited since the state was saved.
    #[error("the save is at a mission that this playthrough no longer has; restore the project, or start again")]
    Changed,
    /// The step does not fit what is [`Current`].
    #[error("cannot {step}: {reason}")]
    OutOfTurn {
        /// What was asked.
        step: &'static str,
        /// What is current.
        reason: &'static str,
    },
    /// The seed gave no level.
    #[error(transparent)]
    Generation(#[from] Box<Failure>),
    /// The level cannot be played.
    #[error(transparent)]
    Level(#[from] DamagedLevel),
    /// The economy refuses.
    #[cfg(feature = "train")]
    #[error(transparent)]
    Campaign(#[from] CampaignError),
    /// The mission so far cannot be played again.
    #[cfg(feature = "train")]
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

pub(super) type Result<T> = std::result::Result<T, PlaythroughError>;

impl Itinerary {
    /// Whether the first leg follows the last.
    pub fn is_endless(&self) -> bool {
        self.endless
    }

    /// Every level that a player of `seed` will meet, in order. Nothing that the player does changes them.
    #[cfg_attr(not(feature = "train"), expect(clippy::unnecessary_filter_map, reason = "every stop is then a level"))]
    pub fn levels(&self, seed: u64) -> impl Iterator<Item = std::result::Result<Level, Box<Failure>>> {
        let stops = (0..=u32::MAX).map_while(|leg| Some((leg, self.stop(leg)?)));
        let levels = stops.filter_map(move |(leg, stop)| match stop {
            Stop::Generated(generator) => Some(generator.generate(seed_of(seed, leg))),
            Stop::Frozen(level) => Some(Ok(Level::clone(level))),
            #[cfg(feature = "train")]
            Stop::Missions(_) => None,
        });
        levels.zip(1..=u32::MAX).map(|(level, number)| {
            let mut level = level?;
            self.difficulty.apply(&mut level, number);
            Ok(level)
        })
    }

    /// A new player.
    pub fn start(&self, seed: u64) -> PlaythroughState {
        let (carts, train) = (Vec::new(), Vec::new());
        let campaign = CampaignState { seed, stage: 0, credits: 0, carts, train, played: 0, restarts: 0 };
        #[cfg(feature = "train")]
        let campaign = self.economy.as_ref().map_or(campaign, |economy| economy.start(seed));
        PlaythroughState {
            playthrough: self.name.clone(),
            seed,
            generator: GENERATOR,
            legs: 0,
            levels: 0,
            campaign,
            score: 0,
            data: Properties::default(),
            mission: None,
            walk: None,
        }
    }

    /// What the player is to do now.
    pub fn current(&self, state: &PlaythroughState) -> Result<Current<'_>> {
        if state.playthrough != self.name {
            return Err(PlaythroughError::OtherPlaythrough(state.playthrough.clone()));
        }
        let under_way = !state.campaign.train.is_empty();
        Ok(match self.stop(state.legs) {
            _ if state.walk.is_some() => Current::Walking,
            #[cfg(feature = "train")]
            Some(Stop::Missions(_)) => {
                let arena = self.economy.as_ref().and_then(|economy| economy.arena(&state.campaign));
                let arena = arena.ok_or(PlaythroughError::Changed)?;
                if under_way { Current::UnderWay(arena) } else { Current::Depart(arena) }
            }
            _ if under_way => return Err(PlaythroughError::Changed),
            Some(Stop::Generated(generator)) => Current::Generate { generator, seed: seed_of(state.seed, state.legs) },
            Some(Stop::Frozen(level)) => Current::Frozen(level),
            None => Current::Finished,
        })
    }

    /// The level being played. If the next has yet to begin, this generates it and begins it.
    pub fn begin_level<'a>(&self, state: &'a mut PlaythroughState) -> Result<&'a mut Walk> {
        match self.current(state)? {
            Current::Generate { generator, seed } => self.enter(state, generator.generate(seed)?),
            Current::Frozen(level) => self.enter(state, level.clone()),
            other => state.walk.as_mut().ok_or(other.refuse("begin a level")),
        }
    }

    /// Begins the next level with one that the game has generated itself, as over several frames.
    /// Its enemies get the strength of the level's number.
    pub fn enter<'a>(&self, state: &'a mut PlaythroughState, mut level: Level) -> Result<&'a mut Walk> {
        match self.current(state)? {
            Current::Generate { .. } | Current::Frozen(_) => {
                self.difficulty.apply(&mut level, state.levels.saturating_add(1));
                Ok(state.walk.insert(Walk::new(level)?))
            }
            other => Err(other.refuse("begin a level")),
        }
    }

    /// Leaves the level for the next leg. The game decides when: [`Walk::is_finished`] is the usual moment.
    pub fn finish_level(&self, state: &mut PlaythroughState) -> Result<()> {
        match self.current(state)? {
            Current::Walking => {
                (state.walk, state.legs, state.levels) =
                    (None, state.legs.saturating_add(1), state.levels.saturating_add(1));
                Ok(())
            }
            other => Err(other.refuse("finish a level")),
        }
    }

    pub(super) fn stop(&self, legs: u32) -> Option<&Stop> {
        let legs = legs as usize;
        self.stops.get(if self.endless { legs % self.stops.len() } else { legs })
    }
}

fn seed_of(seed: u64, leg: u32) -> u64 {
    Fingerprint::default().with_text("leg").with(seed).with(leg.into()).0
}

impl Current<'_> {
    pub(super) fn refuse(self, step: &'static str) -> PlaythroughError {
        let reason = match self {
            Self::Generate { .. } | Self::Frozen(_) => "a level is next, and has not begun",
            Self::Walking => "a level is being played",
            #[cfg(feature = "train")]
            Self::Depart(_) => "a mission is next, and the train has not set out",
            #[cfg(feature = "train")]
            Self::UnderWay(_) => "a mission is under way",
            Self::Finished => "the playthrough is finished",
        };
        PlaythroughError::OutOfTurn { step, reason }
    }
}

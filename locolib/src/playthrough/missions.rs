//! The legs of a playthrough that the train plays.

use super::itinerary::{Result, Stop};
use super::{Current, Itinerary, PlaythroughState};
use crate::campaign::{CampaignError, Economy, Receipt};
use crate::mission::{Input, Replay, Simulation};

impl Itinerary {
    /// The campaign's economy, for briefings and prices, if any leg has missions.
    pub fn economy(&self) -> Option<&Economy> {
        self.economy.as_ref()
    }

    /// Buys the carts and sets out. Step the mission with [`PlaythroughState::step`], or play it the game's own way.
    pub fn depart(&self, state: &mut PlaythroughState, loadout: &[impl AsRef<str>]) -> Result<Simulation> {
        match (self.current(state)?, &self.economy) {
            (Current::Depart(arena), Some(economy)) => {
                let game = arena.start(loadout, state.campaign.mission_seed()).map_err(CampaignError::from)?;
                economy.depart(&mut state.campaign, loadout)?;
                state.mission = Some(Replay::new(&game));
                Ok(game)
            }
            (other, _) => Err(other.refuse("depart")),
        }
    }

    /// The mission under way, at the step where the state was saved.
    pub fn resume_mission(&self, state: &PlaythroughState) -> Result<Simulation> {
        match (self.current(state)?, &state.mission) {
            (Current::UnderWay(arena), Some(replay)) => Ok(replay.play(arena)?),
            (Current::UnderWay(arena), None) => {
                Ok(arena.start(&state.campaign.train, state.campaign.mission_seed()).map_err(CampaignError::from)?)
            }
            (other, _) => Err(other.refuse("resume a mission")),
        }
    }

    /// Settles the mission under way. `intact` says, for each slot, whether the cart still stands.
    /// A player who goes broke returns to the campaign's first mission, and keeps the legs that are finished.
    pub fn arrive(&self, state: &mut PlaythroughState, won: bool, intact: &[bool]) -> Result<Receipt> {
        match (self.current(state)?, &self.economy, self.stop(state.legs)) {
            (Current::UnderWay(_), Some(economy), Some(&Stop::Missions(end))) => {
                let receipt = economy.arrive(&mut state.campaign, won, intact)?;
                state.mission = None;
                state.legs = state.legs.saturating_add((state.campaign.stage >= end).into());
                Ok(receipt)
            }
            (other, ..) => Err(other.refuse("arrive")),
        }
    }
}

impl PlaythroughState {
    /// Plays one step of the mission under way, and keeps the input, so that a save holds the mission so far.
    pub fn step(&mut self, game: &mut Simulation, input: Input) {
        match &mut self.mission {
            Some(replay) => replay.step(game, input),
            None => game.step(input),
        }
    }
}

//! The rules of buying, delivering and going broke.

use super::takings::{earnings, is_kept};
use super::{Briefing, Campaign, CampaignState, Next, Receipt};
use crate::Named;
use crate::mission::{Arena, LoadoutError, Mission, Outcome, Roster, Skill};
use crate::problem::{Path, Problems};

/// A checked campaign with its missions. It changes nothing but the [`CampaignState`] that it is given, and
/// leaves that as it was when it refuses.
///
/// ```
/// use locolib::campaign::Next;
///
/// let economy = locolib::Project::sample().economy()?;
/// let mut state = economy.start(7);
/// economy.depart(&mut state, &["machine_gun", "cargo"])?;
/// // The game plays the mission, with `state.mission_seed()`, and reports how it went.
/// let receipt = economy.arrive(&mut state, true, &[true, true])?;
/// assert_eq!((receipt.next, state.stage), (Next::Advance, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Economy {
    campaign: Campaign,
    /// One for each stage, and never none.
    arenas: Vec<Arena>,
}

/// A cart as the shop shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// Its name.
    pub cart: String,
    /// The price of one more.
    pub price: u32,
    /// How many the player owns, and can take for nothing.
    pub owned: usize,
    /// Whether a later stage unlocks it.
    pub locked: bool,
}

/// Why the economy refuses a step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CampaignError {
    /// The carts cannot set out.
    #[error(transparent)]
    Loadout(#[from] LoadoutError),
    /// No stage is left.
    #[error("the campaign is finished; start another")]
    Finished,
    /// The train has set out, and has not arrived.
    #[error("a mission is under way; report how it ended first")]
    UnderWay,
    /// The train has not set out.
    #[error("no mission is under way; choose a loadout and depart first")]
    NotUnderWay,
    /// The report does not fit the train.
    #[error("the report covers {reported} carts, and the train has {carts}; report on each slot")]
    WrongLength {
        /// How many slots it covers.
        reported: usize,
        /// How many carts set out.
        carts: usize,
    },
    /// The report contradicts itself.
    #[error("a mission cannot be won with every cart destroyed")]
    WonWithNothing,
}

impl Economy {
    /// Checks `campaign` and the missions that it names.
    pub fn new(campaign: &Campaign, roster: Roster, missions: &Named<Mission>) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        if campaign.stages.is_empty() {
            problems.error(Path::section("campaign"), "the campaign has no stages", "list its missions in `stages`");
        }
        campaign.validate(roster.carts, missions, &mut problems);
        problems.into_result()?;
        let arenas = campaign.stages.iter().map(|stage| Arena::new(roster, &stage.mission, &missions[&stage.mission]));
        Ok(Self { campaign: campaign.clone(), arenas: arenas.collect::<Result<_, _>>()? })
    }

    /// The campaign as it was written.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The mission of each stage.
    pub fn arenas(&self) -> &[Arena] {
        &self.arenas
    }

    /// A new player, with the starting credits and the first stage's gift.
    pub fn start(&self, seed: u64) -> CampaignState {
        let (credits, carts) = (self.campaign.credits.into(), self.campaign.stages[0].gift.iter().cloned().collect());
        CampaignState { seed, stage: 0, credits, carts, train: Vec::new(), played: 0, restarts: 0 }
    }

    /// The mission that is next, or under way. After the last there is none.
    pub fn arena(&self, state: &CampaignState) -> Option<&Arena> {
        self.arenas.get(state.stage)
    }

    /// That mission's enemies.
    pub fn briefing(&self, state: &CampaignState) -> Option<Briefing> {
        self.arena(state).map(|arena| Briefing::new(&arena.roster().timeline(&arena.mission().waves)))
    }

    /// Every cart, weapons first.
    pub fn offers(&self, state: &CampaignState) -> Vec<Offer> {
        let offers = self.arenas[0].roster().carts_by_role().into_iter().map(|(name, cart)| Offer {
            cart: name.into(),
            price: cart.price,
            owned: state.carts.iter().filter(|owned| *owned == name).count(),
            locked: self.campaign.unlocks_at(name) > state.stage,
        });
        offers.collect()
    }

    /// What it costs to set out with `loadout`, or why that is not allowed.
    pub fn cost(&self, state: &CampaignState, loadout: &[impl AsRef<str>]) -> Result<u64, CampaignError> {
        self.departed(state, loadout).map(|departed| state.credits - departed.credits)
    }

    /// Takes the carts that the player owns, buys the others, and sets out. Gives the cost.
    pub fn depart(&self, state: &mut CampaignState, loadout: &[impl AsRef<str>]) -> Result<u64, CampaignError> {
        let before = std::mem::replace(state, self.departed(state, loadout)?);
        Ok(before.credits - state.credits)
    }

    fn departed(&self, state: &CampaignState, loadout: &[impl AsRef<str>]) -> Result<CampaignState, CampaignError> {
        let arena = self.arena(state).ok_or(CampaignError::Finished)?;
        if !state.train.is_empty() {
            return Err(CampaignError::UnderWay);
        }
        let carts = arena.roster().check_loadout(loadout)?;
        if carts.iter().all(|cart| cart.weapon.is_none()) {
            return Err(LoadoutError::Unarmed.into());
        }
        let (mut state, mut cost) = (state.clone(), 0);
        for (name, cart) in loadout.iter().map(AsRef::as_ref).zip(carts) {
            let unlocks_at = self.campaign.unlocks_at(name);
            if unlocks_at > state.stage {
                let mission = self.campaign.stages[unlocks_at].mission.clone();
                return Err(LoadoutError::Locked { cart: name.into(), mission }.into());
            }
            match state.carts.iter().position(|owned| owned == name) {
                Some(owned) => drop(state.carts.remove(owned)),
                None => cost += u64::from(cart.price),
            }
            state.train.push(name.into());
        }
        state.credits =
            state.credits.checked_sub(cost).ok_or(LoadoutError::TooDear { cost, credits: state.credits })?;
        Ok(state)
    }

    /// Settles the mission under way. `intact` says, for each slot, whether the cart still stands.
    pub fn arrive(&self, state: &mut CampaignState, won: bool, intact: &[bool]) -> Result<Receipt, CampaignError> {
        let arena = self.arena(state).ok_or(CampaignError::Finished)?;
        if state.train.is_empty() {
            return Err(CampaignError::NotUnderWay);
        }
        if intact.len() != state.train.len() {
            return Err(CampaignError::WrongLength { reported: intact.len(), carts: state.train.len() });
        }
        if won && !intact.contains(&true) {
            return Err(CampaignError::WonWithNothing);
        }
        let carts = arena.roster().check_loadout(&state.train)?;

        let earned = earnings(arena.mission(), &carts, won, intact);
        state.credits = state.credits.saturating_add(earned);
        state.played = state.played.wrapping_add(1);
        let mut destroyed = Vec::new();
        for ((name, cart), &intact) in std::mem::take(&mut state.train).into_iter().zip(carts).zip(intact) {
            if is_kept(cart, intact) {
                state.store(name);
            } else if !intact {
                destroyed.push(name);
            }
        }
        Ok(Receipt { earned, destroyed, next: self.move_on(state, won) })
    }

    /// Sets out, has a pilot play the mission, and settles it.
    pub fn play(
        &self,
        state: &mut CampaignState,
        loadout: &[impl AsRef<str>],
        skill: Skill,
    ) -> Result<(Outcome, Receipt), CampaignError> {
        self.depart(state, loadout)?;
        let outcome = self.arenas[state.stage].play(loadout, skill, state.mission_seed())?;
        let receipt = self.arrive(state, outcome.won(), &outcome.intact)?;
        Ok((outcome, receipt))
    }

    fn move_on(&self, state: &mut CampaignState, won: bool) -> Next {
        if won {
            state.stage += 1;
            let Some(stage) = self.campaign.stages.get(state.stage) else { return Next::Finished };
            if let Some(gift) = &stage.gift {
                state.store(gift.clone());
            }
        }
        if self.campaign.can_arm(self.arenas[0].roster().carts, state.stage, &state.carts, state.credits) {
            return if won { Next::Advance } else { Next::Retry };
        }
        let (forfeited, restarts) = (state.credits, state.restarts.saturating_add(1));
        *state = CampaignState { played: state.played, restarts, ..self.start(state.seed) };
        Next::Broke { forfeited }
    }
}

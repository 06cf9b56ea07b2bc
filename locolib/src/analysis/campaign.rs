//! How players fare over a whole campaign.

use std::ops::Range;

use serde::Serialize;

use super::lab::{each, listed};
use super::loadouts::Depot;
use super::{Balance, Band, Interval, LabError, LoadoutBalance, Progress, sensible_loadouts};
use crate::Named;
use crate::campaign::{CampaignState, Economy, Next};
use crate::mission::{Arena, Cart, LoadoutError, Roster, Skill};

/// The games from which a player learns what each loadout is worth in a mission.
const PRACTICE: Range<u64> = 0..16;

/// A player who loses one mission this often gives up.
const MOST_TRIES: u32 = 20;

/// The fate of players of one skill, each of whom plays until finishing, going broke or giving up.
///
/// Before each mission a player takes the unlocked, affordable loadout that promises most credits by the time that
/// the mission is won, judged from 16 practice games of each on other seeds. If credits are short, cargo stays behind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CampaignOdds {
    /// Who played.
    pub skill: Skill,
    /// How many players there were: one for each seed.
    pub runs: u64,
    /// How many won the last mission without going broke.
    pub finished: u64,
    /// Their share, from 0 to 1.
    pub finish_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
    /// Their credits at the end.
    pub final_credits: Band,
    /// One for each stage.
    pub stages: Vec<StageOdds>,
}

/// What happens at one stage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StageOdds {
    /// The mission's name.
    pub mission: String,
    /// The loadout that a player with enough credits takes.
    pub loadout: Vec<String>,
    /// How many players got this far.
    pub reached: u64,
    /// Their credits when they did.
    pub credits: Band,
    /// How often they played it, in all.
    pub tries: u64,
    /// How many went broke here.
    pub broke: u64,
    /// How many gave up here, after 20 tries.
    pub gave_up: u64,
}

/// One player's campaign.
struct Career {
    /// For each stage that was reached, the credits on arrival and the tries.
    stages: Vec<(u64, u32)>,
    end: Next,
    credits: u64,
}

/// The loadouts that a player practises for one stage.
enum Choice<'a> {
    All(Vec<Vec<String>>),
    TooMany(Depot<'a>),
}

impl<'a> Choice<'a> {
    fn new(roster: Roster<'a>) -> Result<Self, LabError> {
        match sensible_loadouts(roster) {
            Err(LabError::TooManyLoadouts(_)) => Ok(Self::TooMany(Depot::new(roster))),
            all => all.map(Self::All),
        }
    }

    fn most(&self) -> usize {
        match self {
            Self::All(loadouts) => loadouts.len(),
            Self::TooMany(depot) => depot.most_searched(),
        }
    }

    fn practise(&self, arena: &Arena, skill: Skill, progress: &Progress) -> Result<Vec<LoadoutBalance>, LabError> {
        let play = |loadouts: &[_]| Ok(Balance::play(arena, loadouts, skill, PRACTICE, progress, |_| {})?.loadouts);
        let played = match self {
            Self::All(loadouts) => play(loadouts)?,
            Self::TooMany(depot) => depot.search(play)?,
        };
        progress.advance((self.most() - played.len()) as u64 * PRACTICE.end);
        Ok(played)
    }
}

impl CampaignOdds {
    /// Plays the campaign once with each seed.
    pub fn measure(economy: &Economy, skill: Skill, seeds: Range<u64>, progress: &Progress) -> Result<Self, LabError> {
        let (seeds, arenas) = (listed(seeds)?, economy.arenas());
        let unlocked = |stage: usize| -> Named<Cart> {
            let carts = arenas[stage].roster().carts.iter();
            let carts = carts.filter(|(name, _)| economy.campaign().unlocks_at(name) <= stage);
            carts.map(|(name, cart)| (name, cart.clone())).collect()
        };
        let carts: Vec<_> = (0..arenas.len()).map(unlocked).collect();
        let choices = arenas.iter().zip(&carts).map(|(arena, carts)| Choice::new(Roster { carts, ..arena.roster() }));
        let choices: Vec<_> = choices.collect::<Result<_, _>>()?;
        let practice_games = choices.iter().map(|choice| choice.most() as u64 * PRACTICE.end).sum::<u64>();
        progress.start(practice_games + seeds.len() as u64);

        let lessons = arenas.iter().zip(&choices).map(|(arena, choice)| choice.practise(arena, skill, progress));
        let lessons: Vec<_> = lessons.collect::<Result<_, _>>()?;
        let careers = each(&seeds, progress, |&seed| career(economy, &lessons, skill, seed))?;

        let stage = |(index, lesson): (usize, &Vec<LoadoutBalance>)| {
            let visits = || careers.iter().filter_map(|career| career.stages.get(index));
            let ended_here = || careers.iter().filter(|career| career.stages.len() == index + 1);
            let rich = CampaignState { stage: index, credits: u64::MAX, ..economy.start(0) };
            StageOdds {
                mission: arenas[index].name().into(),
                loadout: choose(economy, &rich, lesson).unwrap_or_default().to_vec(),
                reached: visits().count() as u64,
                credits: Band::of(visits().map(|&(credits, _)| credits as f64)),
                tries: visits().map(|&(_, tries)| u64::from(tries)).sum(),
                broke: ended_here().filter(|career| matches!(career.end, Next::Broke { .. })).count() as u64,
                gave_up: ended_here().filter(|career| career.end == Next::Retry).count() as u64,
            }
        };
        let finishers = || careers.iter().filter(|career| career.end == Next::Finished);
        let (runs, finished) = (seeds.len() as u64, finishers().count() as u64);
        Ok(Self {
            skill,
            runs,
            finished,
            finish_rate: finished as f64 / runs as f64,
            confidence: Interval::of(finished, runs),
            final_credits: Band::of(finishers().map(|career| career.credits as f64)),
            stages: lessons.iter().enumerate().map(stage).collect(),
        })
    }
}

fn career(economy: &Economy, lessons: &[Vec<LoadoutBalance>], skill: Skill, seed: u64) -> Result<Career, LabError> {
    let (mut state, mut stages) = (economy.start(seed), Vec::new());
    loop {
        let (credits, mut tries, mut end) = (state.credits, 0, Next::Retry);
        while end == Next::Retry && tries < MOST_TRIES {
            let loadout = choose(economy, &state, &lessons[state.stage]).ok_or(LoadoutError::Unarmed)?;
            end = economy.play(&mut state, loadout, skill)?.1.next;
            tries += 1;
        }
        stages.push((credits, tries));
        if end != Next::Advance {
            return Ok(Career { stages, end, credits: state.credits });
        }
    }
}

/// The loadout that promises most, cut from the back to what the player can pay for.
fn choose<'a>(economy: &Economy, state: &CampaignState, known: &'a [LoadoutBalance]) -> Option<&'a [String]> {
    let carts = economy.arena(state)?.roster().carts;
    let affordable = known.iter().filter_map(|known| {
        let first_cargo = known.carts.iter().position(|name| carts[name].is_cargo()).unwrap_or(known.carts.len());
        let length =
            (first_cargo..=known.carts.len()).rfind(|&length| economy.cost(state, &known.carts[..length]).is_ok())?;
        let (taken, left) = known.carts.split_at(length);
        let forgone =
            left.iter().map(|name| f64::from(carts[name].reward) * known.win_rate - f64::from(carts[name].price));
        // By profit alone, the cheapest way to lose would beat a costly way to win.
        let tries = known.runs as f64 / (known.wins as f64).max(0.01);
        Some((taken, (known.profit - forgone.sum::<f64>()) * tries))
    });
    affordable.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(loadout, _)| loadout)
}

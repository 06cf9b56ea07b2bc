//! The project's playthroughs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Project;
use crate::playthrough::{Itinerary, Leg, Sources, Stop};
use crate::problem::{Path, Problems};

impl Project {
    /// The playthrough called `name`, ready to play. It checks only what that playthrough needs.
    pub fn itinerary(&self, name: &str) -> Result<Itinerary, Problems> {
        let mut problems = Problems::default();
        let found = problems.check_name(Path::section("playthroughs"), "playthrough", name, &self.playthroughs);
        let Some(playthrough) = found else { return Err(problems) };
        let ends = playthrough.validate(name, self.sources(), &mut problems);
        self.difficulty.validate(&mut problems);
        problems.into_result()?;

        // Legs with the same level share it.
        let (mut compiled, mut stops) = (BTreeMap::new(), Vec::new());
        for (index, leg) in playthrough.legs.iter().enumerate() {
            stops.push(match leg {
                Leg::Campaign | Leg::CampaignUntil(_) => missions(name, index, ends[index])?,
                Leg::Level(_) | Leg::Frozen(_) if compiled.contains_key(leg) => Stop::clone(&compiled[leg]),
                Leg::Level(level) => compiled.entry(leg).or_insert(Stop::Generated(self.generator(level)?)).clone(),
                Leg::Frozen(level) => {
                    compiled.entry(leg).or_insert(Stop::Frozen(Arc::new(self.frozen[level].layout.clone()))).clone()
                }
            });
        }
        Ok(Itinerary {
            name: name.into(),
            stops,
            endless: playthrough.endless,
            difficulty: self.difficulty.clone(),
            #[cfg(feature = "train")]
            economy: ends.iter().any(|&end| end > 0).then(|| self.economy()).transpose()?,
        })
    }

    pub(super) fn validate_playthroughs(&self, problems: &mut Problems) {
        for (name, playthrough) in &self.playthroughs {
            playthrough.validate(name, self.sources(), problems);
        }
    }

    fn sources(&self) -> Sources<'_> {
        Sources { levels: &self.levels, frozen: &self.frozen, campaign: &self.campaign }
    }
}

/// The stop for a leg of the campaign, after which `end` stages are won.
#[cfg(feature = "train")]
fn missions(_playthrough: &str, _leg: usize, end: usize) -> Result<Stop, Problems> {
    Ok(Stop::Missions(end))
}

#[cfg(not(feature = "train"))]
fn missions(playthrough: &str, leg: usize, _end: usize) -> Result<Stop, Problems> {
    let (mut problems, at) = (Problems::default(), Path::section("playthroughs").key(playthrough).field("legs"));
    problems.error(at.index(leg), "the campaign is the train game's", "turn on locolib's `train` feature");
    Err(problems)
}

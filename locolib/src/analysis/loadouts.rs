//! The loadouts that are worth playing.

use std::collections::BTreeSet;

use super::{LabError, LoadoutBalance};
use crate::mission::{Cart, Roster};

const MOST_LOADOUTS: usize = 5000;

/// Every sensible loadout: at least one weapon, no equipment twice, and every other slot filled with one kind of
/// cargo. Those with less equipment come first.
///
/// ```
/// let loadouts = locolib::analysis::sensible_loadouts(locolib::Project::sample().roster())?;
/// assert_eq!(loadouts[0], ["machine_gun", "cargo", "cargo", "cargo", "cargo"]);
/// # Ok::<(), locolib::analysis::LabError>(())
/// ```
pub fn sensible_loadouts(roster: Roster) -> Result<Vec<Vec<String>>, LabError> {
    let depot = Depot::new(roster);
    let mut loadouts = Vec::new();
    // The sets of one size grow from those of the size before.
    let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
    for size in 0..=depot.most_equipment() {
        loadouts.extend(sets.iter().flat_map(|set| depot.loadouts(set)));
        let grown = sets.iter().filter(|_| size < depot.slots).flat_map(|set| {
            (set.last().map_or(0, |last| last + 1)..depot.equipment.len()).map(move |next| [set, &[next][..]].concat())
        });
        sets = grown.take(MOST_LOADOUTS + 1).collect();
        if sets.len().max(loadouts.len()) > MOST_LOADOUTS {
            return Err(LabError::TooManyLoadouts(MOST_LOADOUTS));
        }
    }
    if loadouts.is_empty() { Err(LabError::NoWeapon) } else { Ok(loadouts) }
}

/// The carts that loadouts are made of. A set of equipment is a rising list of positions in `equipment`.
pub(super) struct Depot<'a> {
    slots: usize,
    cargo: Vec<(&'a str, &'a Cart)>,
    equipment: Vec<(&'a str, &'a Cart)>,
}

impl<'a> Depot<'a> {
    /// How many sets of each size a search goes on from.
    const BEAM: usize = 4;

    pub fn new(roster: Roster<'a>) -> Self {
        let (cargo, equipment) = roster.carts_by_role().into_iter().partition(|(_, cart)| cart.is_cargo());
        Self { slots: roster.train.slots as usize, cargo, equipment }
    }

    fn most_equipment(&self) -> usize {
        self.slots.min(self.equipment.len())
    }

    /// The sensible loadouts that have just this equipment.
    fn loadouts(&self, set: &[usize]) -> Vec<Vec<String>> {
        let names = || set.iter().map(|&index| self.equipment[index].0);
        let armed = set.iter().any(|&index| self.equipment[index].1.weapon.is_some());
        if set.len() < self.slots && !self.cargo.is_empty() {
            let fillers = self.cargo.iter().filter(|(_, cart)| armed || cart.weapon.is_some());
            let filled = |filler| names().chain(std::iter::repeat(filler)).take(self.slots).map(String::from).collect();
            return fillers.map(|&(name, _)| filled(name)).collect();
        }
        armed.then(|| names().map(String::from).collect()).into_iter().collect()
    }

    /// The most loadouts that [`search`](Self::search) plays.
    pub fn most_searched(&self) -> usize {
        (1 + self.most_equipment() * Self::BEAM * self.equipment.len()) * self.cargo.len().max(1)
    }

    /// A beam search, for when there are too many loadouts to play: it adds one cart at a time to the few sets
    /// that did best. Gives every loadout that it played.
    pub fn search(
        &self,
        play: impl Fn(&[Vec<String>]) -> Result<Vec<LoadoutBalance>, LabError>,
    ) -> Result<Vec<LoadoutBalance>, LabError> {
        let (mut played, mut sets) = (Vec::new(), BTreeSet::from([Vec::new()]));
        for _ in 0..=self.most_equipment() {
            let (owners, loadouts): (Vec<_>, Vec<_>) =
                sets.iter().flat_map(|set| self.loadouts(set).into_iter().map(move |carts| (set, carts))).unzip();
            let results = play(&loadouts)?;
            let mut ranked: Vec<_> = owners.into_iter().zip(&results).collect();
            ranked.sort_by(|(_, a), (_, b)| b.wins.cmp(&a.wins).then(b.profit.total_cmp(&a.profit)));
            // With nothing played yet, the empty set is all that there is to go on from.
            let best = ranked.iter().map(|&(set, _)| set).chain(sets.iter().filter(|set| set.is_empty()));
            let grown = best.take(Self::BEAM).flat_map(|set| {
                (0..self.equipment.len()).filter(|next| !set.contains(next)).map(|next| {
                    let mut grown = [set, &[next][..]].concat();
                    grown.sort_unstable();
                    grown
                })
            });
            sets = grown.collect();
            played.extend(results);
        }
        if played.is_empty() { Err(LabError::NoWeapon) } else { Ok(played) }
    }
}

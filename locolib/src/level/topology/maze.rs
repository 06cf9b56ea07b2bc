//! Locks, keys and one-way links: whether a level can always be finished, and where its keys may lie.
//!
//! A player who enters a room is taken to pick up its keys, and keeps them.

use std::collections::BTreeSet;

use super::outcome::Outcome;
use crate::Name;
use crate::level::compile::Graph;
use crate::level::ids::{LinkId, NodeId};
use crate::random::Random;

/// One bit for each key.
type Ring = u64;

/// The most combinations of a place and a ring of keys that one check visits.
const MAX_STATES: usize = 20_000;
/// The most places that one seed tries for one key.
const MAX_TRIES: usize = 32;

/// Why a level might not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Snag {
    /// This link's lock can never be opened.
    Locked(LinkId),
    /// This node can never be reached.
    Unreachable(NodeId),
    /// After this one-way link the goal may be out of reach.
    Trap(LinkId),
    /// There are too many combinations of keys and one-way links to check.
    Tangled,
}

#[derive(Clone, Copy, Debug)]
struct Passage {
    to: usize,
    link: LinkId,
    lock: Ring,
    one_way: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct KeySpec {
    pub name: Name,
    /// The node that the designer put it in.
    pub home: Option<NodeId>,
}

/// Where a player can be, and where a key can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Node(NodeId),
    Run(LinkId),
}

/// The recipe as a player walks it. Its places are numbered: the nodes, from the start, and then the run of each link.
#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub keys: Vec<KeySpec>,
    pub has_one_ways: bool,
    passages: Vec<Vec<Passage>>,
    /// By node.
    present: Vec<bool>,
    goal: usize,
    /// Whether the keys that every player has are not enough, so that each ring of keys is followed by itself.
    follows_rings: bool,
}

impl Maze {
    pub fn new(graph: &Graph, outcome: &Outcome) -> Self {
        let nodes = graph.nodes.len();
        let mut maze = Self {
            keys: Vec::new(),
            has_one_ways: outcome.present_links().any(|link| graph.links[link].one_way),
            passages: vec![Vec::new(); nodes + graph.links.len()],
            present: outcome.nodes.raw.clone(),
            goal: graph.goal.index(),
            follows_rings: false,
        };
        for (link, spec) in outcome.present_links().map(|link| (link, &graph.links[link])) {
            let mut lock = 0;
            if !spec.lock.is_empty() {
                let key = maze.keys.iter().position(|key| key.name == spec.lock).unwrap_or_else(|| {
                    maze.keys.push(KeySpec { name: spec.lock.clone(), home: spec.key_in });
                    maze.keys.len() - 1
                });
                lock = 1 << key;
            }
            let (from, run, to) = (spec.from.index(), maze.number(Place::Run(link)), spec.to.index());
            for (from, to, lock, one_way) in [(from, run, 0, false), (run, to, lock, spec.one_way)] {
                maze.passages[from].push(Passage { to, link, lock, one_way });
                if !one_way {
                    maze.passages[to].push(Passage { to: from, link, lock, one_way });
                }
            }
        }
        maze.follows_rings = maze.has_one_ways && matches!(maze.check(), Err(Snag::Trap(_)));
        maze
    }

    pub fn places(&self) -> usize {
        self.passages.len()
    }

    pub fn number(&self, place: Place) -> usize {
        match place {
            Place::Node(node) => node.index(),
            Place::Run(link) => self.present.len() + link.index(),
        }
    }

    /// Keys without a home are safest in the start room.
    fn safest_places(&self) -> Vec<usize> {
        self.keys.iter().map(|key| key.home.unwrap_or(NodeId::START).index()).collect()
    }

    pub fn check(&self) -> Result<(), Snag> {
        self.check_with(&self.safest_places(), 0)
    }

    /// The number of a place for each key without a home, or `None` if only the start room will do.
    ///
    /// `rooms` says how many rooms each place has for a key, and `kept` where a key was before. If the level
    /// `has_side_ways`, a player may pass any place without its key, so only those that can be returned to will do.
    pub fn hide_keys(
        &self,
        rooms: impl Fn(usize) -> usize,
        kept: impl Fn(usize) -> Option<usize>,
        has_side_ways: bool,
        random: &mut Random,
    ) -> Vec<Option<usize>> {
        let (mut places, mut hidden) = (self.safest_places(), vec![None; self.keys.len()]);
        let mut skippable = 0;
        for key in (0..self.keys.len()).filter(|&key| self.keys[key].home.is_none()) {
            let mut without = self.rings(&places);
            without[0] &= !(1 << key);
            let Ok(walk) = self.walk(&without, (0, 0), |_| false) else { continue };
            let weight = |place: usize| if walk.seen[place] > 0 { rooms(place) as f64 } else { 0.0 };
            // Best is a place that a player who walked past the key can always return to.
            'hidden: for skip in [1 << key, 0].into_iter().take(if has_side_ways { 1 } else { 2 }) {
                let mut weights: Vec<f64> = (0..self.passages.len()).map(weight).collect();
                let mut kept = kept(key).filter(|&place| weights[place] > 0.0);
                for _ in 0..MAX_TRIES {
                    let Some(place) = kept.take().or_else(|| random.weighted(weights.iter().copied())) else { break };
                    (places[key], weights[place]) = (place, 0.0);
                    if self.check_with(&places, skippable | skip).is_ok() {
                        (skippable, hidden[key]) = (skippable | skip, Some(place));
                        break 'hidden;
                    }
                    places[key] = 0;
                }
            }
        }
        hidden
    }

    /// The keys that lie in each place.
    fn rings(&self, places: &[usize]) -> Vec<Ring> {
        let mut rings = vec![0; self.passages.len()];
        for (key, &place) in places.iter().enumerate() {
            rings[place] |= 1 << key;
        }
        rings
    }

    /// The player may leave the `skippable` keys lying.
    fn check_with(&self, places: &[usize], skippable: Ring) -> Result<(), Snag> {
        let rings = self.rings(places);
        let walk = self.walk(&rings, (0, 0), |_| false)?;
        let reached = || (0..self.passages.len()).filter(|&place| walk.seen[place] > 0);
        let mut passages = reached().flat_map(|place| &self.passages[place]);
        if let Some(passage) = passages.find(|passage| passage.lock != 0 && walk.seen[passage.to] == 0) {
            return Err(Snag::Locked(passage.link));
        }
        if let Some(node) = (0..self.present.len()).find(|&node| self.present[node] && walk.seen[node] == 0) {
            return Err(Snag::Unreachable(NodeId::new(node)));
        }
        if !self.has_one_ways {
            return Ok(());
        }
        // Every other step can be taken back, so only a one-way link can leave a player stuck.
        let crossings = if self.follows_rings {
            self.every_crossing(&rings, skippable)?
        } else {
            let certain = self.certain_keys(&rings.iter().map(|ring| ring & !skippable).collect::<Vec<_>>(), places);
            let all = self.passages.iter().enumerate().flat_map(|(place, own)| own.iter().map(move |one| (place, one)));
            let one_ways = all.filter(|(_, passage)| passage.one_way);
            one_ways
                .filter_map(|(place, passage)| Some((passage, self.ring_after(&certain, places, place, passage)?)))
                .collect()
        };
        let mut safe = BTreeSet::new();
        for (passage, ring) in crossings.into_iter().rev() {
            let state = (passage.to, ring);
            if !self.walk(&rings, state, |state| state.0 == self.goal || safe.contains(&state))?.arrived {
                return Err(Snag::Trap(passage.link));
            }
            safe.insert(state);
        }
        Ok(())
    }

    /// Each one-way passage short of the goal, with each ring of keys that a player can bring through it.
    fn every_crossing(&self, rings: &[Ring], skippable: Ring) -> Result<Vec<(&Passage, Ring)>, Snag> {
        let (mut seen, mut pending, mut crossings) = (BTreeSet::new(), vec![(0, 0)], Vec::new());
        while let Some((place, ring)) = pending.pop() {
            let ring = ring | rings[place] & !skippable;
            if place == self.goal || !seen.insert((place, ring)) {
                continue;
            }
            if seen.len() > MAX_STATES {
                return Err(Snag::Tangled);
            }
            let lying = (0..self.keys.len()).map(|key| 1 << key).filter(|key| rings[place] & !ring & key != 0);
            pending.extend(lying.map(|key| (place, ring | key)));
            for passage in self.passages[place].iter().filter(|passage| passage.lock & !ring == 0) {
                pending.push((passage.to, ring));
                crossings.extend(passage.one_way.then_some((passage, ring)));
            }
        }
        Ok(crossings)
    }

    /// For each place short of the goal, the keys that every player there has, whichever way they came.
    fn certain_keys(&self, rings: &[Ring], places: &[usize]) -> Vec<Option<Ring>> {
        let mut certain = vec![None; rings.len()];
        certain[0] = Some(rings[0]);
        let locked = (0..rings.len()).filter(|&place| self.passages[place].iter().any(|passage| passage.lock != 0));
        let locked: Vec<usize> = locked.collect();
        let mut pending = vec![0];
        while let Some(place) = pending.pop() {
            for passage in self.passages[place].iter().filter(|_| place != self.goal) {
                let Some(ring) = self.ring_after(&certain, places, place, passage) else { continue };
                let ring = (ring | rings[passage.to]) & certain[passage.to].unwrap_or(Ring::MAX);
                if certain[passage.to].replace(ring) != Some(ring) {
                    pending.push(passage.to);
                    if places.contains(&passage.to) {
                        pending.extend(&locked);
                    }
                }
            }
        }
        certain
    }

    /// Whoever opens a lock has also been where its key lies.
    fn ring_after(&self, certain: &[Option<Ring>], places: &[usize], from: usize, passage: &Passage) -> Option<Ring> {
        let with_key = if passage.lock == 0 { 0 } else { certain[places[passage.lock.trailing_zeros() as usize]]? };
        Some(certain[from]? | with_key | passage.lock)
    }

    /// Walks everywhere that a thorough player can, from a place and a ring, until `arrives` says so.
    fn walk(&self, rings: &[Ring], from: (usize, Ring), arrives: impl Fn((usize, Ring)) -> bool) -> Result<Walk, Snag> {
        let mut seen = vec![0; rings.len()];
        let (mut states, mut pending) = (BTreeSet::from([from]), vec![from]);
        let mut round = 0;
        while let Some((entry, mut ring)) = pending.pop() {
            if states.len() > MAX_STATES {
                return Err(Snag::Tangled);
            }
            round += 1;
            let (mut open, mut waiting) = (vec![entry], Vec::<&Passage>::new());
            while let Some(place) = open.pop() {
                if std::mem::replace(&mut seen[place], round) != round {
                    if arrives((place, ring)) {
                        return Ok(Walk { seen, arrived: true });
                    }
                    let unchanged = if rings[place] & !ring == 0 { waiting.len() } else { 0 };
                    ring |= rings[place];
                    waiting.extend(&self.passages[place]);
                    let passable =
                        waiting.extract_if(unchanged.., |passage| !passage.one_way && passage.lock & !ring == 0);
                    open.extend(passable.map(|passage| passage.to));
                }
            }
            let onward = waiting.iter().filter(|passage| passage.lock & !ring == 0).map(|passage| (passage.to, ring));
            pending.extend(onward.filter(|&state| states.insert(state)));
        }
        Ok(Walk { seen, arrived: false })
    }
}

struct Walk {
    /// Above 0 for the places that were reached.
    seen: Vec<u32>,
    arrived: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Passages as `(from, to, lock, one_way)` between places of which the first is the start and the last the goal.
    fn maze(places: usize, passages: &[(usize, usize, Ring, bool)], follows_rings: bool) -> Maze {
        let mut lists = vec![Vec::new(); places];
        for (link, &(from, to, lock, one_way)) in passages.iter().enumerate() {
            let link = LinkId::new(link);
            lists[from].push(Passage { to, link, lock, one_way });
            lists[to].extend((!one_way).then_some(Passage { to: from, link, lock, one_way }));
        }
        let keys = [1, 2].map(|home| KeySpec { name: "key".into(), home: Some(NodeId::new(home)) }).into();
        Maze { keys, has_one_ways: true, passages: lists, present: vec![true; places], goal: places - 1, follows_rings }
    }

    /// The player drops through room 1 or room 2, each with a key, and either key opens a door to the goal.
    #[test]
    fn following_each_ring_sees_that_either_key_will_do() {
        let drops = [(0, 1, 0, false), (0, 2, 0, false), (1, 3, 0, true), (2, 3, 0, true), (3, 4, 0, true)];
        let either = [&drops[..], &[(4, 5, 1, false), (4, 5, 2, false)]].concat();
        assert_eq!(maze(6, &either, false).check(), Err(Snag::Trap(LinkId::new(4))));
        assert_eq!(maze(6, &either, true).check(), Ok(()));
        assert!(matches!(maze(6, &either[..6], true).check(), Err(Snag::Trap(_))));
    }
}

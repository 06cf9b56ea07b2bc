//! Counts each room against its weight's share of its type.
//!
//! A place in a level is open only to rooms with doors enough, and depth may change their weights. So places are
//! counted by kind, and each kind asks for its own shares.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::report::{Odds, RoomOdds};
use crate::level::{Generator, PlacedRoom};

/// The links that arrive at a room of a run, and those that leave it.
pub(super) const PASSING: [u32; 2] = [1, 1];

/// A room and one of its types, by their positions in the generator.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Serving {
    room: usize,
    room_type: usize,
}

/// The types that each room can be drawn for.
pub(super) struct Servings {
    /// Sorted.
    all: Vec<Serving>,
    /// For each room, where its own begin. One more entry ends the last.
    first: Vec<usize>,
}

impl Servings {
    pub fn new(generator: &Generator) -> Self {
        let catalogue = &generator.blueprint().catalogue;
        let types = catalogue.types.iter().enumerate();
        let all = types.flat_map(|(room_type, spec)| {
            spec.choices.iter().map(move |choice| Serving { room: choice.template.index(), room_type })
        });
        let mut all: Vec<_> = all.collect();
        all.sort_unstable();
        all.dedup();
        let first = (0..=catalogue.templates.len()).map(|room| all.partition_point(|serving| serving.room < room));
        Self { first: first.collect(), all }
    }
}

#[derive(Default)]
pub(super) struct WeightTally {
    /// By serving, the uses in runs while depth does not matter. Nearly all uses are such.
    passing: Vec<u64>,
    /// The other uses, by serving, links and depth.
    others: FxHashMap<(usize, [u32; 2], u32), u64>,
}

impl WeightTally {
    pub fn new(servings: &Servings) -> Self {
        Self { passing: vec![0; servings.all.len()], ..Self::default() }
    }

    /// `template` is the position of the room's, and `links` are those that arrive at it and leave it.
    #[inline]
    pub fn add(
        &mut self,
        generator: &Generator,
        servings: &Servings,
        room: &PlacedRoom,
        template: usize,
        links: [u32; 2],
    ) {
        let (blueprint, mut own) = (generator.blueprint(), servings.first[template]..servings.first[template + 1]);
        let last = own.next_back().unwrap_or_default();
        let serves = |&at: &usize| blueprint.catalogue.types.raw[servings.all[at].room_type].name == room.room_type;
        let serving = own.find(serves).unwrap_or(last);
        match (links, if blueprint.rules.reads_depth { room.depth } else { 0 }) {
            (PASSING, 0) => self.passing[serving] += 1,
            (_, depth) => *self.others.entry((serving, links, depth)).or_default() += 1,
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.passing.iter_mut().zip(other.passing).for_each(|(sum, more)| *sum += more);
        other.others.into_iter().for_each(|(kind, more)| *self.others.entry(kind).or_default() += more);
    }

    /// Each room that had a rival, by type and then by name.
    pub fn report(self, generator: &Generator, servings: &Servings) -> Vec<RoomOdds> {
        let (catalogue, rules) = (&generator.blueprint().catalogue, &generator.blueprint().rules);
        let passing = self.passing.into_iter().enumerate().map(|(serving, uses)| ((serving, PASSING, 0), uses));
        let mut kinds = BTreeMap::<_, BTreeMap<usize, u64>>::new();
        for ((serving, links, depth), uses) in passing.chain(self.others).filter(|&(_, uses)| uses > 0) {
            let Serving { room, room_type } = servings.all[serving];
            kinds.entry((room_type, links, depth)).or_default().insert(room, uses);
        }
        // By type and room: the uses that its weight asks for, those that it got, and the places open to it.
        let mut sums = BTreeMap::<_, (f64, u64, u64)>::new();
        for ((room_type, links, depth), uses) in kinds {
            let mut weights = BTreeMap::<usize, f64>::new();
            for choice in catalogue.types.raw[room_type].choices.iter().filter(|choice| choice.capacity.hosts(links)) {
                *weights.entry(choice.template.index()).or_default() +=
                    choice.weight * rules.depth_weight(choice.template, depth);
            }
            weights.retain(|_, weight| *weight > 0.0);
            let (total, places): (f64, u64) = (weights.values().sum(), uses.values().sum());
            for (&room, weight) in weights.iter().filter(|_| weights.len() > 1) {
                let sum = sums.entry((room_type, room)).or_default();
                *sum = (sum.0 + places as f64 * weight / total, sum.1 + uses.get(&room).unwrap_or(&0), sum.2 + places);
            }
        }
        let constraints = &generator.recipe().constraints;
        let is_ruled = |room: &str| {
            constraints.no_repeat
                || constraints.uses.contains_key(room)
                || constraints.required.iter().any(|it| it.room == room)
        };
        let rooms_of = |room_type: usize| {
            catalogue.types.raw[room_type].choices.iter().map(|it| &catalogue.templates[it.template])
        };
        let ruled: Vec<bool> =
            (0..catalogue.types.len()).map(|at| rooms_of(at).any(|room| is_ruled(&room.name))).collect();
        let shares = sums.into_iter().map(|((room_type, room), (asked, uses, places))| RoomOdds {
            room_type: catalogue.types.raw[room_type].name.clone(),
            room: catalogue.templates.raw[room].name.clone(),
            odds: Odds::new(asked / places as f64, uses, places),
            constrained: ruled[room_type],
        });
        shares.collect()
    }
}

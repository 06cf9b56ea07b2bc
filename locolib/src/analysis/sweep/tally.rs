//! One thread's counts. They are whole numbers and least seeds, so the order of merging cannot matter.

use std::collections::BTreeMap;

use super::{Census, FailureGroup, Odds, RoomUse, SpecialOdds, Sweep, TypeOdds};
use crate::analysis::histogram::{Seeds, Values};
use crate::level::{Failure, Generation, Level, RoomRole, Streak};
use crate::rooms::Group;

#[derive(Default)]
pub(super) struct Tally {
    /// By cause, with the explanation of the least seed.
    failures: BTreeMap<String, (Seeds, String)>,
    sizes: Values,
    tries: Values,
    /// Dead ends, redraws and restarts.
    setbacks: [u64; 3],
    rooms: Vec<RoomTally>,
    /// Rooms of each group: under no rule, then under each.
    pacing: Vec<[u64; 2]>,
    /// For each link, the rooms of each type.
    types: Vec<Vec<u64>>,
    /// Unused exits, placed rooms, blocked rooms, capped levels, and levels that have one.
    special: [u64; 5],
    /// For each room of the level at hand, its template and the next room of its run. Kept to spare allocations.
    scratch: Vec<(usize, usize)>,
    joined_exits: Vec<(usize, usize)>,
}

#[derive(Clone, Default)]
struct RoomTally {
    uses: u64,
    levels: Seeds,
    latest: Option<u64>,
}

fn add_to(sums: &mut [u64], more: &[u64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Tally {
    pub fn new(census: &Census) -> Self {
        Self {
            rooms: vec![RoomTally::default(); census.exits.len()],
            pacing: vec![[0; 2]; census.generator.recipe().pacing.streaks.len() + 1],
            types: census.runs.iter().map(|run| vec![0; run.types.len()]).collect(),
            ..Self::default()
        }
    }

    /// Each thread's seeds rise, so the first failure of a cause is its least.
    pub fn add(&mut self, census: &Census, seed: u64, outcome: Result<Level, Box<Failure>>, generation: &Generation) {
        let effort = generation.effort();
        self.tries.add(effort.tries, seed);
        add_to(&mut self.setbacks, &[effort.dead_ends, effort.redraws, effort.restarts]);
        match outcome {
            Ok(level) => {
                self.sizes.add(level.rooms.len() as u64, seed);
                self.add_rooms(census, &level);
                self.add_runs(census, &level);
                if let Some(special) = &census.generator.recipe().special {
                    self.add_specials(census, &level, generation.blocked_specials()[0], special.max);
                }
            }
            Err(failure) => {
                let group = self.failures.entry(failure.cause.to_string());
                group.or_insert_with(|| (Seeds::default(), failure.to_string())).0.add(seed);
            }
        }
    }

    fn add_rooms(&mut self, census: &Census, level: &Level) {
        self.scratch.clear();
        for room in &level.rooms {
            let index = census.room_index[room.room.as_str()];
            let tally = &mut self.rooms[index];
            tally.uses += 1;
            if tally.latest.replace(level.seed) != Some(level.seed) {
                tally.levels.add(level.seed);
            }
            self.scratch.push((index, level.start));
        }
    }

    /// Walks each run from its `from` node, as pacing did.
    fn add_runs(&mut self, census: &Census, level: &Level) {
        let pacing = &census.generator.recipe().pacing;
        let along_links = level.doors.iter().filter(|door| door.link >= 0);
        along_links.clone().for_each(|door| self.scratch[door.rooms[0]].1 = door.rooms[1]);
        for door in along_links.filter(|door| level.rooms[door.rooms[0]].role == RoomRole::Node) {
            let (run, types) = (&census.runs[door.link as usize], &mut self.types[door.link as usize]);
            let mut streak = Streak::new(level.rooms[door.rooms[0]].group);
            let mut room = &level.rooms[door.rooms[1]];
            while room.role == RoomRole::Run {
                if run.is_paced {
                    self.pacing[pacing.rule(streak).map_or(0, |rule| rule + 1)][room.group as usize] += 1;
                }
                if let Some(index) = run.types.iter().position(|(name, ..)| *name == room.room_type) {
                    types[index] += 1;
                }
                streak = streak.then(room.group);
                room = &level.rooms[self.scratch[room.id].1];
            }
        }
    }

    fn add_specials(&mut self, census: &Census, level: &Level, blocked: u64, max: Option<u32>) {
        let exits_of = |id: usize| &census.exits[self.scratch[id].0];
        let ordinary = level.rooms.iter().filter(|room| room.role != RoomRole::Special);
        let placed = (level.rooms.len() - ordinary.clone().count()) as u64;
        let exits = ordinary.flat_map(|room| exits_of(room.id)).filter(|&&is_exit| is_exit).count();
        // A sliding door may hold several openings, and is one exit.
        self.joined_exits.clear();
        for door in level.doors.iter().filter(|door| door.link >= 0) {
            let sides = door.rooms.into_iter().zip(door.sides.iter().map(|side| side.door));
            self.joined_exits.extend(sides.filter(|&(id, door)| exits_of(id).get(door) == Some(&true)));
        }
        self.joined_exits.sort_unstable();
        self.joined_exits.dedup();
        let capped = max.is_some_and(|max| placed >= max.into());
        add_to(
            &mut self.special,
            &[(exits - self.joined_exits.len()) as u64, placed, blocked, capped.into(), placed.min(1)],
        );
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (cause, (seeds, explanation)) in other.failures {
            let known = self.failures.entry(cause).or_default();
            known.0.merge(seeds);
            if known.0.least == seeds.least {
                known.1 = explanation;
            }
        }
        self.sizes.merge(other.sizes);
        self.tries.merge(other.tries);
        add_to(&mut self.setbacks, &other.setbacks);
        add_to(&mut self.special, &other.special);
        add_to(self.pacing.as_flattened_mut(), other.pacing.as_flattened());
        self.types.iter_mut().zip(&other.types).for_each(|(sums, more)| add_to(sums, more));
        for (room, more) in self.rooms.iter_mut().zip(other.rooms) {
            room.uses += more.uses;
            room.levels.merge(more.levels);
        }
        self
    }

    pub fn report(self, census: &Census, seeds: u64) -> Sweep {
        let recipe = census.generator.recipe();
        let failures = self.failures.into_iter().map(|(cause, (Seeds { count, least }, explanation))| FailureGroup {
            cause,
            count,
            seed: least,
            explanation,
        });
        let mut failures: Vec<_> = failures.collect();
        failures.sort_by_key(|group| std::cmp::Reverse(group.count));
        let rooms = census.generator.rooms().zip(self.rooms).map(|(name, RoomTally { uses, levels, .. })| RoomUse {
            room: name.into(),
            uses,
            levels: levels.count,
            seed: levels.least,
        });
        let asked =
            [recipe.pacing.aggressive].into_iter().chain(recipe.pacing.streaks.iter().map(|rule| rule.aggressive));
        let pacing = asked
            .zip(self.pacing)
            .map(|(asked, groups)| Odds::new(asked, groups[Group::Aggressive as usize], groups.iter().sum()));
        let mut types = Vec::new();
        for (link, (run, counts)) in census.runs.iter().zip(&self.types).enumerate() {
            let counted = run.types.iter().zip(counts);
            for ((name, group, share), &count) in counted.clone() {
                let in_group =
                    counted.clone().filter(|((_, other, _), _)| other == group).map(|(_, count)| count).sum();
                types.push(TypeOdds { link, room_type: name.clone(), odds: Odds::new(*share, count, in_group) });
            }
        }
        let ([exits, placed, blocked, capped, levels], [dead_ends, redraws, restarts]) = (self.special, self.setbacks);
        let special =
            |chance| SpecialOdds { odds: Odds::new(chance, placed + blocked, exits), placed, blocked, capped, levels };
        Sweep {
            level: census.generator.name().into(),
            levels: seeds,
            failed: failures.iter().map(|group| group.count).sum(),
            failures,
            sizes: self.sizes.histogram(),
            tries: self.tries.histogram(),
            dead_ends,
            redraws,
            restarts,
            rooms: rooms.collect(),
            pacing: pacing.collect(),
            types,
            special: recipe.special.as_ref().map(|recipe| special(recipe.chance)),
        }
    }
}

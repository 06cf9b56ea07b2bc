//! One thread's counts. They are whole numbers and least seeds, so the order of merging cannot matter.

use std::collections::BTreeMap;

use super::census::Census;
use super::report::{FailureGroup, Odds, RoomUse, SpecialOdds, Sweep, TypeOdds};
use super::structure::StructureTally;
use super::weights::{PASSING, WeightTally};
use crate::analysis::histogram::{Seeds, Values};
use crate::level::{DoorKind, Failure, Generation, Level, RoomRole, Streak};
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
    weights: WeightTally,
    structure: StructureTally,
    /// For each rule: unused exits, placed rooms, blocked rooms, capped levels, and levels that have one.
    specials: Vec<[u64; 5]>,
    /// For each room of the level at hand. Kept to spare allocations.
    scratch: Vec<Placed>,
    joined_exits: Vec<(usize, usize)>,
}

struct Placed {
    template: usize,
    /// The next room of its run.
    next: usize,
    /// The links that arrive at it and leave it. A branch counts as one for its own rooms.
    links: [u32; 2],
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
            weights: WeightTally::new(&census.servings),
            structure: StructureTally::new(census.generator.recipe(), &census.chances),
            specials: census.generator.recipe().special_rules().map(|_| [0; 5]).collect(),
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
                self.add_rooms(&level, generation);
                self.add_runs(census, &level);
                self.add_branches(census, &level);
                for (room, placed) in
                    level.rooms.iter().zip(&self.scratch).filter(|(room, _)| room.role != RoomRole::Special)
                {
                    self.weights.add(census.generator, &census.servings, room, placed.template, placed.links);
                }
                self.structure.add(census.generator.recipe(), &census.chances, &level, generation.joinable_doors());
                if !self.specials.is_empty() {
                    self.add_specials(census, &level, generation);
                }
            }
            Err(failure) => {
                let group = self.failures.entry(failure.cause.to_string());
                group.or_insert_with(|| (Seeds::default(), failure.to_string())).0.add(seed);
            }
        }
    }

    fn add_rooms(&mut self, level: &Level, generation: &Generation) {
        self.scratch.clear();
        for index in generation.templates() {
            let tally = &mut self.rooms[index];
            tally.uses += 1;
            if tally.latest.replace(level.seed) != Some(level.seed) {
                tally.levels.add(level.seed);
            }
            self.scratch.push(Placed { template: index, next: level.start, links: [0; 2] });
        }
    }

    /// Walks each run from its `from` node, as pacing did.
    fn add_runs(&mut self, census: &Census, level: &Level) {
        let pacing = &census.generator.recipe().pacing;
        let along_links = level.doors.iter().filter(|door| door.link >= 0);
        for [from, to] in along_links.clone().map(|door| door.rooms) {
            self.scratch[from].next = to;
            self.scratch[from].links[1] += 1;
            self.scratch[to].links[0] += 1;
        }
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
                room = &level.rooms[self.scratch[room.id].next];
            }
        }
    }

    fn add_branches(&mut self, census: &Census, level: &Level) {
        let recipe = census.generator.recipe();
        for branch in &level.branches {
            let mut streak = Streak::new(level.rooms[branch.from].group);
            for (number, &id) in (1..).zip(&branch.rooms) {
                let (group, is_last) = (level.rooms[id].group, number == branch.rooms.len());
                self.scratch[id].links = if is_last && branch.to < 0 { [1, 0] } else { PASSING };
                // A shortcut takes the rooms that close it, and an end room is drawn by weight alone.
                let is_end = is_last && !recipe.branches[branch.rule].end.is_empty();
                if census.paced_branches[branch.rule] && branch.to < 0 && !is_end {
                    self.pacing[recipe.pacing.rule(streak).map_or(0, |rule| rule + 1)][group as usize] += 1;
                }
                streak = streak.then(group);
            }
        }
    }

    fn add_specials(&mut self, census: &Census, level: &Level, generation: &Generation) {
        let exits_of = |id: usize| &census.exits[self.scratch[id].template];
        let ordinary = level.rooms.iter().filter(|room| room.role != RoomRole::Special);
        let exits = ordinary.flat_map(|room| exits_of(room.id)).filter(|&&is_exit| is_exit).count();
        // A sliding door may hold several openings, and is one exit.
        self.joined_exits.clear();
        for door in level.doors.iter().filter(|door| door.kind != DoorKind::Special) {
            let sides = door.rooms.into_iter().zip(door.sides.iter().map(|side| side.door));
            self.joined_exits.extend(sides.filter(|&(id, door)| exits_of(id).get(door) == Some(&true)));
        }
        self.joined_exits.sort_unstable();
        self.joined_exits.dedup();
        let (rules, placed) = (census.generator.recipe().special_rules(), generation.placed_specials());
        // A rule with odds for the level takes an exit for its first room before any exit draws.
        let owed = rules.clone().zip(placed).map(|(rule, &placed)| u64::from(rule.level_chance.is_some()).min(placed));
        let mut unused = ((exits - self.joined_exits.len()) as u64).saturating_sub(owed.clone().sum());
        for (index, (rule, owed)) in rules.zip(owed).enumerate() {
            let (placed, blocked) = (placed[index], generation.blocked_specials()[index]);
            let draws = if rule.level_chance.is_some() && placed == 0 { 0 } else { unused };
            let capped = rule.max.is_some_and(|max| placed >= max.into());
            add_to(&mut self.specials[index], &[draws, placed, blocked, capped.into(), placed.min(1)]);
            unused = unused.saturating_sub(placed - owed);
        }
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
        add_to(self.specials.as_flattened_mut(), other.specials.as_flattened());
        self.weights.merge(other.weights);
        self.structure.merge(other.structure);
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
        let ([dead_ends, redraws, restarts], failed) = (self.setbacks, failures.iter().map(|group| group.count).sum());
        let mut specials =
            recipe.special_rules().zip(self.specials).map(|(rule, [exits, placed, blocked, capped, levels])| {
                let level_odds = rule.level_chance.map(|chance| Odds::new(chance, levels, seeds - failed));
                let drawn = placed + blocked - level_odds.map_or(0, |_| levels);
                SpecialOdds { odds: Odds::new(rule.chance, drawn, exits), placed, blocked, capped, levels, level_odds }
            });
        Sweep {
            level: census.generator.name().into(),
            levels: seeds,
            failed,
            failures,
            sizes: self.sizes.histogram(),
            tries: self.tries.histogram(),
            dead_ends,
            redraws,
            restarts,
            rooms: rooms.collect(),
            pacing: pacing.collect(),
            types,
            weights: self.weights.report(census.generator, &census.servings),
            nodes: self.structure.nodes(recipe, &census.chances),
            links: self.structure.links(recipe, &census.chances),
            branches: self.structure.branches(recipe),
            joins: self.structure.joins(recipe),
            special: recipe.special.as_ref().and_then(|_| specials.next()),
            specials: specials.collect(),
            props: self.structure.props(recipe),
        }
    }
}

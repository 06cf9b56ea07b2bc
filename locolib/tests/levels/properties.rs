//! Random kits, graphs and constraints give a level that meets every rule, or an explained refusal.

use std::collections::BTreeSet;

use locolib::geometry::{Point, Pose, Rect};
use locolib::level::{
    BranchRule, Cause, Constraints, Heading, Joins, Link, Lock, Node, Recipe, Required, Run, Special, Uses,
};
use locolib::random::Random;
use locolib::rooms::{Door, DoorRole, Group, Room, RoomType};
use locolib::{Curve, Project};

use crate::checker::check;
use crate::support::*;

/// A star-shaped room, concave as often as not, with a door on most edges.
fn random_room(random: &mut Random, room_type: &str) -> Room {
    let count = 3 + random.below(7);
    let corner = |index| {
        Pose { rotation: 360.0 * index as f64 / count as f64, ..Pose::default() }
            .apply([6.0 + 9.0 * random.unit(), 0.0])
    };
    let corners: Vec<Point> = (0..count).map(corner).collect();
    let mut room = Room { mirror: random.chance(0.5), weight: 0.1 + random.unit(), ..Room::new(room_type, []) };
    for (index, &a) in corners.iter().enumerate() {
        let b = corners[(index + 1) % count];
        let along = |distance: f64| {
            [a.x + (b.x - a.x) * distance / a.distance(b), a.y + (b.y - a.y) * distance / a.distance(b)]
        };
        let role = [DoorRole::Any, DoorRole::Any, DoorRole::Any, DoorRole::Entry, DoorRole::Exit][random.below(5)];
        room.outline.push(a.into());
        match random.below(5) {
            0 => {}
            1 | 2 => room.doors.push(Door::sliding(along(0.5), along(a.distance(b) - 0.5), 2.0, 0.05).with_role(role)),
            _ => room.doors.push(Door::fixed(along(1.0), along(3.0)).with_role(role)),
        }
    }
    room
}

fn random_project(random: &mut Random) -> Project {
    let mut project = grid();
    if random.chance(0.5) {
        project.room_types.set("corridor", RoomType::new(Group::Passive));
        project.rooms = (0..8)
            .map(|index| (format!("star_{index}"), random_room(random, ["room", "corridor"][index % 2])))
            .collect();
    }
    let nodes = 2 + random.below(7);
    let name = |node: usize| format!("n{node}");
    let mut recipe = Recipe { start: name(0), goal: name(nodes - 1), ..Recipe::default() };
    recipe.nodes = (0..nodes).map(|node| (name(node), Node::new("room"))).collect();
    for index in 1..nodes + random.below(3) {
        let to = if index < nodes { index } else { 1 + random.below(nodes - 1) };
        let mut ends = [random.below(to), to];
        if random.chance(0.15) {
            ends.reverse();
        }
        let least = random.below(3) as u32;
        let key_in = random.chance(0.2).then(|| name(random.below(nodes)));
        recipe.links.push(Link {
            run: random.chance(0.7).then(|| Run::new(least, least + 2, [("room", 1.0), ("corridor", 1.0)])),
            lock: random.chance(0.2).then(|| Lock { key: format!("key_{}", random.below(3)), key_in }),
            one_way: random.chance(0.12),
            ..Link::new(name(ends[0]), name(ends[1]))
        });
    }
    recipe.special = random.chance(0.5).then(|| Special {
        types: [("room", 1.0)].into(),
        chance: 0.3,
        max: Some(3),
        level_chance: None,
    });
    if random.chance(0.3) {
        let rule = BranchRule::new([0, 2], [1, 3], [("room", 1.0), ("corridor", 1.0)]);
        let lock = random.chance(0.3).then(|| Lock { key: "side".into(), key_in: None });
        recipe.branches =
            vec![BranchRule { lock, ..rule.clone() }, BranchRule { count: [0, 1], rejoin: Some(2), ..rule }];
        recipe.joins = Some(Joins { chance: 0.7 });
    }
    recipe.links.iter_mut().filter(|_| random.chance(0.1)).for_each(|link| link.chance = 0.5);
    let mut room = || project.rooms.get_index(random.below(project.rooms.len())).unwrap().0.clone();
    let [a, b, c] = [room(), room(), room()];
    let mut maybe = || random.chance(0.25);
    recipe.constraints = Constraints {
        uses: maybe().then_some((a, Uses { min: 1, max: Some(2) })).into_iter().collect(),
        no_repeat: maybe(),
        depth_weights: maybe().then(|| (b, Curve(vec![[2.0, 0.0], [5.0, 3.0]]))).into_iter().collect(),
        required: maybe().then_some(Required { room: c, depth: [1, 4] }).into_iter().collect(),
        bounds: maybe().then_some(Rect { min: [-70.0, -50.0], max: [90.0, 80.0] }),
        keep_out: maybe().then(|| vec![[25.0, -10.0], [45.0, 0.0], [25.0, 30.0]]).into_iter().collect(),
        gap: if maybe() { 1.0 } else { 0.0 },
        heading: maybe().then_some(Heading { degrees: 30.0, strength: 0.8 }),
        ..Constraints::default()
    };
    Project { levels: [("main", recipe)].into(), ..project }
}

#[test]
fn random_projects_give_a_valid_level_or_say_why_not() {
    let (mut built, mut looped, mut refused, mut swapped) = (0, 0, 0, 0);
    for seed in 0..440 {
        let random = &mut Random::new(seed, "project");
        let project = random_project(random);
        let Ok(generator) = project.generator("main") else {
            assert!(project.validate().has_errors());
            refused += 1;
            continue;
        };
        let generator = generator.with_patience(0.01);
        match generator.generate(seed) {
            Ok(level) => {
                check(&project, &level);
                let id = random.below(level.rooms.len());
                // The old level is one answer, so a redraw has no excuse. A room may have no other that can replace it.
                let redrawn = generator.clone().with_patience(1.0).redraw(&level, &[id], 1);
                check(&project, &redrawn.unwrap_or_else(|failure| panic!("project {seed}: {failure}")));
                match generator.swap(&level, id, 1) {
                    Ok(level) => {
                        check(&project, &level);
                        swapped += 1;
                    }
                    Err(failure) => assert!(!matches!(failure.cause, Cause::Stale(_)), "project {seed}: {failure}"),
                }
                built += 1;
                looped += usize::from(level.doors.len() >= level.rooms.len());
            }
            Err(failure) => assert!(failure.to_string().contains(failure.cause.remedy())),
        }
    }
    assert!(built > 180 && looped > 80 && refused > 20, "{built} built, {looped} with loops, {refused} refused");
    assert!(swapped > built * 3 / 4, "{swapped} of {built} swaps");
}

/// By Euler's formula, a graph lies flat if some order of the links around each node gives enough faces.
fn lies_flat(around: &mut [Vec<usize>], node: usize, from: usize, links: usize) -> bool {
    if node == around.len() {
        let (mut seen, mut faces) = (BTreeSet::new(), 0);
        for mut step in (0..around.len()).flat_map(|a| around[a].iter().map(move |&b| (a, b))) {
            faces += usize::from(!seen.contains(&step));
            while seen.insert(step) {
                let next = &around[step.1];
                step = (step.1, next[(next.iter().position(|&other| other == step.0).unwrap() + 1) % next.len()]);
            }
        }
        return around.len() + faces == links + 2;
    }
    if from >= around[node].len() {
        return lies_flat(around, node + 1, 1, links);
    }
    (from..around[node].len()).any(|other| {
        around[node].swap(from, other);
        let flat = lies_flat(around, node, from + 1, links);
        around[node].swap(from, other);
        flat
    })
}

#[test]
fn exactly_the_graphs_that_cannot_lie_flat_are_refused() {
    let mut counts = [0; 2];
    let mut project = grid();
    for seed in 0..300 {
        let random = &mut Random::new(seed, "graph");
        let nodes = 6 + random.below(5);
        let mut around = vec![Vec::new(); nodes];
        let mut links = Vec::new();
        for index in 1..6 * nodes {
            let (a, b) = if index < nodes { (index - 1, index) } else { (random.below(nodes), random.below(nodes)) };
            if a != b
                && !around[a].contains(&b)
                && [a, b].iter().all(|&node| around[node].len() < 3 + usize::from(node < 3))
            {
                around[a].push(b);
                around[b].push(a);
                links.push(format!("{}-{}", char::from(b'a' + a as u8), char::from(b'a' + b as u8)));
            }
        }
        let flat = lies_flat(&mut around, 0, 1, links.len());
        random.shuffle(&mut links);
        project.levels.set("main", graph(&links.join(" ")));
        assert_eq!(project.generator("main").is_ok(), flat, "{links:?}");
        counts[usize::from(flat)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

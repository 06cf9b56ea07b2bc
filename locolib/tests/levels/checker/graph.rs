//! A level has the nodes, links, branches and props of its recipe, and meets its constraints.

use std::collections::{BTreeMap, BTreeSet};

use locolib::level::{DoorKind, Level, PlacedDoor, Recipe, RoomRole};

use super::play::{distances, is_shortcut};

fn within(value: usize, [min, max]: [u32; 2]) -> bool {
    (min as usize..=max as usize).contains(&value)
}

pub fn check(recipe: &Recipe, level: &Level) {
    let nodes = nodes(recipe, level);
    let [link_rooms, link_doors] = links(recipe, level, &nodes);
    let [branch_rooms, branch_doors] = branches(recipe, level);
    let specials = specials(recipe, level);
    let joins = level.doors.iter().filter(|door| door.kind == DoorKind::Join).count();
    assert!(joins == 0 || recipe.joins.is_some());
    assert_eq!(level.rooms.len(), nodes.len() + link_rooms + branch_rooms + specials);
    assert_eq!(level.doors.len(), link_doors + branch_doors + specials + joins);
    props(recipe, level);
    constraints(recipe, level);
}

fn nodes<'a>(recipe: &Recipe, level: &'a Level) -> BTreeMap<&'a str, usize> {
    let rooms = level.rooms.iter().filter(|room| room.role == RoomRole::Node);
    let nodes: BTreeMap<_, _> = rooms.clone().map(|room| (room.node.as_str(), room.id)).collect();
    assert_eq!((nodes[recipe.start.as_str()], nodes[recipe.goal.as_str()]), (level.start, level.goal));
    let mut chosen = BTreeSet::new();
    for room in rooms {
        let node = &recipe.nodes[room.node.as_str()];
        assert!(room.room_type == node.room_type && (node.choice.is_empty() || chosen.insert(&node.choice)));
    }
    for link in recipe.links.iter().filter(|link| link.chance == 1.0) {
        for (here, there) in
            [(&link.from, &link.to), (&link.to, &link.from)].into_iter().take(if link.one_way { 1 } else { 2 })
        {
            let is_due = nodes.contains_key(here.as_str())
                && recipe.nodes[there].chance == 1.0
                && recipe.nodes[there].choice.is_empty();
            assert!(!is_due || nodes.contains_key(there.as_str()), "`{there}` is missing");
        }
    }
    nodes
}

/// Gives how many rooms and doors the links have.
fn links(recipe: &Recipe, level: &Level, nodes: &BTreeMap<&str, usize>) -> [usize; 2] {
    let mut counts = [0; 2];
    for (index, link) in (0..).zip(&recipe.links) {
        let doors: Vec<_> = level.doors.iter().filter(|door| door.link == index).collect();
        let ends = nodes.get(link.from.as_str()).zip(nodes.get(link.to.as_str()));
        let Some((last, before)) = doors.split_last() else {
            assert!(link.chance < 1.0 || ends.is_none());
            continue;
        };
        assert_eq!(Some((&doors[0].rooms[0], &last.rooms[1])), ends);
        assert!(doors.windows(2).all(|pair| pair[0].rooms[1] == pair[1].rooms[0]));
        assert!(doors.iter().all(|door| door.kind == DoorKind::Link));
        assert_eq!((last.one_way, last.lock.as_str()), (link.one_way, link.lock.as_ref().map_or("", |lock| &lock.key)));
        assert!(within(before.len(), link.run.as_ref().map_or([0, 0], |run| run.length)));
        for room in before.iter().map(|door| &level.rooms[door.rooms[1]]) {
            assert!(room.link == index && link.run.as_ref().unwrap().types[room.room_type.as_str()] > 0.0);
        }
        counts = [counts[0] + before.len(), counts[1] + doors.len()];
    }
    counts
}

/// Gives how many rooms and doors the branches have.
fn branches(recipe: &Recipe, level: &Level) -> [usize; 2] {
    let mut counts = [0; 2];
    for (index, rule) in recipe.branches.iter().enumerate() {
        assert!(within(level.branches.iter().filter(|branch| branch.rule == index).count(), rule.count));
    }
    for branch in &level.branches {
        let (rule, host) = (&recipe.branches[branch.rule], &level.rooms[branch.from]);
        assert!(
            within(branch.rooms.len(), rule.length)
                && rule.depth.is_none_or(|depth| within(host.depth as usize, depth))
        );
        assert!(
            host.role != RoomRole::Special
                && (rule.from.is_empty() || rule.from.iter().any(|name| *name == host.room_type))
        );
        for room in branch.rooms.iter().map(|&id| &level.rooms[id]) {
            let is_end = !rule.end.is_empty() && Some(&room.id) == branch.rooms.last();
            assert!(
                room.role == RoomRole::Branch
                    && (if is_end { &rule.end } else { &rule.types })[room.room_type.as_str()] > 0.0
            );
        }
        let to = usize::try_from(branch.to).ok();
        let path: Vec<usize> = [branch.from].into_iter().chain(branch.rooms.iter().copied()).chain(to).collect();
        let door = |pair: &[usize]| {
            level.doors.iter().find(|door| door.kind == DoorKind::Branch && door.rooms == pair).unwrap()
        };
        let doors: Vec<&PlacedDoor> = path.windows(2).map(door).collect();
        assert_eq!(doors[0].lock, rule.lock.as_ref().map_or("", |lock| &lock.key));
        assert_eq!((doors[doors.len() - 1].one_way, to.is_some()), (rule.one_way, rule.rejoin.is_some()));
        if let Some((to, apart)) = to.zip(rule.rejoin) {
            let planned = level.doors.iter().filter(|door| !is_shortcut(level, door));
            assert!(distances(level, branch.from, planned.map(|door| (door.rooms, false)))[to].unwrap() >= apart);
        }
        counts = [counts[0] + branch.rooms.len(), counts[1] + doors.len()];
    }
    counts
}

/// Gives how many special rooms there are.
fn specials(recipe: &Recipe, level: &Level) -> usize {
    let specials: Vec<_> = level.rooms.iter().filter(|room| room.role == RoomRole::Special).collect();
    let most: u64 = recipe.special_rules().map(|rule| u64::from(rule.max.unwrap_or(u32::MAX))).sum();
    assert!(specials.len() as u64 <= most);
    for room in &specials {
        assert!(
            recipe
                .special_rules()
                .any(|rule| rule.types.get(room.room_type.as_str()).is_some_and(|&weight| weight > 0.0))
        );
        let doors = level.doors.iter().filter(|door| door.rooms.contains(&room.id));
        assert_eq!(Vec::from_iter(doors.map(|door| door.kind)), [DoorKind::Special]);
    }
    specials.len()
}

fn props(recipe: &Recipe, level: &Level) {
    assert_eq!(BTreeSet::from_iter(level.props.iter().map(|prop| (prop.room, prop.marker))).len(), level.props.len());
    for (name, rule) in &recipe.props {
        assert!(
            rule.count.is_none_or(|count| within(level.props.iter().filter(|prop| prop.prop == name).count(), count))
        );
    }
    for prop in &level.props {
        let (rule, room) = (&recipe.props[prop.prop.as_str()], &level.rooms[prop.room]);
        let marker = &room.markers[prop.marker];
        assert_eq!(
            (marker.tag.as_str(), marker.position, marker.elevation),
            (rule.tag.as_str(), prop.position, prop.elevation)
        );
        assert!(rule.assets[prop.asset.as_str()] > 0.0 && level.assets.contains(&prop.asset));
        let in_room = level.props.iter().filter(|other| other.room == prop.room && other.prop == prop.prop).count();
        assert!(rule.per_room.is_none_or(|most| in_room <= most as usize));
    }
}

fn constraints(recipe: &Recipe, level: &Level) {
    let (rooms, constraints) = (&level.rooms, &recipe.constraints);
    let depths = distances(level, level.start, level.doors.iter().map(|door| (door.rooms, door.one_way)));
    assert!(rooms.iter().zip(depths).all(|(room, depth)| Some(room.depth) == depth));
    assert_eq!(rooms.iter().filter(|room| room.main_path).count(), rooms[level.goal].depth as usize + 1);
    let named = |name: &str| rooms.iter().filter(|room| room.room == name).collect::<Vec<_>>();
    for (name, uses) in constraints.uses.iter().chain(&recipe.uses) {
        assert!(within(named(name).len(), [uses.min, uses.max.unwrap_or(u32::MAX)]), "uses of {name}");
    }
    for (name, uses) in &constraints.type_uses {
        let count = rooms.iter().filter(|room| room.room_type == name).count();
        assert!(within(count, [uses.min, uses.max.unwrap_or(u32::MAX)]), "uses of the type {name}");
    }
    for (name, curve) in &constraints.depth_weights {
        assert!(named(name).iter().all(|room| curve.at(room.depth.into()) > 0.0));
    }
    for required in &constraints.required {
        assert!(named(&required.room).iter().any(|room| within(room.depth as usize, required.depth)));
    }
    for [a, b] in
        level.doors.iter().flat_map(|door| [[0, 1], [1, 0]].map(|ends| ends.map(|end| &rooms[door.rooms[end]])))
    {
        assert!(!constraints.no_repeat || a.room != b.room);
        let Some(rule) = constraints.neighbours.get(a.room_type.as_str()) else { continue };
        let other = b.room_type.to_string();
        assert!(!rule.never.contains(&other) && (rule.only.is_empty() || rule.only.contains(&other)));
    }
    let locks = recipe.links.iter().map(|link| &link.lock).chain(recipe.branches.iter().map(|rule| &rule.lock));
    for key in &level.keys {
        let room = &rooms[key.room];
        match locks.clone().flatten().filter(|lock| lock.key == key.name).find_map(|lock| lock.key_in.as_ref()) {
            Some(home) => assert_eq!(room.node, home),
            None => {
                assert!(!constraints.no_keys.contains(&room.room_type.to_string()));
                assert!(recipe.nodes.get(room.node.as_str()).is_none_or(|node| !node.no_keys));
            }
        }
    }
}

//! Finds, before any search, what cannot work at all.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::{Blueprint, LinkSpec, planar};
use crate::level::keys::Snag;
use crate::problem::{Path, Problems};
use crate::rooms::Shape;

pub(super) fn check(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    let before = problems.len();
    check_rooms(at, blueprint, problems);
    if problems.len() == before {
        check_sockets(at, blueprint, problems);
        check_space(at, blueprint, problems);
    }
    check_demands(&at.field("constraints"), blueprint, problems);
    check_graph(at, blueprint, problems);
}

/// Every type has a room, with doors for what is asked of it.
fn check_rooms(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    let catalogue = &blueprint.catalogue;
    let mut check = |at: &dyn Fn(&str) -> Path, room_type: usize, needs @ [arriving, leaving]: [u32; 2]| {
        let name = &catalogue.types[room_type].name;
        if catalogue.types[room_type].choices.is_empty() {
            let message = format!("no room of the type `{name}` has a weight above 0");
            problems.error(at(name), message, format!("add a room whose `types` has `{name}`, or give one a weight"));
        } else if !catalogue.shapes_of(room_type).any(|shape| shape.capacity.hosts(needs)) {
            let message =
                format!("{arriving} link(s) arrive here and {leaving} leave, but no `{name}` room has doors for that");
            problems.error(at(name), message, "add doors to one, check their roles, or use another type");
        }
    };
    for node in &blueprint.nodes {
        check(&|_| at.field("nodes").key(&node.name), node.room_type, node.needs);
    }
    for (index, link) in blueprint.links.iter().enumerate().filter(|(_, link)| link.length[1] > 0) {
        for room_type in link.all_types() {
            check(&|name| at.field("links").index(index).field("run").field("types").key(name), room_type, [1, 1]);
        }
    }
    for &(room_type, _) in &blueprint.specials {
        check(&|name| at.field("special").field("types").key(name), room_type, [1, 0]);
    }
}

fn check_sockets(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    if blueprint.catalogue.sockets <= 1 {
        return;
    }
    for (index, link) in blueprint.links.iter().enumerate().filter(|(_, link)| !sockets_can_match(blueprint, link)) {
        let (from, to) = (&blueprint.nodes[link.from].name, &blueprint.nodes[link.to].name);
        problems.error(
            at.field("links").index(index),
            format!("no doors of equal socket and width lead from `{from}` to `{to}`"),
            "match their doors, or let the run use a room that has a door of each kind",
        );
    }
}

/// Follows the kinds of door that can be open after each room of the run.
fn sockets_can_match(blueprint: &Blueprint, link: &LinkSpec) -> bool {
    let catalogue = &blueprint.catalogue;
    let of_node = |node: usize, leaving: bool| -> BTreeSet<u32> {
        let node = &blueprint.nodes[node];
        let ports = catalogue
            .shapes_of(node.room_type)
            .filter(|shape| shape.capacity.hosts(node.needs))
            .flat_map(|shape| &shape.ports);
        ports.filter(|port| port.serves(leaving)).map(|port| port.socket).collect()
    };
    let wanted = of_node(link.to, false);
    let mut open = vec![of_node(link.from, true)];
    let [min, max] = link.length.map(|length| length as usize);
    for length in 0..=max {
        let now = &open[length];
        if length >= min && !now.is_disjoint(&wanted) {
            return true;
        }
        let next = link
            .all_types()
            .flat_map(|room_type| catalogue.shapes_of(room_type))
            .flat_map(|shape| exits_after(shape, now))
            .collect();
        if let Some(first) = open.iter().position(|earlier| *earlier == next) {
            // From here the sets repeat.
            let cycle = &open[first..];
            return (min.max(length + 1)..=max)
                .take(cycle.len())
                .any(|later| !cycle[(later - first) % cycle.len()].is_disjoint(&wanted));
        }
        if length == 256 {
            return true;
        }
        open.push(next);
    }
    false
}

fn exits_after<'a>(shape: &'a Shape, open: &BTreeSet<u32>) -> impl Iterator<Item = u32> + use<'a> {
    let entries = shape.ports.iter().enumerate().filter(|(_, port)| port.serves(false) && open.contains(&port.socket));
    let entries: Vec<usize> = entries.map(|(index, _)| index).take(2).collect();
    let exits = shape.ports.iter().enumerate().filter(|(_, port)| port.serves(true));
    exits
        .filter(move |&(index, port)| entries.iter().any(|&entry| entry != index || port.capacity() > 1))
        .map(|(_, port)| port.socket)
}

fn check_space(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    let Some(bounds) = blueprint.rules.bounds else { return };
    let smallest = |room_type| {
        blueprint.catalogue.shapes_of(room_type).map(|shape| shape.polygon.area()).fold(f64::INFINITY, f64::min)
    };
    let in_run =
        |link: &LinkSpec| f64::from(link.length[0]) * link.all_types().map(smallest).reduce(f64::min).unwrap_or(0.0);
    let needed = blueprint
        .nodes
        .iter()
        .map(|node| smallest(node.room_type))
        .chain(blueprint.links.iter().map(in_run))
        .sum::<f64>();
    let area = (bounds.max - bounds.min + blueprint.tolerance).element_product();
    if needed > area {
        let message = format!("the smallest rooms of this level cover {needed:.0}, and the bounds only {area:.0}");
        problems.error(at.field("constraints").field("bounds"), message, "widen the bounds, or shorten the runs");
    }
}

fn check_demands(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    let (catalogue, constraints) = (&blueprint.catalogue, &blueprint.recipe.constraints);
    let places = |name: &str| -> u64 {
        let Some(template) = catalogue.template_named(name) else { return 0 };
        let nodes = blueprint.nodes.iter().filter(|node| catalogue.serves(template, node.room_type)).count() as u64;
        let runs = blueprint
            .links
            .iter()
            .filter(|link| link.all_types().any(|room_type| catalogue.serves(template, room_type)));
        let specials = if blueprint.can_be_special(template) { blueprint.max_specials() as u64 } else { 0 };
        (nodes + runs.map(|link| u64::from(link.length[1])).sum::<u64>() + specials)
            .min(blueprint.rules.max_uses[template].into())
    };
    let least = constraints.uses.iter().map(|(name, uses)| (at.field("uses").key(name), name, uses.min));
    let required = constraints
        .required
        .iter()
        .enumerate()
        .map(|(index, required)| (at.field("required").index(index), &required.room, 1));
    for (at, name, count) in least.chain(required) {
        let places = places(name);
        if u64::from(count) > places {
            problems.error(
                at,
                format!("`{name}` must appear {count} time(s), but this level has {places} place(s) for it"),
                "use one of its types in a node, a run or the specials, and check its weight and its most uses",
            );
        }
    }
}

fn check_graph(at: &Path, blueprint: &Blueprint, problems: &mut Problems) {
    let node_at = |node: usize| at.field("nodes").key(&blueprint.nodes[node].name);
    let mut joined = UnionFind::new(blueprint.nodes.len());
    for link in &blueprint.links {
        joined.union(link.from, link.to);
    }
    let apart: Vec<_> = (0..blueprint.nodes.len()).filter(|&node| !joined.equiv(0, node)).collect();
    for &node in &apart {
        problems.error(node_at(node), "no links join this node to the start", "add a link to it, or remove it");
    }
    if !apart.is_empty() {
        return;
    }
    if !planar::is_planar(blueprint.nodes.len(), blueprint.links.iter().map(|link| [link.from, link.to])) {
        problems.error(
            at.field("links"),
            "the links cannot lie flat without two of them crossing",
            "remove a link from the most tangled loops",
        );
    }
    match blueprint.maze.check() {
        Ok(()) => {}
        Err(Snag::Locked(link)) => problems.error(
            at.field("links").index(link).field("lock"),
            format!("the key `{}` cannot be reached before this lock", blueprint.links[link].lock),
            "put the key on the start's side of the lock, and not past a one-way link",
        ),
        Err(Snag::Unreachable(node)) => {
            problems.error(
                node_at(node),
                "one-way links keep the player from ever reaching this node",
                "turn one around, or add a way in",
            );
        }
        Err(Snag::Trap(link)) => problems.error(
            at.field("links").index(link).field("one_way"),
            "a player who takes this one-way link may never reach the goal",
            "add a way on or back, or put the keys that are needed after it, or in rooms that must be passed",
        ),
        Err(Snag::Tangled) => problems.error(
            at.field("links"),
            "there are too many ways to combine keys and one-way links to check them all",
            "use fewer of either",
        ),
    }
}

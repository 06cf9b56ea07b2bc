//! Whether the rooms have the doors that the recipe asks of them.

use std::collections::BTreeSet;

use super::parts::Parts;
use crate::geometry::Vector;
use crate::level::ids::{IndexVec, LinkId, MenuId, NodeId, RoomTypeId};
use crate::level::topology::Outcome;
use crate::problem::{Path, Problems};
use crate::rooms::{Port, Shape, Socket};

/// Every type has a room, with doors for what is asked of it.
pub(super) fn check_rooms(at: &Path, parts: Parts<'_>, outcomes: &[Outcome], problems: &mut Problems) {
    let Parts { catalogue, graph, menus, extras, .. } = parts;
    let mut check = |at: &dyn Fn(&str) -> Path, room_type: RoomTypeId, needs @ [arriving, leaving]: [u32; 2]| {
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
    // A node that none of these outcomes has is one of a choice, and has at most the links of the whole graph.
    let mut most: IndexVec<NodeId, Option<[u32; 2]>> = graph.nodes.iter().map(|_| None).collect();
    for outcome in outcomes {
        for (node, needs) in outcome.needs(graph).into_iter_enumerated().filter(|&(node, _)| outcome.nodes[node]) {
            most[node] = [most[node], Some(needs)].into_iter().flatten().max_by_key(|needs| needs[0] + needs[1]);
        }
    }
    for (node, whole) in Outcome::whole(graph).needs(graph).into_iter_enumerated() {
        check(&|_| parts.node_at(at, node), graph.nodes[node].room_type, most[node].unwrap_or(whole));
    }
    let mut check_menu = |at: Path, menu: MenuId, needs: [u32; 2]| {
        menus[menu].types().for_each(|room_type| check(&|name| at.key(name), room_type, needs));
    };
    for (id, link) in graph.links.iter_enumerated().filter(|(_, link)| link.length[1] > 0) {
        check_menu(parts.link_at(at, id).field("run").field("types"), link.menu, [1, 1]);
    }
    for (index, rule) in extras.branches.iter().enumerate().filter(|(_, rule)| rule.count[1] > 0) {
        let (at, last) = (at.field("branches").index(index), [1, u32::from(rule.rejoin.is_some())]);
        check_menu(at.field("types"), rule.menu, if rule.length[1] > 1 { [1, 1] } else { last });
        rule.end.into_iter().for_each(|end| check_menu(at.field("end"), end, last));
    }
    for (special, at) in extras.specials.iter().zip(super::extras::special_paths(at, parts.recipe)) {
        check_menu(at.field("types"), special.menu, [1, 0]);
    }
}

/// Some row of doors leads along each link.
pub(super) fn check_sockets(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    let Parts { catalogue, graph, .. } = parts;
    let has_hatches =
        catalogue.variants.iter().flat_map(|variant| &variant.shape.ports).any(|port| port.socket.is_hatch());
    if catalogue.sockets <= 1 && !has_hatches && catalogue.fixed_normals.is_empty() {
        return;
    }
    let needs = certain.needs(graph);
    let mut passed = BTreeSet::new();
    for (id, link) in graph.links.iter_enumerated() {
        let ends = [link.from, link.to].map(|node| (graph.nodes[node].room_type, needs[node]));
        if passed.contains(&(ends, link.menu, link.length)) || doors_can_match(parts, id, ends, true) {
            passed.insert((ends, link.menu, link.length));
            continue;
        }
        let (from, to) = (&graph.nodes[link.from].name, &graph.nodes[link.to].name);
        let (message, remedy) = if doors_can_match(parts, id, ends, false) {
            (
                format!("no doors that face each other lead from `{from}` to `{to}`, as `rotate` is off"),
                "set `rotate` on these rooms, or add rooms with doors on the opposite sides",
            )
        } else {
            (
                format!("no doors of equal socket and width lead from `{from}` to `{to}`"),
                "match their doors, or let the run use a room that has a door of each kind",
            )
        };
        problems.error(parts.link_at(at, id), message, remedy);
    }
}

/// An open door: its socket, and its direction in hundredths unless its room may rotate.
type Open = (Socket, Option<[i32; 2]>);

/// Follows the kinds of door that can be open after each room of the run.
fn doors_can_match(parts: Parts<'_>, link: LinkId, ends: [(RoomTypeId, [u32; 2]); 2], directed: bool) -> bool {
    let catalogue = parts.catalogue;
    let open = |shape: &Shape, port: &Port| -> Open {
        let rounded = |normal: Vector| normal.to_array().map(|value| libm::round(value * 100.0) as i32);
        (port.socket, (directed && !shape.rotate).then(|| rounded(port.normal)))
    };
    let joins = |(socket, normal): Open, others: &BTreeSet<Open>| {
        let opposite = |[a, b]: [[i32; 2]; 2]| (a[0] + b[0]).abs() <= 1 && (a[1] + b[1]).abs() <= 1;
        others
            .iter()
            .any(|&other| other.0 == socket.mate() && normal.zip(other.1).is_none_or(|two| opposite(two.into())))
    };
    let of_node = |(room_type, needs): (RoomTypeId, [u32; 2]), leaving: bool| -> BTreeSet<Open> {
        let shapes = catalogue.shapes_of(room_type).filter(|shape| shape.capacity.hosts(needs));
        let ports = shapes.flat_map(|shape| shape.ports.iter().map(move |port| (shape, port)));
        ports.filter(|(_, port)| port.serves(leaving)).map(|(shape, port)| open(shape, port)).collect()
    };
    let exits_after = |shape: &Shape, now: &BTreeSet<Open>| -> Vec<Open> {
        let entries = shape.doors(false).iter().filter(|&&door| joins(open(shape, shape.port(door)), now));
        let entries: Vec<_> = entries.take(2).collect();
        let is_left = |exit| entries.iter().any(|&&entry| entry != exit || shape.port(exit).capacity() > 1);
        shape.doors(true).iter().filter(|&&exit| is_left(exit)).map(|&exit| open(shape, shape.port(exit))).collect()
    };
    let wanted = of_node(ends[1], false);
    let arrives = |doors: &BTreeSet<Open>| doors.iter().any(|&door| joins(door, &wanted));
    let mut seen = vec![of_node(ends[0], true)];
    let [min, max] = parts.graph.links[link].length;
    for length in 0..=max {
        let now = &seen[length];
        if length >= min && arrives(now) {
            return true;
        }
        let shapes = parts.run_types(link).flat_map(|room_type| catalogue.shapes_of(room_type));
        let next = shapes.flat_map(|shape| exits_after(shape, now)).collect();
        if let Some(first) = seen.iter().position(|earlier| *earlier == next) {
            // From here the sets repeat.
            let cycle = &seen[first..];
            let mut later = (min.max(length + 1)..=max).take(cycle.len());
            return later.any(|later| arrives(&cycle[(later - first) % cycle.len()]));
        }
        if length == 256 {
            return true;
        }
        seen.push(next);
    }
    false
}

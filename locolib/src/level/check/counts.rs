//! Whether the rules on counts, neighbours, depths and space leave enough rooms.

use std::collections::BTreeSet;

use petgraph::graph::DiGraph;

use super::parts::Parts;
use crate::level::compile::{Demand, Subject};
use crate::level::ids::{MenuId, NodeId, RoomTypeId, TemplateId};
use crate::level::topology::Outcome;
use crate::problem::{Path, Problems};

/// The menu of each node and run that every level has, with the least rooms that are drawn from it.
fn least_rooms<'a>(parts: Parts<'a>, certain: &'a Outcome) -> impl Iterator<Item = (MenuId, usize)> + Clone + 'a {
    let nodes = parts.graph.nodes.iter().zip(&certain.nodes).filter(|(_, present)| **present);
    let links = certain.present_links().map(move |link| &parts.graph.links[link]);
    let branches = parts.extras.branches.iter().flat_map(|rule| {
        let ends = usize::from(rule.end.is_some());
        [(rule.menu, rule.count[0] * (rule.length[0] - ends)), (rule.end.unwrap_or(rule.menu), rule.count[0] * ends)]
    });
    let all = nodes.map(|(node, _)| (node.menu, 1)).chain(links.map(|link| (link.menu, link.length[0])));
    all.chain(branches).filter(|&(_, count)| count > 0)
}

/// Each menu of the recipe, with the most rooms that are drawn from it.
fn most_rooms(parts: Parts<'_>) -> impl Iterator<Item = (MenuId, usize)> + Clone {
    let nodes = parts.graph.nodes.iter().map(|node| (node.menu, 1));
    nodes.chain(parts.graph.links.iter().map(|link| (link.menu, link.length[1]))).chain(parts.extras.menus())
}

fn templates_of(parts: Parts<'_>, menu: MenuId) -> BTreeSet<TemplateId> {
    let choices = parts.menus[menu].types().flat_map(|room_type| &parts.catalogue.types[room_type].choices);
    choices.map(|choice| choice.template).collect()
}

pub(super) fn check_space(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    let Some(bounds) = parts.rules.bounds.filter(|_| !parts.catalogue.climbs) else { return };
    let smallest = |menu: MenuId| {
        let shapes = parts.menus[menu].types().flat_map(|room_type| parts.catalogue.shapes_of(room_type));
        shapes.map(|shape| shape.polygon.area()).reduce(f64::min).unwrap_or(0.0)
    };
    let needed: f64 = least_rooms(parts, certain).map(|(menu, count)| smallest(menu) * count as f64).sum();
    let area = (bounds.max - bounds.min + parts.catalogue.tolerance).element_product();
    if needed > area {
        let message = format!("the smallest rooms of this level cover {needed:.0}, and the bounds only {area:.0}");
        problems.error(at.field("constraints").field("bounds"), message, "widen the bounds, or shorten the runs");
    }
}

/// What must appear has places enough.
pub(super) fn check_demands(at: &Path, parts: Parts<'_>, problems: &mut Problems) {
    let (catalogue, rules, constraints) = (parts.catalogue, parts.rules, &parts.recipe.constraints);
    let template = |name: &str| catalogue.template_named(name).map(Subject::Template);
    let of_rooms =
        constraints.uses.iter().map(|(name, uses)| (at.field("uses").key(name), name, template(name), uses.min));
    let of_types = constraints.type_uses.iter().map(|(name, uses)| {
        (at.field("type_uses").key(name), name, catalogue.type_named(name).map(Subject::Type), uses.min)
    });
    let required = constraints.required.iter().enumerate();
    let required = required.map(|(index, one)| (at.field("required").index(index), &one.room, template(&one.room), 1));
    for (at, name, subject, count) in of_rooms.chain(of_types).chain(required).filter(|&(.., count)| count > 0) {
        let places = subject.map_or(0, |subject| {
            let demand = Demand { subject, count: 0, depth: [0; 2] };
            let suits = |&(menu, _): &(MenuId, usize)| parts.menus[menu].types().any(|id| demand.suits(catalogue, id));
            let most = match subject {
                Subject::Template(template) => rules.max_uses[template],
                Subject::Type(room_type) => rules.max_type_uses[room_type],
            };
            most_rooms(parts).filter(suits).map(|(_, count)| count as u64).sum::<u64>().min(most.into())
        });
        if u64::from(count) > places {
            problems.error(
                at,
                format!("`{name}` must appear {count} time(s), but this level has {places} place(s) for it"),
                "use it in a node, a run, a branch or the specials, and check its weight and its most uses",
            );
        }
    }
}

/// The limits on uses, repeats and neighbours leave a room for each place.
pub(super) fn check_limits(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    let Parts { catalogue, graph, rules, menus, .. } = parts;
    if !rules.limits_templates {
        return;
    }
    let types = |menu: MenuId| menus[menu].types().collect::<BTreeSet<RoomTypeId>>();
    let names = |menu: MenuId| {
        Vec::from_iter(menus[menu].types().map(|room_type| catalogue.types[room_type].name.as_str())).join("`, `")
    };
    let mut needed = vec![0; menus.all.len()];
    least_rooms(parts, certain).for_each(|(menu, count)| needed[menu.index()] += count as u64);
    let used = || menus.all.indices().filter(|menu| needed[menu.index()] > 0);
    let templates: Vec<_> = menus.all.indices().map(|menu| templates_of(parts, menu)).collect();
    for menu in used() {
        let (own_templates, own_types) = (&templates[menu.index()], types(menu));
        let within = |is_within: &dyn Fn(MenuId) -> bool| -> u64 {
            used().filter(|&other| is_within(other)).map(|other| needed[other.index()]).sum()
        };
        let allowed: [u64; 2] = [
            own_templates.iter().map(|&template| u64::from(rules.max_uses[template])).sum(),
            own_types.iter().map(|&room_type| u64::from(rules.max_type_uses[room_type])).sum(),
        ];
        let is_limited = |allowed: u64| allowed < u64::from(u32::MAX);
        let asked = [
            is_limited(allowed[0]).then(|| within(&|other| templates[other.index()].is_subset(own_templates))),
            is_limited(allowed[1]).then(|| within(&|other| types(other).is_subset(&own_types))),
        ];
        for ((field, asked), allowed) in ["uses", "type_uses"].into_iter().zip(asked).zip(allowed) {
            if let Some(asked) = asked.filter(|&asked| asked > allowed) {
                let message =
                    format!("every level has {asked} `{}` room(s), and `{field}` allows {allowed}", names(menu));
                return problems.error(at.field(field), message, "raise a `max`, add rooms, or shorten the runs");
            }
        }
    }
    for link in certain.present_links().map(|link| &graph.links[link]) {
        let [from, to] = [link.from, link.to].map(|node| graph.nodes[node].menu);
        let pairs = match link.length {
            [0, 0] => vec![[from, to]],
            [0, _] => Vec::new(),
            [1, _] => vec![[from, link.menu], [link.menu, to]],
            _ => vec![[from, link.menu], [link.menu, to], [link.menu; 2]],
        };
        for [a, b] in pairs {
            let place = || format!("between `{}` and `{}`", graph.nodes[link.from].name, graph.nodes[link.to].name);
            if rules.no_repeat && templates[a.index()].len() == 1 && templates[a.index()] == templates[b.index()] {
                let message =
                    format!("two `{}` rooms share a door {}, and `no_repeat` needs a second", names(a), place());
                return problems.error(
                    at.field("no_repeat"),
                    message,
                    "add a room of that type, or turn `no_repeat` off",
                );
            }
            if menus[a].types().all(|a| menus[b].types().all(|b| rules.keeps_apart(a, b))) {
                let message = format!("`neighbours` keeps `{}` from `{}`, {}", names(a), names(b), place());
                return problems.error(
                    at.field("neighbours"),
                    message,
                    "let the run there use another type, or ease the rule",
                );
            }
        }
    }
}

/// Each node has a room whose depth weight is above 0 at some depth that the node can have.
pub(super) fn check_depths(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    let Parts { catalogue, graph, rules, .. } = parts;
    if parts.recipe.constraints.depth_weights.is_empty() || parts.extras.has_shortcuts() {
        return;
    }
    let depths = |outcome: &Outcome, end: usize| {
        let ways = outcome.present_links().map(|link| &graph.links[link]).flat_map(|link| {
            let [from, to, doors] = [link.from.index(), link.to.index(), link.length[end] + 1].map(|n| n as u32);
            [(from, to, doors), (to, from, doors)].into_iter().take(if link.one_way { 1 } else { 2 })
        });
        // A way from the start to itself gives a graph without links its vertex.
        let ways = DiGraph::<(), u32>::from_edges(ways.chain([(0, 0, 0)]));
        let found = petgraph::algo::dijkstra(&ways, 0.into(), None, |way| *way.weight());
        move |node: NodeId| found.get(&petgraph::graph::NodeIndex::new(node.index())).copied()
    };
    let (least, most) = (depths(&Outcome::whole(graph), 0), depths(certain, 1));
    for (id, node) in graph.nodes.iter_enumerated() {
        let Some((least, most)) = least(id).zip(most(id)) else { continue };
        let has_weight = |template: TemplateId| {
            let bends = rules.depth_weights[template].0.iter().map(|&[depth, _]| (depth as u32).clamp(least, most));
            let mut depths = bends.flat_map(|depth| [depth, (depth + 1).min(most)]).chain([least, most]);
            depths.any(|depth| rules.depth_weight(template, depth) > 0.0)
        };
        if !catalogue.types[node.room_type].choices.iter().any(|choice| has_weight(choice.template)) {
            let depth = if least == most { least.to_string() } else { format!("{least} to {most}") };
            problems.error(
                at.field("depth_weights"),
                format!("the node `{}` lies at depth {depth}, where `depth_weights` gives all its rooms 0", node.name),
                "raise a factor there, or add a room of its type",
            );
        }
    }
}

/// The largest level has markers for the least of each prop.
pub(super) fn check_props(at: &Path, parts: Parts<'_>, problems: &mut Problems) {
    for prop in &parts.extras.props {
        let holds = |menu| templates_of(parts, menu).into_iter().map(|id| prop.room_for(id) as u64).max().unwrap_or(0);
        let holds: Vec<u64> = parts.menus.all.indices().map(holds).collect();
        let most: u64 = most_rooms(parts).map(|(menu, count)| holds[menu.index()] * count as u64).sum();
        let (at, tag) = (at.key(&prop.name), &parts.recipe.props[prop.name.as_str()].tag);
        let least = prop.count.map_or(0, |[least, _]| least as u64);
        if least > most {
            problems.error(
                at.field("count"),
                format!("a level needs {least} of these, and can have at most {most} on markers tagged `{tag}`"),
                "add such markers to its rooms, raise `per_room`, or ask for fewer",
            );
        } else if most == 0 {
            let message = format!("no room of this level has a marker tagged `{tag}`");
            problems.warning(at.field("tag"), message, "add such markers, or correct the tag");
        }
    }
}

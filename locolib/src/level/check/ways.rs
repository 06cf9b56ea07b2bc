//! Whether the graph holds together, lies flat, can be climbed and can be finished, in every outcome.

use petgraph::unionfind::UnionFind;

use super::parts::Parts;
use super::planar::is_planar;
use crate::level::compile::Graph;
use crate::level::ids::{LinkId, NodeId};
use crate::level::topology::{Climb, Maze, Outcome, Snag};
use crate::problem::{Path, Problems};

pub(super) fn check(at: &Path, parts: Parts<'_>, outcomes: &[Outcome], problems: &mut Problems) {
    let graph = parts.graph;
    let mut joined = UnionFind::new(graph.nodes.len());
    for link in &graph.links {
        joined.union(link.from.index(), link.to.index());
    }
    let before = problems.len();
    for node in graph.nodes.indices().filter(|node| !joined.equiv(NodeId::START.index(), node.index())) {
        problems.error(
            parts.node_at(at, node),
            "no links join this node to the start",
            "add a link to it, or remove it",
        );
    }
    if problems.len() > before {
        return;
    }
    let lies_flat = |outcome: &Outcome| {
        let links = outcome.present_links().map(|link| [false, true].map(|end| graph.links[link].head(end).index()));
        let absent = outcome.nodes.iter_enumerated().filter(|(_, present)| !**present);
        // The test wants a connected graph, and a dead end changes nothing.
        let links: Vec<_> = links.chain(absent.map(|(node, _)| [NodeId::START.index(), node.index()])).collect();
        is_planar(graph.nodes.len(), links.into_iter())
    };
    if !parts.catalogue.climbs && !outcomes.iter().all(lies_flat) {
        problems.error(
            at.field("links"),
            "the links cannot lie flat without two of them crossing",
            "remove a link from the most tangled loops, or add stairs and give the rooms heights",
        );
    }
    let reached = Outcome::whole(graph).pruned(graph);
    let unreached = reached.nodes.position(|present| !present).filter(|_| graph.varies());
    let snag = unreached.map(|node| (Snag::Unreachable(node), String::new())).or_else(|| {
        outcomes.iter().find_map(|outcome| Some((snag_in(graph, outcome)?, circumstances(graph, outcome))))
    });
    if let Some((snag, when)) = snag {
        report(at, parts, snag, &when, problems);
    }
}

fn snag_in(graph: &Graph, outcome: &Outcome) -> Option<Snag> {
    let lost_key = |&link: &LinkId| graph.links[link].key_in.is_some_and(|home: NodeId| !outcome.nodes[home]);
    let lost_goal = (!outcome.nodes[graph.goal]).then_some(Snag::Unreachable(graph.goal));
    lost_goal
        .or(outcome.present_links().find(lost_key).map(Snag::Locked))
        .or_else(|| Maze::new(graph, outcome).check().err())
}

/// Names what an outcome lacks, as the end of a sentence.
fn circumstances(graph: &Graph, outcome: &Outcome) -> String {
    const SHOWN: usize = 6;
    let nodes = graph
        .nodes
        .iter_enumerated()
        .filter(|&(id, node)| !outcome.nodes[id] && (node.chance < 1.0 || node.choice.is_some()));
    let links = graph.links.iter_enumerated().filter(|&(id, link)| !outcome.links[id] && link.chance < 1.0);
    let absent = nodes.map(|(_, node)| format!("`{}`", node.name));
    let absent: Vec<_> = absent.chain(links.map(|(id, _)| format!("`links[{}]`", id.index()))).take(SHOWN).collect();
    if absent.is_empty() { String::new() } else { format!(" in a level without {}", absent.join(", ")) }
}

fn report(at: &Path, parts: Parts<'_>, snag: Snag, when: &str, problems: &mut Problems) {
    match snag {
        Snag::Locked(link) => problems.error(
            parts.link_at(at, link).field("lock"),
            format!("the key `{}` cannot be reached before this lock{when}", parts.graph.links[link].lock),
            "put the key on the start's side of the lock, in a node that is there whenever the lock is, \
             and not past a one-way link",
        ),
        Snag::Unreachable(node) if when.is_empty() => problems.error(
            parts.node_at(at, node),
            "one-way links keep the player from ever reaching this node",
            "turn one around, or add a way in",
        ),
        Snag::Unreachable(node) => problems.error(
            parts.node_at(at, node),
            format!("the player cannot reach this node{when}"),
            "add a way to it that every level has",
        ),
        Snag::Trap(link) => problems.error(
            parts.link_at(at, link).field("one_way"),
            format!("a player who takes this one-way link may never reach the goal{when}"),
            "add a way on or back, or put the keys that are needed after it, or in rooms that must be passed",
        ),
        Snag::Tangled => problems.error(
            at.field("links"),
            "there are too many ways to combine keys and one-way links to check them all",
            "use fewer of either",
        ),
    }
}

/// Looks at the fullest outcome, and at the whole graph if that lacks a node with an elevation.
pub(super) fn check_elevations(at: &Path, parts: Parts<'_>, outcomes: &[Outcome], problems: &mut Problems) {
    let Parts { graph, catalogue, menus, .. } = parts;
    let mut unchecked: Vec<NodeId> = graph.nodes.indices().filter(|&id| graph.nodes[id].elevation.is_some()).collect();
    let whole = Outcome::whole(graph);
    for outcome in outcomes.iter().take(1).chain([&whole]) {
        if unchecked.extract_if(.., |node| outcome.nodes[*node]).count() == 0 {
            continue;
        }
        if let Err(node) = Climb::new(outcome, graph, catalogue, menus) {
            return problems.error(
                parts.node_at(at, node).field("elevation"),
                "no stairs reach this elevation from the start and from the other nodes that have one",
                "let the runs that lead here use rooms with doors at two elevations, lengthen them, \
                 or choose an elevation that their rises add up to",
            );
        }
    }
}

/// The key of a locked branch lies in a node that every level has.
pub(super) fn check_branch_keys(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    for (index, rule) in parts.extras.branches.iter().enumerate() {
        if let Some(home) = rule.key_in.filter(|&home| !certain.nodes[home]) {
            problems.error(
                at.field("branches").index(index).field("lock"),
                format!("the key `{}` lies in `{}`, which a level may lack", rule.lock, parts.graph.nodes[home].name),
                "name a node that every level has, or remove `key_in`",
            );
        }
    }
}

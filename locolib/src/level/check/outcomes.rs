//! The outcomes of a recipe that validation must look at, to be sure of them all.

use std::collections::BTreeSet;

use crate::level::compile::{Graph, LinkSpec};
use crate::level::ids::{IndexVec, LinkId, NodeId, index_vec};
use crate::level::topology::Outcome;

/// The most nodes and links, over all outcomes, that are looked at.
const MOST_WORK: usize = 2_000_000;

/// One draw of a seed.
enum Draw {
    Choice(usize),
    Node(NodeId),
    Link(LinkId),
    /// All the chances at once. Where no link has a condition, more links never hurt, so only the extremes matter.
    Chances,
}

/// What every seed has.
pub(super) fn certain(graph: &Graph) -> Outcome {
    if !graph.varies() {
        return Outcome::whole(graph);
    }
    let nodes = graph.nodes.iter().map(|node| node.chance >= 1.0 && node.choice.is_none()).collect();
    Outcome { nodes, links: graph.links.iter().map(|link| link.chance >= 1.0).collect() }.pruned(graph)
}

/// Each combination of the draws that can keep a player from the goal or a key. `None` if there are too many.
/// The first has every optional part.
pub(super) fn that_matter(graph: &Graph) -> Option<Vec<Outcome>> {
    let mut fullest = Outcome::whole(graph);
    if !graph.varies() {
        return Some(vec![fullest]);
    }
    for (id, node) in graph.nodes.iter_enumerated() {
        fullest.nodes[id] = node.chance > 0.0 && node.choice.is_none_or(|own| graph.choices[own][0].0 == id);
    }
    graph.links.iter_enumerated().for_each(|(id, link)| fullest.links[id] = link.chance > 0.0);

    let core = core(graph);
    let uncertain = |chance: f64| chance > 0.0 && chance < 1.0;
    let nodes = || graph.nodes.indices().filter(|&node| core[node] && uncertain(graph.nodes[node].chance));
    let links = || {
        let links = graph.links.iter_enumerated();
        links.filter(|(_, link)| core[link.from] && core[link.to] && uncertain(link.chance)).map(|(id, _)| id)
    };
    let matters = |members: &[(NodeId, f64)]| members.iter().any(|&(node, _)| core[node]) && !alike(graph, members);
    let choices = (0..graph.choices.len()).filter(|&choice| matters(&graph.choices[choice]));
    let mut draws: Vec<Draw> = choices.map(Draw::Choice).collect();
    if graph.links.iter().all(is_plain) {
        draws.push(Draw::Chances);
    } else {
        draws.extend(nodes().map(Draw::Node).chain(links().map(Draw::Link)));
    }

    let mut outcomes = vec![fullest];
    for draw in draws {
        let others = if let Draw::Choice(choice) = draw { graph.choices[choice].len() - 1 } else { 1 };
        if outcomes.len() * (others + 1) * (graph.nodes.len() + graph.links.len()) > MOST_WORK {
            return None;
        }
        let before = outcomes.len();
        for (index, other) in (0..before).flat_map(|index| (1..=others).map(move |other| (index, other))) {
            let mut outcome = outcomes[index].clone();
            match draw {
                Draw::Choice(choice) => {
                    let [first, chosen] = [0, other].map(|member| graph.choices[choice][member].0);
                    (outcome.nodes[first], outcome.nodes[chosen]) = (false, graph.nodes[chosen].chance > 0.0);
                }
                Draw::Node(node) => outcome.nodes[node] = false,
                Draw::Link(link) => outcome.links[link] = false,
                Draw::Chances => {
                    nodes().for_each(|node| outcome.nodes[node] = false);
                    links().for_each(|link| outcome.links[link] = false);
                }
            }
            outcomes.push(outcome);
        }
    }
    Some(outcomes.into_iter().map(|outcome| outcome.pruned(graph)).collect())
}

/// Whether a player can always pass it. A key without a home can lie in the start room.
fn is_plain(link: &LinkSpec) -> bool {
    !link.one_way && link.key_in.is_none()
}

/// By node, whether it is left once plain dead ends are cut back to the start, the goal and the homes of keys.
fn core(graph: &Graph) -> IndexVec<NodeId, bool> {
    let mut needed = index_vec![false; graph.nodes.len()];
    let mut neighbours = index_vec![Vec::new(); graph.nodes.len()];
    (needed[NodeId::START], needed[graph.goal]) = (true, true);
    for link in &graph.links {
        neighbours[link.from].push(link.to);
        neighbours[link.to].push(link.from);
        let ends = [link.from, link.to].into_iter().filter(|_| !is_plain(link));
        ends.chain(link.key_in).for_each(|node| needed[node] = true);
    }
    let mut core = index_vec![true; graph.nodes.len()];
    let mut degrees: IndexVec<NodeId, usize> = neighbours.iter().map(Vec::len).collect();
    let mut pending: Vec<NodeId> = graph.nodes.indices().collect();
    while let Some(node) = pending.pop() {
        if degrees[node] <= 1 && !needed[node] && std::mem::take(&mut core[node]) {
            neighbours[node].iter().for_each(|&other| degrees[other] -= 1);
            pending.extend(&neighbours[node]);
        }
    }
    core
}

/// Whether the nodes of a choice are linked alike, so that one stands for all.
fn alike(graph: &Graph, members: &[(NodeId, f64)]) -> bool {
    let links_of = |node: NodeId| {
        let own = graph.links.iter().filter(|link| link.from == node || link.to == node);
        let other = |link: &LinkSpec| (is_plain(link) && link.chance >= 1.0).then(|| link.head(link.from == node));
        let is_plain = graph.nodes[node].chance >= 1.0 && graph.links.iter().all(|link| link.key_in != Some(node));
        own.map(other).collect::<Option<BTreeSet<_>>>().filter(|_| is_plain)
    };
    let first = links_of(members[0].0);
    first.is_some() && members.iter().all(|&(node, _)| links_of(node) == first)
}

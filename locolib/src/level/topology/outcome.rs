//! Which of a recipe's optional nodes and links a seed has.

use crate::level::compile::Graph;
use crate::level::ids::{IndexVec, LinkId, NodeId, index_vec};
use crate::random::Random;

/// The nodes and links that are present.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcome {
    pub nodes: IndexVec<NodeId, bool>,
    pub links: IndexVec<LinkId, bool>,
}

impl Outcome {
    /// Every node and link, even those that exclude each other.
    pub fn whole(graph: &Graph) -> Self {
        Self { nodes: index_vec![true; graph.nodes.len()], links: index_vec![true; graph.links.len()] }
    }

    pub fn draw(graph: &Graph, random: &mut Random) -> Self {
        let draw = |members: &Vec<(NodeId, f64)>| {
            random.weighted(members.iter().map(|&(_, weight)| weight)).map(|index| members[index].0)
        };
        let chosen: Vec<Option<NodeId>> = graph.choices.iter().map(draw).collect();
        let mut passes = |chance: f64| chance >= 1.0 || random.chance(chance);
        let nodes = graph.nodes.iter_enumerated();
        let nodes =
            nodes.map(|(id, node)| passes(node.chance) && node.choice.is_none_or(|own| chosen[own] == Some(id)));
        let nodes = nodes.collect();
        Self { nodes, links: graph.links.iter().map(|link| passes(link.chance)).collect() }.pruned(graph)
    }

    /// Without the links of absent nodes, and without whatever the start then cannot reach.
    pub fn pruned(mut self, graph: &Graph) -> Self {
        let mut onward: Vec<(NodeId, NodeId)> = Vec::with_capacity(2 * graph.links.len());
        for (link, _) in graph.links.iter().zip(&self.links).filter(|(_, present)| **present) {
            onward.push((link.from, link.to));
            onward.extend((!link.one_way).then_some((link.to, link.from)));
        }
        onward.sort_unstable();
        let mut unvisited = std::mem::replace(&mut self.nodes, index_vec![false; graph.nodes.len()]);
        let mut open = vec![NodeId::START];
        while let Some(node) = open.pop() {
            if std::mem::take(&mut unvisited[node]) {
                self.nodes[node] = true;
                let own = &onward[onward.partition_point(|&(from, _)| from < node)..];
                open.extend(own.iter().take_while(|&&(from, _)| from == node).map(|&(_, to)| to));
            }
        }
        for (link, present) in graph.links.iter().zip(self.links.iter_mut()) {
            *present &= self.nodes[link.from] && self.nodes[link.to];
        }
        self
    }

    pub fn present_links(&self) -> impl Iterator<Item = LinkId> + Clone {
        self.links.iter_enumerated().filter(|(_, present)| **present).map(|(link, _)| link)
    }

    /// By node, how many links arrive and leave.
    pub fn needs(&self, graph: &Graph) -> IndexVec<NodeId, [u32; 2]> {
        let mut needs = index_vec![[0; 2]; graph.nodes.len()];
        for link in self.present_links().map(|link| &graph.links[link]) {
            needs[link.to][0] += 1;
            needs[link.from][1] += 1;
        }
        needs
    }
}

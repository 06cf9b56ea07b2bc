//! Chooses how a tangle lies, once an attempt has stalled in it.

use crate::level::blueprint::Blueprint;
use crate::level::ids::LinkId;
use crate::level::parameters::PARAMETERS;
use crate::level::topology::{Tangle, Topology};
use crate::random::Random;

/// The tangles of a seed that has stalled, and which of its embeddings each is built as.
#[derive(Default)]
pub(crate) struct Untangler(Vec<(Tangle, usize)>);

impl Untangler {
    /// Whether any of them can lie in several ways.
    #[inline]
    pub fn has_choice(&self) -> bool {
        self.0.iter().any(|(tangle, _)| !tangle.embeddings.is_empty())
    }

    /// The topology for the next attempt, if it is another. At the first stall every tangle takes its likeliest
    /// embedding. Later that of `link` takes each in turn less often, or none, and the others keep what served them.
    pub fn after_stall(
        &mut self,
        blueprint: &Blueprint,
        topology: &Topology,
        link: LinkId,
        random: &mut Random,
    ) -> Option<Topology> {
        let way = topology.ways.iter().position(|way| way.id == link)?;
        if let Some((tangle, rank)) = self.0.iter_mut().find(|(tangle, _)| tangle.ways.contains(&way)) {
            let next = (0..tangle.embeddings.len()).take_while(|_| random.chance(PARAMETERS.next_embedding)).count();
            if std::mem::replace(rank, next) == next {
                return None;
            }
        } else {
            let mut is_known = vec![false; topology.ways.len()];
            for (way, own) in topology.ways.iter().enumerate() {
                if topology.on_loop[own.id] && !is_known[way] {
                    let tangle = Tangle::new(&topology.ways, blueprint.graph.nodes.len(), way);
                    tangle.ways.iter().for_each(|&way| is_known[way] = true);
                    self.0.push((tangle, 0));
                }
            }
            if !self.has_choice() {
                return None;
            }
        }
        let chosen: Vec<_> = self.0.iter().filter_map(|(tangle, rank)| tangle.embeddings.get(*rank)).collect();
        let Blueprint { graph, catalogue, menus, .. } = blueprint;
        Some(Topology::new(topology.outcome.clone(), graph, catalogue, menus, &chosen))
    }
}

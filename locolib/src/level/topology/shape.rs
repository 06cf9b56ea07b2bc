//! What the search needs to know of one outcome. Seeds with the same outcome share it.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::climb::Climb;
use super::embedding::Embedding;
use super::maze::Maze;
use super::order::{Stage, Way, order};
use super::outcome::Outcome;
use crate::level::compile::{Catalogue, Graph, Menus};
use crate::level::ids::{IndexVec, LinkId, NodeId, index_vec};
use crate::level::parameters::PARAMETERS;
use crate::random::Random;

/// Which of its lengths a run favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lean {
    Even,
    Short,
    Long,
}

#[derive(Debug)]
pub(crate) struct Topology {
    pub outcome: Outcome,
    /// By node, how many links arrive and leave.
    pub needs: IndexVec<NodeId, [u32; 2]>,
    /// By link, the least and the most rooms of its run. Lengths that cannot climb far enough are left out.
    pub lengths: IndexVec<LinkId, [usize; 2]>,
    leans: IndexVec<LinkId, Lean>,
    /// Whether any of its tangles is built as a chosen embedding.
    pub is_embedded: bool,
    /// The links that are there.
    pub ways: Vec<Way<LinkId>>,
    pub on_loop: IndexVec<LinkId, bool>,
    pub order: Vec<Stage<LinkId>>,
    /// Whether a good part of its rooms lie on loops. Those take whatever rooms close them, and leave the rest
    /// too little space to keep to their wishes.
    pub is_tangled: bool,
    /// Whether two of its loops share a way, and so are a tangle.
    pub has_chord: bool,
    /// How many more ways lead on from its nodes than a line has.
    pub forks: usize,
    /// About how many rooms a plan has.
    pub typical_rooms: usize,
    pub maze: Maze,
    /// Only there if a node has an elevation.
    pub climb: Option<Climb>,
}

impl Topology {
    pub fn new(
        outcome: Outcome,
        graph: &Graph,
        catalogue: &Catalogue,
        menus: &Menus,
        embeddings: &[&Embedding],
    ) -> Self {
        let way = |id: LinkId| {
            let link = &graph.links[id];
            // Of two ears of one length, the one with less choice of lengths comes first.
            Way {
                id,
                ends: [link.from.index(), link.to.index()],
                doors: link.typical_doors(),
                cost: 4 * link.typical_doors() + link.length[1] - link.length[0],
            }
        };
        let ways: Vec<_> = outcome.present_links().map(way).collect();
        let (mut leans, mut leaning) = (index_vec![Lean::Even; graph.links.len()], ways.clone());
        for Embedding { rim, inside, encloses, .. } in embeddings {
            for (members, lean) in [(inside, Lean::Short)].into_iter().chain(encloses.then_some((rim, Lean::Long))) {
                for &index in members {
                    let (id, way) = (ways[index].id, &mut leaning[index]);
                    (leans[id], way.doors) = (lean, 1 + graph.links[id].length[usize::from(lean == Lean::Long)]);
                }
            }
        }
        let faces: Vec<_> = embeddings.iter().flat_map(|own| &own.faces).map(Vec::as_slice).collect();
        let order = order(&leaning, graph.nodes.indices().map(|node| node == NodeId::START).collect(), &faces);
        let (mut on_loop, mut has_chord) = (index_vec![false; graph.links.len()], false);
        for stage in &order {
            if let Stage::Ear(legs, _) = stage {
                legs.iter().for_each(|leg| on_loop[leg.way] = true);
                let (first, last) = (legs[0], legs[legs.len() - 1]);
                has_chord |= graph.links[first.way].head(!first.forward) != graph.links[last.way].head(last.forward);
            }
        }
        let climb = Climb::new(&outcome, graph, catalogue, menus).ok().flatten();
        let lengths = graph.links.iter_enumerated().map(|(id, link)| {
            let shortest = climb.as_ref().and_then(|climb| climb.shortest_run(id));
            [shortest.unwrap_or(link.length[0]), link.length[1]]
        });
        let doors = |is_on_loop: bool| {
            ways.iter().filter(|way| on_loop[way.id] == is_on_loop).map(|way| way.doors).sum::<usize>()
        };
        let is_tangled = 5 * doors(true) > doors(false);
        let needs = outcome.needs(graph);
        Self {
            lengths: lengths.collect(),
            leans,
            is_embedded: !embeddings.is_empty(),
            on_loop,
            is_tangled,
            has_chord,
            order,
            forks: needs.iter().map(|[arriving, leaving]| (arriving + leaving).saturating_sub(2) as usize).sum(),
            typical_rooms: 1 + ways.iter().map(|way| way.doors).sum::<usize>(),
            maze: Maze::new(graph, &outcome),
            climb,
            needs,
            ways,
            outcome,
        }
    }

    /// A length for a link's run, of at least `least` rooms.
    #[inline]
    pub fn draw_length(&self, link: LinkId, least: usize, random: &mut Random) -> usize {
        let [shortest, longest] = self.lengths[link];
        match self.leans[link] {
            Lean::Short if random.chance(PARAMETERS.lean) => shortest.max(least),
            Lean::Long if random.chance(PARAMETERS.lean) => longest,
            _ => random.within([shortest.max(least), longest]),
        }
    }
}

/// The topologies that seeds have needed. Each follows from its outcome alone, so sharing them changes no level.
#[derive(Debug, Default)]
pub(crate) struct Topologies(RwLock<FxHashMap<Outcome, Arc<Topology>>>);

impl Topologies {
    /// The most nodes, over all topologies, that are kept at once.
    const MOST_NODES: usize = 200_000;

    pub fn get(&self, outcome: Outcome, build: impl FnOnce(Outcome) -> Topology) -> Arc<Topology> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&outcome) {
            return known.clone();
        }
        let topology = Arc::new(build(outcome.clone()));
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() * outcome.nodes.len() > Self::MOST_NODES {
            known.clear();
        }
        known.insert(outcome, topology.clone());
        topology
    }
}

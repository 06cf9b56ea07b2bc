//! From which elevations a run can still reach its node. It is a loop in one dimension, solved backward from the node.
//!
//! Only rises count here, not whether the rooms fit, so what is ruled out is certainly impossible.

use std::collections::VecDeque;

use super::elevations::Elevations;
use super::outcome::Outcome;
use crate::level::compile::{Catalogue, Graph, Menus};
use crate::level::ids::{IndexVec, LinkId, MenuId, NodeId, index_vec};

/// Further from its node than this many rooms, only the lowest and the highest of a run's sills are worked out.
const EXACT_ROOMS: usize = 24;
/// How often the elevations of one node are narrowed, at most. Loops could otherwise do so for ever.
const MOST_UPDATES: u8 = 4;

/// One link, followed toward one of its ends.
#[derive(Debug, Default)]
struct Approach {
    /// By the number of rooms that are still to come, the sills from which they can reach the node.
    sills: Vec<Elevations>,
    /// The least and the most that one room rises.
    rise: [f64; 2],
}

impl Approach {
    fn new(sills_of_node: Elevations, rises: &[f64], longest: usize) -> Self {
        let before = |sills: &Elevations| Some(sills.shifted(rises.iter().map(|rise| -rise)));
        Self {
            sills: std::iter::successors(Some(sills_of_node), before).take(1 + longest.min(EXACT_ROOMS)).collect(),
            rise: [rises.first(), rises.last()].map(|rise| rise.copied().unwrap_or(0.0)),
        }
    }

    fn hull(&self, rooms: usize) -> Option<[f64; 2]> {
        let known = rooms.min(self.sills.len().checked_sub(1)?);
        let ([low, high], more) = (self.sills[known].hull()?, (rooms - known) as f64);
        Some([low - more * self.rise[1], high - more * self.rise[0]])
    }

    fn sills_before(&self, rooms: usize) -> Elevations {
        self.sills.get(rooms).cloned().unwrap_or_else(|| Elevations::union(self.hull(rooms).into_iter()))
    }

    /// The sills from which a run of some length in this range reaches the node.
    fn sills_before_any(&self, [min, max]: [usize; 2]) -> Elevations {
        let exact = self.sills.iter().skip(min).flat_map(Elevations::ranges);
        let far = [min.max(self.sills.len()), max].into_iter().filter(|_| max >= self.sills.len());
        let far = far.filter_map(|rooms| self.hull(rooms)).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Elevations::union(exact.chain(far))
    }
}

/// The sills by which one room of a run may go on.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    approach: &'a Approach,
    /// How many rooms lie between this one and the node.
    rooms: usize,
    slack: f64,
}

impl Window<'_> {
    #[inline]
    pub fn allows(&self, sill: f64) -> bool {
        match self.approach.sills.get(self.rooms) {
            Some(sills) => sills.contains(sill, self.slack),
            None => self
                .approach
                .hull(self.rooms)
                .is_some_and(|[low, high]| (low - self.slack..=high + self.slack).contains(&sill)),
        }
    }

    /// How far the node is above a sill. It is negative if the node is below.
    pub fn left_to_climb(&self, sill: f64) -> f64 {
        let left = self.approach.hull(0).map_or(0.0, |[low, high]| sill.clamp(low, high) - sill);
        if left.abs() > self.slack { left } else { 0.0 }
    }

    /// The share of the rooms from this one on that must climb, if it is entered at `sill`.
    pub fn urgency(&self, sill: f64) -> f64 {
        let left = self.left_to_climb(sill);
        let rise = self.approach.rise[usize::from(left > 0.0)];
        if left * rise > 0.0 { left / rise / (self.rooms + 1) as f64 } else { 0.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Climb {
    /// By link: toward `from`, and toward `to`.
    approaches: IndexVec<LinkId, [Approach; 2]>,
    /// By node, where its origin can be.
    origins: IndexVec<NodeId, Elevations>,
    shortest: IndexVec<LinkId, Option<usize>>,
    slack: f64,
}

impl Climb {
    /// `None` if no node has an elevation. `Err` holds a node whose elevation no stairs reach.
    pub fn new(outcome: &Outcome, graph: &Graph, catalogue: &Catalogue, menus: &Menus) -> Result<Option<Self>, NodeId> {
        let set = graph.nodes.iter_enumerated().filter(|&(id, _)| outcome.nodes[id]);
        let set: Vec<_> = set.filter_map(|(id, node)| Some((id, node.elevation?))).collect();
        if set.is_empty() {
            return Ok(None);
        }
        let slack = catalogue.tolerance;
        let mut climb = Self {
            approaches: graph.links.iter().map(|_| Default::default()).collect(),
            origins: index_vec![Elevations::between([f64::MIN, f64::MAX]); graph.nodes.len()],
            shortest: index_vec![None; graph.links.len()],
            slack,
        };
        climb.origins[NodeId::START] = Elevations::between([0.0; 2]);
        for &(node, range) in &set {
            climb.origins[node] = climb.origins[node].within(&Elevations::between(range), slack / 4.0);
            climb.origins[node].hull().ok_or(node)?;
        }
        let mut links: IndexVec<NodeId, Vec<(LinkId, bool)>> = index_vec![Vec::new(); graph.nodes.len()];
        for link in outcome.present_links() {
            [false, true].into_iter().for_each(|forward| links[graph.links[link].head(forward)].push((link, forward)));
        }
        let rises: IndexVec<MenuId, _> = menus
            .all
            .indices()
            .map(|menu| [false, true].map(|forward| rises(catalogue, menus, menu, forward)))
            .collect();
        let doors = |node: NodeId, leaving: bool| {
            let ports = catalogue.shapes_of(graph.nodes[node].room_type).flat_map(|shape| &shape.ports);
            distinct(ports.filter(|port| port.serves(leaving)).map(|port| port.sill).collect()).into_iter()
        };

        // Each node narrows its neighbours, and carries along the set node that is to blame if nothing is left.
        let mut updates = index_vec![0; graph.nodes.len()];
        let mut pending: VecDeque<_> = set.iter().map(|&(node, _)| (node, node)).collect();
        pending.push_back((NodeId::START, set[0].0));
        while let Some((node, cause)) = pending.pop_front() {
            for &(id, forward) in &links[node] {
                let (link, side) = (&graph.links[id], usize::from(forward));
                let sills = climb.origins[node].shifted(doors(node, !forward));
                let approach = Approach::new(sills, &rises[link.menu][side], link.length[1]);
                let other = link.head(!forward);
                let origins = approach.sills_before_any(link.length).shifted(doors(other, forward).map(|sill| -sill));
                let narrowed = climb.origins[other].within(&origins, slack / 4.0);
                narrowed.hull().ok_or(if graph.nodes[other].elevation.is_some() { other } else { cause })?;
                climb.approaches[id][side] = approach;
                if narrowed != climb.origins[other] && updates[other] < MOST_UPDATES {
                    (climb.origins[other], updates[other]) = (narrowed, updates[other] + 1);
                    pending.push_back((other, cause));
                }
            }
        }
        for id in outcome.present_links() {
            let (link, approach) = (&graph.links[id], &climb.approaches[id][1]);
            let sills = climb.origins[link.from].shifted(doors(link.from, true));
            let reaches = |&rooms: &usize| sills.within(&approach.sills_before(rooms), slack).hull().is_some();
            climb.shortest[id] = (link.length[0]..=link.length[1]).find(reaches);
        }
        Ok(Some(climb))
    }

    /// For the room of a run that has `rooms` more between it and the node ahead.
    #[inline]
    pub fn window(&self, link: LinkId, forward: bool, rooms: usize) -> Window<'_> {
        Window { approach: &self.approaches[link][usize::from(forward)], rooms, slack: self.slack }
    }

    /// Whether a node's origin may lie at an elevation, by its own rule and those of the nodes around it.
    #[inline]
    pub fn allows(&self, node: NodeId, elevation: f64) -> bool {
        self.origins[node].contains(elevation, self.slack / 2.0)
    }

    pub fn shortest_run(&self, link: LinkId) -> Option<usize> {
        self.shortest[link]
    }
}

/// How far one room of a menu can take a run up, sorted. Down is negative.
fn rises(catalogue: &Catalogue, menus: &Menus, menu: MenuId, forward: bool) -> Vec<f64> {
    let shapes = menus[menu].types().flat_map(|room_type| catalogue.shapes_of(room_type));
    let rises = shapes.flat_map(|shape| {
        let ways = shape.ways_through([forward; 2]);
        distinct(ways.map(|[entry, exit]| shape.port(exit).sill - shape.port(entry).sill).collect())
    });
    distinct(rises.collect())
}

fn distinct(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_narrows_toward_its_node() {
        let approach = Approach::new(Elevations::between([20.0; 2]), &[-5.0, 0.0, 5.0], 100);
        let window = |rooms| Window { approach: &approach, rooms, slack: 0.01 };
        assert!(window(2).allows(10.0) && !window(1).allows(10.0) && !window(2).allows(12.0));
        assert!(window(50).allows(-230.0) && !window(50).allows(-235.0));
        assert_eq!([window(7).urgency(0.0), window(7).urgency(20.0)], [0.5, 0.0]);
    }
}

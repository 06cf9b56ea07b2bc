//! The order in which a graph is built: an ear decomposition with the shortest ears first, then what hangs on them.
//!
//! An *ear* is a path that begins and ends at vertices that are already built, so each one closes a loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::graph::UnGraph;
use petgraph::visit::EdgeRef;

use crate::level::parameters::PARAMETERS;

/// An edge of the graph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way<Id> {
    pub id: Id,
    pub ends: [usize; 2],
    /// About how long it is.
    pub doors: usize,
    /// What it adds to an ear's length, where the shortest is sought.
    pub cost: usize,
}

impl<Id> Way<Id> {
    /// The vertex that it leads to in a direction.
    pub fn head(&self, forward: bool) -> usize {
        self.ends[usize::from(forward)]
    }
}

/// A way, and the direction in which it is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg<Id = usize> {
    pub way: Id,
    pub forward: bool,
}

impl Leg {
    pub fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stage<Id> {
    /// The first rooms of a way that is on no loop. They claim its door before a sibling can build across it.
    /// It holds about how many rooms lie beyond the way.
    Stub(Leg<Id>, usize),
    /// The rest of that way.
    Rest(Leg<Id>, usize),
    /// It holds about how many rooms lie beyond the ear, the other ears that build on it included.
    Ear(Vec<Leg<Id>>, usize),
}

/// Orders a connected graph, of which the `standing` vertices are already built.
/// Where its `faces` are known, each ear completes one of them.
pub(crate) fn order<Id: Copy>(ways: &[Way<Id>], standing: Vec<bool>, faces: &[&[Leg]]) -> Vec<Stage<Id>> {
    let roots: Vec<usize> = (0..standing.len()).filter(|&vertex| standing[vertex]).collect();
    let mut graph = Graph::new(ways, faces, standing, &roots);
    graph.sizes = graph.sizes_below(&roots);
    let mut stages = Vec::with_capacity(2 * ways.len());
    graph.build(vec![(None, roots)], &mut stages);
    stages
}

/// The legs that leave each vertex.
pub(super) fn legs_by_vertex<Id>(ways: &[Way<Id>], vertices: usize) -> Vec<Vec<Leg>> {
    let mut legs = vec![Vec::new(); vertices];
    for (way, &Way { ends, .. }) in ways.iter().enumerate() {
        ends.into_iter().zip([true, false]).for_each(|(end, forward)| legs[end].push(Leg { way, forward }));
    }
    legs
}

/// By way, whether it is on a loop. The `standing` vertices are one rigid body.
pub(super) fn ways_on_loops<Id>(ways: &[Way<Id>], standing: &[bool]) -> Vec<bool> {
    let body = standing.iter().position(|&stands| stands).unwrap_or(0);
    // A vertex in the middle of each way keeps parallel ways apart.
    let halves = ways.iter().enumerate().flat_map(|(index, way)| {
        way.ends.map(|end| (if standing[end] { body } else { end } as u32, (standing.len() + index) as u32))
    });
    let (halves, mut on_loop) = (Vec::from_iter(halves), vec![true; ways.len()]);
    for bridge in petgraph::algo::bridges(&UnGraph::<(), ()>::from_edges(&halves)) {
        let way = bridge.id().index() / 2;
        on_loop[way] = halves[2 * way].0 == halves[2 * way + 1].0;
    }
    on_loop
}

/// The rest of a way that is yet to be ordered, and the vertices that stand once it is.
type Pending<Id> = (Option<Stage<Id>>, Vec<usize>);

struct Graph<'a, Id> {
    ways: &'a [Way<Id>],
    faces: &'a [&'a [Leg]],
    legs: Vec<Vec<Leg>>,
    standing: Vec<bool>,
    built: Vec<bool>,
    on_loop: Vec<bool>,
    sizes: Vec<usize>,
}

/// How the search for an ear reached a vertex.
#[derive(Clone, Copy)]
struct Reached {
    distance: usize,
    /// The way by which it left the rooms that stand.
    first: usize,
    by: Leg,
}

impl<'a, Id: Copy> Graph<'a, Id> {
    fn new(ways: &'a [Way<Id>], faces: &'a [&'a [Leg]], standing: Vec<bool>, roots: &[usize]) -> Self {
        let built = ways.iter().map(|way| roots.len() > 1 && way.ends.iter().all(|&end| standing[end])).collect();
        let (legs, on_loop) = (legs_by_vertex(ways, standing.len()), ways_on_loops(ways, &standing));
        Self { ways, faces, legs, standing, built, on_loop, sizes: Vec::new() }
    }

    fn build(&mut self, mut pending: Vec<Pending<Id>>, stages: &mut Vec<Stage<Id>>) {
        while let Some((rest, mut cluster)) = pending.pop() {
            stages.extend(rest);
            while let Some(path) = self.next_face(&cluster).or_else(|| self.shortest_ear(&cluster)) {
                let path = self.ring_first(&mut cluster, path, stages);
                // A long ear can go around a small branch, but the branch may find no space once it is enclosed.
                let most = (PARAMETERS.early_branches * self.doors_of(&path) as f64).min(64.0) as usize;
                let small = self.claim_doors(&cluster, most, stages);
                self.build(small, stages);
                let mut beyond = 0;
                for &leg in &path {
                    self.built[leg.way] = true;
                    let vertex = self.head(leg);
                    if !std::mem::replace(&mut self.standing[vertex], true) {
                        cluster.push(vertex);
                        beyond = self.sizes[vertex].max(beyond);
                    }
                }
                stages.push(Stage::Ear(path.into_iter().map(|leg| self.named(leg)).collect(), beyond));
            }
            pending.extend(self.claim_doors(&cluster, usize::MAX, stages));
        }
    }

    /// A short ear seldom closes between two rooms that were placed without it. Where one would hang on `path`, this
    /// goes to it by a stem instead, and gives the ring that it makes with its part of the path, to be closed first.
    fn ring_first(&mut self, cluster: &mut Vec<usize>, path: Vec<Leg>, stages: &mut Vec<Stage<Id>>) -> Vec<Leg> {
        let inner: Vec<usize> = path[..path.len() - 1].iter().map(|&leg| self.head(leg)).collect();
        let mark = |graph: &mut Self, is_built: bool| {
            path.iter().for_each(|leg| graph.built[leg.way] = is_built);
            inner.iter().for_each(|&vertex| graph.standing[vertex] = is_built);
        };
        mark(self, true);
        let chord = self.shortest_ear(&inner).filter(|chord| self.doors_of(chord) <= PARAMETERS.short_ear);
        mark(self, false);
        let Some(mut chord) = chord else { return path };
        let ends = [chord[0].reversed(), chord[chord.len() - 1]]
            .map(|leg| inner.iter().position(|&own| own == self.head(leg)));
        let [Some(from), Some(to)] = ends else { return path };
        let (mut stem, rest) = (path[..=from.min(to)].to_vec(), &path[from.min(to) + 1..]);
        let (mut ring, mut tail) = (rest[..from.abs_diff(to)].to_vec(), rest[from.abs_diff(to)..].to_vec());
        let turned = |legs: &[Leg]| legs.iter().rev().map(|leg| leg.reversed()).collect::<Vec<_>>();
        if from < to {
            chord = turned(&chord);
        }
        if self.doors_of(&stem) > self.doors_of(&tail) {
            (stem, tail, ring, chord) = (turned(&tail), stem, turned(&ring), turned(&chord));
        }
        if from == to || self.doors_of(&tail) <= self.doors_of(&chord) {
            return path;
        }
        for leg in stem {
            let vertex = self.head(leg);
            (self.built[leg.way], self.standing[vertex]) = (true, true);
            cluster.push(vertex);
            stages.extend([Stage::Stub, Stage::Rest].map(|stage| stage(self.named(leg), self.sizes[vertex])));
        }
        ring.extend(chord);
        ring
    }

    fn doors_of(&self, legs: &[Leg]) -> usize {
        legs.iter().map(|leg| self.ways[leg.way].doors).sum()
    }

    /// Adds the stub of each branch of a cluster that has at most `most` doors.
    /// The largest gets the first pick of doors and is finished last, so it grows into open space.
    fn claim_doors(&mut self, cluster: &[usize], most: usize, stages: &mut Vec<Stage<Id>>) -> Vec<Pending<Id>> {
        let size = |leg: Leg| self.sizes[self.head(leg)] + self.ways[leg.way].doors;
        let open = cluster.iter().flat_map(|&vertex| self.open_legs(vertex));
        let mut branches: Vec<Leg> = open.filter(|&leg| !self.on_loop[leg.way] && size(leg) <= most).collect();
        branches.sort_by_key(|&leg| Reverse(size(leg)));
        let claim = |leg: Leg| {
            let vertex = self.head(leg);
            (self.built[leg.way], self.standing[vertex]) = (true, true);
            stages.push(Stage::Stub(self.named(leg), self.sizes[vertex]));
            (Some(Stage::Rest(self.named(leg), self.sizes[vertex])), vec![vertex])
        };
        branches.into_iter().map(claim).collect()
    }

    fn named(&self, leg: Leg) -> Leg<Id> {
        Leg { way: self.ways[leg.way].id, forward: leg.forward }
    }

    fn head(&self, leg: Leg) -> usize {
        self.ways[leg.way].head(leg.forward)
    }

    fn open_legs(&self, vertex: usize) -> impl Iterator<Item = Leg> {
        self.legs[vertex].iter().copied().filter(|leg| !self.built[leg.way])
    }

    /// For each vertex, the doors under it in a spanning tree.
    fn sizes_below(&self, roots: &[usize]) -> Vec<usize> {
        let mut seen = self.standing.clone();
        let mut tree: Vec<(usize, Option<Leg>)> = roots.iter().map(|&root| (root, None)).collect();
        let mut next = 0;
        while let Some(&(vertex, _)) = tree.get(next) {
            let fresh = self.open_legs(vertex).filter(|&leg| !std::mem::replace(&mut seen[self.head(leg)], true));
            tree.extend(fresh.map(|leg| (self.head(leg), Some(leg))));
            next += 1;
        }
        let mut sizes = vec![0; seen.len()];
        for (vertex, leg) in tree.into_iter().rev().filter_map(|(vertex, leg)| Some((vertex, leg?))) {
            sizes[self.head(leg.reversed())] += sizes[vertex] + self.ways[leg.way].doors;
        }
        sizes
    }

    /// The shortest ear that completes a face on `cluster`, and so goes around nothing that is yet to be built.
    fn next_face(&self, cluster: &[usize]) -> Option<Vec<Leg>> {
        let tail = |leg: Leg| self.head(leg.reversed());
        let ear_of = |face: &&[Leg]| {
            let mut starts = (0..face.len()).filter(|&at| !self.built[face[at].way] && self.standing[tail(face[at])]);
            let start = starts.next().filter(|&at| starts.next().is_none() && cluster.contains(&tail(face[at])))?;
            let ear = face.iter().cycle().skip(start).take(face.len()).take_while(|leg| !self.built[leg.way]);
            // A face that touches itself is more than one ear.
            let ear: Vec<Leg> = ear.copied().collect();
            let is_path = (1..ear.len()).all(|at| ear[..at].iter().all(|&leg| tail(leg) != tail(ear[at])));
            is_path.then_some(ear)
        };
        self.faces
            .iter()
            .filter_map(ear_of)
            .min_by_key(|ear| ear.iter().map(|leg| self.ways[leg.way].cost).sum::<usize>())
    }

    /// The shortest path of unbuilt ways from `cluster` back to it: where two fronts of Dijkstra's search meet.
    fn shortest_ear(&self, cluster: &[usize]) -> Option<Vec<Leg>> {
        let mut reached = std::collections::BTreeMap::<usize, Reached>::new();
        let mut queue = BinaryHeap::new();
        let expand = |queue: &mut BinaryHeap<_>, vertex: usize, from: Option<Reached>| {
            for leg in self
                .open_legs(vertex)
                .filter(|leg| self.on_loop[leg.way] && from.is_none_or(|from| from.by.way != leg.way))
            {
                let distance = from.map_or(0, |from| from.distance) + self.ways[leg.way].cost;
                queue.push(Reverse((distance, leg.way, leg.forward, from.map_or(leg.way, |from| from.first))));
            }
        };
        for &vertex in cluster {
            expand(&mut queue, vertex, None);
        }
        let mut best: Option<(usize, Leg)> = None;
        while let Some(Reverse((distance, way, forward, first))) = queue.pop() {
            if best.is_some_and(|(length, _)| distance >= length) {
                break;
            }
            let by = Leg { way, forward };
            let vertex = self.head(by);
            let length = match reached.get(&vertex) {
                _ if self.standing[vertex] => distance,
                Some(other) if other.first != first => distance + other.distance,
                Some(_) => continue,
                None => {
                    reached.insert(vertex, Reached { distance, first, by });
                    expand(&mut queue, vertex, reached.get(&vertex).copied());
                    continue;
                }
            };
            if best.is_none_or(|(shortest, _)| length < shortest) {
                best = Some((length, by));
            }
        }
        let (_, meeting) = best?;
        let back_from =
            |leg: Leg| std::iter::successors(Some(leg), |leg| Some(reached.get(&self.head(*leg))?.by.reversed()));
        let mut path: Vec<Leg> = back_from(meeting.reversed()).map(Leg::reversed).collect();
        path.reverse();
        path.extend(back_from(meeting).skip(1));
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// ```text
    /// 0 - 1 - 4
    /// |   |   |
    /// 3 - 2 = 5 - 6      where = is long
    /// ```
    #[test]
    fn short_ears_come_first_and_dead_ends_last() {
        let ends = [[0, 1], [1, 4], [4, 5], [5, 2], [1, 2], [2, 3], [3, 0], [5, 6]];
        let doors = |ends| if ends == [5, 2] { 9 } else { 1 };
        let ways = ends.map(|ends| Way { id: ends, ends, doors: doors(ends), cost: doors(ends) });
        let stages = order(&ways, (0..7).map(|vertex| vertex == 0).collect(), &[]);
        let [Stage::Ear(first, _), Stage::Ear(second, _), Stage::Stub(stub, 0), Stage::Rest(..)] = &stages[..] else {
            panic!("{stages:?}")
        };
        assert_eq!((first.len(), second.len(), stub.way), (4, 3, [5, 6]));
        assert!(second.iter().any(|leg| leg.way == [5, 2]));
    }
}

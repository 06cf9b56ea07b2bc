//! Whether a graph can lie flat: the left-right test of de Fraysseix and Rosenstiehl.

use std::collections::BTreeSet;

/// The graph must be connected. Its loops are limited, which bounds the recursion once trees and chains are gone.
pub(super) fn is_planar(count: usize, links: impl ExactSizeIterator<Item = [usize; 2]>) -> bool {
    // The smallest graph that cannot lie flat has four independent loops.
    if links.len() < count + 3 {
        return true;
    }
    let neighbours = junctions(count, links);
    let Some(root) = neighbours.iter().position(|others| !others.is_empty()) else { return true };
    let mut test = Test { height: vec![None; count], leaving: vec![Vec::new(); count], ..Test::default() };
    test.orient(&neighbours, root, None);
    test.constrain(root, None).is_some()
}

/// Prunes leaves and straightens chains, neither of which affects the answer.
fn junctions(count: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<BTreeSet<usize>> {
    let mut neighbours = vec![BTreeSet::new(); count];
    for [a, b] in links.filter(|[a, b]| a != b) {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
    let mut pending: Vec<usize> = (0..count).collect();
    while let Some(node) = pending.pop() {
        if neighbours[node].len() <= 2 {
            let others = std::mem::take(&mut neighbours[node]);
            for &other in &others {
                neighbours[other].remove(&node);
                neighbours[other].extend(others.iter().filter(|&&third| third != other));
                pending.push(other);
            }
        }
    }
    neighbours
}

/// An edge, directed by the depth-first search.
struct Arc {
    to: usize,
    is_tree: bool,
    /// The two lowest heights that it, or anything under it, returns to.
    low: [usize; 2],
}

/// Back edges that must lie on one side.
type Side = Vec<usize>;

#[derive(Default)]
struct Test {
    height: Vec<Option<usize>>,
    leaving: Vec<Vec<usize>>,
    arcs: Vec<Arc>,
    /// Pairs of sides that must lie opposite each other. Each back edge is the height that it returns to.
    conflicts: Vec<[Side; 2]>,
}

impl Test {
    /// Directs the edges under `node`, and gives the two lowest heights that they return to.
    fn orient(&mut self, neighbours: &[BTreeSet<usize>], node: usize, parent: Option<usize>) -> [usize; 2] {
        let above = parent.and_then(|parent| self.height[parent]);
        let height = above.map_or(0, |above| above + 1);
        self.height[node] = Some(height);
        let mut lows = BTreeSet::new();
        for &to in neighbours[node].iter().filter(|&&to| Some(to) != parent) {
            let (is_tree, low) = match self.height[to] {
                None => (true, self.orient(neighbours, to, Some(node))),
                Some(ancestor) if ancestor < height => (false, [ancestor, height]),
                Some(_) => continue,
            };
            lows.extend(low);
            self.leaving[node].push(self.arcs.len());
            self.arcs.push(Arc { to, is_tree, low });
        }
        let arcs = &self.arcs;
        self.leaving[node].sort_by_key(|&arc| (arcs[arc].low[0], arcs[arc].low[1] < height));
        let mut lows = lows.into_iter().filter(|&low| Some(low) < above);
        [(); 2].map(|()| lows.next().or(above).unwrap_or(0))
    }

    /// `None` if the back edges under `node` cannot be shared between the two sides.
    fn constrain(&mut self, node: usize, entered_by: Option<usize>) -> Option<()> {
        let height = self.height[node]?;
        let floor = self.conflicts.len();
        for (position, arc) in self.leaving[node].clone().into_iter().enumerate() {
            let bottom = self.conflicts.len();
            let Arc { to, is_tree, low: [low, _] } = self.arcs[arc];
            if is_tree {
                self.constrain(to, Some(arc))?;
            } else {
                self.conflicts.push([Vec::new(), vec![low]]);
            }
            if position > 0 && low < height {
                self.merge(floor, bottom, low, self.arcs[entered_by?].low[0])?;
            }
        }
        // Back edges that end at the parent constrain nothing above it.
        for side in self.conflicts[floor..].iter_mut().flatten() {
            side.retain(|&end| end + 1 < height);
        }
        let kept = self.conflicts.split_off(floor).into_iter().filter(|pair| pair.iter().any(|side| !side.is_empty()));
        self.conflicts.extend(kept);
        Some(())
    }

    /// Sets the back edges above `bottom`, which return as low as `low`, against those of their earlier siblings.
    fn merge(&mut self, floor: usize, bottom: usize, low: usize, lowest: usize) -> Option<()> {
        let [mut left, mut right] = [Side::new(), Side::new()];
        for [a, b] in self.conflicts.split_off(bottom) {
            if !a.is_empty() && !b.is_empty() {
                return None;
            }
            let side = [a, b].concat();
            if side.iter().all(|&end| end > lowest) {
                right.extend(side);
            }
        }
        let crosses = |side: &Side| side.iter().any(|&end| end > low);
        while self.conflicts.len() > floor && self.conflicts.last()?.iter().any(crosses) {
            let [a, b] = self.conflicts.pop()?;
            let (crossing, other) = if crosses(&a) { (a, b) } else { (b, a) };
            if crosses(&other) {
                return None;
            }
            left.extend(crossing);
            right.extend(other);
        }
        if !left.is_empty() || !right.is_empty() {
            self.conflicts.push([left, right]);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_houses_cannot_reach_three_wells_but_can_with_a_pipe_less() {
        let pipes: Vec<[usize; 2]> = (0..9).map(|pipe| [pipe / 3, 3 + pipe % 3]).collect();
        assert!(!is_planar(6, pipes.iter().copied()));
        assert!(is_planar(6, pipes[1..].iter().copied()));
    }
}

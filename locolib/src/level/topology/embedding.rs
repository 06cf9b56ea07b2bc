//! The ways in which loops that share rooms can lie flat, and which of them are likely to fit.
//!
//! A *tangle* is a set of ways that lie on loops and hang together. An *embedding* of it says which ways are its rim
//! and which lie inside. The rim must go around the rest, so it fits best with long runs on the rim and short ones
//! inside. Drawn evenly, lengths seldom come out so.
//!
//! Tangles are small, so every cyclic order of the ways at each fork is tried. By Euler's formula, the orders that
//! can lie flat are those that trace one more face than there are loops. Any face may then be the outside.

use std::cmp::Reverse;

use super::order::{Leg, Way, legs_by_vertex, ways_on_loops};
use crate::level::parameters::PARAMETERS;

/// Ways are given by their index.
#[derive(Clone, Debug)]
pub(crate) struct Embedding {
    pub rim: Vec<usize>,
    /// The tangle's other ways, and those of the branches that it encloses.
    pub inside: Vec<usize>,
    /// Whether a vertex is inside. A rim that is only crossed by single ways, as a ladder's is, need not be long.
    pub encloses: bool,
    /// The way around each face but the outside.
    pub faces: Vec<Vec<Leg>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tangle {
    pub ways: Vec<usize>,
    /// The likeliest first. There are none for a plain ring, nor for a tangle that is too large to try.
    pub embeddings: Vec<Embedding>,
}

/// All that hangs on a vertex of a tangle by one way.
struct Branch {
    vertex: usize,
    ways: Vec<usize>,
    /// Whether it holds vertex 0, and so stands before the tangle does.
    is_stem: bool,
}

impl Tangle {
    /// The tangle that the way `member` is in. The graph is built from vertex 0.
    pub fn new<Id>(ways: &[Way<Id>], vertices: usize, member: usize) -> Self {
        let mut legs = legs_by_vertex(ways, vertices);
        let on_loop = ways_on_loops(ways, &Vec::from_iter((0..vertices).map(|vertex| vertex == 0)));
        let head = |leg: Leg| ways[leg.way].head(leg.forward);
        let mut seen = vec![false; vertices];
        let mut flood = |from: usize, passes: &dyn Fn(usize) -> bool| {
            let (mut reached, mut next) = (vec![from], 0);
            seen[from] = true;
            while let Some(&vertex) = reached.get(next) {
                let heads = legs[vertex].iter().filter(|leg| passes(leg.way)).map(|&leg| head(leg));
                reached.extend(heads.filter(|&head| !std::mem::replace(&mut seen[head], true)));
                next += 1;
            }
            reached
        };
        let members = flood(ways[member].ends[0], &|way| on_loop[way]);
        let mut branches = Vec::new();
        for &vertex in &members {
            for &leg in legs[vertex].iter().filter(|leg| !on_loop[leg.way]) {
                let beyond = flood(head(leg), &|_| true);
                let ways =
                    beyond.iter().flat_map(|&vertex| &legs[vertex]).filter(|own| own.forward && own.way != leg.way);
                let ways = ways.map(|own| own.way).chain([leg.way]).collect();
                branches.push(Branch { vertex, ways, is_stem: beyond.contains(&0) });
            }
        }
        members.iter().for_each(|&vertex| legs[vertex].retain(|leg| on_loop[leg.way]));
        let own = members.iter().flat_map(|&vertex| &legs[vertex]).filter(|leg| leg.forward).map(|leg| leg.way);
        let mut tangle = Self { ways: own.collect(), embeddings: Vec::new() };
        tangle.embeddings = tangle.likeliest(ways, &flat_drawings(ways, legs, &members), &branches);
        tangle
    }

    /// One embedding for each rim: the one whose faces are most alike in size.
    fn likeliest<Id>(&self, ways: &[Way<Id>], drawings: &[Vec<Vec<Leg>>], branches: &[Branch]) -> Vec<Embedding> {
        let doors = |legs: &[Leg]| legs.iter().map(|leg| ways[leg.way].doors).sum::<usize>();
        let mut ranked = Vec::new();
        for faces in drawings {
            let unevenness: usize = faces.iter().map(|face| doors(face).pow(2)).sum();
            for outside in faces {
                let is_outside = |vertex| outside.iter().any(|leg| ways[leg.way].head(leg.forward) == vertex);
                let enclosed = branches.iter().filter(|branch| !is_outside(branch.vertex));
                if enclosed.clone().any(|branch| branch.is_stem) {
                    continue;
                }
                let mut rim: Vec<usize> = outside.iter().map(|leg| leg.way).collect();
                rim.sort_unstable();
                let enclosed: Vec<usize> = enclosed.flat_map(|branch| &branch.ways).copied().collect();
                let load: usize = enclosed.iter().map(|&way| ways[way].doors).sum();
                let promise = doors(outside) as i64 - (PARAMETERS.enclosing_cost * load as f64) as i64;
                let inside = self.ways.iter().copied().filter(|way| !rim.contains(way)).chain(enclosed).collect();
                let faces = faces.iter().filter(|&face| face != outside).cloned().collect();
                let encloses = !self.ways.iter().flat_map(|&way| ways[way].ends).all(is_outside);
                ranked.push((Reverse(promise), unevenness, Embedding { rim, inside, encloses, faces }));
            }
        }
        ranked.sort_by(|a, b| (a.0, &a.2.rim, a.1).cmp(&(b.0, &b.2.rim, b.1)));
        ranked.dedup_by(|a, b| a.2.rim == b.2.rim);
        ranked.into_iter().map(|(.., embedding)| embedding).take_while(|own| !own.inside.is_empty()).collect()
    }
}

/// The faces of each drawing in which no two ways cross. `legs` are those that leave each of the `vertices`.
fn flat_drawings<Id>(ways: &[Way<Id>], legs: Vec<Vec<Leg>>, vertices: &[usize]) -> Vec<Vec<Vec<Leg>>> {
    let choices = vertices.iter().flat_map(|&vertex| 2..legs[vertex].len());
    let orders = choices.fold(1, usize::saturating_mul);
    if orders > PARAMETERS.most_orders {
        return Vec::new();
    }
    let all: Vec<Leg> = vertices.iter().flat_map(|&vertex| &legs[vertex]).copied().collect();
    let loops = all.len() / 2 + 1 - vertices.len();
    let index = |leg: Leg| 2 * leg.way + usize::from(leg.forward);
    let (mut onward, mut around, mut drawings) = (vec![None; 2 * ways.len()], Vec::new(), Vec::new());
    for mut number in 0..orders {
        // Its digits say where each further leg goes among those before it.
        for &vertex in vertices {
            around.clear();
            for &leg in &legs[vertex] {
                let places = around.len().max(1);
                around.insert(around.len() - number % places, leg);
                number /= places;
            }
            for (leg, &next) in around.iter().zip(around.iter().cycle().skip(1)) {
                onward[index(leg.reversed())] = Some(next);
            }
        }
        let mut trace = |first: Leg| {
            let mut leg = first;
            Vec::from_iter(std::iter::from_fn(|| {
                let next = onward[index(leg)].take()?;
                Some(std::mem::replace(&mut leg, next))
            }))
        };
        let faces: Vec<Vec<Leg>> = all.iter().map(|&first| trace(first)).filter(|face| !face.is_empty()).collect();
        drawings.extend((faces.len() == loops + 1).then_some(faces));
    }
    drawings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tangle(ends: &[[usize; 2]]) -> Tangle {
        let ways: Vec<_> = ends.iter().map(|&ends| Way { id: (), ends, doors: 2, cost: 2 }).collect();
        Tangle::new(&ways, 1 + ends.as_flattened().iter().max().unwrap(), 1)
    }

    /// ```text
    ///     2 - 6 - 7
    ///   /   \
    ///  3--4--5      where 0 - 1, and 1 is joined to 3 and 5
    /// ```
    #[test]
    fn the_way_with_no_branch_goes_inside() {
        let Tangle { embeddings, .. } =
            tangle(&[[0, 1], [1, 3], [1, 5], [3, 2], [2, 5], [3, 4], [4, 5], [2, 6], [6, 7]]);
        let rims: Vec<_> = embeddings.iter().map(|embedding| &embedding.rim[..]).collect();
        assert_eq!(rims, [[1, 2, 3, 4], [1, 2, 5, 6]], "the stem is never inside");
        assert!(embeddings.iter().all(|embedding| embedding.faces.len() == 2));
        assert!([3, 4, 7, 8].iter().all(|way| embeddings[1].inside.contains(way)));
    }

    #[test]
    fn a_tetrahedron_has_four_rims_and_a_ring_has_no_choice() {
        assert_eq!(tangle(&[[0, 1], [0, 2], [0, 3], [1, 2], [2, 3], [3, 1]]).embeddings.len(), 4);
        assert!(tangle(&[[0, 1], [1, 2], [2, 0]]).embeddings.is_empty());
    }
}

//! Seeded projects: a kit, and a recipe with one to six loops.

use locolib::Project;
use locolib::geometry::Rect;
use locolib::level::{Link, Node, Recipe, Run};
use locolib::random::Random;
use locolib::rooms::{Group, RoomType};

use super::rooms::{KINDS, kit};

/// Nodes by number, and links with the lengths of their runs.
#[derive(Default)]
struct Sketch {
    nodes: usize,
    links: Vec<(usize, usize, [u32; 2])>,
}

impl Sketch {
    fn node_after(&mut self, from: usize, length: [u32; 2]) -> usize {
        self.nodes += 1;
        self.links.push((from, self.nodes, length));
        self.nodes
    }

    fn degree(&self, node: usize) -> usize {
        self.links.iter().filter(|link| link.0 == node || link.1 == node).count()
    }

    /// The nodes by their distance from `from`, in links.
    fn distances(&self, from: usize) -> Vec<usize> {
        let mut distances = vec![self.nodes; self.nodes + 1];
        distances[from] = 0;
        for _ in 0..self.nodes {
            for &(a, b, _) in &self.links {
                let nearest = distances[a].min(distances[b]) + 1;
                (distances[a], distances[b]) = (distances[a].min(nearest), distances[b].min(nearest));
            }
        }
        distances
    }
}

/// Rings of three hubs in a row, of which some share a side like the rungs of a ladder.
fn rings(random: &mut Random, loops: usize) -> Sketch {
    let (mut sketch, mut rung) = (Sketch::default(), None);
    let length = [[2, 5], [1, 4], [3, 6]][random.below(3)];
    for _ in 0..loops {
        let [left, right] = match rung {
            Some(rung) if random.chance(0.5) => rung,
            _ => [sketch.node_after(rung.map_or(0, |rung: [usize; 2]| rung[0]), [1, 3]); 2],
        };
        let next = [sketch.node_after(left, length), sketch.node_after(right, length)];
        sketch.links.push((next[1], next[0], length));
        rung = Some(next);
    }
    let [left, right] = rung.unwrap();
    sketch.node_after(right, [0, 2]);
    sketch.node_after(left, [1, 3]);
    sketch
}

/// A tree with short links, and further links between nodes that are near in it.
fn tangle(random: &mut Random, loops: usize) -> Sketch {
    let mut sketch = Sketch::default();
    while sketch.nodes < 6 + 4 * loops {
        let from = sketch.nodes - random.below(sketch.nodes.min(5) + 1);
        if sketch.degree(from) < 3 {
            sketch.node_after(from, [[0, 0], [0, 2], [1, 3]][random.below(3)]);
        }
    }
    let mut added = 0;
    for _ in 0..1000 {
        let [a, b] = [(); 2].map(|()| random.below(sketch.nodes));
        if added < loops && (2..=4).contains(&sketch.distances(a)[b]) && sketch.degree(a).max(sketch.degree(b)) < 3 {
            sketch.links.push((a, b, [[1, 3], [2, 5]][random.below(2)]));
            added += 1;
        }
    }
    sketch
}

/// The project with this number, and a few words on it. Its level is `main`.
pub fn project(number: u64) -> (Project, String) {
    let random = &mut Random::new(number, "kits");
    let (kind, loops, is_tangle) =
        (KINDS[(number / 2) as usize % KINDS.len()], 1 + random.below(6), random.chance(0.5));
    let sketch = if is_tangle { tangle(random, loops) } else { rings(random, loops) };
    let name = |node: usize| format!("n{node}");
    let room_type = |node: usize| match sketch.degree(node) {
        _ if node == 0 => "start",
        1 if node == sketch.nodes => "boss",
        1 => "treasure",
        _ => "hub",
    };
    let link = |&(from, to, [min, max]): &(usize, usize, [u32; 2])| Link {
        run: (max > 0).then(|| Run::new(min, max, [("corridor", 1.0), ("fight", 1.0)])),
        ..Link::new(name(from), name(to))
    };
    let mut recipe = Recipe {
        start: name(0),
        goal: name(sketch.nodes),
        nodes: (0..=sketch.nodes).map(|node| (name(node), Node::new(room_type(node)))).collect(),
        links: sketch.links.iter().map(link).collect(),
        ..Recipe::default()
    };
    // A square with about six times the area of the rooms, with the start well off its centre.
    let rooms: u32 = sketch.links.iter().map(|link| 1 + (link.2[0] + link.2[1]) / 2).sum();
    let side = 36.0 * f64::from(rooms).sqrt();
    recipe.constraints.bounds =
        random.chance(0.3).then_some(Rect { min: [-0.3 * side, -0.5 * side], max: [0.7 * side, 0.5 * side] });

    let shape = if is_tangle { "tangle" } else { "rings" };
    let bounds = if recipe.constraints.bounds.is_some() { ", bounds" } else { "" };
    let passive = ["start", "hub", "corridor", "treasure"].map(|name| (name, RoomType::new(Group::Passive)));
    let aggressive = ["fight", "boss"].map(|name| (name, RoomType::new(Group::Aggressive)));
    let room_types = passive.into_iter().chain(aggressive).collect();
    let project =
        Project { room_types, rooms: kit(kind, random), levels: [("main", recipe)].into(), ..Project::default() };
    (project, format!("{kind:?}, {shape} of {loops}{bounds}"))
}

//! Where the graph's nodes and links are drawn.

use std::collections::{HashMap, VecDeque};

use egui::{Pos2, Vec2, pos2, vec2};
use locolib::level::Recipe;

use super::rules::{self, Plate};

/// A node's size, in the graph's units.
pub const NODE: Vec2 = vec2(116.0, 46.0);
/// The distance between the middles of neighbouring nodes.
const SPACING: Vec2 = vec2(230.0, 110.0);

/// The graph in its own units, with y up.
#[derive(Default)]
pub struct Layout {
    /// The middle of each node, in the order of the recipe.
    pub nodes: Vec<Pos2>,
    /// For each link whose nodes exist: its index, and the three points of its curve.
    pub links: Vec<(usize, [Pos2; 3])>,
    /// The rules that add to the graph.
    pub plates: Vec<Plate>,
    /// For each node that is part of a choice: its odds within it, and the next node of that choice.
    pub choices: HashMap<usize, (f64, Option<usize>)>,
}

impl Layout {
    pub fn of(recipe: &Recipe) -> Self {
        let ends = |link: &locolib::level::Link| {
            Some([recipe.nodes.get_index_of(&link.from)?, recipe.nodes.get_index_of(&link.to)?])
        };
        let ends: Vec<_> =
            recipe.links.iter().enumerate().filter_map(|(index, link)| Some((index, ends(link)?))).collect();
        let mut nodes = arrange(recipe, &ends);
        let chosen = |node: &locolib::level::Node| {
            node.canvas.map(|[x, y]| pos2(x as f32, y as f32)).filter(|at| at.is_finite())
        };
        let lowest = recipe.nodes.values().filter_map(chosen).map(|at| at.y).reduce(f32::min);
        for (at, node) in nodes.iter_mut().zip(recipe.nodes.values()) {
            // Nodes that have no place of their own keep clear of those that do.
            *at = chosen(node).unwrap_or(*at + vec2(0.0, lowest.map_or(0.0, |lowest| lowest - SPACING.y)));
        }

        let mut alongside = HashMap::new();
        let curve = |&(index, [from, to]): &(usize, [usize; 2])| {
            let (a, b) = (nodes[from.min(to)], nodes[from.max(to)]);
            let earlier: &mut usize = alongside.entry([from.min(to), from.max(to)]).or_default();
            let blocked =
                |(node, &at): (usize, &Pos2)| node != from && node != to && distance_to_line(at, a, b) < NODE.y;
            let lane = *earlier + usize::from(from == to || nodes.iter().enumerate().any(blocked));
            *earlier += 1;
            let side = if a == b { Vec2::Y } else { (a - b).normalized().rot90() };
            let bend = lane.div_ceil(2) as f32 * if lane % 2 == 1 { 130.0 } else { -130.0 };
            (index, [nodes[from], a.lerp(b, 0.5) + side * bend, nodes[to]])
        };
        let links: Vec<_> = ends.iter().map(curve).collect();
        let bends = links.iter().map(|&(_, curve)| along(curve, 0.5));
        let points: Vec<_> = nodes.iter().copied().chain(bends).collect();
        let around = if points.is_empty() { egui::Rect::ZERO } else { egui::Rect::from_points(&points) };
        Self { plates: rules::plates(recipe, around), choices: choices(recipe), links, nodes }
    }
}

fn choices(recipe: &Recipe) -> HashMap<usize, (f64, Option<usize>)> {
    let mut members = HashMap::<&str, Vec<usize>>::new();
    for (index, node) in recipe.nodes.values().enumerate().filter(|(_, node)| !node.choice.is_empty()) {
        members.entry(&node.choice).or_default().push(index);
    }
    let mut choices = HashMap::new();
    for members in members.into_values() {
        let total = members.iter().map(|&node| recipe.nodes[node].weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let odds =
            |(at, &node): (usize, &usize)| (node, (recipe.nodes[node].weight / total, members.get(at + 1).copied()));
        choices.extend(members.iter().enumerate().map(odds));
    }
    choices
}

/// The point a share of the way along a link's curve.
pub fn along([from, control, to]: [Pos2; 3], share: f32) -> Pos2 {
    from.lerp(control, share).lerp(control.lerp(to, share), share)
}

pub fn distance_to_line(point: Pos2, a: Pos2, b: Pos2) -> f32 {
    let share = (point - a).dot(b - a) / (b - a).length_sq().max(f32::MIN_POSITIVE);
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

/// Columns by distance from the start. A long level folds back on itself, to stay readable in one view.
fn arrange(recipe: &Recipe, links: &[(usize, [usize; 2])]) -> Vec<Pos2> {
    let count = recipe.nodes.len();
    let mut neighbours = vec![Vec::new(); count];
    for &(_, [from, to]) in links {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let (mut seen, mut layers) = (vec![false; count], Vec::<Vec<(usize, usize)>>::new());
    for root in recipe.nodes.get_index_of(&recipe.start).into_iter().chain(0..count) {
        let mut queue = VecDeque::from([(root, 0, 0)]);
        while let Some((node, depth, parents_row)) = queue.pop_front() {
            if !std::mem::replace(&mut seen[node], true) {
                layers.resize(layers.len().max(depth + 1), Vec::new());
                // Level with its parent where there is space, so that a chain runs straight.
                let row = layers[depth].last().map_or(0, |&(_, row)| row + 1).max(parents_row);
                layers[depth].push((node, row));
                queue.extend(neighbours[node].iter().map(|&next| (next, depth + 1, row)));
            }
        }
    }
    let columns = ((count as f32 * 0.8).sqrt().ceil() as usize).max(if layers.len() > 4 { 3 } else { 4 });
    let (mut nodes, mut top) = (vec![Pos2::ZERO; count], 0.0);
    for (band, layers) in layers.chunks(columns).enumerate() {
        for (column, layer) in layers.iter().enumerate() {
            let x = if band % 2 == 0 { column } else { columns - 1 - column } as f32 * SPACING.x;
            for &(node, row) in layer {
                nodes[node] = pos2(x, top - row as f32 * SPACING.y);
            }
        }
        top -= layers.iter().flatten().map(|&(_, row)| row + 1).max().unwrap_or(1) as f32 * SPACING.y;
    }
    nodes
}

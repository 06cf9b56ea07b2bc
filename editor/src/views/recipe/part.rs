//! What can be pointed at in the graph, and where.

use egui::{Pos2, pos2};
use locolib::level::Recipe;

use crate::Cx;
use crate::widgets::Canvas;

/// Nodes are dropped on a grid of this step.
pub const STEP: f32 = 10.0;

/// A changed recipe, and what to call the change.
pub type Change = Option<(&'static str, Recipe)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Node(usize),
    /// The dot on a node's right, from which a link is pulled.
    Port(usize),
    Link(usize),
    /// The plate of a rule.
    Rule(usize),
}

pub fn name(recipe: &Recipe, node: usize) -> &str {
    recipe.nodes.get_index(node).map_or("", |(name, _)| name)
}

pub fn in_graph(canvas: &Canvas, position: Pos2) -> Pos2 {
    let point = canvas.to_world(position);
    pos2(point.x as f32, point.y as f32)
}

pub fn on_grid(point: Pos2) -> [f64; 2] {
    [point.x, point.y].map(|coordinate| f64::from((coordinate / STEP).round() * STEP) + 0.0)
}

/// By their indices.
pub fn selected_nodes(cx: &Cx<'_>, recipe: &Recipe) -> Vec<usize> {
    let names = cx.selection.names_in(&cx.item_place().field("nodes"));
    names.into_iter().filter_map(|name| recipe.nodes.get_index_of(name)).collect()
}

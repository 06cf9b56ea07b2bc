//! The recipe editor: the nodes and links of a level or a piece, and a level's rules and pacing.

mod commands;
mod graph;
mod layout;
mod pacing;
mod paint;
mod part;
mod rules;

use std::borrow::Cow;

use egui::{Pos2, Ui};
use locolib::geometry::{Point, Rect};
use locolib::level::Recipe;
use locolib::problem::Path;

use super::view::View;
use crate::tabs::RECIPE;
use crate::widgets::{Camera, Canvas, Icon, button, command_button, toolbar};
use crate::{Command, Cx, Place};
use layout::{Layout, NODE};

/// The recipe editor.
pub struct RecipeView {
    /// The level or the piece, and the revision, that the layout is of.
    of: (Path, u64),
    layout: Layout,
    camera: Camera,
    /// Where the canvas was last drawn.
    rect: egui::Rect,
    drag: Option<graph::Drag>,
    /// What was under the pointer when the context menu opened, and where.
    menu: (Option<part::Part>, Pos2),
    pacing_seed: u64,
}

impl Default for RecipeView {
    fn default() -> Self {
        let (of, layout, camera, drag, menu) = Default::default();
        Self { of, layout, camera, rect: egui::Rect::ZERO, drag, menu, pacing_seed: 0 }
    }
}

impl View for RecipeView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if matches!(selection.key_at(0), Some("levels" | "pieces")) && selection.key_at(1).is_some() {
            &[RECIPE]
        } else {
            &[]
        }
    }

    fn tab_for(&self, place: &Path) -> Option<&'static str> {
        let in_graph = matches!(place.key_at(2), Some("nodes" | "links" | "start" | "goal" | "pacing" | "branches"));
        (place.key_at(0) == Some("levels") && in_graph).then_some(RECIPE)
    }

    fn panels(&self, _: &str) -> &'static [&'static str] {
        &["Pacing strip"]
    }

    fn panel(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        pacing::show(ui, cx, &mut self.pacing_seed);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let (Some(recipe), place) = (selected(cx), cx.item_place()) else { return };
        let recipe = &*recipe;
        if self.of.0 != place {
            (self.camera, self.drag, self.menu) = Default::default();
        }
        if (&self.of.0, self.of.1) != (&place, cx.revision) {
            (self.of, self.layout) = ((place, cx.revision), Layout::of(recipe));
        }
        toolbar(ui, |ui| show_tools(ui, cx));
        if cx.command(Command::ArrangeNodes) {
            let mut recipe = recipe.clone();
            recipe.nodes.values_mut().for_each(|node| node.canvas = None);
            store(cx, "arrange the nodes", recipe);
            self.camera.follows = true;
        }
        let mut canvas = Canvas::show(ui, cx, "Recipe canvas", &mut self.camera, || bounds(&self.layout));
        self.rect = canvas.rect;
        self.paint(&canvas, cx, recipe);
        if let Some((label, recipe)) = self.interact(&mut canvas, cx, recipe) {
            store(cx, label, recipe);
        }
    }
}

impl RecipeView {
    /// Where the node with this index is on screen.
    pub fn node_on_screen(&self, index: usize) -> egui::Rect {
        let middle = self.layout.nodes[index];
        let middle = self.camera.to_screen(self.rect, Point::new(middle.x.into(), middle.y.into()));
        egui::Rect::from_center_size(middle, NODE * self.camera.zoom as f32)
    }

    /// The recipe with every node fixed where it is drawn, so that an edit on the canvas moves no other.
    fn pinned(&self, recipe: &Recipe) -> Recipe {
        let mut recipe = recipe.clone();
        for (node, at) in recipe.nodes.values_mut().zip(&self.layout.nodes) {
            node.canvas.get_or_insert([at.x.into(), at.y.into()]);
        }
        recipe
    }
}

fn is_level(cx: &Cx<'_>) -> bool {
    cx.selection.key_at(0) == Some("levels")
}

/// The selected level, or the selected piece as a recipe.
fn selected<'a>(cx: &Cx<'a>) -> Option<Cow<'a, Recipe>> {
    match is_level(cx) {
        true => cx.project.levels.get(cx.item()?).map(Cow::Borrowed),
        false => cx.project.pieces.get(cx.item()?).map(|piece| Cow::Owned(piece.clone().into())),
    }
}

fn store(cx: &mut Cx<'_>, label: &str, recipe: Recipe) {
    let name = cx.item().unwrap_or_default();
    match is_level(cx) {
        true => cx.set(label, |project| &mut project.levels, name, recipe),
        false => cx.set(label, |project| &mut project.pieces, name, recipe.into()),
    }
}

fn show_tools(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    command_button(ui, cx, Command::AddNode, Icon::Plus, "Node", false);
    command_button(ui, cx, Command::AddBranches, Icon::Split, "Branches", false);
    command_button(ui, cx, Command::ArrangeNodes, Icon::Network, "Arrange", false);
    command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
    if !is_level(cx) {
        return;
    }
    ui.separator();
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    ui.visuals_mut().widgets.inactive.bg_stroke.color = egui::Color32::TRANSPARENT;
    for (key, icon, text) in [
        ("special", Icon::Sparkles, "Specials"),
        ("props", Icon::Gem, "Props"),
        ("constraints", Icon::Ruler, "Constraints"),
    ] {
        if button(ui, icon, text).accessible_name(format!("Go to {}", text.to_lowercase())).clicked() {
            cx.reveal(cx.item_place().field(key));
        }
    }
}

/// The graph with its links' bends, and at least so much room that two nodes are not blown up to fill the view.
fn bounds(layout: &Layout) -> Option<Rect> {
    let bends = layout.links.iter().map(|&(_, curve)| layout::along(curve, 0.5));
    let corners = [-1.0, 1.0].map(|side| (rules::PLATE - NODE) / 2.0 * side);
    let plates = layout.plates.iter().flat_map(|plate| corners.map(|corner| plate.middle + corner));
    let points: Vec<_> = layout.nodes.iter().copied().chain(bends).chain(plates).collect();
    let around = (!points.is_empty()).then(|| egui::Rect::from_points(&points))?;
    let rect = egui::Rect::from_center_size(around.center(), (around.size() + NODE).max(egui::vec2(680.0, 280.0)));
    Some(Rect { min: [rect.min.x.into(), rect.min.y.into()], max: [rect.max.x.into(), rect.max.y.into()] })
}

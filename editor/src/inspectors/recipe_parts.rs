//! The fields of the selected nodes, links and rules of a level or a piece.

use egui::Ui;
use locolib::Named;
use locolib::level::{Link, Node, Recipe, Run};
use locolib::project::GraphPiece;
use locolib::project::edit::starter;

use super::{ANY, COUNT, POSITIVE, branches, props};
use crate::look;
use crate::text::count;
use crate::theme::Colours;
use crate::widgets::Form;
use crate::{Cx, Place};

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(
        ui,
        cx,
        |project| &project.levels,
        |project| &mut project.levels,
        |form, recipe| {
            graph(form, recipe);
            branches::selected(form, recipe);
            props::selected(form, recipe);
        },
    );
}

pub fn inspect_piece(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(
        ui,
        cx,
        |project| &project.pieces,
        |project| &mut project.pieces,
        |form, piece: &mut GraphPiece| {
            let mut recipe = Recipe::from(std::mem::take(piece));
            graph(form, &mut recipe);
            *piece = recipe.into();
        },
    );
}

fn graph(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let parts = form.cx.selection.graph_parts();
    let nodes: (Vec<_>, Vec<_>) = recipe.nodes.iter_mut().filter(|(name, _)| parts.nodes.contains(*name)).unzip();
    if let Some(first) = nodes.0.first() {
        let title = if nodes.0.len() == 1 { "Node".to_owned() } else { count(nodes.0.len(), "node") };
        let place = form.place.field("nodes").key(first);
        form.selected("nodes", &title, |form| form.each("node", place, nodes.1, node));
    }
    if let Some(&first) = parts.links.range(..recipe.links.len()).next() {
        let (project, place) = (form.cx.project, form.place.field("links").index(first));
        let like = starter::first_run(&recipe.links).cloned();
        let new_run = || starter::run(project, like.as_ref());
        let links = recipe.links.iter_mut().enumerate().filter(|(index, _)| parts.links.contains(index));
        let links: Vec<_> = links.map(|(_, link)| link).collect();
        let title = match &links[..] {
            [link] => format!("Link {} → {}", link.from, link.to),
            _ => count(links.len(), "link"),
        };
        form.selected("links", &title, |form| {
            form.each("link", place, links, |form, it| link(form, it, &recipe.nodes, new_run));
        });
    }
}

fn node(form: &mut Form<'_, '_>, node: &mut Node) {
    if !form.is_several() {
        form.name();
    }
    if node.piece.is_some() {
        return node_odds(form, node);
    }
    let (tip, types) = ("Each seed puts a room of this type here.", form.cx.project.room_types.names());
    form.field("type", "Room type", tip).name_of(&mut node.room_type, types);
    node_odds(form, node);
    super::encounter::choose(form, &mut node.encounter, "that of its type");
    elevation(form, "Keeps the origin of its room within these elevations.", &mut node.elevation);
    if let Some(canvas) = &mut node.canvas {
        let tip = "Where the graph shows it. It has no effect on levels.";
        form.field("canvas", "Drawn at", tip).speed(1.0).point(canvas);
    }
    form.properties(&mut node.properties);
}

pub fn elevation(form: &mut Form<'_, '_>, tip: &str, range: &mut Option<[f64; 2]>) {
    let mut is_set = range.is_some();
    let (place, is_mixed) = (form.place.field("elevation"), form.is_mixed_itself(&form.place.field("elevation")));
    if form.field("set_elevation", "Set elevation", tip).mixed(is_mixed).check(&mut is_set) {
        *range = is_set.then_some(range.unwrap_or_default());
        form.touch(&place);
    }
    if let Some(range) = range {
        form.field("elevation", "Elevation", tip).span(range, ANY);
    }
}

/// What a node stands for, and how often.
fn node_odds(form: &mut Form<'_, '_>, node: &mut Node) {
    let project = form.cx.project;
    let tip = "The odds that a level has it. Without it its links go too, and what only they lead to.";
    form.field("chance", "Chance", tip).odds(&mut node.chance);
    let tip = "Of the nodes that share this name, each seed has one.";
    form.field("choice", "Choice", tip).hint("none").text(&mut node.choice);
    if !node.choice.is_empty() || node.weight != 1.0 {
        form.field("weight", "Weight", "Its weight within its choice.").number(&mut node.weight, POSITIVE);
    }
    form.field("no_keys", "No keys", "No key is hidden here, unless a lock names this node.").check(&mut node.no_keys);
    let has_pieces = !project.pieces.is_empty() && form.place.key_at(0) == Some("levels");
    if !form.is_several() && (node.piece.is_some() || has_pieces) {
        let piece = form.field("piece", "Piece", "A piece of graph that stands here in place of one room.");
        if piece.hint("none: one room").optional_name(&mut node.piece, project.pieces.names()) {
            let Node { piece, chance, choice, weight, no_keys, canvas, .. } = node.clone();
            let rest = if piece.is_some() { Node::default() } else { starter::node(project) };
            *node = Node { piece, chance, choice, weight, no_keys, canvas, ..rest };
        }
    }
}

fn link(form: &mut Form<'_, '_>, link: &mut Link, nodes: &Named<Node>, new_run: impl FnOnce() -> Run) {
    if !form.is_several() {
        let tip = "The node that it leaves, by a door that is not an entry. Pacing starts from here.";
        form.field("from", "From", tip).name_of(&mut link.from, nodes.names());
        let tip = "The node that it reaches, by a door that is not an exit.";
        form.field("to", "To", tip).name_of(&mut link.to, nodes.names());
    }
    let tip = "Whether its last door opens only toward the node that it reaches.";
    form.field("one_way", "One way", tip).check(&mut link.one_way);
    form.field("chance", "Chance", "The odds that a level has this link.").odds(&mut link.chance);

    let tip = "Generated rooms between the two nodes. Without them, the two share a door.";
    form.optional(("run", "Rooms between", tip), &mut link.run, new_run, |form, run| {
        form.field("length", "How many", "The least and the most rooms in the run.").span(&mut run.length, COUNT);
        let project = form.cx.project;
        let colours = Colours::of(form.ui);
        let colour = |name: &str| look::group_colour(project, name, colours);
        form.note("Pacing picks passive or aggressive. These weights then pick a type within that group.");
        form.weights("types", "a room type", &mut run.types, project.room_types.names(), colour);
    });
    branches::lock(
        form,
        "Locks the link's last door. Every level can still be finished.",
        &mut link.lock,
        nodes.names(),
    );
}

//! What the pointer does to the graph.

use egui::{CursorIcon, PointerButton, Pos2, Stroke, Vec2};
use locolib::level::Recipe;
use locolib::problem::Path;
use locolib::project::edit::{GraphParts, starter};

use super::layout::{NODE, along, distance_to_line};
use super::part::{Change, Part, in_graph, name, on_grid, selected_nodes};
use super::{RecipeView, paint};
use crate::widgets::{Canvas, is_adding, paint_band};
use crate::{Cx, Selection, look};

/// How near the pointer must be, in points on screen.
const REACH: f32 = 10.0;
pub(super) enum Drag {
    /// Nodes, each with how far its middle is from the pointer. The first was picked up.
    Nodes(Vec<(usize, Vec2)>),
    Link(usize),
    /// A box from this point, and what stays selected.
    Band(Pos2, GraphParts),
}

impl RecipeView {
    /// The rule that is selected, if one is.
    pub(super) fn selected_rule(&self, selection: &Path) -> Option<Part> {
        self.layout.plates.iter().position(|plate| selection.0[2..].starts_with(&plate.place.0)).map(Part::Rule)
    }

    pub(super) fn place(&self, part: Part, level: &Path, recipe: &Recipe) -> Path {
        match part {
            Part::Node(index) | Part::Port(index) => level.field("nodes").key(name(recipe, index)),
            Part::Link(index) => level.field("links").index(index),
            Part::Rule(index) => {
                let within = self.layout.plates.get(index).map_or(&[][..], |plate| &plate.place.0);
                Path([&level.0, within].concat())
            }
        }
    }

    fn part_at(&self, canvas: &Canvas, position: Pos2) -> Option<Part> {
        let node = self.layout.nodes.iter().enumerate().rev().find_map(|(index, &middle)| {
            let rect = paint::node_rect(canvas, middle);
            let on_port = rect.right_center().distance(position) <= REACH.min(rect.width() / 4.0);
            on_port.then_some(Part::Port(index)).or(rect.contains(position).then_some(Part::Node(index)))
        });
        let plate = || self.layout.plates.iter().position(|plate| plate.rect(canvas).contains(position));
        node.or_else(|| plate().map(Part::Rule)).or_else(|| {
            let distance = |curve| {
                let line = paint::link_line(canvas, curve);
                let to_line = line.windows(2).map(|piece| distance_to_line(position, piece[0], piece[1]));
                to_line.fold(line[line.len() / 2].distance(position) / 2.0, f32::min)
            };
            let links = self.layout.links.iter().map(|&(index, curve)| (index, distance(curve)));
            links.filter(|link| link.1 <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| Part::Link(index))
        })
    }

    pub(super) fn paint(&self, canvas: &Canvas, cx: &Cx<'_>, recipe: &Recipe) {
        let (colours, level) = (canvas.colours, cx.item_place());
        let pointer = canvas.pointer().map(|point| canvas.to_screen(point));
        let hovered = pointer.and_then(|pointer| self.part_at(canvas, pointer));
        let is_selected = |part| cx.selection.contains(&self.place(part, &level, recipe));
        let mark = |part: Part| match cx.problems.severity_in(&self.place(part, &level, recipe)) {
            _ if is_selected(part) => Some(colours.accent),
            Some(severity) => Some(colours.severity(severity)),
            None => (hovered == Some(part)).then_some(colours.text),
        };
        for (index, plate) in
            self.layout.plates.iter().enumerate().filter(|(_, it)| canvas.rect.intersects(it.rect(canvas)))
        {
            plate.paint(canvas, recipe, mark(Part::Rule(index)));
            let from = plate.branch(recipe).map_or(&[][..], |rule| &rule.from);
            for (_, &middle) in
                recipe.nodes.values().zip(&self.layout.nodes).filter(|(node, _)| from.contains(&node.room_type))
            {
                paint::offshoot(canvas, paint::node_rect(canvas, middle), plate.rect(canvas));
            }
        }
        for (&node, next) in self.layout.choices.iter().filter_map(|(node, (_, next))| Some((node, (*next)?))) {
            paint::choice(canvas, [node, next].map(|node| self.layout.nodes[node]));
        }
        let lines: Vec<_> =
            self.layout.links.iter().map(|&(index, curve)| (index, paint::link_line(canvas, curve))).collect();
        for (index, line) in &lines {
            paint::link(canvas, line, &recipe.links[*index], mark(Part::Link(*index)).unwrap_or(colours.weak));
        }
        for (index, line) in &lines {
            paint::link_label(canvas, line, &recipe.links[*index], mark(Part::Link(*index)).unwrap_or(colours.line));
        }
        for (index, ((name, node), &middle)) in recipe.nodes.iter().zip(&self.layout.nodes).enumerate() {
            let (rect, colour) =
                (paint::node_rect(canvas, middle), look::type_colour(cx.project, &node.room_type, colours));
            if canvas.rect.intersects(rect) {
                let colour = if node.piece.is_some() { colours.accent } else { colour };
                let share = self.layout.choices.get(&index).map(|&(share, _)| share);
                paint::node(canvas, rect, recipe, name, share, colour, mark(Part::Node(index)));
                let (radius, fill) =
                    if hovered == Some(Part::Port(index)) { (7.0, colours.accent) } else { (4.5, colours.canvas) };
                canvas.painter.circle(rect.right_center(), f32::min(radius, rect.height() / 4.0), fill, (1.5, colour));
            }
        }
        if let (Some(Drag::Link(from)), Some(pointer)) = (&self.drag, pointer)
            && let Some(&middle) = self.layout.nodes.get(*from)
        {
            canvas.painter.line_segment(
                [paint::node_rect(canvas, middle).right_center(), pointer],
                Stroke::new(2.0, colours.accent),
            );
        }
        if let (Some(Drag::Band(from, _)), Some(pointer)) = (&self.drag, pointer) {
            paint_band(&canvas.painter, egui::Rect::from_two_pos(paint::on_screen(canvas, *from), pointer));
        }
        let (cursor, hint) = match (&self.drag, hovered) {
            (Some(Drag::Link(_)), _) => {
                (CursorIcon::Crosshair, "Let go on a node to link to it, or on empty space for a new node.")
            }
            (_, Some(Part::Port(_))) => (CursorIcon::Crosshair, "Drag from this dot to make a link."),
            (_, Some(Part::Node(_))) => (
                CursorIcon::Grab,
                "A node is a named room, dashed if only some seeds have it. Click to edit it, drag to move it, right-click for more.",
            ),
            (_, Some(Part::Link(_))) => {
                (CursorIcon::PointingHand, "Click a link to set the rooms along it, lock it or make it one way.")
            }
            (_, Some(Part::Rule(_))) => (CursorIcon::PointingHand, "This rule adds to the graph. Click to edit it."),
            (_, None) => (
                CursorIcon::Default,
                "Drag from a node's dot to link it. Double-click empty space for a new node, or drag a box to select several.",
            ),
        };
        if pointer.is_some() && !canvas.panning {
            canvas.response.ctx.set_cursor_icon(cursor);
        }
        canvas.hint(hint);
    }

    pub(super) fn interact(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        let (response, level) = (canvas.response.clone(), cx.item_place());
        let mut change = self.run_commands(cx, recipe);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| !canvas.panning) {
            let (part, at) = (self.part_at(canvas, pointer), in_graph(canvas, pointer));
            if response.double_clicked() && part.is_none() {
                self.camera.follows = false;
                change = Some(("add a node", self.with_node(cx, recipe, at).0));
            } else if let Some(rule @ Part::Rule(_)) = part.filter(|_| response.clicked()) {
                cx.reveal(self.place(rule, &level, recipe));
            } else if response.clicked() && is_adding(&response.ctx) {
                part.into_iter().for_each(|part| cx.select(cx.selection.toggled(&self.place(part, &level, recipe))));
            } else if response.secondary_clicked()
                && part.is_some_and(|it| cx.selection.contains(&self.place(it, &level, recipe)))
            {
                self.menu = (part, at);
            } else if response.clicked() || response.secondary_clicked() {
                self.menu = (part, at);
                // Empty space selects the nodes as a whole, since Delete with the level selected would remove it.
                cx.select(part.map_or(level.field("nodes"), |part| self.place(part, &level, recipe)));
            }
            change = change.or_else(|| self.follow_drag(canvas, cx, recipe, pointer));
        }
        if !response.dragged() {
            self.drag = None;
        }
        response.context_menu(|ui| change = change.take().or(self.show_menu(ui, cx, recipe)));
        change
    }

    fn follow_drag(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, recipe: &Recipe, pointer: Pos2) -> Change {
        if canvas.response.drag_started_by(PointerButton::Primary) {
            let origin = canvas.response.ctx.input(|input| input.pointer.press_origin())?;
            self.camera.follows = false;
            self.drag = Some(match self.part_at(canvas, origin) {
                Some(part @ Part::Node(index)) => {
                    let (place, mut held) = (self.place(part, &cx.item_place(), recipe), vec![index]);
                    match cx.selection.contains(&place) {
                        true => held.extend(selected_nodes(cx, recipe).into_iter().filter(|&other| other != index)),
                        false => cx.select(place),
                    }
                    Drag::Nodes(
                        held.into_iter().map(|it| (it, self.layout.nodes[it] - in_graph(canvas, origin))).collect(),
                    )
                }
                Some(Part::Port(index)) => Drag::Link(index),
                _ => {
                    let kept = is_adding(&canvas.response.ctx).then(|| cx.selection.graph_parts());
                    Drag::Band(in_graph(canvas, origin), kept.unwrap_or_default())
                }
            });
        }
        let (at, level) = (in_graph(canvas, pointer), cx.item_place());
        match *self.drag.as_ref()? {
            Drag::Nodes(ref held) => {
                let (mut moved, first) = (self.pinned(recipe), held.first()?.1);
                let [x, y] = on_grid(at + first);
                for &(index, offset) in held {
                    let apart = (offset - first).round();
                    moved.nodes.get_index_mut(index)?.1.canvas = Some([x + f64::from(apart.x), y + f64::from(apart.y)]);
                }
                (moved != *recipe).then_some((if held.len() == 1 { "move a node" } else { "move nodes" }, moved))
            }
            Drag::Link(from) if canvas.response.drag_stopped() && canvas.rect.contains(pointer) => {
                let (mut linked, to) = match self.part_at(canvas, pointer) {
                    Some(Part::Node(to) | Part::Port(to)) if to == from => return None,
                    Some(Part::Node(to) | Part::Port(to)) => {
                        cx.select(level.field("links").index(recipe.links.len()));
                        (self.pinned(recipe), name(recipe, to).to_owned())
                    }
                    _ => self.with_node(cx, recipe, at),
                };
                linked.links.push(starter::link(cx.project, &recipe.links, name(recipe, from), &to));
                Some(("add a link", linked))
            }
            Drag::Link(_) => None,
            Drag::Band(from, ref kept) => {
                let (area, mut parts) = (egui::Rect::from_two_pos(from, at), kept.clone());
                let nodes = recipe.nodes.keys().zip(&self.layout.nodes);
                parts
                    .nodes
                    .extend(nodes.filter(|&(_, &it)| area.expand2(NODE / 2.0).contains(it)).map(|it| it.0.clone()));
                let links = self.layout.links.iter().filter(|&&(_, curve)| area.contains(along(curve, 0.5)));
                parts.links.extend(links.map(|&(index, _)| index));
                let selection = Selection::of_graph_parts(&level, &parts);
                if selection != *cx.selection {
                    cx.select(selection);
                }
                None
            }
        }
    }
}

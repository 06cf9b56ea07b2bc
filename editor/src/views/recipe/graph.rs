//! What the pointer does to the graph.

use egui::{CursorIcon, PointerButton, Pos2, Stroke, Ui, Vec2, pos2, vec2};
use locolib::level::{Link, Lock, Node, Recipe};
use locolib::problem::Path;

use super::layout::{NODE, distance_to_line};
use super::{RecipeView, is_level, paint};
use crate::look;
use crate::widgets::Canvas;
use crate::{Command, Cx, Place};
use locolib::project::edit::starter;

/// How near the pointer must be, in points on screen.
const REACH: f32 = 10.0;
/// Nodes are dropped on a grid of this step.
const STEP: f32 = 10.0;

/// A changed recipe, and what to call the change.
type Change = Option<(&'static str, Recipe)>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Node(usize),
    /// The dot on a node's right, from which a link is pulled.
    Port(usize),
    Link(usize),
    /// The plate of a rule.
    Rule(usize),
}

pub(super) enum Drag {
    /// A node, and how far its middle is from the pointer.
    Node(usize, Vec2),
    Link(usize),
    View,
}

fn name(recipe: &Recipe, node: usize) -> &str {
    recipe.nodes.get_index(node).map_or("", |(name, _)| name)
}

fn in_graph(canvas: &Canvas, position: Pos2) -> Pos2 {
    let point = canvas.to_world(position);
    pos2(point.x as f32, point.y as f32)
}

fn on_grid(point: Pos2) -> [f64; 2] {
    [point.x, point.y].map(|coordinate| f64::from((coordinate / STEP).round() * STEP) + 0.0)
}

impl RecipeView {
    fn selected(&self, selection: &Path, recipe: &Recipe) -> Option<Part> {
        match selection.key_at(2)? {
            "nodes" => recipe.nodes.get_index_of(selection.key_at(3)?).map(Part::Node),
            "links" => selection.index_at(3).filter(|&index| index < recipe.links.len()).map(Part::Link),
            _ => {
                self.layout.plates.iter().position(|plate| selection.0[2..].starts_with(&plate.place.0)).map(Part::Rule)
            }
        }
    }

    fn place(&self, part: Part, level: &Path, recipe: &Recipe) -> Path {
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
        let selected = self.selected(cx.selection, recipe);
        let mark = |part: Part| match cx.problems.severity_in(&self.place(part, &level, recipe)) {
            _ if selected == Some(part) => Some(colours.accent),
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
            (_, None) => {
                (CursorIcon::Default, "Drag from a node's dot to link it. Double-click empty space for a new node.")
            }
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
                Some(Part::Node(index)) => Drag::Node(index, self.layout.nodes[index] - in_graph(canvas, origin)),
                Some(Part::Port(index)) => Drag::Link(index),
                _ => Drag::View,
            });
        }
        let (at, level) = (in_graph(canvas, pointer), cx.item_place());
        match *self.drag.as_ref()? {
            Drag::Node(index, offset) => {
                let mut moved = self.pinned(recipe);
                moved.nodes.get_index_mut(index)?.1.canvas = Some(on_grid(at + offset));
                (moved != *recipe).then_some(("move a node", moved))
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
                linked.links.push(starter::link(cx.project, recipe, name(recipe, from), &to));
                Some(("add a link", linked))
            }
            Drag::Link(_) => None,
            Drag::View => {
                canvas.pan(&mut self.camera);
                None
            }
        }
    }

    /// The recipe with a new, selected node, and that node's name.
    fn with_node(&self, cx: &mut Cx<'_>, recipe: &Recipe, at: Pos2) -> (Recipe, String) {
        let (mut recipe, nodes) = (self.pinned(recipe), cx.item_place().field("nodes"));
        let name = cx.project.unused_name(&nodes, "node");
        recipe.nodes.set(name.clone(), Node { canvas: Some(on_grid(at)), ..starter::node(cx.project) });
        cx.select(nodes.key(&name));
        (recipe, name)
    }

    /// The recipe with a copy of a node and of its links. Each seed has one of the two.
    fn with_alternative(&self, cx: &mut Cx<'_>, recipe: &Recipe, index: usize) -> Recipe {
        let (mut changed, copy) = self.with_node(cx, recipe, self.free_spot(self.layout.nodes[index]));
        let (original, canvas) = (name(recipe, index), changed.nodes[&copy].canvas);
        if recipe.nodes[index].choice.is_empty() {
            original.clone_into(&mut changed.nodes[index].choice);
        }
        changed.nodes[&copy] = Node { canvas, ..changed.nodes[index].clone() };
        let moved = |end: &String| if end == original { copy.clone() } else { end.clone() };
        let own = recipe.links.iter().filter(|link| link.from == original || link.to == original);
        changed.links.extend(own.map(|link| Link { from: moved(&link.from), to: moved(&link.to), ..link.clone() }));
        changed
    }

    /// A spot that no node covers, at `wanted` or under it.
    fn free_spot(&self, mut wanted: Pos2) -> Pos2 {
        let covers =
            |node: &Pos2, spot: Pos2| (node.x - spot.x).abs() < NODE.x * 1.5 && (node.y - spot.y).abs() < NODE.y * 2.0;
        for _ in 0..self.layout.nodes.len() * 4 {
            if self.layout.nodes.iter().any(|node| covers(node, wanted)) {
                wanted -= vec2(0.0, NODE.y + STEP);
            }
        }
        wanted
    }

    fn run_commands(&mut self, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        if cx.command(Command::AddNode) {
            let spot = self.free_spot(pos2(self.camera.centre.x as f32, self.camera.centre.y as f32));
            return Some(("add a node", self.with_node(cx, recipe, spot).0));
        }
        if is_level(cx) && cx.command(Command::AddBranches) {
            let mut changed = recipe.clone();
            changed.branches.push(starter::branches(cx.project, recipe));
            cx.reveal(cx.item_place().field("branches").index(recipe.branches.len()));
            return Some(("add branches", changed));
        }
        let (part, level) = (self.selected(cx.selection, recipe)?, cx.item_place());
        if cx.command(Command::Delete) {
            return self.remove(cx, recipe, part);
        }
        if matches!(part, Part::Node(_)) && cx.command(Command::Rename) {
            cx.reveal(self.place(part, &level, recipe).field("name"));
        }
        if matches!(part, Part::Rule(_)) || !cx.command(Command::Duplicate) {
            return None;
        }
        match part {
            Part::Node(index) | Part::Port(index) => {
                let (mut copied, name) = self.with_node(cx, recipe, self.free_spot(self.layout.nodes[index]));
                copied.nodes[&name] = Node { canvas: copied.nodes[&name].canvas, ..recipe.nodes[index].clone() };
                Some(("duplicate a node", copied))
            }
            Part::Link(index) => {
                let mut copied = recipe.clone();
                copied.links.push(recipe.links[index].clone());
                cx.select(level.field("links").index(recipe.links.len()));
                Some(("duplicate a link", copied))
            }
            Part::Rule(_) => None,
        }
    }

    fn show_menu(&self, ui: &mut Ui, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        let (part, at) = self.menu;
        let Some(part) = part else {
            return ui.button("Add a node here").clicked().then(|| ("add a node", self.with_node(cx, recipe, at).0));
        };
        let mut changed = recipe.clone();
        let label = match part {
            Part::Node(index) | Part::Port(index) => {
                for (text, end) in [("Make it the start", &mut changed.start), ("Make it the goal", &mut changed.goal)]
                {
                    if ui.button(text).clicked() {
                        name(recipe, index).clone_into(end);
                    }
                }
                let is_end = [&recipe.start, &recipe.goal].iter().any(|end| *end == name(recipe, index));
                if !is_end {
                    optional(ui, &mut changed.nodes.get_index_mut(index)?.1.chance);
                    if ui.button("Add an alternative").clicked() {
                        return Some(("add an alternative", self.with_alternative(cx, recipe, index)));
                    }
                }
                "change a node"
            }
            Part::Rule(_) => "change a rule",
            Part::Link(index) => {
                let link = changed.links.get_mut(index)?;
                if ui.button("Turn it round").clicked() {
                    std::mem::swap(&mut link.from, &mut link.to);
                }
                if ui.button(if link.lock.is_some() { "Unlock it" } else { "Lock it" }).clicked() {
                    link.lock = link.lock.is_none().then(|| Lock { key: "key".into(), key_in: None });
                }
                ui.checkbox(&mut link.one_way, "One way");
                optional(ui, &mut link.chance);
                "change a link"
            }
        };
        ui.separator();
        if ui.button("Delete").clicked() {
            return self.remove(cx, recipe, part);
        }
        (changed != *recipe).then(|| (label, self.pinned(&changed)))
    }

    fn remove(&self, cx: &mut Cx<'_>, recipe: &Recipe, part: Part) -> Change {
        let (place, mut recipe) = (self.place(part, &cx.item_place(), recipe), recipe.clone());
        match (place.key_at(2)?, place.index_at(3)) {
            ("links", Some(index)) => drop(recipe.links.remove(index)),
            ("branches", Some(index)) => drop(recipe.branches.remove(index)),
            ("specials", Some(index)) => drop(recipe.specials.remove(index)),
            ("props", _) => drop(recipe.props.shift_remove(place.key_at(3)?)),
            ("special", _) => recipe.special = None,
            ("joins", _) => recipe.joins = None,
            _ => {
                cx.delete(vec![place]);
                return None;
            }
        }
        cx.select(place.prefix(3));
        Some((if matches!(part, Part::Link(_)) { "remove a link" } else { "remove a rule" }, recipe))
    }
}

/// A tick box between certain and even odds.
fn optional(ui: &mut Ui, chance: &mut f64) {
    let mut is_optional = *chance < 1.0;
    if ui.checkbox(&mut is_optional, "Optional").changed() {
        *chance = if is_optional { 0.5 } else { 1.0 };
    }
}

//! What the keys and the menu of a right click do to the graph.

use egui::{Pos2, Ui, pos2, vec2};
use locolib::geometry::Rect;
use locolib::level::{Link, Lock, Node, Recipe};
use locolib::project::edit::{GraphParts, starter};
use locolib::rooms::edit::{Motion, between};

use super::layout::NODE;
use super::part::{Change, Part, STEP, name, on_grid, selected_nodes};
use super::{RecipeView, is_level};
use crate::widgets::nudge;
use crate::{Command, Cx, Place, Selection};

impl RecipeView {
    /// The recipe with a new, selected node, and that node's name.
    pub(super) fn with_node(&self, cx: &mut Cx<'_>, recipe: &Recipe, at: Pos2) -> (Recipe, String) {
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
            if !self.layout.nodes.iter().any(|node| covers(node, wanted)) {
                break;
            }
            wanted -= vec2(0.0, NODE.y + STEP);
        }
        wanted
    }

    pub(super) fn run_commands(&mut self, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        if cx.command(Command::AddNode) {
            let spot = self.free_spot(pos2(self.camera.centre.x as f32, self.camera.centre.y as f32));
            return Some(("add a node", self.with_node(cx, recipe, spot).0));
        }
        if is_level(cx) && cx.command(Command::AddBranches) {
            let mut changed = recipe.clone();
            changed.branches.push(starter::branches(cx.project, &recipe.links));
            cx.reveal(cx.item_place().field("branches").index(recipe.branches.len()));
            return Some(("add branches", changed));
        }
        let (mut parts, level) = (cx.selection.graph_parts(), cx.item_place());
        if cx.command(Command::SelectAll) {
            let all =
                GraphParts { nodes: recipe.nodes.keys().cloned().collect(), links: (0..recipe.links.len()).collect() };
            cx.select(Selection::of_graph_parts(&level, &all));
        }
        parts.nodes.retain(|name| recipe.nodes.contains_key(name));
        parts.links.retain(|&index| index < recipe.links.len());
        if parts == GraphParts::default() {
            let rule = self.selected_rule(cx.selection).filter(|_| cx.command(Command::Delete))?;
            return self.remove_rule(cx, recipe, rule);
        }
        let is_one_node = parts.nodes.len() == 1 && parts.links.is_empty();
        if is_one_node && cx.command(Command::Rename) {
            cx.reveal(cx.selection.prefix(4).field("name"));
        }
        if cx.command(Command::Delete) {
            // One node goes as any named thing does, after a look at what uses it.
            if is_one_node {
                cx.delete(vec![cx.selection.prefix(4)]);
                return None;
            }
            let mut changed = self.pinned(recipe);
            parts.remove(&mut changed);
            cx.select(level.field(if parts.nodes.is_empty() { "links" } else { "nodes" }));
            return Some((if cx.selection.is_several() { "remove nodes and links" } else { "remove a link" }, changed));
        }
        if cx.command(Command::Duplicate) {
            let mut changed = self.pinned(recipe);
            cx.select(Selection::of_graph_parts(&level, &parts.duplicate(&mut changed)));
            return Some(("duplicate nodes and links", changed));
        }
        self.arrange(cx, recipe)
    }

    /// Nudges, rotates or flips the places of the selected nodes.
    fn arrange(&mut self, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        let nodes = selected_nodes(cx, recipe);
        let place = |&index: &usize| [self.layout.nodes[index].x, self.layout.nodes[index].y].map(f64::from);
        let Rect { min, max } = Rect::around(nodes.iter().map(|index| place(index).into()))?;
        let middle = between(min, max, 0.5);
        let mut motion = nudge(cx).map(|by| Motion::shift(by.map(|steps| steps * f64::from(STEP))));
        let others = [
            (Command::TurnLeft, Motion::turn(middle, 90.0)),
            (Command::TurnRight, Motion::turn(middle, -90.0)),
            (Command::FlipAcross, Motion::scale(middle, [-1.0, 1.0])),
            (Command::FlipOver, Motion::scale(middle, [1.0, -1.0])),
        ];
        for (command, other) in others.into_iter().filter(|_| nodes.len() > 1) {
            motion = motion.or(cx.command(command).then_some(other));
        }
        let (motion, mut moved) = (motion?, self.pinned(recipe));
        nodes.iter().for_each(|index| moved.nodes[*index].canvas = Some(motion.apply(place(index))));
        self.camera.follows = false;
        Some(("move nodes", moved))
    }

    pub(super) fn show_menu(&self, ui: &mut Ui, cx: &mut Cx<'_>, recipe: &Recipe) -> Change {
        let (part, at) = self.menu;
        let Some(part) = part else {
            let adds = ui.button("Add a node here").clicked();
            if ui.button(Command::Paste.title()).clicked() {
                cx.run(Command::Paste);
            }
            return adds.then(|| ("add a node", self.with_node(cx, recipe, at).0));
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
        let commands = [Command::Cut, Command::Copy, Command::Duplicate, Command::Delete];
        for command in commands.into_iter().skip(if matches!(part, Part::Rule(_)) { 3 } else { 0 }) {
            if ui.button(command.title()).clicked() {
                cx.run(command);
            }
        }
        (changed != *recipe).then(|| (label, self.pinned(&changed)))
    }

    fn remove_rule(&self, cx: &mut Cx<'_>, recipe: &Recipe, part: Part) -> Change {
        let (place, mut recipe) = (self.place(part, &cx.item_place(), recipe), recipe.clone());
        match (place.key_at(2)?, place.index_at(3)) {
            ("branches", Some(index)) => drop(recipe.branches.remove(index)),
            ("specials", Some(index)) => drop(recipe.specials.remove(index)),
            ("props", _) => drop(recipe.props.shift_remove(place.key_at(3)?)),
            ("special", _) => recipe.special = None,
            ("joins", _) => recipe.joins = None,
            _ => return None,
        }
        cx.select(place.prefix(3));
        Some(("remove a rule", recipe))
    }
}

/// A tick box between certain and even odds.
fn optional(ui: &mut Ui, chance: &mut f64) {
    let mut is_optional = *chance < 1.0;
    if ui.checkbox(&mut is_optional, "Optional").changed() {
        *chance = if is_optional { 0.5 } else { 1.0 };
    }
}

//! Writes pieces out in the recipes that use them, so that the generator sees one plain graph.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::model::Project;
use super::piece::GraphPiece;
use crate::level::{Link, Lock, Node, Recipe};
use crate::problem::{Path, Problems, Segment};
use crate::{Name, Named};

/// A recipe with its pieces written out, which knows where each part was written.
///
/// The node `hall` of a piece that the node `vault` stands for is `vault.hall`. The recipe's own links keep their
/// indices, and those of its pieces follow.
#[derive(Clone, Debug, PartialEq)]
pub struct FlatRecipe<'a> {
    /// What the generator compiles.
    pub recipe: Cow<'a, Recipe>,
    level: Name,
    /// For each node of a piece, its place there and, for the piece's start, the node that stands for the piece.
    nodes: BTreeMap<String, (Path, Option<String>)>,
    /// The place of each link after the recipe's own.
    links: Vec<Path>,
}

/// The fields that a piece's start takes from the node which stands for the piece.
const ODDS: [&str; 3] = ["chance", "choice", "weight"];

impl<'a> FlatRecipe<'a> {
    /// Where a place in this recipe, such as `levels.floor.links[7].run`, is written in the project.
    pub fn written_at(&self, place: &Path) -> Path {
        let [Segment::Key(section), Segment::Key(level), Segment::Key(field), entry, rest @ ..] = &place.0[..] else {
            return place.clone();
        };
        let is_odds = matches!(rest, [Segment::Key(field)] if ODDS.contains(&field.as_str()));
        let written = match (field.as_str(), entry) {
            _ if section != "levels" || *level != self.level => None,
            ("nodes", Segment::Key(name)) => self.nodes.get(name.as_str()).map(|(own, user)| match user {
                Some(user) if is_odds => Path::section("levels").key(level).field("nodes").key(user),
                _ => own.clone(),
            }),
            ("links", Segment::Index(index)) => (index + self.links.len())
                .checked_sub(self.recipe.links.len())
                .and_then(|at| self.links.get(at))
                .cloned(),
            _ => None,
        };
        written.map_or_else(|| place.clone(), |written| Path([&written.0, rest].concat()))
    }

    /// It need not borrow from the project.
    pub fn into_owned(self) -> FlatRecipe<'static> {
        let Self { recipe, level, nodes, links } = self;
        FlatRecipe { recipe: Cow::Owned(recipe.into_owned()), level, nodes, links }
    }

    /// Moves problems to where they can be mended. One that moves into a piece names the level that has it.
    pub(super) fn locate(&self, problems: &mut Problems) {
        for problem in problems.0.iter_mut().filter(|_| !self.nodes.is_empty()) {
            let written = self.written_at(&problem.path);
            if written.0.first() != problem.path.0.first() {
                problem.message = format!("in the level `{}`, {}", self.level, problem.message);
            }
            problem.path = written;
        }
    }

    /// Adds the nodes and links of the piece that `user` stands for. `Err` holds a name that is taken.
    fn write_out(&mut self, name: &str, user: &Node, at: &Path, piece: &GraphPiece) -> Result<(), String> {
        let recipe = self.recipe.to_mut();
        for (own, node) in &piece.nodes {
            let mut node = Node { no_keys: node.no_keys || user.no_keys, canvas: None, ..node.clone() };
            if *own == piece.start {
                (node.chance, node.choice, node.weight) = (user.chance, user.choice.clone(), user.weight);
            } else if !node.choice.is_empty() {
                node.choice = within(name, &node.choice);
            }
            if recipe.nodes.insert(within(name, own), node).is_some() {
                return Err(within(name, own));
            }
            let user = (*own == piece.start).then(|| name.to_owned());
            self.nodes.insert(within(name, own), (at.field("nodes").key(own), user));
        }
        // A key that lies in the piece is this use's own. Any other is the level's.
        let locks = piece.links.iter().filter_map(|link| link.lock.as_ref());
        let own_keys: BTreeSet<_> = locks.filter(|lock| lock.key_in.is_some()).map(|lock| &lock.key).collect();
        for (index, link) in piece.links.iter().enumerate() {
            let lock = link.lock.as_ref().map(|Lock { key, key_in }| Lock {
                key: if own_keys.contains(key) { within(name, key) } else { key.clone() },
                key_in: key_in.as_ref().map(|home| within(name, home)),
            });
            recipe.links.push(Link {
                from: within(name, &link.from),
                to: within(name, &link.to),
                lock,
                ..link.clone()
            });
            self.links.push(at.field("links").index(index));
        }
        Ok(())
    }
}

fn within(user: &str, name: &str) -> String {
    format!("{user}.{name}")
}

impl Project {
    /// The recipe called `level`, with the pieces that it uses written out.
    pub fn flat_recipe(&self, level: &str) -> Result<FlatRecipe<'_>, Problems> {
        let mut problems = Problems::default();
        let Some(recipe) = problems.check_name(Path::section("levels"), "level", level, &self.levels) else {
            return Err(problems);
        };
        let used: BTreeSet<&str> = recipe.nodes.values().filter_map(|node| node.piece.as_deref()).collect();
        let faulty = used.into_iter().filter(|name| !self.check_piece(name, &mut problems)).collect();
        let flat = self.flatten(level, recipe, &faulty, &mut problems);
        flat.ok_or_else(|| problems.into_result().err().unwrap_or_default())
    }

    /// Checks every piece, and gives each recipe that can be written out.
    pub(super) fn flat_recipes(&self, problems: &mut Problems) -> Named<FlatRecipe<'_>> {
        let faulty = self.pieces.names().filter(|name| !self.check_piece(name, problems)).collect();
        let mut flat = Named::default();
        for (name, recipe) in &self.levels {
            if let Some(recipe) = self.flatten(name, recipe, &faulty, problems) {
                flat.set(name, recipe);
                continue;
            }
            // A fault in a piece must not hide those of the level's own fields.
            let (at, mut own) = (Path::section("levels").key(name), Problems::default());
            crate::level::check_fields(&at, self.kit(), recipe, &mut own);
            let is_of_piece = |place: &Path| place.0.len() == 5 && place.0.ends_with(&Path::section("piece").0);
            problems.0.extend(own.0.into_iter().filter(|problem| !is_of_piece(&problem.path)));
        }
        flat
    }

    /// Whether a piece is free of the errors that show without a level.
    fn check_piece(&self, name: &str, problems: &mut Problems) -> bool {
        let Some(piece) = self.pieces.get(name) else { return true };
        let (at, before) = (Path::section("pieces").key(name), problems.len());
        for (name, _) in piece.nodes.iter().filter(|(_, node)| node.piece.is_some()) {
            let remedy = "use the two pieces side by side in the level";
            problems.error(at.field("nodes").key(name).field("piece"), "a piece cannot hold a piece", remedy);
        }
        if problems.len() == before {
            // Its warnings depend on the level's pacing, so each level that uses it gives them.
            let mut found = Problems::default();
            crate::level::check_fields(&at, self.kit(), &piece.clone().into(), &mut found);
            problems.0.extend(found.errors().cloned());
        }
        problems.len() == before
    }

    fn flatten<'a>(
        &self,
        level: &str,
        recipe: &'a Recipe,
        faulty: &BTreeSet<&str>,
        problems: &mut Problems,
    ) -> Option<FlatRecipe<'a>> {
        let (at, before) = (Path::section("levels").key(level).field("nodes"), problems.len());
        let leaving: BTreeSet<&str> = recipe.links.iter().map(|link| link.from.as_str()).collect();
        let mut uses = BTreeMap::new();
        for (name, node) in &recipe.nodes {
            let Some(piece_name) = node.piece.as_deref() else { continue };
            if let Some(piece) = problems.check_name(at.key(name).field("piece"), "piece", piece_name, &self.pieces) {
                check_user(&at.key(name), node, piece, leaving.contains(name.as_str()), problems);
                uses.insert(name.as_str(), (node, piece_name, piece));
            }
        }
        let parts: usize = uses.values().map(|(.., piece)| piece.nodes.len().max(piece.links.len() / 2)).sum();
        if parts > Recipe::MAX_NODES {
            let message = format!("its pieces come to more than the {} nodes that a level may have", Recipe::MAX_NODES);
            problems.error(at.clone(), message, "split it into several levels");
        }
        if problems.len() > before || uses.values().any(|(_, piece, _)| faulty.contains(piece)) {
            return None;
        }
        let (recipe, level) = (Cow::Borrowed(recipe), level.into());
        let mut flat = FlatRecipe { recipe, level, nodes: BTreeMap::new(), links: Vec::new() };
        if !uses.is_empty() {
            redirect(flat.recipe.to_mut(), |name| Some(uses.get(name)?.2));
        }
        for (name, (user, piece_name, piece)) in uses {
            if let Err(taken) = flat.write_out(name, user, &Path::section("pieces").key(piece_name), piece) {
                let message = format!("a node of its piece gets the name `{taken}`, which another node has");
                problems.error(at.key(name), message, "rename one of the two");
                return None;
            }
        }
        Some(flat)
    }
}

/// Takes out the nodes that stand for pieces, and makes each mention of one name that piece's start or its goal.
fn redirect<'a>(recipe: &mut Recipe, piece_at: impl Fn(&str) -> Option<&'a GraphPiece>) {
    let enter = |name: &mut String| piece_at(name).into_iter().for_each(|piece| *name = within(name, &piece.start));
    let leave = |name: &mut String| piece_at(name).into_iter().for_each(|piece| *name = within(name, &piece.goal));
    recipe.nodes.retain(|_, node| node.piece.is_none());
    enter(&mut recipe.start);
    leave(&mut recipe.goal);
    for link in &mut recipe.links {
        leave(&mut link.from);
        enter(&mut link.to);
    }
    let locks = recipe.links.iter_mut().map(|link| &mut link.lock);
    let locks = locks.chain(recipe.branches.iter_mut().map(|rule| &mut rule.lock));
    locks.flatten().filter_map(|lock| lock.key_in.as_mut()).for_each(leave);
}

/// Checks a node that stands for a piece.
fn check_user(at: &Path, node: &Node, piece: &GraphPiece, is_left: bool, problems: &mut Problems) {
    let of_a_room = [
        ("type", !node.room_type.is_empty()),
        ("encounter", node.encounter.is_some()),
        ("elevation", node.elevation.is_some()),
        ("properties", !node.properties.is_empty()),
    ];
    for (field, _) in of_a_room.into_iter().filter(|&(_, is_set)| is_set) {
        let message = format!("a node that stands for a piece has no `{field}`");
        problems.error(at.field(field), message, "remove it, and set it on the piece's own nodes");
    }
    // Without its start, the rest of the piece would still hang on the links that leave it.
    if (node.chance < 1.0 || !node.choice.is_empty()) && is_left && piece.start != piece.goal {
        problems.error(
            at.field(if node.choice.is_empty() { "chance" } else { "choice" }),
            "links can leave an optional piece only at its start",
            "make the piece's start its goal too, or remove the links that leave it",
        );
    }
}

//! Checks a recipe and compiles it into indices and tables, so that the search never sees a name.

mod catalogue;
mod feasible;
mod fields;
mod order;
mod planar;
mod rules;

use std::sync::Arc;

pub(crate) use catalogue::{Catalogue, Choice};
pub(crate) use order::{Leg, Stage, Way, order};
pub(crate) use rules::{Demand, Rules};

use super::keys::Maze;
use super::{Constraint, Dressing, Frozen, Recipe};
use crate::problem::{Path, Problems};
use crate::rooms::{Group, Kit, Room, Shape};
use crate::{Name, Named, Property};

/// Room types with weights of at most 1, none of them 0.
pub(crate) type Weights = Vec<(usize, f64)>;

#[derive(Clone, Debug)]
pub(crate) struct NodeSpec {
    pub name: Name,
    pub room_type: usize,
    /// How many links arrive and leave.
    pub needs: [u32; 2],
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug)]
pub(crate) struct LinkSpec {
    pub from: usize,
    pub to: usize,
    pub length: [u32; 2],
    /// The run's passive types, then its aggressive ones.
    pub types: [Weights; 2],
    pub lock: Name,
    pub one_way: bool,
}

impl LinkSpec {
    pub fn types_in(&self, group: Group) -> &Weights {
        &self.types[group as usize]
    }

    pub fn all_types(&self) -> impl Iterator<Item = usize> + Clone {
        self.types.iter().flatten().map(|&(room_type, _)| room_type)
    }

    /// Whether two seeds can plan it differently.
    pub fn varies(&self) -> bool {
        self.length[0] < self.length[1] || (self.length[1] > 0 && self.all_types().count() > 1)
    }
}

/// Everything about a recipe that does not depend on the seed.
#[derive(Clone)]
pub(crate) struct Blueprint {
    pub name: Name,
    pub recipe: Recipe,
    pub tolerance: f64,
    pub catalogue: Catalogue,
    /// The start first, then as the links mention them, so that their names do not matter.
    pub nodes: Vec<NodeSpec>,
    pub goal: usize,
    /// Whether no node has more than two links.
    pub is_line: bool,
    pub links: Vec<LinkSpec>,
    /// About how many rooms a plan has.
    pub typical_rooms: u64,
    pub specials: Weights,
    pub order: Vec<Stage>,
    pub rules: Rules,
    pub maze: Maze,
    pub custom: Vec<Arc<dyn Constraint>>,
    pub dressing: Option<Arc<dyn Dressing>>,
}

/// Checks every room, recipe and frozen level.
pub(crate) fn validate(kit: Kit<'_>, levels: &Named<Recipe>, frozen: &Named<Frozen>, problems: &mut Problems) {
    let Some(tolerance) = kit.checked_tolerance(problems) else { return };
    let shapes = kit.validate(tolerance, problems);
    for (name, recipe) in levels {
        let shape = |room: &str, _: &Room, _: &mut Problems| shapes[kit.rooms.get_index_of(room)?].clone();
        Blueprint::compile(kit, tolerance, name, recipe, shape, problems);
    }
    for (name, level) in frozen {
        level.validate(&Path::section("frozen").key(name), kit, problems);
    }
}

impl Blueprint {
    /// Checks the recipe and only the rooms that it can use.
    pub fn new(kit: Kit<'_>, name: &str, recipe: &Recipe) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let blueprint = kit.checked_tolerance(&mut problems).and_then(|tolerance| {
            let shape = |name: &str, room: &Room, problems: &mut Problems| kit.compile(name, room, tolerance, problems);
            Self::compile(kit, tolerance, name, recipe, shape, &mut problems)
        });
        blueprint.ok_or_else(|| problems.into_result().err().unwrap_or_default())
    }

    fn compile(
        kit: Kit<'_>,
        tolerance: f64,
        name: &str,
        recipe: &Recipe,
        shape: impl FnMut(&str, &Room, &mut Problems) -> Option<Shape>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let at = Path::section("levels").key(name);
        let before = problems.len();
        fields::check(&at, kit, recipe, problems);
        let areas = rules::check(&at.field("constraints"), kit, &recipe.constraints, tolerance, problems);
        let catalogue = Catalogue::new(kit, recipe, tolerance, shape, problems)?;
        if problems.has_errors_since(before) {
            return None;
        }

        let mut names = indexmap::IndexSet::from([recipe.start.as_str()]);
        names.extend(recipe.links.iter().flat_map(|link| [link.from.as_str(), link.to.as_str()]));
        names.extend(recipe.nodes.names());
        let node = |name: &&str| {
            let node = &recipe.nodes[*name];
            let room_type = catalogue.type_named(&node.room_type)?;
            Some(NodeSpec { name: (*name).into(), room_type, needs: [0, 0], properties: node.properties.to_list() })
        };
        let mut nodes: Vec<_> = names.iter().map(node).collect::<Option<_>>()?;
        let mut links = Vec::with_capacity(recipe.links.len());
        for link in &recipe.links {
            let (from, to) = (names.get_index_of(link.from.as_str())?, names.get_index_of(link.to.as_str())?);
            nodes[from].needs[1] += 1;
            nodes[to].needs[0] += 1;
            let types =
                |group| link.run.as_ref().map(|run| catalogue.weights(&run.types, Some(group))).unwrap_or_default();
            links.push(LinkSpec {
                from,
                to,
                length: link.run.as_ref().map_or([0, 0], |run| run.length),
                types: [Group::Passive, Group::Aggressive].map(types),
                lock: link.lock.as_ref().map(|lock| lock.key.as_str().into()).unwrap_or_default(),
                one_way: link.one_way,
            });
        }
        let goal = names.get_index_of(recipe.goal.as_str())?;
        let mut blueprint = Self {
            name: name.into(),
            recipe: recipe.clone(),
            tolerance,
            specials: recipe
                .special
                .as_ref()
                .map(|special| catalogue.weights(&special.types, None))
                .unwrap_or_default(),
            order: Vec::new(),
            rules: Rules::new(&recipe.constraints, &catalogue, areas, tolerance),
            maze: Maze::new(recipe, &links, goal, |name| names.get_index_of(name)),
            custom: Vec::new(),
            is_line: nodes.iter().all(|node| node.needs[0] + node.needs[1] <= 2),
            typical_rooms: nodes.len() as u64
                + links.iter().map(|link| u64::from(link.length[0] + link.length[1]) / 2).sum::<u64>(),
            dressing: None,
            catalogue,
            nodes,
            goal,
            links,
        };
        feasible::check(&at, &blueprint, problems);
        if problems.has_errors_since(before) {
            return None;
        }
        let way =
            |link: &LinkSpec| Way { ends: [link.from, link.to], doors: 1 + (link.length[0] + link.length[1]) / 2 };
        let standing: Vec<_> = (0..blueprint.nodes.len()).map(|node| node == 0).collect();
        blueprint.order = order(&blueprint.links.iter().map(way).collect::<Vec<_>>(), standing);
        Some(blueprint)
    }

    /// The most special rooms that a level may have.
    pub fn max_specials(&self) -> usize {
        self.recipe.special.as_ref().map_or(0, |special| special.max.unwrap_or(u32::MAX) as usize)
    }

    /// Whether a special room can be this template.
    pub fn can_be_special(&self, template: usize) -> bool {
        self.max_specials() > 0
            && self.specials.iter().any(|&(room_type, _)| self.catalogue.serves(template, room_type))
    }
}

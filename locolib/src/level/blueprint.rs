//! A recipe, checked and compiled: everything that does not depend on the seed.

use std::sync::Arc;

use super::check::{self, Parts};
use super::compile::{Catalogue, Extras, Graph, Menus, Rules};
use super::frozen::Frozen;
use super::reach::Reach;
use super::recipe::Recipe;
use super::topology::{Outcome, Topologies, Topology};
use crate::problem::{Path, Problems};
use crate::random::Random;
use crate::rooms::{Kit, Room, Shape};
use crate::{Name, Named};

pub(crate) struct Blueprint {
    pub name: Name,
    pub recipe: Recipe,
    pub catalogue: Catalogue,
    pub menus: Menus,
    pub graph: Graph,
    pub rules: Rules,
    pub extras: Extras,
    pub reach: Reach,
    /// The topology of every seed, unless the recipe has optional parts.
    fixed: Option<Arc<Topology>>,
    topologies: Topologies,
}

/// Checks every room, recipe and frozen level.
pub(crate) fn validate<'a>(
    kit: Kit<'_>,
    levels: impl Iterator<Item = (&'a str, &'a Recipe)>,
    frozen: &Named<Frozen>,
    problems: &mut Problems,
) {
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
        let mut blueprint = blueprint.ok_or_else(|| problems.into_result().err().unwrap_or_default())?;
        if !blueprint.graph.varies() {
            blueprint.fixed = Some(blueprint.topology_of(Outcome::whole(&blueprint.graph)));
        }
        Ok(blueprint)
    }

    fn compile(
        kit: Kit<'_>,
        tolerance: f64,
        name: &str,
        recipe: &Recipe,
        shape: impl FnMut(&str, &Room, &mut Problems) -> Option<Shape>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (at, before) = (Path::section("levels").key(name), problems.len());
        check::fields(&at, kit, recipe, problems);
        let keep_out = check::constraints(&at.field("constraints"), kit, &recipe.constraints, tolerance, problems);
        let mut recipe = recipe.clone();
        recipe.constraints.uses.extend(recipe.uses.drain(..));
        let catalogue = Catalogue::new(kit, &recipe, tolerance, shape, problems)?;
        if problems.has_errors_since(before) {
            return None;
        }
        let mut menus = Menus::default();
        let graph = Graph::new(&recipe, &catalogue, &mut menus)?;
        let extras = Extras::new(&recipe, &catalogue, &graph, &mut menus);
        let rules = Rules::new(&recipe, &catalogue, keep_out);
        let parts = Parts {
            recipe: &recipe,
            catalogue: &catalogue,
            menus: &menus,
            graph: &graph,
            rules: &rules,
            extras: &extras,
        };
        check::feasibility(&at, parts, problems);
        (!problems.has_errors_since(before)).then(|| Self {
            name: name.into(),
            recipe,
            reach: Reach::new(&catalogue, &menus),
            fixed: None,
            topologies: Topologies::default(),
            catalogue,
            menus,
            graph,
            rules,
            extras,
        })
    }

    /// The nodes and links that a seed has.
    pub fn expand(&self, seed: u64) -> Arc<Topology> {
        let draw = || self.topology_of(Outcome::draw(&self.graph, &mut Random::new(seed, "expand")));
        self.fixed.clone().unwrap_or_else(draw)
    }

    /// About how many rooms a level has, but for its special ones.
    pub fn typical_rooms(&self) -> usize {
        let in_branches: usize = self.extras.branches.iter().map(|rule| rule.count[1] * rule.length[1]).sum();
        self.expand(0).typical_rooms + in_branches
    }

    pub fn topology_of(&self, outcome: Outcome) -> Arc<Topology> {
        self.topologies.get(outcome, |outcome| Topology::new(outcome, &self.graph, &self.catalogue, &self.menus, &[]))
    }
}

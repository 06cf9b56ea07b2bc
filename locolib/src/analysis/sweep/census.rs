//! What a sweep needs to know of a recipe and its kit, looked up once.

use super::structure::Chances;
use super::weights::Servings;
use crate::Name;
use crate::level::Generator;
use crate::rooms::Group;

pub(super) struct Census<'a> {
    pub generator: &'a Generator,
    /// For each room, whether each door is an exit.
    pub exits: Vec<Vec<bool>>,
    /// For each link, its run.
    pub runs: Vec<RunCensus>,
    /// For each rule of branches, whether pacing has two groups to choose from.
    pub paced_branches: Vec<bool>,
    pub servings: Servings,
    pub chances: Chances,
}

pub(super) struct RunCensus {
    /// Each type that can be drawn, with its group and its share of that group.
    pub types: Vec<(Name, Group, f64)>,
    /// Whether pacing has two groups to choose from.
    pub is_paced: bool,
}

impl<'a> Census<'a> {
    pub fn new(generator: &'a Generator) -> Self {
        let blueprint = generator.blueprint();
        let (catalogue, links) = (&blueprint.catalogue, &blueprint.graph.links);
        let shapes = catalogue.templates.iter().map(|template| catalogue.shape(template.variant));
        let runs = links.iter().map(|link| {
            let menu = &blueprint.menus[link.menu];
            let shares = menu.tables.iter().flat_map(|group| {
                let sum: f64 = group.iter().map(|&(_, weight)| weight).sum();
                group.iter().map(move |&(index, weight)| (&catalogue.types[index], weight / sum))
            });
            let mut types: Vec<_> = shares.map(|(spec, share)| (spec.name.clone(), spec.group, share)).collect();
            types.sort_by(|a, b| a.0.cmp(&b.0));
            RunCensus { types, is_paced: menu.is_paced() }
        });
        Self {
            generator,
            exits: shapes.map(|shape| shape.ports.iter().map(|port| port.serves(true)).collect()).collect(),
            runs: runs.collect(),
            paced_branches: blueprint
                .extras
                .branches
                .iter()
                .map(|rule| blueprint.menus[rule.menu].is_paced())
                .collect(),
            servings: Servings::new(generator),
            chances: Chances::new(generator.recipe()),
        }
    }
}

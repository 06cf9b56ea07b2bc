//! A recipe's constraints, compiled.

use super::catalogue::Catalogue;
use crate::Curve;
use crate::geometry::{Aabb, Collider, Vector, direction};
use crate::level::ids::{IndexVec, RoomTypeId, TemplateId};
use crate::level::recipe::{Recipe, Uses};

/// What a rule on counts is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Template(TemplateId),
    Type(RoomTypeId),
}

/// A template or a type must appear `count` times within a range of depths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub subject: Subject,
    pub count: usize,
    pub depth: [u32; 2],
}

impl Demand {
    pub fn covers(&self, depth: u32) -> bool {
        (self.depth[0]..=self.depth[1]).contains(&depth)
    }

    pub fn is_met_by(&self, room_type: RoomTypeId, template: TemplateId, depth: u32) -> bool {
        self.covers(depth) && [Subject::Type(room_type), Subject::Template(template)].contains(&self.subject)
    }

    /// Whether a room of this type can be what is demanded.
    pub fn suits(&self, catalogue: &Catalogue, room_type: RoomTypeId) -> bool {
        match self.subject {
            Subject::Template(template) => catalogue.serves(template, room_type),
            Subject::Type(wanted) => wanted == room_type,
        }
    }

    pub fn name<'a>(&self, catalogue: &'a Catalogue) -> &'a crate::Name {
        match self.subject {
            Subject::Template(template) => &catalogue.templates[template].name,
            Subject::Type(room_type) => &catalogue.types[room_type].name,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Whether anything but its weight and its doors decides if a template may stand in a slot.
    pub limits_templates: bool,
    /// Whether there are rules on the counts or the neighbours of types.
    pub limits_types: bool,
    /// Whether a room that gets another depth may break a rule.
    pub reads_depth: bool,
    /// Whether there is a rule on where rooms stand.
    pub limits_space: bool,
    pub no_repeat: bool,
    pub max_uses: IndexVec<TemplateId, u32>,
    pub max_type_uses: IndexVec<RoomTypeId, u32>,
    /// By type, those that it never shares a door with, sorted.
    apart: IndexVec<RoomTypeId, Vec<RoomTypeId>>,
    pub depth_weights: IndexVec<TemplateId, Curve>,
    /// The narrowest range of depths first.
    pub demands: Vec<Demand>,
    pub bounds: Option<Aabb>,
    pub elevation: Option<[f64; 2]>,
    /// Each with the elevations that it fills.
    pub keep_out: Vec<(Collider, [f64; 2])>,
    pub gap: f64,
    /// A direction and its strength.
    pub heading: Option<(Vector, f64)>,
    /// By type, whether no key is hidden in it.
    pub no_keys: IndexVec<RoomTypeId, bool>,
}

impl Rules {
    pub fn new(recipe: &Recipe, catalogue: &Catalogue, keep_out: Vec<(Collider, [f64; 2])>) -> Self {
        let constraints = &recipe.constraints;
        let templates = catalogue.templates.iter().map(|template| template.name.as_str());
        let types = catalogue.types.iter().map(|spec| spec.name.as_str());
        let max = |uses: Option<&Uses>| uses.and_then(|uses| uses.max).unwrap_or(u32::MAX);
        let refuses = |own: &str, other: &str| constraints.neighbours.get(own).is_some_and(|rule| !rule.allows(other));
        let apart = |own: &str| {
            let others = catalogue.types.iter_enumerated().filter(|_| !constraints.neighbours.is_empty());
            others
                .filter(|(_, other)| refuses(own, &other.name) || refuses(&other.name, own))
                .map(|(id, _)| id)
                .collect()
        };
        let limits_types = !constraints.type_uses.is_empty() || !constraints.neighbours.is_empty();
        let reads_depth = !constraints.depth_weights.is_empty() || !constraints.required.is_empty();
        let elevation = recipe.elevation.is_some() || recipe.nodes.values().any(|node| node.elevation.is_some());
        Self {
            limits_templates: limits_types || reads_depth || constraints.no_repeat || !constraints.uses.is_empty(),
            limits_types,
            reads_depth,
            limits_space: elevation || constraints.bounds.is_some() || !keep_out.is_empty() || constraints.gap > 0.0,
            no_repeat: constraints.no_repeat,
            max_uses: templates.clone().map(|name| max(constraints.uses.get(name))).collect(),
            max_type_uses: types.clone().map(|name| max(constraints.type_uses.get(name))).collect(),
            apart: types.clone().map(apart).collect(),
            depth_weights: templates
                .map(|name| constraints.depth_weights.get(name).cloned().unwrap_or_default())
                .collect(),
            demands: demands(recipe, catalogue),
            bounds: constraints.bounds.map(|rect| Aabb { min: rect.min.into(), max: rect.max.into() }),
            elevation: recipe.elevation,
            keep_out,
            // Rooms that are exactly the gap apart must not fail by rounding.
            gap: (constraints.gap - catalogue.tolerance / 2.0).max(constraints.gap / 2.0),
            heading: constraints.heading.as_ref().map(|heading| (direction(heading.degrees), heading.strength)),
            no_keys: types.map(|name| constraints.no_keys.iter().any(|listed| listed == name)).collect(),
        }
    }

    /// Whether rooms of these two types must not share a door.
    #[inline]
    pub fn keeps_apart(&self, a: RoomTypeId, b: RoomTypeId) -> bool {
        self.apart[a].binary_search(&b).is_ok()
    }

    #[inline]
    pub fn depth_weight(&self, template: TemplateId, depth: u32) -> f64 {
        self.depth_weights[template].at(depth.into())
    }
}

fn demands(recipe: &Recipe, catalogue: &Catalogue) -> Vec<Demand> {
    const ANY_DEPTH: [u32; 2] = [0, u32::MAX];
    let constraints = &recipe.constraints;
    let template = |name: &str| catalogue.template_named(name).map(Subject::Template);
    let required = constraints.required.iter().map(|required| (template(&required.room), 1, required.depth));
    let of_rooms = constraints.uses.sorted().into_iter().map(|(name, uses)| (template(name), uses.min, ANY_DEPTH));
    let of_types = constraints.type_uses.sorted().into_iter();
    let of_types = of_types.map(|(name, uses)| (catalogue.type_named(name).map(Subject::Type), uses.min, ANY_DEPTH));
    let all = required.chain(of_rooms).chain(of_types).filter(|&(_, count, _)| count > 0);
    let mut demands: Vec<_> = all
        .filter_map(|(subject, count, depth)| Some(Demand { subject: subject?, count: count as usize, depth }))
        .collect();
    demands.sort_by_key(|demand| demand.depth[1] - demand.depth[0]);
    demands
}

//! The compiled kit: the rooms that one recipe can use, by type.

use std::collections::{BTreeMap, BTreeSet};

use super::setting::{ChoiceSet, Setting};
use super::template::{Template, Variant};
use crate::Name;
use crate::geometry::{Cells, Collider, Polygon, Transform, Vector};
use crate::level::ids::{AssetId, IndexVec, RoomTypeId, TemplateId, VariantId};
use crate::level::parameters::PARAMETERS;
use crate::level::recipe::Recipe;
use crate::problem::{Path, Problems};
use crate::random::{Random, scaled};
use crate::rooms::{Capacity, DoorRole, Group, Kit, Port, Room, Shape, Sockets};

/// A room type that the recipe can draw.
#[derive(Clone, Debug)]
pub(crate) struct TypeSpec {
    pub name: Name,
    pub hash: u64,
    pub group: Group,
    pub choices: Vec<Choice>,
    /// About how far one of its rooms carries a run.
    pub stride: f64,
    /// The most that one of its rooms takes a run up or down.
    pub rise: f64,
    /// Whether most of its rooms, by weight, have a door that can take several places.
    pub slides: bool,
    /// Whether any of them has.
    pub may_slide: bool,
    /// Whether any of them has just two doors.
    pub has_passages: bool,
    /// The space that most of its rooms cover when they are joined to a door at the origin that points along +x.
    pub forecourt: Option<Collider>,
    /// Whether so many of its rooms seldom fit that going back for a wish is wasted.
    pub is_dictated: bool,
    /// The choices that never stood in a setting.
    pub unfit: BTreeMap<Setting, ChoiceSet>,
}

impl TypeSpec {
    pub fn total_weight(&self) -> f64 {
        self.choices.iter().map(|choice| choice.weight).sum()
    }

    pub fn set_wishes(&mut self, mut wish: impl FnMut(&Choice) -> f64) {
        let mut total = 0.0;
        for choice in &mut self.choices {
            choice.wish = wish(choice);
            total += choice.wish;
            choice.total = total;
        }
    }

    pub fn unfit_in(&self, setting: Setting) -> ChoiceSet {
        self.unfit.get(&setting).copied().unwrap_or_default()
    }

    /// Which of its choices a variant is.
    #[inline]
    pub fn index_of(&self, variant: VariantId) -> usize {
        self.choices.partition_point(|choice| choice.variant < variant)
    }

    /// One of its rooms, by its wish weight.
    #[inline]
    pub fn draw(&self, random: &mut Random) -> &Choice {
        let (last, before) = self.choices.split_last().expect("validation finds a type that has no room");
        let drawn = if before.is_empty() { 0.0 } else { random.unit() * last.total };
        &self.choices[before.partition_point(|choice| choice.total <= drawn)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub variant: VariantId,
    /// Above 0 and at most 1.
    pub weight: f64,
    /// The weight by which slots wish for it. It makes up for what the search loses.
    pub wish: f64,
    /// The sum of the type's wish weights up to this one.
    pub total: f64,
    /// Copies of the variant's own, so that weighing a large kit reads only this list.
    pub template: TemplateId,
    pub capacity: Capacity,
}

/// Everything is sorted by name, so that the order of a file never changes a draw.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub tolerance: f64,
    pub types: IndexVec<RoomTypeId, TypeSpec>,
    pub templates: IndexVec<TemplateId, Template>,
    pub variants: IndexVec<VariantId, Variant>,
    pub assets: IndexVec<AssetId, Name>,
    /// How many kinds of door there are.
    pub sockets: usize,
    /// A cell size that suits the spatial index.
    pub cells: Cells,
    /// The directions that the doors of rooms which may not rotate point in, each once.
    pub fixed_normals: Vec<Vector>,
    /// Whether any door is an `entry` or an `exit`.
    pub has_roles: bool,
    pub has_rare_angles: bool,
    pub has_sliding: bool,
    /// Whether two rooms can stand at different elevations.
    pub climbs: bool,
    /// A thin strip along +x from a door's middle. Any room that is joined to the door covers it.
    pub doorstep: Option<Collider>,
}

impl Catalogue {
    /// `None` if one of the rooms has an error.
    pub fn new(
        kit: Kit<'_>,
        recipe: &Recipe,
        tolerance: f64,
        mut shape: impl FnMut(&str, &Room, &mut Problems) -> Option<Shape>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let wanted = types_of(recipe);
        let mut rooms = kit.rooms.sorted();
        rooms.retain(|(_, room)| room.weight != 0.0 && room.types.iter().any(|name| wanted.contains(name.as_str())));
        let shapes: Vec<_> = rooms.iter().map(|&(name, room)| shape(name, room, problems)).collect();
        let shapes: Vec<Shape> = shapes.into_iter().collect::<Option<_>>()?;

        let doors = rooms
            .iter()
            .zip(&shapes)
            .flat_map(|((_, room), shape)| room.doors.iter().zip(shape.ports.iter().map(|port| port.width)));
        let sockets = Sockets::new(doors, tolerance);
        let mut ports = shapes.iter().flat_map(|shape| &shape.ports);
        let first_sill = ports.clone().next().map_or(0.0, |port| port.sill);
        let climbs = ports.clone().any(|port| port.sill != first_sill);
        let mut catalogue = Self {
            tolerance,
            types: IndexVec::new(),
            templates: IndexVec::new(),
            variants: IndexVec::new(),
            assets: assets_of(&rooms, recipe).into_iter().map(Name::from).collect(),
            sockets: sockets.count(),
            cells: cells_for(&shapes, climbs),
            fixed_normals: Vec::new(),
            has_sliding: ports.clone().any(|port| port.sliding),
            has_roles: ports.any(|port| port.role != DoorRole::Any),
            has_rare_angles: false,
            climbs,
            doorstep: doorstep(&shapes, tolerance),
        };
        for (&(name, room), mut shape) in rooms.iter().zip(shapes) {
            for (door, port) in room.doors.iter().zip(&mut shape.ports) {
                port.socket = port.socket.numbered(sockets.number(door, port.width));
            }
            let outline = || Path::section("rooms").key(name).field("outline");
            let mirrored =
                if room.mirror { Some(problems.check_shape(&outline(), shape.mirror(tolerance))?) } else { None };
            let template = Template::new(name, room, catalogue.variants.next_idx(), |name| catalogue.asset_named(name));
            let template = catalogue.templates.push(template);
            for shape in [shape].into_iter().chain(mirrored) {
                for port in shape.ports.iter().filter(|_| !shape.rotate) {
                    if catalogue.fixed_normal(port.normal).is_none() {
                        catalogue.fixed_normals.push(port.normal);
                    }
                }
                catalogue.variants.push(Variant::new(template, room, shape, recipe.constraints.gap > 0.0));
            }
        }
        catalogue.mark_rare_angles();
        let known = wanted.into_iter().filter_map(|name| Some((name, kit.room_types.get(name)?.group)));
        catalogue.types = known.map(|(name, group)| catalogue.type_spec(name, group, &rooms)).collect();
        Some(catalogue)
    }

    fn mark_rare_angles(&mut self) {
        let turns_by = |shape: &Shape, parts: usize| {
            let turn = |port: &Port| Transform::turn_between(shape.ports[0].normal, port.normal);
            let whole_turn = |port: &Port| (0..parts).fold(Vector::X, |sum, _| sum.rotate(turn(port)));
            shape.ports.iter().all(|port| whole_turn(port).distance(Vector::X) < 0.01)
        };
        let count = |&parts: &usize| self.variants.iter().filter(|variant| turns_by(&variant.shape, parts)).count();
        let Some(parts) = [6, 4].into_iter().max_by_key(count).filter(|parts| 2 * count(parts) > self.variants.len())
        else {
            return;
        };
        for variant in &mut self.variants {
            variant.has_rare_angles = !turns_by(&variant.shape, parts);
            self.has_rare_angles |= variant.has_rare_angles;
        }
    }

    fn type_spec(&self, name: &str, group: Group, rooms: &[(&str, &Room)]) -> TypeSpec {
        let own = self.variants.iter_enumerated().map(|(id, variant)| (id, variant, rooms[variant.template.index()].1));
        let own = own.filter(|(_, _, room)| room.types.iter().any(|own| own == name));
        let heaviest = own.clone().map(|(_, _, room)| room.weight).fold(0.0, f64::max);
        let (mut choices, mut total, mut sliding) = (Vec::new(), 0.0, 0.0);
        for (variant, &Variant { template, ref shape, .. }, room) in own {
            let weight = scaled(room.weight, heaviest) * if room.mirror { 0.5 } else { 1.0 };
            total += weight;
            sliding += if shape.ports.iter().any(|port| port.count > 1) { weight } else { 0.0 };
            choices.push(Choice { variant, weight, wish: weight, total, template, capacity: shape.capacity });
        }
        let shapes = choices.iter().map(|choice| self.shape(choice.variant));
        let girth = choices.iter().map(|choice| choice.weight * self.shape(choice.variant).girth).sum::<f64>() / total;
        let [depth, width] = PARAMETERS.forecourt.map(|share| share * girth);
        TypeSpec {
            name: name.into(),
            hash: crate::random::Fingerprint(group as u64).with_text(name).0,
            group,
            stride: shapes.clone().map(|shape| shape.diameter * std::f64::consts::FRAC_1_SQRT_2).sum::<f64>()
                / choices.len().max(1) as f64,
            has_passages: shapes.clone().any(|shape| shape.ports.len() == 2),
            forecourt: (depth > 4.0 * self.tolerance).then(|| strip(2.0 * self.tolerance, depth, width)).flatten(),
            rise: shapes.map(Shape::rise).fold(0.0, f64::max),
            slides: sliding > total / 2.0,
            may_slide: sliding > 0.0,
            is_dictated: false,
            unfit: BTreeMap::new(),
            choices,
        }
    }

    pub fn type_named(&self, name: &str) -> Option<RoomTypeId> {
        self.types.binary_search_by(|spec| spec.name.as_str().cmp(name)).ok()
    }

    pub fn template_named(&self, name: &str) -> Option<TemplateId> {
        self.templates.binary_search_by(|template| template.name.as_str().cmp(name)).ok()
    }

    pub fn asset_named(&self, name: &str) -> Option<AssetId> {
        self.assets.binary_search_by(|asset| asset.as_str().cmp(name)).ok()
    }

    /// The index of a direction among the fixed normals.
    pub fn fixed_normal(&self, normal: Vector) -> Option<usize> {
        self.fixed_normals.iter().position(|fixed| fixed.distance_squared(normal) < 1e-6)
    }

    #[inline]
    pub fn shape(&self, variant: VariantId) -> &Shape {
        &self.variants[variant].shape
    }

    #[inline]
    pub fn template_of(&self, variant: VariantId) -> &Template {
        &self.templates[self.variants[variant].template]
    }

    pub fn shapes_of(&self, room_type: RoomTypeId) -> impl Iterator<Item = &Shape> + Clone {
        self.types[room_type].choices.iter().map(|choice| self.shape(choice.variant))
    }

    pub fn serves(&self, template: TemplateId, room_type: RoomTypeId) -> bool {
        self.types[room_type].choices.iter().any(|choice| choice.template == template)
    }
}

fn types_of(recipe: &Recipe) -> BTreeSet<&str> {
    let runs =
        recipe.links.iter().filter_map(|link| link.run.as_ref()).filter(|run| run.length[1] > 0).map(|run| &run.types);
    let branches = recipe.branches.iter().filter(|rule| rule.count[1] > 0).flat_map(|rule| [&rule.types, &rule.end]);
    let tables = runs.chain(branches).chain(recipe.special_rules().map(|special| &special.types));
    let drawn = tables.flatten().filter(|&(_, weight)| *weight > 0.0).map(|(name, _)| name.as_str());
    recipe.nodes.values().map(|node| node.room_type.as_str()).chain(drawn).collect()
}

fn assets_of<'a>(rooms: &[(&str, &'a Room)], recipe: &'a Recipe) -> BTreeSet<&'a str> {
    let of_rooms = rooms.iter().flat_map(|(_, room)| {
        room.doors.iter().flat_map(|door| [&door.door_asset, &door.wall_asset]).chain([&room.asset])
    });
    let tables = recipe.props.values().map(|prop| &prop.assets).chain(recipe.variants.values());
    of_rooms.chain(tables.flat_map(|table| table.keys())).map(String::as_str).filter(|name| !name.is_empty()).collect()
}

/// Twice the median room, unless the largest would then cover very many cells.
fn cells_for(shapes: &[Shape], climbs: bool) -> Cells {
    let size = |extent: fn(&Shape) -> f64| {
        let mut sizes: Vec<f64> = shapes.iter().map(extent).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.last().map_or(1.0, |largest| (2.0 * sizes[sizes.len() / 2]).max(largest / 16.0))
    };
    let height = Some(size(|shape| shape.span[1] - shape.span[0])).filter(|height| climbs && height.is_finite());
    Cells { width: size(|shape| shape.diameter), height }
}

fn doorstep(shapes: &[Shape], tolerance: f64) -> Option<Collider> {
    let depth = shapes.iter().map(Shape::least_depth).reduce(f64::min).filter(|depth| depth.is_finite())?;
    strip(0.1 * depth, 0.9 * depth, tolerance)
}

/// A rectangle along +x.
fn strip(near: f64, far: f64, width: f64) -> Option<Collider> {
    let half = width / 2.0;
    Collider::new(&Polygon::new([[near, -half], [far, -half], [far, half], [near, half]]).ok()?)
}

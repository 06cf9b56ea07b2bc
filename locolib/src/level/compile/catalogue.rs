//! The rooms that one recipe can use, by type.

use std::collections::BTreeSet;

use super::Weights;
use crate::geometry::{Collider, Vector};
use crate::level::{DoorSide, Recipe};
use crate::problem::{Path, Problems};
use crate::random::Fingerprint;
use crate::rooms::{Capacity, Group, Kit, Marker, Room, Shape, Sockets};
use crate::{Name, Named, Property};

/// A room type that the recipe can draw.
#[derive(Clone, Debug)]
pub(crate) struct TypeSpec {
    pub name: Name,
    pub group: Group,
    pub choices: Vec<Choice>,
    /// About how far one of its rooms carries a run.
    pub stride: f64,
    /// Whether its rooms have doors that can take several places.
    pub slides: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub variant: usize,
    /// Above 0 and at most 1.
    pub weight: f64,
    /// Copies of the variant's own, so that weighing a large kit reads only this list.
    pub template: usize,
    pub capacity: Capacity,
}

/// A template, mirrored or not.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub template: usize,
    pub shape: Shape,
    /// Not shrunk, for measuring gaps. Only there if the recipe asks for one.
    pub exact: Option<Collider>,
}

/// What a level says of a room, apart from where it is.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub name: Name,
    pub hash: u64,
    pub asset: Asset,
    pub outline: Vec<[f64; 2]>,
    pub markers: Vec<(Marker, Vec<Property>)>,
    pub doors: Vec<DoorSpec>,
    pub properties: Vec<Property>,
    /// Its first variant. A mirrored one follows it.
    pub variant: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct DoorSpec {
    pub side: DoorSide,
    pub socket: Name,
    pub door_asset: Asset,
    pub wall_asset: Asset,
}

/// An index into [`Catalogue::assets`]. 0 is no asset.
pub(crate) type Asset = usize;

/// Everything is sorted by name, so that the order of a file never changes a draw.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub types: Vec<TypeSpec>,
    pub templates: Vec<Template>,
    pub variants: Vec<Variant>,
    pub assets: Vec<Name>,
    /// How many kinds of door there are.
    pub sockets: usize,
    /// A cell size that suits the spatial index.
    pub cell: f64,
    /// The normals of the doors of rooms that may not rotate.
    pub fixed_normals: Vec<Vector>,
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
        let assets = rooms.iter().flat_map(|(_, room)| {
            room.doors.iter().flat_map(|door| [&door.door_asset, &door.wall_asset]).chain([&room.asset])
        });
        let assets: BTreeSet<&str> = assets.map(String::as_str).filter(|asset| !asset.is_empty()).collect();
        let mut diameters: Vec<f64> = shapes.iter().map(|shape| shape.diameter).collect();
        diameters.sort_by(f64::total_cmp);
        let mut catalogue = Self {
            types: Vec::new(),
            templates: Vec::new(),
            variants: Vec::new(),
            assets: [""].into_iter().chain(assets).map(Name::from).collect(),
            sockets: sockets.count(),
            cell: diameters.last().map_or(1.0, |largest| (2.0 * diameters[diameters.len() / 2]).max(largest / 16.0)),
            fixed_normals: shapes
                .iter()
                .filter(|shape| !shape.rotate)
                .flat_map(|shape| &shape.ports)
                .map(|port| port.normal)
                .collect(),
        };
        for (&(name, room), mut shape) in rooms.iter().zip(shapes) {
            for (door, port) in room.doors.iter().zip(&mut shape.ports) {
                port.socket = sockets.number(door, port.width);
            }
            let outline = || Path::section("rooms").key(name).field("outline");
            let mirrored =
                if room.mirror { Some(problems.check_shape(&outline(), shape.mirror(tolerance))?) } else { None };
            let template = catalogue.templates.len();
            catalogue.templates.push(catalogue.template(name, room));
            for shape in [shape].into_iter().chain(mirrored) {
                let exact = (recipe.constraints.gap > 0.0).then(|| Collider::new(&shape.polygon)).flatten();
                catalogue.variants.push(Variant { template, shape, exact });
            }
        }
        let known = wanted.into_iter().filter_map(|name| Some((name, kit.room_types.get(name)?.group)));
        catalogue.types = known.map(|(name, group)| catalogue.type_spec(name, group, &rooms)).collect();
        Some(catalogue)
    }

    fn template(&self, name: &str, room: &Room) -> Template {
        let asset =
            |name: &str| if name.is_empty() { 0 } else { self.assets.partition_point(|asset| asset.as_str() < name) };
        let doors = room.doors.iter().enumerate().map(|(index, door)| DoorSpec {
            side: DoorSide { door: index, name: door.name.as_str().into(), properties: door.properties.to_list() },
            socket: door.socket.as_str().into(),
            door_asset: asset(&door.door_asset),
            wall_asset: asset(&door.wall_asset),
        });
        Template {
            name: name.into(),
            hash: Fingerprint::default().with_text(name).0,
            asset: asset(&room.asset),
            outline: room.outline.clone(),
            markers: room.markers.iter().map(|marker| (marker.clone(), marker.properties.to_list())).collect(),
            doors: doors.collect(),
            properties: room.properties.to_list(),
            variant: self.variants.len(),
        }
    }

    fn type_spec(&self, name: &str, group: Group, rooms: &[(&str, &Room)]) -> TypeSpec {
        let weights = self.variants.iter().enumerate().filter_map(|(index, variant)| {
            let room = rooms[variant.template].1;
            room.types.iter().any(|own| own == name).then_some((
                index,
                room.weight,
                if room.mirror { 0.5 } else { 1.0 },
            ))
        });
        let heaviest = weights.clone().map(|(_, weight, _)| weight).fold(0.0, f64::max);
        let choices: Vec<_> = weights
            .map(|(variant, weight, share)| {
                let Variant { template, ref shape, .. } = self.variants[variant];
                Choice { variant, weight: scaled(weight, heaviest) * share, template, capacity: shape.capacity }
            })
            .collect();
        let shapes = choices.iter().map(|choice| &self.variants[choice.variant].shape);
        TypeSpec {
            name: name.into(),
            group,
            stride: shapes.clone().map(|shape| shape.diameter * std::f64::consts::FRAC_1_SQRT_2).sum::<f64>()
                / choices.len().max(1) as f64,
            slides: shapes.flat_map(|shape| &shape.ports).any(|port| port.count > 1),
            choices,
        }
    }

    pub fn type_named(&self, name: &str) -> Option<usize> {
        self.types.binary_search_by(|spec| spec.name.as_str().cmp(name)).ok()
    }

    pub fn template_named(&self, name: &str) -> Option<usize> {
        self.templates.binary_search_by(|template| template.name.as_str().cmp(name)).ok()
    }

    #[inline]
    pub fn shape(&self, variant: usize) -> &Shape {
        &self.variants[variant].shape
    }

    #[inline]
    pub fn template_of(&self, variant: usize) -> &Template {
        &self.templates[self.variants[variant].template]
    }

    pub fn shapes_of(&self, room_type: usize) -> impl Iterator<Item = &Shape> + Clone {
        self.types[room_type].choices.iter().map(|choice| self.shape(choice.variant))
    }

    pub fn serves(&self, template: usize, room_type: usize) -> bool {
        self.types[room_type].choices.iter().any(|choice| choice.template == template)
    }

    /// The types of a table that can be drawn, within `group` if one is given.
    pub fn weights(&self, table: &Named<f64>, group: Option<Group>) -> Weights {
        let drawable = table.sorted().into_iter().filter(|&(_, weight)| *weight > 0.0);
        let known = drawable.filter_map(|(name, weight)| Some((self.type_named(name)?, *weight)));
        let weights: Weights =
            known.filter(|&(index, _)| group.is_none_or(|group| self.types[index].group == group)).collect();
        let heaviest = weights.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
        weights.into_iter().map(|(index, weight)| (index, scaled(weight, heaviest))).collect()
    }
}

/// Keeps sums finite, and a weight above 0 above it.
fn scaled(weight: f64, heaviest: f64) -> f64 {
    (weight / heaviest).max(1e-200)
}

fn types_of(recipe: &Recipe) -> BTreeSet<&str> {
    let runs =
        recipe.links.iter().filter_map(|link| link.run.as_ref()).filter(|run| run.length[1] > 0).map(|run| &run.types);
    let tables = runs.chain(recipe.special.iter().map(|special| &special.types));
    let drawn = tables.flatten().filter(|&(_, weight)| *weight > 0.0).map(|(name, _)| name.as_str());
    recipe.nodes.values().map(|node| node.room_type.as_str()).chain(drawn).collect()
}

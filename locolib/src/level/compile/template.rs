//! What a level says of a room, apart from where it stands.

use crate::geometry::{Collider, Point, Transform, Vector, degrees, direction, signed_area};
use crate::level::ids::{AssetId, TemplateId, VariantId};
use crate::level::output::{DoorSide, PlacedMarker};
use crate::random::Fingerprint;
use crate::rooms::{Room, Shape};
use crate::{Name, Properties, Property};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub name: Name,
    /// Of its name and all that it brings to a level.
    pub hash: u64,
    pub asset: Option<AssetId>,
    /// Its bottom and its height, or 0 for none.
    pub extent: [f64; 2],
    pub doors: Vec<DoorSpec>,
    pub properties: Vec<Property>,
    /// The one that is not mirrored.
    pub variant: VariantId,
}

#[derive(Clone, Debug)]
pub(crate) struct DoorSpec {
    pub side: DoorSide,
    pub socket: Name,
    pub door_asset: Option<AssetId>,
    pub wall_asset: Option<AssetId>,
}

impl Template {
    pub fn new(name: &str, room: &Room, variant: VariantId, asset: impl Fn(&str) -> Option<AssetId>) -> Self {
        let doors = room.doors.iter().enumerate().map(|(index, door)| DoorSpec {
            side: DoorSide { door: index, name: door.name.as_str().into(), properties: door.properties.to_list() },
            socket: door.socket.as_str().into(),
            door_asset: asset(&door.door_asset),
            wall_asset: asset(&door.wall_asset),
        });
        Self {
            name: name.into(),
            hash: content_hash(room).with_text(name).0,
            asset: asset(&room.asset),
            extent: room.height.map_or([0.0; 2], |height| [room.bottom, height]),
            doors: doors.collect(),
            properties: room.properties.to_list(),
            variant,
        }
    }
}

/// A template, mirrored or not.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub template: TemplateId,
    pub shape: Shape,
    /// Not shrunk, for measuring gaps. Only there if the recipe asks for one.
    pub exact: Option<Collider>,
    /// Whether its doors are not at the right angles, or the sixths of a turn, that the kit mostly has.
    pub has_rare_angles: bool,
    /// Every corner that the designer drew, counter-clockwise.
    pub outline: Vec<Vector>,
    /// Its markers as they lie with the room at the origin, each with the direction that it faces.
    pub markers: Vec<(PlacedMarker, Vector)>,
}

impl Variant {
    pub fn new(template: TemplateId, room: &Room, shape: Shape, has_gap: bool) -> Self {
        let mut outline: Vec<Vector> = room.outline.iter().map(|&corner| shape.local(corner)).collect();
        if signed_area(outline.iter().map(Vector::to_array)) < 0.0 {
            outline.reverse();
        }
        let markers = room.markers.iter().map(|marker| {
            let placed = PlacedMarker {
                name: marker.name.as_str().into(),
                tag: marker.tag.as_str().into(),
                position: Point::of(shape.local(marker.position)),
                elevation: marker.elevation,
                rotation: 0.0,
                size: marker.size.into(),
                points: marker.points.iter().map(|&point| Point::of(shape.local(point))).collect(),
                properties: marker.properties.to_list(),
            };
            (placed, shape.local(direction(marker.rotation).into()))
        });
        let (markers, exact) = (markers.collect(), has_gap.then(|| Collider::new(&shape.polygon)).flatten());
        Self { template, shape, exact, has_rare_angles: false, outline, markers }
    }

    /// Its markers in the world.
    #[inline]
    pub fn markers_at(&self, transform: &Transform, elevation: f64) -> impl Iterator<Item = PlacedMarker> {
        self.markers.iter().map(move |(marker, facing)| PlacedMarker {
            name: marker.name.clone(),
            tag: marker.tag.clone(),
            position: Point::of(transform.apply(marker.position.vector())),
            elevation: elevation + marker.elevation,
            rotation: degrees(transform.turn.rotate(*facing)),
            size: marker.size,
            points: marker.points.iter().map(|point| Point::of(transform.apply(point.vector()))).collect(),
            properties: marker.properties.clone(),
        })
    }
}

/// Of all of a room that reaches a level: not its weight, types, tags, art or sources. Frozen levels store it.
pub(crate) fn content_hash(room: &Room) -> Fingerprint {
    let sorted =
        |properties: &Properties| properties.sorted().into_iter().map(|(name, value)| (name, value.clone())).collect();
    let mut room = Room { weight: 1.0, types: Vec::new(), rotate: true, mirror: false, art: None, ..room.clone() };
    let of_parts = room.doors.iter_mut().map(|door| &mut door.source);
    of_parts.chain(room.markers.iter_mut().map(|marker| &mut marker.source)).for_each(String::clear);
    room.tags.clear();
    room.source.clear();
    room.file.clear();
    let of_doors = room.doors.iter_mut().map(|door| &mut door.properties);
    for properties in
        of_doors.chain(room.markers.iter_mut().map(|marker| &mut marker.properties)).chain([&mut room.properties])
    {
        *properties = sorted(properties);
    }
    Fingerprint::default().with_json(&room)
}

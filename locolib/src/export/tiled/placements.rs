//! A level's facts as properties, and its placements as objects.

use std::borrow::Cow;

use super::writer::{Content, Element, List, Property, Scalar, Writer};
use crate::export::details::Detail;
use crate::file::Syntax;
use crate::level::Level;
use crate::rounding::rounded;
use crate::scene::{Placement, PlacementKind, Placements};

/// What an object has by itself. pytmx refuses a map in which a property has one of these names.
pub(super) const ATTRIBUTES: &[&str] =
    &["id", "name", "type", "x", "y", "width", "height", "rotation", "gid", "visible", "template", "closed", "parent"];

/// Writes placements as they are made.
pub(super) struct Objects<'a> {
    pub placements: &'a Placements<'a>,
    pub next_id: usize,
    /// Where the level's origin is on the map, in pixels.
    pub origin: [f64; 2],
    /// Names that no property may have.
    pub reserved: &'a [&'a str],
}

impl Objects<'_> {
    /// The objects of one layer.
    pub fn write(&mut self, to: &mut impl Writer, indices: impl IntoIterator<Item = usize>) {
        to.begin_list(List::Objects);
        for index in indices {
            let mut placement = self.placements.get(index);
            if self.origin != [0.0; 2] {
                for point in placement.outline.iter_mut().chain([&mut placement.position]) {
                    (point.x, point.y) = (rounded(point.x + self.origin[0]), rounded(point.y + self.origin[1]));
                }
            }
            object(to, self.next_id, &placement, self.placements.level, self.reserved);
            self.next_id += 1;
        }
        to.end_list();
    }
}

/// The shape is written as it lies, since Tiled cannot mirror one. The pose is for the asset.
fn object(to: &mut impl Writer, id: usize, placement: &Placement, level: &Level, reserved: &[&str]) {
    let Placement { name, kind, position: at, outline, .. } = placement;
    to.begin(Element::Object);
    to.set("id", id);
    to.set("name", &**name);
    to.set("type", kind.names().0);
    to.set("x", at.x);
    to.set("y", at.y);
    ["width", "height", "rotation"].into_iter().for_each(|name| to.set_unless(name, 0, 0));
    to.set_unless("visible", true, true);
    let mirrored = (*kind == PlacementKind::Room).then_some(("mirrored", Detail::Flag(placement.mirrored)));
    let details = placement.details(level).chain([("rotation", Detail::Number(placement.rotation))]).chain(mirrored);
    to.properties(&properties(details, &placement.properties, reserved));
    if outline.is_empty() {
        to.shape("point");
    } else {
        let points = outline.iter().map(|point| [point.x - at.x, point.y - at.y].map(rounded));
        to.points(if outline.len() > 2 { "polygon" } else { "polyline" }, points);
    }
    to.end();
}

/// The level's details and the game's `own`.
pub(super) fn properties<'a>(
    details: impl IntoIterator<Item = (&'a str, Detail<'a>)>,
    own: &'a [crate::Property],
    reserved: &[&str],
) -> Vec<Property<'a>> {
    let mut all = Vec::with_capacity(16 + own.len());
    for (name, value) in details {
        all.push(property(if reserved.contains(&name) { format!("level.{name}").into() } else { name.into() }, value));
    }
    let count = all.len();
    for (name, value) in own.iter().map(Detail::of) {
        let is_taken = reserved.contains(&name) || all[..count].iter().any(|taken| taken.name == name);
        all.push(property(if is_taken { format!("properties.{name}").into() } else { name.into() }, value));
    }
    all
}

fn property<'a>(name: Cow<'a, str>, value: Detail<'a>) -> Property<'a> {
    let (kind, value) = match value {
        Detail::Text(text) => ("string", text.into()),
        Detail::Encounter(encounter) => ("string", Syntax::Json.compact(encounter).into()),
        Detail::Whole(whole) => (if i32::try_from(whole).is_ok() { "int" } else { "float" }, Scalar::Whole(whole)),
        Detail::Number(number) => ("float", number.into()),
        Detail::Flag(flag) => ("bool", flag.into()),
    };
    Property { name, kind, class: "", content: Content::One(value) }
}

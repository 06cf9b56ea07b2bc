//! A Tiled map, with one object layer for each kind of placement, in a group for each floor if there are several.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::details::{Detail, facts};
use super::out::Out;
use super::text::{Xml, put};
use super::{Options, Placement, PlacementKind, Preset};
use crate::file::Syntax;
use crate::level::Level;
use crate::palette::Palette;
use crate::rounding::rounded;
use crate::scene::Placements;

/// The map has no tiles. Their size sets only Tiled's grid.
const TILE: f64 = 16.0;
/// Tiles around the level, which leave room for the pin that Tiled draws on a point.
const MARGIN: f64 = 3.0;

/// A map in TMX, but for the level's placements, which are made as they are written.
pub(super) struct Frame<'a> {
    /// It has [`GAP`](Self::GAP) where the objects of each of `layers` go.
    pub text: String,
    pub placements: Placements<'a>,
    /// The indices of the placements of each layer.
    pub layers: Vec<Vec<usize>>,
    pub first_id: usize,
    /// Where the level's origin is on the map, in pixels.
    pub origin: [f64; 2],
}

impl Frame<'_> {
    /// No other object has a negative id, and no user's text has a bare quote.
    pub const GAP: &'static str = "  <object id=\"-1\"/>\n";

    pub fn write(&self, out: &mut Out) {
        let mut object = String::new();
        self.fill(out, &self.text, Self::GAP, "", |out, id, placement| {
            object.clear();
            write_object(&mut object, id, placement, self.placements.level);
            out.push_str(&object);
        });
    }

    /// Writes `text` with each layer's objects in place of a `gap`. `write` gets an object's id and its placement.
    pub fn fill(
        &self,
        out: &mut Out,
        text: &str,
        gap: &str,
        between: &str,
        mut write: impl FnMut(&mut Out, usize, &Placement),
    ) {
        let (mut layers, mut ids) = (self.layers.iter(), self.first_id..);
        for part in text.split(gap) {
            out.push_str(part);
            for ((place, &index), id) in layers.next().into_iter().flatten().enumerate().zip(&mut ids) {
                let mut placement = self.placements.get(index);
                if self.origin != [0.0; 2] {
                    for point in placement.outline.iter_mut().chain([&mut placement.position]) {
                        (point.x, point.y) = (rounded(point.x + self.origin[0]), rounded(point.y + self.origin[1]));
                    }
                }
                out.push_str(if place > 0 { between } else { "" });
                write(out, id, &placement);
            }
        }
    }
}

/// The map of a level that has no tiles.
pub(super) fn outlines<'a>(level: &'a Level, options: &Options) -> Frame<'a> {
    let placements = Placements::new(level, Preset::Godot2d, options);
    // Objects keep the level's coordinates. The layers' offset brings them onto the map.
    let bounds = level.bounds();
    let tiles = |length: f64| (length * options.pixels_per_unit / TILE).ceil() + MARGIN;
    let [left, right, top, bottom] = [-bounds.min[0], bounds.max[0], bounds.max[1], -bounds.min[1]].map(tiles);
    let is_flat = placements.floors.count() == 1;
    let mut floors = BTreeMap::<_, Vec<(PlacementKind, Vec<_>)>>::new();
    for (kind, indices) in placements.layers() {
        for index in indices {
            let floor = floors.entry(if is_flat { 0 } else { placements.get(index).floor }).or_default();
            match floor.last_mut().filter(|layer| layer.0 == kind) {
                Some((_, layer)) => layer.push(index),
                None => floor.push((kind, vec![index])),
            }
        }
    }
    let is_grouped = floors.len() > 1;
    let layers = floors.values().map(Vec::len).sum::<usize>();
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put!(out, r#"<map version="1.8" orientation="orthogonal" width="{}" height="{}""#, left + right, top + bottom);
    put!(
        out,
        r#" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="{}""#,
        layers + 1 + if is_grouped { floors.len() } else { 0 }
    );
    put!(out, " nextobjectid=\"{}\">\n", placements.count() + 1);
    write_properties(&mut out, " ", facts(level, &level.seed.to_string()).into_iter(), &[]);
    let (mut layer_ids, mut layers) = (1.., Vec::new());
    for (number, floor) in floors {
        if let Some(id) = is_grouped.then(|| layer_ids.next()).flatten() {
            put!(out, " <group id=\"{id}\" name=\"Floor {number}\" visible=\"{}\">\n", u8::from(number == 0));
        }
        for ((kind, layer), id) in floor.into_iter().zip(&mut layer_ids) {
            let colour = match kind {
                PlacementKind::Room => Palette::LIGHT.passive,
                PlacementKind::Door => Palette::LIGHT.door,
                PlacementKind::Wall => Palette::LIGHT.weak,
                PlacementKind::Marker | PlacementKind::Key | PlacementKind::Prop => Palette::LIGHT.key,
            };
            put!(out, r#" <objectgroup id="{id}" name="{}" color="{colour}""#, kind.names().1);
            put!(out, " offsetx=\"{}\" offsety=\"{}\">\n", left * TILE, top * TILE);
            out.extend([Frame::GAP, " </objectgroup>\n"]);
            layers.push(layer);
        }
        if is_grouped {
            out.push_str(" </group>\n");
        }
    }
    Frame { text: out + "</map>\n", placements, layers, first_id: 1, origin: [0.0; 2] }
}

fn write_object(out: &mut String, id: usize, placement: &Placement, level: &Level) {
    let Placement { name, kind, position: at, outline, .. } = placement;
    put!(out, "  <object id=\"{id}\" name=\"{name}\" type=\"{}\" x=\"{}\" y=\"{}\">\n", kind.names().0, at.x, at.y);
    write_properties(out, "   ", object_details(placement, level), &placement.properties);
    if outline.is_empty() {
        out.push_str("   <point/>\n");
    } else {
        put!(out, "   <{} points=\"", if outline.len() > 2 { "polygon" } else { "polyline" });
        for point in outline {
            put!(out, "{},{} ", rounded(point.x - at.x), rounded(point.y - at.y));
        }
        out.pop();
        out.push_str("\"/>\n");
    }
    out.push_str("  </object>\n");
}

/// The shape is written as it lies, since Tiled cannot mirror one. The pose is for the asset.
pub(super) fn object_details<'a>(
    placement: &'a Placement,
    level: &'a Level,
) -> impl Iterator<Item = (&'a str, Detail<'a>)> {
    let mirrored = (placement.kind == PlacementKind::Room).then_some(("mirrored", Detail::Flag(placement.mirrored)));
    placement.details(level).chain([("rotation", Detail::Number(placement.rotation))]).chain(mirrored)
}

/// The level's details and the game's `own`, each with its name and its type in Tiled.
pub(super) fn properties<'a>(
    details: impl Iterator<Item = (&'a str, Detail<'a>)>,
    own: &'a [crate::Property],
) -> impl Iterator<Item = (Cow<'a, str>, &'static str, Detail<'a>)> {
    let mut all: Vec<(Cow<str>, _)> = details.map(|(name, value)| (name.into(), value)).collect();
    let count = all.len();
    for (name, value) in own.iter().map(Detail::of) {
        let is_taken = all[..count].iter().any(|(taken, _)| taken == name);
        all.push((if is_taken { format!("properties.{name}").into() } else { name.into() }, value));
    }
    all.into_iter().map(|(name, value)| {
        let kind = match value {
            Detail::Text(_) | Detail::Encounter(_) => "string",
            Detail::Whole(whole) if i32::try_from(whole).is_ok() => "int",
            Detail::Whole(_) | Detail::Number(_) => "float",
            Detail::Flag(_) => "bool",
        };
        (name, kind, value)
    })
}

pub(super) fn write_properties<'a>(
    out: &mut String,
    indent: &str,
    details: impl Iterator<Item = (&'a str, Detail<'a>)>,
    own: &'a [crate::Property],
) {
    put!(out, "{indent}<properties>\n");
    for (name, kind, value) in properties(details, own) {
        put!(out, "{indent} <property name=\"{}\" ", Xml(&name));
        match value {
            Detail::Text(text) => put!(out, "value=\"{}\"/>\n", Xml(text)),
            Detail::Encounter(encounter) => put!(out, "value=\"{}\"/>\n", Xml(&Syntax::Json.compact(encounter))),
            Detail::Whole(whole) => put!(out, "type=\"{kind}\" value=\"{whole}\"/>\n"),
            Detail::Number(number) => put!(out, "type=\"{kind}\" value=\"{number}\"/>\n"),
            Detail::Flag(flag) => put!(out, "type=\"{kind}\" value=\"{flag}\"/>\n"),
        }
    }
    put!(out, "{indent}</properties>\n");
}

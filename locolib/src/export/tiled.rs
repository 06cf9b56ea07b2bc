//! A Tiled map, with one object layer for each kind of placement, in a group for each floor if there are several.

use super::details::Detail;
use super::exporter::Exporter;
use super::text::{Xml, put};
use super::{Options, Placement, PlacementKind, Preset, Scene};
use crate::file::Syntax;
use crate::level::Level;
use crate::palette::Palette;
use crate::rounding::rounded;

/// The map has no tiles. Their size sets only Tiled's grid.
const TILE: f64 = 16.0;
/// Tiles around the level, which leave room for the pin that Tiled draws on a point.
const MARGIN: f64 = 3.0;

pub(super) struct Tiled;

impl Exporter<Level> for Tiled {
    fn write(&self, level: &Level, options: &Options) -> String {
        let scene = Scene::new(level, Preset::Godot2d, options);
        // Objects keep the level's coordinates. The layers' offset brings them onto the map.
        let bounds = level.bounds();
        let tiles = |length: f64| (length * options.pixels_per_unit / TILE).ceil() + MARGIN;
        let [left, right, top, bottom] = [-bounds.min[0], bounds.max[0], bounds.max[1], -bounds.min[1]].map(tiles);
        let mut placements: Vec<_> = scene.placements.iter().collect();
        placements.sort_by_key(|placement| placement.floor);
        let floors: Vec<_> = placements.chunk_by(|a, b| a.floor == b.floor).collect();
        let is_grouped = floors.len() > 1;
        let layers = placements.chunk_by(|a, b| (a.floor, a.kind) == (b.floor, b.kind)).count();
        let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        put!(out, r#"<map version="1.8" orientation="orthogonal" width="{}" height="{}""#, left + right, top + bottom);
        put!(
            out,
            r#" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="{}""#,
            layers + 1 + if is_grouped { floors.len() } else { 0 }
        );
        put!(out, " nextobjectid=\"{}\">\n", scene.placements.len() + 1);
        write_properties(&mut out, " ", scene.details().into_iter(), &[]);
        let (mut layer_ids, mut ids) = (1.., 1..);
        for floor in floors {
            if let Some(id) = is_grouped.then(|| layer_ids.next()).flatten() {
                let number = floor[0].floor;
                put!(out, " <group id=\"{id}\" name=\"Floor {number}\" visible=\"{}\">\n", u8::from(number == 0));
            }
            for (layer, id) in floor.chunk_by(|a, b| a.kind == b.kind).zip(&mut layer_ids) {
                let colour = match layer[0].kind {
                    PlacementKind::Room => Palette::LIGHT.passive,
                    PlacementKind::Door => Palette::LIGHT.door,
                    PlacementKind::Wall => Palette::LIGHT.weak,
                    PlacementKind::Marker | PlacementKind::Key | PlacementKind::Prop => Palette::LIGHT.key,
                };
                put!(out, r#" <objectgroup id="{id}" name="{}" color="{colour}""#, layer[0].kind.names().1);
                put!(out, " offsetx=\"{}\" offsety=\"{}\">\n", left * TILE, top * TILE);
                layer.iter().zip(&mut ids).for_each(|(placement, id)| write_object(&mut out, id, placement, level));
                out.push_str(" </objectgroup>\n");
            }
            if is_grouped {
                out.push_str(" </group>\n");
            }
        }
        out + "</map>\n"
    }
}

pub(super) fn write_object(out: &mut String, id: usize, placement: &Placement, level: &Level) {
    let Placement { name, kind, position: at, outline, .. } = placement;
    put!(out, "  <object id=\"{id}\" name=\"{name}\" type=\"{}\" x=\"{}\" y=\"{}\">\n", kind.names().0, at.x, at.y);
    // The shape is written as it lies, since Tiled cannot mirror one. The pose is for the asset.
    let mirrored = (*kind == PlacementKind::Room).then_some(("mirrored", Detail::Flag(placement.mirrored)));
    let details = placement.details(level).chain([("rotation", Detail::Number(placement.rotation))]).chain(mirrored);
    write_properties(out, "   ", details, &placement.properties);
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

pub(super) fn write_properties<'a>(
    out: &mut String,
    indent: &str,
    details: impl Iterator<Item = (&'a str, Detail<'a>)>,
    own: &'a [crate::Property],
) {
    let details: Vec<_> = details.collect();
    let own = own.iter().map(Detail::of).map(|(name, value)| {
        let is_taken = details.iter().any(|&(taken, _)| taken == name);
        (if is_taken { "properties." } else { "" }, name, value)
    });
    put!(out, "{indent}<properties>\n");
    for (prefix, name, value) in details.iter().map(|&(name, value)| ("", name, value)).chain(own) {
        put!(out, "{indent} <property name=\"{prefix}{}\" ", Xml(name));
        match value {
            Detail::Text(text) => put!(out, "value=\"{}\"/>\n", Xml(text)),
            Detail::Whole(whole) if i32::try_from(whole).is_ok() => put!(out, "type=\"int\" value=\"{whole}\"/>\n"),
            Detail::Whole(whole) => put!(out, "type=\"float\" value=\"{whole}\"/>\n"),
            Detail::Number(number) => put!(out, "type=\"float\" value=\"{number}\"/>\n"),
            Detail::Encounter(encounter) => put!(out, "value=\"{}\"/>\n", Xml(&Syntax::Json.compact(encounter))),
            Detail::Flag(flag) => put!(out, "type=\"bool\" value=\"{flag}\"/>\n"),
        }
    }
    put!(out, "{indent}</properties>\n");
}

//! Puts the project together.

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use super::blanks::{DEFINITIONS, LEVEL, PROJECT, filled, set};
use super::entities::{Context, Entities, FieldSet};
use super::layers;
use super::sheet::{Frame, Sheet};
use crate::Value;
use crate::export::details::{self, Detail};
use crate::export::error::ExportError;
use crate::export::options::Options;
use crate::export::tile_map::names::Names;
use crate::file::{Syntax, relative_path};
use crate::geometry::Preset;
use crate::geometry::{Point, Rect};
use crate::level::Level;
use crate::random::Fingerprint;
use crate::scene::{Placement, PlacementKind, Scene};
use crate::tiles::maps::Projection;
use crate::tiles::{CellRect, Field, FieldValue, MapObject, Shape, TileMap};

/// The grid of a level that has no tiles.
const GRID: i32 = 16;
/// An LDtk level lists every cell of its rectangle.
const MOST_CELLS: u64 = 16_000_000;

pub(in crate::export) fn write(map: &TileMap, level: &Level, options: &Options) -> Result<String, ExportError> {
    let pixels_per_unit = if map.is_empty() { options.pixels_per_unit } else { map.pixels_per_unit() };
    let grid = if map.is_empty() { GRID } else { map.cell_size()[0] };
    let bounds = checked_bounds(map, level, pixels_per_unit)?;
    let scene = Scene::new(level, Preset::Godot2d, &Options { pixels_per_unit, ..options.clone() });
    let mut defs = own_definitions(map, options);
    let level_uid = highest_uid(&defs) + 1;
    let mut sheet = Sheet {
        corner: bounds.first.map(|at| at * grid),
        size: bounds.size.map(|side| side * grid),
        folder: &options.out_folder,
        salt: Fingerprint::default().with_text(&level.fingerprint).0,
        next_uid: level_uid + 1,
        level_uid,
        layer_names: Names::default(),
        layers: Vec::new(),
        next_layer: 0,
    };
    let take =
        |defs: &mut Json, list: &str| if let Json::Array(items) = defs[list].take() { items } else { Vec::new() };
    let (mut tilesets, mut entity_definitions) = (take(&mut defs, "tilesets"), take(&mut defs, "entities"));
    let used = layers::tilesets(map, &mut tilesets, &mut sheet)?;
    sheet.add_own_layers(take(&mut defs, "layers"), &tilesets);
    let has_own_layers = !sheet.layers.is_empty();

    let mut entities = Entities::default();
    entities.has_originals = !entity_definitions.is_empty();
    entity_definitions.iter().filter_map(|it| it["identifier"].as_str()).for_each(|name| entities.names.reserve(name));
    // The rooms' markers are their entities, which are there already.
    let placements = scene.placements.iter().filter(|it| it.kind != PlacementKind::Marker || !map.has_room(it.room));
    let mut objects: Vec<_> = map.objects().collect();
    let first_id = objects.last().map_or(1, |last| last.id + 1);
    objects.extend(placements.zip(first_id..).map(|(placement, id)| MapObject { id, ..object(placement, level) }));
    let (mut by_layer, mut layer_of) = (HashMap::<_, (i64, Vec<_>)>::new(), HashMap::new());
    for object in objects {
        entities.learn(&object, &mut sheet);
        let layer = (object.id < first_id).then(|| object.layer.clone());
        let (uid, objects) = by_layer.entry(layer).or_insert_with_key(|name| {
            let own = name.as_ref().and_then(|name| sheet.find_own_layer(name));
            (own.and_then(|index| sheet.layers[index].0["uid"].as_i64()).unwrap_or_else(|| sheet.uid()), Vec::new())
        });
        layer_of.insert(object.id, *uid);
        objects.push(object);
    }
    let mut add_entities = |name: Option<&str>, grid, visible, sheet: &mut Sheet| {
        if let Some((uid, objects)) = by_layer.remove(&name.map(String::from)) {
            let index = name.and_then(|name| sheet.find_own_layer(name)).unwrap_or_else(|| {
                let frame = Frame { grid, offset: [0; 2], opacity: 1.0 };
                sheet.add_layer(uid, name.unwrap_or("Level"), "Entities", frame, json!({}))
            });
            let context = Context { sheet, grid, layer_of: &layer_of };
            let instances: Json = objects.iter().map(|object| entities.instance(object, &context)).collect();
            sheet.layers[index].1["entityInstances"] = instances;
            sheet.fill(index, json!({"visible": visible}));
        }
    };
    for (index, source) in map.sources.iter().enumerate() {
        match (source.holds_objects, &source.values) {
            (true, _) => add_entities(Some(&source.name), source.cell[0], true, &mut sheet),
            (_, Some(_)) => layers::add_values(map, index, &mut sheet),
            _ => layers::add_tiles(map, index, &used, &mut sheet)?,
        }
    }
    // LDtk lists the top layer first, and a game may take its own by their positions.
    sheet.next_layer = if has_own_layers { 0 } else { sheet.layers.len() };
    if map.int_grids().is_empty() && !map.is_empty() || !map.barriers().is_empty() {
        layers::add_ground(map, &mut sheet);
    }
    add_entities(None, grid, map.is_empty(), &mut sheet);

    let (facts, mut level_fields) = (details::facts(level, &scene.seed).map(field), FieldSet::default());
    let mut field_definitions = take(&mut defs, "levelFields");
    field_definitions.iter().filter_map(|it| it["identifier"].as_str()).for_each(|it| level_fields.names.reserve(it));
    level_fields.learn(&facts, &mut sheet);
    let (context, start) = (Context { sheet: &sheet, grid, layer_of: &layer_of }, map.start_map(level.start));
    let mut fields = Vec::new();
    if let Some((start, own)) = start.as_ref().filter(|_| !field_definitions.is_empty()) {
        fields = start.field_instances.as_array().cloned().unwrap_or_default();
        context.update(&mut fields, own);
    }
    fields.extend(level_fields.instances(&facts, &context));
    field_definitions.extend(level_fields.definitions());
    let (layers, instances): (Vec<_>, Vec<_>) = std::mem::take(&mut sheet.layers).into_iter().rev().unzip();
    entity_definitions.extend(entities.definitions());
    (defs["layers"], defs["levelFields"]) = (layers.into(), field_definitions.into());
    (defs["tilesets"], defs["entities"]) = (tilesets.into(), entity_definitions.into());
    let own = json!({"identifier": Names::default().identifier(&level.level), "iid": sheet.iid(0, 2), "uid": level_uid,
        "worldX": sheet.corner[0], "worldY": sheet.corner[1], "pxWid": sheet.size[0], "pxHei": sheet.size[1], "fieldInstances": fields});
    let mut own = filled(LEVEL, own);
    if let Some(colour) = start.map(|it| &it.0.background).filter(|colour| colour.len() == "#rrggbb".len()) {
        set(&mut own, json!({"bgColor": colour, "__bgColor": colour}));
    }
    own["layerInstances"] = instances.into();
    let project = json!({"iid": sheet.iid(0, 0), "dummyWorldIid": sheet.iid(0, 1), "nextUid": sheet.next_uid, "defaultGridSize": grid});
    let mut project = filled(PROJECT, project);
    (project["defs"], project["levels"]) = (defs, vec![own].into());
    Ok(project.to_string() + "\n")
}

fn checked_bounds(map: &TileMap, level: &Level, pixels_per_unit: f64) -> Result<CellRect, ExportError> {
    let Rect { min, max } = level.bounds();
    let cell =
        |[x, y]: [f64; 2]| [x, -y].map(|at| (at * pixels_per_unit / f64::from(GRID)).floor().clamp(-1e8, 1e8) as i32);
    let bounds = if map.is_empty() { CellRect::around([min, max].map(cell)).unwrap_or_default() } else { map.bounds() };
    let cause = match map.cell_size() {
        [width, height] if width != height || map.projection != Projection::Orthogonal => {
            "LDtk needs square cells in rows".into()
        }
        _ if bounds.area() > MOST_CELLS => {
            format!("an LDtk level of more than {MOST_CELLS} cells is too large to open")
        }
        _ => return Ok(bounds),
    };
    Err(ExportError::Invalid(format!("{cause}; export as `tmx`")))
}

/// The `defs` of the rooms' own project, with its paths as they lead from the new one.
fn own_definitions(map: &TileMap, options: &Options) -> Json {
    let Some((folder, defs)) = map.definitions() else { return filled(DEFINITIONS, Json::Null) };
    let mut defs = filled(DEFINITIONS, defs.clone());
    for (list, field) in [("tilesets", "relPath"), ("externalEnums", "externalRelPath")] {
        for path in defs[list].as_array_mut().into_iter().flatten().filter_map(|it| it.get_mut(field)) {
            *path = path.as_str().map(|path| relative_path(folder.join(path), &options.out_folder)).into();
        }
    }
    defs
}

fn highest_uid(value: &Json) -> i64 {
    match value {
        Json::Array(items) => items.iter().map(highest_uid).max().unwrap_or(0),
        Json::Object(members) => {
            members.values().map(highest_uid).fold(value["uid"].as_i64().unwrap_or(0).min(i32::MAX.into()), i64::max)
        }
        _ => 0,
    }
}

fn field((name, detail): (&str, Detail)) -> Field {
    let value = match detail {
        Detail::Text(text) => Value::String(text.into()),
        Detail::Whole(whole) => Value::Integer(whole),
        Detail::Number(number) => Value::Number(number),
        Detail::Flag(flag) => Value::Bool(flag),
        Detail::Encounter(encounter) => Value::String(Syntax::Json.compact(encounter)),
    };
    Field::new(name, FieldValue::Plain(value))
}

/// One of the level's own rooms, doors, walls, markers or keys, as the box around it.
fn object(placement: &Placement, level: &Level) -> MapObject {
    let points = if placement.outline.is_empty() { &[placement.position][..] } else { &placement.outline };
    let bounds = Rect::around(points.iter().map(|point| Point::new(point.x, point.y))).unwrap_or_default();
    let pose = [("rotation", Detail::Number(placement.rotation)), ("mirrored", Detail::Flag(placement.mirrored))];
    let own =
        Field::new("properties", FieldValue::Members(placement.properties.iter().map(Detail::of).map(field).collect()));
    MapObject {
        name: placement.name.to_string(),
        class: format!("Level_{}", placement.kind.names().0),
        shape: Shape::Rectangle,
        centre: [0, 1].map(|axis| bounds.min[axis].midpoint(bounds.max[axis])),
        size: bounds.size(),
        fields: placement.details(level).chain(pose).map(field).chain([own]).collect(),
        ..MapObject::default()
    }
}

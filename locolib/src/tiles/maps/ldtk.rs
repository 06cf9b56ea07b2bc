//! LDtk projects and their level files.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use super::folder::Folder;
use super::model::{GridValue, Layer, MAX_TILES, Map, SourceTile, Spot, Style, checked, pixels, side, too_many_tiles};
use crate::file::Syntax;
use crate::foreign::Fault;
use crate::foreign::words::{key, quoted};
use crate::tiles::grid::CellRect;
use crate::tiles::object::{Field, FieldValue, MapObject, Shape};
use crate::tiles::tile::Tile;
use crate::tiles::tileset::{Image, TileDetails, Tileset};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    default_grid_size: Option<f64>,
    defs: Json,
    levels: Vec<Level>,
    worlds: Vec<World>,
    world_layout: Option<String>,
    /// A level's own file has this.
    layer_instances: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct World {
    identifier: String,
    world_layout: Option<String>,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    #[serde(default)]
    uid: i64,
    px_wid: f64,
    px_hei: f64,
    world_x: Option<f64>,
    world_y: Option<f64>,
    world_depth: Option<i32>,
    #[serde(skip)]
    spot: Option<Spot>,
    external_rel_path: Option<String>,
    #[serde(default, rename = "__bgColor")]
    background: Json,
    #[serde(default)]
    field_instances: Json,
    layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__cHei")]
    rows: Option<u32>,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    y: f64,
    #[serde(rename = "__opacity")]
    opacity: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    visible: Option<bool>,
    layer_def_uid: i64,
    int_grid_csv: Vec<u32>,
    /// Before LDtk 0.8, in place of the CSV.
    int_grid: Option<Vec<OldValue>>,
    grid_tiles: Vec<TileInstance>,
    auto_layer_tiles: Vec<TileInstance>,
    entity_instances: Vec<Json>,
}

#[derive(Deserialize)]
struct OldValue {
    #[serde(rename = "coordId")]
    index: u32,
    v: u16,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TileInstance {
    px: [f64; 2],
    src: [f64; 2],
    f: u8,
    a: Option<f64>,
    /// For a tile that a rule chose: the rule, and the index of the cell that it matched.
    d: Vec<i64>,
}

pub(super) fn is_ldtk(text: &str) -> bool {
    !text.trim_start().starts_with('<') && ["\"pxWid\"", "\"defaultGridSize\""].iter().any(|field| text.contains(field))
}

pub(super) fn read(text: &str, stem: &str, folder: &Folder) -> Result<Vec<Map>, Fault> {
    let mut project: Project = Syntax::Json.read(text)?;
    if project.layer_instances.is_some() {
        project.levels.push(Syntax::Json.read(text)?);
        // LDtk keeps a level's file in a folder that is named after the project, beside the project's file.
        if let Some(name) = folder.path.file_name().map(|name| format!("../{}.ldtk", name.display()))
            && let Ok(own) = folder.read("project", &name, |text| Ok(Syntax::Json.read::<Project>(text)?))
        {
            return maps(Project { levels: project.levels, worlds: Vec::new(), ..own }, stem, &folder.of(&name));
        }
    }
    maps(project, stem, folder)
}

fn maps(mut project: Project, stem: &str, folder: &Folder) -> Result<Vec<Map>, Fault> {
    let has_several = project.worlds.len() > 1;
    lay_out(&mut project.levels, project.world_layout.as_deref(), 0);
    for (World { identifier: world, world_layout, mut levels }, index) in project.worlds.into_iter().zip(1..) {
        lay_out(&mut levels, world_layout.as_deref(), index);
        let renamed = |level: Level| Level { identifier: format!("{world}_{}", level.identifier), ..level };
        project.levels.extend(levels.into_iter().map(|level| if has_several { renamed(level) } else { level }));
    }
    if project.levels.is_empty() {
        return Err(Fault::new("the project has no levels", "add a level for each room"));
    }
    let reader = Reader::new(project.defs, project.default_grid_size, folder)?;
    let mut cells = 0;
    let read = |mut level: Level| {
        let place = format!("level {}", quoted(&level.identifier));
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            let own = folder.read("level file", path, |text| Ok(Syntax::Json.read(text)?));
            level =
                Level { identifier: level.identifier, spot: level.spot, ..own.map_err(|fault| fault.within(&place))? };
        }
        let map = reader.map(level, stem).map_err(|fault| fault.within(&place))?;
        cells += map.bounds.unwrap_or_default().area();
        if cells > MAX_TILES as u64 {
            return Err(Fault::new(format!("the levels have more than {MAX_TILES} cells in all"), "split the project"));
        }
        Ok(Map { place, ..map })
    };
    project.levels.into_iter().map(read).collect()
}

/// A linear layout only puts the levels in order.
fn lay_out(levels: &mut [Level], layout: Option<&str>, world: i32) {
    for level in levels.iter_mut().filter(|_| matches!(layout, Some("Free" | "GridVania"))) {
        let [x, y] = [level.world_x, level.world_y].map(|at| pixels(at?).ok());
        level.spot = x.zip(y).map(|(x, y)| Spot { plane: [world, level.world_depth.unwrap_or(0)], corner: [x, y] });
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> + Clone {
    list.as_array().into_iter().flatten()
}

fn text(value: &Json) -> String {
    value.as_str().unwrap_or_default().into()
}

fn number(value: &Json) -> f64 {
    value.as_f64().unwrap_or_default()
}

struct Reader<'a> {
    folder: &'a Folder<'a>,
    default_cell: Option<f64>,
    tilesets: Arc<[Tileset]>,
    tileset_by_uid: HashMap<i64, usize>,
    values_by_uid: HashMap<i64, Arc<[GridValue]>>,
    definitions: Arc<(std::path::PathBuf, Json)>,
}

impl<'a> Reader<'a> {
    fn new(defs: Json, default_cell: Option<f64>, folder: &'a Folder<'a>) -> Result<Self, Fault> {
        let uid = |definition: &Json| definition["uid"].as_i64().unwrap_or_default();
        let (mut tilesets, mut first_id) = (Vec::new(), 1u32);
        for definition in items(&defs["tilesets"]) {
            let tileset = Tileset { first_id, ..tileset(definition, folder)? };
            let next = first_id.checked_add(tileset.count).filter(|&next| next <= Tile::MAX_ID);
            first_id = next.ok_or_else(|| Fault::new("the tilesets have too many tiles", "use smaller images"))?;
            tilesets.push(tileset);
        }
        Ok(Self {
            folder,
            default_cell,
            tilesets: tilesets.into(),
            tileset_by_uid: items(&defs["tilesets"]).map(uid).zip(0..).collect(),
            values_by_uid: items(&defs["layers"]).map(|layer| (uid(layer), grid_values(layer))).collect(),
            definitions: Arc::new((folder.path.clone(), defs)),
        })
    }

    /// The grid of the walls, which need not be the project's default.
    fn cell(&self, layers: &[LayerInstance]) -> f64 {
        let is_wall = |name: &str| ["wall", "solid", "colli"].iter().any(|word| key(name).contains(word));
        let grids = || layers.iter().filter(|layer| layer.kind == "IntGrid" || !layer.int_grid_csv.is_empty());
        let drawn = || layers.iter().filter(|layer| !matches!(&*layer.kind, "Entities" | ""));
        let chosen = grids().find(|layer| is_wall(&layer.name)).or(grids().next_back());
        let chosen = chosen.or(drawn().find(|layer| Some(layer.cell) == self.default_cell)).or(drawn().next_back());
        chosen.map(|layer| layer.cell).or(self.default_cell).or(layers.first().map(|layer| layer.cell)).unwrap_or(16.0)
    }

    fn map(&self, level: Level, stem: &str) -> Result<Map, Fault> {
        let instances = level.layer_instances.unwrap_or_default();
        let cell = side(self.cell(&instances))?;
        let cells = |length: f64| Ok::<_, Fault>((pixels(length)?.max(0) + cell - 1) / cell);
        let bounds = CellRect { first: [0, 0], size: [cells(level.px_wid)?, cells(level.px_hei)?] };
        let bounds = checked(bounds, [cell; 2])?;
        let count = |it: &LayerInstance| it.int_grid_csv.len() + it.grid_tiles.len() + it.auto_layer_tiles.len();
        if instances.iter().map(count).sum::<usize>() > MAX_TILES {
            return Err(too_many_tiles());
        }
        let entities = || instances.iter().flat_map(|layer| layer.entity_instances.iter().map(move |it| (it, layer)));
        let ids = entities().zip(1..).filter_map(|((entity, _), id)| Some((entity["iid"].as_str()?, id))).collect();
        let mut layers = Vec::new();
        for instance in instances.iter().rev() {
            let read = self.layers(instance, level.px_hei);
            layers.extend(read.map_err(|fault| fault.within(format_args!("layer {}", quoted(&instance.name))))?);
        }
        Ok(Map {
            id: format!("{stem}#{}", level.uid),
            name: level.identifier,
            spot: level.spot,
            cell: [cell; 2],
            bounds: Some(bounds),
            fields: self.fields(&level.field_instances, &ids, cell.into()),
            field_instances: level.field_instances,
            background: text(&level.background),
            objects: entities().zip(1..).map(|((entity, layer), id)| self.object(entity, layer, id, &ids)).collect(),
            layers,
            tilesets: Arc::clone(&self.tilesets),
            definitions: Some(Arc::clone(&self.definitions)),
            ..Map::default()
        })
    }

    /// An IntGrid that has rules is two layers: its values, and its tiles.
    fn layers(&self, instance: &LayerInstance, height: f64) -> Result<Vec<Layer>, Fault> {
        let cell = side(instance.cell)?;
        let style = Style {
            opacity: instance.opacity.unwrap_or(1.0),
            visible: instance.visible != Some(false),
            ..Style::default()
        };
        let offset = [pixels(instance.x)?, pixels(instance.y)?];
        let blank = Layer { name: instance.name.clone(), style, cell: [cell; 2], offset, ..Layer::default() };
        let columns = instance.columns.max(1);
        let cell_of = |index: u32| [index % columns, index / columns].map(|at| at as i32);
        let mut layers = Vec::new();

        let old = instance.int_grid.iter().flatten().filter(|_| instance.int_grid_csv.is_empty());
        let old = old.map(|value| (value.index, u32::from(value.v) + 1));
        let rows = instance.rows.unwrap_or((height / instance.cell).ceil() as u32);
        let (given, wanted) = (instance.int_grid_csv.len() as u64, u64::from(columns) * u64::from(rows));
        if given != 0 && given != wanted {
            return Err(Fault::new(format!("it has {given} values for {wanted} cells"), "save it again in LDtk"));
        } else if instance.kind == "IntGrid" || given > 0 {
            let set = (0..).zip(instance.int_grid_csv.iter().copied()).chain(old).filter(|&(_, value)| value != 0);
            let tile = |(index, value): (u32, u32)| {
                let cell = cell_of(index);
                pixels(f64::from(cell[0].max(cell[1])) * instance.cell)?;
                Ok::<_, Fault>(SourceTile { cell, shift: [0, 0], tile: Tile::new(value, [false; 3]), alpha: u8::MAX })
            };
            let values = Some(self.values_by_uid.get(&instance.layer_def_uid).cloned().unwrap_or_default());
            layers.push(Layer { tiles: set.map(tile).collect::<Result<_, _>>()?, values, ..blank.clone() });
        }
        if let Some(&index) = instance.tileset.and_then(|uid| self.tileset_by_uid.get(&uid)) {
            let tileset = &self.tilesets[index];
            let is_automatic = instance.kind != "Tiles" && instance.grid_tiles.is_empty();
            let tile = |drawn: &TileInstance| {
                let at = [pixels(drawn.px[0])?, pixels(drawn.px[1])?];
                let matched = drawn.d.get(1).filter(|&&index| is_automatic && (0..wanted as i64).contains(&index));
                let shift =
                    |own: [i32; 2]| [0, 1].map(|axis| i64::from(at[axis]) - i64::from(own[axis]) * i64::from(cell));
                let own = matched
                    .map(|&index| cell_of(index as u32))
                    .filter(|&own| shift(own).iter().all(|it| it.abs() < 1 << 14));
                let own = own.unwrap_or(at.map(|at| at.div_euclid(cell)));
                let step = f64::from(tileset.tile_size[0] + tileset.spacing);
                let [column, row] = drawn.src.map(|at| ((at - f64::from(tileset.margin)) / step) as u32);
                let id = row.saturating_mul(tileset.columns).saturating_add(column).min(tileset.count - 1);
                Ok::<_, Fault>(SourceTile {
                    cell: own,
                    shift: shift(own).map(|length| length as i16),
                    tile: Tile::new(tileset.first_id + id, [drawn.f & 1 != 0, drawn.f & 2 != 0, false]),
                    alpha: (drawn.a.unwrap_or(1.0) * 255.0).round() as u8,
                })
            };
            let tiles =
                instance.auto_layer_tiles.iter().chain(&instance.grid_tiles).map(tile).collect::<Result<_, _>>()?;
            layers.push(Layer { tiles, is_automatic, stacks: true, ..blank.clone() });
        }
        if instance.kind == "Entities" || !instance.entity_instances.is_empty() {
            // Only LDtk's editor draws an entity: a game does not.
            layers.push(Layer { holds_objects: true, style: Style { visible: false, ..blank.style.clone() }, ..blank });
        }
        Ok(layers)
    }

    fn object(&self, entity: &Json, layer: &LayerInstance, id: u32, ids: &HashMap<&str, u32>) -> MapObject {
        let pair = |name: &str| [0, 1].map(|axis| number(&entity[name][axis]));
        let ([x, y], pivot, size) = (pair("px"), pair("__pivot"), ["width", "height"].map(|it| number(&entity[it])));
        let anchor = [layer.x + x, layer.y + y];
        MapObject {
            id,
            // The first part is enough to tell the entities of one level apart.
            key: entity["iid"].as_str().map_or_else(|| format!("{x},{y}"), |iid| iid.chars().take(13).collect()),
            class: text(&entity["__identifier"]),
            layer: layer.name.clone(),
            shape: if size == [0.0; 2] { Shape::Point } else { Shape::Rectangle },
            centre: [0, 1].map(|axis| anchor[axis] + (0.5 - pivot[axis]) * size[axis]),
            size,
            anchor: Some(anchor),
            visible: true,
            fields: self.fields(&entity["fieldInstances"], ids, layer.cell),
            raw: Some(Arc::new(entity.clone())),
            ..MapObject::default()
        }
    }

    fn fields(&self, instances: &Json, ids: &HashMap<&str, u32>, cell: f64) -> Vec<Field> {
        let field = |instance: &Json| {
            let (kind, value) = (text(&instance["__type"]), &instance["__value"]);
            let one = |value: &Json| match value {
                // A reference that leads out of the room has nothing to point to.
                _ if value.get("entityIid").is_some() => {
                    Some(FieldValue::Object(ids.get(&*text(&value["entityIid"])).copied().unwrap_or(0)))
                }
                _ if value.get("cx").is_some() => {
                    Some(FieldValue::Point(["cx", "cy"].map(|axis| (number(&value[axis]) + 0.5) * cell)))
                }
                Json::String(colour) if matches!(&*kind, "Color" | "Array<Color>") => {
                    Some(FieldValue::Colour(colour.clone()))
                }
                Json::String(path) if matches!(&*kind, "FilePath" | "Array<FilePath>") => {
                    Some(FieldValue::File(self.folder.join(path)))
                }
                _ => FieldValue::from_json(value),
            };
            let value = match value.as_array() {
                Some(list) => FieldValue::List(list.iter().filter_map(one).map(|it| Field::new("", it)).collect()),
                None => one(value)?,
            };
            Some(Field::new(text(&instance["__identifier"]), value))
        };
        items(instances).filter_map(field).collect()
    }
}

fn tileset(definition: &Json, folder: &Folder) -> Result<Tileset, Fault> {
    let whole = |name: &str| number(&definition[name]).min(65536.0) as u32;
    let (tile, margin, spacing) =
        (side(number(&definition["tileGridSize"]))? as u32, whole("padding"), whole("spacing"));
    let size = [whole("pxWid"), whole("pxHei")];
    // LDtk counts a tile that the image's edge cuts short, and other tools do not.
    let [columns, rows] = size.map(|length| ((length + spacing).saturating_sub(margin) / (tile + spacing)).max(1));
    let mut details = std::collections::BTreeMap::<u32, TileDetails>::new();
    let own_columns = whole("__cWid").max(1);
    let mut add = |id: &Json, name: String, value| {
        let [column, row] = [number(id) as u32 % own_columns, number(id) as u32 / own_columns];
        if column < columns && row < rows {
            let id = row * columns + column;
            let tile = details.entry(id).or_insert(TileDetails { id, ..TileDetails::default() });
            tile.fields.push(Field::new(name, FieldValue::Plain(value)));
        }
    };
    for tag in items(&definition["enumTags"]) {
        items(&tag["tileIds"]).for_each(|id| add(id, text(&tag["enumValueId"]), crate::Value::Bool(true)));
    }
    for data in items(&definition["customData"]) {
        add(&data["tileId"], "data".into(), crate::Value::String(text(&data["data"])));
    }
    Ok(Tileset {
        name: text(&definition["identifier"]),
        count: columns.saturating_mul(rows),
        image: definition["relPath"].as_str().map(|path| Image { path: folder.join(path), size, ..Image::default() }),
        tile_size: [tile; 2],
        columns,
        margin,
        spacing,
        details: details.into_values().collect(),
        ..Tileset::default()
    })
}

fn grid_values(layer: &Json) -> Arc<[GridValue]> {
    let group = |uid: &Json| items(&layer["intGridValuesGroups"]).find(|group| group["uid"] == *uid);
    let value = |(value, position): (&Json, u32)| GridValue {
        value: value["value"].as_u64().map_or(position, |value| value as u32),
        name: text(&value["identifier"]),
        group: group(&value["groupUid"]).map(|group| text(&group["identifier"])).unwrap_or_default(),
    };
    items(&layer["intGridValues"]).zip(1..).map(value).collect()
}

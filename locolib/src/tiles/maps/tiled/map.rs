//! A map and its layers.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::{self, Template, parse};
use super::objects::{Setting, fields};
use super::{classes, tiles, tilesets};
use crate::foreign::Fault;
use crate::foreign::words::quoted;
use crate::tiles::grid::CellRect;
use crate::tiles::maps::folder::Folder;
use crate::tiles::maps::model::{Group, Layer, MAX_TILES, Map, Projection, Style, checked, pixels, side};
use crate::tiles::object::{FieldValue, MapObject};
use crate::tiles::tile::Tile;
use crate::tiles::tileset::{Tileset, holder};

pub(in crate::tiles::maps) fn read(
    text: &str,
    stem: &str,
    folder: &Folder,
    notes: &mut Vec<String>,
) -> Result<Map, Fault> {
    let is_marked_up = text.trim_start().starts_with(['<', '{']);
    let file: model::Map = if is_marked_up { parse(text)? } else { Default::default() };
    if file.orientation.is_empty() || file.tilewidth <= 0.0 || file.tileheight <= 0.0 {
        return Err(Fault::new("it is not a Tiled map or an LDtk project", "choose a .tmx, .tmj or .ldtk file"));
    }
    let [width, height] = [side(file.tilewidth)?, side(file.tileheight)?];
    let (projection, cell) = match &*file.orientation {
        "isometric" => (Projection::Isometric(width), [height; 2]),
        _ => (Projection::Orthogonal, [width, height]),
    };
    let mut tilesets: Vec<_> =
        file.tilesets.iter().map(|it| tilesets::load(it, folder, [width, height], notes)).collect();
    tilesets.sort_by_key(|tileset| tileset.first_id);
    let classes = classes::beside(folder, notes);
    let mut map_fields = fields(&file.properties, folder);
    let inherited = classes.iter().filter(|(name, _)| *name == file.class).flat_map(|(_, members)| members.clone());
    map_fields.splice(..0, inherited);
    let map = Map {
        id: stem.into(),
        name: stem.into(),
        projection,
        cell,
        fields: map_fields,
        class: file.class,
        background: file.backgroundcolor,
        classes,
        ..Map::default()
    };
    let mut reader = Reader { folder, map, tilesets, templates: HashMap::new(), allowance: MAX_TILES, notes };
    let shown = Style { opacity: 1.0, visible: true, ..Style::default() };
    reader.layers(&file.layers, &[], [0.0; 2], &shown)?;

    let Reader { mut map, tilesets, .. } = reader;
    map.tilesets = tilesets.into();
    resolve_references(&mut map);
    if !matches!(&*file.orientation, "orthogonal" | "isometric") {
        notes.push(format!("the tiles of a {} map are left out", file.orientation));
        map.layers.retain(|layer| layer.holds_objects);
        return Ok(map);
    }
    let painted = map.layers.iter().flat_map(|layer| &layer.tiles).map(|tile| tile.cell);
    let whole = CellRect { first: [0, 0], size: [file.width, file.height].map(|cells| cells.max(0.0) as i32) };
    let bounds = if file.infinite { CellRect::around(painted) } else { Some(whole) };
    map.bounds = bounds.map(|bounds| checked(bounds, cell)).transpose()?;
    Ok(map)
}

/// Turns Tiled's ids into those that count the objects.
fn resolve_references(map: &mut Map) {
    let ids: HashMap<u32, u32> = map.objects.iter().filter_map(|it| Some((it.key.parse().ok()?, it.id))).collect();
    for field in map.objects.iter_mut().flat_map(|object| &mut object.fields).chain(&mut map.fields) {
        field.change_leaves(&mut |value| {
            if let FieldValue::Object(id @ 1..) = value {
                *id = ids.get(id).copied().unwrap_or(0);
            }
        });
    }
}

struct Reader<'a> {
    folder: &'a Folder<'a>,
    map: Map,
    tilesets: Vec<Tileset>,
    /// Their tiles are numbered as the map's are.
    templates: HashMap<String, model::Object>,
    /// How many more tiles the map may have.
    allowance: usize,
    notes: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn layers(
        &mut self,
        layers: &[model::Layer],
        groups: &[Arc<Group>],
        offset: [f64; 2],
        outer: &Style,
    ) -> Result<(), Fault> {
        for layer in layers {
            let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
            let style = Style {
                opacity: outer.opacity * layer.opacity.unwrap_or(1.0),
                visible: outer.visible && layer.visible != Some(false),
                tint: if layer.tintcolor.is_empty() { &outer.tint } else { &layer.tintcolor }.clone(),
                fields: fields(&layer.properties, self.folder),
            };
            if !layer.layers.is_empty() {
                let group =
                    Group { name: layer.name.clone(), class: layer.class.clone(), fields: style.fields.clone() };
                self.layers(&layer.layers, &[groups, &[Arc::new(group)]].concat(), offset, &style)?;
            }
            let holds_tiles = layer.data.is_some() || !layer.chunks.is_empty();
            if layer.kind == "imagelayer" {
                self.notes.push(format!("the image layer {} is left out", quoted(&layer.name)));
            } else if holds_tiles || layer.kind == "objectgroup" || !layer.objects.is_empty() {
                let within = |fault: Fault| fault.within(format_args!("layer {}", quoted(&layer.name)));
                self.map.layers.push(Layer {
                    name: layer.name.clone(),
                    class: layer.class.clone(),
                    groups: groups.into(),
                    style,
                    cell: self.map.cell,
                    offset: [pixels(offset[0]).map_err(within)?, pixels(offset[1]).map_err(within)?],
                    tiles: tiles::read(layer, self.map.cell, &mut self.allowance).map_err(within)?,
                    holds_objects: !holds_tiles,
                    ..Layer::default()
                });
            }
            for own in &layer.objects {
                let place = || format!("object {} of layer {}", own.id, quoted(&layer.name));
                self.load_template(own).map_err(|fault| fault.within(place()))?;
                let template = own.template.as_ref().map(|path| (&self.templates[path], self.folder.of(path)));
                let setting = Setting {
                    folder: self.folder,
                    tilesets: &self.tilesets,
                    projection: self.map.projection,
                    cell: self.map.cell,
                };
                let object = setting.object(own, template, offset);
                let id = self.map.objects.len() as u32 + 1;
                self.map.objects.push(MapObject { id, layer: layer.name.clone(), ..object });
            }
        }
        Ok(())
    }

    fn load_template(&mut self, object: &model::Object) -> Result<(), Fault> {
        let Some(path) = object.template.as_ref().filter(|path| !self.templates.contains_key(*path)) else {
            return Ok(());
        };
        let Template { mut object, tileset } = self.folder.read("template", path, parse)?;
        if let (Some(tileset), Some(gid)) = (tileset, &mut object.gid) {
            let own = tilesets::load(&tileset, &self.folder.of(path), self.map.cell, self.notes);
            let id = Tile(*gid).id().saturating_sub(own.first_id);
            let file = |tileset: &Tileset| tileset.file.as_deref().map(crate::file::tidied);
            let known = self.tilesets.iter().find(|known| file(known) == file(&own)).map(|known| known.first_id);
            // It goes past any id that the map's own tilesets are likely to take.
            let first_id = known.unwrap_or_else(|| {
                let last = self.tilesets.last().map_or(0, |last| last.first_id.saturating_add(last.count));
                let first_id = last.saturating_add(1 << 16);
                self.tilesets.push(Tileset { first_id, ..own });
                first_id
            });
            *gid = Tile::new(first_id.saturating_add(id), Tile(*gid).flips()).0;
        }
        object.gid = object.gid.filter(|&gid| holder(&self.tilesets, Tile(gid)).is_some());
        self.templates.insert(path.clone(), object);
        Ok(())
    }
}

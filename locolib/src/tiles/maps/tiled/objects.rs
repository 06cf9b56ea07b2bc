//! Objects and custom properties.

use std::sync::Arc;

use indexmap::IndexMap;

use super::model::{Object, Property};
use crate::Value;
use crate::geometry::{Point, Rect, Vector, direction};
use crate::tiles::maps::folder::Folder;
use crate::tiles::maps::model::Projection;
use crate::tiles::object::{Field, FieldValue, MapObject, Shape};
use crate::tiles::tile::Tile;
use crate::tiles::tileset::{Tileset, holder};

/// What an object's file gives it to go by.
pub(super) struct Setting<'a> {
    pub folder: &'a Folder<'a>,
    pub tilesets: &'a [Tileset],
    pub projection: Projection,
    pub cell: [i32; 2],
}

impl Setting<'_> {
    /// What `own` leaves out comes from its template. `offset` is its layer's, on the screen.
    pub fn object(&self, own: &Object, template: Option<(&Object, Folder)>, offset: [f64; 2]) -> MapObject {
        let base = template.as_ref().map_or(own, |(template, _)| template);
        let tile = own.gid.or(base.gid).map(Tile).filter(|tile| tile.id() > 0);
        let tileset = tile.and_then(|tile| Some(&self.tilesets[holder(self.tilesets, tile)?]));
        let details = tileset.zip(tile).and_then(|(tileset, tile)| tileset.details_of(tile.id() - tileset.first_id));
        let classes = [&own.kind, &own.class, &base.kind, &base.class].into_iter().flatten();
        let class = classes.chain(details.map(|tile| &tile.class)).find(|class| !class.is_empty());

        let drawn = tileset.zip(tile).map_or([0; 2], |(tileset, tile)| tileset.drawn_size(tile)).map(f64::from);
        let size = [own.width.or(base.width).unwrap_or(drawn[0]), own.height.or(base.height).unwrap_or(drawn[1])];
        let rotation = own.rotation.or(base.rotation).unwrap_or_default();
        let (offset, is_isometric) = match self.projection {
            Projection::Orthogonal => (offset, false),
            Projection::Isometric(width) => {
                let across = offset[0] * f64::from(self.cell[1]) / f64::from(width);
                ([offset[1] + across, offset[1] - across], true)
            }
        };
        let origin = [own.x + offset[0], own.y + offset[1]];
        let on_map = |local: [f64; 2]| (Vector::from(origin) + direction(rotation).rotate(local.into())).into();
        let corners = |lists: [&Option<Vec<Point>>; 2]| {
            let corners = lists.into_iter().flatten().next().filter(|corners| !corners.is_empty())?;
            Some((
                corners.iter().map(|&corner| on_map(corner.into())).collect(),
                Rect::around(corners.iter().copied())?,
            ))
        };
        let middle = |Rect { min, max }| [min[0].midpoint(max[0]), min[1].midpoint(max[1])];
        let text = own.text.as_ref().or(base.text.as_ref());
        let (shape, centre) =
            match (corners([&own.polygon, &base.polygon]), corners([&own.polyline, &base.polyline]), tile) {
                (Some((corners, bounds)), ..) => (Shape::Polygon(corners), middle(bounds)),
                (_, Some((corners, bounds)), _) => (Shape::Polyline(corners), middle(bounds)),
                // It stands upright on the screen, so only its foot is on the map.
                (.., Some(tile)) if is_isometric => (Shape::Tile(tile), [0.0; 2]),
                (.., Some(tile)) => {
                    let shares = tileset.map_or([0.0, 1.0], |tileset| tileset.origin_shares());
                    (Shape::Tile(tile), [0, 1].map(|axis| (0.5 - shares[axis]) * size[axis]))
                }
                _ if size == [0.0; 2] => (Shape::Point, size),
                _ => {
                    let kinds =
                        [(own.ellipse || base.ellipse, Shape::Ellipse), (own.capsule || base.capsule, Shape::Capsule)];
                    let kind = kinds.into_iter().chain([(text.is_some(), Shape::Text)]).find(|(is_it, _)| *is_it);
                    (kind.map_or(Shape::Rectangle, |(_, shape)| shape), size.map(|side| side / 2.0))
                }
            };
        let of_tile = details.into_iter().flat_map(|tile| tile.fields.clone());
        let of_template = template.iter().flat_map(|(template, folder)| fields(&template.properties, folder));
        let all = of_tile.chain(of_template).chain(fields(&own.properties, self.folder));
        MapObject {
            key: own.id.to_string(),
            name: own.name.as_ref().or(base.name.as_ref()).cloned().unwrap_or_default(),
            class: class.cloned().unwrap_or_default(),
            shape,
            centre: on_map(centre),
            size,
            rotation,
            visible: own.visible.or(base.visible) != Some(false),
            fields: all.map(|field| (field.name.clone(), field)).collect::<IndexMap<_, _>>().into_values().collect(),
            raw: text.cloned().map(Arc::new),
            ..MapObject::default()
        }
    }
}

pub(super) fn fields(properties: &[Property], folder: &Folder) -> Vec<Field> {
    let field = |Property { name, kind, propertytype, value }: &Property| {
        let value = match (&**kind, value.as_str()) {
            ("color", Some(colour)) => FieldValue::Colour(colour.into()),
            ("file", Some(path)) if !path.is_empty() => FieldValue::File(folder.join(path)),
            ("object", _) => FieldValue::Object(value.as_u64().and_then(|id| id.try_into().ok()).unwrap_or(0)),
            ("float", _) => FieldValue::Plain(Value::Number(value.as_f64()?)),
            ("list", _) => FieldValue::List(fields(&serde_json::from_value::<Vec<_>>(value.clone()).ok()?, folder)),
            _ => FieldValue::from_json(value)?,
        };
        Some(Field { name: name.clone(), class: propertytype.clone(), value })
    };
    properties.iter().filter_map(field).collect()
}

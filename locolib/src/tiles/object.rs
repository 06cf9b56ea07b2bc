//! Objects and entities, with their fields.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tile::{Tile, Turn};
use crate::geometry::{Vector, direction};
use crate::{Properties, Value};

/// A Tiled object or an LDtk entity. Its lengths are in the map's pixels, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number in the composed map, from 1. References use it.
    pub id: u32,
    /// The id of the room that it is in.
    pub room: usize,
    /// Its name.
    pub name: String,
    /// Its class, or the kind of entity.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// Its shape.
    pub shape: Shape,
    /// The middle of its shape.
    pub centre: [f64; 2],
    /// Its width and height, before it is rotated.
    pub size: [f64; 2],
    /// Degrees clockwise.
    pub rotation: f64,
    /// Whether it and its layer are shown.
    pub visible: bool,
    /// Its custom properties or fields.
    pub fields: Vec<Field>,
    /// What its file calls it.
    pub(crate) key: String,
    /// Where its marker stands, if not at its centre.
    pub(crate) anchor: Option<[f64; 2]>,
    /// All that its file says of an entity, or of a text.
    pub(crate) raw: Option<Arc<serde_json::Value>>,
}

/// The shape of a [`MapObject`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// A point.
    #[default]
    Point,
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A box of text.
    Text,
    /// A tile, stretched to the object's size.
    Tile(Tile),
    /// A closed line, by its corners on the map.
    Polygon(Vec<[f64; 2]>),
    /// An open line, by its corners on the map.
    Polyline(Vec<[f64; 2]>),
}

/// A custom property or a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: String,
    /// The name of its custom type, or `""`.
    pub class: String,
    /// Its value.
    pub value: FieldValue,
}

/// The value of a [`Field`].
#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    /// A flag, a number or a text.
    Plain(Value),
    /// A colour, as `#rrggbb` or `#aarrggbb`.
    Colour(String),
    /// A file, by its path from where the project's files are read.
    File(PathBuf),
    /// The [`id`](MapObject::id) of another object of the same room, or 0 for none.
    Object(u32),
    /// A place on the map, in pixels.
    Point([f64; 2]),
    /// The members of a class.
    Members(Vec<Field>),
    /// The items of a list. They have no names.
    List(Vec<Field>),
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, value: FieldValue) -> Self {
        Self { name: name.into(), class: String::new(), value }
    }

    /// Calls `visit` for each value that holds no others. Members and items are named `name.member` and `name.0`.
    pub(crate) fn leaves<'a>(&'a self, name: &str, visit: &mut impl FnMut(&str, &'a FieldValue)) {
        match &self.value {
            FieldValue::Members(members) => {
                members.iter().for_each(|it| it.leaves(&format!("{name}.{}", it.name), visit));
            }
            FieldValue::List(items) => {
                items.iter().enumerate().for_each(|(index, it)| it.leaves(&format!("{name}.{index}"), visit));
            }
            value => visit(name, value),
        }
    }

    pub(crate) fn change_leaves(&mut self, change: &mut impl FnMut(&mut FieldValue)) {
        match &mut self.value {
            FieldValue::Members(inner) | FieldValue::List(inner) => {
                inner.iter_mut().for_each(|it| it.change_leaves(change));
            }
            value => change(value),
        }
    }
}

/// `fields` as plain values. Of two with one name, the later counts.
pub(crate) fn flatten<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
    cell_size: [i32; 2],
    reference: impl Fn(u32) -> Value,
    file: impl Fn(&Path) -> Value,
) -> Properties {
    let mut flat = Properties::default();
    for field in fields {
        field.leaves(&field.name, &mut |name, value| match value {
            FieldValue::Plain(value) => flat.set(name, value.clone()),
            FieldValue::Colour(colour) => flat.set(name, Value::String(colour.clone())),
            FieldValue::File(path) => flat.set(name, file(path)),
            FieldValue::Object(id) => flat.set(name, reference(*id)),
            FieldValue::Point(point) => {
                let cell = |axis: usize| Value::Integer((point[axis] / f64::from(cell_size[axis])).floor() as i64);
                flat.extend([(format!("{name}.cx"), cell(0)), (format!("{name}.cy"), cell(1))]);
            }
            FieldValue::Members(_) | FieldValue::List(_) => {}
        });
    }
    flat
}

impl MapObject {
    /// One for a point, and otherwise the corners of its shape. A curve has sixteen sides.
    pub fn corners(&self) -> Vec<[f64; 2]> {
        let half = Vector::from(self.size) / 2.0;
        // Four sides lie on the shape's box, so that doors can face along the axes.
        let circle = (0..16u8).map(|index| direction(-11.25 - 22.5 * f64::from(index)) / direction(11.25).x);
        let local: Vec<_> = match &self.shape {
            Shape::Point => return vec![self.centre],
            Shape::Polygon(corners) | Shape::Polyline(corners) => return corners.clone(),
            Shape::Ellipse => circle.map(|corner| corner * half).collect(),
            Shape::Capsule => {
                let radius = half.min_element();
                circle.map(|corner| corner * radius + corner.signum() * (half - radius)).collect()
            }
            _ => [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|corner| Vector::from(corner) * half).into(),
        };
        local.into_iter().map(|corner| self.at(corner.into())).collect()
    }

    /// Its fields as plain values. Members and items are `name.member` and `name.0`, a reference is an id, and a place
    /// is the column and row of its cell, as `name.cx` and `name.cy`.
    pub fn properties(&self, cell_size: [i32; 2]) -> Properties {
        let path = |path: &Path| Value::String(path.to_string_lossy().into());
        flatten(&self.fields, cell_size, |id| Value::Integer(id.into()), path)
    }

    /// All that LDtk's file says of it, if it is an entity.
    #[cfg(feature = "export")]
    pub(crate) fn entity(&self) -> Option<&serde_json::Value> {
        self.raw.as_deref().filter(|_| self.shape != Shape::Text)
    }

    /// Where a point that is `offset` from the centre, before the object is rotated, lies on the map.
    pub(crate) fn at(&self, offset: [f64; 2]) -> [f64; 2] {
        (Vector::from(self.centre) + direction(self.rotation).rotate(offset.into())).into()
    }

    pub(crate) fn forget_references(&mut self, is_gone: impl Fn(u32) -> bool) {
        for field in &mut self.fields {
            field.change_leaves(&mut |value| match value {
                FieldValue::Object(id) if is_gone(*id) => *id = 0,
                _ => {}
            });
        }
    }

    /// The object in a room that is turned about the origin and then moved. Its id and references rise by `first_id`.
    pub(crate) fn placed(&self, turn: Turn, shift: [f64; 2], first_id: u32) -> Self {
        let place = |point: [f64; 2]| {
            let [x, y] = turn.point(point);
            [x + shift[0], y + shift[1]]
        };
        let mut placed = Self { id: self.id + first_id, centre: place(self.centre), anchor: None, ..self.clone() };
        let rotation = if turn.mirrored { -self.rotation } else { self.rotation } - 90.0 * f64::from(turn.quarters);
        placed.rotation = rotation.rem_euclid(360.0) + 0.0;
        match &mut placed.shape {
            Shape::Tile(tile) => *tile = Turn { quarters: 0, ..turn }.tile(*tile),
            Shape::Polygon(corners) | Shape::Polyline(corners) => {
                corners.iter_mut().for_each(|corner| *corner = place(*corner));
                placed.rotation = 0.0;
            }
            // Many games read a rectangle and pass over its rotation.
            Shape::Rectangle | Shape::Ellipse | Shape::Capsule if self.rotation == 0.0 => {
                (placed.size, placed.rotation) = (turn.point(self.size).map(f64::abs), 0.0);
            }
            _ => {}
        }
        for field in &mut placed.fields {
            field.change_leaves(&mut |value| match value {
                FieldValue::Object(id @ 1..) => *id += first_id,
                FieldValue::Point(point) => *point = place(*point),
                _ => {}
            });
        }
        placed
    }
}

impl FieldValue {
    /// A value whose file does not say what kind it is. `None` for null.
    pub(crate) fn from_json(value: &serde_json::Value) -> Option<Self> {
        use serde_json::Value as Json;
        let field = |name: &str, value: &Json| Some(Field::new(name, Self::from_json(value)?));
        Some(match value {
            Json::Null => return None,
            Json::Bool(flag) => Self::Plain(Value::Bool(*flag)),
            Json::Number(number) => Self::Plain(
                number
                    .as_i64()
                    .map(Value::Integer)
                    .or(number.as_u64().map(Value::Unsigned))
                    .or(number.as_f64().map(Value::Number))?,
            ),
            Json::String(text) => Self::Plain(Value::String(text.clone())),
            Json::Array(items) => Self::List(items.iter().filter_map(|item| field("", item)).collect()),
            Json::Object(members) => Self::Members(members.iter().filter_map(|(name, it)| field(name, it)).collect()),
        })
    }
}

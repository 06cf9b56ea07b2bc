//! Entities: LDtk's own as they were, and any other object with a definition made for it.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::blanks::{ENTITY, FIELD, filled, set};
use super::sheet::Sheet;
use crate::Value;
use crate::export::tile_map::names::Names;
use crate::file::relative_path;
use crate::geometry::{Point, Rect};
use crate::tiles::{Field, FieldValue, MapObject, Shape};

/// The fields that some things have among them.
#[derive(Default)]
pub(super) struct FieldSet {
    pub names: Names,
    /// By the name that the things have for it: its identifier, its uid and its type.
    fields: IndexMap<String, (String, i64, &'static str)>,
}

fn type_of(value: &FieldValue) -> &'static str {
    match value {
        FieldValue::Plain(Value::Bool(_)) => "Bool",
        FieldValue::Plain(Value::Integer(whole)) if i32::try_from(*whole).is_ok() => "Int",
        FieldValue::Plain(Value::Number(_)) => "Float",
        FieldValue::Object(_) => "EntityRef",
        FieldValue::Point(_) => "Point",
        _ => "String",
    }
}

impl FieldSet {
    /// A field whose values differ in type is a number if it can be, and otherwise text.
    pub fn learn(&mut self, fields: &[Field], sheet: &mut Sheet) {
        for field in fields {
            field.leaves(&field.name, &mut |name, value| {
                let new = || (self.names.identifier(name), sheet.uid(), type_of(value));
                let (_, _, kind) = self.fields.entry(name.into()).or_insert_with(new);
                *kind = match [*kind, type_of(value)] {
                    [old, new] if old == new => old,
                    ["Int", "Float"] | ["Float", "Int"] => "Float",
                    _ => "String",
                };
            });
        }
    }

    pub fn definitions(&self) -> Vec<Json> {
        let definition = |(name, uid, kind): &(String, i64, &str)| {
            filled(FIELD, json!({"identifier": name, "uid": uid, "__type": kind, "type": format!("F_{kind}")}))
        };
        self.fields.values().map(definition).collect()
    }

    pub fn instances(&self, fields: &[Field], context: &Context) -> Vec<Json> {
        let mut values = HashMap::new();
        fields
            .iter()
            .for_each(|field| field.leaves(&field.name, &mut |name, value| _ = values.insert(name.to_owned(), value)));
        let instance = |(own, (name, uid, kind)): (&String, &(String, i64, &str))| {
            let (value, stored) = values.get(own).map_or((Json::Null, Json::Null), |value| context.value(value, kind));
            json!({"__identifier": name, "__type": kind, "__value": value, "__tile": null, "defUid": uid, "realEditorValues": [stored]})
        };
        self.fields.iter().map(instance).collect()
    }
}

/// What the value of a field depends on.
pub(super) struct Context<'a> {
    pub sheet: &'a Sheet<'a>,
    pub grid: i32,
    /// The uid of each object's layer, by the object's id.
    pub layer_of: &'a HashMap<u32, i64>,
}

impl Context<'_> {
    /// A value as games read it, and as the editor stores it.
    fn value(&self, value: &FieldValue, kind: &str) -> (Json, Json) {
        let (sheet, stored) = (self.sheet, |id: &str, value: Json| json!({"id": id, "params": [value]}));
        let text = match (value, kind) {
            (FieldValue::Plain(plain), "Bool" | "Int" | "Float") => {
                return (json!(plain), stored(&format!("V_{kind}"), json!(plain)));
            }
            (FieldValue::Object(id), "EntityRef") => {
                let Some(&layer) = self.layer_of.get(id) else { return (Json::Null, Json::Null) };
                let iid = sheet.iid(2, (*id).into());
                let target = json!({"entityIid": iid, "layerIid": sheet.iid(1, layer), "levelIid": sheet.iid(0, 2), "worldIid": sheet.iid(0, 1)});
                return (target, stored("V_String", iid.into()));
            }
            (FieldValue::Point(point), _) => {
                let [x, y] =
                    [0, 1].map(|it| ((point[it] - f64::from(sheet.corner[it])) / f64::from(self.grid)).floor() as i64);
                let text = format!("{x},{y}");
                return (
                    if kind == "Point" { json!({"cx": x, "cy": y}) } else { json!(text) },
                    stored("V_String", text.into()),
                );
            }
            (FieldValue::Plain(plain), _) => plain.to_string(),
            (FieldValue::Colour(colour), _) => colour.clone(),
            (FieldValue::File(path), _) => relative_path(path, sheet.folder),
            _ => String::new(),
        };
        (json!(text), stored("V_String", text.into()))
    }

    /// The fields of one of LDtk's own entities or levels, with its references, places and paths as they are in this level.
    pub fn update(&self, instances: &mut [Json], fields: &[Field]) {
        for instance in instances {
            let kind = instance["__type"]
                .as_str()
                .unwrap_or_default()
                .trim_start_matches("Array<")
                .trim_end_matches('>')
                .to_owned();
            let field = fields.iter().find(|field| instance["__identifier"] == *field.name);
            let Some(field) = field.filter(|_| matches!(&*kind, "EntityRef" | "Point" | "FilePath")) else { continue };
            let (mut values, mut stored) = (Vec::new(), Vec::new());
            field.leaves("", &mut |_, value| {
                let (value, as_stored) = self.value(value, &kind);
                values.push(value);
                stored.push(as_stored);
            });
            let is_list = matches!(field.value, FieldValue::List(_));
            instance["__value"] = if is_list { values.into() } else { values.pop().unwrap_or_default() };
            instance["realEditorValues"] = stored.into();
        }
    }
}

/// The definitions that are made for objects.
#[derive(Default)]
pub(super) struct Entities {
    pub names: Names,
    /// Whether the project has the definitions of the rooms' own entities.
    pub has_originals: bool,
    /// By class: its identifier, its uid and its fields.
    made: IndexMap<String, (String, i64, FieldSet)>,
}

fn class(object: &MapObject) -> &str {
    if object.class.is_empty() { &object.layer } else { &object.class }
}

/// With its name, and the corners of a line, which an entity has no other place for.
fn fields(object: &MapObject) -> Vec<Field> {
    let name = Field::new("name", FieldValue::Plain(Value::String(object.name.clone())));
    let corners = object.corners().into_iter().map(|corner| Field::new("", FieldValue::Point(corner)));
    let is_line = matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_));
    let own = [
        (!object.name.is_empty()).then_some(name),
        is_line.then(|| Field::new("points", FieldValue::List(corners.collect()))),
    ];
    own.into_iter().flatten().chain(object.fields.iter().cloned()).collect()
}

impl Entities {
    fn original<'a>(&self, object: &'a MapObject) -> Option<&'a Json> {
        object.entity().filter(|_| self.has_originals)
    }

    pub fn learn(&mut self, object: &MapObject, sheet: &mut Sheet) {
        if self.original(object).is_none() {
            let new = || (self.names.identifier(class(object)), sheet.uid(), FieldSet::default());
            self.made.entry(class(object).into()).or_insert_with(new).2.learn(&fields(object), sheet);
        }
    }

    pub fn definitions(&self) -> impl Iterator<Item = Json> {
        self.made.values().map(|(name, uid, fields)| {
            filled(ENTITY, json!({"identifier": name, "uid": uid, "fieldDefs": fields.definitions()}))
        })
    }

    /// `object` has been learned.
    pub fn instance(&self, object: &MapObject, context: &Context) -> Json {
        let mut entity = self.original(object).cloned().unwrap_or_else(|| {
            let (name, uid, set) = &self.made[class(object)];
            json!({"__identifier": name, "defUid": uid, "__pivot": [0.5, 0.5], "__tags": [], "__tile": null,
                "__smartColor": "#F0D94A", "fieldInstances": set.instances(&fields(object), context)})
        });
        if let (Some(_), Some(instances)) = (self.original(object), entity["fieldInstances"].as_array_mut()) {
            context.update(instances, &object.fields);
        }
        let bounds = Rect::around(object.corners().into_iter().map(Point::from)).unwrap_or_default();
        let (size, corner) = (bounds.size(), context.sheet.corner);
        let world =
            [0, 1].map(|it| (bounds.min[it] + entity["__pivot"][it].as_f64().unwrap_or(0.0) * size[it]).round() as i64);
        let at = [0, 1].map(|axis| world[axis] - i64::from(corner[axis]));
        let [width, height] = size.map(|side| side.round().max(1.0) as i64);
        let placed = json!({"iid": context.sheet.iid(2, object.id.into()), "px": at, "width": width, "height": height,
            "__grid": at.map(|at| at.div_euclid(context.grid.into())), "__worldX": world[0], "__worldY": world[1]});
        set(&mut entity, placed);
        entity
    }
}

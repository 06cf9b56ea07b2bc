//! The fields of maps and objects, as the settings and properties of rooms, doors and markers.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;

use crate::Value;
use crate::foreign::words::{is_one_of, key};
use crate::tiles::maps::Map;
use crate::tiles::meaning::singular;
use crate::tiles::object::flatten;
use crate::tiles::{Field, FieldValue, MapObject};

pub(super) type Fields = Vec<(String, Value)>;

pub(super) fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(own, _)| key(own) == name).map(|(_, value)| value)
}

pub(super) fn text(name: &str, value: impl Into<String>) -> (String, Value) {
    (name.into(), Value::String(value.into()))
}

/// What a marker is for.
pub(super) fn tag(object: &MapObject) -> String {
    let names = [&object.class, &object.name, &object.layer];
    names.into_iter().find(|name| !name.is_empty()).map(|name| name.to_lowercase()).unwrap_or_default()
}

/// The values of `fields` that hold no others.
pub(super) fn leaves(fields: &[Field]) -> Vec<&FieldValue> {
    let mut leaves = Vec::new();
    fields.iter().for_each(|field| field.leaves("", &mut |_, value| leaves.push(value)));
    leaves
}

/// Reads the fields of one map. A reference becomes the name of its marker or door, which no other there has.
pub(super) struct FieldReader<'a> {
    map: &'a Map,
    folder: &'a Path,
    /// By id, of each object that something refers to.
    names: HashMap<u32, String>,
}

impl<'a> FieldReader<'a> {
    pub fn new(map: &'a Map, folder: &'a Path) -> Self {
        let own_name = |object: &MapObject| match object.fields.iter().find(|field| key(&field.name) == "name") {
            Some(Field { value: FieldValue::Plain(name), .. }) => name.to_string(),
            _ => object.name.clone(),
        };
        let mut uses = HashMap::<String, u32>::new();
        map.objects.iter().for_each(|object| *uses.entry(own_name(object)).or_default() += 1);
        let references = map.objects.iter().map(|object| &object.fields).chain([&map.fields]).flat_map(|it| leaves(it));
        let name = |value: &FieldValue| {
            let &FieldValue::Object(id) = value else { return None };
            let object = map.objects.get((id as usize).checked_sub(1)?)?;
            let (own, number) = (own_name(object), object.key.parse().unwrap_or(id));
            let stem = if own.is_empty() { tag(object) } else { own.clone() };
            let mut numbered =
                (number..).map(|number| format!("{stem}_{number}")).filter(|name| !uses.contains_key(name));
            Some((id, if uses[&own] == 1 && !own.is_empty() { own } else { numbered.next()? }))
        };
        Self { map, folder, names: references.filter_map(name).collect() }
    }

    pub fn is_referred_to(&self, object: &MapObject) -> bool {
        self.names.contains_key(&object.id)
    }

    /// An object's own fields overrule those of its class, which overrule its name and what is `implied`.
    pub fn object(&self, object: &MapObject, implied: Option<(String, Value)>) -> Fields {
        let mut own = self.own(object);
        let name =
            self.names.get(&object.id).inspect(|_| own.retain(|(name, _)| key(name) != "name")).unwrap_or(&object.name);
        let implied = (!name.is_empty()).then(|| text("name", name)).into_iter().chain(implied);
        let implied: Fields = implied.filter(|(name, _)| field(&own, name).is_none()).collect();
        [implied, own].concat()
    }

    pub fn own(&self, object: &MapObject) -> Fields {
        let of_class =
            self.map.classes.iter().filter(|(name, _)| *name == object.class).flat_map(|(_, members)| members);
        self.flat(of_class.chain(&object.fields))
    }

    /// The outline's fields overrule the map's. `type`, `room_type` and a list of `types` all become `types`.
    pub fn room(&self, outline: Option<&MapObject>) -> Fields {
        let (of_map, of_outline) = (self.flat(&self.map.fields), outline.map(|it| self.own(it)).unwrap_or_default());
        let is_type = |(name, _): &&(String, Value)| {
            is_one_of(&singular(name.split('.').next().unwrap_or(name)), "type roomtype")
        };
        let types = [&of_outline, &of_map].map(|fields| {
            fields.iter().filter(is_type).map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(",")
        });
        let types =
            types.into_iter().find(|types| !types.trim_matches([',', ' ']).is_empty()).map(|it| text("types", it));
        let others = of_map.iter().chain(&of_outline).filter(|field| !is_type(field)).cloned();
        types.into_iter().chain(others).collect::<IndexMap<_, _>>().into_iter().collect()
    }

    fn flat<'b>(&self, fields: impl IntoIterator<Item = &'b Field>) -> Fields {
        let name = |id| Value::String(self.names.get(&id).cloned().unwrap_or_default());
        let file = |path: &Path| Value::String(path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy().into());
        flatten(fields, self.map.cell, name, file).drain(..).collect()
    }
}

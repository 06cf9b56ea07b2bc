//! The fields of a map or an object that set something on a room, door or marker.

use crate::import::Fault;
use crate::import::words::{key, quoted};
use crate::rooms::{Door, DoorRole, Marker, Room};
use crate::{Properties, Value};

/// A room, a door or a marker.
pub(super) trait Imported: Clone + Default {
    /// Sets the setting whose key is `key`. `None` if it has no such setting.
    fn set_own(&mut self, key: &str, value: &Value) -> Option<Result<(), &'static str>>;
    /// Takes the geometry of `drawn`.
    fn reshape(&mut self, drawn: &Self);
    fn properties(&mut self) -> &mut Properties;
    /// Each setting that it has, by its key, as a file would state it.
    fn settings(&self) -> Vec<(&'static str, String)>;
    fn source(&self) -> &str;
    fn set_source(&mut self, source: String);

    /// Any field that is not a setting is a property.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), Fault> {
        match self.set_own(&key(name), value) {
            Some(set) => set.map_err(|wanted| {
                let fault =
                    Fault::new(format!("{} is not {wanted}", quoted(&value.to_string())), "correct it, or rename it");
                fault.within(format_args!("property {}", quoted(name)))
            }),
            None => {
                self.properties().set(name, value.clone());
                Ok(())
            }
        }
    }
}

pub(super) fn number(value: &Value) -> Result<f64, &'static str> {
    value.to_string().trim().parse().ok().filter(|number| (0.0..f64::MAX).contains(number)).ok_or("a number from 0")
}

fn flag(value: &Value) -> Result<bool, &'static str> {
    key(&value.to_string()).parse().map_err(|_| "true or false")
}

macro_rules! shared_fields {
    () => {
        fn properties(&mut self) -> &mut Properties {
            &mut self.properties
        }

        fn source(&self) -> &str {
            &self.source
        }

        fn set_source(&mut self, source: String) {
            self.source = source;
        }
    };
}

impl Imported for Room {
    shared_fields!();

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![
            ("types", self.types.join(",")),
            ("asset", self.asset.clone()),
            ("weight", self.weight.to_string()),
            ("rotate", self.rotate.to_string()),
            ("mirror", self.mirror.to_string()),
        ]
    }

    fn reshape(&mut self, drawn: &Self) {
        self.outline.clone_from(&drawn.outline);
        // A map has no third axis, so what was set here stays.
        if drawn.height.is_some() {
            (self.bottom, self.height) = (drawn.bottom, drawn.height);
        }
    }

    fn set_own(&mut self, key: &str, value: &Value) -> Option<Result<(), &'static str>> {
        match key {
            "types" => {
                self.types =
                    value.to_string().split(',').map(str::trim).filter(|it| !it.is_empty()).map(Into::into).collect();
            }
            "asset" => self.asset = value.to_string(),
            "weight" => return Some(number(value).map(|weight| self.weight = weight)),
            "rotate" => return Some(flag(value).map(|rotate| self.rotate = rotate)),
            "mirror" => return Some(flag(value).map(|mirror| self.mirror = mirror)),
            _ => return None,
        }
        Some(Ok(()))
    }
}

impl Imported for Door {
    shared_fields!();

    fn settings(&self) -> Vec<(&'static str, String)> {
        let role = match self.role {
            DoorRole::Any => "any",
            DoorRole::Entry => "entry",
            DoorRole::Exit => "exit",
        };
        vec![
            ("name", self.name.clone()),
            ("socket", self.socket.clone()),
            ("doorasset", self.door_asset.clone()),
            ("wallasset", self.wall_asset.clone()),
            ("width", self.width.unwrap_or(0.0).to_string()),
            ("step", self.step.unwrap_or(0.0).to_string()),
            ("role", role.into()),
        ]
    }

    fn reshape(&mut self, drawn: &Self) {
        (self.from, self.to) = (drawn.from, drawn.to);
    }

    fn set_own(&mut self, name: &str, value: &Value) -> Option<Result<(), &'static str>> {
        // An editor that gives every door every field says "none" with 0.
        let length = || number(value).map(|length| (length > 0.0).then_some(length));
        match name {
            "name" => self.name = value.to_string(),
            "socket" => self.socket = value.to_string(),
            "doorasset" => self.door_asset = value.to_string(),
            "wallasset" => self.wall_asset = value.to_string(),
            "width" => return Some(length().map(|width| self.width = width)),
            "step" => return Some(length().map(|step| self.step = step)),
            "role" => {
                self.role = match &*key(&value.to_string()) {
                    "any" | "" => DoorRole::Any,
                    "entry" | "entrance" => DoorRole::Entry,
                    "exit" => DoorRole::Exit,
                    _ => return Some(Err("any, entry or exit")),
                }
            }
            _ => return None,
        }
        Some(Ok(()))
    }
}

impl Imported for Marker {
    shared_fields!();

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![("name", self.name.clone()), ("tag", self.tag.clone())]
    }

    fn reshape(&mut self, drawn: &Self) {
        (self.position, self.size) = (drawn.position, drawn.size);
        self.points.clone_from(&drawn.points);
        // LDtk cannot turn an entity, so a marker that was turned here stays turned.
        self.rotation = if drawn.rotation == 0.0 { self.rotation } else { drawn.rotation };
    }

    fn set_own(&mut self, key: &str, value: &Value) -> Option<Result<(), &'static str>> {
        match key {
            "name" => self.name = value.to_string(),
            "tag" => self.tag = value.to_string(),
            _ => return None,
        }
        Some(Ok(()))
    }
}

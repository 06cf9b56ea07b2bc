//! The game's own data, which passes from the project to every export.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::problem::{Path, Problems};
use crate::{Name, Named};

/// The game's own data on a room, door, marker, node, enemy, cart or wave.
pub type Properties = Named<Value>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a property must be a string, a number, true or false")]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, kept exactly.
    Integer(i64),
    /// A whole number above those, up to 2⁶⁴ − 1, such as a hash.
    Unsigned(u64),
    /// Any other finite number.
    Number(f64),
    /// Text.
    String(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Integer(whole) => whole.fmt(f),
            Self::Unsigned(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

/// A property in generated output, in a shape that needs no map or union to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Property {
    /// The name that the designer gave it.
    pub name: Name,
    /// What kind of value it is.
    pub kind: PropertyKind,
    /// The value as text.
    pub text: Name,
    /// The value as a number: 1 for `true`, 0 for `false` and for a string.
    pub number: f64,
}

impl Property {
    /// The one called `name` among `properties`.
    pub fn find<'a>(properties: &'a [Self], name: &str) -> Option<&'a Self> {
        properties.iter().find(|property| property.name == name)
    }

    /// Its value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        (self.kind == PropertyKind::String).then_some(&self.text)
    }

    /// Its value, if it is a number.
    pub fn as_f64(&self) -> Option<f64> {
        (self.kind == PropertyKind::Number).then_some(self.number)
    }

    /// Its exact value, if it is a whole number that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_f64().and_then(|_| self.text.parse().ok())
    }

    /// Its value, if it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        (self.kind == PropertyKind::Bool).then_some(self.number != 0.0)
    }
}

/// The kind of a [`Property`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PropertyKind {
    /// Text.
    String,
    /// A number.
    Number,
    /// `true` or `false`.
    Bool,
}

impl Properties {
    /// The properties as generated output holds them, by name.
    pub fn to_list(&self) -> Vec<Property> {
        let property = |(name, value): (&str, &Value)| {
            let (kind, number) = match value {
                Value::Bool(flag) => (PropertyKind::Bool, f64::from(*flag)),
                Value::Integer(whole) => (PropertyKind::Number, *whole as f64),
                Value::Unsigned(whole) => (PropertyKind::Number, *whole as f64),
                Value::Number(number) => (PropertyKind::Number, *number),
                Value::String(_) => (PropertyKind::String, 0.0),
            };
            Property { name: name.into(), kind, text: value.to_string().into(), number }
        };
        self.sorted().into_iter().map(property).collect()
    }

    /// `owner` is the place of the thing that has these properties.
    pub(crate) fn validate(&self, owner: &Path, problems: &mut Problems) {
        for (name, value) in self {
            if let Value::Number(number) = value {
                let place = owner.field("properties").key(name);
                if problems.check_number(place.clone(), *number, ..) && number.abs() >= -(i64::MIN as f64) {
                    let remedy = "write it as a string if every digit counts";
                    problems.warning(place, format!("a number this large is rounded, to {number:e}"), remedy);
                }
            }
        }
    }
}

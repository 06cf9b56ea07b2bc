//! The native classes of the Godot 4 add-on. A call that fails pushes an error, and gives null.

mod level;
mod project;
mod waves;

use godot::prelude::*;
use serde_json::Value;

struct Locolib;

// SAFETY: the extension keeps no state of its own, and starts no thread.
#[gdextension]
unsafe impl ExtensionLibrary for Locolib {}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What `body` gives, or nothing once its error is in Godot's log.
fn logged<T>(body: impl FnOnce() -> Result<T>) -> Option<T> {
    body().inspect_err(|error| godot_error!("{error}")).ok()
}

/// What Godot's own JSON reader would give, but that whole numbers stay ints.
fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(name, field)| dictionary.set(&name.to_variant(), &to_variant(field)));
            dictionary.to_variant()
        }
    }
}

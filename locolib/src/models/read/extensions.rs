//! Which extensions of glTF are read.

use serde_json::Value;

use crate::foreign::Fault;
use crate::foreign::words::{listed, quoted};

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Whether it lives within a material, and so passes to exports as it is.
fn is_of_materials(name: &str) -> bool {
    name == "KHR_texture_transform" || name.starts_with("KHR_materials_") && name != "KHR_materials_variants"
}

fn is_known(name: &str) -> bool {
    is_of_materials(name) || [INSTANCING, "KHR_mesh_quantization"].contains(&name)
}

/// Refuses a file that needs an extension which is not read. Gives a note on those that it only uses.
pub(super) fn check(used: &[String], required: &[String]) -> Result<Option<String>, Fault> {
    // Blender marks lights as required, though the meshes are whole without them.
    let lacking = required.iter().filter(|name| !is_known(name) && *name != "KHR_lights_punctual");
    let lacking = listed(lacking.map(|name| quoted(name)));
    if !lacking.is_empty() {
        let message = format!("it needs the extension {lacking}, which cannot be read");
        return Err(Fault::new(message, "export it again without that, with no compression and PNG or JPEG images"));
    }
    let unknown = listed(used.iter().filter(|name| !is_known(name)).map(|name| quoted(name)));
    Ok((!unknown.is_empty()).then(|| format!("what the extension {unknown} adds is left out")))
}

/// Removes from a material the extensions that an export could not carry.
pub(super) fn strip_unknown(json: &mut Value) {
    let Value::Object(fields) = json else { return };
    if let Some(Value::Object(extensions)) = fields.get_mut("extensions") {
        extensions.retain(|name, _| is_of_materials(name));
    }
    fields.values_mut().for_each(strip_unknown);
}

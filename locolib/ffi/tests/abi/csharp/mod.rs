//! Writes the C# of the Unity package from cbindgen's reading of this crate.
//!
//! csbindgen and its like give raw pointers, which need unsafe code and a wrapper for each function. This gives the
//! wrappers too, from the header's conventions.

mod data;
mod functions;

use cbindgen::Bindings;
use cbindgen::ir::{Documentation, IntKind, ItemContainer, PrimitiveType, Type};
use heck::{ToSnakeCase, ToUpperCamelCase};

/// C# names that do not follow from the C name. Most of the types would clash with Unity's or the system's.
const NAMES: &[(&str, &str)] = &[
    ("LocoFile", "KitFile"),
    ("LocoGrid", "SpawnGrid"),
    ("LocoIndex", "LevelIndex"),
    ("LocoNavMesh", "NavigationMesh"),
    ("LocoStream", "LevelStream"),
    ("LocoProp.prop", "Name"),
    ("LocoRoom.room", "Template"),
    ("LocoRoom.room_type", "Type"),
    ("loco_level_json", "ToJson"),
    ("loco_level_parse", "FromJson"),
    ("loco_level_scene", "ToSceneJson"),
    ("loco_playthrough_data", "GetData"),
    ("loco_section_level", "CopyLevel"),
    ("loco_section_scene", "ToSceneJson"),
    ("loco_spawner_new_encounter", "OfEncounter"),
    ("loco_spawner_next_in_lane", "Next"),
    ("loco_stream_section", "SectionAt"),
    ("loco_tile_map_ground", "GroundAt"),
    ("loco_walk_barrier", "BarrierAt"),
    ("loco_walk_level", "CopyLevel"),
];

/// The C interface, and what is written by hand for it.
pub struct Interface<'a> {
    bindings: &'a Bindings,
    /// A function that this source calls gets no wrapper.
    by_hand: &'a str,
}

impl<'a> Interface<'a> {
    pub fn new(bindings: &'a Bindings, by_hand: &'a str) -> Self {
        Self { bindings, by_hand }
    }

    /// Whether the C type has a function that frees it.
    fn is_handle(&self, name: &str) -> bool {
        self.bindings.functions.iter().any(|function| function.path.name() == name.to_snake_case() + "_free")
    }

    /// The enum whose C name follows `words` in some documentation.
    fn enum_after(&self, words: &str, documentation: &Documentation) -> Option<String> {
        let text = sentences(documentation);
        self.bindings.items.iter().find_map(|item| match item {
            ItemContainer::Enum(it) if text.contains(&format!("{words} `{}`", it.export_name)) => {
                Some(type_name(&it.export_name))
            }
            _ => None,
        })
    }
}

fn renamed(name: &str) -> Option<String> {
    NAMES.iter().find(|(from, _)| *from == name).map(|(_, to)| to.to_string())
}

fn type_name(name: &str) -> String {
    renamed(name).unwrap_or_else(|| name.trim_start_matches("Loco").to_upper_camel_case())
}

fn pointee(ty: &Type) -> Option<&Type> {
    if let Type::Ptr { ty, .. } = ty { Some(ty) } else { None }
}

fn is_string(ty: &Type) -> bool {
    pointee(ty) == Some(&Type::Primitive(PrimitiveType::Char))
}

fn is_count(ty: &Type) -> bool {
    value_type(ty) == "UIntPtr"
}

/// The C# type that has the same layout.
fn value_type(ty: &Type) -> String {
    let name = match ty {
        Type::Path(path) => return type_name(path.name()),
        Type::Ptr { .. } if is_string(ty) => "Text",
        Type::Ptr { .. } => "IntPtr",
        Type::Primitive(PrimitiveType::Void) => "void",
        Type::Primitive(PrimitiveType::Bool) => "Flag",
        Type::Primitive(PrimitiveType::Double) => "double",
        Type::Primitive(PrimitiveType::Char) => "byte",
        Type::Primitive(PrimitiveType::Integer { signed, kind, .. }) => match (kind, signed) {
            (IntKind::B8, false) => "byte",
            (IntKind::B32, false) => "uint",
            (IntKind::B32, true) => "int",
            (IntKind::B64, false) => "ulong",
            (IntKind::B64, true) => "long",
            (IntKind::Size | IntKind::SizeT, false) => "UIntPtr",
            _ => panic!("{ty:?} has no C# type yet"),
        },
        _ => panic!("{ty:?} has no C# type yet"),
    };
    name.into()
}

fn sentences(documentation: &Documentation) -> String {
    documentation.doc_comment.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}

/// A declaration under its documentation.
fn documented(documentation: &Documentation, code: &str) -> String {
    let text = sentences(documentation).replace('&', "&amp;").replace('<', "&lt;");
    if text.is_empty() { code.into() } else { format!("/// <summary>{text}</summary>\n{code}") }
}

fn block(head: &str, members: &[String], between: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    format!("{head}\n{{\n{}}}", members.join(between).lines().map(indent).collect::<String>())
}

fn file(types: &[String]) -> String {
    let head = "// Generated from locolib/ffi/src: do not edit. The comments are those of loco.h.\n\
                // Where they say 1 or 0 a method gives a bool, and where a call fails it throws a LocoException.\n\n\
                using System;\nusing System.Runtime.InteropServices;\n\nnamespace Loco";
    block(head, types, "\n\n") + "\n"
}

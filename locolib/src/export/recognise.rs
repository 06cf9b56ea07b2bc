//! Tells our own exports from every other file, so that only they are replaced unasked.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Format, tiled};
use crate::file::spans::Span;
use crate::file::{Syntax, Text};
use crate::mission::Replay;
use crate::waves::WaveTable;

const LEVEL: &str = "a level";
const PICTURE: &str = "a picture";
const TILED: &str = "a Tiled map";
const LDTK: &str = "an LDtk project";
const GODOT: &str = "a Godot scene";
const GLTF: &str = "a glTF scene";

/// What a kind of export is called, and how its bytes are known.
type Sign = (&'static str, fn(&File) -> bool);

/// A new format adds a row. Each must also know the files of every earlier release, and should not know one that
/// another tool has saved since, because that holds someone's work.
const SIGNS: &[Sign] = &[
    (LEVEL, |file| file.has_fields(&["format", "generator", "level", "seed", "fingerprint"])),
    (LEVEL, |file| file.text.starts_with("[\n{\"Name\":\"room_0\",\"Kind\":\"room\",")),
    (LEVEL, |file| file.text.starts_with("---,Kind,Label,Asset,Room,")),
    ("waves", |file| file.has_fields(&["format", "preset", "unit", "enemies", "waves"])),
    ("waves", File::is_written_from::<WaveTable>),
    ("waves", |file| file.text.starts_with("[\n{\"Name\":\"Wave_1\",\"SpawnTime\":") || file.text == "[\n]\n"),
    ("waves", |file| file.text.starts_with("---,SpawnTime,After,Side,Enemies,Spacing,Repeats,Every,")),
    ("waves", |file| {
        let headings = |place| format!("wave,time,after,{place}enemy,count,spacing,repeats,every,");
        ["side,", "marker,", ""].into_iter().any(|place| file.text.starts_with(&headings(place)))
    }),
    (PICTURE, |file| {
        file.text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13" "#)
            && file.text.contains("</title>\n<rect width=\"100%\" height=\"100%\" ")
    }),
    // Tiled puts its own version in every map that it saves.
    (TILED, |file| {
        let version = file.text.split_once(" tiledversion=\"").and_then(|(_, rest)| rest.split('"').next());
        file.text.contains("\n  <property name=\"fingerprint\" ") && version.is_none_or(|own| own == tiled::VERSION)
    }),
    (TILED, |file| {
        file.has_fields(&["tilewidth"])
            && file.text.contains(&format!(r#""tiledversion":"{}""#, tiled::VERSION))
            && file.text.contains(r#"{"name":"fingerprint","#)
    }),
    // LDtk puts its own author's name there when it saves.
    (LDTK, |file| file.has_fields(&["defs"]) && file.text.contains(r#""appAuthor":"locolib""#)),
    (PICTURE, |file| file.is_our_png),
    // Godot puts each entry of a dictionary on a line of its own.
    (GODOT, |file| {
        let roots = ["\nmetadata/loco = {\"level\": ", "\n__meta__ = {\"loco\": {\"level\": "];
        file.text.starts_with("[gd_scene ") && roots.iter().any(|root| file.text.contains(root))
    }),
    (GLTF, |file| file.text.starts_with('{') && file.text.contains(r#""generator":"locolib""#)),
    ("a replay", File::is_written_from::<Replay>),
    ("an index", |file| file.has_fields(&["format", "files"]) && file.is_written_from::<super::Index>()),
    ("row structs", |file| file.text.starts_with("// Row structs for the DataTables that locolib exports.")),
    ("a schema", |file| file.has_fields(&["$schema", "title"]) && is_our_schema(&file.text)),
];

/// What the signs will call a level that is yet to be written in `format`.
pub(super) fn kind_of_level_in(format: Format) -> &'static str {
    use Format::*;
    match format {
        Json | Ron | UnrealCsv | UnrealJson | Csv => LEVEL,
        Svg | Png => PICTURE,
        Tmx | Tmj => TILED,
        Ldtk => LDTK,
        Tscn | Tscn3 => GODOT,
        Gltf | Glb => GLTF,
    }
}

/// What `bytes` are an export of, such as "a level", if they are one.
pub(super) fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    File::new(bytes, true).kind()
}

/// The same for a file that only begins with `bytes`, if they tell.
pub(super) fn kind_of_start(bytes: &[u8]) -> Option<&'static str> {
    let end = bytes.iter().rposition(u8::is_ascii).unwrap_or_default();
    File::new(&bytes[..end], false).kind()
}

/// Whether `bytes` hold nothing that could be lost.
pub(super) fn is_blank(bytes: &[u8]) -> bool {
    bytes.trim_ascii().is_empty()
}

struct File {
    /// With Unix line ends, since version control may change them. Empty if the file is not text. For GLB, its JSON.
    text: String,
    /// The names of its fields, if it is RON or JSON.
    fields: Vec<String>,
    is_our_png: bool,
}

impl File {
    fn new(bytes: &[u8], is_whole: bool) -> Self {
        let is_our_png = super::png::is_ours(bytes);
        let bytes = glb_json(bytes).unwrap_or(bytes);
        let text = Text::decode(bytes).map(|text| text.text.replace("\r\n", "\n")).unwrap_or_default();
        let root = match Span::scan(&text) {
            Ok(root) => Some(root).filter(|root| text[root.end..].trim().is_empty()),
            // Its fields are those that are whole.
            Err(_) if !is_whole && text.starts_with(['{', '(']) => {
                Some(Span { text: &text, start: 0, end: text.len(), open: Some(0), depth: usize::MAX })
            }
            Err(_) => None,
        };
        let fields = root.into_iter().flat_map(Span::entries).map(|entry| entry.name(Syntax::Json).into()).collect();
        Self { text, fields, is_our_png }
    }

    fn kind(&self) -> Option<&'static str> {
        SIGNS.iter().find(|(_, is_it)| is_it(self)).map(|sign| sign.0)
    }

    fn has_fields(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.fields.iter().any(|field| field == name))
    }

    /// For what people also write by hand: it must be laid out exactly as we would.
    fn is_written_from<T: Serialize + DeserializeOwned>(&self) -> bool {
        let is_in = |syntax: Syntax| syntax.read::<T>(&self.text).is_ok_and(|value| syntax.write(&value) == self.text);
        !self.fields.is_empty() && [Syntax::Json, Syntax::Ron].into_iter().any(is_in)
    }
}

/// As much of a GLB file's JSON as `bytes` have.
fn glb_json(bytes: &[u8]) -> Option<&[u8]> {
    let (length, rest) = bytes.strip_prefix(b"glTF")?.get(8..)?.split_first_chunk()?;
    let json = rest.strip_prefix(b"JSON")?;
    Some(json.get(..u32::from_le_bytes(*length) as usize).unwrap_or(json))
}

/// Whether a JSON Schema has the title of one of ours, and our layout.
fn is_our_schema(text: &str) -> bool {
    #[cfg(feature = "schema")]
    let ours = crate::schema::schemas();
    #[cfg(not(feature = "schema"))]
    let ours: [(String, String); 0] = [];
    ours.iter().any(|(_, schema)| schema.lines().take(3).eq(text.lines().take(3)))
}

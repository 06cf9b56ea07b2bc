//! `docs/reference.md` is the project's schema, as a page.

use indexmap::IndexSet;
use serde_json::Value;

const INTRODUCTION: &str = "\
# Reference

Every field of a [project file](project-file.md), and of the [level](#level) that `locogen generate` prints.
This page is generated from the Rust types.

A field in **bold** must be there. Where another shows no default, it is 0, false, empty or absent; a choice is its
first; and a group of fields has each of their defaults.
";

#[test]
fn the_reference_is_current() {
    let (_, text) = locolib::schema::schemas().into_iter().find(|(name, _)| name == "project.schema.json").unwrap();
    let schema: Value = serde_json::from_str(&text).unwrap();
    let (mut page, mut mentioned) = (Page { text: INTRODUCTION.into(), mentioned: IndexSet::new() }, 0);
    page.section("Project", &schema);
    while let Some(name) = page.mentioned.get_index(mentioned).cloned() {
        page.section(&name, &schema["$defs"][&name]);
        mentioned += 1;
    }
    assert_eq!(mentioned, schema["$defs"].as_object().unwrap().len());

    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference.md");
    if std::env::var_os("LOCO_WRITE_REFERENCE").is_some() {
        std::fs::write(&path, &page.text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(page.text.lines()),
        "docs/reference.md is out of date: docs/project-file.md has the command that rewrites it"
    );
}

struct Page {
    text: String,
    /// The types that are linked to, each of which gets a section.
    mentioned: IndexSet<String>,
}

impl Page {
    fn section(&mut self, name: &str, schema: &Value) {
        let body = if let Some(choices) = schema["oneOf"].as_array() {
            let rows: String = choices.iter().map(|choice| self.choice(choice)).collect();
            format!("| choice | meaning |\n|---|---|\n{rows}")
        } else if let Some(fields) = schema["properties"].as_object() {
            let row = |(name, field): (&String, &Value)| {
                let bold = if schema["required"].as_array().is_some_and(|all| all.contains(&name.as_str().into())) {
                    "**"
                } else {
                    ""
                };
                let default = match &field["default"] {
                    group @ Value::Object(_) => format!("`{group}`"),
                    Value::Bool(flag) => flag.to_string(),
                    other => other.as_f64().map(|number| number.to_string()).unwrap_or_default(),
                };
                format!("| {bold}`{name}`{bold} | {} | {default} | {} |\n", self.kind(field), meaning(field))
            };
            format!(
                "| field | kind | default | meaning |\n|---|---|---|---|\n{}",
                String::from_iter(fields.iter().map(row))
            )
        } else {
            format!("Kind: {}.\n", self.kind(schema))
        };
        self.text += &format!("\n## {name}\n\n{}\n\n{body}", meaning(schema));
    }

    fn choice(&mut self, choice: &Value) -> String {
        let Some((name, inner)) = choice["properties"].as_object().and_then(|named| named.iter().next()) else {
            return format!("| `{}` | {} |\n", choice["const"].as_str().unwrap(), meaning(choice));
        };
        let fields = inner["properties"].as_object().into_iter().flatten();
        let names: Vec<_> = fields.clone().map(|(name, _)| format!("{name}: …")).collect();
        let within = if names.is_empty() { "\"…\"".into() } else { names.join(", ") };
        let details: String = fields.map(|(name, field)| format!(" `{name}`: {}", meaning(field))).collect();
        format!("| `{name}({within})` | {}{details} |\n", meaning(choice))
    }

    fn kind(&mut self, schema: &Value) -> String {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            self.mentioned.insert(name.into());
            return format!("[{name}](#{})", name.to_lowercase());
        }
        if let Some(kinds) = schema["anyOf"].as_array() {
            let kinds = kinds.iter().filter(|kind| kind["type"] != "null");
            return kinds.map(|kind| self.kind(kind)).collect::<Vec<_>>().join(", or ");
        }
        // An optional value lists its own type first.
        match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap() {
            "array" if schema["maxItems"] == 2 => format!("pair of {}", self.kind(&schema["items"])),
            "array" => format!("list of {}", self.kind(&schema["items"])),
            "object" => format!("{} by name", self.kind(&schema["additionalProperties"])),
            "string" => "text".into(),
            other => other.into(),
        }
    }
}

/// A description on one line, without its example and its links to Rust items.
fn meaning(schema: &Value) -> String {
    let prose = schema["description"].as_str().unwrap().split("```").next().unwrap();
    let mut prose = prose.split_whitespace().collect::<Vec<_>>().join(" ");
    while let Some(start) = prose.find("[`") {
        let end = start + prose[start..].find("`]").unwrap() + 1;
        let target = if prose[end + 1..].starts_with('(') { prose[end..].find(')').unwrap() } else { 0 };
        prose.replace_range(end..=end + target, "");
        prose.remove(start);
    }
    prose
}

//! Rows of cells, written as Unreal's importers read them.

use serde::{Serialize, Serializer};

use self::Cell::{Array, Number, Struct, Text};
use crate::export::out::Out;
use crate::export::text::{Quoted, cell, put, write_csv};
use crate::{Property, PropertyKind};

/// The value of a `UPROPERTY`.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Cell<'a> {
    Text(&'a str),
    Whole(u64),
    Signed(i32),
    Number(f64),
    Flag(bool),
    #[serde(serialize_with = "as_map")]
    Struct(Vec<(&'static str, Cell<'a>)>),
    Array(Vec<Cell<'a>>),
    /// A field of a struct that has its default. JSON has every field, and the text form may leave this one out.
    Unused(Box<Cell<'a>>),
}

impl Cell<'_> {
    pub(super) fn used_if(self, is_used: bool) -> Self {
        if is_used { self } else { Self::Unused(self.into()) }
    }

    fn is_left_out(&self) -> bool {
        matches!(self, Self::Unused(_)) || matches!(self, Self::Array(items) if items.is_empty())
    }
}

fn as_map<S: Serializer>(fields: &[(&str, Cell)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

/// The name of a `UPROPERTY`, and its value in a row.
pub(super) type Column<Row> = (&'static str, fn(&Row) -> Cell<'_>);

/// Gives each row in turn to what writes it.
pub(super) type Rows<'a> = &'a dyn Fn(&mut dyn FnMut(&[Cell]));

/// The first column is the row's name.
pub(super) fn csv(out: &mut Out, names: &[&str], rows: Rows) {
    write_csv(out, |writer| {
        let (mut written, mut text) = (writer.write_record(["---"].iter().chain(&names[1..])), String::new());
        let mut write_row = |row: &[Cell]| {
            for value in row {
                match value {
                    Cell::Text(text) => writer.write_field(cell(text).as_bytes())?,
                    other => {
                        text.clear();
                        write_nested(&mut text, other);
                        writer.write_field(&text)?;
                    }
                }
            }
            writer.write_record(None::<&[u8]>)
        };
        rows(&mut |row| {
            if written.is_ok() {
                written = write_row(row);
            }
        });
        written
    });
}

pub(super) fn json(out: &mut Out, names: &[&'static str], rows: Rows) {
    let mut before = "\n";
    out.push_str("[");
    rows(&mut |row| {
        out.push_str(std::mem::replace(&mut before, ",\n"));
        let fields = names.iter().zip(row);
        serde_json::Serializer::new(&mut *out).collect_map(fields).expect("the keys are strings");
    });
    out.push_str("\n]\n");
}

/// The text form of a property, as in `((Id="seeker",Count=2))`. As in Unreal, an empty array is left out.
fn write_nested(out: &mut String, value: &Cell) {
    let mut group = |entries: &mut dyn Iterator<Item = (&str, &Cell)>| {
        for (index, (name, value)) in entries.enumerate() {
            out.extend([if index == 0 { "(" } else { "," }, name, if name.is_empty() { "" } else { "=" }]);
            write_nested(out, value);
        }
        out.push(')');
    };
    match value {
        Cell::Array(items) if items.is_empty() => {}
        Cell::Array(items) => group(&mut items.iter().map(|item| ("", item))),
        Cell::Struct(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_left_out());
            group(&mut given.map(|(name, value)| (*name, value)));
        }
        Cell::Unused(_) => {}
        Cell::Text(text) => put!(out, "{}", Quoted(text)),
        Cell::Whole(whole) => put!(out, "{whole}"),
        Cell::Signed(whole) => put!(out, "{whole}"),
        Cell::Number(number) => put!(out, "{number}"),
        Cell::Flag(flag) => out.push_str(if *flag { "True" } else { "False" }),
    }
}

pub(super) fn properties(properties: &[Property]) -> Cell<'_> {
    let cells = properties.iter().map(|Property { name, kind, text, number }| {
        let kind = match kind {
            PropertyKind::String => "string",
            PropertyKind::Number => "number",
            PropertyKind::Bool => "bool",
        };
        Struct(vec![("Name", Text(name)), ("Kind", Text(kind)), ("Text", Text(text)), ("Number", Number(*number))])
    });
    Array(cells.collect())
}

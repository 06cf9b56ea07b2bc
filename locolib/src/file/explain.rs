//! Turns the parsers' errors into a place, a cause and a remedy.

use super::skip::{Fault, MAX_DEPTH};
use super::spans::Span;
use super::{FileError, Position, Syntax};
use crate::problem::{Path, Segment, nearest};

pub(super) fn ron(error: ron::error::SpannedError) -> FileError {
    use ron::Error::*;
    let ron::error::Span { start, end } = error.span;
    // The span runs from the last token that was understood, so only an error about that token lies at its start.
    let at = if matches!(error.code, NoSuchStructField { .. } | NoSuchEnumVariant { .. }) { start } else { end };
    let explained = match &error.code {
        NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        MissingStructField { field, .. } => missing(field),
        DuplicateStructField { field, .. } => twice(field),
        ExpectedStructLike | ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } => {
            FileError::new("expected `(`", "in RON, fields and pairs go in parentheses, as in `(from: (0, 4))`")
        }
        ExpectedMap => FileError::new("expected `{`", "named entries go in braces, as in `{\"name\": 1}`"),
        ExpectedString => FileError::new("expected text", "put it in straight double quotes"),
        ExpectedIdentifier => FileError::new("expected a field or a choice", "in RON, write it without quotes"),
        ExpectedFloat => FileError::new("expected a number", "write it like `1.5`, without quotes"),
        ExpectedInteger => FileError::new("expected a whole number", "write it like `3`, without quotes"),
        IntegerOutOfBounds => FileError::new("the number is negative or too large for this field", ""),
        ExpectedComma => FileError::new("expected a comma", "look for a missing comma or bracket just before"),
        Message(message) => FileError::new(message, ""),
        other => {
            let mut message = other.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            FileError::new(message, "")
        }
    };
    explained.at(Position { line: at.line, column: at.col })
}

pub(super) fn json(error: &serde_json::Error, text: &str) -> FileError {
    let whole = error.to_string();
    let message = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(message, _)| message);
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    // serde_json keeps only the words of these errors.
    let choice = |kind, prefix| {
        let (found, expected) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
        Some(unknown(kind, found, &expected.split('`').skip(1).step_by(2).collect::<Vec<_>>()))
    };
    let field = |prefix| message.strip_prefix(prefix)?.strip_suffix('`');
    let explained = choice("field", "unknown field `")
        .or_else(|| choice("choice", "unknown variant `"))
        .or_else(|| field("missing field `").map(missing))
        .or_else(|| field("duplicate field `").map(twice))
        .unwrap_or_else(|| {
            let remedy = match &text[offset..] {
                rest if rest.starts_with('/') => "JSON has no comments: remove it, or use a RON file",
                rest if rest.starts_with(['N', 'I']) => "JSON holds only finite numbers, and text needs quotes",
                _ if message == "trailing comma" => "JSON allows no comma before a closing bracket",
                _ => "",
            };
            FileError::new(message.replace("f64", "a number").replace("u32", "a whole number from 0"), remedy)
        });
    explained.at(Position::of(text, offset))
}

/// Adds the path, and looks for a cause that concerns the whole file.
pub(super) fn place(error: FileError, path: &serde_path_to_error::Path, text: &str, syntax: Syntax) -> FileError {
    let segments = path.iter().filter_map(|segment| match segment {
        serde_path_to_error::Segment::Seq { index } => Some(Segment::Index(*index)),
        serde_path_to_error::Segment::Map { key } => Some(Segment::Key(key.into())),
        _ => None,
    });
    let error = FileError { path: Path(segments.collect()), ..error };
    if let Some(offset) = text.find("\n<<<<<<< ") {
        return FileError::new("the file holds a merge conflict", "resolve it").at(Position::of(text, offset + 1));
    }
    let other_syntax = |name: &str, extension: &str| {
        FileError::new(format!("the file seems to be {name}"), format!("end its name in `.{extension}`"))
    };
    let at_root = error.path.0.is_empty();
    match (Span::scan(text), syntax) {
        (Err(Fault::Empty), _) if !text.trim().is_empty() => FileError::new(
            "the file holds only comments",
            "check that they are closed, and that lines end in LF or CRLF",
        ),
        (Err(Fault::Empty), _) => FileError::new("the file is empty", "restore it, or start a new one"),
        (Err(Fault::TooDeep(offset)), _) => {
            FileError::new(format!("brackets are nested more than {MAX_DEPTH} deep"), "check that it is the right file")
                .at(Position::of(text, offset))
        }
        // An earlier fault, such as a missing quote, can also leave brackets open.
        (Err(Fault::Unclosed(offset)), _) if is_on_last_line(&error, text) => {
            let line = Position::of(text, offset).line;
            let message = format!("the file ends before what opens on line {line} is closed");
            FileError { message, remedy: "it may be cut off: restore the rest, or close it".into(), ..error }
        }
        (Ok(root), Syntax::Ron) if at_root && root.bracket() == Some(b'{') => other_syntax("JSON", "json"),
        (Ok(root), Syntax::Json) if at_root && root.bracket() == Some(b'(') => other_syntax("RON", "ron"),
        _ => error,
    }
}

fn is_on_last_line(error: &FileError, text: &str) -> bool {
    error.position.is_some_and(|position| position.line >= text.trim_end().lines().count())
}

fn unknown(kind: &str, found: &str, known: &[&str]) -> FileError {
    let remedy = match nearest(found, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of `{}`, or upgrade if a newer release wrote this file", known.join("`, `")),
    };
    FileError::new(format!("unknown {kind} `{found}`"), remedy)
}

fn missing(field: &str) -> FileError {
    FileError::new(format!("the field `{field}` is missing"), "add it")
}

fn twice(field: &str) -> FileError {
    FileError::new(format!("the field `{field}` is given twice"), "remove one")
}

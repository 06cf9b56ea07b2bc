//! The two syntaxes that files are written in.

use std::path::Path;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::spans::Span;
use super::tidy::Style;
use super::{FileError, explain, text};

/// How a file is written. Both hold the same data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// RON, for people: it has comments. An optional value needs no `Some`.
    #[default]
    Ron,
    /// JSON, for programs.
    Json,
}

impl Syntax {
    /// The syntax that a file's extension names, in any case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let named = |syntax: &Self| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(syntax.extension()));
        [Self::Ron, Self::Json].into_iter().find(named).ok_or_else(|| {
            FileError::new("the name does not tell the file's syntax", "end it in `.ron` or `.json`").in_file(path)
        })
    }

    /// `ron` or `json`.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
        }
    }

    /// Reads a value. An error gives the line, the column and the path of the fault.
    pub fn read<T: DeserializeOwned>(self, text: &str) -> Result<T, FileError> {
        text::check_size(text.len())?;
        self.read_any_size(text)
    }

    pub(crate) fn read_any_size<T: DeserializeOwned>(self, text: &str) -> Result<T, FileError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        // Keeping the path costs as much as the reading itself, so only a faulty text is read again with it.
        let quick = match self {
            Self::Ron => ron_options().from_str(text).ok(),
            Self::Json => serde_json::from_str(text).ok(),
        };
        quick.map_or_else(|| self.read_explaining(text), Ok)
    }

    fn read_explaining<T: DeserializeOwned>(self, text: &str) -> Result<T, FileError> {
        let mut track = serde_path_to_error::Track::new();
        let read = match self {
            Self::Ron => read_ron(text, &mut track).map_err(explain::ron),
            Self::Json => read_json(text, &mut track).map_err(|error| explain::json(&error, text)),
        };
        read.map_err(|error| explain::place(error, &track.path(), text, self))
    }

    /// Writes a value for people to read: what is short, such as a door or an outline, stays on one line.
    ///
    /// # Panics
    /// If the syntax cannot hold the type, as JSON cannot hold a map whose keys are lists. No type of this crate is such.
    pub fn write<T: Serialize>(self, value: &T) -> String {
        let compact = self.compact(value);
        let mut text = String::with_capacity(compact.len() * 2);
        Style::new(self).write_document(&mut text, scan(&compact));
        text
    }

    /// Writes a large value with a line for each field, and for each item of a field. In `head`, `lists` are empty.
    #[cfg(feature = "export")]
    pub(crate) fn write_rows(self, out: &mut impl std::fmt::Write, head: &impl Serialize, lists: &mut [List]) {
        Style::new(self).write_rows(out, Span { depth: 2, ..scan(&self.compact(head)) }, lists);
    }

    /// The value with no spaces or line breaks.
    pub(crate) fn compact<T: Serialize>(self, value: &T) -> String {
        match self {
            Self::Ron => ron_options().to_string(value).expect("RON holds every type"),
            Self::Json => serde_json::to_string(value).expect("the type's map keys are strings"),
        }
    }
}

/// A list too long to hold as text: the name of its field, and its items in [`Syntax::compact`] form.
#[cfg(feature = "export")]
pub(crate) type List<'a> = (&'static str, &'a mut dyn Iterator<Item = String>);

fn scan(compact: &str) -> Span<'_> {
    Span::scan(compact).expect("serializers close their brackets")
}

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn read_ron<T: DeserializeOwned>(text: &str, track: &mut serde_path_to_error::Track) -> ron::error::SpannedResult<T> {
    let mut reader = ron::Deserializer::from_str_with_options(text, &ron_options())?;
    let value = T::deserialize(serde_path_to_error::Deserializer::new(&mut reader, track));
    value.and_then(|value| reader.end().map(|()| value)).map_err(|error| reader.span_error(error))
}

fn read_json<T: DeserializeOwned>(text: &str, track: &mut serde_path_to_error::Track) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = T::deserialize(serde_path_to_error::Deserializer::new(&mut reader, track))?;
    reader.end().map(|()| value)
}

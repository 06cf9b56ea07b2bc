//! A project from text, and back.

use super::Project;
use crate::file::spans::Span;
use crate::file::{FileError, Position, Syntax, Text};
use crate::problem::Path;

impl Project {
    /// Reads a `.ron` or `.json` file. [`validate`](Self::validate) then finds what is wrong in its values.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let text = Text::read(path)?;
        Self::parse(&text.text, Syntax::of(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of a project file, as from an engine's own archive. `path` gives the syntax, and a place to errors.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<std::path::Path>) -> Result<Self, FileError> {
        let (path, syntax) = (path.as_ref(), Syntax::of(&path)?);
        Text::decode(bytes).and_then(|text| Self::parse(&text.text, syntax)).map_err(|error| error.in_file(path))
    }

    /// Reads the text of a project file.
    ///
    /// ```
    /// use locolib::{Project, file::Syntax};
    ///
    /// let error = Project::parse("(format: 1, tolerence: 0.1)", Syntax::Ron).unwrap_err();
    /// assert_eq!(error.remedy.as_ref(), "did you mean `tolerance`?");
    /// ```
    pub fn parse(text: &str, syntax: Syntax) -> Result<Self, FileError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        match syntax.read::<Self>(text) {
            Ok(project) if project.format == Self::FORMAT => Ok(project),
            // A newer format explains whatever else was not understood, so it is reported first.
            read => wrong_format(text, syntax).map_or(read, Err),
        }
    }

    /// The text of a project file, with no comments. A `ProjectFile` keeps those of the file that it opened.
    pub fn to_text(&self, syntax: Syntax) -> String {
        syntax.write(self)
    }
}

fn wrong_format(text: &str, syntax: Syntax) -> Option<FileError> {
    let (root, path) = (Span::scan(text).ok()?, Path::section("format"));
    let entry = root.entries().find(|entry| entry.name(syntax) == "format")?;
    let known = Project::FORMAT;
    let error = match syntax.read::<u64>(entry.value.source()).ok()? {
        0 => FileError::new("there is no format 0", format!("use {known}")),
        format if format > known.into() => FileError::new(
            format!("the file has format {format}, and this release reads only format {known}"),
            "upgrade to a newer release",
        ),
        _ => return None,
    };
    Some(FileError { path, ..error.at(Position::of(text, entry.range.start)) })
}

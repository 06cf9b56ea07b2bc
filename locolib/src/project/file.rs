//! A project together with the text that it was read from.

use std::path::{Path as FilePath, PathBuf};

use super::Project;
use crate::file::locate::locate;
use crate::file::spans::Span;
use crate::file::splice::splice;
use crate::file::{FileError, Position, Stamp, Syntax, Text, Transaction, read_bytes};
use crate::problem::Path;

/// A project file as its author wrote it. Saving changes only what has changed in the project, so comments,
/// spelling, layout and encoding survive.
///
/// ```
/// use locolib::project::ProjectFile;
/// use locolib::file::Syntax;
///
/// let mut file = ProjectFile::parse("(format: 1, tolerance: 0.5 /* generous */)", Syntax::Ron)?;
/// let mut project = file.project().clone();
/// project.tolerance = 0.25;
/// file.update(&project)?;
/// assert_eq!(file.text(), "(format: 1, tolerance: 0.25 /* generous */)");
/// # Ok::<(), locolib::file::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProjectFile {
    project: Project,
    syntax: Syntax,
    text: Text,
    /// The file that it was last read from or saved to, as it was then.
    origin: Option<(PathBuf, Stamp)>,
}

impl ProjectFile {
    /// Reads a `.ron` or `.json` file.
    pub fn open(path: impl AsRef<FilePath>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let bytes = read_bytes(path)?;
        let stamp = Stamp::of_bytes(&bytes);
        let file = Text::of(bytes).and_then(|text| Self::read(text, Syntax::of(path)?));
        Ok(file.map_err(|error| error.in_file(path))?.known_as(path, stamp))
    }

    /// Opens a file, lets `change` alter its project, and saves that. If another program has saved the file
    /// meanwhile, it begins again from that version, so both changes are kept.
    pub fn edit<T, E: From<FileError>>(
        path: impl AsRef<FilePath>,
        mut change: impl FnMut(&mut Project) -> Result<T, E>,
    ) -> Result<T, E> {
        const MOST_TRIES: u32 = 100;
        let (path, mut tries) = (path.as_ref(), 0);
        loop {
            // A large project is most of the memory, so there is only ever one copy of it.
            let Self { mut project, syntax, text, origin } = Self::open(path)?;
            let (old, known) = (syntax.compact(&project), origin.map(|origin| origin.1));
            let result = change(&mut project)?;
            let change = Change::new(old, &project, syntax);
            drop(project);
            tries += 1;
            let saved = change.apply(&text).map_err(|error| error.in_file(path));
            match saved.and_then(|saved| saved.write(path, |now| known == Some(now))) {
                Ok(_) => return Ok(result),
                Err(_) if tries < MOST_TRIES && Stamp::of(path) != known => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Reads the text of a project file.
    pub fn parse(text: &str, syntax: Syntax) -> Result<Self, FileError> {
        let unmarked = text.strip_prefix('\u{feff}');
        Self::read(Text { text: unmarked.unwrap_or(text).into(), mark: unmarked.map(|_| encoding_rs::UTF_8) }, syntax)
    }

    /// A new text for `project`. It fails if the text cannot hold the project, as JSON cannot hold NaN.
    pub fn new(project: &Project, syntax: Syntax) -> Result<Self, FileError> {
        Self::holding(Stamp::of_value(project), Text { text: project.to_text(syntax), mark: None }, syntax)
    }

    /// The sample project, with its comments.
    pub fn sample() -> Self {
        Self::parse(Project::SAMPLE, Syntax::Ron).expect("the sample is tested")
    }

    /// The project that the text holds.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text.text
    }

    /// The syntax of the text.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The stamp of the file when it was last read or saved.
    #[doc(hidden)]
    pub fn stamp(&self) -> Option<Stamp> {
        self.origin.as_ref().map(|origin| origin.1)
    }

    /// Where `path` is in the text or, if the text leaves it out, the nearest thing that holds it.
    pub fn locate(&self, path: &Path) -> Position {
        self.locate_all([path])[0]
    }

    /// The same for many places, in one reading of the text.
    pub fn locate_all<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Vec<Position> {
        locate(self.text(), self.syntax, paths.into_iter())
    }

    /// Changes the text so that it holds `project`, and checks that it does. On an error nothing changes.
    pub fn update(&mut self, project: &Project) -> Result<(), FileError> {
        *self = Self { origin: self.origin.clone(), ..self.updated(project)? };
        Ok(())
    }

    /// Saves `project` to `path`, whole or not at all. If the extension names the other syntax, the text is new.
    ///
    /// If that is the file that was read, and another program has changed it since, it refuses.
    pub fn save(&mut self, project: &Project, path: impl AsRef<FilePath>) -> Result<(), FileError> {
        let path = path.as_ref();
        let is_origin = |(origin, _): &&(PathBuf, Stamp)| path.canonicalize().is_ok_and(|path| path == *origin);
        let known = self.origin.as_ref().filter(is_origin).map(|origin| origin.1);
        self.save_if(project, path, |now| known.is_none_or(|known| known == now))
    }

    /// Saves like [`save`](Self::save), but replaces a file only if `may_replace` accepts its stamp at that moment.
    pub fn save_if(
        &mut self,
        project: &Project,
        path: impl AsRef<FilePath>,
        may_replace: impl FnOnce(Stamp) -> bool,
    ) -> Result<(), FileError> {
        let path = path.as_ref();
        let syntax = Syntax::of(path)?;
        let saved = if syntax == self.syntax { self.updated(project) } else { Self::new(project, syntax) };
        *self = saved.map_err(|error| error.in_file(path))?.write(path, may_replace)?;
        Ok(())
    }

    fn write(self, path: &FilePath, may_replace: impl FnOnce(Stamp) -> bool) -> Result<Self, FileError> {
        let bytes = self.text.encode();
        Transaction::of(path, &bytes)?.commit_if(|| match Stamp::of(path).is_none_or(may_replace) {
            true => Ok(()),
            false => Err(FileError::changed(path)),
        })?;
        let stamp = Stamp::of_bytes(&bytes);
        Ok(self.known_as(path, stamp))
    }

    fn known_as(self, path: &FilePath, stamp: Stamp) -> Self {
        Self { origin: Some((path.canonicalize().unwrap_or_else(|_| path.into()), stamp)), ..self }
    }

    fn updated(&self, project: &Project) -> Result<Self, FileError> {
        let change = Change::new(self.syntax.compact(&self.project), project, self.syntax);
        if change.old == change.new && self.syntax == Syntax::Ron {
            return Ok(self.clone());
        }
        change.apply(&self.text)
    }

    /// Reads `text`, and checks that it gives the project whose stamp is `expected`.
    fn holding(expected: Stamp, text: Text, syntax: Syntax) -> Result<Self, FileError> {
        let same = |file: &Self| Stamp::of_value(&file.project) == expected;
        let (path, cause) = match Self::read(text, syntax) {
            Ok(file) if same(&file) => return Ok(file),
            Ok(_) => (Path::default(), "it would read back differently".into()),
            Err(error) => (error.path, error.message),
        };
        let remedy = match syntax {
            Syntax::Json => "JSON holds only finite numbers: correct any other, or save as RON",
            Syntax::Ron => "correct that value, or save as JSON",
        };
        Err(FileError { path, ..FileError::new(format!("the project cannot be written ({cause})"), remedy) })
    }

    fn read(text: Text, syntax: Syntax) -> Result<Self, FileError> {
        Ok(Self { project: Project::parse(&text.text, syntax)?, syntax, text, origin: None })
    }
}

/// A project before and after an edit, as compact text.
struct Change {
    syntax: Syntax,
    old: String,
    new: String,
    expected: Stamp,
}

impl Change {
    fn new(old: String, project: &Project, syntax: Syntax) -> Self {
        let new = syntax.compact(project);
        let expected = if syntax == Syntax::Ron { Stamp::of_bytes(new.as_bytes()) } else { Stamp::of_value(project) };
        Self { syntax, old, new, expected }
    }

    /// `source`, which holds the old project, changed to hold the new one.
    fn apply(self, source: &Text) -> Result<ProjectFile, FileError> {
        let Self { syntax, old, new, expected } = self;
        let text = splice(scan(&source.text)?, scan(&old)?, scan(&new)?, syntax);
        drop((old, new));
        ProjectFile::holding(expected, Text { text, mark: source.mark }, syntax)
    }
}

fn scan(text: &str) -> Result<Span<'_>, FileError> {
    Span::scan(text).map_err(|_| FileError::new("the file's brackets or quotes cannot be followed", "simplify them"))
}

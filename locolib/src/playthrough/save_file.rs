//! Saves on the disk.

use std::io::Read;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, fs, io};

use super::Savable;
use super::save_text::{Fault, check_size, decode, not_a_save};
use crate::file::{FileError, Stamp, Text, Transaction};
use crate::level::GENERATOR;

/// A file over this size is read only if it begins as a save does.
const LARGE: u64 = 64 << 20;

/// A place on the disk for a [`PlaythroughState`](super::PlaythroughState) or [`HighScores`](super::HighScores).
///
/// Each save is written atomically, and then once more to a backup beside it, with `.bak` added to the name.
///
/// ```
/// use locolib::playthrough::SaveFile;
///
/// # let folder = tempfile::tempdir()?;
/// let file = SaveFile::new(folder.path().join("slot_1.json"));
/// let state = locolib::Project::sample().itinerary("station")?.start(7);
/// file.save(&state)?;
/// assert_eq!(file.load()?.map(|loaded| loaded.content), Some(state));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SaveFile<T> {
    path: PathBuf,
    backup: PathBuf,
    /// Clones share it.
    seen: Arc<Mutex<Seen>>,
    content: PhantomData<fn() -> T>,
}

/// What was there at the last `load` or `save`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Seen {
    #[default]
    NotYet,
    NothingGood,
    Good(Stamp),
}

fn stamp(text: &str) -> Stamp {
    Stamp::of_bytes(text.as_bytes())
}

/// What a [`SaveFile`] held.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// What was saved.
    pub content: T,
    /// What to tell the player or the log.
    pub notices: Vec<Notice>,
}

/// Something amiss that did not stop a save from being loaded or written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The save is damaged or missing, and its backup was loaded.
    FromBackup(FileError),
    /// A damaged file stood where the save goes. It is kept, unchanged, under this name.
    SetAside(PathBuf),
    /// The playthrough began under this other generator number.
    OtherGenerator(u32),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromBackup(error) => write!(f, "{error}; its backup was loaded"),
            Self::SetAside(path) => write!(f, "a damaged save is kept as {}", path.display()),
            Self::OtherGenerator(then) => write!(
                f,
                "the playthrough began under generator {then}, and this is {GENERATOR}: \
                 the level being played is unchanged, but the seed may give other levels after it"
            ),
        }
    }
}

impl<T: Savable> SaveFile<T> {
    /// The save at `path`, which need not exist. It holds JSON, whatever its name.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { backup: path.with_added_extension("bak"), path, seen: Arc::default(), content: PhantomData }
    }

    /// The last good save, or `None` if nothing was ever saved here. It changes no file.
    pub fn load(&self) -> Result<Option<Loaded<T>>, FileError> {
        let mut seen = Seen::NothingGood;
        let own = read_text(&self.path).and_then(|text| {
            let Some(text) = text else { return Ok(None) };
            let content = decode_file::<T>(&text, &self.path);
            if content.is_ok() {
                seen = Seen::Good(stamp(&text));
            }
            content.map(Some)
        });
        *self.seen() = seen;
        let (content, mut notices) = match own {
            Ok(Some(content)) => (content, Vec::new()),
            Err(Fault::Foreign(error)) => return Err(error),
            Ok(None) => match read(&self.backup) {
                Ok(None) => return Ok(None),
                Ok(Some(content)) => {
                    let missing = FileError::new("the save is missing", "").in_file(&self.path);
                    (content, vec![Notice::FromBackup(missing)])
                }
                Err(Fault::Damaged(error) | Fault::Foreign(error)) => return Err(error),
            },
            Err(Fault::Damaged(error)) => match read(&self.backup) {
                Ok(Some(content)) => (content, vec![Notice::FromBackup(error)]),
                _ => return Err(FileError { remedy: "it has no good backup, and is left as it is".into(), ..error }),
            },
        };
        notices.extend(content.generator().filter(|&then| then != GENERATOR).map(Notice::OtherGenerator));
        Ok(Some(Loaded { content, notices }))
    }

    /// Replaces the save, and makes its folder if need be. At every moment either the old save or the new one loads.
    ///
    /// It sets a damaged file aside. It refuses to replace a newer release's save, another kind of JSON file, or a
    /// save that another program wrote after this one's last `load` or `save`: load that one first.
    pub fn save(&self, content: &T) -> Result<Vec<Notice>, FileError> {
        let text = content.to_save().map_err(|error| error.in_file(&self.path))?;
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).map_err(|error| FileError::io("write", &self.path, &error))?;
        }
        let files = Transaction::of(&self.path, &text)?;
        files.add(&self.backup, &text)?;
        let written = stamp(&text);
        drop(text);
        let (mut seen, mut notices) = (self.seen(), Vec::new());
        files.commit_if(|| self.make_way(*seen).map(|made| notices = made))?;
        *seen = Seen::Good(written);
        Ok(notices)
    }

    /// Checks that both files may be replaced, and then sets the damaged ones aside.
    fn make_way(&self, seen: Seen) -> Result<Vec<Notice>, FileError> {
        let (mut damaged, mut good) = (Vec::new(), if let Seen::Good(stamp) = seen { Some(stamp) } else { None });
        for path in [&self.path, &self.backup] {
            // Both are usually what was last saved, and decoding is most of the work.
            let checked = read_text(path).and_then(|old| match old.map(|text| (stamp(&text), text)) {
                Some((old, text)) if Some(old) != good => decode_file::<T>(&text, path).map(|_| Some(old)),
                old => Ok(old.map(|(stamp, _)| stamp)),
            });
            match checked {
                Ok(Some(old)) if *path == self.path && seen != Seen::NotYet && seen != Seen::Good(old) => {
                    return Err(FileError::changed(path));
                }
                Ok(old) => good = old,
                Err(Fault::Damaged(_)) => damaged.push(path),
                Err(Fault::Foreign(error)) => return Err(error),
            }
        }
        damaged.into_iter().map(|path| set_aside(path).map(Notice::SetAside)).collect()
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Removes the save and its backup, as when a playthrough ends in death.
    pub fn delete(&self) -> Result<(), FileError> {
        [&self.backup, &self.path].into_iter().try_for_each(|path| match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(FileError::io("remove", path, &error)),
            _ => Ok(()),
        })
    }
}

fn read<T: Savable>(path: &Path) -> Result<Option<T>, Fault> {
    read_text(path)?.map(|text| decode_file(&text, path)).transpose()
}

/// A file that cannot be opened may be a good save, so it is not taken for a damaged one.
fn read_text(path: &Path) -> Result<Option<String>, Fault> {
    let unreadable = |error: io::Error| Fault::Foreign(FileError::io("read", path, &error));
    let size = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(unreadable(error)),
        Ok(metadata) if !metadata.is_file() => return Err(unreadable(io::Error::other("it is not an ordinary file"))),
        Ok(metadata) => metadata.len(),
    };
    check_size(size).map_err(|error| Fault::Foreign(error.in_file(path)))?;
    if size > LARGE && !begins_as_save(path).map_err(unreadable)? {
        return Err(Fault::Foreign(not_a_save().in_file(path)));
    }
    let text = Text::of(fs::read(path).map_err(unreadable)?).map_err(|error| {
        Fault::Damaged(FileError {
            message: "the save is damaged: it is not text".into(),
            remedy: "".into(),
            ..error.in_file(path)
        })
    })?;
    Ok(Some(text.text))
}

fn begins_as_save(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(4096).read_to_end(&mut start)?;
    let start = encoding_rs::UTF_8.decode(&start).0;
    Ok(["\"checksum\"", "\"content\""].iter().any(|field| start.contains(field)))
}

fn decode_file<T: Savable>(text: &str, path: &Path) -> Result<T, Fault> {
    decode(text).map_err(|fault| match fault {
        Fault::Damaged(error) => Fault::Damaged(error.in_file(path)),
        Fault::Foreign(error) => Fault::Foreign(error.in_file(path)),
    })
}

fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let mut names = (1..).map(|number: u64| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &aside).map_err(|error| FileError::io("rename", path, &error))?;
    Ok(aside)
}

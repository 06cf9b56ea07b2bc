//! Where the files that a map refers to come from.

use std::path::{Path, PathBuf};

use crate::Project;
use crate::file::{check_size, read_bytes, tidied};
use crate::foreign::Fault;
use crate::foreign::words::quoted;

/// Gives the bytes of files.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Disk,
    /// A game's own archive. It is asked for paths with `/` between their parts.
    Archive(&'a dyn Fn(&str) -> Option<Vec<u8>>),
}

impl Source<'_> {
    /// The bytes of the file at `path`, or `None` if there is no such file. The sample's are always there.
    pub fn bytes(self, path: &Path) -> Option<Result<Vec<u8>, Fault>> {
        let own = match self {
            // Opening a pipe or a device could wait for ever.
            Self::Disk => path.is_file().then(|| read_bytes(path)),
            Self::Archive(read) => {
                read(&tidied(path).to_string_lossy().replace('\\', "/")).map(|it| check_size(it.len()).map(|()| it))
            }
        };
        let of_sample = || Project::SAMPLE_FILES.iter().find(|(own, _)| path.ends_with(own)).map(|it| Ok(it.1.into()));
        Some(own.or_else(of_sample)?.map_err(Fault::from))
    }

    pub fn text(self, path: &Path) -> Option<Result<String, Fault>> {
        Some(self.bytes(path)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into()))
    }
}

/// The files of `folder` on the disk that have `extension`, by name.
pub(crate) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == extension) && it.is_file()).collect();
    files.sort();
    files
}

/// The folder of a file that refers to others.
#[derive(Clone)]
pub(super) struct Folder<'a> {
    pub path: PathBuf,
    pub source: Source<'a>,
}

impl Folder<'_> {
    pub fn join(&self, relative: &str) -> PathBuf {
        self.path.join(relative.replace('\\', "/"))
    }

    /// The folder of the file at `relative`.
    pub fn of(&self, relative: &str) -> Self {
        Self { path: crate::file::folder_of(&self.join(relative)).into(), source: self.source }
    }

    /// Reads the `kind` of file that is at `relative`.
    pub fn read<T>(
        &self,
        kind: &str,
        relative: &str,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let path = self.join(relative);
        let Some(text) = self.source.text(&path) else {
            let message = format!("the {kind} {} is missing", quoted(relative));
            return Err(Fault::new(message, format!("put it at {}", tidied(&path).display())));
        };
        text.and_then(|text| parse(&text)).map_err(|fault| fault.within(format_args!("{kind} {}", quoted(relative))))
    }
}

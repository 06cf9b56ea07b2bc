//! What file to ask for.

use std::path::{Path, PathBuf};

/// A question for a file dialog.
#[derive(Clone, Debug)]
pub struct Pick {
    pub(crate) title: String,
    pub(crate) extensions: Vec<String>,
    /// The name to suggest, when saving.
    pub(crate) name: Option<String>,
}

impl Pick {
    /// A file that exists, with one of these extensions.
    pub fn open(title: &str, extensions: &[&str]) -> Self {
        Self { title: title.to_owned(), extensions: extensions.iter().map(|&e| e.to_owned()).collect(), name: None }
    }

    /// A file to write. A name typed without one of the extensions gets the first.
    pub fn save(title: &str, name: &str, extensions: &[&str]) -> Self {
        Self { name: Some(name.to_owned()), ..Self::open(title, extensions) }
    }

    /// A file to write, whose name is suggested by that of a thing in the project.
    pub fn export(title: &str, thing: &str, extension: &str) -> Self {
        let stem = thing.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        Self::save(title, &format!("{stem}.{extension}"), &[extension])
    }

    /// Asks with the system's dialog, which blocks until it is answered.
    pub(crate) fn ask_the_system(&self, folder: &Path) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new().set_title(&self.title).set_directory(folder);
        let dialog = dialog.add_filter(self.extensions.join(", "), &self.extensions);
        match &self.name {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.pick_file(),
        }
    }

    pub(crate) fn accepts(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| self.extensions.iter().any(|e| extension.eq_ignore_ascii_case(e)))
    }
}

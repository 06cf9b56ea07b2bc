//! `locogen schemas`.

use std::path::PathBuf;

use anyhow::Context;
use locolib::export::check_replaceable;
use locolib::file::Transaction;

use crate::args::Force;

/// Write a JSON Schema for each kind of file, for editors and code generators
#[derive(clap::Args)]
pub struct Schemas {
    /// The folder to write them in
    folder: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Schemas {
    pub fn run(self) -> anyhow::Result<()> {
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot create {}", self.folder.display()))?;
        let files = Transaction::default();
        for (name, text) in locolib::schema::schemas() {
            let path = self.folder.join(name);
            if !self.force.force {
                check_replaceable(&path, text.as_bytes())?;
            }
            files.add(path, text)?;
        }
        Ok(files.commit()?)
    }
}

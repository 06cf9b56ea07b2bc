//! A whole project, for a range of seeds, into one folder.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::disk::check_replaceable;
use super::{ExportError, Format, LevelExport, Options, ROW_STRUCTS};
use crate::Project;
use crate::analysis::Progress;
use crate::file::{FileError, Syntax, Transaction};
use crate::level::{Generator, Level};
use crate::project::Subject;
use crate::random::Fingerprint;

/// An export of every level for each of some seeds, every frozen level, every mission and every encounter.
#[derive(Clone, Debug)]
pub struct FolderExport {
    /// The seeds of each level.
    pub seeds: Range<u64>,
    /// Each thing is written in each of these that can hold it.
    pub formats: Vec<Format>,
    /// The choices for every file.
    pub options: Options,
}

/// What a folder holds. It is written there as `index.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Index {
    /// The version of this format.
    pub format: u32,
    /// Every level, mission and encounter that was written.
    pub files: Vec<IndexEntry>,
}

/// One exported file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct IndexEntry {
    /// The file's name in the folder.
    pub file: String,
    /// `level`, `frozen`, `mission` or `encounter`.
    pub kind: String,
    /// Its name in the project.
    pub name: String,
    /// A level's seed, or `""`.
    pub seed: String,
    /// The name of its format.
    pub format: String,
}

enum Job<'a> {
    Seed(&'a Generator, u64),
    Frozen(&'a Level),
    Waves(Subject<'a>),
}

/// The folder, and the files that wait to go into it.
struct Destination<'a> {
    folder: &'a Path,
    overwrites: bool,
    files: Transaction,
}

impl Destination<'_> {
    fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), ExportError> {
        let path = self.folder.join(name);
        if !self.overwrites {
            check_replaceable(&path, bytes.as_ref())?;
        }
        Ok(self.files.add(path, bytes)?)
    }

    fn add_level(&self, name: &str, export: &LevelExport) -> Result<(), ExportError> {
        let path = self.folder.join(name);
        if !self.overwrites {
            export.check_replaces(&path)?;
        }
        self.files.add_with(&path, |file| export.write_into(file, &path))
    }
}

impl FolderExport {
    /// The most files that one export writes.
    pub const MAX_FILES: u64 = 1_000_000;

    /// Writes into `folder`, which it creates if need be. Either every file changes or none does.
    ///
    /// Like [`write_file`](super::write_file), it replaces only earlier exports.
    pub fn run(&self, project: &Project, folder: &Path, progress: &Progress) -> Result<Index, ExportError> {
        self.run_into(project, Destination { folder, overwrites: false, files: Transaction::default() }, progress)
    }

    /// Like [`run`](Self::run), but replaces any file that has the name of an export.
    pub fn overwrite(&self, project: &Project, folder: &Path, progress: &Progress) -> Result<Index, ExportError> {
        self.run_into(project, Destination { folder, overwrites: true, files: Transaction::default() }, progress)
    }

    fn run_into(&self, project: &Project, out: Destination, progress: &Progress) -> Result<Index, ExportError> {
        project.validate().into_result()?;
        let seeds = self.seeds.end.saturating_sub(self.seeds.start);
        if seeds.saturating_mul((project.levels.len() * self.formats.len()) as u64) > Self::MAX_FILES {
            return Err(ExportError::Invalid(format!("that is over {} files; use fewer seeds", Self::MAX_FILES)));
        }
        let generators = project.levels.names().map(|name| Ok((name, project.generator(name)?)));
        let generators: Vec<_> = generators.collect::<Result<_, ExportError>>()?;
        let mut jobs: Vec<(&str, Job)> = Vec::new();
        if self.formats.iter().any(|format| format.holds_levels()) {
            for (name, generator) in &generators {
                jobs.extend(self.seeds.clone().map(|seed| (*name, Job::Seed(generator, seed))));
            }
            jobs.extend(project.frozen.iter().map(|(name, frozen)| (name.as_str(), Job::Frozen(&frozen.layout))));
        }
        jobs.extend(project.missions.names().map(|name| (name, Job::Waves(Subject::Mission(name)))));
        jobs.extend(project.encounters.names().map(|name| (name, Job::Waves(Subject::Encounter(name)))));

        let absent = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        let created: Vec<_> = out.folder.ancestors().take_while(absent).collect();
        let written = self.write(project, &jobs, out, progress);
        if written.is_err() {
            // This removes only empty folders, and there is already an error to report.
            created.into_iter().for_each(|folder| drop(std::fs::remove_dir(folder)));
        }
        written
    }

    fn write(
        &self,
        project: &Project,
        jobs: &[(&str, Job)],
        out: Destination,
        progress: &Progress,
    ) -> Result<Index, ExportError> {
        std::fs::create_dir_all(out.folder).map_err(|error| FileError::io("create", out.folder, &error))?;
        progress.start(jobs.len() as u64);
        let staged = jobs.par_iter().map(|(name, job)| {
            progress.check()?;
            let files = self.stage(project, name, job, &out, progress)?;
            progress.advance(1);
            Ok(files)
        });
        let staged: Vec<_> = staged.collect::<Result<_, ExportError>>()?;
        let files = staged.into_iter().flatten().collect();
        if self.formats.iter().any(|format| matches!(format, Format::UnrealCsv | Format::UnrealJson)) {
            out.add("LocoRows.h", ROW_STRUCTS)?;
        }
        let index = Index { format: 1, files };
        out.add("index.json", Syntax::Json.write(&index))?;
        out.files.commit()?;
        Ok(index)
    }

    fn stage(
        &self,
        project: &Project,
        name: &str,
        job: &Job,
        out: &Destination,
        progress: &Progress,
    ) -> Result<Vec<IndexEntry>, ExportError> {
        let generated;
        let (kind, level, suffix) = match *job {
            Job::Seed(generator, seed) => {
                generated = progress.finish(&mut generator.start(seed))??;
                ("level", Some(&generated), format!("-{seed}"))
            }
            Job::Frozen(level) => ("frozen", Some(level), String::new()),
            Job::Waves(Subject::Mission(_)) => ("mission", None, String::new()),
            Job::Waves(_) => ("encounter", None, String::new()),
        };
        let mut files = Vec::new();
        for format in Format::ALL.into_iter().filter(|format| self.formats.contains(format)) {
            // Some formats share an extension.
            let variant = match format {
                Format::Tscn3 => "-godot3",
                Format::UnrealCsv | Format::UnrealJson => "-unreal",
                _ => "",
            };
            let file = format!("{kind}-{}{suffix}{variant}.{}", plain(name), format.extension());
            match (level, job) {
                (Some(level), _) if format.holds_levels() => {
                    let options = Options { out_folder: out.folder.into(), ..self.options.clone() };
                    out.add_level(&file, &LevelExport::new(format, level, &options)?)?;
                }
                (_, &Job::Waves(subject)) if format.holds_missions() => {
                    out.add(&file, format.scenario(&project.scenario(subject)?, &self.options)?)?;
                }
                _ => continue,
            }
            let seed = level.map(|level| level.seed.to_string()).unwrap_or_default();
            files.push(IndexEntry { file, kind: kind.into(), name: name.into(), seed, format: format.to_string() });
        }
        Ok(files)
    }
}

/// `name` as part of a file name on any system. One that had to change gets a hash, so that no two meet.
fn plain(name: &str) -> String {
    const LONGEST: usize = 60;
    let keep = |character: char| if character.is_ascii_alphanumeric() { character.to_ascii_lowercase() } else { '_' };
    let plain: String = name.chars().take(LONGEST).map(keep).collect();
    if plain == name { plain } else { format!("{plain}-{}", Fingerprint::default().with_text(name).to_name()) }
}

//! A copy of unsaved work, kept where the next run finds it after a crash.
//!
//! Each run has a copy `NAME.ron` and holds a lock on `NAME.lock`. The system frees the lock however the run ends,
//! so a copy whose lock is free was left behind, and one whose lock is held belongs to another window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use locolib::Project;
use locolib::file::{Syntax, write_atomically};
use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::job::{self, Job};

/// The least time between two copies, in seconds: the most work that a crash loses.
const EVERY: f64 = 2.0;

#[derive(Serialize, Deserialize)]
struct Copy<P> {
    /// The file that the work belongs to.
    file: Option<String>,
    project: P,
}

/// A copy's place on disk, with its lock held.
struct Slot {
    path: PathBuf,
    /// Held while the copy is written, so that none is written once the slot is cleared.
    is_wanted: Arc<Mutex<bool>>,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> Option<Self> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { path, is_wanted: Arc::new(true.into()), _lock: lock })
    }

    fn clear(self) {
        let Self { path, is_wanted, _lock } = self;
        *is_wanted.lock().unwrap_or_else(PoisonError::into_inner) = false;
        let _ = fs::remove_file(&path);
        drop(_lock);
        let _ = fs::remove_file(path.with_extension("lock"));
    }
}

/// Work that an earlier run left behind.
pub(super) struct Rescue {
    copy: Copy<Project>,
    slot: Slot,
}

impl Rescue {
    pub fn path(&self) -> Option<&Path> {
        self.copy.file.as_deref().map(Path::new)
    }

    pub fn name(&self) -> &str {
        self.copy.file.as_deref().unwrap_or("a new project")
    }

    pub fn take_project(&mut self) -> Project {
        std::mem::take(&mut self.copy.project)
    }

    pub fn discard(self) {
        self.slot.clear();
        job::discard(self.copy);
    }
}

#[derive(Default)]
pub(super) struct Recovery {
    folder: Option<PathBuf>,
    slot: Option<Slot>,
    /// The revision in the copy, and when it was taken.
    copied: Option<(u64, f64)>,
    job: Option<Job<()>>,
    /// Looks for work that was left behind.
    search: Option<Job<Option<Box<Rescue>>>>,
}

impl Recovery {
    pub fn new(home: Option<&Path>) -> Self {
        Self { folder: home.map(|home| home.join("recovery")), ..Self::default() }
    }

    /// Starts looking for the newest work that was left behind.
    pub fn search(&mut self, ctx: &egui::Context) {
        self.search = self.folder.clone().map(|folder| Job::spawn(ctx, move |_| newest(&folder)));
    }

    /// What the search has just found.
    pub fn found(&mut self) -> Option<Box<Rescue>> {
        self.search.as_mut()?.poll()?
    }

    /// Goes on in the rescued copy's place, so that the work is never without one.
    pub fn take_over(&mut self, ctx: &egui::Context, rescue: Box<Rescue>) {
        self.clear(ctx);
        self.slot = Some(rescue.slot);
    }

    pub fn keep_up(&mut self, ctx: &egui::Context, document: &Document, file: Option<&Path>) {
        self.job.take_if(|job| job.poll().is_some() || job.is_done());
        if self.folder.is_none() || self.job.is_some() {
            return;
        }
        let now = ctx.time();
        match self.copied {
            _ if !document.is_dirty() => self.clear(ctx),
            Some((revision, _)) if revision == document.revision() => {}
            Some((_, then)) if now < then + EVERY => {
                ctx.request_repaint_after(Duration::from_secs_f64(then + EVERY - now));
            }
            _ => {
                self.copied = Some((document.revision(), now));
                let Some((path, wanted)) = self.slot().map(|slot| (slot.path.clone(), Arc::clone(&slot.is_wanted)))
                else {
                    return;
                };
                let (project, file) = (document.snapshot(), file.and_then(Path::to_str).map(String::from));
                self.job = Some(Job::spawn(ctx, move |worker| {
                    let text = Syntax::Ron.write(&Copy { file, project: &*project });
                    let is_wanted = wanted.lock().unwrap_or_else(PoisonError::into_inner);
                    if *is_wanted && !worker.progress.is_cancelled() {
                        // The work is still in the window, and the next edit tries again.
                        let _ = write_atomically(path, text);
                    }
                }));
            }
        }
    }

    /// Removes the copy for good: the user is leaving, and has saved or chosen not to.
    pub fn close(&mut self) {
        self.folder = None;
        // A copy that is being removed must be gone before the program ends.
        if let Some(mut job) = self.job.take().filter(|_| self.slot.is_none()) {
            job.wait(Duration::from_secs(2));
        }
        self.slot.take().into_iter().for_each(Slot::clear);
    }

    fn clear(&mut self, ctx: &egui::Context) {
        self.job = self.slot.take().map(|slot| Job::spawn(ctx, |_| slot.clear()));
        self.copied = None;
    }

    fn slot(&mut self) -> Option<&Slot> {
        if self.slot.is_none() {
            let folder = self.folder.as_ref()?;
            fs::create_dir_all(folder).ok()?;
            let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            self.slot = Slot::claim(folder.join(format!("{time}-{}.ron", std::process::id())));
        }
        self.slot.as_ref()
    }
}

fn newest(folder: &Path) -> Option<Box<Rescue>> {
    let mut paths: Vec<_> = folder.read_dir().ok()?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort();
    paths.into_iter().rev().filter_map(Slot::claim).find_map(|slot| {
        let copy = Syntax::Ron.read(&fs::read_to_string(&slot.path).ok()?).ok()?;
        Some(Box::new(Rescue { copy, slot }))
    })
}

//! Opening, saving and exporting, off the UI thread.

mod changes;
mod leaving;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use egui::{Color32, Frame, Id, Modal, ViewportCommand};
use locolib::Project;
use locolib::export::{ExportError, overwrite_file, write_file};
use locolib::file::{FileError, Syntax};
use locolib::project::ProjectFile;

use changes::{Stamp, look_at, watch};
pub(super) use leaving::Intent;

use super::Editor;
use super::dialogs::Dialog;
use super::recovery::{Recovery, Rescue};
use crate::cx::{Contents, Request};
use crate::document::Edit;
use crate::job::{self, Job};
use crate::live::QUIET;
use crate::views::room::art;
use crate::{Command, Pick};

const NOT_EXPORTED: &str = "The file was not written";
const EXTENSIONS: &[&str] = &["ron", "json"];
/// The window goes on drawing while a file takes longer than this to read or write.
const PATIENCE: Duration = Duration::from_millis(8);

/// Work that the user must wait for.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Open,
    Save,
    Export,
}

enum Outcome {
    /// With a copy of the project to edit.
    Opened(PathBuf, Result<(Box<Project>, ProjectFile), FileError>),
    Saved(PathBuf, Result<ProjectFile, FileError>, Arc<Project>),
    Exported(Result<PathBuf, ExportError>),
    /// An export that would replace a file which is not an earlier one: why, where, and its bytes.
    InTheWay(String, PathBuf, Vec<u8>),
    /// The file is no longer the one last read or written.
    Changed(Stamp, Result<ProjectFile, FileError>),
    Unchanged,
}

#[derive(Default)]
struct Source {
    path: Option<PathBuf>,
    /// The text whose comments and layout a save keeps.
    text: Option<Arc<ProjectFile>>,
    stamp: Stamp,
    _watcher: Option<notify::RecommendedWatcher>,
}

#[derive(Default)]
pub(super) struct Files {
    source: Source,
    touched: Arc<AtomicBool>,
    job: Option<Job<Outcome>>,
    /// What the job is doing, if the user must wait for it.
    doing: Option<Task>,
    /// The file's side of a conflict, and whether a save ran into it.
    theirs: Option<(Stamp, Result<ProjectFile, FileError>, bool)>,
    /// What to do once the file is written.
    afterwards: Option<Intent>,
    recovery: Recovery,
    may_close: bool,
    window_title: String,
}

impl Files {
    pub fn new(home: Option<&Path>) -> Self {
        Self { recovery: Recovery::new(home), ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    pub fn name(&self) -> String {
        let unsaved = if self.source.text.is_some() { "the sample" } else { "the new project" };
        self.path().and_then(Path::file_name).map_or(unsaved.into(), |name| name.to_string_lossy().into())
    }

    pub fn is_busy(&self) -> bool {
        self.doing.is_some()
    }

    /// Why the file's side of the conflict cannot be loaded, if it cannot.
    pub fn fault_in_theirs(&self) -> Option<String> {
        self.theirs.as_ref().and_then(|(_, file, _)| file.as_ref().err()).map(ToString::to_string)
    }

    /// Lets go of the file.
    pub fn forget(&mut self) {
        job::discard(std::mem::take(&mut self.source));
        (self.job, self.doing, self.theirs, self.afterwards) = Default::default();
    }

    fn adopt(&mut self, ctx: &egui::Context, path: PathBuf, text: ProjectFile) {
        let stamp = text.stamp();
        let _watcher = watch(ctx, &path, Arc::clone(&self.touched));
        let source = Source { path: Some(path), text: Some(Arc::new(text)), stamp, _watcher };
        job::discard(std::mem::replace(&mut self.source, source));
    }
}

impl Editor {
    pub(super) fn open_first(&mut self) {
        match self.options.file.take() {
            Some(file) => {
                self.start_on(Project::default());
                self.go_ahead(Intent::Open(file));
            }
            None => self.go_ahead(Intent::Sample),
        }
        self.dialogs.extend(self.files.recovery.rescue().map(|rescue| Dialog::Recover(Box::new(rescue))));
    }

    /// Such as `station.ron (not saved)`.
    pub(super) fn title(&self) -> String {
        let name = self.files.name();
        let name = name.strip_prefix("the ").filter(|_| self.files.path().is_none()).unwrap_or(&name);
        format!("{name}{}", if self.document.is_dirty() { " (not saved)" } else { "" })
    }

    pub(super) fn run_file_commands(&mut self) {
        if self.offers(Command::ExportProject) {
            let export = self.act(|cx| crate::export::ProjectExport::new(cx));
            self.dialogs.push(Dialog::ExportProject(Box::new(export)));
        }
        let intents = [(Command::NewProject, Intent::New), (Command::NewFromSample, Intent::Sample)];
        for (command, intent) in intents.into_iter().chain([(Command::Quit, Intent::Quit)]) {
            if self.offers(command) {
                self.intend(intent);
            }
        }
        if self.offers(Command::Open) {
            let open = Box::new(|path, cx: &mut crate::Cx<'_>| cx.requests.push(Request::Open(path)));
            self.pick_file(Pick::open("Open a project", EXTENSIONS), open);
        }
        if self.offers(Command::Save) {
            self.save(None);
        }
        if self.offers(Command::SaveAs) {
            self.files.afterwards = None;
            self.ask_where_to_save();
        }
        let dropped: Vec<_> =
            self.ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if let Some(path) = dropped.first().filter(|_| self.dialogs.is_empty() && !self.files.is_busy())
            && !self.act(|cx| crate::import::take_dropped(cx, &dropped))
        {
            self.intend(Intent::Open(path.clone()));
        }
        let title = format!("{} - locoedit", self.title());
        if self.files.window_title != title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.files.window_title = title;
        }
    }

    fn open(&mut self, path: PathBuf) {
        self.work(Some(Task::Open), move || {
            let path = std::path::absolute(&path).unwrap_or(path);
            let text = ProjectFile::open(&path);
            let project = |text: ProjectFile| (Box::new(text.project().clone()), text);
            Outcome::Opened(path, text.map(project))
        });
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
        self.files.afterwards = then;
        match self.files.source.path.clone() {
            Some(path) => self.save_to(path),
            None => self.ask_where_to_save(),
        }
    }

    fn ask_where_to_save(&mut self) {
        let name = self.files.path().map_or("project.ron".to_owned(), |_| self.files.name());
        let save = Box::new(|path, cx: &mut crate::Cx<'_>| cx.requests.push(Request::SaveAs(path)));
        self.pick_file(Pick::save("Save the project", &name, EXTENSIONS), save);
    }

    pub(super) fn save_to(&mut self, path: PathBuf) {
        let (mut project, text) = (Arc::clone(self.document.project()), self.files.source.text.clone());
        art::follow_project(&mut project, self.files.path().and_then(Path::parent), path.parent());
        // Not every file system reports changes, so a save looks for itself.
        let known = (self.files.path() == Some(&path)).then_some(self.files.source.stamp);
        self.work(Some(Task::Save), move || {
            let text =
                text.map_or_else(|| ProjectFile::new(&project, Syntax::Ron), |text| Ok(Arc::unwrap_or_clone(text)));
            let is_known = |now| known.is_none_or(|known| known == Some(now));
            let saved = text.and_then(|mut text| text.save_if(&project, &path, is_known).map(|()| text));
            // They are built in too, so the project is whole even if they cannot be written.
            if saved.is_ok() && known.is_none() {
                _ = project.write_sample_files(locolib::file::folder_of(&path));
            }
            match known.filter(|_| saved.is_err()).map(|known| look_at(&path, known)) {
                Some(changed @ Outcome::Changed(..)) => changed,
                _ => Outcome::Saved(path, saved, project),
            }
        });
    }

    pub(super) fn export_to(&mut self, path: PathBuf, contents: Contents) {
        self.files.afterwards = None;
        self.work(Some(Task::Export), move || {
            let bytes = match contents() {
                Ok(contents) => contents,
                Err(error) => return Outcome::Exported(Err(error)),
            };
            match write_file(&path, &bytes) {
                Err(foreign @ ExportError::Foreign { .. }) => Outcome::InTheWay(foreign.to_string(), path, bytes),
                written => Outcome::Exported(written.map(|()| path)),
            }
        });
    }

    pub(super) fn export_over(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.work(Some(Task::Export), move || Outcome::Exported(overwrite_file(&path, bytes).map(|()| path)));
    }

    /// Takes in finished work, looks at a file that was touched, and keeps the rescue copy current.
    pub(super) fn tend_files(&mut self) {
        self.collect(Duration::ZERO);
        if self.files.job.is_none()
            && self.files.theirs.is_none()
            && self.files.touched.swap(false, Relaxed)
            && let Some(path) = self.files.source.path.clone()
        {
            let known = self.files.source.stamp;
            self.work(None, move || look_at(&path, known));
        }
        self.files.recovery.keep_up(&self.ctx, &self.document, self.files.source.path.as_deref());
        if let Some((task, job)) = self.files.doing.zip(self.files.job.as_ref()) {
            show_busy(&self.ctx, task, job.duration());
        }
    }

    fn work(&mut self, doing: Option<Task>, work: impl FnOnce() -> Outcome + Send + 'static) {
        // A look at the file that is given up for this is taken again afterwards.
        self.files.touched.fetch_or(self.files.job.is_some(), Relaxed);
        (self.files.job, self.files.doing) = (Some(Job::spawn(&self.ctx, |_| work())), doing);
        self.collect(if doing.is_some() { PATIENCE } else { Duration::ZERO });
    }

    fn collect(&mut self, patience: Duration) {
        let outcome = self.files.job.as_mut().and_then(|job| job.wait(patience));
        if self.files.job.take_if(|job| job.is_done()).is_none() {
            return;
        }
        let saving = self.files.doing.take() == Some(Task::Save);
        match outcome {
            Some(Outcome::Opened(path, Ok((project, text)))) => {
                self.open_project(*project);
                self.preferences.note_recent(&path);
                self.files.adopt(&self.ctx, path, text);
            }
            Some(Outcome::Saved(path, Ok(text), project)) => {
                // The project may have changed meanwhile, as under a drag, and those changes stay unsaved.
                let mut moved = Arc::clone(self.document.project());
                art::follow_project(&mut moved, self.files.path().and_then(Path::parent), path.parent());
                if !Arc::ptr_eq(&moved, self.document.project()) {
                    let moved = Arc::unwrap_or_clone(moved);
                    self.apply(Edit::new("update the paths of pictures", |project| *project = moved));
                }
                self.document.mark_saved(project);
                self.notice = format!("Saved {}", path.display());
                self.preferences.note_recent(&path);
                self.files.adopt(&self.ctx, path, text);
                self.carry_on();
            }
            Some(Outcome::Exported(Ok(path))) => {
                self.notice = format!("Exported {}", path.display());
                self.carry_on();
            }
            Some(Outcome::Exported(Err(error))) => self.alert(NOT_EXPORTED, &error),
            Some(Outcome::InTheWay(why, path, bytes)) => self.dialogs.push(Dialog::Overwrite { why, path, bytes }),
            Some(Outcome::Opened(.., Err(error))) => self.alert("The project cannot be opened", &error),
            Some(Outcome::Saved(_, Err(error), _)) => {
                let advice = "Your work is still in this window. File › Save as can put it elsewhere.";
                self.alert("The project was not saved", &format_args!("{error}\n\n{advice}"));
            }
            Some(Outcome::Changed(stamp, theirs)) => self.meet_change(stamp, theirs, saving),
            Some(Outcome::Unchanged) | None => {}
        }
        self.ctx.request_repaint();
    }

    fn carry_on(&mut self) {
        if let Some(intent) = self.files.afterwards.take() {
            self.intend_despite_rework(intent);
        }
    }

    fn alert(&mut self, title: &str, error: &dyn std::fmt::Display) {
        self.dialogs.push(Dialog::Alert { title: title.to_owned(), text: error.to_string() });
    }

    /// Opens the file that the work belonged to, and makes the work an edit of it.
    pub(super) fn recover(&mut self, rescue: &mut Rescue) {
        self.go_ahead(rescue.path().map_or(Intent::New, |path| Intent::Open(path.to_owned())));
        self.collect(Duration::from_secs(600));
        if self.files.path() != rescue.path() {
            self.go_ahead(Intent::New);
        }
        let project = rescue.project().clone();
        self.apply(Edit::new("recover unsaved work", |opened| *opened = project));
        self.select_first();
        self.files.recovery.take_over(rescue);
    }
}

/// Keeps the pointer off the window, and says why once the wait is long enough to notice.
fn show_busy(ctx: &egui::Context, task: Task, waited: Duration) {
    let modal = Modal::new(Id::unique("busy"));
    if let Some(left) = QUIET.checked_sub(waited) {
        modal.backdrop_color(Color32::TRANSPARENT).frame(Frame::NONE).show(ctx, |_| {});
        return ctx.request_repaint_after(left);
    }
    let text = match task {
        Task::Open => "Opening…",
        Task::Save => "Saving…",
        Task::Export => "Exporting…",
    };
    modal.show(ctx, |ui| ui.add(egui::Label::new(egui::RichText::new(text).heading()).extend()));
}

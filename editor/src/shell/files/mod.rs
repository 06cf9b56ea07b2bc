//! Opening, saving and exporting, off the UI thread.

mod changes;
mod leaving;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use egui::{Color32, Frame, Id, Modal, ViewportCommand};
use locolib::Project;
use locolib::export::ExportError;
use locolib::file::{FileError, Syntax};
use locolib::project::{ProjectFile, Sample};

use changes::{Stamp, look_at};
pub(super) use leaving::Intent;

use super::Editor;
use super::dialogs::Dialog;
use super::recovery::{Recovery, Rescue};
use crate::cx::{Request, Writer};
use crate::document::{Edit, Moment};
use crate::job::{self, Job};
use crate::live::QUIET;
use crate::watch::{Watcher, watch};
use crate::{Command, Pick};

const NOT_EXPORTED: &str = "The file was not written";
const EXTENSIONS: &[&str] = &["ron", "json"];
/// The window goes on drawing while a file takes longer than this to read or write.
const PATIENCE: Duration = Duration::from_millis(8);

/// Work that the user must wait for.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Open,
    Recover,
    Save,
    Export,
}

enum Outcome {
    /// With a copy of the project to edit.
    Opened(PathBuf, Result<(Box<Project>, ProjectFile), FileError>),
    /// The file of the work that is being recovered, if it can be read.
    Recovered(Box<Rescue>, Option<(Box<Project>, ProjectFile)>),
    Saved(PathBuf, Result<ProjectFile, FileError>, Moment),
    Exported(Result<PathBuf, ExportError>),
    /// An export that would replace a file which is not an earlier one: why, where, and what writes it.
    InTheWay(String, PathBuf, Writer),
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
    _watcher: Option<Watcher>,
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

    /// The project's folder and that of `path`, if they differ.
    fn move_to(&self, path: &Path) -> Option<[PathBuf; 2]> {
        let folders = [self.path(), Some(path)].map(|file| file.and_then(Path::parent).unwrap_or(Path::new("")));
        (folders[0] != folders[1]).then(|| folders.map(Path::to_owned))
    }

    /// Lets go of the file.
    pub fn forget(&mut self) {
        job::discard(std::mem::take(&mut self.source));
        (self.job, self.doing, self.theirs, self.afterwards) = Default::default();
    }

    fn adopt(&mut self, ctx: &egui::Context, path: PathBuf, text: ProjectFile) {
        let stamp = text.stamp();
        let touched = Arc::clone(&self.touched);
        let _watcher = watch(ctx, [&*path], move || touched.store(true, Relaxed));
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
            None => self.go_ahead(Intent::Sample(Sample::default())),
        }
        self.files.recovery.search(&self.ctx);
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
        if self.offers(Command::NewFromSample) {
            self.dialogs.push(Dialog::Samples);
        }
        for (command, intent) in [(Command::NewProject, Intent::New), (Command::Quit, Intent::Quit)] {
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
        let (snapshot, moment, text) = (self.document.snapshot(), self.document.now(), self.files.source.text.clone());
        let folders = self.files.move_to(&path);
        // Not every file system reports changes, so a save looks for itself.
        let known = (self.files.path() == Some(&path)).then_some(self.files.source.stamp);
        self.work(Some(Task::Save), move || {
            let mut project = Cow::Borrowed(&*snapshot);
            if let Some([from, to]) = folders {
                project.to_mut().move_paths(&from, &to);
            }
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
                _ => Outcome::Saved(path, saved, moment),
            }
        });
    }

    pub(super) fn export_to(&mut self, path: PathBuf, write: Writer, forced: bool) {
        self.files.afterwards = None;
        self.work(Some(Task::Export), move || match write(&path, forced) {
            Err(foreign @ ExportError::Foreign { .. }) => Outcome::InTheWay(foreign.to_string(), path, write),
            written => Outcome::Exported(written.map(|()| path)),
        });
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
        if !self.files.is_busy() {
            self.dialogs.extend(self.files.recovery.found().map(|rescue| Dialog::Recover(Some(rescue))));
        }
        if self
            .files
            .doing
            .zip(self.files.job.as_ref())
            .is_some_and(|(task, job)| show_busy(&self.ctx, task, job.duration()))
        {
            (self.files.job, self.files.doing) = (None, None);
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
            Some(Outcome::Saved(path, Ok(text), moment)) => {
                // The project may have changed meanwhile, as under a drag, and those changes stay unsaved.
                let mut saved = Some(moment);
                if let Some([from, to]) = self.files.move_to(&path) {
                    let (is_current, sections) =
                        (moment == self.document.now(), ["rooms", "room_imports", "levels", "wave_imports"]);
                    self.apply(Edit::within("update the paths of pictures", sections, |it| it.move_paths(&from, &to)));
                    saved = is_current.then(|| self.document.now());
                }
                self.document.mark_saved(saved);
                self.notice = format!("Saved {}", path.display());
                self.preferences.note_recent(&path);
                self.files.adopt(&self.ctx, path, text);
                self.carry_on();
            }
            Some(Outcome::Recovered(mut rescue, opened)) => {
                let (project, text) = opened.unzip();
                self.open_project(project.map_or_else(Project::default, |project| *project));
                if let Some((path, text)) = rescue.path().zip(text) {
                    self.preferences.note_recent(path);
                    self.files.adopt(&self.ctx, path.to_owned(), text);
                }
                self.apply(Edit::replacing("recover unsaved work", rescue.take_project()));
                self.select_first();
                self.files.recovery.take_over(&self.ctx, rescue);
            }
            Some(Outcome::Exported(Ok(path))) => {
                self.notice = format!("Exported {}", path.display());
                self.carry_on();
            }
            Some(Outcome::Exported(Err(error))) => self.alert(NOT_EXPORTED, &error),
            Some(Outcome::InTheWay(why, path, write)) => self.dialogs.push(Dialog::Overwrite { why, path, write }),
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
    pub(super) fn recover(&mut self, rescue: Box<Rescue>) {
        self.work(Some(Task::Recover), move || {
            let text = rescue.path().and_then(|path| ProjectFile::open(path).ok());
            Outcome::Recovered(rescue, text.map(|text| (Box::new(text.project().clone()), text)))
        });
    }
}

/// Keeps the pointer off the window, and says why once the wait is long enough to notice.
/// Returns whether the user gave up, which only reading allows.
fn show_busy(ctx: &egui::Context, task: Task, waited: Duration) -> bool {
    let modal = Modal::new(Id::unique("busy"));
    if let Some(left) = QUIET.checked_sub(waited) {
        modal.backdrop_color(Color32::TRANSPARENT).frame(Frame::NONE).show(ctx, |_| {});
        ctx.request_repaint_after(left);
        return false;
    }
    let text = match task {
        Task::Open => "Opening…",
        Task::Recover => "Recovering…",
        Task::Save => "Saving…",
        Task::Export => "Exporting…",
    };
    let shown = modal.show(ctx, |ui| {
        ui.add(egui::Label::new(egui::RichText::new(text).heading()).extend());
        matches!(task, Task::Open | Task::Recover) && ui.button("Cancel").clicked()
    });
    shown.inner
}

//! File > Export the whole project.

use std::path::PathBuf;

use egui::Ui;
use locolib::export::{ExportError, FolderExport, Format, Index, Options};
use locolib::problem::Path;

use super::fields;
use crate::Cx;
use crate::job::Job;
use crate::widgets::answers;
use crate::widgets::{Form, count};

/// The dialog. Closing it cancels the work, which then changes no file.
pub(crate) struct ProjectExport {
    folder: String,
    /// The first and the last.
    seeds: [u32; 2],
    /// Whether files that are not earlier exports are replaced too.
    overwrites: bool,
    format: Format,
    options: Options,
    job: Option<Job<Result<Index, ExportError>>>,
}

impl ProjectExport {
    pub fn new(cx: &Cx<'_>) -> Self {
        let beside = cx.folder.map(PathBuf::from).unwrap_or_default().join("export");
        let folder = std::path::absolute(&beside).unwrap_or(beside).display().to_string();
        Self {
            folder,
            seeds: [0, 9],
            overwrites: false,
            format: Format::Json,
            options: Options::new(cx.project),
            job: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.heading("Export the whole project");
        ui.weak("Every level for each seed, every frozen level, mission and encounter, with an index.");
        let Some(job) = &mut self.job else { return self.ask(ui, cx) };
        job.show(ui, "Exporting…");
        match job.poll() {
            Some(Ok(index)) => {
                cx.notify(format!("Exported {} to {}", count(index.files.len(), "file"), self.folder));
                ui.close();
            }
            Some(Err(error)) => {
                self.job = None;
                cx.alert("The project was not exported", error);
            }
            None => {}
        }
    }

    fn ask(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        Form::show(ui, cx, Path::section("export"), |form| {
            form.field("folder", "Folder", "It is made if need be. Earlier exports in it are replaced.")
                .text(&mut self.folder);
            form.field("seeds", "Seeds", "The first and the last seed of each level.")
                .span(&mut self.seeds, 0..=u32::MAX);
            fields(form, |_| true, &mut self.format, &mut self.options);
            form.field(
                "overwrites",
                "Replace any file",
                "Also those that are not earlier exports, if their names are needed.",
            )
            .check(&mut self.overwrites);
        });
        match answers(ui, &["Export all", "Cancel"]) {
            Some(0) => self.start(cx),
            Some(_) => ui.close(),
            None => {}
        }
    }

    fn start(&mut self, cx: &mut Cx<'_>) {
        let folder = cx.folder.map(PathBuf::from).unwrap_or_default().join(self.folder.trim());
        let [first, last] = self.seeds.map(u64::from);
        let seeds = first.min(last)..first.max(last) + 1;
        let mut export = FolderExport { seeds, formats: vec![self.format], options: self.options.clone() };
        let project = cx.snapshot();
        let run = if self.overwrites { FolderExport::overwrite } else { FolderExport::run };
        let sources = cx.folder.map(ToOwned::to_owned).unwrap_or_default();
        self.job = Some(Job::spawn(cx.ctx, move |worker| {
            export.options = export.options.with_sources(&project, sources);
            run(&export, &project, &folder, &worker.progress)
        }));
    }
}

//! Exports the level or the mission in view to one file.

use std::sync::Arc;

use egui::Ui;
use locolib::export::{ExportError, Format, LevelExport, Options, overwrite_file, write_file};
use locolib::file::folder_of;
use locolib::level::Level;
use locolib::problem::Path;
use locolib::project::Subject;

use super::fields;
use crate::cx::Dialog;
use crate::widgets::answers;
use crate::widgets::{Form, count};
use crate::{Command, Cx, Pick};

/// A [`Writer`](crate::cx::Writer) that is yet to be told its format and options.
type Write = dyn Fn(Format, &Options, &std::path::Path, bool) -> Result<(), ExportError> + Send + Sync;

/// The dialog.
struct FileExport {
    title: &'static str,
    about: String,
    /// The name to suggest for the file.
    stem: String,
    offered: fn(Format) -> bool,
    write: Arc<Write>,
}

/// Says that this level can be exported now.
pub(crate) fn offer_level(cx: &mut Cx<'_>, level: &Arc<impl AsRef<Level> + Send + Sync + 'static>) {
    if cx.command(Command::ExportLevel) {
        let (Level { level: name, rooms, seed, .. }, held) = ((**level).as_ref(), Arc::clone(level));
        cx.open(FileExport {
            title: "Export the level in view",
            about: format!("{name}, {}.", count(rooms.len(), "room")),
            stem: format!("{name}-{seed}"),
            offered: Format::holds_levels,
            write: Arc::new(move |format, options, path, forced| {
                let export = LevelExport::new(format, (*held).as_ref(), options)?;
                if forced { export.overwrite_file(path) } else { export.write_file(path) }
            }),
        });
    }
}

/// Says that this mission or encounter can be exported now.
pub(crate) fn offer_scenario(cx: &mut Cx<'_>, subject: Subject<'_>) {
    if cx.command(Command::ExportMission) {
        let scenario = cx.project.scenario(subject);
        cx.open(FileExport {
            title: if let Subject::Mission(_) = subject { "Export the mission" } else { "Export the encounter" },
            about: format!("{subject}. JSON and RON hold its enemies and rules too; the others hold its waves."),
            stem: subject.name().to_owned(),
            offered: Format::holds_missions,
            write: Arc::new(move |format, options, path, forced| {
                write_text(path, forced, format.scenario(scenario.as_ref().map_err(Clone::clone)?, options)?)
            }),
        });
    }
}

/// `forced` also replaces a file that is no earlier export.
pub(crate) fn write_text(path: &std::path::Path, forced: bool, text: String) -> Result<(), ExportError> {
    if forced { overwrite_file(path, text) } else { write_file(path, text) }
}

impl Dialog for FileExport {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let mut choices = cx.export_choices.take().unwrap_or_else(|| (Format::Json, Options::new(cx.project)));
        let (format, options) = &mut choices;
        options.metres_per_unit = cx.project.metres_per_unit;
        if !(self.offered)(*format) {
            *format = Format::Json;
        }
        ui.heading(self.title);
        ui.weak(&self.about);
        Form::show(ui, cx, Path::section("export"), |form| fields(form, self.offered, format, options));
        if answers(ui, &["Export…", "Cancel"]).inspect(|_| ui.close()) == Some(0) {
            let (write, format, options) = (Arc::clone(&self.write), *format, options.clone());
            let (project, folder) = (cx.snapshot(), cx.folder.map(std::path::Path::to_path_buf).unwrap_or_default());
            let pick = Pick::export(self.title, &self.stem, format.extension());
            cx.export(pick, move |path, forced| {
                let options = options.clone().with_sources(&project, &folder);
                write(format, &Options { out_folder: folder_of(path).into(), ..options }, path, forced)
            });
        }
        *cx.export_choices = Some(choices);
    }
}

//! The window around the views.

mod centre;
mod changed_sources;
mod clipboard;
mod dialogs;
mod files;
mod inspector;
mod menus;
mod outline;
mod palette;
mod preferences;
mod problems;
mod recovery;
mod requests;
mod slow_edit;

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Frame, Panel, Ui};
use locolib::problem::{Path, Problems};
use locolib::{Project, export};

use crate::command::Commands;
use crate::cx::Reveal;
use crate::document::{Document, Findings};
use crate::kinds::KINDS;
use crate::live::Live;
use crate::solid::Shelves;
use crate::theme::{self, Colours};
use crate::tiles::Sources;
use crate::views::{self, View};
use crate::{Command, Cx};

/// More than this take too long to free within a frame.
const MANY_PROBLEMS: usize = 1000;

/// How the editor starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The project to open. Without one, it opens the sample.
    pub file: Option<PathBuf>,
    /// The folder for preferences and crash recovery. Without one, it keeps neither.
    pub home: Option<PathBuf>,
    /// Whether files are picked with the system's dialog, and not the editor's own.
    pub system_dialogs: bool,
}

/// The whole editor.
pub struct Editor {
    ctx: egui::Context,
    document: Document,
    /// By revision.
    validation: Live<u64, Findings>,
    findings: Findings,
    shelves: Shelves,
    sources: Sources,
    commands: Commands,
    clipboard: clipboard::Clipboard,
    files: files::Files,
    preferences: preferences::Preferences,
    gesture: requests::Gesture,
    slow_edit: Option<slow_edit::SlowEdit>,
    reveal: Option<Reveal>,
    /// The last is shown; the others wait.
    dialogs: Vec<dialogs::Dialog>,
    /// What last went well, until the next edit.
    notice: String,
    search: String,
    export_choices: Option<(export::Format, export::Options)>,
    options: Options,
    panes: Panes,
}

/// What the panels remember about the open project.
struct Panes {
    views: Vec<Box<dyn View>>,
    /// The tab in front, by section.
    front: HashMap<String, &'static str>,
    /// The open tab of the bottom panel, if any, by the first panel of the view in front.
    bottom: HashMap<Option<&'static str>, Option<&'static str>>,
    /// The problems stay open from view to view, so that they can be worked through.
    problems_open: bool,
    outline: outline::Outline,
    users: inspector::Users,
}

impl Default for Panes {
    fn default() -> Self {
        let (front, bottom, outline, users) = Default::default();
        Self { views: views::all(), front, bottom, problems_open: false, outline, users }
    }
}

impl Editor {
    /// Sets up a window's context and opens the first project.
    pub fn new(ctx: &egui::Context, options: Options) -> Self {
        theme::install(ctx);
        ctx.add_plugin(crate::bidi::ReadingOrder);
        // A drag on a canvas, and not only a click, ends typing, so that the canvas's keys work at once.
        ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
        let preferences = preferences::Preferences::load(options.home.as_deref());
        ctx.set_theme(preferences.theme());
        let mut editor = Self {
            ctx: ctx.clone(),
            document: Document::default(),
            validation: Live::default(),
            findings: Findings::default(),
            shelves: Shelves::default(),
            sources: Sources::default(),
            commands: Commands::default(),
            clipboard: clipboard::Clipboard::default(),
            files: files::Files::new(options.home.as_deref()),
            preferences,
            gesture: requests::Gesture::default(),
            slow_edit: None,
            reveal: None,
            dialogs: Vec::new(),
            notice: String::new(),
            search: String::new(),
            export_choices: None,
            options,
            panes: Panes::default(),
        };
        editor.open_first();
        editor
    }

    /// The open project, with its history and selection.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What validation last found.
    pub fn problems(&self) -> &Problems {
        &self.findings
    }

    /// The view of a type, for a test or a benchmark to look into.
    pub fn view<V: 'static>(&self) -> Option<&V> {
        self.panes.views.iter().find_map(|view| (&**view as &dyn std::any::Any).downcast_ref())
    }

    /// Whether any work is going on in the background.
    pub fn is_working(&self) -> bool {
        crate::job::running(&self.ctx) > 0
    }

    /// Acts as a view would, as in `editor.act(|cx| cx.select(place))`.
    pub fn act<R>(&mut self, action: impl FnOnce(&mut Cx<'_>) -> R) -> R {
        self.with_panes(|_, cx| action(cx))
    }

    /// Replaces the open project, without asking, by one that has no file.
    pub fn open_project(&mut self, project: Project) {
        self.files.forget();
        self.start_on(project);
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.commands.begin(ui, self.dialogs.is_empty() && !self.files.is_busy());
        self.gesture.begin(ui);
        if let Some(reveal) = &mut self.reveal {
            reveal.age += 1;
        }
        self.reveal.take_if(|_| ui.input(|input| input.pointer.any_pressed()));
        self.tend_files();
        self.finish_slow_edit();
        self.validate();
        let folder = self.files.path().and_then(std::path::Path::parent);
        self.shelves.update(&self.ctx, &self.document, folder);
        self.sources.update(&self.ctx, &self.document, self.files.path());

        // The inspector comes first: it must hand over typed text before a click elsewhere moves the selection,
        // and its edits then reach the canvas in the same frame.
        let frame = Frame::new().fill(Colours::of(ui).panel);
        let wide = ui.available_width() > 1600.0;
        Panel::top("menus").frame(frame.inner_margin(4)).show(ui, |ui| self.show_menus(ui));
        self.offer_import(ui);
        let inspector = Panel::right(("inspector", wide)).default_size(if wide { 380.0 } else { 320.0 });
        inspector.size_range(290.0..=560.0).frame(frame).show(ui, |ui| self.show_inspector(ui));
        let outline = Panel::left(("outline", wide)).default_size(if wide { 240.0 } else { 200.0 });
        outline.size_range(160.0..=400.0).frame(frame).show(ui, |ui| self.with_panes(|p, cx| p.outline.show(ui, cx)));
        ui.scope(|ui| {
            ui.shrink_clip_rect(ui.available_rect_before_wrap());
            self.show_centre(ui);
        });

        self.run_commands();
        self.show_dialog();
        if self.commands.have_changed() {
            ui.request_repaint();
        }
    }

    /// Lends out a [`Cx`], then carries out what was asked of it.
    fn with_panes<R>(&mut self, action: impl FnOnce(&mut Panes, &mut Cx<'_>) -> R) -> R {
        let mut cx = Cx {
            project: self.document.project(),
            document: &self.document,
            revision: self.document.revision(),
            problems: &self.findings,
            selection: &self.document.selection,
            folder: self.files.path().and_then(std::path::Path::parent),
            shelves: &self.shelves,
            tiles: &self.sources.art,
            reveal: self.reveal.as_ref(),
            search: &mut self.search,
            export_choices: &mut self.export_choices,
            several: None,
            ctx: &self.ctx,
            commands: &mut self.commands,
            requests: Vec::new(),
        };
        let result = action(&mut self.panes, &mut cx);
        let requests = cx.requests;
        self.carry_out(requests);
        result
    }

    fn validate(&mut self) {
        let project = self.document.snapshot();
        self.validation.update(&self.ctx, self.document.revision(), move |_, _| Ok(Findings::new(project.validate())));
        if let Some(findings) = self.validation.take() {
            let earlier = std::mem::replace(&mut self.findings, findings);
            if earlier.len() > MANY_PROBLEMS {
                crate::job::discard(earlier);
            }
        }
    }

    fn start_on(&mut self, project: Project) {
        self.document.open(project);
        (self.panes, self.reveal, self.notice, self.validation, self.findings) = Default::default();
        (self.search, self.export_choices, self.slow_edit) = Default::default();
        self.select_first();
    }

    fn select_first(&mut self) {
        let project = self.document.project();
        let first = KINDS.iter().find_map(|kind| Some(kind.place().key(project.names(&kind.place()).first()?)));
        self.document.selection = first.unwrap_or_else(|| Path::section("rooms")).into();
        self.settle();
    }

    fn offers(&mut self, command: Command) -> bool {
        self.commands.offer(command)
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    // This also runs while the window is hidden, when a close must still be held back.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

//! The editor in a test: clicks by label, fields by their place in the project.

use std::path::{Path as FilePath, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use locoedit::{Editor, Options};
use locolib::Project;
use locolib::problem::{Path, Segment};
use tempfile::TempDir;

/// Only a hang takes this long.
const HANG: Duration = Duration::from_secs(120);

/// A place such as `rooms.hall.doors[2]`.
pub fn place(text: &str) -> Path {
    let segment = |part: &str| match part.strip_suffix(']') {
        Some(index) => Segment::Index(index.parse().expect("an index")),
        None => Segment::Key(part.into()),
    };
    Path(text.split(['.', '[']).filter(|part| !part.is_empty()).map(segment).collect())
}

/// An editor with a folder of its own. Every action runs frames until the editor is idle.
pub struct App {
    pub harness: Harness<'static, Editor>,
    pub folder: TempDir,
}

impl App {
    /// As started with no arguments.
    pub fn sample() -> Self {
        Self::start(TempDir::new().unwrap(), None)
    }

    /// On a project that has no file.
    pub fn with(project: Project) -> Self {
        let mut app = Self::sample();
        app.harness.state_mut().open_project(project);
        app.settle();
        app
    }

    /// As started on a file with this name and text.
    pub fn on_file(name: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join(name);
        std::fs::write(&file, text).unwrap();
        Self::start(folder, Some(file))
    }

    /// Ends the editor with no warning, as a crash does, and starts another in the same folder.
    pub fn restart(self, file: Option<&str>) -> Self {
        let file = file.map(|name| self.file(name));
        drop(self.harness);
        Self::start(self.folder, file)
    }

    fn start(folder: TempDir, file: Option<PathBuf>) -> Self {
        let mut app = Self { harness: window(folder.path(), file), folder };
        app.settle();
        app
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn project(&self) -> &Project {
        self.editor().document().project()
    }

    pub fn selection(&self) -> String {
        self.editor().document().selection.to_string()
    }

    /// Runs frames until no job is left and no frame is wanted at once.
    pub fn settle(&mut self) {
        let started = Instant::now();
        loop {
            let working = self.editor().is_working();
            // A game that plays wants frames until it ends.
            let frames = self.harness.try_run().unwrap_or(u64::MAX);
            if !working && frames == 1 && !self.editor().is_working() {
                return;
            }
            assert!(started.elapsed() < HANG, "the editor never came to rest");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Runs frames until something from outside, such as a change on disk, has had its effect.
    pub fn wait_for(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < HANG, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.settle();
        }
    }

    /// Selects a place, as the outline or a canvas would.
    pub fn select(&mut self, text: &str) {
        self.harness.state_mut().act(|cx| cx.select(place(text)));
        self.settle();
    }

    /// Goes to a field, as a problem's row would.
    pub fn reveal(&mut self, text: &str) {
        self.harness.state_mut().act(|cx| cx.reveal(place(text)));
        self.settle();
    }

    /// Whether a widget's label holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether the last frame drew this text, on a canvas or anywhere else.
    pub fn paints(&self, text: &str) -> bool {
        let holds =
            |shape: &egui::Shape| matches!(shape, egui::Shape::Text(shape) if shape.galley.text().contains(text));
        self.harness.output().shapes.iter().any(|clipped| holds(&clipped.shape))
    }

    /// The control with this label. Of several it gives the last.
    pub fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut controls =
            self.harness.query_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("there is no control `{label}`"))
    }

    /// The inputs of the field at a place.
    pub fn inputs<'a>(&'a self, place: &'a str) -> impl Iterator<Item = Node<'a>> {
        self.harness.query_all(By::new().predicate(move |node| node.data().author_id() == Some(place)))
    }

    /// Scrolls to the control with this label and clicks it.
    pub fn click(&mut self, label: &str) {
        self.control(label).scroll_to_me();
        self.settle();
        self.click_at(self.control(label).rect().center());
    }

    /// Goes to the field at a place and clicks its input.
    pub fn click_field(&mut self, place: &str) {
        self.reveal(place);
        let input = self.inputs(place).next().unwrap_or_else(|| panic!("there is no field at `{place}`"));
        self.click_at(input.rect().center());
    }

    /// Replaces the text of the field at a place, and leaves the cursor in it.
    pub fn fill(&mut self, place: &str, text: &str) {
        self.click_field(place);
        self.press(Modifiers::COMMAND, Key::A);
        self.write(text);
    }

    /// Types, a character a frame.
    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.to_string())));
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, title: &str) {
        self.ctrl(Key::K);
        self.harness.event(Event::Text(title.into()));
        self.key(Key::Enter);
    }

    /// Answers the file dialog with a file in the test's folder.
    pub fn pick(&mut self, name: &str) {
        self.harness.event(Event::Text(self.file(name).display().to_string()));
        self.key(Key::Enter);
    }

    /// Drops files of the test's folder on the window.
    pub fn drop_files(&mut self, names: &[&str]) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &FilePath {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        for file in names.iter().map(|name| self.folder.path().join(name)) {
            self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file)));
        }
        self.settle();
    }

    /// Does something while keys are held.
    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        action(self);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    /// Sends `Event::Copy` or `Event::Cut`, and gives what goes to the system's clipboard.
    pub fn take(&mut self, event: Event) -> String {
        self.try_to_take(event).expect("nothing was copied")
    }

    pub fn try_to_take(&mut self, event: Event) -> Option<String> {
        self.harness.input_mut().events.push(event);
        let (mut copied, mut quiet) = (None, 0);
        while copied.is_none() && quiet < 3 {
            self.harness.step();
            quiet = if self.editor().is_working() { 0 } else { quiet + 1 };
            copied = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
        }
        self.settle();
        copied
    }

    pub fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.into()));
        self.settle();
    }

    /// Checks that one step of undo leads back to `before`, and one of redo here again.
    pub fn assert_one_step_from(&mut self, before: &Project) {
        let after = self.project().clone();
        assert_ne!(&after, before, "nothing has changed");
        self.ctrl(Key::Z);
        assert_eq!(self.project(), before);
        self.ctrl(Key::Y);
        assert_eq!(self.project(), &after);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    /// Presses, moves in several steps and lets go.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(from);
        self.harness.event(button(from, true));
        for step in (1..=4).filter(|_| from != to) {
            self.harness.hover_at(from.lerp(to, step as f32 / 4.0));
        }
        self.harness.event(button(to, false));
        self.harness.remove_cursor();
        self.settle();
    }
}

/// An editor of 1280 by 720 points that keeps its preferences in `folder`.
pub fn window(folder: &FilePath, file: Option<PathBuf>) -> Harness<'static, Editor> {
    let options = Options { file, home: Some(folder.join("home")), system_dialogs: false };
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_max_steps(200);
    builder.build_eframe(|cc| Editor::new(&cc.egui_ctx, options))
}

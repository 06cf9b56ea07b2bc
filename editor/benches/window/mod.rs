//! The editor with no display, a frame at a time.

#![allow(dead_code, reason = "each benchmark uses a part of it")]

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use divan::Bencher;
use egui::{Event, Galley, Key, Modifiers, PointerButton, Pos2, Shape, vec2};
use locoedit::{Command, Editor, Options};
use locolib::Project;
use locolib::problem::Path;

/// An editor of 1920 by 1080 points.
pub struct Window {
    ctx: egui::Context,
    pub editor: Editor,
    /// What the last frame wrote, and where.
    texts: Vec<(Arc<Galley>, Pos2)>,
    /// Tells of each request for a frame at once.
    wakes: mpsc::Receiver<()>,
}

impl Window {
    pub fn new(project: Project, place: Path) -> Self {
        let (ctx, (wake, wakes)) = (egui::Context::default(), mpsc::sync_channel(1));
        ctx.set_request_repaint_callback(move |request| _ = request.delay.is_zero().then(|| wake.try_send(())));
        let mut window = Self { editor: Editor::new(&ctx, Options::default()), ctx, texts: Vec::new(), wakes };
        window.editor.open_project(project);
        window.editor.act(|cx| cx.reveal(place));
        (0..10).for_each(|_| window.frame(Event::PointerGone));
        window
    }

    pub fn frame(&mut self, event: Event) {
        self.draw(vec![event]);
    }

    fn draw(&mut self, events: Vec<Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = egui::RawInput { screen_rect, events, ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.editor.show(ui));
        self.texts.clear();
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                self.texts.push((Arc::clone(&text.galley), text.pos + text.galley.rect.center().to_vec2()));
            }
        }
        divan::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
    }

    /// Draws frames when a real window would, until one leaves it `done`.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        loop {
            self.draw(Vec::new());
            if done(self) {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(300), "it never happened");
            _ = self.wakes.recv_timeout(Duration::from_millis(100));
        }
    }

    /// Draws frames until no job is left.
    pub fn finish_jobs(&mut self) {
        // A job that ends during one frame shows in the next, which may start another.
        (0..3).for_each(|_| self.until(|window| !window.editor.is_working()));
    }

    /// Whether the last frame wrote a text that begins so.
    pub fn shows(&self, start: &str) -> bool {
        self.texts.iter().any(|(galley, _)| galley.text().starts_with(start))
    }

    /// Where the last frame wrote exactly this text. Of several it gives the topmost.
    pub fn find(&self, text: &str) -> Option<Pos2> {
        self.texts.iter().rfind(|(galley, _)| galley.text() == text).map(|&(_, pos)| pos)
    }

    /// The first place in the inspector at which the last frame wrote exactly this text.
    pub fn find_in_inspector(&self, text: &str) -> Option<Pos2> {
        self.texts.iter().find(|(galley, pos)| galley.text() == text && pos.x > 1540.0).map(|&(_, pos)| pos)
    }

    /// Waits for a text and clicks it.
    pub fn click(&mut self, text: &str) {
        self.until(|window| window.find(text).is_some());
        let pos = self.find(text).expect("it has just been seen");
        self.press(pos);
        self.frame(button(pos, false));
    }

    /// Clicks the field that follows a label.
    pub fn click_after(&mut self, label: &str) {
        let at = self.texts.iter().rposition(|(galley, _)| galley.text() == label).expect("the label is shown");
        let pos = self.texts[at + 1].1;
        self.press(pos);
        self.frame(button(pos, false));
    }

    pub fn run(&mut self, command: Command) {
        self.editor.act(|cx| cx.run(command));
        self.frame(Event::PointerGone);
    }

    /// Types a path into the file dialog that is opening. [`Window::enter`] confirms it.
    pub fn name_file(&mut self, path: &std::path::Path) {
        self.finish_jobs();
        self.frame(Event::Text(path.display().to_string()));
    }

    pub fn enter(&mut self) {
        for pressed in [true, false] {
            let modifiers = Modifiers::NONE;
            self.frame(Event::Key { key: Key::Enter, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    /// Puts the button down at `pos`.
    pub fn press(&mut self, pos: Pos2) {
        self.frame(Event::PointerMoved(pos));
        self.frame(button(pos, true));
    }

    /// Times frames of a drag that changes the project in each.
    pub fn drag(mut self, bencher: Bencher, pos: Pos2) {
        self.press(pos);
        let mut side = 1.0;
        bencher.bench_local(|| {
            let revision = self.editor.document().revision();
            side = -side;
            self.frame(Event::PointerMoved(pos + vec2(side * 90.0, 0.0)));
            assert_ne!(self.editor.document().revision(), revision, "the drag missed");
        });
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

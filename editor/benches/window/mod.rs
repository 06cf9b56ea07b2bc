//! The editor with no display, a frame at a time.

#![allow(dead_code, reason = "each benchmark uses a part of it")]

use std::time::Duration;

use divan::Bencher;
use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use locoedit::{Editor, Options};
use locolib::Project;
use locolib::problem::Path;

/// An editor of 1920 by 1080 points.
pub struct Window {
    ctx: egui::Context,
    pub editor: Editor,
}

impl Window {
    pub fn new(project: Project, place: Path) -> Self {
        let ctx = egui::Context::default();
        let mut window = Self { editor: Editor::new(&ctx, Options::default()), ctx };
        window.editor.open_project(project);
        window.editor.act(|cx| cx.reveal(place));
        (0..10).for_each(|_| window.frame(Event::PointerGone));
        window
    }

    pub fn frame(&mut self, event: Event) {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = egui::RawInput { screen_rect, events: vec![event], ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.editor.show(ui));
        divan::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
    }

    /// Draws frames until no job is left.
    pub fn finish_jobs(&mut self) {
        loop {
            let working = self.editor.is_working();
            self.frame(Event::PointerGone);
            if !working && !self.editor.is_working() {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Puts the button down at `pos`.
    pub fn press(&mut self, pos: Pos2) {
        self.frame(Event::PointerMoved(pos));
        self.frame(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        });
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

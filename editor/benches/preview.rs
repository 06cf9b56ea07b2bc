//! The CPU time of frames of the preview and of the tabs beside it, from input to triangles.

#[path = "../../locolib/benches/inputs/mod.rs"]
mod inputs;
mod window;

use divan::Bencher;
use egui::{Event, Modifiers, PointerButton, pos2, vec2};
use locoedit::views::PreviewView;
use locolib::problem::Path;
use window::Window;

fn main() {
    divan::main();
}

impl Window {
    /// On a tab of a level that has `rooms` rooms, and special ones besides.
    fn on_level(rooms: u32, tab: &'static str) -> Self {
        let mut window = Self::new(inputs::with_descent(rooms), Path::section("levels").key("descent"));
        window.editor.act(|cx| cx.show_tab(tab));
        window.finish_jobs();
        window
    }

    fn preview(&self) -> &PreviewView {
        self.editor.view().expect("a view")
    }

    /// Times frames of a drag on the canvas, after zooming by a factor on the middle room.
    fn pan(mut self, bencher: Bencher, zoom: f32) {
        let middle = self.preview().level().expect("a level").rooms.len() / 2;
        let pos = self.preview().room_on_screen(middle).expect("a room");
        self.frame(Event::PointerMoved(pos));
        self.frame(Event::Zoom(zoom));
        let (button, modifiers) = (PointerButton::Middle, Modifiers::NONE);
        self.frame(Event::PointerButton { pos, button, pressed: true, modifiers });
        let mut side = 1.0;
        bencher.bench_local(|| {
            let before = self.preview().room_on_screen(0);
            side = -side;
            self.frame(Event::PointerMoved(pos + vec2(side * 20.0, 0.0)));
            assert_ne!(self.preview().room_on_screen(0), before, "the drag missed");
        });
    }
}

/// The edit, validation, compiling, generating and every frame until the new level is drawn.
#[divan::bench(args = [100, 1000])]
fn from_an_edit_to_the_new_preview(bencher: Bencher, rooms: u32) {
    let (mut window, mut edits) = (Window::on_level(rooms, "Preview"), 0);
    bencher.bench_local(|| {
        edits += 1;
        let odds = 0.3 + 0.001 * f64::from(edits % 300);
        window.editor.act(|cx| cx.edit("edit", move |project| project.levels["descent"].pacing.aggressive = odds));
        window.frame(Event::PointerGone);
        if window.preview().level().is_none() {
            window.until(|window| window.preview().level().is_some());
        }
    });
}

#[divan::bench(args = [1, 4, 10, 40, 200])]
fn pan_10_000_rooms_at_a_zoom(bencher: Bencher, zoom: u16) {
    Window::on_level(10_000, "Preview").pan(bencher, zoom.into());
}

#[divan::bench(args = [1, 10, 40, 200])]
fn pan_10_000_rooms_of_tiles_at_a_zoom(bencher: Bencher, zoom: u16) {
    let mut project = locolib::Project::sample();
    project.levels["crypt"].links[0].run.iter_mut().for_each(|run| run.length = [10_000; 2]);
    let mut window = Window::new(project, Path::section("levels").key("crypt"));
    window.editor.act(|cx| cx.show_tab("Preview"));
    window.finish_jobs();
    window.pan(bencher, zoom.into());
}

#[divan::bench(sample_count = 20)]
fn pan_100_000_rooms(bencher: Bencher) {
    Window::on_level(100_000, "Preview").pan(bencher, 1.0);
}

#[divan::bench(args = [100, 10_000])]
fn seek_in_the_replay(bencher: Bencher, rooms: u32) {
    let (mut window, mut seeks) = (Window::on_level(rooms, "Replay"), 0);
    bencher.bench_local(|| {
        seeks += 1;
        let command = if seeks % 2 == 1 { locoedit::Command::PreviousTry } else { locoedit::Command::NextTry };
        window.editor.act(|cx| cx.run(command));
        window.frame(Event::PointerGone);
    });
}

#[divan::bench(args = [100, 10_000])]
fn show_the_contact_sheet(bencher: Bencher, rooms: u32) {
    let mut window = Window::on_level(rooms, "Seeds");
    bencher.bench_local(|| window.frame(Event::PointerMoved(pos2(600.0, 400.0))));
}

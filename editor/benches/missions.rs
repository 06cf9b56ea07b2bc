//! The CPU time of one frame, from input to triangles, while a mission is scrubbed or a wave is dragged.

#[path = "../../locolib/benches/inputs/mod.rs"]
mod inputs;
mod window;

use divan::Bencher;
use egui::{Event, vec2};
use locoedit::views::MissionView;
use locolib::problem::Path;
use window::Window;

fn main() {
    divan::main();
}

fn view(window: &Window) -> &MissionView {
    window.editor.view().expect("a view")
}

fn open(waves: usize, seconds: f64, count: u32) -> Window {
    let project = inputs::with_waves(waves, seconds, count);
    let mut window = Window::new(project, Path::section("missions").key("long"));
    window.finish_jobs();
    assert!(view(&window).playback().is_some_and(|playback| playback.duration() >= seconds));
    window
}

/// Each frame jumps to another part of the mission.
#[divan::bench(args = [10, 100])]
fn scrub_a_mission_of_minutes(bencher: Bencher, minutes: usize) {
    let seconds = minutes as f64 * 60.0;
    let mut window = open(minutes * 6, seconds, 5);
    let on_ruler = |window: &Window, time| {
        let [first, second] = [0, 1].map(|lane| view(window).waves().time_on_screen(time, lane));
        first - vec2(0.0, (second.y - first.y) / 2.0 + 10.0)
    };
    window.press(on_ruler(&window, 0.0));
    let mut share = 0.0;
    bencher.bench_local(|| {
        share = (share + std::f64::consts::FRAC_1_SQRT_2) % 1.0;
        window.frame(Event::PointerMoved(on_ruler(&window, share * seconds)));
        let is_there = |it: &Window| (view(it).game().expect("a game").time() - share * seconds).abs() < 1.0;
        if !is_there(&window) {
            window.until(is_there);
        }
    });
}

/// The game and its odds are played again in the background all the while.
#[divan::bench(args = [100, 1000, 10_000])]
fn drag_a_wave_among_waves(bencher: Bencher, waves: usize) {
    let window = open(waves, waves as f64 * 2.0, 1);
    let block = view(&window).waves().wave_on_screen(waves / 2).expect("every wave is in view");
    window.drag(bencher, block.center());
}

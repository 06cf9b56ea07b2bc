//! Each main feature, from the user's command until its result is on screen or on disk.

#[path = "../../locolib/benches/inputs/mod.rs"]
mod inputs;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../locolib/tests/models/kit.rs"]
mod kit;
mod window;

use std::fs;
use std::path::PathBuf;

use divan::Bencher;
use egui::Event;
use locoedit::Command;
use locoedit::views::{MissionView, PreviewView};
use locolib::Project;
use locolib::export::Format;
use locolib::file::Syntax;
use locolib::level::Level;
use locolib::mission::Skill;
use locolib::problem::Path;
use serde_json::json;
use tempfile::TempDir;
use window::Window;

fn main() {
    divan::main();
}

impl Window {
    /// At rest, on an item.
    fn on(project: Project, section: &str, name: &str) -> Self {
        let mut window = Self::new(project, Path::section(section).key(name));
        window.finish_jobs();
        window
    }

    /// With a file named in the dialog of a command.
    fn about_to(command: Command, file: &std::path::Path) -> Self {
        let mut window = Self::on(Project::sample(), "levels", "sector");
        window.run(command);
        window.name_file(file);
        window
    }

    fn turn_to(&mut self, tab: &'static str) {
        self.editor.act(|cx| cx.show_tab(tab));
        self.finish_jobs();
    }

    fn project(&self) -> &Project {
        self.editor.document().project()
    }

    fn preview(&self) -> &PreviewView {
        self.editor.view().expect("a view")
    }

    fn level(&self) -> Option<&Level> {
        self.preview().level()
    }

    fn mission(&self) -> &MissionView {
        self.editor.view().expect("a view")
    }
}

/// After an import the rooms' pictures are drawn on other threads, which would slow the next sample.
struct Importing(Window);

impl Drop for Importing {
    fn drop(&mut self) {
        self.0.finish_jobs();
    }
}

/// A file in a folder that lasts as long as the first of the two.
fn file(name: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().expect("a folder");
    let path = folder.path().join(name);
    (folder, path)
}

#[divan::bench(args = [100, 1000])]
fn next_seed(bencher: Bencher, rooms: u32) {
    step_seeds(bencher, Window::on(inputs::with_descent(rooms), "levels", "descent"), rooms);
}

#[divan::bench(args = [100, 1000], sample_count = 20)]
fn next_seed_with_tiles(bencher: Bencher, rooms: u32) {
    step_seeds(bencher, Window::on(inputs::with_crypt(rooms), "levels", "descent"), rooms);
}

fn step_seeds(bencher: Bencher, mut window: Window, rooms: u32) {
    bencher.bench_local(|| {
        let seed = window.level().expect("a level").seed + 1;
        window.run(Command::NextSeed);
        let is_drawn = |window: &Window| window.level().is_some() && !window.editor.is_working();
        if !is_drawn(&window) {
            window.until(is_drawn);
        }
        assert!(window.level().is_some_and(|level| level.seed == seed && level.rooms.len() >= rooms as usize));
    });
}

#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn show_in_3d(bencher: Bencher, rooms: u32) {
    bencher.with_inputs(|| Window::on(inputs::with_descent(rooms), "levels", "descent")).bench_local_refs(|window| {
        window.run(Command::ThreeD);
        window.until(|window| window.preview().draw_calls().is_some());
    });
}

#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn jump_to_a_section(bencher: Bencher, section: u32) {
    let ready = || {
        let mut window = Window::on(Project::sample(), "levels", "endless");
        window.turn_to("Stream");
        window.click_after("Section");
        window.finish_jobs();
        window.frame(Event::Text(section.to_string()));
        window
    };
    bencher.with_inputs(ready).bench_local_refs(|window| {
        window.enter();
        window.until(|window| window.preview().sections().last().is_some_and(|last| last.number() == section));
    });
}

#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn refresh_a_frozen_level(bencher: Bencher, rooms: u32) {
    let project = inputs::with_outdated_level(rooms);
    bencher.with_inputs(|| Window::on(project.clone(), "frozen", "kept")).bench_local_refs(|window| {
        let revision = window.editor.document().revision();
        window.run(Command::RefreshFrozen);
        window.until(|window| window.editor.document().revision() != revision && !window.editor.is_working());
    });
}

#[divan::bench(args = [10_000, 100_000], sample_count = 5, sample_size = 1)]
fn sweep(bencher: Bencher, seeds: u32) {
    let ready = || {
        let mut window = Window::on(Project::sample(), "levels", "sector");
        window.turn_to("Statistics");
        window
    };
    bencher.with_inputs(ready).bench_local_refs(|window| {
        window.click(&format!("{},000", seeds / 1000));
        window.until(|window| window.shows(&format!("All {seeds} seeds give a level")));
    });
}

#[divan::bench(args = [1000, 10_000], sample_count = 9, sample_size = 1)]
fn export_gltf(bencher: Bencher, rooms: u32) {
    export(bencher, &inputs::with_descent(rooms), Format::Gltf, rooms);
}

#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn export_tiles(bencher: Bencher, rooms: u32) {
    export(bencher, &inputs::with_crypt(rooms), Format::Tmx, rooms);
}

fn export(bencher: Bencher, project: &Project, format: Format, rooms: u32) {
    let ready = || {
        let mut window = Window::on(project.clone(), "levels", "descent");
        let file = file(&format!("level.{}", format.extension()));
        window.run(Command::ExportLevel);
        for text in [Format::Json.description(), format.description(), "Export…"] {
            window.finish_jobs();
            window.click(text);
        }
        window.name_file(&file.1);
        (window, file)
    };
    bencher.with_inputs(ready).bench_local_refs(|(window, (_, path))| {
        window.enter();
        window.until(|window| window.shows("Exported"));
        assert!(path.metadata().expect("a file").len() > 100 * u64::from(rooms));
    });
}

/// It ends once the first level is drawn.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 9, sample_size = 1)]
fn open(bencher: Bencher, templates: usize) {
    let (_folder, path) = file("game.ron");
    fs::write(&path, inputs::with_rooms(templates).to_text(Syntax::Ron)).expect("a file");
    bencher.with_inputs(|| Window::about_to(Command::Open, &path)).bench_local_refs(|window| {
        window.enter();
        window.until(|window| window.project().rooms.len() == templates && window.level().is_some());
    });
}

#[divan::bench(args = [100, 1000, 10_000], sample_count = 9, sample_size = 1)]
fn save(bencher: Bencher, templates: usize) {
    let (_folder, path) = file("game.ron");
    let text = inputs::with_rooms(templates).to_text(Syntax::Ron);
    let ready = || {
        fs::write(&path, &text).expect("a file");
        let mut window = Window::about_to(Command::Open, &path);
        window.enter();
        window.finish_jobs();
        let last = format!("room_{}", templates - 1);
        window.editor.act(|cx| cx.edit("edit", move |project| project.rooms[&last].weight = 123.25));
        window.finish_jobs();
        window
    };
    bencher.with_inputs(ready).bench_local_refs(|window| {
        window.run(Command::Save);
        window.until(|window| window.shows("Saved"));
    });
    assert!(fs::read_to_string(&path).expect("a file").contains("123.25"));
}

/// From naming the file, through its preview and the Import button, to the first frame of its timeline.
#[divan::bench(args = [1000, 10_000, 100_000], sample_count = 9, sample_size = 1)]
fn import_waves(bencher: Bencher, rows: usize) {
    let (_folder, path) = file("long.csv");
    fs::write(&path, inputs::long_table(rows)).expect("a file");
    bencher.with_inputs(|| Window::about_to(Command::ImportWaves, &path)).bench_local_refs(|window| {
        window.enter();
        window.click("Import");
        window.until(|window| window.mission().waves().wave_on_screen(rows - 1).is_some());
        assert_eq!(window.project().missions["long"].waves.len(), rows);
    });
}

#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn import_rooms(bencher: Bencher, rooms: usize) {
    let (_folder, path) = file("world.ldtk");
    fs::write(&path, inputs::ldtk_world(rooms)).expect("a file");
    let ready = || Importing(Window::about_to(Command::ImportRooms, &path));
    bencher.with_inputs(ready).bench_local_refs(|Importing(window)| {
        window.enter();
        window.click("Import");
        window.until(|window| window.project().rooms.contains_key(&format!("L{}", rooms - 1)));
    });
}

/// One file, in which the rooms stand in a row.
#[divan::bench(args = [20, 200], sample_count = 5, sample_size = 1)]
fn import_models(bencher: Bencher, rooms: usize) {
    let folder = TempDir::new().expect("a folder");
    let shapes = [kit::corridor(0.5), kit::ell(), kit::stairs()].into_iter().cycle();
    let groups = (0..rooms)
        .zip(shapes)
        .map(|(number, nodes)| (json!({"name": format!("model_{number}"), "translation": [50 * number, 0, 0]}), nodes));
    let path = kit::write(folder.path(), "kit", &kit::gltf(groups.collect()));
    let ready = || Importing(Window::about_to(Command::ImportRooms, &path));
    bencher.with_inputs(ready).bench_local_refs(|Importing(window)| {
        let before = window.project().rooms.len();
        window.enter();
        window.click("Import");
        window.until(|window| window.project().rooms.len() == before + rooms);
    });
}

/// Opens a mission of a wave every two seconds, and waits until it is `done`.
fn open_mission(bencher: Bencher, waves: usize, done: fn(&Window) -> bool) {
    let seconds = 2.0 * waves as f64;
    let ready = || Window::on(inputs::with_waves(waves, seconds, 1), "levels", "sector");
    bencher.with_inputs(ready).bench_local_refs(|window| {
        window.editor.act(|cx| cx.select(Path::section("missions").key("long")));
        window.until(|window| window.mission().playback().is_some() && done(window));
        assert!(window.mission().playback().is_some_and(|playback| playback.duration() >= seconds));
    });
}

/// Until the pilot's whole game can be scrubbed. Other seeds are being played meanwhile.
#[divan::bench(args = [100, 1000], sample_count = 9, sample_size = 1)]
fn play_a_mission(bencher: Bencher, waves: usize) {
    open_mission(bencher, waves, |_| true);
}

/// Until the win rate and the bands are those of all 100 seeds.
#[divan::bench(args = [100, 1000], sample_count = 5, sample_size = 1)]
fn play_100_seeds(bencher: Bencher, waves: usize) {
    open_mission(bencher, waves, |window| window.shows("Average pilot wins") && !window.shows("Average pilot wins ~"));
}

/// Every sensible loadout at all three skills.
#[divan::bench(args = [100, 1000], sample_count = 3, sample_size = 1)]
fn balance(bencher: Bencher, seeds: u64) {
    let ready = || {
        let last = Project::sample().campaign.stages.pop().expect("a stage").mission;
        let mut window = Window::on(Project::sample(), "missions", &last);
        window.turn_to("Balance");
        for text in ["100 seeds", "20 seeds", "20 seeds"] {
            window.click(text);
            window.finish_jobs();
        }
        window
    };
    bencher.with_inputs(ready).bench_local_refs(|window| {
        window.click(&format!("{seeds} seeds"));
        window.until(|window| {
            let skills = window.mission().balance();
            skills.len() == Skill::ALL.len() && skills.iter().flat_map(|it| &it.loadouts).all(|it| it.runs == seeds)
        });
    });
}

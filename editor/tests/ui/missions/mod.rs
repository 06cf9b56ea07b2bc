//! The mission side of the editor.

mod arena;
mod inspectors;
mod lab;
mod lanes;
mod table;
mod timeline;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use locoedit::views::MissionView;
use locolib::Project;
use locolib::file::Syntax;
use locolib::waves::{Wave, WaveSide};

use crate::app::App;

/// The lanes of a mission, from the top.
const LEFT: usize = 0;
const RIGHT: usize = 1;
const BOTH: usize = 2;

fn project() -> Project {
    Project::parse(include_str!("fixture.ron"), Syntax::Ron).unwrap()
}

/// The editor on the mission `pass`.
fn on_mission() -> App {
    let mut app = App::with(project());
    app.select("missions.pass");
    app
}

impl App {
    fn mission(&self) -> &MissionView {
        self.editor().view().unwrap()
    }

    fn waves(&self) -> &[Wave] {
        &self.project().missions["pass"].waves
    }

    fn times(&self) -> Vec<f64> {
        self.waves().iter().map(|wave| wave.at).collect()
    }

    fn in_lane(&self, seconds: f64, lane: usize) -> Pos2 {
        self.mission().waves().time_on_screen(seconds, lane)
    }

    fn on_wave(&self, row: usize) -> Pos2 {
        self.mission().waves().wave_on_screen(row).unwrap().center()
    }

    /// Drags a wave by some seconds, into a lane.
    fn drag_wave(&mut self, row: usize, seconds: f64, lane: usize) {
        let (from, to) = (self.on_wave(row), self.in_lane(seconds, lane));
        self.drag(from, egui::pos2(from.x + to.x - self.in_lane(0.0, lane).x, to.y));
    }

    fn scrub(&mut self, seconds: f64) {
        self.click_at(egui::pos2(self.in_lane(seconds, LEFT).x, self.control("Ruler").rect().center().y));
    }

    /// Presses or releases the button, with no frame run.
    fn button(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.harness
            .input_mut()
            .events
            .extend([Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    fn click_twice_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.run_steps(4);
        [true, false, true, false].into_iter().for_each(|pressed| self.button(at, pressed));
        self.settle();
    }

    fn name_it(&mut self, name: &str) {
        self.write(name);
        self.key(Key::Enter);
    }
}

#[test]
fn from_nothing_to_a_mission_that_is_played_undone_saved_and_reopened() {
    let mut app = App::with(Project::default());
    app.click("Add to the project");
    app.click("New enemy");
    app.name_it("wasp");
    app.fill("enemies.wasp.durability.health", "8");
    app.command("New mission");
    app.name_it("pass");
    app.click("Make a cart");
    app.name_it("gun");

    app.click("mission pass");
    app.click("Add a wave");
    app.click_twice_at(app.in_lane(14.0, BOTH));
    app.fill("missions.pass.waves[1].spawns[0].count", "5");
    app.drag_wave(0, -3.0, RIGHT);
    let wanted = [Wave::new(2.0, WaveSide::Right).with("wasp", 3), Wave::new(14.0, WaveSide::Both).with("wasp", 5)];
    assert_eq!(app.waves(), wanted);
    assert!(app.editor().problems().is_empty());

    app.click("Play or pause");
    let outcome = app.mission().game().unwrap().outcome().expect("it played to its end");
    assert_eq!((outcome.won(), outcome.spawned), (true, 8));
    assert!(app.paints("Won at"));

    let made = app.project().clone();
    app.ctrl(Key::Z);
    assert_eq!(app.waves()[0], Wave::new(5.0, WaveSide::Left).with("wasp", 3));
    let mut steps = 1;
    while app.editor().document().undo_label().is_some() {
        app.ctrl(Key::Z);
        steps += 1;
    }
    assert_eq!(app.project(), &Project::default());
    (0..steps).for_each(|_| app.ctrl(Key::Y));
    app.ctrl(Key::S);
    app.pick("game.ron");
    assert_eq!(app.restart(Some("game.ron")).project(), &made);
}

#[test]
fn the_mission_in_view_exports_as_the_library_writes_it() {
    use locolib::export::{Format, Options, Preset};

    let mut app = on_mission();
    app.ctrl(Key::E);
    app.click("Axes and units");
    app.click(Preset::Godot2d.name());
    app.click("Scale");
    app.ctrl(Key::A);
    app.name_it("16");
    app.click("Export…");
    app.pick("pass.json");
    let options = Options { preset: Some(Preset::Godot2d), pixels_per_unit: 16.0, ..Options::new(app.project()) };
    let wanted = Format::Json.mission(app.project(), "pass", &options).unwrap();
    assert_eq!(std::fs::read_to_string(app.file("pass.json")).unwrap(), wanted);

    app.ctrl(Key::E);
    app.click("Format");
    app.click(Format::Csv.description());
    app.click("Export…");
    app.pick("pass.csv");
    let wanted = Format::Csv.mission(app.project(), "pass", &options).unwrap();
    assert_eq!(std::fs::read_to_string(app.file("pass.csv")).unwrap(), wanted);
}

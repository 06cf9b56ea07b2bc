//! Missions with lanes.

use egui::Key;
use locoedit::views::LaneEditor;
use locolib::Project;
use locolib::waves::{Draw, Wave};

use super::project;
use crate::app::App;

/// The editor on a new mission `pass` with the lanes `north` and `south`, in a project with no train.
fn on_lanes() -> App {
    let mut app = App::with(Project { enemies: project().enemies, ..Project::default() });
    app.command("New mission with lanes");
    app.name_it("pass");
    app.click("Add a lane");
    app.rename_lane(0, "north");
    app.rename_lane(1, "south");
    app
}

impl App {
    fn lanes(&self) -> &LaneEditor {
        self.mission().lanes()
    }

    fn rename_lane(&mut self, index: usize, name: &str) {
        self.fill(&format!("missions.pass.lanes[{index}]"), name);
        self.key(Key::Enter);
    }

    fn type_cell(&mut self, cell: &str, text: &str) {
        self.click_at(self.control(cell).rect().center());
        self.name_it(text);
    }
}

#[test]
fn a_proposal_that_stretches_the_table_has_a_warning() {
    let mut project = on_lanes().project().clone();
    let enemy = project.enemies.names().next().unwrap().to_owned();
    project.missions["pass"].waves = vec![Wave { spacing: 0.01, ..Wave::in_lanes(0.0, &[]).with(enemy, 2) }];
    let mut app = App::with(project);
    app.select("missions.pass");
    app.click("Balance");
    app.click("Propose");
    assert!(app.paints("to make them denser rather than longer"));
}

#[test]
fn waves_are_placed_in_lanes_and_follow_their_names() {
    let mut app = on_lanes();
    assert!(!app.shows("Add to the carts"));
    app.click_twice_at(app.lanes().waves.time_on_screen(6.0, 1));
    app.click("Add a wave");
    app.type_cell("Name of wave 1", "scouts");
    app.type_cell("Waits for of wave 2", "scouts");
    app.type_cell("Lanes of wave 2", "s, n");
    app.type_cell("Name of wave 1", "vanguard");
    app.select("missions.pass");
    app.rename_lane(1, "sewer");
    let seen: Vec<_> = app.waves().iter().map(|wave| (wave.lanes.join(" "), wave.wait_for.join(" "))).collect();
    assert_eq!(seen, [("sewer".into(), "".into()), ("sewer north".into(), "vanguard".into())]);
    assert!(app.editor().problems().is_empty());

    app.click("Arena");
    app.click("Play or pause");
    let game = app.lanes().game().unwrap();
    assert_eq!((game.enemies.len(), app.lanes().playhead()), (6, game.verdict.seconds));
    assert!(app.paints("Won at"));
}

#[test]
fn an_endless_pool_shows_any_span_and_is_tuned() {
    let mut app = on_lanes();
    let enemy = app.project().enemies.names().next().unwrap().to_owned();
    app.click("Add a wave");
    app.type_cell(&format!("{enemy} of wave 1"), "1-3");
    app.click_field("missions.pass.waves[0].draw");
    app.click_field("missions.pass.waves[0].endless");
    app.fill("missions.pass.waves[0].growth", "0.5");
    app.key(Key::Enter);
    app.click_field("missions.pass.time_limit");
    app.click("Time limit");
    app.ctrl(Key::A);
    app.name_it("120");
    let mut wanted = Wave { endless: true, every: 10.0, growth: 0.5, ..Wave::in_lanes(5.0, &[]) };
    wanted.draw = Some(Draw::new(10.0, [(&enemy, 1.0)]).into());
    wanted.set_range(&enemy, 1, 3);
    assert_eq!(app.waves(), [wanted]);

    app.click("Show from");
    app.ctrl(Key::A);
    app.name_it("1000:00:00");
    let late = app.lanes().forecast().iter().find(|arrival| arrival.time >= 3.6e6).unwrap();
    assert!(late.arrival == 360_000 && late.threat.low < late.threat.high, "{late:?}");

    app.click("Balance");
    assert!(!(50..=70).contains(&app.lanes().report().unwrap().wins));
    app.click("Propose");
    app.click("Accept");
    assert!((50..=70).contains(&app.lanes().report().unwrap().wins));
}

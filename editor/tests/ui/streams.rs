//! The Stream tab.

use std::sync::Arc;

use egui::Key;
use locolib::level::{Section, StreamOptions};

use crate::app::App;

fn on_stream(level: &str) -> App {
    let mut app = App::sample();
    app.select(&format!("levels.{level}"));
    app.click("Stream");
    app
}

/// The tab shows what stands in a game that has taken the section `newest`. Gives that one.
#[track_caller]
fn assert_stands(app: &App, newest: u32, behind: usize) -> Arc<Section> {
    let generator = app.project().generator("endless").unwrap();
    let mut stream = generator.stream(app.preview().seed(), StreamOptions::default().with_behind(behind)).unwrap();
    let sections: Vec<_> = (0..=newest).map(|_| stream.next_section().unwrap()).collect();
    assert!(app.preview().sections().eq(stream.sections()), "at section {newest}");
    Arc::clone(&sections[newest as usize])
}

#[test]
fn sections_are_those_of_a_game_however_one_comes_to_them() {
    let mut app = on_stream("endless");
    assert_stands(&app, 0, 8);
    app.click("Next try or section");
    app.key(Key::Period);
    assert_stands(&app, 2, 8);
    assert!(!app.paints("dropped"));

    app.type_into("Newest section", "40");
    let fights = assert_stands(&app, 40, 8).level.encounters.clone();
    let weakest = fights.iter().map(|fight| fight.strength).reduce(f64::min).unwrap();
    assert!(app.paints("Section 40:") && app.paints(&format!("difficulty ×{weakest:.2}")));
    app.key(Key::Comma);
    assert_stands(&app, 39, 8);
    assert!(app.paints("Section 30 was dropped"));

    app.type_into("Newest section", "5");
    assert_stands(&app, 5, 8);
    app.type_into("Sections behind", "2");
    assert_stands(&app, 5, 2);
    app.click("Next seed");
    assert_stands(&app, 5, 2);
    app.edit(|project| project.levels["endless"].links[0].run.as_mut().unwrap().length = [3, 4]);
    assert_stands(&app, 5, 2);
    app.key(Key::Home);
    assert_stands(&app, 0, 2);
}

#[test]
fn it_plays_until_it_is_stopped() {
    let mut app = on_stream("endless");
    let newest = |app: &App| app.preview().sections().last().unwrap().number();
    app.harness.key_press(Key::K);
    // It never comes to rest while it plays. A frame of the tests is a quarter of a second.
    for _ in 0..12 {
        app.harness.step();
        while app.editor().is_working() {
            std::thread::yield_now();
        }
    }
    assert!((3..=7).contains(&newest(&app)), "{} sections in three seconds", newest(&app));
    app.key(Key::K);
    let stopped = newest(&app);
    app.harness.run_steps(10);
    assert_stands(&app, stopped, 8);
}

#[test]
fn a_recipe_that_cannot_stream_says_why() {
    let app = on_stream("sector");
    assert!(app.paints("This level cannot be endless") && app.paints("has doors for both"));
    assert_eq!(app.preview().sections().count(), 0);
}

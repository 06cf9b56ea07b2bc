//! The replay, the statistics and the kit report.

use egui::Key;
use locolib::Project;
use locolib::analysis::{KitReport, Progress, Recording, Sweep};
use locolib::geometry::Rect;
use locolib::level::{Event, Try};

use crate::app::App;

/// The sample, with `sector` in bounds that only a few of its rooms fit into.
fn cramped() -> Project {
    let mut project = Project::sample();
    project.levels["sector"].constraints.bounds = Some(Rect { min: [-25.0, -25.0], max: [25.0, 25.0] });
    project
}

/// The sample, with `sector` in bounds that cause dead ends but stop no seed.
fn snug() -> Project {
    let mut project = Project::sample();
    project.levels["sector"].constraints.bounds = Some(Rect { min: [-70.0, -70.0], max: [70.0, 70.0] });
    project
}

#[test]
fn the_replay_steps_to_a_rejected_piece_and_plays_to_the_end() {
    let mut app = App::with(snug());
    let recording = Recording::new(&app.project().generator("sector").unwrap(), 1, &Progress::new()).unwrap();
    let dead_end =
        1 + recording.events().position(|(e, _)| matches!(e, Event::DeadEnd { .. } | Event::Blocked(_))).unwrap();
    app.click("Replay");
    assert!(app.paints(&format!("Done, with {} rooms", app.generated(1).rooms.len())));

    app.key(Key::Home);
    assert!(app.paints("Nothing stands yet"));
    app.click("Next dead end");
    assert!(app.paints(&format!("Step {dead_end} of {}", recording.end())));
    app.click("Previous try or section");
    let Some(Event::Tried(Try { piece, rejection: Some(rejection) })) = recording.at(dead_end - 1).event else {
        panic!("a rejection leads to the dead end");
    };
    assert!(app.paints(&format!("{} {rejection}", piece.room)) && app.paints(&format!("× {}", piece.room)));

    app.click("Speed");
    app.click("5000 a second");
    app.click("Play or stop the replay or the stream");
    assert!(app.paints("Done, with"));
}

#[test]
fn a_seed_that_fails_says_why_and_leads_to_its_replay() {
    let mut app = App::with(cramped());
    assert!(app.preview().level().is_none());
    assert!(app.paints("Seed 1 gives no level: bounds leaves no room"));
    assert!(app.paints("Bounds") && app.paints("rejected"));
    app.click("Replay the search");
    assert!(app.paints("The search gives up here") && app.paints("left out in the middle"));
}

#[test]
fn a_click_on_a_bar_opens_a_seed_from_it() {
    let mut app = App::sample();
    let generator = app.project().generator("sector").unwrap();
    let sweep = Sweep::measure(&generator, 0..2000, &Progress::new()).unwrap();
    app.click("Statistics");
    assert!(app.paints("All 2000 seeds give a level"));

    let bar = sweep.sizes.bars.iter().rfind(|bar| bar.count > 1 && bar.from == bar.to).unwrap();
    app.click(&format!("{} rooms: {} seeds", bar.to, bar.count));
    assert_eq!(app.level().rooms.len() as u64, bar.to);

    app.click("Statistics");
    let rare = sweep.rooms.iter().min_by_key(|used| used.uses).unwrap();
    app.click(&format!("{}: {:.2}", rare.room, rare.uses as f64 / 2000.0));
    assert!(app.level().rooms.iter().any(|room| room.room == rare.room));

    app.click("Statistics");
    app.click(&format!("aggressive: {:.0}% / 40%", 100.0 * sweep.pacing[0].delivered));
    assert_eq!(app.selection(), "levels.sector.pacing.aggressive");
}

#[test]
fn frames_go_on_during_long_work_and_it_can_be_cancelled() {
    let mut app = App::with(cramped());
    app.harness.state_mut().act(|cx| cx.show_tab("Statistics"));
    // Every seed fails, each after much work, so the sweep would take many minutes.
    while !app.shows("Cancel") {
        app.harness.step();
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(app.editor().is_working());
    app.control("Cancel").click();
    app.settle();
    assert!(app.shows("Start again"));
    app.edit(|project| project.levels["sector"].constraints.bounds = None);
    assert!(app.paints("All 2000 seeds give a level"));
}

#[test]
fn the_kit_report_names_the_room_to_build_and_leads_to_its_type() {
    let mut app = App::sample();
    let generator = app.project().generator("sector").unwrap();
    let worst = KitReport::measure(&generator, 0..2000, &Progress::new()).unwrap().shortages.remove(0);
    app.click("Kit report");
    assert!(app.paints(&worst.advice().replace('`', "")));
    app.click(&format!("Go to the rooms of type {}", worst.room_type));
    assert_eq!(app.selection(), format!("room_types.{}", worst.room_type));
}

//! Waves as a spreadsheet.

use egui::{Event, Key, Modifiers};
use locolib::waves::{Wave, WaveSide};

use super::{on_mission, project};
use crate::app::App;

fn on_table() -> App {
    let mut app = on_mission();
    app.click("Table");
    app
}

fn enter() -> Event {
    Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn a_row_is_filled_in_from_the_keyboard() {
    let mut app = on_table();
    app.click("Time of wave 1");
    for text in ["0:03,5", "", "ra", "7", "2"] {
        app.write(text);
        app.key(Key::Tab);
    }
    assert_eq!(app.waves()[0], Wave::new(3.5, WaveSide::Random).with("rat", 7).with("golem", 2));
    app.press(Modifiers::SHIFT, Key::Tab);
    app.key(Key::ArrowDown);
    app.key(Key::Delete);
    assert_eq!(app.waves()[1], Wave::new(8.0, WaveSide::Right).with("rat", 3));
}

#[test]
fn keys_that_arrive_in_one_slow_frame_reach_their_own_cells() {
    let mut app = on_table();
    app.click("rat of wave 1");
    app.harness
        .input_mut()
        .events
        .extend(["11", "12", "13"].into_iter().flat_map(|text| [Event::Text(text.into()), enter()]));
    app.settle();
    assert_eq!(app.waves().iter().map(|wave| wave.count("rat")).collect::<Vec<_>>(), [11, 12, 13, 0]);
}

#[test]
fn typing_is_kept_by_a_save_or_a_click_and_refused_if_it_is_no_number() {
    let mut app = on_table();
    app.click("rat of wave 1");
    app.write("many");
    app.key(Key::Enter);
    assert!(app.paints("Type a whole number"));
    app.key(Key::Escape);
    assert_eq!(app.project(), &project());

    app.write("9");
    app.click("rat of wave 2");
    app.write("6");
    app.ctrl(Key::S);
    app.pick("game.ron");
    let app = app.restart(Some("game.ron"));
    assert_eq!((app.waves()[0].count("rat"), app.waves()[1].count("rat")), (9, 6));
}

#[test]
fn what_is_copied_pastes_back_unchanged_in_missions_and_encounters() {
    let mut app = on_table();
    app.select("missions.pass.waves");
    let text = app.take(Event::Copy);
    assert!(text.starts_with("wave\ttime\t"));
    app.ctrl(Key::A);
    app.key(Key::Delete);
    assert_eq!(app.waves(), []);
    app.paste(&text);
    assert_eq!(app.project(), &project());

    app.select("encounters.hold.waves");
    let text = app.take(Event::Copy);
    app.paste(&text);
    let wave = &project().encounters["hold"].waves[0];
    assert_eq!(app.project().encounters["hold"].waves, [wave.clone(), wave.clone()]);
}

#[test]
fn a_spreadsheets_cells_add_or_replace_and_a_fault_changes_nothing() {
    let mut app = on_table();
    app.paste("0:05\tleft\tRatt\t3");
    assert!(app.shows("Nothing was pasted"));
    app.key(Key::Escape);
    assert_eq!(app.project(), &project());

    app.paste("0:05\tleft\tRat\t3");
    assert_eq!(app.times(), [2.0, 5.0, 8.0, 16.0, 1.0]);
    assert!(app.shows("with notes"), "it says what it took the columns to be");
    app.paste("6\tleft\tRat\t3");
    assert_eq!(app.waves().len(), 5, "nothing is pasted behind a dialog");
    app.key(Key::Escape);
    app.ctrl(Key::A);
    app.paste("Time\tSide\tRat\tGolem\r\n4\tR\t1\t2\r\n");
    assert_eq!(app.waves(), [Wave::new(4.0, WaveSide::Right).with("rat", 1).with("golem", 2)]);
}

#[test]
fn enter_in_the_frame_of_a_paste_at_the_end_loses_nothing() {
    let mut app = on_table();
    app.click("Time of wave 1");
    app.harness.input_mut().events.extend([Event::Paste("Time\tRat\n50\t1".into()), enter()]);
    app.settle();
    assert_eq!(app.times(), [2.0, 8.0, 16.0, 1.0, 50.0]);
}

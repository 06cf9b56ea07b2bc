//! The preview, the contact sheet and export.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use locoedit::views::PreviewView;
use locolib::Project;
use locolib::export::{Format, Options, Preset};
use locolib::level::{Level, PlacedRoom, RoomRole};

use crate::app::App;

impl App {
    pub fn preview(&self) -> &PreviewView {
        self.editor().view().unwrap()
    }

    pub fn level(&self) -> Level {
        self.preview().level().expect("a level is in view").clone()
    }

    /// What the library gives for the selected level.
    pub fn generated(&self, seed: u64) -> Level {
        let name = self.selection().split('.').nth(1).unwrap().to_owned();
        self.project().generator(&name).unwrap().generate(seed).unwrap()
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Project) + 'static) {
        self.harness.state_mut().act(|cx| cx.edit("edit", change));
        self.settle();
    }

    pub fn room(&self, id: usize) -> Pos2 {
        self.preview().room_on_screen(id).unwrap()
    }

    /// Picks from the menu of a room.
    fn on_room(&mut self, id: usize, item: &str) {
        self.open_menu_of(id);
        self.click(item);
    }

    pub fn open_menu_of(&mut self, id: usize) {
        let (pos, button, modifiers) = (self.room(id), PointerButton::Secondary, Modifiers::NONE);
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.ctrl(Key::A);
        self.write(text);
        self.key(Key::Enter);
    }
}

/// A room of a run, some way from the start, whose type has other templates too.
fn swappable(level: &Level) -> usize {
    let rooms = level.rooms.iter().filter(|room| room.role == RoomRole::Run && room.depth > 2);
    rooms
        .filter(|room| ["corridor", "combat"].contains(&room.room_type.as_str()))
        .min_by_key(|room| room.depth)
        .unwrap()
        .id
}

fn stands_in(level: &Level, room: &PlacedRoom) -> bool {
    level.rooms.iter().any(|other| other.room == room.room && other.position.distance(room.position) < 1e-6)
}

#[test]
fn the_editor_opens_on_a_generated_level_and_then_rests() {
    let mut app = App::sample();
    assert_eq!(app.level(), app.generated(app.preview().seed()));
    for text in ["Start", "Goal", "passive", "aggressive", "main path", "peak"] {
        assert!(app.paints(text), "{text}");
    }
    for tab in app.editor().tabs() {
        app.click(tab);
        app.harness.run_steps(8);
        assert!(!app.harness.ctx.has_requested_repaint(), "{tab} keeps drawing");
    }
    assert!(!app.editor().document().is_dirty());
}

#[test]
fn seeds_are_stepped_through_and_typed() {
    let mut app = App::sample();
    app.key(Key::ArrowRight);
    app.click("Next seed");
    assert_eq!(app.level(), app.generated(3));
    app.type_into("Seed in view", &u64::MAX.to_string());
    app.key(Key::ArrowRight);
    assert_eq!(app.level(), app.generated(u64::MAX));
    app.type_into("Seed in view", "seven");
    assert_eq!(app.preview().seed(), u64::MAX);
}

#[test]
fn an_edit_and_its_undo_show_in_the_preview() {
    let mut app = App::sample();
    let before = app.level();
    app.edit(|project| project.levels["sector"].links[0].run.as_mut().unwrap().length = [40, 40]);
    assert!(app.level().rooms.len() >= 42);
    assert_eq!(app.level(), app.generated(1));
    app.ctrl(Key::Z);
    assert_eq!(app.level(), before);
}

#[test]
fn an_error_in_the_recipe_is_named_and_leads_to_its_field() {
    let mut app = App::sample();
    app.edit(|project| project.levels["sector"].goal = "nowhere".into());
    assert!(app.preview().level().is_none() && app.paints("No level can be generated"));
    app.click("Go to the error");
    assert_eq!(app.selection(), "levels.sector.goal");
}

#[test]
fn hover_explains_a_room_and_a_click_opens_its_template() {
    let mut app = App::sample();
    let (level, id) = (app.level(), swappable(&app.level()));
    app.harness.hover_at(app.room(id));
    app.harness.run_steps(6);
    assert!(app.paints(&format!("Room {id} was drawn for the run from start to exit")));
    app.click_at(app.room(id));
    assert_eq!(app.selection(), format!("rooms.{}", level.rooms[id].room));
}

#[test]
fn keys_locks_and_limits_are_drawn() {
    let mut project = crate::fixture::project();
    project.levels["full"].constraints.no_repeat = false;
    let mut app = App::with(project);
    app.select("levels.full");
    assert_eq!(app.level().keys.len(), 1);
    for text in ["red", "Bounds", "Keep out 1"] {
        assert!(app.paints(text), "{text}");
    }
}

#[test]
fn pinned_rooms_stay_through_a_redraw_and_an_edit_and_freezing_keeps_the_result() {
    let mut app = App::sample();
    let (first, id) = (app.level(), swappable(&app.level()));
    let stays = |app: &App| stands_in(&app.level(), &first.rooms[id]);
    app.click("Pin rooms with a click");
    app.click_at(app.room(id));
    app.click("Redraw all but the pinned rooms");
    let redrawn = app.level();
    assert!(stays(&app) && redrawn.fingerprint != first.fingerprint && app.paints("Reworked"));

    // Neither a look at another level nor an edit that changes no level disturbs the rework.
    app.select("levels.outpost");
    app.edit(|project| project.metres_per_unit = 2.0);
    app.select("levels.sector");
    assert_eq!(app.level(), redrawn);
    app.edit(|project| project.levels["sector"].pacing.aggressive = 0.95);
    assert!(stays(&app));

    let kept = app.level();
    app.click("Freeze the level in view");
    assert_eq!(app.project().frozen["sector_1"].layout, kept);
    app.edit(|project| project.rooms.clear());
    app.select("frozen.sector_1");
    assert_eq!(app.level(), kept);
}

#[test]
fn a_swap_is_taken_back_by_undo_and_survives_a_slip_to_another_seed() {
    let mut app = App::sample();
    let (first, id) = (app.level(), swappable(&app.level()));
    app.on_room(id, "Swap it for another room");
    assert_ne!(app.level().rooms[id].room, first.rooms[id].room);
    app.ctrl(Key::Z);
    assert_eq!(app.level(), first);

    app.on_room(id, "Swap it for another room");
    let swapped = app.level();
    app.key(Key::ArrowRight);
    assert_eq!(app.level(), app.generated(2));
    app.click("Back to the earlier layout");
    assert_eq!((app.level(), app.preview().seed()), (swapped, 1));
    assert!(!app.editor().document().is_dirty());
}

#[test]
fn a_damaged_frozen_level_is_refused_in_words() {
    let mut app = App::sample();
    let mut level = app.level();
    level.goal = 9999;
    app.edit(|project| project.freeze("broken", level));
    app.select("frozen.broken");
    assert!(app.paints("This frozen level is damaged"));
}

#[test]
fn the_contact_sheet_keeps_favourites_and_opens_a_seed() {
    let mut app = App::sample();
    app.edit(|project| project.levels["sector"].favourites.clear());
    app.click("Seeds");
    assert!(app.paints(&format!("5  ·  {} rooms", app.generated(5).rooms.len())));
    app.click("Keep seed 5");
    let kept = |app: &App| app.project().levels["sector"].favourites.iter().map(|kept| kept.seed).collect::<Vec<_>>();
    assert_eq!(kept(&app), [5]);
    app.key(Key::ArrowRight);
    assert!(!app.shows("Open seed 5"));
    app.click("Only favourites");
    app.click("Open seed 5");
    assert_eq!(app.level(), app.generated(5));

    app.key(Key::ArrowRight);
    app.key(Key::S);
    app.click("Favourite seeds");
    app.click("Seed 5");
    assert_eq!((app.preview().seed(), kept(&app)), (5, vec![5, 6]));
}

#[test]
fn the_level_in_view_is_exported_in_every_format_and_preset() {
    let mut app = App::sample();
    app.on_room(swappable(&app.level()), "Swap it for another room");
    let formats = Format::ALL.into_iter().filter(|format| format.holds_levels()).map(|format| (format, None));
    for (index, (format, preset)) in formats.chain(Preset::ALL.map(|preset| (Format::Json, Some(preset)))).enumerate() {
        app.ctrl(Key::E);
        app.click("Format");
        app.click(format.description());
        if let Some(preset) = preset {
            app.click("Axes and units");
            app.click(preset.name());
        }
        app.click("Export…");
        let name = format!("{index}.{}", format.extension());
        app.pick(&name);
        let expected = format.level_bytes(&app.level(), &Options { preset, ..Options::new(app.project()) }).unwrap();
        assert!(std::fs::read(app.file(&name)).unwrap() == expected, "{format} {preset:?}");
        assert!(app.paints("Exported"));
    }
}

#[test]
fn keys_do_not_reach_the_level_behind_the_export_dialog() {
    let mut app = App::sample();
    app.ctrl(Key::E);
    [Key::S, Key::ArrowRight, Key::Delete].into_iter().for_each(|key| app.key(key));
    assert_eq!((app.project(), app.preview().seed()), (&Project::sample(), 1));
    app.click("Format");
    app.key(Key::Escape);
    assert!(app.shows("Export…"), "Escape closes the menu, and not yet the dialog");
    app.key(Key::Escape);
    assert!(!app.shows("Export…"));
}

#[test]
fn an_export_does_not_replace_the_project() {
    let text = Project::sample().to_text(locolib::file::Syntax::Json);
    let mut app = App::on_file("game.json", &text);
    app.ctrl(Key::E);
    app.click("Export…");
    app.pick("game.json");
    app.click("Replace");
    assert!(app.shows("it is a project"));
    app.key(Key::Enter);
    assert!(std::fs::read_to_string(app.file("game.json")).unwrap() == text);

    std::fs::write(app.file("notes.json"), "notes").unwrap();
    app.ctrl(Key::E);
    app.click("Export…");
    app.pick("notes.json");
    app.click("Replace");
    app.click("Replace it anyway");
    app.wait_for(|app| app.paints("Exported"));
    assert!(std::fs::read_to_string(app.file("notes.json")).unwrap().contains(app.level().fingerprint.as_str()));
}

#[test]
fn the_whole_project_is_exported_for_a_range_of_seeds() {
    let mut app = App::on_file("game.ron", Project::SAMPLE);
    app.command("whole project");
    app.click("Export all");
    app.wait_for(|app| app.paints("Exported"));
    let level = app.project().generator("hive").unwrap().generate(9).unwrap();
    let expected = Format::Json.level(&level, &Options::new(app.project())).unwrap();
    assert!(std::fs::read_to_string(app.file("export/level-hive-9.json")).unwrap() == expected);
    assert!(app.file("export/mission-siege.json").exists() && !app.file("export/level-hive-10.json").exists());
}

#[test]
fn rework_that_is_not_frozen_is_not_lost_without_a_question() {
    let mut app = App::sample();
    app.on_room(swappable(&app.level()), "Swap it for another room");
    let reworked = app.level();
    assert_eq!((reworked.seed, reworked.reworked), (app.preview().seed(), true));
    app.ctrl(Key::N);
    app.click("Go back");
    assert!(app.level() == reworked);
    app.ctrl(Key::N);
    app.click("Lose the rework");
    assert!(app.project().levels.is_empty());

    let mut app = App::sample();
    app.on_room(swappable(&app.level()), "Swap it for another room");
    app.command("freeze the level");
    app.ctrl(Key::N);
    assert!(app.shows("Don't save"));
}

#[test]
fn rework_is_asked_about_while_its_recipe_has_an_error_and_not_once_its_level_is_gone() {
    let mut app = App::sample();
    app.on_room(swappable(&app.level()), "Swap it for another room");
    app.edit(|project| project.levels["sector"].goal = "nowhere".into());
    app.ctrl(Key::N);
    app.click("Go back");
    app.edit(|project| _ = project.levels.shift_remove("sector"));
    app.ctrl(Key::N);
    assert!(app.shows("Don't save"));
}

#[test]
fn rework_follows_its_level_to_a_new_name_and_each_freeze_keeps_the_seed_in_its_name() {
    let mut app = App::sample();
    app.command("freeze the level");
    app.on_room(swappable(&app.level()), "Swap it for another room");
    assert!(app.shows("Reworked"));
    app.command("freeze the level");
    assert_eq!(app.project().frozen.names().collect::<Vec<_>>(), ["sector_1", "sector_1_2"]);
    assert!(!app.shows("Reworked"));

    // Exits that are free may draw special rooms again.
    let templates = |level: Level| {
        level.rooms.into_iter().filter(|room| room.role != RoomRole::Special).map(|room| room.room).collect::<Vec<_>>()
    };
    let reworked = templates(app.level());
    app.fill("levels.sector.name", "ward");
    app.key(Key::Enter);
    assert_ne!(templates(app.generated(1)), reworked);
    assert_eq!((templates(app.level()), app.level().level.as_str()), (reworked, "ward"));
}

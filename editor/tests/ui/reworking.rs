//! Changing a level by hand, frozen or not, and finding seeds.

use egui::{Key, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use locolib::level::{Change, DoorKind, Level};
use locolib::{Name, Project};

use crate::app::App;

/// How many kinds of change [`App::rework_somehow`] knows.
pub const KINDS: usize = 9;
pub const OPEN_WALL: usize = 7;
pub const MOVE_PROP: usize = 8;

/// The sample, with a seed of `recipe` frozen as `kept` and in view.
fn with_frozen(recipe: &str, seed: u64) -> (App, Level) {
    let mut project = Project::sample();
    let level = project.generator(recipe).unwrap().generate(seed).unwrap();
    project.freeze("kept", level.clone());
    let mut app = App::with(project);
    app.select("frozen.kept");
    (app, level)
}

/// The tests' project, with a level frozen as `kept`.
pub fn fixture_with_frozen_level() -> Project {
    let mut project = crate::fixture::project();
    let mut eased = project.clone();
    eased.levels["full"].constraints.no_repeat = false;
    project.freeze("kept", eased.generator("full").unwrap().generate(1).unwrap());
    project
}

/// The sample, with a `facility` frozen as `kept`. It has props, and a wall in view where two doors meet.
pub fn sample_with_wall_to_open() -> Project {
    let mut project = Project::sample();
    let generator = project.generator("facility").unwrap();
    let walled = |seed: u64| {
        let level = generator.generate(seed).ok()?;
        let door = level.doors.iter().position(|door| door.kind == DoorKind::Join && in_view(&level, door.rooms[0]))?;
        project.rework(&level, &Change::Close { door }, 0).ok()
    };
    let level = (1..100).find_map(walled).unwrap().level;
    project.freeze("kept", level);
    project
}

/// Only the start's floor is in view.
fn in_view(level: &Level, id: usize) -> bool {
    level.rooms[id].elevation == 0.0 && level.rooms[id].room_type != "stairs"
}

/// The items to click in the menu of a room for a change of one kind, and that change.
fn offer(project: &Project, level: &Level, room: usize, kind: usize, choice: usize) -> Option<(Vec<String>, Change)> {
    let options = project.rework_options(level, room).ok()?;
    let pick = |names: &[Name]| names.get(choice % names.len().max(1)).cloned();
    let offer = |items: &[&str], change| Some((items.iter().map(ToString::to_string).collect(), change));
    let name = |room: usize| format!("{} (room {room})", level.rooms[room].room);
    match kind {
        0 => {
            let with = pick(&options.swaps.concat())?;
            offer(&["Swap it for", &with], Change::Swap { room, with: Some(with.clone()) })
        }
        1 => offer(&["Swap it for another room"], Change::Swap { room, with: None }),
        2 => offer(&["Pin this room", "Redraw all but the pinned rooms"], Change::Redraw { keep: vec![room] }),
        3 => {
            let exit = options.exits.first()?;
            let template = pick(&exit.templates)?;
            offer(
                &["Add a room", "At the ", &template],
                Change::Add { host: room, door: exit.door, template: template.clone() },
            )
        }
        4 => {
            let key = level.keys.first().filter(|key| key.room != room)?.name.clone();
            offer(&["Bring a key here", &format!("The key {key}")], Change::MoveKey { key, room, position: None })
        }
        5 => offer(&["Remove this room"], Change::Remove { room }),
        OPEN_WALL => {
            let other = *options.behind_walls.first()?;
            offer(&["Open the wall to", &name(other)], Change::Open { rooms: [room, other] })
        }
        MOVE_PROP => {
            let near = level.rooms[room].position;
            let others = level.props.iter().enumerate().filter(|(_, prop)| prop.room != room);
            let (prop, placed) =
                others.min_by(|a, b| a.1.position.distance(near).total_cmp(&b.1.position.distance(near)))?;
            let item = format!("{}, from {}", placed.prop, name(placed.room));
            offer(&["Bring a prop here", &item], Change::MoveProp { prop, room, near })
        }
        _ => {
            let (door, beyond) =
                level.doors.iter().enumerate().find_map(|(id, door)| Some((id, door.opposite(room)?)))?;
            offer(&["Wall up the door to", &name(beyond)], Change::Close { door })
        }
    }
}

impl App {
    fn kept(&self) -> Level {
        self.project().frozen["kept"].layout.clone()
    }

    /// Makes a change to the frozen level `name`, in the first room from `room` on that allows it, or is refused one.
    pub fn rework_somehow(&mut self, name: &str, [room, kind, choice]: [usize; 3]) {
        self.select(&format!("frozen.{name}"));
        let Some(level) = self.preview().level().filter(|_| self.selection().starts_with("frozen")).cloned() else {
            return;
        };
        let offers = (0..level.rooms.len()).map(|step| (room + step) % level.rooms.len());
        let offers = offers.filter(|&id| in_view(&level, id));
        let offers =
            Vec::from_iter(offers.filter_map(|id| Some((id, offer(self.project(), &level, id, kind, choice)?))));
        let works = |change| self.project().rework(&level, change, 0).is_ok_and(|new| new.level != level);
        let Some((id, (items, _))) = offers.iter().find(|(_, (_, change))| works(change)).or(offers.first()) else {
            return;
        };
        self.open_menu_of(*id);
        if !items.iter().all(|item| self.try_item(item)) {
            self.key(Key::Escape);
        }
        self.close_menus();
    }

    /// A click of a real pointer would have closed them.
    fn close_menus(&mut self) {
        egui::Popup::close_all(&self.harness.ctx);
        self.settle();
    }

    /// Clicks the item of the open menus that is called `label`, or else begins with it. Gives whether there is one.
    fn try_item(&mut self, label: &str) -> bool {
        let items = || self.harness.query_all_by_role(egui::accesskit::Role::Button);
        let is = |exactly: bool| {
            let fits =
                |own: String| if exactly { own == label } else { label.ends_with(' ') && own.starts_with(label) };
            items().rfind(|item| item.accesskit_node().label().is_some_and(fits))
        };
        let found = is(true).or_else(|| is(false)).inspect(|item| item.click_accesskit()).is_some();
        self.settle();
        found
    }

    #[track_caller]
    fn choose(&mut self, room: usize, items: &[&str]) {
        self.open_menu_of(room);
        items.iter().for_each(|item| assert!(self.try_item(item), "no item `{item}`"));
        self.close_menus();
    }
}

#[test]
fn a_frozen_level_is_reworked_after_its_template_changed_in_one_step_of_undo() {
    let (mut app, level) = with_frozen("sector", 1);
    app.edit(|project| {
        let airlock = &mut project.rooms["airlock"];
        let top = airlock.doors[0].from[1];
        let of_doors = airlock.doors.iter_mut().flat_map(|door| [&mut door.from, &mut door.to]);
        airlock.outline.iter_mut().chain(of_doors).filter(|it| it[1] == top).for_each(|it| it[1] += 5.0);
    });
    let before = app.project().clone();
    assert!(app.paints("A template has changed since this level was frozen") && app.kept() == level);

    let with = before.rework_options(&level, 3).unwrap().swaps[0][0].clone();
    app.choose(3, &["Swap it for", &with]);
    let reworked = app.kept();
    assert_eq!((&reworked.rooms[3].room, &app.level()), (&with, &reworked));
    assert!((reworked.rooms[1].position.distance(level.rooms[1].position) - 5.0).abs() < 1e-9);
    assert!(!app.paints("has changed since") && app.project().validate().is_empty());
    app.ctrl(Key::Z);
    assert_eq!((app.project(), app.level()), (&before, level.clone()));

    app.click("Refresh the frozen level from its templates");
    assert!(app.kept().rooms[3].room == level.rooms[3].room && app.kept().rooms[1] == reworked.rooms[1]);
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &before);
}

#[test]
fn rooms_are_added_pinned_redrawn_and_removed_or_the_editor_says_why_not() {
    let (mut app, level) = with_frozen("sector", 1);
    let fits = |&host: &usize| {
        let [exit] = &app.project().rework_options(&level, host).unwrap().exits[..] else { return false };
        app.project().rework(&level, &Change::Add { host, door: exit.door, template: "vault".into() }, 0).is_ok()
    };
    let (host, added) = ((0..level.rooms.len()).find(fits).unwrap(), level.rooms.len());
    app.choose(host, &["Add a room", "At the ", "vault"]);
    let with_vault = app.kept();
    assert_eq!(with_vault.doors.last().unwrap().rooms, [host, added]);

    app.choose(added, &["Pin this room"]);
    app.click("Redraw all but the pinned rooms");
    let (redrawn, ids) = (app.kept(), with_vault.ids_in(&app.kept()));
    assert_ne!(redrawn, with_vault);
    app.choose(ids[added].unwrap(), &["Remove this room"]);
    assert_eq!(app.kept().rooms.len() + 1, redrawn.rooms.len());

    app.choose(0, &["Remove this room"]);
    assert!(app.paints("The level stays as it is") && app.paints("is the start"));
    app.key(Key::Escape);
    (0..3).for_each(|_| app.ctrl(Key::Z));
    assert!(app.kept() == level && !app.editor().document().is_dirty());
}

#[test]
fn a_key_is_dragged_anywhere_but_behind_its_lock() {
    let (mut app, level) = with_frozen("hive", 1);
    let start = app.room(level.start) + vec2(0.0, 4.0);
    app.drag(app.preview().on_screen(level.keys[0].position), start);
    let key = app.kept().keys[0].clone();
    assert!(key.room == level.start && app.preview().on_screen(key.position).distance(start) < 0.1);

    let locked = level.doors.iter().find(|door| door.lock == key.name).unwrap().rooms[1];
    app.drag(start, app.room(locked));
    assert!(app.paints("could not be reached before its lock") && app.kept().keys[0] == key);
}

#[test]
fn work_by_hand_on_a_seeds_level_outlives_a_rename_and_is_frozen() {
    let mut app = App::sample();
    app.select("levels.facility");
    let picks = |level: &Level| {
        let joins = level.doors.iter().filter(|door| door.kind == DoorKind::Join);
        let prop = level.props.iter().position(|prop| prop.prop == "scrap" && prop.elevation == 0.0);
        joins.map(|door| door.rooms).find(|&[a, _]| in_view(level, a)).zip(prop)
    };
    let generator = app.project().generator("facility").unwrap();
    let (seed, ([a, b], prop)) =
        (1..100).find_map(|seed| Some((seed, picks(&generator.generate(seed).ok()?)?))).unwrap();
    app.type_into("Seed in view", &seed.to_string());
    let level = app.level();
    let other = format!("{} (room {b})", level.rooms[b].room);
    app.choose(a, &["Wall up the door to", &other]);
    assert_eq!(app.level().doors.len() + 1, level.doors.len());
    app.choose(a, &["Open the wall to", &other]);
    assert_eq!(app.level().walls, level.walls);

    let (placed, from) = (&level.props[prop], app.preview().on_screen(level.props[prop].position));
    let moves = |room: &usize| {
        let change = Change::MoveProp { prop, room: *room, near: placed.position };
        *room != placed.room && in_view(&level, *room) && app.project().rework(&level, &change, 0).is_ok()
    };
    let room = (0..level.rooms.len()).find(moves).unwrap();
    app.drag(from, app.room(room));
    let in_room = |level: &Level| level.props.iter().filter(|prop| prop.room == room).count();
    assert_eq!(in_room(&app.level()), in_room(&level) + 1);

    let props = app.level().props;
    app.key(Key::F2);
    app.ctrl(Key::A);
    app.write("cellar");
    app.key(Key::Enter);
    app.click("Freeze the level in view");
    assert_eq!(app.project().frozen[format!("cellar_{seed}").as_str()].layout.props, props);
}

#[test]
fn the_sheet_finds_seeds_by_what_they_hold() {
    let mut app = App::sample();
    app.click("Seeds");
    app.type_into("Find seeds", "has a vault, and no arena");
    let holds = |app: &App, seed: u64| {
        let has = |name: &str| app.generated(seed).rooms.iter().any(|room| room.room_type == name);
        has("vault") && !has("arena")
    };
    let shown = |app: &App| {
        Vec::from_iter((0..300).filter(|seed| app.harness.query_by_label(&format!("Open seed {seed}")).is_some()))
    };
    let page = shown(&app);
    assert!(page.len() > 5);
    assert_eq!(page, Vec::from_iter((1..=page[page.len() - 1]).filter(|&seed| holds(&app, seed))));
    app.click("Next seed");
    assert_eq!(shown(&app)[0], (page[page.len() - 1] + 1..).find(|&seed| holds(&app, seed)).unwrap());
    app.click("Previous seed");
    assert_eq!(shown(&app), page);

    app.type_into("Find seeds", "a valt");
    assert!(app.paints("did you mean vault?") && shown(&app).is_empty());
}

//! The time of one frame, from input to triangles, in a project of 2,000 rooms and 100,000 waves.
//!
//! Frames come 60 times a second, so that the jobs behind them run as they would for a user. It prints the CPU time
//! of the UI thread, which other programs do not disturb, and the wall time. An argument picks cases by name.

#[path = "../../locolib/benches/inputs/mod.rs"]
mod inputs;
mod window;

use std::cell::Cell;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui::{Event, Pos2, vec2};
use locoedit::views::{MissionView, RecipeView, RoomView};
use locoedit::{Command, Selection};
use locolib::Project;
use locolib::problem::Path;
use window::Window;

const ROOMS: usize = 2000;
const WAVES: usize = 100_000;
const CHANGES: usize = 40;
/// A case that takes more frames than this does not do what it says.
const MOST_FRAMES: usize = 5000;

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project {
    rooms: inputs::with_rooms(ROOMS).rooms,
    ..inputs::with_waves(WAVES, WAVES as f64 * 2.0, 1)
});

fn main() {
    println!("| while | median CPU | worst CPU | median wall |\n|---|---|---|---|");
    in_a_room();
    in_a_recipe();
    [20, ROOMS].into_iter().for_each(of_rooms);
    [1, 1000, WAVES].into_iter().for_each(of_waves);
}

/// Times the frames of a case, unless the arguments leave it out. `open` gives the window and where to press, if
/// anywhere. `frame` draws the frame with a number, until the project or the selection has changed often enough.
fn case(name: &str, open: impl FnOnce() -> (Window, Option<Pos2>), frame: impl Fn(&mut Window, Pos2, usize)) {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !name.contains(&word)) {
        return;
    }
    let (mut window, pressed) = open();
    let state = |window: &Window| (window.editor.document().revision(), window.editor.document().selection.clone());
    let (mut cpu, mut wall, mut changes) = (Vec::new(), Vec::new(), 0);
    for number in 0..MOST_FRAMES {
        if changes == CHANGES {
            break;
        }
        let (before, started, on_thread) = (state(&window), Instant::now(), ThreadTime::now());
        match pressed.filter(|_| number == 0) {
            Some(at) => window.press(at),
            None => frame(&mut window, pressed.unwrap_or_default(), number),
        }
        // A press takes two frames.
        let frames = if number == 0 && pressed.is_some() { 2 } else { 1 };
        cpu.push(on_thread.elapsed() / frames);
        wall.push(started.elapsed() / frames);
        changes += usize::from(state(&window) != before);
        std::thread::sleep(Duration::from_micros(16_667).saturating_sub(started.elapsed()));
    }
    assert!(changes == CHANGES, "{name} missed");
    cpu.sort();
    wall.sort();
    let (middle, last) = (cpu.len() / 2, cpu.len() - 1);
    let [median, worst, wall] = [cpu[middle], cpu[last], wall[middle]].map(|time| time.as_secs_f64() * 1e3);
    println!("| {name} | {median:.1} ms | {worst:.1} ms | {wall:.1} ms |");
}

fn drag(name: &str, open: impl FnOnce() -> (Window, Pos2), reach: egui::Vec2) {
    let open = || {
        let (window, at) = open();
        (window, Some(at))
    };
    case(name, open, |window, at, number| window.frame(Event::PointerMoved(at + reach * (1 + number % 2) as f32)));
}

/// The command, and Undo in the frame after it has taken effect.
fn command(name: &str, open: impl FnOnce() -> Window, command: Command) {
    let asked_at = Cell::new(None);
    case(
        name,
        || (open(), None),
        |window, _, _| {
            let (revision, is_done) = (window.editor.document().revision(), window.editor.document().is_dirty());
            match asked_at.replace(Some(revision)) == Some(revision) {
                true => window.frame(Event::PointerGone),
                false => window.run(if is_done { Command::Undo } else { command }),
            }
        },
    );
}

fn open(place: Path, selection: Option<Selection>, tab: &'static str) -> Window {
    let mut window = Window::new(PROJECT.clone(), place);
    window.editor.act(|cx| {
        cx.show_tab(tab);
        selection.into_iter().for_each(|selection| cx.select(selection));
    });
    // Playing 100,000 waves never ends in time, so this waits only for what is drawn.
    let opened = Instant::now();
    window.until(|_| opened.elapsed() > Duration::from_secs(1));
    window
}

/// The input beside the label of an inspector's field.
fn field(mut window: Window, label: &str) -> (Window, Pos2) {
    window.until(|window| window.find_in_inspector(label).is_some());
    let y = window.find_in_inspector(label).expect("it has just been seen").y;
    (window, Pos2::new(1720.0, y))
}

fn in_a_room() {
    let (name, room) = PROJECT.rooms.first().expect("the sample has rooms");
    let at_corner = |command: Option<Command>| {
        let mut window = open(Path::section("rooms").key(name), None, "Shape");
        command.into_iter().for_each(|command| window.run(command));
        let corner = window.editor.view::<RoomView>().expect("a view").on_screen(room.outline[0]);
        (window, corner)
    };
    let all = || at_corner(Some(Command::SelectAll));
    drag("Dragging a corner", || at_corner(None), vec2(150.0, 0.0));
    drag("Dragging all of a room's parts", all, vec2(150.0, 0.0));
    let at_handle = || {
        let (window, corner) = all();
        (window, corner + vec2(-16.0, 16.0))
    };
    drag("Scaling them", at_handle, vec2(150.0, 0.0));
    drag("Bending a wall", || at_corner(Some(Command::ArcTool)), vec2(150.0, 150.0));
}

fn in_a_recipe() {
    let all = || {
        let mut window = open(Path::section("levels").key("sector").field("nodes"), None, "Recipe");
        window.run(Command::SelectAll);
        let node = window.editor.view::<RecipeView>().expect("a view").node_on_screen(0).center();
        (window, node)
    };
    drag("Dragging all of a level's nodes", all, vec2(90.0, 0.0));
}

fn of_rooms(count: usize) {
    let rooms = Path::section("rooms");
    let picked = |tab| {
        let places = PROJECT.rooms.names().skip(ROOMS - count).map(|name| rooms.key(name));
        open(rooms.clone(), Some(Selection::of(places, rooms.clone()).on_page(rooms.clone())), tab)
    };
    for tab in ["Gallery", "Table"] {
        drag(
            &format!("Dragging the weight of {count} rooms, in the {tab}"),
            || field(picked(tab), "Weight"),
            vec2(40.0, 0.0),
        );
    }
    for (verb, action) in [("Rotating", Command::TurnLeft), ("Duplicating", Command::Duplicate)] {
        command(&format!("{verb} {count} rooms"), || picked("Gallery"), action);
    }
    if count < ROOMS {
        command(&format!("Deleting {count} rooms"), || picked("Gallery"), Command::Delete);
        drag("Dragging a box over rooms", || (picked("Gallery"), Pos2::new(400.0, 200.0)), vec2(400.0, 400.0));
    }
}

fn of_waves(count: usize) {
    let (waves, first) = (Path::section("missions").key("long").field("waves"), (WAVES - count) / 2);
    let picked = |tab| {
        let rows = Arc::new((first..first + count).collect());
        let mut window = open(waves.clone(), Some(Selection::of_rows(&waves, rows, None)), tab);
        window.until(|window| block(window, first).is_some());
        window
    };
    let on_block = || {
        let window = picked("Arena");
        // The block that the pointer finds there may be a neighbour's, which for one wave is as good.
        let at = block(&window, first + count / 2).expect("every wave is in view");
        (window, at)
    };
    drag(&format!("Dragging {count} waves"), on_block, vec2(40.0, 0.0));
    drag(&format!("Dragging {count} waves from lane to lane"), on_block, vec2(40.0, -30.0));
    for label in ["Spacing", "Count"] {
        drag(
            &format!("Dragging the {label} of {count} waves, in the Table"),
            || field(picked("Table"), label),
            vec2(40.0, 0.0),
        );
    }
    for (verb, action) in
        [("Nudging", Command::WavesLater), ("Duplicating", Command::Duplicate), ("Deleting", Command::Delete)]
    {
        command(&format!("{verb} {count} waves"), || picked("Arena"), action);
    }
    if count == WAVES {
        let beyond = || {
            let window = picked("Arena");
            let at = view(&window).waves().time_on_screen(0.0, 0) - vec2(4.0, 0.0);
            (window, at)
        };
        drag("Dragging a box over waves", beyond, vec2(550.0, 70.0));
    }
}

fn view(window: &Window) -> &MissionView {
    window.editor.view().expect("a view")
}

fn block(window: &Window, row: usize) -> Option<Pos2> {
    view(window).waves().wave_on_screen(row).map(|block| block.center())
}

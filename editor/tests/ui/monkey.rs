//! Any sequence of commands, clicks, drags and typing, undone, restores the document.

use egui::{Event, Key, Modifiers, pos2};
use locoedit::Command;
use locolib::Project;
use locolib::file::Syntax;
use locolib::level::Encounter;
use locolib::waves::Wave;
use proptest::prelude::*;
use proptest::sample::select;

use crate::app::App;
use crate::fields::leaves;
use crate::reworking;

#[derive(Clone, Debug)]
enum Action {
    Run(Command),
    Reveal(String),
    Fill(String, &'static str),
    Drag([f32; 4]),
    Click(f32, f32),
    /// With Shift, or else with Ctrl.
    AddingClick(bool, f32, f32),
    /// Selects all in the view of a place.
    SelectAll(&'static str),
    /// Cuts, or else copies.
    Take(bool),
    Paste,
    /// Chooses a room of the frozen level, a kind of change, and one of that kind.
    Rework([usize; 3]),
}

/// A place in each view that selects several things.
const VIEWS: [&str; 5] = ["rooms", "room_types", "rooms.hall.doors", "levels.full.nodes", "encounters.hold.waves"];

/// The fixture, with waves and a frozen level.
fn project() -> Project {
    let mut project =
        Project { enemies: [("rat", Default::default())].into(), ..reworking::fixture_with_frozen_level() };
    project
        .encounters
        .set("hold", Encounter::new([1.0, 4.0, 9.0].map(|at| Wave::at_marker(at, "spawn").with("rat", 2))));
    project
}

fn on_selections() -> Vec<Command> {
    let arranging = Command::ALL.iter().copied().filter(|command| matches!(command.menu(), "Arrange" | "Room"));
    arranging.chain([Command::Duplicate, Command::WavesLater, Command::Delete]).collect()
}

fn action() -> impl Strategy<Value = Action> {
    // The File menu puts the document aside, or writes files.
    let commands: Vec<_> = Command::ALL.iter().copied().filter(|command| command.menu() != "File").collect();
    let edits = vec![Command::Delete, Command::Duplicate, Command::Undo, Command::Redo, Command::AddNode];
    let places = leaves(&serde_json::to_value(project()).unwrap(), "");
    let (x, y) = (210f32..1270.0, 95f32..690.0);
    prop_oneof![
        select(commands).prop_map(Action::Run),
        select(edits).prop_map(Action::Run),
        select(places.clone()).prop_map(Action::Reveal),
        (select(places), select(vec!["0", "-4", "1e30", "hall", ""]))
            .prop_map(|(place, text)| Action::Fill(place, text)),
        [x.clone(), y.clone(), x.clone(), y.clone()].prop_map(Action::Drag),
        (x.clone(), y.clone()).prop_map(|(x, y)| Action::Click(x, y)),
        (any::<bool>(), x, y).prop_map(|(shift, x, y)| Action::AddingClick(shift, x, y)),
        select(&VIEWS[..]).prop_map(Action::SelectAll),
        prop_oneof![any::<bool>().prop_map(Action::Take), Just(Action::Paste)],
        select(on_selections()).prop_map(Action::Run),
        [0..60usize, 0..reworking::KINDS, 0..60].prop_map(Action::Rework),
    ]
}

fn perform(app: &mut App, clipboard: &mut String, action: &Action) {
    match action {
        &Action::AddingClick(shift, x, y) => {
            app.holding(if shift { Modifiers::SHIFT } else { Modifiers::COMMAND }, |app| app.click_at(pos2(x, y)));
        }
        Action::SelectAll(place) => {
            app.reveal(place);
            app.ctrl(Key::A);
        }
        &Action::Take(cuts) => {
            *clipboard = app.try_to_take(if cuts { Event::Cut } else { Event::Copy }).unwrap_or(clipboard.clone());
        }
        &Action::Rework(choices) => app.rework_somehow("kept", choices),
        Action::Paste => app.paste(clipboard),
        Action::Run(command) => app.harness.state_mut().act(|cx| cx.run(*command)),
        Action::Reveal(place) => app.reveal(place),
        Action::Fill(place, text) => {
            app.reveal(place);
            if app.inputs(place).next().is_some() {
                app.fill(place, text);
                app.key(Key::Enter);
            }
        }
        &Action::Drag([x0, y0, x1, y1]) => app.drag(pos2(x0, y0), pos2(x1, y1)),
        &Action::Click(x, y) => app.click_at(pos2(x, y)),
    }
    app.settle();
    if app.shows("Delete anyway") {
        app.click("Delete anyway");
    } else if app.harness.ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        app.key(Key::Escape);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        max_shrink_iters: 40,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undoing_everything_restores_the_project_and_redoing_brings_it_back(actions in prop::collection::vec(action(), 30)) {
        check_history(project(), &actions);
    }
}

/// Random actions reach few commands with something selected, so this goes through all of them in each view.
#[test]
fn so_does_every_command_on_a_selection_in_every_view() {
    for view in VIEWS {
        let mut actions = vec![Action::SelectAll(view), Action::Take(false), Action::Paste];
        for command in on_selections() {
            let is_tool = command.menu() == "Room" && command != Command::DoorsOnEveryWall;
            if !is_tool || view == VIEWS[2] {
                actions.push(Action::Run(command));
                actions.extend(is_tool.then_some(Action::Drag([560.0, 380.0, 800.0, 240.0])));
            }
        }
        actions.extend([Action::SelectAll(view), Action::Take(true), Action::Paste]);
        assert!(check_history(project(), &actions) >= 4, "too little happened at {view}");
    }
}

#[test]
fn so_does_every_kind_of_rework() {
    let kinds = (0..reworking::KINDS).map(|kind| Action::Rework([kind + 1, kind, 0]));
    let refresh = [Action::Fill("rooms.hall.asset".into(), "hall"), Action::Reveal("frozen.kept".into())];
    let actions = Vec::from_iter(kinds.chain(refresh).chain([Action::Run(Command::RefreshFrozen)]));
    let steps = check_history(project(), &actions);
    assert!(steps >= 5, "only {steps} of them changed anything");
}

#[test]
fn so_do_opening_a_wall_and_moving_a_prop() {
    let actions = [reworking::OPEN_WALL, reworking::MOVE_PROP].map(|kind| Action::Rework([0, kind, 0]));
    assert_eq!(check_history(reworking::sample_with_wall_to_open(), &actions), 2);
}

/// Performs the actions, undoes them and redoes them. Gives the number of steps.
fn check_history(project: Project, actions: &[Action]) -> usize {
    // Text, because it also shows the order of names.
    let text = |app: &App| app.project().to_text(Syntax::Ron);
    let (mut app, mut clipboard) = (App::with(project), String::new());
    let original = text(&app);
    for action in actions {
        perform(&mut app, &mut clipboard, action);
        // Jobs read a copy that is kept up by the same patches.
        assert_eq!(app.editor().problems().len(), app.project().validate().len(), "after {action:?}");
    }
    app.key(Key::Escape);
    let (edited, mut steps) = (text(&app), 0);

    while app.editor().document().undo_label().is_some() {
        app.ctrl(Key::Z);
        steps += 1;
        assert!(steps <= 3 * actions.len());
    }
    assert_eq!(text(&app), original);
    assert_eq!(app.editor().problems().len(), app.project().validate().len());
    assert!(!app.editor().document().is_dirty());
    (0..steps).for_each(|_| app.ctrl(Key::Y));
    assert_eq!(text(&app), edited);
    steps
}

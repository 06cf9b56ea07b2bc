//! A game that the user plays.

use egui::{Key, PointerButton, Response, Ui};
use locolib::geometry::Point;
use locolib::mission::{Course, Input, Playback, Replay, Simulation};

use crate::views::waves::frame_seconds;

/// The keys of the weapons, from the front of the train.
const WEAPON_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

pub struct Session {
    game: Simulation,
    replay: Replay,
    course: Course,
    /// A press counts until a step has taken it, however short it was.
    input: Input,
    /// Seconds that have passed and are not yet played.
    owed: f64,
    /// The game waits for the first press, so that the hand can get from the button to the arena.
    begun: bool,
    /// The project's revision when it began.
    revision: u64,
}

impl Session {
    /// Takes over a game at one of its moments.
    pub fn new(playback: &Playback, game: &Simulation, revision: u64) -> Self {
        let (game, mut course) = (game.clone(), playback.course().clone());
        course.samples.truncate((game.time() / course.interval) as usize + 1);
        let input = Input { weapon: game.selected().unwrap_or(0), ..Input::default() };
        Self { game, replay: playback.replay().clone(), course, input, owed: 0.0, begun: false, revision }
    }

    pub fn game(&self) -> &Simulation {
        &self.game
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn has_begun(&self) -> bool {
        self.begun
    }

    pub fn is_of(&self, revision: u64) -> bool {
        self.revision == revision
    }

    /// What was played, if anything was.
    pub fn into_replay(self) -> Option<Replay> {
        self.begun.then_some(self.replay)
    }

    /// Reads the mouse and the keys, and plays the steps that are due. Returns whether the game goes on.
    pub fn advance(&mut self, ui: &Ui, arena: &Response, aim: Option<Point>) -> bool {
        let on_arena = arena.is_pointer_button_down_on() || arena.contains_pointer();
        let held = on_arena && ui.input(|input| input.pointer.button_down(PointerButton::Primary));
        let pressed = |key| !ui.text_edit_focused() && ui.input(|input| input.key_pressed(key));
        self.input.aim = aim.unwrap_or(self.input.aim);
        self.input.fire |= held || arena.clicked();
        self.input.shield |= pressed(Key::Space) || arena.secondary_clicked();
        if let Some((slot, _)) = weapon_slots(&self.game).zip(WEAPON_KEYS).find(|&(_, key)| pressed(key)) {
            self.input.weapon = slot;
        }
        self.begun |= self.input.fire;
        self.input.shield &= self.begun;
        if self.begun {
            self.owed += frame_seconds(ui);
            ui.request_repaint();
        }
        while self.owed >= Simulation::STEP && self.game.outcome().is_none() {
            self.replay.step(&mut self.game, self.input);
            self.course.observe(&self.game);
            (self.input.fire, self.input.shield, self.owed) = (held, false, self.owed - Simulation::STEP);
        }
        self.game.outcome().is_none() && !pressed(Key::Escape)
    }
}

/// The slots that the number keys choose, from key 1.
pub fn weapon_slots(game: &Simulation) -> impl Iterator<Item = usize> {
    game.carts()
        .iter()
        .enumerate()
        .filter(|(_, cart)| cart.turret.is_some())
        .map(|(slot, _)| slot)
        .take(WEAPON_KEYS.len())
}

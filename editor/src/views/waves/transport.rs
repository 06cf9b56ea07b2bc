//! What every playback has: its buttons, and its pace.

use egui::{ComboBox, Ui};

use crate::widgets::{Icon, command_button};
use crate::{Command, Cx};

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// The longest frame that a game keeps up with, in seconds.
const LONGEST_FRAME: f32 = 0.25;

/// How far a game moves on in this frame.
pub fn frame_seconds(ui: &Ui) -> f64 {
    ui.input(|input| input.stable_dt).min(LONGEST_FRAME).into()
}

pub fn transport_buttons(ui: &mut Ui, cx: &mut Cx<'_>, running: bool, speed: &mut f64) {
    command_button(ui, cx, Command::Rewind, Icon::SkipBack, "", false);
    command_button(ui, cx, Command::StepBack, Icon::ChevronLeft, "", false);
    command_button(ui, cx, Command::PlayOrPause, if running { Icon::Pause } else { Icon::Play }, "", true);
    command_button(ui, cx, Command::StepForward, Icon::ChevronRight, "", false);
    let menu = ComboBox::from_id_salt("speed").width(0.0).selected_text(format!("{speed}×")).show_ui(ui, |ui| {
        for option in SPEEDS {
            ui.selectable_value(speed, option, format!("{option}×"));
        }
    });
    menu.response.accessible_name("Speed").on_hover_text("How fast the game plays");
}

//! Why a game or a measurement cannot be played.

use std::error::Error;

use egui::{RichText, Ui};
use locolib::analysis::LabError;
use locolib::problem::{Problem, Problems};

use crate::theme::Colours;
use crate::widgets::sentence;
use crate::{Cx, Place};

/// Says why the lab gives no result. A problem of the project is a link to its field.
pub fn show_refusal(ui: &mut Ui, cx: &mut Cx<'_>, error: &(dyn Error + 'static)) {
    match (error.downcast_ref::<Problems>(), error.downcast_ref()) {
        (Some(problems), _) | (_, Some(LabError::Problems(problems))) => {
            problems.iter().take(3).for_each(|problem| problem_link(ui, cx, problem));
        }
        _ => drop(ui.weak(format!("{}.", sentence(&error.to_string())))),
    }
}

fn problem_link(ui: &mut Ui, cx: &mut Cx<'_>, problem: &Problem) {
    let text = format!("{}: {}; {}", problem.path.in_words(), problem.message, problem.remedy);
    if ui.link(RichText::new(text).color(Colours::of(ui).error)).clicked() {
        cx.reveal(problem.path.clone());
    }
}

//! Enemies, carts and the train: a picture of each, and how every weapon fares against every enemy.

mod matrix;
mod portrait;
mod steps;

use egui::Ui;
use locolib::analysis::WeaponMatrix;
use locolib::problem::Path;

use super::view::View;
use crate::look::roster;
use crate::widgets::{Icon, button, card, page};
use crate::{Command, Cx, Place};

/// The page of an enemy, a cart or the train.
#[derive(Default)]
pub struct RosterView {
    matrix: matrix::Matrix,
    steps: steps::Steps,
}

impl View for RosterView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if matches!(selection.key_at(0), Some("enemies" | "carts" | "train")) { &["Roster"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let (project, name) = (cx.project, cx.item().unwrap_or_default());
        page(ui, |ui| {
            match cx.selection.key_at(0) {
                Some("train") => {
                    return card(ui, "The train", "With every slot in use.", |ui| portrait::train(ui, project));
                }
                Some("enemies") => match project.enemies.get(name) {
                    Some(enemy) => ui.columns_const(|[left, right]| {
                        card(left, name, &roster::enemy_role(enemy), |ui| portrait::enemy(ui, project, name, enemy));
                        let about = "Click a cell to stand there.";
                        card(right, "Odds of its next step", about, |ui| self.steps.show(ui, project, name, enemy));
                    }),
                    None => offer(ui, cx, Command::AddEnemy, "Add an enemy"),
                },
                _ => match project.carts.get(name) {
                    Some(cart) => card(ui, name, "", |ui| portrait::cart(ui, cart)),
                    None => offer(ui, cx, Command::AddCart, "Add a cart"),
                },
            }
            let about = "Seconds for an expert to kill a typical group. The best weapon is marked.";
            card(ui, "Weapons against enemies", about, |ui| self.matrix.show(ui, cx));
        });
    }
}

impl RosterView {
    /// The matrix in view.
    pub fn matrix(&self) -> Option<&WeaponMatrix> {
        self.matrix.result()
    }
}

fn offer(ui: &mut Ui, cx: &mut Cx<'_>, command: Command, text: &str) {
    if button(ui, Icon::Plus, text).clicked() {
        cx.run(command);
    }
}

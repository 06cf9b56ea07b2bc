//! All the items of a section, a line each.

use egui::{Rect, RichText, Ui, vec2};
use locolib::Project;
use locolib::problem::Path;
use locolib::waves::Wave;

use super::view::View;
use crate::kinds::Kind;
use crate::look::{roster, words};
use crate::search::Search;
use crate::theme::{Colours, MARGIN};
use crate::widgets::{Band, Grid, Icon, command_button, count, empty_state, glyph, paint_row, search_field};
use crate::widgets::{button, severity_icon, toolbar, truncated};
use crate::{Cx, Place};

const HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Overview(Band);

impl View for Overview {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        let is_list = Kind::of(selection).is_some_and(|kind| !kind.single && kind.section != "rooms");
        if is_list && selection.key_at(1).is_none() { &["List"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let Some(kind) = Kind::of(cx.selection.in_view()) else { return };
        let (project, colours, mut names) = (cx.project, Colours::of(ui), cx.project.names(&kind.place()));
        if names.is_empty() {
            return empty_state(ui, kind.icon, kind.title, kind.about, |ui| {
                if let Some((command, _)) = kind.add.filter(|(it, _)| button(ui, Icon::Plus, it.title()).clicked()) {
                    cx.run(command);
                }
            });
        }
        let (all, search) = (count(names.len(), kind.noun), Search::new(cx.search));
        names.retain(|name| search.finds(project, kind.section, name));
        toolbar(ui, |ui| {
            if let Some((command, _)) = kind.add {
                command_button(ui, cx, command, Icon::Plus, command.title(), false);
            }
            search_field(ui, cx, "Search the list", 170.0);
            let shown = if search.is_empty() { all } else { format!("{} of {all}", names.len()) };
            ui.weak(format!("{shown}. Double-click one to open it."));
        });
        let cell = vec2(ui.available_width(), HEIGHT);
        let grid = Grid { section: kind.place(), noun: kind.noun, names: &names, columns: 1, cell, gap: 0.0 };
        grid.show(ui, cx, &mut self.0, |ui, cx, row, index, selected| {
            paint_row(ui, row, selected);
            let (name, left, third) =
                (names[index], row.rect.left_center() + vec2(MARGIN, 0.0), row.rect.width() * 0.3);
            match (kind.colour)(project, name, colours) {
                Some(colour) => {
                    _ = ui.painter().rect_filled(
                        Rect::from_center_size(left + vec2(7.0, 0.0), vec2(11.0, 11.0)),
                        2.0,
                        colour,
                    );
                }
                None => _ = truncated(ui, left, 20.0, RichText::new(glyph(kind.icon)).color(colours.accent)),
            }
            truncated(ui, left + vec2(24.0, 0.0), third - 30.0, name.into());
            let about = RichText::new(summary(project, kind.section, name)).weak();
            truncated(ui, left + vec2(third, 0.0), row.rect.width() - third - 44.0, about);
            if let Some(severity) = cx.problems.severity_in(&kind.place().key(name)) {
                truncated(ui, row.rect.right_center() - vec2(26.0, 0.0), 20.0, severity_icon(ui, severity));
            }
        });
    }
}

/// What an item is, in a line.
fn summary(project: &Project, section: &str, name: &str) -> String {
    let graph = |nodes, links| format!("{}, {}", count(nodes, "node"), count(links, "link"));
    match section {
        "levels" => {
            let recipe = &project.levels[name];
            let parts = [graph(recipe.nodes.len(), recipe.links.len())].into_iter();
            parts.chain(recipe.branches.iter().map(words::branches)).collect::<Vec<_>>().join(", ")
        }
        "pieces" => graph(project.pieces[name].nodes.len(), project.pieces[name].links.len()),
        "frozen" => {
            let level = &project.frozen[name].layout;
            format!("{} from {}, seed {}", count(level.rooms.len(), "room"), level.level, level.seed)
        }
        "room_types" => {
            let (own, rooms) = (&project.room_types[name], project.rooms.values());
            let rooms = count(rooms.filter(|room| room.types.iter().any(|it| it == name)).count(), "room");
            let encounter = own.encounter.as_ref().map(|it| format!(", with the encounter {it}"));
            format!("{}, {rooms}{}", own.group.name(), encounter.unwrap_or_default())
        }
        "encounters" => waves(&project.encounters[name].waves, "in a room"),
        "missions" => match &project.missions[name] {
            mission if mission.has_train() => waves(&mission.waves, "at the train"),
            mission => waves(&mission.waves, &format!("in {}", count(mission.lanes.len(), "lane"))),
        },
        "enemies" => format!("{}; threat {}", roster::enemy_role(&project.enemies[name]), project.enemies[name].threat),
        "carts" => count(project.carts[name].price as usize, "credit"),
        "playthroughs" => count(project.playthroughs[name].legs.len(), "leg"),
        _ => String::new(),
    }
}

/// With the enemies of the first few.
fn waves(waves: &[Wave], place: &str) -> String {
    let enemies: std::collections::BTreeSet<_> = waves.iter().take(100).flat_map(Wave::enemies).collect();
    let of = if enemies.is_empty() { "" } else { ": " };
    format!("{} {place}{of}{}", count(waves.len(), "wave"), words::list(enemies.into_iter()))
}

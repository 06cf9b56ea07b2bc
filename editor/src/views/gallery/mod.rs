//! Every room, or those that serve as one type: as thumbnails, or as a table.

mod cards;
mod table;

use std::collections::BTreeMap;

use egui::{Popup, PopupCloseBehavior, Ui};
use locolib::Named;
use locolib::problem::Path;

use super::view::View;
use crate::search::{Search, word_for};
use crate::tabs::TABLE;
use crate::widgets::{Band, Icon, button, command_button, count, empty_state, glyph, search_field, toolbar};
use crate::{Command, Cx, Place};

/// With more tags than this, they are in a menu.
const FEW_TAGS: usize = 6;

#[derive(Default)]
pub struct Gallery {
    band: Band,
    table: table::Table,
}

impl View for Gallery {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        match (selection.key_at(0), selection.key_at(1)) {
            (Some("rooms"), None) | (Some("room_types"), Some(_)) => &["Gallery", TABLE],
            _ => &[],
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str) {
        let (project, wanted) = (cx.project, cx.selection.in_view().key_at(1));
        let serves =
            |&index: &usize| wanted.is_none_or(|wanted| project.rooms[index].types.iter().any(|it| it == wanted));
        let mut rooms: Vec<_> = (0..project.rooms.len()).filter(serves).collect();
        if rooms.is_empty() {
            let title = wanted.map_or("No rooms yet".to_owned(), |name| format!("No room serves as {name} yet"));
            let advice = "Draw a room and put doors on its edges. Then add a level, which joins rooms door to door.";
            return empty_state(ui, Icon::Shapes, &title, advice, |ui| {
                if button(ui, Icon::Plus, "Draw a room").clicked() {
                    cx.run(Command::AddRoom);
                }
            });
        }
        let (all, search) = (rooms.len(), Search::new(cx.search));
        let mut tags = BTreeMap::new();
        rooms
            .iter()
            .flat_map(|&index| &project.rooms[index].tags)
            .for_each(|tag| *tags.entry(tag.as_str()).or_default() += 1);
        rooms.retain(|&index| search.finds(project, "rooms", name_at(&project.rooms, index)));
        toolbar(ui, |ui| {
            command_button(ui, cx, Command::AddRoom, Icon::Plus, "Room", false);
            search_field(ui, cx, "Search the rooms", 170.0);
            show_tags(ui, cx, &tags);
            let shown = if search.is_empty() {
                count(all, "room")
            } else {
                format!("{} of {}", rooms.len(), count(all, "room"))
            };
            ui.add(egui::Label::new(egui::RichText::new(shown).weak()).extend());
        });
        if rooms.is_empty() {
            let advice = "Every word must be in a room's name, or in one of its types or tags.";
            empty_state(ui, Icon::Search, "No room matches", advice, |_| {});
        } else if tab == TABLE {
            self.table.show(ui, cx, &mut self.band, rooms);
        } else {
            cards::show(ui, cx, &mut self.band, &rooms);
        }
    }
}

/// A button for each tag, which adds it to the search or takes it out.
fn show_tags(ui: &mut Ui, cx: &mut Cx<'_>, tags: &BTreeMap<&str, usize>) {
    let mut buttons = |ui: &mut Ui| {
        for (tag, rooms) in tags {
            let (search, word) = (Search::new(cx.search), word_for(tag));
            let tag = ui.selectable_label(search.has(&word), format!("#{tag}"));
            if tag.on_hover_text(count(*rooms, "room")).clicked() {
                *cx.search = search.toggled(&word);
            }
        }
    };
    if tags.len() <= FEW_TAGS {
        return buttons(ui);
    }
    let menu = Popup::menu(&ui.button((glyph(Icon::Hash), "Tags")).accessible_name("Filter by tag"));
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, buttons);
    });
}

fn name_at<T>(things: &Named<T>, index: usize) -> &str {
    things.get_index(index).map_or("", |(name, _)| name)
}

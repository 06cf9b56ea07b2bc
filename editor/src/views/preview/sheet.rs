//! The Seeds tab: a contact sheet.

use std::sync::Arc;

use egui::{Align2, Button, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};
use locolib::analysis::Cancelled;
use locolib::geometry::{self, Point, Pose};
use locolib::level::{Failure, Level};

use super::figure::{self, Figure, Stencils};
use super::finder::Finder;
use super::source::{Source, generate};
use super::{notes, tools};
use crate::job::Worker;
use crate::live::{Live, QUIET};
use crate::solid::Same;
use crate::theme::{CANVAS_FONT, Colours, GAP, MARGIN, RADIUS, ROW};
use crate::tiles::{Sprite, TileArt, paint_sprites};
use crate::widgets::{Icon, Scene, command_button, count, empty_state, glyph, toolbar, truncated};
use crate::{Command, Cx};

/// The least width of a card, for each size.
const SIZES: [(f32, &str); 3] = [(112.0, "Small"), (170.0, "Medium"), (270.0, "Large")];
/// A larger level is thinned to about this many rooms, each of which is only a speck.
const MOST_ROOMS: usize = 600;

/// The longest side of a room's picture on a card, in pixels.
const TILE_SIDE: u32 = 128;

/// Only what a card draws, so that a sheet of huge levels stays small.
pub struct Thumbnail {
    figures: Vec<Figure>,
    tiles: Vec<(Sprite, Pose)>,
    bounds: geometry::Rect,
    start: Point,
    rooms: usize,
}

impl Thumbnail {
    fn new(stencils: &mut Stencils, level: &Level, art: &TileArt, ctx: &egui::Context) -> Self {
        let sprites = if level.rooms.len() <= MOST_ROOMS { art.level(ctx, level, TILE_SIDE) } else { Vec::new() };
        let rooms = level.rooms.iter().step_by(level.rooms.len().div_ceil(MOST_ROOMS));
        let figures: Vec<_> = rooms.map(|room| stencils.room(room)).collect();
        Self {
            start: stencils.room(&level.rooms[level.start]).middle,
            figures,
            tiles: sprites.into_iter().zip(&level.rooms).filter_map(|(it, room)| Some((it?, room.pose()))).collect(),
            bounds: level.bounds(),
            rooms: level.rooms.len(),
        }
    }
}

/// Seeds, each with its level or why it has none.
type Cards = Vec<(u64, Arc<Result<Thumbnail, String>>)>;

pub struct Sheet {
    /// The first seed of the page or, among favourites, its index.
    first: u64,
    first_favourite: u64,
    only_favourites: bool,
    width: f32,
    pub finder: Finder,
    pub cards: Live<(Source, Vec<u64>, Same<TileArt>), Cards>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            first: 1,
            first_favourite: 0,
            only_favourites: false,
            width: SIZES[1].0,
            finder: Finder::default(),
            cards: Live::default(),
        }
    }
}

impl Sheet {
    /// Returns the seed that was clicked.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, in_view: u64) -> Option<u64> {
        toolbar(ui, |ui| self.show_tools(ui, cx));
        let area = ui.available_rect_before_wrap().shrink(MARGIN - GAP / 2.0);
        let [columns, rows] = [area.width(), area.height()].map(|side| ((side / self.width).round() as usize).max(1));
        let seeds = if self.finds() {
            self.finder.page(cx, source, &mut self.first, columns * rows)
        } else {
            self.finder.found.pause();
            self.page(cx, columns * rows)
        };
        let (inputs, ctx) = ((source.clone(), seeds.clone(), Same(Arc::clone(cx.tiles))), cx.ctx.clone());
        self.cards.update(ui, inputs, move |(source, seeds, art), worker| draw(&source, &seeds, &art.0, &ctx, worker));
        if let Some(problems) = source.problems() {
            notes::problems_banner(ui, cx, problems);
            return None;
        }
        if seeds.is_empty() && self.finds() {
            self.finder.show_why_none(ui);
        } else if seeds.is_empty() {
            empty_state(
                ui,
                Icon::Star,
                "No favourites yet",
                "The star on a card keeps its seed in the project.",
                |_| {},
            );
        }
        let size = area.size() / vec2(columns as f32, rows as f32);
        let cards = self.cards.get().map_or(&[][..], Vec::as_slice);
        let clicked = seeds.iter().enumerate().filter(|&(index, &seed)| {
            let corner = area.min + size * vec2((index % columns) as f32, (index / columns) as f32);
            let card = cards.iter().find(|card| card.0 == seed).map(|card| &*card.1);
            show_card(ui, cx, Rect::from_min_size(corner, size).shrink(GAP / 2.0), seed, card, seed == in_view)
        });
        clicked.last().map(|(_, &seed)| seed)
    }

    fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak("From seed");
        command_button(ui, cx, Command::PreviousSeed, Icon::ChevronLeft, "", false);
        ui.add_enabled_ui(!self.only_favourites, |ui| tools::seed_field(ui, "First seed", &mut self.first));
        command_button(ui, cx, Command::NextSeed, Icon::ChevronRight, "", false);
        ui.separator();
        SIZES.into_iter().for_each(|(width, name)| drop(ui.selectable_value(&mut self.width, width, name)));
        ui.separator();
        let only = Button::selectable(self.only_favourites, (glyph(Icon::Star), "Only favourites"));
        self.only_favourites ^= ui.add(only).accessible_name("Only favourites").clicked();
        self.cards.show_progress(ui, "Drawing");
        ui.end_row();
        self.finder.show_field(ui, !self.only_favourites);
    }

    fn finds(&self) -> bool {
        self.finder.is_on() && !self.only_favourites
    }

    /// The seeds of the page, after turning it if asked to.
    fn page(&mut self, cx: &mut Cx<'_>, cards: usize) -> Vec<u64> {
        let favourites = tools::favourites(cx);
        let (first, last) = match self.only_favourites {
            true => (&mut self.first_favourite, favourites.len().saturating_sub(1) as u64),
            false => (&mut self.first, u64::MAX),
        };
        *first = last.min(*first);
        if *first > 0 && cx.command(Command::PreviousSeed) {
            *first = first.saturating_sub(cards as u64);
        }
        if last - *first >= cards as u64 && cx.command(Command::NextSeed) {
            *first += cards as u64;
        }
        match self.only_favourites {
            true => favourites.iter().skip(*first as usize).take(cards).map(|favourite| favourite.seed).collect(),
            false => (*first..=last).take(cards).collect(),
        }
    }
}

fn draw(
    source: &Source,
    seeds: &[u64],
    art: &TileArt,
    ctx: &egui::Context,
    worker: &Worker<Result<Cards, Cancelled>>,
) -> Result<Cards, Cancelled> {
    let Ok(generator) = source.generator() else { return Ok(Cards::new()) };
    let (mut cards, mut stencils, started) = (Cards::new(), Stencils::default(), std::time::Instant::now());
    worker.progress.start(100 * seeds.len() as u64);
    for &seed in seeds {
        let card =
            generate(generator, seed, &worker.progress)?.map(|level| Thumbnail::new(&mut stencils, &level, art, ctx));
        cards.push((seed, Arc::new(card.map_err(|failure: Box<Failure>| failure.cause.to_string()))));
        // A quick sheet replaces the old one whole, so that it does not blink during a drag.
        if started.elapsed() > QUIET {
            worker.publish(Ok(cards.clone()));
        }
    }
    Ok(cards)
}

/// Returns whether it was clicked.
fn show_card(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    rect: Rect,
    seed: u64,
    card: Option<&Result<Thumbnail, String>>,
    in_view: bool,
) -> bool {
    let colours = Colours::of(ui);
    let mut response =
        ui.interact(rect, ui.make_persistent_id((seed, rect.min.x as i32, rect.min.y as i32)), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Open seed {seed}")));
    let border = if in_view || response.hovered() || response.has_focus() { colours.accent } else { colours.line };
    ui.painter().rect(rect, RADIUS + 2.0, colours.panel, (1.0, border), egui::StrokeKind::Inside);

    let (picture, footer) = rect.split_top_bottom_at_y(rect.bottom() - ROW - 2.0);
    let mut title = seed.to_string();
    match card {
        Some(Ok(thumbnail)) => {
            let scene =
                Scene::thumbnail(ui, picture.shrink2(vec2(MARGIN, GAP)).translate(vec2(0.0, 3.0)), thumbnail.bounds);
            figure::paint_all(&scene, &thumbnail.figures);
            paint_sprites(&scene, thumbnail.tiles.iter().map(|(sprite, pose)| (sprite, *pose)));
            scene.painter.circle_filled(scene.to_screen(thumbnail.start), 2.5, colours.text);
            let rooms = count(thumbnail.rooms, "room");
            if rect.width() > 60.0 + 7.0 * (title.len() + rooms.len()) as f32 {
                title = format!("{title}  ·  {rooms}");
            }
            response = response.on_hover_text(format!("Seed {seed}, {rooms}. Click to open it."));
        }
        Some(Err(cause)) => {
            let text = format!("{} No level", glyph(Icon::CircleX));
            ui.painter().text(picture.center(), Align2::CENTER_CENTER, text, CANVAS_FONT, colours.error);
            response = response.on_hover_text(notes::prose(ui, &format!("Seed {seed}: {cause}."), colours.text));
        }
        None => {}
    }
    truncated(
        ui,
        footer.left_center() + vec2(MARGIN, 0.0),
        footer.width() - MARGIN - ROW,
        RichText::new(title).small().weak(),
    );

    let (kept, star) = (
        tools::is_favourite(cx, seed),
        Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(ROW), footer.shrink(2.0)),
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(star));
    ui.spacing_mut().button_padding.x = 3.0;
    let icon =
        RichText::new(glyph(Icon::Star)).color(if kept { colours.key } else { colours.weak.gamma_multiply(0.6) });
    let name = format!("{} seed {seed}", if kept { "Forget" } else { "Keep" });
    if ui.add(Button::selectable(kept, icon)).accessible_name(&name).on_hover_text(&name).clicked() {
        tools::toggle_favourite(cx, seed);
    }
    response.clicked()
}

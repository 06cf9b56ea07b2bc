//! The Replay tab: one seed's search, try by try.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Frame, Label, Mesh, Panel, Sense, Sides, Ui, vec2};
use locolib::analysis::{Cancelled, Progress, Recording};
use locolib::geometry::Rect;
use locolib::level::{Constraints, Event, Try};

use super::figure::{self, Stencils};
use super::legend::{self, Mark};
use super::notes;
use super::sketch::{self, Sketch};
use super::source::Source;
use super::{picture, tools};
use crate::live::Live;
use crate::solid::Same;
use crate::theme::{Colours, GAP, MARGIN};
use crate::widgets::{Camera, Canvas, Icon, command_button, count, toolbar};
use crate::{Command, Cx};

/// Events in a second.
const SPEEDS: [u32; 5] = [2, 6, 20, 200, 5000];
/// How many widths of the piece in hand the view spans while it follows the search.
const CLOSE_UP: f64 = 5.0;

/// A recording, with what the tab needs to know of all of it.
struct Film {
    source: Source,
    recording: Recording,
    /// By position, the rooms that stand.
    rooms: Vec<u32>,
    /// The positions of rejections, and those at which nothing fitted.
    rejections: Vec<usize>,
    dead_ends: Vec<usize>,
    /// Around every room that ever stood, so that the view holds still.
    bounds: Option<Rect>,
    stencils: Mutex<Stencils>,
}

impl Film {
    fn new(source: Source, seed: u64, progress: &Progress) -> Result<Option<Arc<Self>>, Cancelled> {
        let Ok(generator) = source.generator() else { return Ok(None) };
        let recording = Recording::new(generator, seed, progress)?;
        let (mut rooms, mut rejections, mut dead_ends, mut bounds) = (vec![0], Vec::new(), Vec::new(), None);
        let mut stencils = Stencils::default();
        for (position, (event, standing)) in (1..).zip(recording.events()) {
            rooms.push(standing as u32);
            match event {
                Event::Tried(Try { rejection: Some(_), .. }) => rejections.push(position),
                Event::Tried(Try { piece, .. }) => {
                    progress.check()?;
                    let figure = sketch::figure(&mut stencils, source.project(), None, piece);
                    bounds = figure::around(bounds.into_iter().chain([figure.bounds]));
                }
                Event::DeadEnd { .. } | Event::Blocked(_) => dead_ends.push(position),
                _ => {}
            }
        }
        Ok(Some(Arc::new(Self { source, recording, rooms, rejections, dead_ends, bounds, stencils: stencils.into() })))
    }

    /// The picture and the caption of a position.
    fn draw(&self, position: usize) -> (Sketch, String) {
        let (mut moment, level) = (self.recording.at(position), self.recording.outcome.as_ref().ok());
        let mut caption = sketch::caption(&moment);
        if position == self.recording.end() {
            moment.event = None;
            caption = match level {
                Some(level) => format!("Done, with {}. Play shows how it was built.", count(level.rooms.len(), "room")),
                None => "The search gives up here.".into(),
            };
            moment.rejected.retain(|_| level.is_none());
        }
        let mut stencils = self.stencils.lock().unwrap_or_else(PoisonError::into_inner);
        (Sketch::new(&mut stencils, self.source.project(), level, &moment), caption)
    }
}

pub struct Replay {
    film: Live<(Source, u64), Option<Arc<Film>>>,
    shown: Option<Arc<Film>>,
    /// Its whole part is the position. The rest is the time since, while it plays.
    position: f64,
    playing: bool,
    speed: u32,
    close_up: bool,
    camera: Camera,
    /// The picture and the caption of a position.
    drawn: Live<(Same<Film>, usize), (Sketch, String)>,
    /// Around the piece last tried. It stays through events that try none.
    focus: Option<Rect>,
}

impl Default for Replay {
    fn default() -> Self {
        let (film, shown, camera, drawn, focus) = Default::default();
        Self { film, shown, position: 0.0, playing: false, speed: SPEEDS[1], close_up: false, camera, drawn, focus }
    }
}

impl Replay {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, seed: &mut u64) {
        toolbar(ui, |ui| {
            tools::seed_tools(ui, cx, seed);
            self.show_tools(ui, cx);
        });
        self.film
            .update(ui, (source.clone(), *seed), |(source, seed), worker| Film::new(source, seed, &worker.progress));
        if let Some(film) = self.film.take() {
            self.shown = film;
            (self.camera, self.drawn, self.focus, self.playing) = Default::default();
            self.position = f64::MAX;
        }
        if let Some(problems) = source.problems() {
            return notes::problems_banner(ui, cx, problems);
        }
        let area = ui.available_rect_before_wrap();
        if let Some(film) = self.shown.clone() {
            self.run_commands(ui, cx, &film);
            self.show_film(ui, cx, &film);
        }
        if self.film.is_slow(ui) {
            notes::overlay(ui, area, |ui| self.film.show_progress(ui, "Recording"));
        }
    }

    fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        command_button(ui, cx, Command::RewindReplay, Icon::RotateCcw, "", false);
        command_button(ui, cx, Command::PreviousDeadEnd, Icon::SkipBack, "", false);
        command_button(ui, cx, Command::PreviousTry, Icon::StepBack, "", false);
        let (icon, text) = if self.playing { (Icon::Pause, "Stop") } else { (Icon::Play, "Play") };
        command_button(ui, cx, Command::PlayReplay, icon, text, true);
        command_button(ui, cx, Command::NextTry, Icon::StepForward, "", false);
        command_button(ui, cx, Command::NextDeadEnd, Icon::SkipForward, "", false);
        tools::speed_menu(ui, &mut self.speed, &SPEEDS).on_hover_text("How many steps of the search play in a second.");
        ui.separator();
        let close_up = ui.toggle_value(&mut self.close_up, "Close-up");
        self.camera.follows |= close_up.on_hover_text("Follow the piece that is being tried.").changed();
        command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
    }

    fn run_commands(&mut self, ui: &Ui, cx: &mut Cx<'_>, film: &Film) {
        let end = film.recording.end();
        let now = (self.position as usize).min(end);
        let steps = [
            (Command::RewindReplay, (now > 0).then_some(0)),
            (Command::PreviousDeadEnd, film.dead_ends.iter().copied().rfind(|&at| at < now).or((now > 0).then_some(0))),
            (Command::PreviousTry, now.checked_sub(1)),
            (Command::NextTry, (now < end).then_some(now + 1)),
            (Command::NextDeadEnd, film.dead_ends.iter().copied().find(|&at| at > now).or((now < end).then_some(end))),
        ];
        for (command, target) in steps {
            if let Some(target) = target.filter(|_| cx.command(command)) {
                (self.position, self.playing) = (target as f64, false);
            }
        }
        if self.playing {
            self.position += f64::from(self.speed) * f64::from(ui.input(|input| input.stable_dt).min(0.25));
        }
        if cx.command(Command::PlayReplay) {
            self.playing = !self.playing;
            self.position = if now == end { 0.0 } else { now as f64 };
        }
        self.position = self.position.min(end as f64);
        if self.playing {
            self.playing = self.position < end as f64;
            ui.request_repaint();
        }
    }

    fn show_film(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, film: &Arc<Film>) {
        let (recording, colours) = (&film.recording, Colours::of(ui));
        if let Err(failure) = &recording.outcome {
            notes::failure_banner(ui, cx, failure, |_, _| {});
        }
        let frame = Frame::new().fill(colours.panel).inner_margin(vec2(MARGIN, GAP));
        Panel::bottom("timeline").frame(frame).show(ui, |ui| {
            if let Some(position) = timeline(ui, film, self.position as usize) {
                (self.position, self.playing) = (position as f64, false);
            }
            self.draw(ui, film);
            let caption = notes::prose(ui, self.drawn.get().map_or("", |drawn| &drawn.1), colours.text);
            ui.add(Label::new(caption).truncate());
            let left_out = recording.cut.map(|cut| format!(", with {} left out in the middle", cut.events));
            let step =
                format!("Step {} of {}{}", self.position as usize, recording.end(), left_out.unwrap_or_default());
            let effort = [(recording.effort.dead_ends, "dead end"), (recording.effort.restarts, "restart")];
            let effort = effort.map(|(times, what)| count(times as usize, what)).join(", ");
            let effort = format!("In all: {}, {effort}", count(recording.effort.tries as usize, "try"));
            let small = |ui: &mut Ui, text: String| ui.label(egui::RichText::new(text).small().weak());
            Sides::new().height(14.0).shrink_left().truncate().show(ui, |ui| small(ui, step), |ui| small(ui, effort));
        });
        let Some((sketch, _)) = self.drawn.get() else { return };
        let limits = &film.source.recipe().constraints;
        let whole = || film.bounds.or_else(|| sketch.bounds()).map(|rooms| picture::framed(rooms, limits));
        let frame = || self.focus.filter(|_| self.close_up).or_else(whole);
        let mut canvas = Canvas::show(ui, cx, "Replay canvas", &mut self.camera, frame);
        show_sketch(&mut canvas, &mut self.camera, sketch, limits);
    }

    fn draw(&mut self, ctx: &egui::Context, film: &Arc<Film>) {
        let inputs = (Same(Arc::clone(film)), self.position as usize);
        let is_new = self.drawn.update(ctx, inputs, |(film, position), _| Ok(film.0.draw(position)));
        if let Some(figure) = self.drawn.get().filter(|_| is_new).and_then(|(sketch, _)| sketch.focus()) {
            // The view keeps its size, and moves only once the piece nears its edge.
            let [width, height] = self.focus.map_or(figure.bounds.size().map(|size| size * CLOSE_UP), |old| old.size());
            let reach = width.max(height) / 2.0;
            let is_inside = |old: &Rect| {
                (0..2).all(|axis| old.min[axis] <= figure.bounds.min[axis] && figure.bounds.max[axis] <= old.max[axis])
            };
            let middle: [f64; 2] = figure.middle.into();
            let around = Rect { min: middle.map(|at| at - reach), max: middle.map(|at| at + reach) };
            self.focus = self.focus.filter(is_inside).or(Some(around));
        }
    }
}

/// Fills a canvas with a search at one moment.
pub fn show_sketch(canvas: &mut Canvas, camera: &mut Camera, sketch: &Sketch, limits: &Constraints) {
    if canvas.response.dragged() && !canvas.panning {
        canvas.pan(camera);
    }
    picture::paint_limits(canvas, limits);
    sketch.paint(canvas);
    let colours = canvas.colours;
    let tones = figure::Tone::ALL.map(|tone| (tone.colour(colours), tone.name()));
    let entries = tones.into_iter().chain([(colours.error, "rejected"), (colours.warning, "in its way")]);
    legend::paint(canvas, false, entries.map(|(colour, text)| (Mark::Area, colour, text.to_owned())));
}

/// How many rooms stand over time, with rejections and dead ends marked. Returns the position that is pointed to.
fn timeline(ui: &mut Ui, film: &Film, position: usize) -> Option<usize> {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 44.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Timeline of the search"));
    let (rect, colours, positions) = (response.rect, Colours::of(ui), film.rooms.len());
    let pointed = response.interact_pointer_pos().map(|at| (at.x - rect.left()) / rect.width() * positions as f32);
    let pointed = pointed.map(|at| (at as usize).min(positions - 1));
    let position = pointed.unwrap_or(position);

    painter.rect_filled(rect, 3.0, colours.canvas);
    let columns = positions.min(rect.width() as usize / 2).max(1);
    let most = film.rooms.iter().copied().max().unwrap_or(0).max(1) as f32;
    let (width, floor, mut mesh) = (rect.width() / columns as f32, rect.bottom() - 7.0, Mesh::default());
    for column in 0..columns {
        let (from, to) = (column * positions / columns, (column + 1) * positions / columns);
        let has = |list: &[usize]| list.get(list.partition_point(|&at| at < from)).is_some_and(|&at| at < to);
        let left = rect.left() + column as f32 * width;
        let mut bar = |top: f32, bottom: f32, colour| {
            mesh.add_colored_rect(egui::Rect::from_x_y_ranges(left..=left + width, top..=bottom), colour);
        };
        let top = egui::lerp(floor..=rect.top() + 3.0, film.rooms[to - 1] as f32 / most);
        bar(top, floor, colours.accent.gamma_multiply(if from <= position { 0.55 } else { 0.2 }));
        if has(&film.dead_ends) {
            bar(floor + 1.0, rect.bottom(), colours.error);
        } else if has(&film.rejections) {
            bar(floor + 1.0, floor + 3.5, colours.error.gamma_multiply(0.6));
        }
    }
    painter.add(mesh);
    let at = |position: f32| rect.left() + (position + 0.5) / positions as f32 * rect.width();
    if let Some(cut) = film.recording.cut {
        painter.vline(at(cut.after as f32), rect.y_range(), (5.0, colours.panel));
    }
    painter.vline(
        at(position as f32).clamp(rect.left() + 1.0, rect.right() - 1.0),
        rect.y_range(),
        (2.0, colours.text),
    );
    let tip =
        "The rooms that stand over time. Thin marks are rejections, thick ones where nothing fitted. Drag to seek.";
    response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).on_hover_text(tip);
    pointed
}

//! The Stream tab: a recipe as an endless level, section by section.

use std::sync::Arc;

use egui::{Align2, Color32, DragValue, Frame, Label, Panel, RichText, Stroke, Ui, vec2};
use locolib::geometry::{Point, Rect};
use locolib::level::{Section, StreamOptions};
use locolib::problem::Problems;

use super::figure::MOST_IN_DETAIL;
use super::legend::{self, Mark};
use super::picture::Layers;
use super::source::Source;
use super::stretch::{Origin, Stretch};
use super::{notes, tools};
use crate::live::Live;
use crate::theme::{Colours, GAP, MARGIN};
use crate::widgets::{Camera, Canvas, Icon, Scene, command_button, count, toolbar};
use crate::{Command, Cx};

/// Sections in a second.
const SPEEDS: [u32; 4] = [1, 2, 5, 20];
const LAST_SECTION: u32 = 1_000_000;
const MOST_BEHIND: usize = 100;
/// How long the view takes to glide to a new stretch, in seconds.
const GLIDE: f32 = 0.3;

pub struct StreamPreview {
    stretch: Live<(Origin, u32), Result<Arc<Stretch>, Problems>>,
    /// The number of the newest section.
    newest: u32,
    behind: usize,
    /// While it plays, the time at which the next section is due.
    playing: Option<f64>,
    speed: u32,
    floor: i32,
    close_up: bool,
    camera: Camera,
    /// What the view framed when the stretch came, and how much of the way from there it has gone.
    glide: Option<(Rect, f32)>,
}

impl Default for StreamPreview {
    fn default() -> Self {
        let (stretch, newest, playing, floor, close_up, camera, glide) = Default::default();
        let (behind, speed) = (StreamOptions::default().behind, SPEEDS[1]);
        Self { stretch, newest, behind, playing, speed, floor, close_up, camera, glide }
    }
}

impl StreamPreview {
    pub fn stretch(&self) -> Option<&Arc<Stretch>> {
        self.stretch.get()?.as_ref().ok()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, seed: &mut u64) {
        self.run_commands(ui, cx);
        toolbar(ui, |ui| {
            tools::seed_tools(ui, cx, seed);
            self.show_tools(ui, cx);
        });
        let (earlier, framed) = (self.stretch().cloned(), self.framed());
        let inputs = (Origin { source: source.clone(), seed: *seed, behind: self.behind }, self.newest);
        let has_come = self.stretch.update(ui, inputs, move |(origin, newest), worker| {
            Ok(Stretch::lay(origin, newest, earlier.as_deref(), &worker.progress)?.map(Arc::new))
        });
        if has_come {
            self.glide = framed.map(|framed| (framed, 0.0));
            ui.request_repaint();
        }
        let area = ui.available_rect_before_wrap();
        match (source.problems(), self.stretch.get().cloned()) {
            (Some(problems), _) => notes::problems_banner(ui, cx, problems),
            (_, Some(Err(problems))) => notes::errors_banner(ui, cx, "This level cannot be endless", &problems),
            (_, Some(Ok(stretch))) => self.show_stretch(ui, cx, source, &stretch),
            (_, None) => {}
        }
        if self.stretch.is_slow(ui) {
            notes::overlay(ui, area, |ui| self.stretch.show_progress(ui, "Laying sections"));
        }
    }

    fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        command_button(ui, cx, Command::RewindReplay, Icon::RotateCcw, "", false);
        command_button(ui, cx, Command::PreviousTry, Icon::StepBack, "", false);
        let (icon, text) = if self.playing.is_some() { (Icon::Pause, "Stop") } else { (Icon::Play, "Play") };
        command_button(ui, cx, Command::PlayReplay, icon, text, true);
        command_button(ui, cx, Command::NextTry, Icon::StepForward, "", false);
        tools::speed_menu(ui, &mut self.speed, &SPEEDS).on_hover_text("How many sections are laid in a second.");
        ui.separator();
        ui.weak("Section");
        let newest = DragValue::new(&mut self.newest).range(0..=LAST_SECTION).update_while_editing(false);
        ui.add(newest).accessible_name("Newest section").on_hover_text("The newest section. The first is number 0.");
        ui.add_space(GAP);
        ui.weak("Behind");
        let behind = DragValue::new(&mut self.behind).range(1..=MOST_BEHIND).speed(0.1).update_while_editing(false);
        let about = "How many sections stand behind the newest, which keeps clear of them. Give your game the same.";
        ui.add(behind).accessible_name("Sections behind").on_hover_text(about);
        ui.separator();
        let close_up = ui.toggle_value(&mut self.close_up, "Close-up");
        self.camera.follows |= close_up.on_hover_text("Follow the newest section.").changed();
    }

    fn run_commands(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let now = self.newest;
        let leads_on = now < LAST_SECTION && self.stretch().is_some_and(|stretch| stretch.failure.is_none());
        let steps = [
            (Command::RewindReplay, (now > 0).then_some(0)),
            (Command::PreviousTry, now.checked_sub(1)),
            (Command::NextTry, leads_on.then_some(now + 1)),
        ];
        for (command, target) in steps {
            if let Some(target) = target.filter(|_| cx.command(command)) {
                (self.newest, self.playing) = (target, None);
            }
        }
        if leads_on && cx.command(Command::PlayReplay) {
            self.playing = self.playing.xor(Some(0.0));
        }
        self.playing = self.playing.filter(|_| leads_on);
        // It waits for each section, so a slow recipe plays slowly and skips none.
        if let Some(due) = self.playing.as_mut().filter(|_| self.stretch.is_current()) {
            let time = ui.input(|input| input.time);
            if *due <= time {
                (*due, self.newest) = (time + 1.0 / f64::from(self.speed), now + 1);
            }
            ui.request_repaint_after_secs((*due - time) as f32);
        }
    }

    fn framed(&self) -> Option<Rect> {
        let to = self.stretch()?.bounds(if self.close_up { 1 } else { usize::MAX })?;
        let Some((from, share)) = self.glide else { return Some(to) };
        let share = f64::from(egui::emath::easing::quadratic_out(share));
        let between = |from: [f64; 2], to: [f64; 2]| [0, 1].map(|axis| egui::lerp(from[axis]..=to[axis], share));
        Some(Rect { min: between(from.min, to.min), max: between(from.max, to.max) })
    }

    fn show_stretch(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, stretch: &Stretch) {
        if let Some(failure) = &stretch.failure {
            notes::failure_banner(ui, cx, failure, |_, _| {});
        }
        let Some(newest) = stretch.standing.last() else { return };
        let frame = Frame::new().fill(Colours::of(ui).panel).inner_margin(vec2(MARGIN, GAP));
        Panel::bottom("section").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                tools::step_floor(ui, cx, &newest.picture, &mut self.floor);
                tools::floor_tools(ui, cx, &newest.picture, self.floor);
                ui.add(Label::new(caption(&newest.section)).truncate());
            });
            ui.add(Label::new(RichText::new(whereabouts(stretch, &newest.section)).small().weak()).truncate());
        });
        if let Some((from, share)) = self.glide {
            self.glide = Some((from, share + ui.input(|input| input.stable_dt) / GLIDE)).filter(|it| it.1 < 1.0);
            ui.request_repaint();
        }
        let framed = self.framed();
        let mut canvas = Canvas::show(ui, cx, "Stream canvas", &mut self.camera, || framed);
        if canvas.response.dragged() && !canvas.panning {
            canvas.pan(&mut self.camera);
        }
        paint(&canvas, cx, stretch, newest.picture.floor(self.floor));
        let pointed = canvas.pointer().filter(|_| !canvas.response.dragged()).and_then(|point| {
            let floor = |laid| std::ptr::eq(laid, newest).then(|| newest.picture.floor(self.floor));
            stretch.standing.iter().rev().find_map(|laid| Some((laid, laid.picture.room_at(point, floor(laid))?)))
        });
        if let Some((laid, id)) = pointed {
            laid.picture.figures[id].paint(&canvas, Color32::TRANSPARENT, Stroke::new(2.5, canvas.colours.accent));
            canvas.response.on_hover_ui_at_pointer(|ui| {
                ui.weak(caption(&laid.section));
                notes::explain(ui, &laid.picture.level, Some(source.recipe()), id);
            });
        }
    }
}

/// The newest section in full, over those behind it, which are dimmed, and the outline of the one that has gone.
fn paint(scene: &Scene, cx: &Cx<'_>, stretch: &Stretch, floor: usize) {
    let (Some((newest, behind)), colours) = (stretch.standing.split_last(), scene.colours) else { return };
    let gone = colours.weak.gamma_multiply(0.7);
    for figure in stretch.dropped.iter().flat_map(|laid| laid.picture.figures.iter().take(MOST_IN_DETAIL)) {
        figure.paint(scene, Color32::TRANSPARENT, Stroke::new(1.0, gone));
    }
    behind.iter().for_each(|laid| laid.picture.paint_every_floor(scene, cx.project));
    // A picture with floors dims all that is under it by itself.
    if newest.picture.floors.count() == 1 {
        scene.painter.rect_filled(scene.rect, 0.0, colours.canvas.gamma_multiply(0.5));
    }
    let layers = Layers { names: false, ..Layers::default() };
    let in_view = newest.picture.paint_rooms(scene, cx.project, floor, None);
    newest.picture.paint_details(scene, floor, &in_view, &[], layers);
    for laid in stretch.dropped.iter().chain(behind) {
        let start = laid.picture.figures[laid.picture.level.start].middle;
        scene.label(scene.to_screen(start), Align2::CENTER_CENTER, laid.section.number(), colours.text);
    }
    let others = [
        (!behind.is_empty()).then(|| (Mark::Area, colours.weak.gamma_multiply(0.5), "behind, by number".to_owned())),
        stretch.dropped.as_ref().map(|_| (Mark::Ring, gone, "dropped".to_owned())),
    ];
    let entries = newest.picture.legend(cx.project, layers, colours);
    legend::paint(scene, false, entries.into_iter().chain(others.into_iter().flatten()));
}

/// Its number, its size, and how strong the enemies of its fights are.
fn caption(section: &Section) -> String {
    let strengths = || section.level.encounters.iter().map(|encounter| encounter.strength);
    let range = strengths().reduce(f64::min).zip(strengths().reduce(f64::max));
    let fights = match range.map(|(least, most)| (format!("×{least:.2}"), format!("×{most:.2}"))) {
        None => "no fights".to_owned(),
        Some((least, most)) => {
            let range = if least == most { least } else { format!("{least} to {most}") };
            format!("{} at difficulty {range}", count(strengths().count(), "fight"))
        }
    };
    format!("Section {}: {}, {fights}", section.number(), count(section.new_rooms().count(), "new room"))
}

fn whereabouts(stretch: &Stretch, newest: &Section) -> String {
    if newest.number() == 0 {
        return "Play or step on, and sections are laid ahead and dropped behind.".into();
    }
    let distance = count(newest.origin.distance(Point::default()).round() as usize, "unit");
    let height = (newest.elevation != 0.0).then(|| format!(", at elevation {}", newest.elevation as f32));
    let dropped = stretch.dropped.as_ref().map(|laid| format!(" Section {} was dropped.", laid.section.number()));
    let (height, dropped) = (height.unwrap_or_default(), dropped.unwrap_or_default());
    let behind = count(stretch.standing.len() - 1, "section");
    format!("It begins {distance} from the origin{height}, with {behind} behind it.{dropped}")
}

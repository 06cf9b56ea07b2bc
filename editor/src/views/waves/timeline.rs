//! The timeline: a ruler, the lanes and the charts, one above the other.

use egui::{Align2, CursorIcon, Id, PointerButton, Rect, Response, RichText, Role, Sense, Shape, Ui, pos2, vec2};
use egui::{Frame, Panel};

use super::charts::{GUTTER, Strip};
use super::overlay::Overlay;
use super::{Source, WaveEditor, charts, clock, forecast};
use crate::Cx;
use crate::theme::{CANVAS_FONT, Colours, GAP};
use crate::widgets::truncated;

const RULER: f32 = 20.0;

impl WaveEditor {
    /// Fills the rest of `ui`. Gives the time that the user moved the playhead to.
    pub(crate) fn show_timeline(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        source: &Source<'_>,
        overlay: Overlay<'_>,
    ) -> Option<f64> {
        let (colours, (_, whole)) = (Colours::of(ui), ui.allocate_space(ui.available_size()));
        let body = whole.with_min_x(whole.left() + GUTTER);
        let charts = if overlay.forecast.is_some() { 2.2 } else { 3.0 };
        let lanes = source.lanes.len() as f32;
        let lane = ((body.height() - RULER) / (lanes + 1.3 * charts)).min(44.0);
        let (ruler, rest) = body.split_top_bottom_at_y(body.top() + RULER);
        let (lanes, charts) = rest.split_top_bottom_at_y(rest.top() + lane * lanes);

        self.axis.range = body.x_range();
        // The axis holds still under a drag, up to and with the frame that lets go.
        if self.axis.follows && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            self.axis.fit(extent(source, overlay));
        }
        if let Some(playhead) = overlay.playhead.filter(|_| overlay.running) {
            self.axis.keep_in_view(playhead);
        }
        let [on_ruler, on_lanes, on_charts] =
            [(ruler, "Ruler"), (lanes, "Wave lanes"), (charts, "Charts")].map(|(rect, name)| surface(ui, rect, name));
        [&on_ruler, &on_lanes, &on_charts].into_iter().for_each(|response| self.axis.navigate(response));

        let painter = ui.painter_at(body);
        painter.rect_filled(rest, 0.0, colours.canvas);
        self.lanes.lay_out(cx, lanes, &self.axis, source, overlay.proposal);
        for (index, lane) in source.lanes.iter().enumerate() {
            let band = self.lanes.band(index);
            ui.painter().hline(whole.x_range(), band.min, (1.0, colours.line));
            truncated(
                ui,
                pos2(whole.left() + GAP, band.center()),
                GUTTER - GAP,
                RichText::new(lane.title()).size(12.5),
            );
        }
        self.axis.paint(&painter, ruler, body.bottom(), colours);
        match overlay.forecast {
            Some(arrivals) => forecast::show(ui, cx, &on_charts, Strip::new(ui, charts, &self.axis), source, arrivals),
            None => charts::show(ui, cx, &on_charts, &self.axis, source, overlay),
        }
        if let Some(end) = overlay.end.filter(|end| end.seconds.is_finite()) {
            let (x, colour) = (self.axis.x(end.seconds), if end.is_good { colours.good } else { colours.error });
            painter.rect_filled(rest.with_min_x(x.min(rest.right())), 0.0, colours.panel.gamma_multiply(0.55));
            painter.add(Shape::dashed_line(&[pos2(x, rest.top()), pos2(x, rest.bottom())], (1.0, colour), 4.0, 3.0));
            painter.text(pos2(x - 3.0, charts.top() + 2.0), Align2::RIGHT_TOP, end.word, CANVAS_FONT, colour);
        }
        self.paint_blocks(ui, cx, source, overlay.proposal);
        self.work_lanes(cx, &on_lanes, source);

        let playhead = overlay.playhead?;
        let scrubbed = [on_ruler, on_charts].into_iter().find_map(|response| {
            let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
            let held = ui.input(|input| input.pointer.button_down(PointerButton::Primary));
            response.interact_pointer_pos().filter(|_| held || response.clicked())
        });
        let scrubbed = scrubbed.map(|pointer| self.axis.time(body.x_range().clamp(pointer.x)).max(0.0));
        let playhead = scrubbed.unwrap_or(playhead);
        let x = self.axis.x(playhead);
        painter.vline(x, body.y_range(), (1.5, colours.text));
        let head = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 8.0)].map(|corner| pos2(x, body.top()) + corner);
        painter.add(Shape::convex_polygon(head.to_vec(), colours.text, egui::Stroke::NONE));
        let at = pos2(whole.left() + GAP, ruler.center().y);
        ui.painter().text(at, Align2::LEFT_CENTER, clock(playhead, true), egui::FontId::monospace(12.5), colours.text);
        scrubbed
    }
}

/// The time that a fitted axis must reach.
fn extent(source: &Source<'_>, overlay: Overlay<'_>) -> f64 {
    let (end, played) = (source.summary.timeline.end, overlay.end.map_or(0.0, |end| end.seconds));
    // A game that stalls until its time limit must not squeeze the waves into a corner.
    let end = overlay.limit.filter(|_| source.summary.goes_on).unwrap_or(end);
    (end + 8.0).max(if source.summary.waits { played } else { played.min(end * 1.5 + 60.0) })
}

fn surface(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, Id::unique(("timeline", name)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// The panel under a mission or an encounter. `height` suits a small window.
pub fn timeline_panel(ui: &mut Ui, height: f32, timeline: impl FnOnce(&mut Ui)) {
    let (room, frame) = (ui.available_height(), Frame::new().fill(Colours::of(ui).panel));
    let panel =
        Panel::bottom(ui.scope_id().with("timeline")).resizable(true).default_size(height * (room / 760.0).max(1.0));
    panel.size_range((height * 0.75).min(room * 0.6)..=room * 0.7).frame(frame).show(ui, |ui| {
        ui.take_available_space();
        timeline(ui);
    });
}

//! The rules that add to a recipe's graph, as plates under it: branches, joins, special rooms and props.

use egui::{Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, text::LayoutJob, vec2};
use locolib::level::{BranchRule, Recipe};
use locolib::problem::Path;

use crate::Place;
use crate::look::words;
use crate::widgets::{Icon, Scene, glyph};

/// A plate's size, in the graph's units.
pub const PLATE: Vec2 = vec2(214.0, 76.0);
/// The most rooms that the picture of a branch shows.
const MOST_DRAWN: u32 = 7;

pub struct Plate {
    /// The place of its rule, within the recipe.
    pub place: Path,
    /// In the graph's units.
    pub middle: Pos2,
    icon: Icon,
    lines: Vec<String>,
}

/// In rows under `graph`, which is around the nodes.
pub fn plates(recipe: &Recipe, graph: Rect) -> Vec<Plate> {
    let mut rules = Vec::new();
    for (index, rule) in recipe.branches.iter().enumerate() {
        let icon = if rule.rejoin.is_some() { Icon::Merge } else { Icon::Split };
        rules.push((Path::section("branches").index(index), icon, describe(rule)));
    }
    if let Some(joins) = &recipe.joins {
        let lines = vec!["Doors that meet".into(), format!("{} are joined", words::percent(joins.chance))];
        rules.push((Path::section("joins"), Icon::DoorOpen, lines));
    }
    let further = (0..recipe.specials.len()).map(|index| Path::section("specials").index(index));
    let places = recipe.special.iter().map(|_| Path::section("special")).chain(further);
    for (place, rule) in places.zip(recipe.special_rules()) {
        let lines = vec!["Special rooms".into(), words::list(rule.types.names()), words::special_odds(rule)];
        rules.push((place, Icon::Sparkles, lines));
    }
    for (name, rule) in &recipe.props {
        let lines = vec![name.clone(), words::props(rule), words::list(rule.assets.names())];
        rules.push((Path::section("props").key(name), Icon::Gem, lines));
    }
    let step = PLATE + vec2(14.0, 14.0);
    let columns = ((graph.width() / step.x) as usize).max(3).min(rules.len().max(1));
    let first = pos2(graph.center().x - step.x * (columns - 1) as f32 / 2.0, graph.min.y - 110.0);
    let plate = |(index, (place, icon, lines)): (usize, _)| {
        let middle = first + vec2((index % columns) as f32 * step.x, -((index / columns) as f32) * step.y);
        Plate { place, middle, icon, lines }
    };
    rules.into_iter().enumerate().map(plate).collect()
}

fn describe(rule: &BranchRule) -> Vec<String> {
    let from = if rule.from.is_empty() { "any room".into() } else { words::list(rule.from.iter().map(String::as_str)) };
    let mut parts = vec![format!("from {from}")];
    parts.extend(rule.depth.map(|depth| format!("at depth {}", words::range(depth))));
    parts.extend((!rule.end.is_empty()).then(|| format!("to {}", words::list(rule.end.names()))));
    parts.extend(rule.one_way.then(|| "one way".into()));
    vec![format!("{} of {}", words::branches(rule), words::rooms(rule.length)), parts.join(", ")]
}

impl Plate {
    pub fn rect(&self, scene: &Scene) -> Rect {
        let middle = scene.to_screen([f64::from(self.middle.x), f64::from(self.middle.y)]);
        Rect::from_center_size(middle, PLATE * scene.camera.zoom as f32)
    }

    pub fn branch<'a>(&self, recipe: &'a Recipe) -> Option<&'a BranchRule> {
        recipe.branches.get(self.place.index_at(1).filter(|_| self.place.key_at(0) == Some("branches"))?)
    }

    /// `ring` is its border's colour if it is selected or at fault.
    pub fn paint(&self, scene: &Scene, recipe: &Recipe, ring: Option<Color32>) {
        let (rect, colours, zoom) = (self.rect(scene), scene.colours, scene.camera.zoom as f32);
        let border = ring.map_or((1.0, colours.line), |ring| (2.0, ring));
        scene.painter.rect(rect, (7.0 * zoom).min(12.0), colours.panel, border, StrokeKind::Inside);
        let at = |x: f32, y: f32| rect.left_top() + vec2(x, y) * zoom;
        for (row, line) in self.lines.iter().enumerate().take(if zoom < 0.45 { 0 } else { 3 }) {
            let (text, size, colour) = match row {
                0 => (format!("{} {line}", glyph(self.icon)), 13.5, colours.text),
                _ => (line.clone(), 12.0, colours.weak),
            };
            let mut job = LayoutJob::simple_singleline(
                text,
                FontId::proportional((size * zoom).round().clamp(8.0, 28.0)),
                colour,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 16.0 * zoom);
            scene.painter.galley(at(10.0, 8.0 + 20.0 * row as f32), scene.painter.layout_job(job), colour);
        }
        if let Some(rule) = self.branch(recipe) {
            paint_branch(scene, rule, at(18.0, 59.0), zoom);
        }
    }
}

/// The room that it leaves, then its own: solid as far as the least length, and hollow beyond.
fn paint_branch(scene: &Scene, rule: &BranchRule, first: Pos2, zoom: f32) {
    let (colours, rooms) = (scene.colours, rule.length[1].min(MOST_DRAWN));
    let colour = if rule.rejoin.is_some() { colours.good } else { colours.accent };
    let at = |step: f32| first + vec2(22.0 * zoom * step, 0.0);
    let last = rooms + u32::from(rule.rejoin.is_some());
    scene.painter.line_segment([at(0.0), at(last as f32)], Stroke::new(1.5, colour));
    for step in 0..=last {
        let (fill, border) = match step {
            _ if step == 0 || step > rooms => (colours.weak, colours.weak),
            _ if step == rooms && !rule.end.is_empty() => (colours.special, colours.special),
            _ if step <= rule.length[0] => (colour, colour),
            _ => (colours.panel, colour),
        };
        let square = Rect::from_center_size(at(step as f32), Vec2::splat(11.0 * zoom));
        scene.painter.rect(square, 2.0, fill, (1.0, border), StrokeKind::Inside);
    }
    if rule.lock.is_some() {
        scene.painter.add(Shape::circle_filled(at(0.5), 4.0 * zoom, colours.key));
    }
}

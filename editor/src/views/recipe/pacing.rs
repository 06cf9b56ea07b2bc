//! The pacing rules, beside sequences that they give.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use locolib::Project;
use locolib::level::{Link, Pacing, Recipe, Streak};
use locolib::random::Random;
use locolib::rooms::Group;

use crate::Cx;
use crate::inspectors::level::rule_title;
use crate::theme::{Colours, MARGIN};
use crate::widgets::{Form, Icon, button, icon_button, swatch};

/// The side of a room's square, with the space after it.
const CELL: f32 = 17.0;
/// How many rooms the summary is taken over.
const SAMPLED: usize = 5000;

/// `seed` picks the sequences. It stays the same through an edit, so that only what the edit changes moves.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, seed: &mut u64) {
    if !super::is_level(cx) {
        return drop(ui.weak("The runs of a piece are paced by each level that uses it."));
    }
    let Some((name, recipe)) = cx.item().and_then(|name| cx.project.levels.get_key_value(name)) else { return };
    let (mut pacing, place) = (recipe.pacing.clone(), cx.item_place().field("pacing"));
    let rules = egui::Panel::left("rules").exact_size((ui.available_width() * 0.46).min(400.0)).resizable(false);
    let edit = rules.frame(egui::Frame::new().inner_margin(egui::Margin { right: MARGIN as i8, ..Default::default() }));
    let edit = edit.show(ui, |ui| {
        let form = |ui: &mut Ui| Form::show(ui, cx, place.clone(), |form| show_rules(form, &mut pacing));
        ScrollArea::vertical().auto_shrink(false).show(ui, form).inner
    });
    let runs = Course::all(cx.project, recipe);
    egui::Frame::new().inner_margin(vec2(MARGIN, 0.0)).show(ui, |ui| show_sequences(ui, &pacing, &runs, seed));
    if let Some(label) = edit.inner {
        let name = name.clone();
        cx.put(&label, move |project| &mut project.levels[&name].pacing, pacing);
    }
}

fn show_rules(form: &mut Form<'_, '_>, pacing: &mut Pacing) {
    form.ui.label("The odds that the next room is aggressive");
    let streaks = form.place.field("streaks");
    for (index, rule) in pacing.streaks.iter_mut().enumerate() {
        let tip = "The rule with the largest count that the streak reaches applies.";
        form.field("", &rule_title(rule), tip).at(streaks.index(index)).odds(&mut rule.aggressive);
    }
    let label = if pacing.streaks.is_empty() { "Always" } else { "Otherwise" };
    form.field("aggressive", label, "The odds when no rule applies.").odds(&mut pacing.aggressive);
    if button(form.ui, Icon::SlidersHorizontal, "Add or change rules").clicked() {
        form.cx.reveal(form.place.clone());
    }
}

/// What decides the groups along a link's run or a branch, besides the pacing.
struct Course {
    /// The group of the node that begins the streak.
    after: Group,
    /// The one group that its types have, if they do not have both.
    only: Option<Group>,
}

impl Course {
    fn all(project: &Project, recipe: &Recipe) -> Vec<Self> {
        let group = |name: &str| project.room_types.get(name).map(|room_type| room_type.group);
        let pieces = recipe.nodes.values().filter_map(|node| project.pieces.get(node.piece.as_ref()?));
        let graphs = pieces.map(|piece| (&piece.nodes, &piece.links));
        let runs = [(&recipe.nodes, &recipe.links)].into_iter().chain(graphs).flat_map(|(nodes, links)| {
            let from = |link: &Link| nodes.get(&link.from).map(|node| &node.room_type);
            links.iter().filter_map(move |link| Some((&link.run.as_ref()?.types, from(link))))
        });
        let branches = recipe.branches.iter().map(|rule| (&rule.types, rule.from.first()));
        let courses = runs.chain(branches).filter_map(|(types, from)| {
            let types = types.iter().filter(|&(_, &weight)| weight > 0.0);
            let mut groups = types.filter_map(|(name, _)| group(name));
            let first = groups.next()?;
            let after = from.and_then(|name| group(name)).unwrap_or(first);
            Some(Self { after, only: groups.all(|other| other == first).then_some(first) })
        });
        courses.collect()
    }

    /// Each room of the run, with the streak before it.
    fn sequence(&self, pacing: &Pacing, seed: u64) -> impl Iterator<Item = (Streak, Group)> {
        let (mut random, mut streak) = (Random::new(seed, "pacing strip"), Streak::new(self.after));
        std::iter::repeat_with(move || {
            let group = self.only.unwrap_or_else(|| pacing.draw(streak, &mut random));
            let before = streak;
            streak = before.then(group);
            (before, group)
        })
    }
}

fn show_sequences(ui: &mut Ui, pacing: &Pacing, runs: &[Course], seed: &mut u64) {
    if runs.is_empty() {
        ui.weak("No link of this level has a run of rooms to pace.");
        return;
    }
    let (colours, each) = (Colours::of(ui), SAMPLED.div_ceil(runs.len()));
    let sampled = runs.iter().zip(0..).flat_map(|(run, seed)| run.sequence(pacing, seed).take(each));
    let aggressive = sampled.filter(|&(_, group)| group == Group::Aggressive).count();
    let share = (aggressive as f64 / (each * runs.len()) as f64 * 100.0).round();
    ui.horizontal(|ui| {
        swatch(ui, colours.passive);
        ui.label(format!("{}% passive", 100.0 - share));
        swatch(ui, colours.aggressive);
        ui.label(format!("{share}% aggressive"));
        ui.weak("Each row is a run.");
        *seed += u64::from(icon_button(ui, Icon::Dices, "Draw other runs").clicked());
    });

    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    for row in 0..(rect.height() / (CELL + 4.0)) as u64 {
        let run = &runs[row as usize % runs.len()];
        for (column, (streak, group)) in
            run.sequence(pacing, *seed * 1000 + row).take((rect.width() / CELL) as usize).enumerate()
        {
            let corner = rect.min + vec2(column as f32 * CELL, row as f32 * (CELL + 4.0));
            let cell = Rect::from_min_size(corner, vec2(CELL - 2.0, CELL - 2.0));
            // Calm rooms are low and fights are tall, so that the rhythm reads without colour.
            let bar = if group == Group::Passive { cell.with_min_y(cell.center().y) } else { cell };
            ui.painter().rect_filled(bar, 2.0, colours.group(group));
            if response.hover_pos().is_some_and(|pointer| cell.expand(1.0).contains(pointer)) {
                let rule =
                    pacing.rule(streak).map_or("No rule applies".to_owned(), |rule| rule_title(&pacing.streaks[rule]));
                let text = match run.only {
                    Some(group) => format!("This run has only {} types, so pacing has no say.", group.name()),
                    None => format!("Room {}. {rule}: {:.0}% aggressive.", column + 1, pacing.odds(streak) * 100.0),
                };
                response.clone().on_hover_text_at_pointer(text);
            }
        }
    }
}

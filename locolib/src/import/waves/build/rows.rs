//! Reads each row, and joins those whose enemies arrive together.

use std::collections::HashMap;

use super::cast::{Cast, Casting};
use super::gaps::Gaps;
use super::notes::Notes;
use super::settings::{Group, Settings};
use super::sift::{self, Kind, Totals};
use super::timing::stated_groups;
use crate::import::ImportError;
use crate::import::waves::enemies::Enemies;
use crate::import::waves::map::evidence::varies_within_a_wave;
use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning::{self, *};
use crate::import::waves::options::{Groups, WaveOptions};
use crate::import::waves::read::table::Line;
use crate::import::waves::refusal::{Doubt, Refusal};
use crate::waves::{self, Spawn, WaveSide};

pub(super) fn read<'l>(
    layout: &Layout,
    lines: impl Iterator<Item = Line<'l>> + Clone,
    enemies: &mut Enemies,
    options: &WaveOptions,
    notes: &mut Notes,
) -> Result<Vec<Group>, Refusal> {
    let settings = Settings::new(layout, lines.clone(), options);
    let casting = Casting::new(layout, enemies, settings.numbers);
    let (groups, label, by_moment, totals) = Default::default();
    let is_in_order = settings.is_in_order(lines.clone());
    let differ = |meaning| layout.with(meaning).any(|column| varies_within_a_wave(layout, column));
    let mut reader = Reader {
        layout,
        settings,
        casting,
        notes,
        groups,
        last: None,
        label,
        by_moment,
        is_in_order,
        caps_differ: differ(&Cap),
        chances_differ: differ(&Chance),
        is_in_turn: !layout.has_times() && stated_groups(layout, options) == Some(Groups::InTurn),
        gaps: Gaps::new(layout),
        totals,
    };
    let mut refusal = Refusal::default();
    let faulty = lines.filter_map(|line| Some(reader.line(line).err()?.within(layout.table.place(line))));
    for Refusal(mut doubts) in faulty.take(ImportError::MAX_FAULTS) {
        // One doubt is enough for all the rows that raise it.
        let is_like = |own: &Doubt, other: &Doubt| {
            if own.answers.is_empty() { own == other } else { other.fault.message == own.fault.message }
        };
        doubts.retain(|own| !refusal.0.iter().any(|other| is_like(own, other)));
        refusal.add(Refusal(doubts));
    }
    refusal.check()?;
    for Group { wave, number, .. } in &mut reader.groups {
        reader.casting.finish(wave, reader.notes).map_err(|refusal| refusal.within(format_args!("row {number}")))?;
    }
    Ok(reader.groups)
}

struct Reader<'a, 'e> {
    layout: &'a Layout<'a>,
    settings: Settings<'a>,
    casting: Casting<'a, 'e>,
    notes: &'a mut Notes,
    groups: Vec<Group>,
    /// The group that the row above belongs to, and the label of that row.
    last: Option<usize>,
    label: String,
    /// Where rows may come in any order: the group that each time and side has so far.
    by_moment: HashMap<(u64, Option<WaveSide>), usize>,
    /// Whether no row goes back in time, so that earlier moments can be forgotten.
    is_in_order: bool,
    /// Whether the rows of some wave have different caps, so that a cap is no whole wave's.
    caps_differ: bool,
    chances_differ: bool,
    /// Whether each group waits for the one above, so that none can join an earlier one, or share its delay.
    is_in_turn: bool,
    gaps: Option<Gaps>,
    totals: Totals,
}

impl Reader<'_, '_> {
    fn line(&mut self, line: Line) -> Result<(), Refusal> {
        let (layout, is_export) = (self.layout, self.layout.table.is_export);
        match sift::kind(layout, line.cells) {
            Kind::Nothing => return Ok(()),
            Kind::Data if !self.totals.are_in(layout, line.cells) => sift::check_width(layout, line.cells)?,
            Kind::Remark | Kind::Data => {
                self.notes.on_row(line.number, "skipped as a title, a comment or a total");
                return Ok(());
            }
        }
        if layout.table.source.hidden_rows.binary_search(&line.number).is_ok() {
            self.notes.on_row(line.number, "hidden in the workbook, and imported all the same");
        }
        let label = layout.with(&Wave).map(|column| line.cells.get(column.index)).collect::<Vec<_>>().join(" ");
        let label = label.trim();
        let may_continue =
            if label.is_empty() { layout.has(&Wave) || self.settings.is_blank(line) } else { label == self.label };
        // A row that has no label is of the wave above, unless it gives a gap of its own.
        if !label.is_empty() || layout.has(&Gap) {
            self.label = label.into();
        }
        let is_off = sift::is_switched_off(layout, line.cells)?;
        let mut cast =
            if is_off { Cast { is_one: true, ..Cast::default() } } else { self.casting.read(line, self.notes)? };
        let continued =
            self.last.filter(|_| cast.is_one && may_continue && line.fresh == 0 && self.settings.lacks_time(line));
        if continued.is_some() && label.is_empty() {
            self.notes.on_row(line.number, "joined to the wave above, for want of a time");
        }
        let mut own = self.settings.read(line, continued.map(|above| &self.groups[above]))?;
        if let Some(gaps) = self.gaps.as_mut().filter(|_| continued.is_none() && own.wave.after == waves::After::Start)
        {
            own.wave.at = gaps.time(line, label, own.wave.at);
        }
        let group = Group { label: self.label.as_str().into(), number: line.number, ..own };
        if cast.spawns.is_empty()
            && cast.pool.is_empty()
            && (group.wave.draw.is_none() || self.casting.is_pooled || is_off)
            && !is_export
        {
            self.notes
                .on_row(line.number, if is_off { "skipped, as switched off" } else { "skipped, for want of enemies" });
            // Its time passes all the same, and the next row may share it.
            let is_a_wait = self.is_in_turn && group.waits.own_delay + group.waits.group_pause > 0.0;
            if is_a_wait || layout.has_times() && line.fresh == 0 {
                self.last = Some(self.groups.len());
            }
            self.groups.push(Group { wave: waves::Wave { draw: None, repeats: 0, ..group.wave }, ..group });
            return Ok(());
        }
        // One that is named beside a stream, such as its boss, comes once.
        let is_once = |spawn: &mut Spawn| self.casting.is_pooled || cast.bosses.contains(&spawn.enemy);
        let spawns: Vec<_> = cast.spawns.extract_if(.., |spawn| group.wave.every > 0.0 && is_once(spawn)).collect();
        if !spawns.is_empty() {
            let wave = waves::Wave { spawns, every: 0.0, draw: None, ..group.wave.clone() };
            self.groups.push(Group { wave, label: group.label.clone(), ..group });
        }
        let index = self.joined(line, &group, &cast, continued.is_some()).unwrap_or(self.groups.len());
        if index == self.groups.len() {
            if cast.is_one && !layout.has(&After) {
                if self.is_in_order {
                    self.by_moment.retain(|&(moment, _), _| moment == group.wave.at.to_bits());
                }
                self.by_moment.insert((group.wave.at.to_bits(), group.wave.side), index);
            }
            if group.wave.side.is_none() && layout.has(&Side) && !is_export {
                self.notes.on_row(line.number, "on both sides, for want of a side");
            }
            self.groups.push(group);
        }
        self.add(index, cast);
        self.last = Some(index);
        Ok(())
    }

    /// The earlier group that a row's enemies belong to, if there is one.
    fn joined(&self, line: Line, group: &Group, cast: &Cast, is_continued: bool) -> Option<usize> {
        let (layout, wave) = (self.layout, &group.wave);
        let is_alike = |&index: &usize| {
            let other = &self.groups[index];
            (group.label == other.label || group.label.is_empty()) && other.settings() == group.settings()
        };
        // Whether the row gives it, rather than the list that the row lies in.
        let has_own = |meaning: Meaning| {
            layout.with(&meaning).any(|column| column.depth >= line.fresh && !line.cells.get(column.index).is_empty())
        };
        let is_item = line.fresh > layout.table.top();
        // Rows that each have a pace, a wait, a cap or a chance stay apart. A spacing for a whole list makes one stream of it.
        let is_apart = wave.spacing > 0.0 && (has_own(Spacing) || has_own(Rate))
            || wave.every == 0.0 && (has_own(Duration) || has_own(Until))
            || (is_item && !layout.has_times() || self.is_in_turn) && group.waits.own_delay > 0.0
            || group.waits.group_pause > 0.0
            || self.is_in_turn && wave.repeats > 0 && has_own(Repeats)
            || (is_item || self.chances_differ) && wave.chance < 1.0 && has_own(Chance)
            || (is_item || self.caps_differ) && wave.cap.is_some() && has_own(Cap);
        if is_apart && !layout.table.is_export && !self.casting.is_pooled {
            None
        } else if is_item || is_continued {
            let is_one_draw = !cast.pool.is_empty() && layout.with(&Budget).any(|budget| budget.depth < line.fresh);
            self.last.filter(|last| is_alike(last) || is_one_draw && self.groups[*last].label == group.label)
        } else if !cast.is_one || group.label.is_empty() && (wave.after != waves::After::Start || !layout.has_times()) {
            None
        } else {
            let earlier = self.by_moment.get(&(wave.at.to_bits(), wave.side)).copied().filter(|_| !self.is_in_turn);
            [self.last, earlier].into_iter().flatten().find(is_alike)
        }
    }

    fn add(&mut self, index: usize, cast: Cast) {
        let (wave, is_export) = (&mut self.groups[index].wave, self.layout.table.is_export);
        for (enemy, weight) in cast.pool {
            *wave.draw.get_or_insert_default().pool.entry(enemy).or_default() += weight;
        }
        if wave.spawns.is_empty() {
            wave.spawns.reserve_exact(cast.spawns.len());
        }
        for spawn in cast.spawns.into_iter().filter(|spawn| spawn.most() > 0 || is_export) {
            let is_more = |last: &&mut Spawn| last.enemy == spawn.enemy && last.up_to.or(spawn.up_to).is_none();
            match wave.spawns.last_mut().filter(|last| !is_export && is_more(last)) {
                Some(last) => last.count = last.count.saturating_add(spawn.count),
                None => wave.spawns.push(spawn),
            }
        }
    }
}

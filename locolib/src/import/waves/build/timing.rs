//! Settles when each group comes: at its time, when the wave before is over, or once that is cleared.

use std::collections::{HashMap, HashSet};

use super::notes::Notes;
use super::settings::{Group, sum};
use crate::import::Fault;
use crate::import::waves::map::layout::{Layout, Mapped};
use crate::import::waves::meaning::Meaning::{self, Delay, Gap, GroupPause, Lasts, Time};
use crate::import::waves::options::{Choice, Groups, Times, WaveOptions};
use crate::import::waves::read::table::Origin;
use crate::import::waves::refusal::Refusal;
use crate::import::waves::unit::Unit;
use crate::import::words::key;
use crate::rounding::rounded;
use crate::waves::{After, Wave};

pub(super) fn arrange(
    groups: &mut Vec<Group>,
    layout: &Layout,
    options: &WaveOptions,
    notes: &mut Notes,
) -> Result<(), Refusal> {
    let has_only_ends = layout.has(&Meaning::Until) && !layout.has_times();
    if has_only_ends {
        join_ends(groups);
    }
    groups.iter_mut().for_each(|group| group.wave.at = sum(group.wave.at, group.waits.delay));
    if layout.table.is_export {
        return Ok(());
    }
    fill_spans(groups, layout);
    if has_only_ends
        || [Meaning::After, Meaning::WaitFor, Meaning::Event, Gap].iter().any(|meaning| layout.has(meaning))
    {
        return Ok(());
    }
    rank(groups);
    let filled: HashSet<_> = groups.iter().filter(|group| !group.is_empty()).map(|group| group.rank).collect();
    groups.retain(|own| {
        !own.is_empty() || !filled.contains(&own.rank) || own.waits.own_delay + own.waits.group_pause > 0.0
    });
    let times = match options.times {
        Some(times) => times,
        None if layout.has_times() => times_by_sight(groups, layout)?,
        None => Times::Wave,
    };
    if times == Times::Start && layout.has_times() {
        if layout.has(&Meaning::Pause) {
            notes.on_table("its times count from the start, so its pauses are left out");
        }
        return Ok(());
    }
    groups.sort_by_cached_key(|group| group.rank);
    let is_several = groups.chunk_by(is_one_wave).any(|wave| wave.len() > 1 && filled.contains(&wave[0].rank));
    if !layout.has_times() && is_several {
        match stated_groups(layout, options).map_or_else(|| groups_by_sight(groups, layout), Ok)? {
            Groups::Together => notes.on_table("the groups of a wave come together, not in turn"),
            Groups::InTurn => groups.chunk_by_mut(is_one_wave).for_each(put_in_turn),
        }
    }
    if layout.has(&Lasts) {
        follow_the_clock(groups);
    } else if times == Times::Wave && groups.chunk_by(is_one_wave).nth(1).is_some() {
        notes.on_table(match layout.has_times() {
            true => "its times begin again with each wave, so they count from when the wave before is cleared",
            false => "it has no times, so each wave comes once the one before is cleared",
        });
        chain(groups, is_several);
    }
    Ok(())
}

/// Those that wait for others follow by themselves.
pub(super) fn put_off(groups: &mut [Group], seconds: f64) {
    let is_on_the_clock = |wave: &Wave| wave.after == After::Start && wave.wait_for.is_empty() && wave.event.is_empty();
    groups.iter_mut().filter(|own| is_on_the_clock(&own.wave)).for_each(|own| own.wave.at = sum(own.wave.at, seconds));
}

fn is_one_wave(a: &Group, b: &Group) -> bool {
    a.rank == b.rank
}

/// Waves are in the order of their numbers, if all have one, and else in that of the table.
fn rank(groups: &mut [Group]) {
    let (mut ranks, are_numbered) = (HashMap::new(), groups.iter().all(|group| group.label.parse::<u64>().is_ok()));
    for Group { label, number, rank, .. } in groups {
        // Without a label, each row of the file is a wave. Within a row, it comes before those that have one.
        let (row, known) = ((*number as u64) << u32::BITS, ranks.len() as u64);
        *rank = match label.parse() {
            Ok(own) if are_numbered => own,
            _ if label.is_empty() => row,
            _ => *ranks.entry(&**label).or_insert(row + known + 1),
        };
    }
}

/// Rows that say only when they end begin at the end before theirs.
fn join_ends(groups: &mut [Group]) {
    let mut ends: Vec<_> = groups.iter().map(|group| group.waits.duration).collect();
    ends.sort_by(f64::total_cmp);
    for Group { wave, waits, .. } in groups {
        wave.at = ends[..ends.partition_point(|&end| end < waits.duration)].last().copied().unwrap_or(0.0);
        waits.duration = rounded(waits.duration - wave.at);
    }
}

fn size(wave: &Wave) -> f64 {
    wave.size() as f64 + wave.draw.as_ref().map_or(0.0, |draw| draw.budget)
}

/// A row that repeats does so until it ends or, if it has no end, until a later row begins. One that has an end and
/// no pace is spread over its time.
fn fill_spans(groups: &mut [Group], layout: &Layout) {
    let is_open = layout.pulse().is_some() && !layout.has(&Meaning::Repeats) && !layout.has(&Meaning::Endless);
    let mut starts: Vec<_> = groups.iter().filter(|_| is_open && layout.has(&Time)).map(|own| own.wave.at).collect();
    starts.sort_by(f64::total_cmp);
    let begins_within = layout.with(&Lasts).any(|lasts| layout.with(&Time).any(|time| time.depth > lasts.depth));
    for Group { wave, waits, .. } in groups {
        let until_over = waits.lasts - if begins_within { wave.at } else { 0.0 };
        let until_next = starts.get(starts.partition_point(|&start| start <= wave.at)).map(|next| next - wave.at);
        if wave.every > 0.0 && is_open {
            match [waits.duration, until_over].into_iter().find(|&span| span > 0.0).or(until_next) {
                Some(span) => wave.repeats = (libm::ceil(span / wave.every - 1e-3) as u32).saturating_sub(1),
                None => wave.endless = !starts.is_empty(),
            }
        } else if wave.spacing == 0.0 && waits.duration > 0.0 && size(wave) > 0.0 {
            wave.spacing = rounded(waits.duration / size(wave));
        }
    }
}

fn times_by_sight(groups: &[Group], layout: &Layout) -> Result<Times, Refusal> {
    let (Some(label), Some(time)) = (layout.with(&Meaning::Wave).next(), layout.with(&Time).next()) else {
        return Ok(Times::Start);
    };
    let mut times: Vec<_> = groups.iter().map(|group| (group.rank, group.wave.at)).collect();
    times.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let spans: Vec<_> = times.chunk_by(|a, b| a.0 == b.0).map(|wave| (wave[0].1, wave[wave.len() - 1].1)).collect();
    let steps = |test: fn(&[(f64, f64)]) -> bool| spans.windows(2).filter(|pair| test(pair)).count();
    let (rises, falls, all) = (steps(|two| two[1].0 > two[0].0), steps(|two| two[1].0 < two[0].0), steps(|_| true));
    let is_spread = spans.iter().any(|(least, most)| least < most);
    // A list of waves with a time each may be in any order.
    let is_list = label.origin != Origin::Field && time.depth <= label.depth;
    if rises == all
        || is_list && rises + falls > 0
        || falls == 0 && (rises * 2 > all || !is_spread && all == 1 && spans[0].0 > 0.0)
    {
        Ok(Times::Start)
    } else if spans.iter().all(|span| span.0 == 0.0)
        || is_spread && rises * 2 <= all && steps(|two| two[1].0 < two[0].1) * 2 > all
    {
        Ok(Times::Wave)
    } else {
        let remedy = "say whether times count from the `start`, or from the `wave` before being cleared";
        let fault = Fault::new("its times do not rise from wave to wave", remedy);
        // Nobody waits for minutes once a wave is cleared.
        let mut answers = [Times::Wave, Times::Start].map(Choice::Times);
        answers.rotate_left(usize::from(spans.iter().any(|span| span.0 >= 120.0)));
        Err(Refusal::doubt(fault, answers).within(format_args!("column {}", time.label())))
    }
}

/// How the groups of a wave follow each other, if the options or the headings say so.
pub(super) fn stated_groups(layout: &Layout, options: &WaveOptions) -> Option<Groups> {
    let is_in_turn = layout.has(&GroupPause) || own_delays(layout).is_some_and(|own| own.words.has("prev previous"));
    options.groups.or(is_in_turn.then_some(Groups::InTurn))
}

fn own_delays<'a>(layout: &'a Layout) -> Option<&'a Mapped<'a>> {
    layout.with(&Delay).find(|own| Some(own.depth) == layout.enemy_depth())
}

/// Most games play a wave's groups in turn. Offsets, rates and a limit of time are signs against that. So are
/// milliseconds, in which web games set a timer for each group.
fn groups_by_sight(groups: &[Group], layout: &Layout) -> Result<Groups, Refusal> {
    let pairs = || groups.chunk_by(is_one_wave).flat_map(|wave| wave.windows(2)).map(|two| (&two[0], &two[1]));
    let waits = groups.iter().any(|group| group.waits.own_delay > 0.0);
    // Offsets go on rising through a wave, where waits stay alike.
    let falls = pairs().filter(|(above, own)| above.wave.at > own.wave.at).count();
    let several = || groups.chunk_by(is_one_wave).filter(|wave| wave.len() > 1);
    let rising = several().filter(|wave| wave[usize::from(wave.len() > 2)].wave.at < wave[wave.len() - 1].wave.at);
    let are_offsets = waits && falls * 4 <= pairs().count() && rising.count() * 2 > several().count();
    let says_start = own_delays(layout).is_some_and(|own| own.words.has("start offset initial"));
    if !waits && groups.iter().all(|group| group.wave.spacing == 0.0) {
        return Ok(Groups::Together);
    }
    let is_timed = [Lasts, Meaning::Duration, Meaning::Rate].iter().any(|meaning| layout.has(meaning))
        || layout.with(&Meaning::Spacing).any(|column| column.unit == Some(Unit::Milliseconds));
    let is_one_pace = pairs().all(|(above, own)| above.wave.spacing == own.wave.spacing);
    let answers = match are_offsets || says_start || is_timed && !is_one_pace {
        true => [Groups::Together, Groups::InTurn],
        false => [Groups::InTurn, Groups::Together],
    };
    let remedy = "say whether groups come `together` or `in-turn`";
    let fault = Fault::new("nothing says how the groups of a wave follow each other", remedy);
    Err(Refusal::doubt(fault, answers.map(Choice::Groups)))
}

/// Each group begins one spacing after the last enemy of the one before, and after its own delay.
fn put_in_turn(groups: &mut [Group]) {
    for index in 1..groups.len() {
        let Group { wave: above, waits, .. } = &groups[index - 1];
        let span = f64::from(above.repeats) * above.every + size(above) * above.spacing;
        let end = sum(above.at, rounded(span + waits.group_pause));
        groups[index].wave.at = sum(end, groups[index].waits.own_delay);
    }
}

fn longest(wave: &[Group], time: fn(&Group) -> f64) -> f64 {
    wave.iter().map(time).fold(0.0, f64::max)
}

/// Makes each wave begin when the time of the one before is up.
fn follow_the_clock(groups: &mut [Group]) {
    let mut clock = 0.0;
    for wave in groups.chunk_by_mut(is_one_wave) {
        wave.iter_mut().for_each(|group| group.wave.at = sum(group.wave.at, clock));
        clock =
            sum(clock, longest(wave, |Group { waits, .. }| waits.delay - waits.own_delay + waits.lasts + waits.pause));
    }
}

/// Makes each wave wait until the one before is cleared. That takes names where a wave has several groups.
fn chain(groups: &mut [Group], needs_names: bool) {
    let mut before = None::<(String, f64)>;
    for (number, wave) in (1..).zip(groups.chunk_by_mut(is_one_wave)) {
        let pause = longest(wave, |group| group.waits.pause);
        if wave.iter().all(Group::is_empty) {
            before.iter_mut().for_each(|(_, wait)| *wait = sum(*wait, wave[0].wave.at + pause));
            continue;
        }
        let label = &*wave[0].label;
        let name = if key(label).contains(char::is_alphabetic) { label.into() } else { format!("wave_{number}") };
        for Group { wave, .. } in &mut *wave {
            match &before {
                Some((name, _)) if needs_names => wave.wait_for = vec![name.clone()],
                Some(_) => wave.after = After::PreviousCleared,
                None => {}
            }
            wave.at = sum(wave.at, before.as_ref().map_or(0.0, |before| before.1));
            if needs_names {
                wave.name.clone_from(&name);
            }
        }
        before = Some((name, pause));
    }
}

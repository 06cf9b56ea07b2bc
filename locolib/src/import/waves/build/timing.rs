//! Settles when each group comes: at its time, or once the wave before is cleared.

use indexmap::IndexMap;

use super::group::Group;
use super::notes::Notes;
use super::settings::sum;
use crate::import::Fault;
use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::{Choice, Groups, Times, WaveOptions};
use crate::import::waves::read::table::Origin;
use crate::import::waves::refusal::Refusal;
use crate::import::words::key;
use crate::waves::After;

pub(super) fn arrange(
    groups: &mut Vec<Group>,
    layout: &Layout,
    options: &WaveOptions,
    notes: &mut Notes,
) -> Result<(), Refusal> {
    if layout.has(&Meaning::Gap) && !layout.has(&Meaning::Time) {
        add_gaps(groups);
    }
    for group in groups.iter_mut() {
        group.wave.at = sum(group.wave.at, group.waits.delay);
        repeat_to_its_end(group)?;
    }
    let has_own_waits =
        [Meaning::After, Meaning::WaitFor, Meaning::Event, Meaning::Gap].iter().any(|meaning| layout.has(meaning));
    if has_own_waits || layout.is_export {
        return Ok(());
    }
    let waves = by_label(groups);
    let times = match options.times {
        Some(times) => times,
        None if layout.has_times() => times_by_sight(groups, &waves, layout)?,
        None => Times::Wave,
    };
    if !layout.has_times() && waves.iter().any(|wave| wave.len() > 1) {
        match options.groups.map_or_else(|| groups_by_sight(groups, &waves, layout), Ok)? {
            Groups::Together => notes.on_table("the groups of a wave come together, not in turn"),
            Groups::InTurn => waves.iter().for_each(|wave| put_in_turn(groups, wave, layout)),
        }
    }
    if times == Times::Wave && waves.len() > 1 {
        notes.on_table(match layout.has_times() {
            true => "its times begin again with each wave, so they count from when the wave before is cleared",
            false => "it has no times, so each wave comes once the one before is cleared",
        });
        chain(groups, &waves);
    } else if layout.has(&Meaning::Pause) && waves.len() > 1 {
        notes.on_table("its times count from the start, so its pauses are left out");
    }
    Ok(())
}

/// The rows of one wave share their gap.
fn add_gaps(groups: &mut [Group]) {
    let (mut clock, mut label) = (0.0, "");
    for Group { wave, label: own, .. } in groups.iter_mut().filter(|group| group.wave.after == After::Start) {
        if own.is_empty() || std::mem::replace(&mut label, own) != own {
            clock = sum(clock, wave.at);
        }
        wave.at = clock;
    }
}

fn repeat_to_its_end(Group { wave, waits, number, .. }: &mut Group) -> Result<(), Fault> {
    let Some(span) = waits.until.map(|end| end - wave.at).or(waits.duration) else { return Ok(()) };
    if span < 0.0 {
        let fault = Fault::new("it ends before it begins", "make the times count up from the start");
        return Err(fault.within(format_args!("row {number}")));
    }
    if wave.every > 0.0 {
        wave.repeats = (libm::ceil(span / wave.every - 1e-9) as u32).saturating_sub(1);
    }
    Ok(())
}

/// The groups of each wave. Waves are in the order of their numbers, if all have one, and else in that of the table.
fn by_label(groups: &[Group]) -> Vec<Vec<usize>> {
    let mut waves: IndexMap<(&str, usize), Vec<usize>> = IndexMap::new();
    for (index, group) in groups.iter().enumerate() {
        // Without a label, each row of the file is a wave.
        waves.entry((&group.label, if group.label.is_empty() { group.number } else { 0 })).or_default().push(index);
    }
    if waves.keys().all(|(label, _)| label.parse::<u64>().is_ok()) {
        waves.sort_by_cached_key(|(label, _), _| label.parse::<u64>().ok());
    }
    waves.into_values().collect()
}

fn times_by_sight(groups: &[Group], waves: &[Vec<usize>], layout: &Layout) -> Result<Times, Refusal> {
    let (Some(label), Some(time)) = (layout.with(&Meaning::Wave).next(), layout.with(&Meaning::Time).next()) else {
        return Ok(Times::Start);
    };
    let times = |wave: &Vec<usize>| {
        wave.iter()
            .map(|&index| groups[index].wave.at)
            .fold((f64::MAX, 0.0f64), |(least, most), own| (least.min(own), most.max(own)))
    };
    let spans: Vec<_> = waves.iter().map(times).collect();
    let steps = |test: fn(f64, f64) -> bool| spans.windows(2).filter(|pair| test(pair[0].0, pair[1].0)).count();
    let (rises, falls, all) =
        (steps(|above, own| own > above), steps(|above, own| own < above), spans.len().saturating_sub(1));
    let is_spread = spans.iter().any(|(least, most)| least < most);
    // A list of waves with a time each may be in any order.
    let is_list = label.origin != Origin::Field && time.depth <= label.depth;
    // Each wave begins about when the first does, and long before the last has ended.
    let overlaps = spans.windows(2).filter(|pair| pair[1].0 < pair[0].1).count();
    if rises == all
        || is_list && rises + falls > 0
        || falls == 0 && (rises * 2 > all || !is_spread && all == 1 && spans[0].0 > 0.0)
    {
        Ok(Times::Start)
    } else if spans.iter().all(|span| span.0 == 0.0) || is_spread && rises * 2 <= all && overlaps * 2 > all {
        Ok(Times::Wave)
    } else {
        let message = "its times do not rise from wave to wave";
        let fault =
            Fault::new(message, "say whether times count from the `start`, or from the `wave` before being cleared");
        Err(Refusal::doubt(fault.within(format_args!("column {}", time.label())), Choice::Times(Times::Wave)))
    }
}

/// Rows run side by side, as they do at one time. The items of a list are as often a sequence.
fn groups_by_sight(groups: &[Group], waves: &[Vec<usize>], layout: &Layout) -> Result<Groups, Refusal> {
    let pairs = || waves.iter().flat_map(|wave| wave.windows(2)).map(|pair| (&groups[pair[0]], &groups[pair[1]]));
    let depth = layout.enemy_depth().unwrap_or(0);
    let has_delays = layout.with(&Meaning::Delay).any(|delay| delay.depth == depth);
    let mostly_rise =
        has_delays && pairs().filter(|(above, own)| above.wave.at < own.wave.at).count() * 2 > pairs().count();
    let are_offsets = mostly_rise && pairs().all(|(above, own)| above.wave.at <= own.wave.at);
    let comes_again = waves.iter().any(|wave| {
        let mut seen = std::collections::HashSet::new();
        !wave
            .iter()
            .map(|&index| &groups[index].wave)
            .all(|wave| seen.insert((wave.enemies().next(), &wave.lanes, wave.side)))
    });
    let is_spaced = groups.iter().any(|group| group.wave.spacing > 0.0);
    if are_offsets
        || !is_spaced && (!has_delays || groups.iter().all(|group| group.waits.delay == 0.0))
        || depth == 0 && !comes_again
    {
        return Ok(Groups::Together);
    }
    let parts_ways =
        pairs().any(|(above, own)| (&above.wave.lanes, above.wave.side) != (&own.wave.lanes, own.wave.side));
    let fault = Fault::new(
        "nothing says how the groups of a wave follow each other",
        "say whether groups come `together` or `in-turn`",
    );
    Err(Refusal::doubt(
        fault,
        Choice::Groups(if parts_ways || mostly_rise { Groups::Together } else { Groups::InTurn }),
    ))
}

/// Each group begins one spacing after the last enemy of the one before, and after its own delay.
fn put_in_turn(groups: &mut [Group], wave: &[usize], layout: &Layout) {
    // A delay of the whole wave is in every group's time, and is waited once.
    let is_shared = layout.with(&Meaning::Delay).all(|delay| Some(delay.depth) < layout.enemy_depth());
    for pair in wave.windows(2) {
        let above = &groups[pair[0]].wave;
        let size = above.size() as f64 + above.draw.as_ref().map_or(0.0, |draw| draw.budget);
        let end = sum(above.at, crate::rounding::rounded(size * above.spacing));
        let own = &mut groups[pair[1]].wave;
        own.at = if is_shared { end } else { sum(end, own.at) };
    }
}

/// Makes each wave wait for the one before.
fn chain(groups: &mut Vec<Group>, waves: &[Vec<usize>]) {
    let needs_names = waves.iter().any(|wave| wave.len() > 1);
    let (mut old, mut before) = (std::mem::take(groups), None::<(String, f64)>);
    for (number, wave) in (1..).zip(waves) {
        let label = &old[wave[0]].label;
        let name = if key(label).contains(char::is_alphabetic) { label.clone() } else { format!("wave_{number}") };
        let pause = wave.iter().map(|&index| old[index].waits.pause).fold(0.0, f64::max);
        for &index in wave {
            let mut group = std::mem::take(&mut old[index]);
            match &before {
                Some((name, _)) if needs_names => group.wave.wait_for = vec![name.clone()],
                Some(_) => group.wave.after = After::PreviousCleared,
                None => {}
            }
            group.wave.at = sum(group.wave.at, before.as_ref().map_or(0.0, |before| before.1));
            if needs_names {
                group.wave.name.clone_from(&name);
            }
            groups.push(group);
        }
        before = Some((name, pause));
    }
}

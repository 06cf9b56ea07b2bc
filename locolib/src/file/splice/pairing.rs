//! Finds which entry of the source each new entry continues.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use smallvec::SmallVec;

use super::Group;
use crate::file::Syntax;
use crate::file::spans::Span;

/// One entry of the result. The numbers are indices of entries.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// An entry of the source that only states a default.
    Kept(usize),
    /// An entry of the source that lives on, perhaps under another name. It has no `old` if it stated a default.
    Changed { source: usize, old: Option<usize>, new: usize },
    /// A new entry.
    Added(usize),
    /// An entry of the source that is gone.
    Removed(usize),
}

/// The entries of the result, in order.
pub(super) fn slots(source: &Group, old: &Group, new: &Group, syntax: Syntax) -> Vec<Slot> {
    let keyed = [source, new].iter().any(|group| group.entries.first().is_some_and(|entry| !entry.key.is_empty()));
    let (source_count, new_count) = (source.entries.len(), new.entries.len());
    let (old_of_source, mut source_of_new): (Vec<_>, Vec<_>) = if keyed {
        (by_name(source, old, syntax), by_name(new, source, syntax))
    } else {
        let aligned = source_count == old.entries.len();
        ((0..source_count).map(|index| aligned.then_some(index)).collect(), vec![None; new_count])
    };
    let mut free: Vec<Option<Span>> = old_of_source.iter().map(|index| index.map(|index| old.child(index))).collect();
    for &index in source_of_new.iter().flatten() {
        free[index] = None;
    }
    // JSON does not tell a map from a struct, where one field that goes and one that comes are no rename.
    let is_map = syntax == Syntax::Ron && source.span.bracket() == Some(b'{');
    if !keyed || is_map || syntax == Syntax::Json {
        pair_equal(&mut free, new, &mut source_of_new);
    }
    if !keyed || is_map {
        pair_alike(&mut free, new, &mut source_of_new, if keyed { 0.5 } else { 0.0 });
    }

    let mut new_of_source = vec![None; source_count];
    for (new, source) in source_of_new.iter().enumerate() {
        source.inspect(|&source| new_of_source[source] = Some(new));
    }
    let slot = |source: usize| match (new_of_source[source], old_of_source[source]) {
        (Some(new), old) => Slot::Changed { source, old, new },
        (None, None) if keyed => Slot::Kept(source),
        (None, _) => Slot::Removed(source),
    };
    // Fields stay in their author's order. Only a map or a list can have changed its order.
    let reordered = !source_of_new.iter().flatten().filter_map(|&source| old_of_source[source]).is_sorted();
    let mut ranked: Vec<((usize, usize), Slot)> = Vec::new();
    let mut rank = 0;
    for (source, new) in new_of_source.iter().enumerate() {
        rank = if reordered { new.map_or(rank, |new| new + 1) } else { source + 1 };
        ranked.push(((rank, usize::from(new.is_none())), slot(source)));
    }
    let old_of_new = if keyed { by_name(new, old, syntax) } else { vec![None; new_count] };
    rank = 0;
    for (index, source) in source_of_new.iter().enumerate() {
        let is_implied =
            old_of_new[index].is_some_and(|before| old.child(before).source() == new.child(index).source());
        match source {
            Some(source) => rank = if reordered { index + 1 } else { source + 1 },
            None if is_implied => {}
            None => ranked.push(((rank, 2), Slot::Added(index))),
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, slot)| slot).collect()
}

/// For each entry of `from`, the entry of `to` with its name.
fn by_name(from: &Group, to: &Group, syntax: Syntax) -> Vec<Option<usize>> {
    let indices: HashMap<Cow<str>, usize> =
        to.entries.iter().enumerate().map(|(index, entry)| (entry.name(syntax), index)).collect();
    from.entries.iter().map(|entry| indices.get(&entry.name(syntax)).copied()).collect()
}

/// Pairs entries whose value is unchanged: those that were moved or renamed.
fn pair_equal(free: &mut [Option<Span>], new: &Group, source_of_new: &mut [Option<usize>]) {
    // Of several equal values, those that stand where they stood, counted from either end, are the same ones.
    let (old_count, new_count) = (free.len(), source_of_new.len());
    let mut pair = |&(source, index): &(usize, usize)| {
        let same = |old: &mut Span| source_of_new[index].is_none() && old.source() == new.child(index).source();
        let paired = free[source].take_if(same).is_some();
        if paired {
            source_of_new[index] = Some(source);
        }
        paired
    };
    for place in (0..old_count).zip(0..new_count) {
        if !pair(&place) && old_count != new_count {
            break;
        }
    }
    for place in (0..old_count).rev().zip((0..new_count).rev()) {
        if !pair(&place) {
            break;
        }
    }

    let mut by_value: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (index, old) in free.iter().enumerate() {
        old.inspect(|old| by_value.entry(old.source()).or_default().push_back(index));
    }
    for (index, source) in source_of_new.iter_mut().enumerate().filter(|(_, source)| source.is_none()) {
        *source = by_value.get_mut(new.child(index).source()).and_then(VecDeque::pop_front);
        source.inspect(|&source| free[source] = None);
    }
}

/// Pairs each entry that is left with the most alike of those that stood in its place.
fn pair_alike(free: &mut [Option<Span>], new: &Group, source_of_new: &mut [Option<usize>], least: f64) {
    const REACH: usize = 8;
    let old_parts: Vec<_> = free.iter().map(|old| old.map(parts).unwrap_or_default()).collect();
    let unpaired = |(index, source): (usize, &Option<usize>)| source.is_none().then(|| parts(new.child(index)));
    let new_parts: Vec<_> = source_of_new.iter().enumerate().map(|entry| unpaired(entry).unwrap_or_default()).collect();
    let likeness = |source: usize, index: usize| {
        let shared = new_parts[index].iter().filter(|part| old_parts[source].binary_search(part).is_ok()).count();
        shared as f64 / new_parts[index].len().max(1) as f64
    };
    let mut next = 0;
    for index in 0..source_of_new.len() {
        if source_of_new[index].is_none() {
            let candidates = (next..free.len()).take(REACH).take_while(|&source| free[source].is_some());
            let scored = candidates.map(|source| (source, likeness(source, index)));
            let best = scored.reduce(|best, other| if other.1 > best.1 { other } else { best });
            let suits_a_later_one = |source, score| {
                let mut later = (index + 1..source_of_new.len()).take(REACH);
                later.any(|later| source_of_new[later].is_none() && likeness(source, later) > score)
            };
            let best = best.filter(|&(source, score)| score >= least && !suits_a_later_one(source, score));
            source_of_new[index] = best.map(|(source, _)| source);
        }
        if let Some(source) = source_of_new[index] {
            (free[source], next) = (None, source + 1);
        }
    }
}

/// A hash of each of a value's entries, sorted. Two values are as alike as the share of these that they have in common.
fn parts(value: Span) -> SmallVec<[u64; 4]> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut parts: SmallVec<_> = value.entries().map(|entry| hasher.hash_one(entry.source())).collect();
    parts.sort_unstable();
    parts
}

//! Finds the line and column of places in a text.

use std::collections::HashMap;

use super::spans::Span;
use super::{Position, Syntax};
use crate::problem::{Path, Segment};

/// Where each path is or, if the text leaves it out, the nearest thing that holds it.
/// However many there are, the text is read only once for each step of the longest.
pub(crate) fn locate<'a>(text: &str, syntax: Syntax, paths: impl Iterator<Item = &'a Path>) -> Vec<Position> {
    let sought: Vec<_> = paths.map(|path| &path.0[..]).enumerate().collect();
    let root = Span::scan(text).ok();
    let mut offsets: Vec<_> = (0..sought.len()).map(|index| (root.map_or(0, |root| root.start), index)).collect();
    root.inspect(|&root| descend(root, syntax, &sought, &mut offsets));
    offsets.sort_unstable();

    let mut positions = vec![Position::START; offsets.len()];
    let (mut at, mut position) = (0, Position::START);
    for (offset, index) in offsets {
        (position, at) = (position.after(&text[at..offset]), offset);
        positions[index] = position;
    }
    positions
}

/// `sought` holds the index of each path that leads into `group`, and the steps that are left.
fn descend(group: Span, syntax: Syntax, sought: &[(usize, &[Segment])], offsets: &mut [(usize, usize)]) {
    let mut by_step: HashMap<&Segment, Vec<_>> = HashMap::new();
    for (index, (step, rest)) in sought.iter().filter_map(|&(index, steps)| Some((index, steps.split_first()?))) {
        by_step.entry(step).or_default().push((index, rest));
    }
    let mut entries = group.entries().enumerate();
    while !by_step.is_empty()
        && let Some((position, entry)) = entries.next()
    {
        let steps = [Segment::Index(position), Segment::Key(entry.name(syntax).into())];
        let within: Vec<_> = steps.iter().filter_map(|step| by_step.remove(step)).flatten().collect();
        within.iter().for_each(|&(index, _)| offsets[index].0 = entry.range.start);
        descend(entry.value, syntax, &within, offsets);
    }
}

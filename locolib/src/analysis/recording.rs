//! One seed's search, kept so that it can be replayed.

use std::collections::VecDeque;

use super::{Cancelled, Progress};
use crate::level::{Effort, Event, Failure, Generator, Level, Piece, Try};

/// The fewest events between two snapshots. With more rooms standing there are as many events as rooms,
/// so the snapshots never outweigh the events, and a seek costs about as much as listing the rooms.
const STRETCH: usize = 512;

/// The events of one seed's search, and what stood after each of them.
///
/// ```
/// use locolib::analysis::{Progress, Recording};
///
/// let generator = locolib::Project::sample().generator("sector")?;
/// let recording = Recording::new(&generator, 7, &Progress::new())?;
/// assert!(recording.at(0).standing.is_empty());
/// assert_eq!(recording.at(recording.end()).standing.len(), generator.generate(7)?.rooms.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    /// What the seed gave.
    pub outcome: Result<Level, Box<Failure>>,
    /// The work that it took.
    pub effort: Effort,
    /// Where the middle of a very long search is left out, if it is.
    pub cut: Option<Cut>,
    /// Each with the position before its first event.
    stretches: Vec<(usize, Stretch)>,
}

/// The part of a search that a [`Recording`] leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The last position before it.
    pub after: usize,
    /// How many events it had.
    pub events: usize,
}

/// A search, just after one of its events.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment<'a> {
    /// What just happened. At position 0 nothing has.
    pub event: Option<&'a Event>,
    /// The rooms that stand, by rising id.
    pub standing: Vec<&'a Piece>,
    /// The pieces rejected in a row, up to this event or just before it, the oldest first.
    pub rejected: Vec<&'a Try>,
}

/// Events that follow a snapshot.
#[derive(Clone, Debug, Default)]
struct Stretch {
    standing: Vec<Piece>,
    /// Each with the number of rooms that stand after it.
    events: Vec<(Event, usize)>,
}

impl Recording {
    /// About how many events are kept from each end of a search. A seed that fails may have millions.
    pub const KEPT: usize = 100_000;

    /// Generates the level of `seed`, as [`Generator::generate`] does, and keeps what the search did.
    pub fn new(generator: &Generator, seed: u64, progress: &Progress) -> Result<Self, Cancelled> {
        let (mut generation, mut recorder) = (generator.start(seed), Recorder::default());
        progress.start(100);
        let outcome = progress.repeat(|tries| {
            let outcome = generation.step_traced(tries, &mut |event| recorder.take(event));
            progress.advance(((generation.progress() * 100.0) as u64).saturating_sub(progress.done()));
            outcome
        })?;
        let cut = (recorder.left_out > 0).then_some(Cut { after: recorder.in_head, events: recorder.left_out });
        let mut position = 0;
        let stretches = recorder.head.into_iter().chain(recorder.tail).chain([recorder.open]).map(|stretch| {
            position += stretch.events.len();
            (position - stretch.events.len(), stretch)
        });
        Ok(Self { outcome, effort: generation.effort(), cut, stretches: stretches.collect() })
    }

    /// The last position. Position 0 is before the first event, and position `n` is just after the `n`th.
    pub fn end(&self) -> usize {
        self.stretches.last().map_or(0, |(before, stretch)| before + stretch.events.len())
    }

    /// The events of positions 1 to [`end`](Self::end), each with the number of rooms that stand after it.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (&Event, usize)> {
        self.stretches.iter().flat_map(|(_, stretch)| &stretch.events).map(|(event, rooms)| (event, *rooms))
    }

    /// The search at a position, or at its end. It takes time in step with the rooms that stand, wherever it is.
    pub fn at(&self, position: usize) -> Moment<'_> {
        let position = position.min(self.end());
        let begun = &self.stretches[..self.stretches.partition_point(|&(before, _)| before < position)];
        let Some((before, stretch)) = begun.last() else { return Moment::default() };
        let events = stretch.events[..position - before].iter().map(|(event, _)| event);

        let mut standing = Standing::default();
        stretch.standing.iter().for_each(|piece| standing.put(piece.id, piece));
        events.clone().for_each(|event| standing.follow(event, |piece| piece));

        let event = events.clone().next_back();
        let concluded = event.is_some_and(|event| rejected(event).is_none() && concludes(event));
        let mut rejected: Vec<_> = events.rev().skip(concluded.into()).map_while(rejected).collect();
        rejected.reverse();
        Moment { event, standing: standing.by_id.into_iter().flatten().collect(), rejected }
    }
}

impl<'a> Moment<'a> {
    /// The room with this id, if it stands.
    pub fn room(&self, id: usize) -> Option<&'a Piece> {
        self.standing.binary_search_by_key(&id, |piece| piece.id).ok().map(|index| self.standing[index])
    }
}

impl<'a> From<&'a Failure> for Moment<'a> {
    /// The dead end at which a search gave up.
    fn from(failure: &'a Failure) -> Self {
        let mut standing: Vec<_> = failure.standing.iter().collect();
        standing.sort_by_key(|piece| piece.id);
        let rejected = failure.tries.iter().filter(|tried| tried.rejection.is_some()).collect();
        Self { event: None, standing, rejected }
    }
}

fn rejected(event: &Event) -> Option<&Try> {
    match event {
        Event::Tried(tried) if tried.rejection.is_some() => Some(tried),
        _ => None,
    }
}

/// Whether the rejections just before an event are what led to it.
fn concludes(event: &Event) -> bool {
    matches!(event, Event::Tried(_) | Event::DeadEnd { .. } | Event::Blocked(_))
}

/// The rooms that stand, as pieces or as references to them.
struct Standing<P> {
    by_id: Vec<Option<P>>,
    count: usize,
}

impl<P> Default for Standing<P> {
    fn default() -> Self {
        Self { by_id: Vec::new(), count: 0 }
    }
}

impl<P> Standing<P> {
    fn put(&mut self, id: usize, piece: P) {
        if id >= self.by_id.len() {
            self.by_id.resize_with(id + 1, || None);
        }
        self.count += usize::from(self.by_id[id].replace(piece).is_none());
    }

    fn follow<'e>(&mut self, event: &'e Event, keep: impl FnOnce(&'e Piece) -> P) {
        match event {
            Event::Tried(Try { piece, rejection: None }) => self.put(piece.id, keep(piece)),
            Event::Undone(id) => self.count -= usize::from(self.by_id.get_mut(*id).and_then(Option::take).is_some()),
            Event::Restarted => *self = Self::default(),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Recorder {
    standing: Standing<Piece>,
    head: Vec<Stretch>,
    in_head: usize,
    tail: VecDeque<Stretch>,
    in_tail: usize,
    left_out: usize,
    open: Stretch,
}

impl Recorder {
    fn take(&mut self, event: Event) {
        // A row of rejections stays in one stretch with what it leads to.
        let in_a_row = self.open.events.last().is_some_and(|(last, _)| rejected(last).is_some());
        if !in_a_row && self.open.events.len() >= STRETCH.max(self.standing.count) {
            self.close_stretch();
        }
        self.standing.follow(&event, Piece::clone);
        // A moment lends out the pieces of its stretch, so those with new ids begin one.
        if event == Event::Renumbered {
            self.standing.by_id.retain(Option::is_some);
            self.standing.by_id.iter_mut().flatten().enumerate().for_each(|(id, piece)| piece.id = id);
            self.close_stretch();
        }
        self.open.events.push((event, self.standing.count));
    }

    fn close_stretch(&mut self) {
        let standing = self.standing.by_id.iter().flatten().cloned().collect();
        let mut closed = std::mem::replace(&mut self.open, Stretch { standing, events: Vec::new() });
        closed.events.shrink_to_fit();
        if self.in_head < Recording::KEPT {
            self.in_head += closed.events.len();
            return self.head.push(closed);
        }
        self.in_tail += closed.events.len();
        self.tail.push_back(closed);
        while let Some(old) = self.tail.pop_front_if(|old| self.in_tail - old.events.len() >= Recording::KEPT) {
            self.in_tail -= old.events.len();
            self.left_out += old.events.len();
        }
    }
}

//! What the search has done, and which rules stood in its way.

use crate::level::failure::Rule;
use crate::level::trace::{Effort, Event, Rejection};

#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub effort: Effort,
    /// Tries, and other work of about their cost. It is what bounds the search.
    pub work: u64,
    pub recording: bool,
    pub events: Vec<Event>,
    /// The rooms that were refused since the latest dead end or success.
    pub refusals: Votes,
}

impl Log {
    #[inline]
    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        if self.recording {
            self.push(event);
        }
    }

    /// Apart, so that the search's inner loops stay small.
    #[cold]
    #[inline(never)]
    fn push(&mut self, event: impl FnOnce() -> Event) {
        self.events.push(event());
    }
}

/// A count for each rule, and one for plain lack of space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Votes {
    rules: [u32; Rule::ALL.len()],
    space: u32,
}

impl Votes {
    #[inline]
    pub fn clear(&mut self) {
        self.rules.fill(0);
        self.space = 0;
    }

    #[inline]
    pub fn add(&mut self, rule: Option<Rule>) {
        let count = rule.map_or(&mut self.space, |rule| &mut self.rules[rule as usize]);
        *count = count.saturating_add(1);
    }

    #[inline]
    pub fn add_rejection(&mut self, rejection: &Rejection) {
        self.add(match rejection {
            Rejection::Overlaps(_) | Rejection::Strays | Rejection::Behind | Rejection::BlocksWayOn => None,
            Rejection::TooNear(_) => Some(Rule::Gap),
            Rejection::OutOfBounds => Some(Rule::Bounds),
            Rejection::Elevation => Some(Rule::Elevation),
            Rejection::KeptOut(_) => Some(Rule::KeepOut),
            Rejection::Constraint(_) => Some(Rule::Custom),
        });
    }

    pub fn of(&self, rule: Rule) -> u32 {
        self.rules[rule as usize]
    }

    /// The rule with the most, unless lack of space has over twice as many. Overlap is tested first, and so hides
    /// the rules that would have refused the same room.
    pub fn winner(&self) -> Option<Rule> {
        let most = Rule::ALL.into_iter().max_by_key(|&rule| self.of(rule));
        most.filter(|&rule| self.of(rule) > 0 && self.of(rule) >= self.space / 2)
    }
}

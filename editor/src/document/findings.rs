//! What validation found, arranged so that a frame costs the same however much is wrong.

use std::ops::Deref;

use locolib::problem::{Path, Problem, Problems, Segment, Severity};

/// It derefs to all the problems, with the errors first.
#[derive(Default)]
pub struct Findings {
    problems: Problems,
    /// Their indices by place, so that those inside one place stand together.
    by_place: Vec<usize>,
}

impl Findings {
    pub fn new(mut problems: Problems) -> Self {
        problems.0.sort_by_key(|problem| problem.severity);
        let mut by_place: Vec<_> = (0..problems.len()).collect();
        by_place.sort_by(|&a, &b| steps(&problems[a].path).cmp(steps(&problems[b].path)));
        Self { problems, by_place }
    }

    /// The problems at a place, and then those inside it.
    pub fn within<'a>(&'a self, place: &Path) -> impl Iterator<Item = &'a Problem> + Clone + use<'a> {
        let path = |index: &usize| &self.problems[*index].path;
        let rest = &self.by_place[self.by_place.partition_point(|index| steps(path(index)).lt(steps(place)))..];
        rest[..rest.partition_point(|index| path(index).is_within(place))].iter().map(|&index| &self.problems[index])
    }

    /// The problems of a place itself.
    pub fn at<'a, 'p>(&'a self, place: &'p Path) -> impl Iterator<Item = &'a Problem> + Clone + use<'a, 'p> {
        self.within(place).take_while(move |problem| problem.path == *place)
    }

    /// The worst problem at or inside a place.
    pub fn severity_in(&self, place: &Path) -> Option<Severity> {
        let first = self.within(place).next()?;
        Some(self.within(place).find(|problem| problem.severity == Severity::Error).unwrap_or(first).severity)
    }

    pub fn error_count(&self) -> usize {
        self.problems.partition_point(|problem| problem.severity == Severity::Error)
    }
}

impl Deref for Findings {
    type Target = Problems;

    fn deref(&self) -> &Problems {
        &self.problems
    }
}

/// A path as something that can be put in order.
fn steps(path: &Path) -> impl Iterator<Item = Result<&str, usize>> {
    path.0.iter().map(|segment| match segment {
        Segment::Key(key) => Ok(key.as_str()),
        Segment::Index(index) => Err(*index),
    })
}

//! The part of an endless level that stands at one time, ready to be drawn.

use std::collections::VecDeque;
use std::sync::Arc;

use locolib::analysis::{Cancelled, Progress};
use locolib::geometry::Rect;
use locolib::level::{Failure, SavedStream, Section, StreamOptions};
use locolib::problem::Problems;

use super::figure;
use super::picture::Picture;
use super::source::Source;

/// How many steps back need not begin the stream again.
const SAVES_KEPT: usize = 16;

/// What a stream's sections follow from.
#[derive(Clone, PartialEq)]
pub struct Origin {
    pub source: Source,
    pub seed: u64,
    pub behind: usize,
}

/// A section, drawn in the space that all share.
#[derive(Clone)]
pub struct Laid {
    pub section: Arc<Section>,
    pub picture: Arc<Picture>,
}

pub struct Stretch {
    origin: Origin,
    /// The oldest first.
    pub standing: Vec<Laid>,
    /// The one that went when the newest came.
    pub dropped: Option<Laid>,
    /// Why no section follows.
    pub failure: Option<Box<Failure>>,
    /// The stream as it was just before each of the last sections, with that one's number.
    saves: VecDeque<(u32, SavedStream)>,
}

impl Stretch {
    /// What stands once the section `newest` is laid, or the last before it if the stream fails. It goes on from
    /// `earlier` where it can.
    pub fn lay(
        origin: Origin,
        newest: u32,
        earlier: Option<&Self>,
        progress: &Progress,
    ) -> Result<Result<Self, Problems>, Cancelled> {
        let earlier = earlier.filter(|earlier| earlier.origin == origin);
        let mut saves = earlier.map(|earlier| earlier.saves.clone()).unwrap_or_default();
        saves.retain(|&(number, _)| number <= newest);
        let (first, save) = saves.pop_back().unzip();
        let stream = origin.source.generator().map_err(Problems::clone).and_then(|generator| match save {
            Some(save) => generator.resume(save),
            None => generator.stream(origin.seed, StreamOptions::default().with_behind(origin.behind)),
        });
        let mut stream = match stream {
            Ok(stream) => stream,
            Err(problems) => return Ok(Err(problems)),
        };
        let (first, mut dropped, mut failure) = (first.unwrap_or(0), None, None);
        progress.start(u64::from(newest - first) + 1);
        for number in first..=newest {
            saves.drain(..saves.len().saturating_sub(SAVES_KEPT - 1));
            saves.push_back((number, stream.save()));
            let oldest = stream.sections().next().cloned();
            failure = progress.next_section(&mut stream)?.err();
            if failure.is_some() {
                break;
            }
            dropped = oldest.filter(|oldest| stream.sections().all(|it| it.number() != oldest.number()));
            progress.advance(1);
        }
        let draw = |section: &Arc<Section>| {
            let mut drawn = earlier.into_iter().flat_map(Self::all);
            drawn.find(|laid| laid.section.number() == section.number()).cloned().unwrap_or_else(|| Laid::new(section))
        };
        let (standing, dropped) = (stream.sections().map(draw).collect(), dropped.as_ref().map(draw));
        Ok(Ok(Self { origin, standing, dropped, failure, saves }))
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = &Laid> {
        self.dropped.iter().chain(&self.standing)
    }

    /// Around so many of the newest sections.
    pub fn bounds(&self, sections: usize) -> Option<Rect> {
        figure::around(self.all().rev().take(sections).map(|laid| laid.picture.bounds))
    }
}

impl Laid {
    fn new(section: &Arc<Section>) -> Self {
        let mut level = section.in_world();
        level.walls.retain(|wall| !wall.shared);
        Self { section: Arc::clone(section), picture: Arc::new(Picture::new(level)) }
    }
}

//! A stream as it is kept in a file.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::section::{Section, placement_of};
use crate::Name;
use crate::geometry::Vector;
use crate::level::blueprint::Blueprint;
use crate::level::output::PlacedRoom;

/// All that a [`Stream`](super::Stream) needs to go on. It is [`Savable`](crate::playthrough::Savable), and
/// [`Generator::resume`](crate::level::Generator::resume) takes it.
///
/// It holds the sections that stand and those that were made ahead, so it does not grow as the stream goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SavedStream {
    /// The name of the recipe.
    pub(super) level: Name,
    /// The stream's seed.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub(super) seed: u64,
    /// How many earlier sections each keeps clear of.
    pub(super) behind: usize,
    /// The sections that were given and still stand, the oldest first.
    pub(super) standing: VecDeque<Arc<Section>>,
    /// Those that follow. They may yet be drawn again.
    pub(super) ahead: VecDeque<Draft>,
    /// How many searches have ended. It numbers the next one's seed.
    pub(super) searches: u64,
    /// The work that a section usually takes.
    pub(super) usual_work: u64,
    /// Which of the widths of runway the latest section had, from the widest.
    pub(super) runway: usize,
    /// How many sections were ever made in a row.
    pub(super) furthest: u32,
    /// The work since then.
    pub(super) stalled_work: u64,
}

/// A section that was made ahead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Draft {
    /// The section.
    pub section: Arc<Section>,
    /// How many more times what follows it may fail before it is drawn again itself.
    pub chances: u32,
}

impl SavedStream {
    /// Every section, the oldest first.
    pub(super) fn sections(&self) -> impl DoubleEndedIterator<Item = &Section> + Clone {
        self.standing.iter().chain(self.ahead.iter().map(|draft| &draft.section)).map(Arc::as_ref)
    }

    /// Says why it cannot go on under a blueprint, if it cannot.
    pub(super) fn check(&self, blueprint: &Blueprint) -> Result<(), String> {
        if self.level != blueprint.name {
            return Err(format!("the save is of the level `{}`", self.level));
        }
        let numbers = self.sections().map(Section::number);
        let is_in_order =
            numbers.clone().zip(numbers.skip(1)).all(|(before, next)| next.checked_sub(before) == Some(1));
        if !is_in_order || [self.searches, self.usual_work, self.stalled_work].iter().any(|&count| count > 1 << 53) {
            return Err("the save is damaged: its counts do not add up".into());
        }
        for section in self.sections() {
            section.level.check().map_err(|damage| format!("in section {}, {damage}", section.number()))?;
            if let Some(room) = section.level.rooms.iter().find(|room| !is_as_drawn(blueprint, room)) {
                return Err(format!("the room `{}` has been changed or removed since the save was made", room.room));
            }
        }
        Ok(())
    }
}

/// Whether the kit still gives a room its outline.
fn is_as_drawn(blueprint: &Blueprint, room: &PlacedRoom) -> bool {
    let catalogue = &blueprint.catalogue;
    let is_near = room.position.vector().abs().max_element().max(room.elevation.abs()) < 1e12;
    placement_of(catalogue, room, Vector::ZERO, 0.0).filter(|_| is_near).is_some_and(|placement| {
        let corners = catalogue.variants[placement.variant].outline.iter().map(|&own| placement.transform.apply(own));
        corners.len() == room.outline.len()
            && corners.zip(&room.outline).all(|(own, saved)| own.distance(saved.vector()) <= catalogue.tolerance)
    })
}

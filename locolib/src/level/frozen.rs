//! Levels that are kept whole in the project.

use serde::{Deserialize, Serialize};

use super::compile::content_hash;
use super::damage::DamagedLevel;
use super::output::Level;
use crate::Named;
use crate::problem::{Path, Problems};
use crate::rooms::{Kit, Room};

/// A level kept whole in the project, so that no change to rooms, recipe or generator alters it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Frozen {
    /// A hash of each room template that it uses, from which validation sees that one has changed.
    pub rooms: Named<String>,
    /// The level.
    pub layout: Level,
}

impl Frozen {
    /// Keeps a level that was generated from `kit`.
    pub fn new(kit: Kit<'_>, layout: Level) -> Self {
        let names: std::collections::BTreeSet<&str> = layout.rooms.iter().map(|room| room.room.as_str()).collect();
        let rooms = names.into_iter().map(|name| (name, kit.rooms.get(name).map(hash).unwrap_or_default())).collect();
        Self { rooms, layout }
    }

    /// The templates that have changed or gone since it was frozen. [`Change::Refresh`](super::Change) catches up.
    pub fn outdated(&self, kit: Kit<'_>) -> Vec<&str> {
        let changed =
            self.rooms.iter().filter(|&(name, then)| kit.rooms.get(name).is_none_or(|room| hash(room) != *then));
        changed.map(|(name, _)| name.as_str()).collect()
    }

    pub(crate) fn validate(&self, at: &Path, kit: Kit<'_>, problems: &mut Problems) {
        if let Err(DamagedLevel(fault)) = self.layout.check() {
            problems.error(
                at.field("layout"),
                format!("the frozen level is damaged: {fault}"),
                "restore it, or freeze a level again",
            );
        }
        for name in self.outdated(kit) {
            let what = if kit.rooms.contains_key(name) { "has changed" } else { "has been removed" };
            problems.warning(
                at.field("rooms").key(name),
                format!("the room `{name}` {what} since this level was frozen, and the level still has the old one"),
                "refresh the level, in the editor or with `locogen refresh`, or undo the change",
            );
        }
    }
}

fn hash(room: &Room) -> String {
    content_hash(room).to_name().into()
}

//! A player's way through a level.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fight::{Fight, FightRecord};
use crate::Name;
use crate::level::{DamagedLevel, Key, Level, Opening};

/// A player in a level: the room, the keys, the fights, and which doors open. It can be saved at any moment.
///
/// Doors shut only around the player, so no encounter can keep the player out of a room.
///
/// ```
/// use locolib::level::Walk;
///
/// let level = locolib::Project::sample().generator("sector")?.generate(7)?;
/// let mut walk = Walk::new(level)?;
/// while walk.fight().is_none() {
///     let onward = walk.doors().iter().find(|&&door| walk.level().doors[door].rooms[0] == walk.room());
///     walk.go_through(*onward.expect("the level goes on"))?;
/// }
/// assert!(walk.shut_doors().count() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "WalkRecord", into = "WalkRecord")]
pub struct Walk {
    level: Arc<Level>,
    /// By room.
    doors: Vec<Vec<usize>>,
    room: usize,
    came_by: Option<usize>,
    keys: BTreeSet<Name>,
    visited: BTreeSet<usize>,
    fights: BTreeMap<usize, Fight>,
}

/// Why the player cannot go through a door.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Barrier {
    /// The door is not one of the room's.
    #[error("the door is not in the player's room")]
    Elsewhere,
    /// The room's objective is not met.
    #[error("the door is shut until the room's objective is met")]
    Objective,
    /// It opens only from the other side.
    #[error("the door opens only from the other side")]
    OneWay,
    /// The player lacks this key.
    #[error("the door needs the key `{0}`")]
    Locked(Name),
}

impl Walk {
    /// A player in the start room. `Err` is what [`Level::check`] finds in a level that was changed or damaged.
    pub fn new(level: impl Into<Arc<Level>>) -> Result<Self, DamagedLevel> {
        let level = level.into();
        level.check()?;
        let doors = level.doors_by_room();
        let (keys, visited, fights) = Default::default();
        let mut walk = Self { room: level.start, level, doors, came_by: None, keys, visited, fights };
        walk.enter();
        Ok(walk)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The id of the room that the player is in.
    pub fn room(&self) -> usize {
        self.room
    }

    /// The door that the player came in by, if any.
    pub fn came_by(&self) -> Option<usize> {
        self.came_by
    }

    /// The elevation at which the player came into the room: the sill of that doorway.
    /// At the start and after a hatch, it is the room's lowest doorway, or else its bottom.
    pub fn elevation(&self) -> f64 {
        let (level, room) = (&self.level, &self.level.rooms[self.room]);
        let sill =
            |&door: &usize| Some(&level.doors[door]).filter(|it| it.opening == Opening::Wall).map(|it| it.elevation);
        let lowest = || {
            let walls = level.walls.iter().filter(|wall| wall.room == room.id && wall.opening == Opening::Wall);
            self.doors().iter().filter_map(sill).chain(walls.map(|wall| wall.elevation)).min_by(f64::total_cmp)
        };
        self.came_by.as_ref().and_then(sill).or_else(lowest).unwrap_or(room.elevation + room.bottom)
    }

    /// The doors of that room, as indices into the level's.
    pub fn doors(&self) -> &[usize] {
        &self.doors[self.room]
    }

    /// Those that the room's objective keeps shut.
    pub fn shut_doors(&self) -> impl Iterator<Item = usize> {
        let unmet = self.fight().filter(|fight| !fight.is_met()).map(Fight::encounter);
        unmet.into_iter().flat_map(|encounter| {
            encounter.shuts.iter().copied().filter(|&door| encounter.seal || Some(door) != self.came_by)
        })
    }

    /// The room that a door leads to, or why the player cannot go there now.
    pub fn beyond(&self, door: usize) -> Result<usize, Barrier> {
        let placed = self.level.doors.get(door).filter(|placed| placed.rooms.contains(&self.room));
        let placed = placed.ok_or(Barrier::Elsewhere)?;
        let beyond = placed.leads_from(self.room).ok_or(Barrier::OneWay)?;
        if self.shut_doors().any(|shut| shut == door) {
            Err(Barrier::Objective)
        } else if placed.lock().is_some_and(|key| !self.keys.contains(key)) {
            Err(Barrier::Locked(placed.lock.clone()))
        } else {
            Ok(beyond)
        }
    }

    /// Moves the player through a door, and gives the room beyond. Its encounter begins, or goes on where it was left.
    pub fn go_through(&mut self, door: usize) -> Result<usize, Barrier> {
        self.room = self.beyond(door)?;
        self.came_by = Some(door);
        self.enter();
        Ok(self.room)
    }

    /// Puts the player in any room, whatever doors lie between, as for a respawn, fast travel or joining a friend.
    /// Gives whether the level has that room.
    ///
    /// The player keeps every key. The room's encounter begins, or goes on where it was left, and as the player came
    /// by no door, all that it shuts are shut. Putting the player where they are changes nothing.
    pub fn teleport(&mut self, room: usize) -> bool {
        let exists = room < self.level.rooms.len();
        if exists && room != self.room {
            (self.room, self.came_by) = (room, None);
            self.enter();
        }
        exists
    }

    /// The ids of the rooms that the player has been in, rising.
    pub fn visited(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.visited.iter().copied()
    }

    /// The encounter of the player's room, if it has one.
    pub fn fight(&self) -> Option<&Fight> {
        self.fights.get(&self.room)
    }

    /// The same, to be advanced each frame.
    pub fn fight_mut(&mut self) -> Option<&mut Fight> {
        self.fight_in_mut(self.room)
    }

    /// The encounter of any room that the player has been in, as for an enemy that dies after a chase.
    pub fn fight_in_mut(&mut self, room: usize) -> Option<&mut Fight> {
        self.fights.get_mut(&room)
    }

    /// Every encounter that has begun, by room.
    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.fights.values()
    }

    /// The keys that lie in the player's room.
    pub fn keys_here(&self) -> impl Iterator<Item = &Key> {
        self.level.keys.iter().filter(|key| key.room == self.room && !self.keys.contains(&key.name))
    }

    /// Picks up a key. Gives whether it lay in the player's room.
    pub fn take_key(&mut self, name: &str) -> bool {
        self.keys_here().any(|key| key.name == name) && self.keys.insert(name.into())
    }

    /// The keys that the player holds, by name.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(Name::as_str)
    }

    /// Whether the player is in the goal, and has met its objective.
    pub fn is_finished(&self) -> bool {
        self.room == self.level.goal && self.fight().is_none_or(Fight::is_met)
    }

    fn enter(&mut self) {
        self.visited.insert(self.room);
        if !self.fights.contains_key(&self.room) {
            self.fights.extend(Fight::new(&self.level, self.room).map(|fight| (self.room, fight)));
        }
    }
}

/// A player in a level.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct WalkRecord {
    /// The id of the room that the player is in.
    room: usize,
    /// The door that the player came in by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    came_by: Option<usize>,
    /// The keys that the player holds.
    keys: BTreeSet<Name>,
    /// The ids of the rooms that the player has been in.
    #[serde(default)]
    visited: BTreeSet<usize>,
    /// The encounters that have begun.
    fights: Vec<FightRecord>,
    /// The level, whole.
    level: Arc<Level>,
}

impl From<Walk> for WalkRecord {
    fn from(Walk { level, room, came_by, keys, visited, fights, .. }: Walk) -> Self {
        Self {
            room,
            came_by,
            keys,
            visited,
            fights: fights.values().map(|fight| fight.record().clone()).collect(),
            level,
        }
    }
}

impl TryFrom<WalkRecord> for Walk {
    type Error = String;

    fn try_from(WalkRecord { room, came_by, keys, visited, fights, level }: WalkRecord) -> Result<Self, String> {
        let mut walk = Self { room, came_by, keys, ..Self::new(level).map_err(|damage| damage.to_string())? };
        if !walk.doors.get(room).is_some_and(|doors| came_by.is_none_or(|door| doors.contains(&door))) {
            return Err(format!(
                "the player is in room {room}, which the level lacks, or came by a door that it lacks"
            ));
        }
        if let Some(last) = visited.last().filter(|&&last| last >= walk.doors.len()) {
            return Err(format!("the player has been in room {last}, which the level lacks"));
        }
        walk.visited.extend(visited.into_iter().chain(fights.iter().map(|fight| fight.room)));
        for record in &fights {
            let fight = Fight::replay(&walk.level, record);
            let misfit = || format!("the fight in room {} does not fit that room's encounter", record.room);
            walk.fights.insert(record.room, fight.ok_or_else(misfit)?);
        }
        walk.enter();
        Ok(walk)
    }
}

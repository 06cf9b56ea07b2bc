//! A scene's fields as names and values, for formats that have no fixed shape.

use serde::Serialize;

use crate::Property;
use crate::level::{Level, PlacedEncounter};
use crate::scene::{Placement, PlacementKind};

/// A value that formats without a fixed shape attach to an object.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Detail<'a> {
    Text(&'a str),
    Whole(i64),
    Number(f64),
    Flag(bool),
    Encounter(&'a PlacedEncounter),
}

impl<'a> Detail<'a> {
    pub fn of(property: &'a Property) -> (&'a str, Self) {
        let value = match property.kind {
            crate::PropertyKind::String => Self::Text(&property.text),
            crate::PropertyKind::Bool => Self::Flag(property.number != 0.0),
            crate::PropertyKind::Number => match property.text.parse() {
                Ok(whole) => Self::Whole(whole),
                // The engines' numbers would round it.
                Err(_) if property.text.parse::<u64>().is_ok() => Self::Text(&property.text),
                Err(_) => Self::Number(property.number),
            },
        };
        (&property.name, value)
    }
}

impl Placement {
    /// A room's encounter. `level` is the one that it comes from.
    pub(super) fn encounter<'a>(&self, level: &'a Level) -> Option<&'a PlacedEncounter> {
        level.encounter_in(self.room).filter(|_| self.kind == PlacementKind::Room)
    }

    /// The fields of its kind, but for its pose and empty text, and a room's encounter.
    pub(super) fn details<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (&'a str, Detail<'a>)> {
        use Detail::{Flag, Number, Text, Whole};
        use PlacementKind::{Door, Marker, Prop, Room, Wall};
        let (kind, on_branch) = (self.kind, self.role == "branch" || self.door_kind == "branch");
        let details = [
            ("label", Text(&self.label), true),
            ("asset", Text(&self.asset), true),
            ("room", Whole(self.room as i64), true),
            ("elevation", Number(self.elevation), self.elevation != 0.0),
            ("floor", Whole(self.floor.into()), self.floor != 0),
            ("floors_above", Whole(self.floors_above.into()), self.floors_above != 0),
            ("bottom", Number(self.bottom), self.bottom != 0.0),
            ("height", Number(self.height), self.height != 0.0),
            ("hatch", Text(&self.hatch), true),
            ("type", Text(&self.room_type), kind == Room),
            ("group", Text(&self.group), kind == Room),
            ("role", Text(&self.role), kind == Room),
            ("node", Text(&self.node), kind == Room),
            ("branch", Whole(self.branch as i64), on_branch),
            ("branch_rule", Whole(self.branch_rule as i64), on_branch),
            ("depth", Whole(self.depth.into()), kind == Room),
            ("main_path", Flag(self.main_path), kind == Room),
            ("door", Whole(self.door as i64), kind == Door || kind == Wall),
            ("door_kind", Text(&self.door_kind), kind == Door),
            ("to_room", Whole(self.to_room as i64), kind == Door),
            ("to_door", Whole(self.to_door as i64), kind == Door),
            ("to_label", Text(&self.to_label), kind == Door),
            ("socket", Text(&self.socket), kind == Door || kind == Wall),
            ("lock", Text(&self.lock), kind == Door),
            ("one_way", Flag(self.one_way), kind == Door),
            ("blocked", Flag(self.blocked), kind == Wall),
            ("marker", Whole(self.marker as i64), kind == Prop),
            ("tag", Text(&self.tag), kind == Marker || kind == Prop),
        ];
        let applies = details.into_iter().filter(|(_, value, applies)| *applies && !matches!(value, Text("")));
        let encounter = self.encounter(level).map(|encounter| ("encounter", Detail::Encounter(encounter)));
        applies.map(|(name, value, _)| (name, value)).chain(encounter)
    }
}

/// What a file says of its level as a whole. `seed` is the level's, as text.
pub(super) fn facts<'a>(level: &'a Level, seed: &'a str) -> [(&'a str, Detail<'a>); 7] {
    [
        ("level", Detail::Text(&level.level)),
        ("seed", Detail::Text(seed)),
        ("reworked", Detail::Flag(level.reworked)),
        ("fingerprint", Detail::Text(&level.fingerprint)),
        ("generator", Detail::Whole(level.generator.into())),
        ("start", Detail::Whole(level.start as i64)),
        ("goal", Detail::Whole(level.goal as i64)),
    ]
}

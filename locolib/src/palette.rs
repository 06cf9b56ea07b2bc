//! The colours of every picture: warm for aggressive, cool for passive, and a distinct one for special.
//!
//! The hues follow Okabe and Ito's set, which people with the common kinds of colour blindness can tell apart.

pub use crate::colour::Colour;
use crate::level::{PlacedRoom, RoomRole};
use crate::rooms::Group;

const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue])
}

/// What each colour means, for one kind of background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The background.
    pub canvas: Colour,
    /// Text.
    pub text: Colour,
    /// Labels and axes.
    pub weak: Colour,
    /// Calm rooms.
    pub passive: Colour,
    /// Intense rooms.
    pub aggressive: Colour,
    /// Offshoot rooms.
    pub special: Colour,
    /// Doors.
    pub door: Colour,
    /// Keys, locks and markers.
    pub key: Colour,
}

impl Palette {
    /// For a dark background.
    pub const DARK: Self = Self {
        canvas: hex(0x14161a),
        text: hex(0xeceef2),
        weak: hex(0xa6adba),
        passive: hex(0x56b4e9),
        aggressive: hex(0xf0863c),
        special: hex(0xcc79a7),
        door: hex(0x5fd6a8),
        key: hex(0xf0d94a),
    };

    /// For a light background.
    pub const LIGHT: Self = Self {
        canvas: hex(0xfdfdfe),
        text: hex(0x101318),
        weak: hex(0x4a5261),
        passive: hex(0x0072b2),
        aggressive: hex(0xd55e00),
        special: hex(0xb0508a),
        door: hex(0x00875f),
        key: hex(0x967000),
    };

    /// The colour of a room.
    pub fn room(&self, room: &PlacedRoom) -> Colour {
        match (room.role, room.group) {
            (RoomRole::Special, _) => self.special,
            (_, Group::Passive) => self.passive,
            (_, Group::Aggressive) => self.aggressive,
        }
    }
}

//! Every way through one room of a menu, grouped by where it leads.

use std::ops::Range;

use indexmap::IndexMap;

use super::guide::Guide;
use crate::geometry::{Transform, Vector};
use crate::level::compile::{Catalogue, Choice, Menu};
use crate::level::ids::{RoomTypeId, VariantId};
use crate::level::parameters::PARAMETERS;
use crate::rooms::{DoorId, Shape, Socket};

/// An open door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Doorway {
    pub middle: Vector,
    pub sill: f64,
    /// Out of its room.
    pub normal: Vector,
    pub socket: Socket,
}

impl Doorway {
    /// The door of the next room that is joined to this one.
    #[inline]
    pub fn mate(self) -> Self {
        Self { normal: -self.normal, socket: self.socket.mate(), ..self }
    }

    /// The elevations just above its sill, which any room that is joined to it fills.
    #[inline]
    pub fn threshold(&self, tolerance: f64) -> [f64; 2] {
        [self.sill, self.sill + 3.0 * tolerance]
    }

    /// The open door after one more room.
    #[inline]
    pub fn after(&self, class: &Class, stride: &Stride) -> Self {
        Self {
            middle: self.middle + self.normal.rotate(stride.offset),
            sill: self.sill + class.rise,
            normal: class.exit.orient(self.normal.rotate(stride.turn)),
            socket: class.exit,
        }
    }
}

/// One room, entered by one opening and left by another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub variant: VariantId,
    pub room_type: RoomTypeId,
    /// The entry and the exit.
    pub doors: [DoorId; 2],
    /// The middles of their openings, in the room.
    pub middles: [Vector; 2],
    /// The room's turn if the door that it joins points along +x.
    pub turn: Vector,
    /// Which of the menu's tables its type is in.
    pub side: usize,
    pub weight: f64,
}

/// Where some passages lead in the plane, as seen from a door at the origin that points along +x.
#[derive(Clone, Debug)]
pub(crate) struct Stride {
    pub offset: Vector,
    pub turn: Vector,
    /// For each of the menu's tables, the weight of its passages.
    pub weights: [f64; 2],
    passages: Range<usize>,
}

/// What some passages do apart from where they lead in the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    /// The kind of door that they follow, and the kind that they leave by.
    pub follows: Socket,
    pub exit: Socket,
    /// How far their entry is above the room's origin, and their exit above their entry.
    pub entry_sill: f64,
    pub rise: f64,
}

/// The strides of one class.
#[derive(Debug)]
pub(crate) struct Fan {
    pub class: Class,
    /// The direction that the door before them must point in, if their rooms may not rotate.
    normal: Option<Vector>,
    pub strides: Vec<Stride>,
    /// For each of the menu's tables.
    guides: [Guide; 2],
}

impl Fan {
    /// The stride that lies `share` of the way through the weights of some fans.
    #[inline]
    pub fn stride_at<'a>(fans: &[&'a Self], side: usize, share: f64) -> Option<(&'a Class, &'a Stride)> {
        let mut left = share * fans.iter().map(|fan| fan.guides[side].total).sum::<f64>();
        for fan in fans {
            let guide = &fan.guides[side];
            if left < guide.total {
                return Some((&fan.class, &fan.strides[guide.index_at(left)]));
            }
            left -= guide.total;
        }
        None
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pool {
    fans: Vec<Fan>,
    passages: Vec<Passage>,
    /// Each once.
    pub classes: Vec<Class>,
    /// The longest stride, and the mean.
    pub longest: f64,
    pub mean: f64,
    /// The most strides that can follow one door.
    pub breadth: usize,
    /// Whether every stride ends on one square grid that is not much finer than the rooms.
    pub is_on_grid: bool,
}

impl Pool {
    /// The passages that arrive and leave along or against their links. `None` if there are too many.
    /// With `common_angles`, rooms at the kit's rare angles are left out of each table that has others.
    pub fn new(catalogue: &Catalogue, menu: &Menu, forward: [bool; 2], common_angles: bool) -> Option<Self> {
        let mut fans = IndexMap::<_, (Class, IndexMap<_, (Stride, Vec<Passage>)>)>::new();
        let rounded = |value: f64| libm::round(value * 8.0 / catalogue.tolerance) as i64;
        let mut count = 0;
        for (side, room_type, choice, weight) in rooms_of(catalogue, menu, common_angles) {
            let shape = catalogue.shape(choice.variant);
            let ways: Vec<_> = ways_through(shape, forward).take(PARAMETERS.most_passages + 1).collect();
            count += ways.len();
            if count > PARAMETERS.most_passages {
                return None;
            }
            for &(doors, middles, turn) in &ways {
                let [entry, exit] = doors.map(|door| shape.port(door));
                let class = Class {
                    follows: entry.socket.mate(),
                    exit: exit.socket,
                    entry_sill: entry.sill,
                    rise: exit.sill - entry.sill,
                };
                let normal = (!shape.rotate).then(|| catalogue.fixed_normal(entry.normal)).flatten();
                let key = (normal, class.follows, class.exit, rounded(class.entry_sill), rounded(class.rise));
                let strides = &mut fans.entry(key).or_insert((class, IndexMap::new())).1;

                let (offset, heading) = (turn.rotate(middles[1] - middles[0]), turn.rotate(exit.normal));
                let stride = Stride { offset, turn: heading, weights: [0.0; 2], passages: 0..0 };
                let key = [offset, heading * catalogue.cells.width].map(|vector| vector.to_array().map(rounded));
                let weight = weight / ways.len() as f64;
                let passage = Passage { variant: choice.variant, room_type, doors, middles, turn, side, weight };
                strides.entry(key).or_insert((stride, Vec::new())).1.push(passage);
            }
        }
        let mut pool = Self::default();
        for ((normal, ..), (class, strides)) in fans {
            let strides = strides.into_values().map(|(mut stride, passages)| {
                passages.iter().for_each(|passage| stride.weights[passage.side] += passage.weight);
                pool.passages.extend(&passages);
                Stride { passages: pool.passages.len() - passages.len()..pool.passages.len(), ..stride }
            });
            let strides: Vec<_> = strides.collect();
            let guides = [0, 1].map(|side| Guide::new(strides.iter().map(|stride| stride.weights[side])));
            pool.fans.push(Fan { class, normal: normal.map(|index| -catalogue.fixed_normals[index]), strides, guides });
            pool.classes.extend((!pool.classes.contains(&class)).then_some(class));
        }
        Some(pool.measured(catalogue.tolerance))
    }

    fn measured(self, tolerance: f64) -> Self {
        let strides = self.fans.iter().flat_map(|fan| &fan.strides);
        let weight = |stride: &Stride| stride.weights[0] + stride.weights[1];
        let breadth = |fan: &Fan| {
            let door = Doorway {
                middle: Vector::ZERO,
                sill: 0.0,
                normal: fan.normal.unwrap_or(Vector::X),
                socket: fan.class.follows,
            };
            self.fans_from(&door).map(|fan| fan.strides.len()).sum()
        };
        let lengths = strides.clone().flat_map(|stride| stride.offset.abs().to_array());
        let span = lengths.clone().fold(0.0, f64::max);
        let is_grid = |cell: f64| lengths.clone().all(|own| libm::remainder(own, cell).abs() < tolerance / 8.0);
        Self {
            is_on_grid: (1..=PARAMETERS.finest_grid).any(|cells| is_grid(span / f64::from(cells))),
            longest: strides.clone().map(|stride| stride.offset.length()).fold(0.0, f64::max),
            mean: strides.clone().map(|stride| weight(stride) * stride.offset.length()).sum::<f64>()
                / strides.map(weight).sum::<f64>().max(f64::MIN_POSITIVE),
            breadth: self.fans.iter().map(breadth).max().unwrap_or(0),
            ..self
        }
    }

    /// The fans that can follow a door.
    #[inline]
    pub fn fans_from(&self, door: &Doorway) -> impl Iterator<Item = &Fan> + Clone + use<'_> {
        let Doorway { socket, normal, .. } = *door;
        let fans = self.fans.iter().filter(move |fan| fan.class.follows == socket);
        fans.filter(move |fan| fan.normal.is_none_or(|own| own.distance_squared(normal) < 1e-5))
    }

    #[inline]
    pub fn passages_of(&self, stride: &Stride) -> &[Passage] {
        &self.passages[stride.passages.clone()]
    }
}

/// Each room of a menu, with its table, its type and its share of that table.
fn rooms_of<'a>(
    catalogue: &'a Catalogue,
    menu: &Menu,
    common_angles: bool,
) -> Vec<(usize, RoomTypeId, &'a Choice, f64)> {
    let mut rooms = Vec::new();
    for (side, table) in menu.tables.iter().enumerate() {
        let all = table.iter().flat_map(|&(room_type, share)| {
            let (choices, total) = (&catalogue.types[room_type].choices, catalogue.types[room_type].total_weight());
            choices.iter().map(move |choice| (side, room_type, choice, share * choice.weight / total))
        });
        let is_rare = |choice: &Choice| catalogue.variants[choice.variant].has_rare_angles;
        let is_picky = common_angles && !all.clone().all(|room| is_rare(room.2));
        rooms.extend(all.filter(|room| !(is_picky && is_rare(room.2))));
    }
    rooms
}

/// The doors, the middles and the turn of each passage through a room. A sliding door counts as a few fixed ones.
fn ways_through(shape: &Shape, forward: [bool; 2]) -> impl Iterator<Item = ([DoorId; 2], [Vector; 2], Vector)> {
    shape.ways_through(forward).filter(|[entry, exit]| entry != exit).flat_map(move |doors| {
        let [entry, exit] = doors.map(|door| shape.port(door));
        let turn = Transform::turn_between(entry.normal, Vector::NEG_X);
        let turns = [turn, -turn].into_iter().take(shape.turns_at(entry));
        let middles = entry.some_openings().flat_map(move |from| exit.some_openings().map(move |to| [from, to]));
        turns.flat_map(move |turn| middles.clone().map(move |middles| (doors, middles, turn)))
    })
}

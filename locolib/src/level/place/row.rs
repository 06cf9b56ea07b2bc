//! The row of rooms that is to close a loop of fixed doors, and what each part of it can do.

use smallvec::SmallVec;

use super::placer::{Placer, play};
use crate::level::blueprint::Blueprint;
use crate::level::plan::Hop;
use crate::level::reach::{Class, Doorway, Pool, PoolId, Table};
use crate::rooms::{DoorId, Socket};

/// The most sills that are followed for one door of the row. Beyond that, any is taken to do.
const MOST_SILLS: usize = 24;

/// A free door of a room that stands.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub door: DoorId,
    pub doorway: Doorway,
}

/// The elevations and kinds of door from which the rest of the row can reach a target. `None` allows any.
#[derive(Clone, Default)]
pub(super) struct Sills(Option<SmallVec<[(f64, Socket); 4]>>);

impl Sills {
    #[inline]
    pub fn allow(&self, sill: f64, socket: Socket, tolerance: f64) -> bool {
        self.0
            .as_ref()
            .is_none_or(|all| all.iter().any(|own| own.1 == socket && (own.0 - sill).abs() <= tolerance / 2.0))
    }

    fn of(doors: impl Iterator<Item = (f64, Socket)>, tolerance: f64) -> Self {
        let mut sills = Self(Some(SmallVec::new()));
        for (sill, socket) in doors {
            if !sills.allow(sill, socket, tolerance) {
                sills.0.iter_mut().for_each(|all| all.push((sill, socket)));
                sills.0.take_if(|all| all.len() > MOST_SILLS);
            }
        }
        sills
    }
}

/// One room of the row, with what the rooms after it can do.
pub(super) struct Stop<'a> {
    pub hop: Hop,
    pub id: PoolId,
    pub pool: &'a Pool,
    /// Which of its menu's tables its planned type is in.
    pub side: usize,
    pub sills: Sills,
    pub table: Option<&'a Table>,
    /// The most that they span, and what they do if each takes a mean stride straight on.
    pub longest: f64,
    pub mean: f64,
}

pub(super) struct Row<'a> {
    pub stops: SmallVec<[Stop<'a>; 12]>,
    /// The free doors at its two ends that its elevations can lead between, shuffled.
    pub outlets: SmallVec<[End; 8]>,
    pub targets: SmallVec<[End; 8]>,
}

impl<'a> Row<'a> {
    /// `None` if a room has too many doors for a pool.
    pub fn new(placer: &mut Placer<'a>, hops: &[Hop], common_angles: bool) -> Option<Self> {
        let Blueprint { catalogue, menus, reach, .. } = placer.blueprint;
        let (tolerance, is_direct) = (catalogue.tolerance, hops.len() == 1);
        let mut targets = ends(placer, hops[hops.len() - 1].reversed(), is_direct);
        let arrivals = targets.iter().map(|end| (end.doorway.sill, end.doorway.socket.mate()));
        let mut sills = if catalogue.climbs { Sills::of(arrivals, tolerance) } else { Sills::default() };
        let (mut stops, mut longest, mut mean) = (SmallVec::<[Stop<'a>; 12]>::new(), play(4, tolerance), 0.0);
        for pair in hops.windows(2).rev() {
            let (hop, planned) = (pair[0], &placer.plan.slots[pair[0].to]);
            let id = PoolId { menu: planned.menu, forward: [hop.forward, pair[1].forward], common_angles };
            let pool = reach.pool(catalogue, menus, id)?;
            let before = sills.0.as_ref().map(|after| {
                let pairs = after.iter().flat_map(|&(sill, socket)| {
                    pool.classes
                        .iter()
                        .filter(move |class| class.exit == socket)
                        .map(move |class| (sill - class.rise, class))
                });
                let allowed =
                    pairs.filter(|&(sill, class)| placer.site().allows_elevation(hop.to, sill - class.entry_sill));
                Sills::of(allowed.map(|(sill, class)| (sill, class.follows)), tolerance)
            });
            let side = menus[planned.menu].side(catalogue.types[planned.room_type].group);
            let sills = std::mem::replace(&mut sills, before.unwrap_or_default());
            stops.push(Stop { hop, id, pool, side, sills, table: None, longest, mean });
            (longest, mean) = (longest + pool.longest, mean + pool.mean);
        }
        stops.reverse();
        let mut outlets = ends(placer, hops[0], is_direct);
        outlets.retain(|end| sills.allow(end.doorway.sill, end.doorway.socket, tolerance));
        if let Some(last) = stops.last().filter(|_| catalogue.climbs) {
            let arrives = |door: &Doorway, class: &Class| {
                class.exit == door.socket.mate()
                    && placer.site().allows_elevation(last.hop.to, door.sill - class.rise - class.entry_sill)
            };
            targets.retain(|end| last.pool.classes.iter().any(|class| arrives(&end.doorway, class)));
        }
        placer.random.shuffle(&mut outlets);
        placer.random.shuffle(&mut targets);
        Some(Self { stops, outlets, targets })
    }
}

/// The doors by which `hop` may leave its room. A sliding door that is to be shared directly is left to the chains.
fn ends(placer: &Placer<'_>, hop: Hop, is_direct: bool) -> SmallVec<[End; 8]> {
    let (catalogue, placement) = (placer.catalogue(), placer.layout.placement(hop.from));
    let mut ends = SmallVec::new();
    for door in placer.layout.free_doors(catalogue, hop.from, hop.forward) {
        let port = catalogue.shape(placement.variant).port(door);
        for middle in port.some_openings().filter(|_| !(is_direct && port.sliding)) {
            ends.push(End { door, doorway: placement.doorway(port, middle) });
        }
    }
    ends
}

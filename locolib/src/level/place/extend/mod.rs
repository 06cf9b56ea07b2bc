//! Joins one room to a door of another.

mod poses;
mod rooms;
mod steer;

use smallvec::SmallVec;

use super::placer::{Miss, Placer};
use crate::geometry::{Aabb, Collider, Vector};
use crate::level::ids::SlotId;
use crate::level::layout::Placement;
use crate::level::parameters::PARAMETERS;
use crate::level::plan::{Aim, Hop, Step};
use crate::level::topology::Window;
use crate::rooms::{DoorId, Port};

/// What to join to what.
#[derive(Clone, Copy)]
pub(crate) struct Extension<'a> {
    pub hop: Hop,
    /// The one door of the room that stands to use, if not any free one.
    pub door: Option<DoorId>,
    pub aim: Option<Aim>,
    /// The steps that come after this one, whose wishes may be traded.
    pub later: &'a [Step],
}

/// A free door of the room that stands, in the world.
#[derive(Clone, Copy)]
struct Outlet<'a> {
    door: DoorId,
    port: &'a Port,
    normal: Vector,
    sill: f64,
}

/// Keeps a room of a loop near the loop's other arm.
#[derive(Clone, Copy)]
struct Tether {
    target: Vector,
    length: f64,
    elevation: f64,
    rise: f64,
}

struct Attempt<'p, 'a> {
    placer: &'p mut Placer<'a>,
    hop: Hop,
    /// The room that stands, and the doors of it that may be used.
    parent: Placement,
    outlets: SmallVec<[DoorId; 24]>,
    /// How many of those, from the first, have no opening yet. A second room seldom fits along the same wall.
    unopened: usize,
    /// How many of those again, from the first, are known to have clear ground before them.
    clear: usize,
    /// The space that the room after the new one is likely to need, and the last room that was found in it.
    forecourt: Option<&'a Collider>,
    seen_ahead: Option<SlotId>,
    tether: Option<Tether>,
    window: Option<Window<'a>>,
    /// Whether the room must bring its run nearer to the elevation of the node ahead.
    must_climb: bool,
    tries_left: u32,
    miss: Miss,
}

#[inline(always)]
pub(crate) fn extend(placer: &mut Placer<'_>, Extension { hop, door, aim, later }: Extension<'_>) -> Result<(), Miss> {
    let (catalogue, parent) = (placer.catalogue(), *placer.layout.placement(hop.from));
    let (tether, window) = (aim.and_then(|aim| tether(placer, hop, aim)), placer.window(hop));
    let (doors, miss) = (placer.layout.free_doors(catalogue, hop.from, hop.forward), Miss::Template(hop.to));
    let forecourt = forecourt(placer, hop);
    let mut attempt = Attempt {
        placer,
        hop,
        parent,
        outlets: SmallVec::new(),
        unopened: 0,
        clear: 0,
        forecourt,
        seen_ahead: None,
        tether,
        window,
        must_climb: false,
        tries_left: 0,
        miss,
    };
    let opened = attempt.placer.layout.spots[hop.from].opened;
    for free in doors.filter(|&free| door.is_none_or(|door| door == free)) {
        attempt.outlets.push(free);
        let last = attempt.outlets.len() - 1;
        attempt.outlets.swap(last, attempt.unopened);
        attempt.unopened += usize::from(!opened.has(free));
    }
    let (slots, tactics) = (&attempt.placer.plan.slots, attempt.placer.tactics);
    let has_choice = attempt.unopened > 1 && tactics.steer.is_none() && slots[hop.from].is_fork();
    if has_choice && slots[hop.to].load > 1 && tactics.blame < PARAMETERS.look_ahead_until[1] {
        attempt.prefer_clear_ground(slots[hop.to].load);
    }
    let reads_elevation = catalogue.climbs && attempt.placer.blueprint.rules.limits_space;
    loop {
        if if reads_elevation { attempt.within_elevations(later) } else { attempt.as_planned(later) } {
            return Ok(());
        } else if !attempt.stop_looking_ahead() {
            return Err(attempt.miss);
        }
    }
}

/// The space that the next room is likely to need, if just one will be built on the room that `hop` leads into.
#[inline(always)]
fn forecourt<'a>(placer: &Placer<'a>, hop: Hop) -> Option<&'a Collider> {
    let (planned, types) = (&placer.plan.slots[hop.to], &placer.catalogue().types);
    let passes = planned.needs[0] + planned.needs[1] == 2 && types[planned.room_type].has_passages;
    if !passes || placer.tactics.blame >= PARAMETERS.look_ahead_until[0] {
        return None;
    }
    let next = placer.plan.neighbours(hop.to).find(|&other| !placer.layout.stands(other))?;
    types[placer.plan.slots[next].room_type].forecourt.as_ref()
}

/// A room of a loop stays within easy reach of the other arm, or at least comes nearer to it.
fn tether(placer: &mut Placer<'_>, hop: Hop, aim: Aim) -> Option<Tether> {
    if placer.tactics.dead_ends > 2 && placer.random.chance(0.25) {
        return None;
    }
    let spec = |slot: SlotId| &placer.catalogue().types[placer.plan.slots[slot].room_type];
    let [from, to, other] = [hop.from, hop.to, aim.slot].map(spec);
    let (target, elevation) = (placer.layout.centre(aim.slot), placer.layout.placement(aim.slot).elevation);
    let easy = (to.stride + other.stride) / 2.0 + PARAMETERS.easy_reach * f64::from(aim.reach);
    let nearer = placer.layout.centre(hop.from).distance(target) - (from.stride + to.stride) / 4.0;
    let rise = to.rise + other.rise + PARAMETERS.easy_reach * f64::from(aim.rise) + placer.catalogue().tolerance;
    let rise = rise.max((placer.layout.placement(hop.from).elevation - elevation).abs() + from.rise);
    Some(Tether { target, length: easy.max(nearer), elevation, rise })
}

impl<'a> Attempt<'_, 'a> {
    #[inline]
    fn outlet(&self, door: DoorId) -> Outlet<'a> {
        let port = self.placer.catalogue().shape(self.parent.variant).port(door);
        Outlet {
            door,
            port,
            normal: port.normal_at(self.parent.transform.turn),
            sill: self.parent.elevation + port.sill,
        }
    }

    /// Puts first those of the unopened outlets that have clear ground before them, for all that the new room leads to.
    fn prefer_clear_ground(&mut self, rooms: u32) {
        let half = PARAMETERS.clear_ground * self.placer.catalogue().cells.width * f64::from(rooms.min(16)).sqrt();
        for index in 0..self.unopened {
            let Outlet { port, normal, sill, .. } = self.outlet(self.outlets[index]);
            let middle = self.parent.transform.apply(port.first + port.along * (port.travel() / 2.0));
            let ground = Aabb { min: middle + normal * half, max: middle + normal * half }.grown(0.95 * half);
            if self.placer.layout.find(&ground, [sill; 2], |other| (other != self.hop.from).then_some(())).is_none() {
                self.outlets.swap(index, self.clear);
                self.clear += 1;
            }
        }
    }

    /// Stops looking ahead, which is only an estimate. Gives whether it had refused a pose.
    #[inline]
    fn stop_looking_ahead(&mut self) -> bool {
        self.forecourt = None;
        self.seen_ahead.take().is_some()
    }
}

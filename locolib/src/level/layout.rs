//! The rooms that stand, and the doors between them.

use smallvec::SmallVec;

use super::compile::{Catalogue, Rules};
use super::ids::{EdgeId, IndexVec, RoomTypeId, SlotId, VariantId, each, index_vec};
use super::plan::{Counts, Hop, Mark, Plan};
use super::reach::Doorway;
use super::trace::Piece;
use crate::geometry::{Aabb, Body, Index, Point, Pose, Transform, Vector, degrees};
use crate::rooms::{DoorId, Doors, Port};

/// A room's shape and where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub variant: VariantId,
    pub transform: Transform,
    pub elevation: f64,
}

impl Placement {
    #[inline]
    pub fn pose(&self, catalogue: &Catalogue) -> Pose {
        let Transform { turn, shift } = self.transform;
        Pose { position: Point::of(shift), rotation: degrees(turn), mirrored: catalogue.shape(self.variant).mirrored }
    }

    #[inline]
    pub fn body<'a>(&self, catalogue: &'a Catalogue) -> Body<'a> {
        catalogue.shape(self.variant).collider.at(self.transform)
    }

    /// The elevations that it fills.
    #[inline]
    pub fn span(&self, catalogue: &Catalogue) -> [f64; 2] {
        catalogue.shape(self.variant).span.map(|end| end + self.elevation)
    }

    /// One of its doors in the world, with its opening at `middle` in the room.
    #[inline]
    pub fn doorway(&self, port: &Port, middle: Vector) -> Doorway {
        Doorway {
            middle: self.transform.apply(middle),
            sill: self.elevation + port.sill,
            normal: port.normal_at(self.transform.turn),
            socket: port.socket,
        }
    }

    pub fn piece(&self, catalogue: &Catalogue, plan: &Plan, slot: SlotId) -> Piece {
        Piece {
            id: slot.index(),
            room: catalogue.template_of(self.variant).name.clone(),
            room_type: catalogue.types[plan.slots[slot].room_type].name.clone(),
            pose: self.pose(catalogue),
            elevation: self.elevation,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub placement: Placement,
    /// Its fixed doors that are joined. Two openings of a sliding door cannot clash, as their rooms would overlap.
    pub taken: Doors,
    /// Its doors that have an opening, sliding ones too. One with several is forgotten when any is parted.
    pub opened: Doors,
    /// The type that it stands as, if it stands.
    pub standing: Option<RoomTypeId>,
}

/// Where an edge's two rooms meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    /// A door of each, in the edge's direction.
    pub doors: [DoorId; 2],
    pub middle: Vector,
}

/// A wedge of open ground in front of a stream section's goal, which is kept free for the next section.
#[derive(Clone, Debug)]
pub(crate) struct Runway {
    pub apex: Vector,
    pub heading: Vector,
    /// How much it widens to each side, for each unit along it.
    pub spread: f64,
    pub span: [f64; 2],
    /// The goal's doors that must stay open.
    pub doors: SmallVec<[Doorway; 4]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub spots: IndexVec<SlotId, Spot>,
    pub joins: IndexVec<EdgeId, Option<Join>>,
    /// What stands or is pinned.
    pub counts: Counts,
    /// It holds while the goal stands.
    pub runway: Option<Box<Runway>>,
    index: Index,
    /// The sum of the rooms' centres, and their number.
    mass: (Vector, f64),
}

const VACANT: Spot = Spot {
    placement: Placement { variant: VariantId::new(0), transform: Transform::IDENTITY, elevation: 0.0 },
    taken: Doors::NONE,
    opened: Doors::NONE,
    standing: None,
};

impl Layout {
    /// For a plan that will grow by about `more` rooms.
    pub fn new(catalogue: &Catalogue, rules: &Rules, plan: &Plan, more: usize) -> Self {
        Self {
            spots: index_vec![VACANT; plan.slots.len()],
            joins: index_vec![None; plan.edges.len()],
            counts: Counts::of_pins(catalogue, rules, plan),
            runway: None,
            index: Index::new(plan.slots.len() + more, catalogue.cells),
            mass: (Vector::ZERO, 0.0),
        }
    }

    /// Rooms that are only in the way, and belong to no plan.
    pub fn of_obstacles(catalogue: &Catalogue, rooms: &[Placement]) -> Self {
        let mut index = Index::new(rooms.len(), catalogue.cells);
        for (id, placement) in rooms.iter().enumerate() {
            index.insert(id, placement.body(catalogue).aabb, placement.span(catalogue));
        }
        let mass = (index.boxes().map(|(_, aabb)| aabb.centre()).sum(), rooms.len() as f64);
        let spots = rooms.iter().map(|&placement| Spot { placement, ..VACANT }).collect();
        Self { spots, index, mass, ..Self::default() }
    }

    /// Follows the plan as it gains rooms and doors.
    pub fn grow(&mut self, plan: &Plan) {
        self.spots.resize(plan.slots.len(), VACANT);
        self.joins.resize(plan.edges.len(), None);
    }

    /// Takes all that was added since `mark` out of the plan too. None of it may stand.
    pub fn roll_back(&mut self, plan: &mut Plan, mark: Mark) {
        each(mark.slots..plan.slots.next_idx()).for_each(|slot| self.counts.add_pin(&plan.slots[slot], -1));
        plan.roll_back(mark);
        self.grow(plan);
    }

    #[inline]
    pub fn stands(&self, slot: SlotId) -> bool {
        self.spots[slot].standing.is_some()
    }

    #[inline]
    pub fn placement(&self, slot: SlotId) -> &Placement {
        &self.spots[slot].placement
    }

    #[inline]
    pub fn body<'a>(&self, catalogue: &'a Catalogue, slot: SlotId) -> Body<'a> {
        let Placement { variant, transform, .. } = self.spots[slot].placement;
        Body { collider: &catalogue.shape(variant).collider, transform, aabb: self.index.get(slot.index()) }
    }

    #[inline]
    pub fn centre(&self, slot: SlotId) -> Vector {
        self.index.get(slot.index()).centre()
    }

    /// The box of each room that stands.
    pub fn boxes(&self) -> impl DoubleEndedIterator<Item = (SlotId, &Aabb)> {
        self.index.boxes().map(|(id, aabb)| (SlotId::new(id), aabb))
    }

    pub fn centre_of_all(&self) -> Vector {
        self.mass.0 / self.mass.1
    }

    /// The first answer that `test` gives for a room whose box meets `aabb`. Rooms far from `span` may be left out.
    #[inline]
    pub fn find<T>(&self, aabb: &Aabb, span: [f64; 2], mut test: impl FnMut(SlotId) -> Option<T>) -> Option<T> {
        self.index.find(aabb, span, |id| test(SlotId::new(id)))
    }

    /// A room, other than `except`, that overlaps `body` between these elevations.
    #[inline]
    pub fn overlapping(
        &self,
        catalogue: &Catalogue,
        body: &Body<'_>,
        span: [f64; 2],
        except: Option<SlotId>,
    ) -> Option<SlotId> {
        self.find(&body.aabb, span, |other| {
            let is_level = || {
                !catalogue.climbs
                    || shared_height(span, self.placement(other).span(catalogue)) > 0.99 * catalogue.tolerance
            };
            (Some(other) != except && is_level() && body.overlaps(&self.body(catalogue, other))).then_some(other)
        })
    }

    /// The doors of a standing room that a link may still leave by, or arrive by.
    #[inline]
    pub fn free_doors<'a>(
        &self,
        catalogue: &'a Catalogue,
        slot: SlotId,
        leaving: bool,
    ) -> impl Iterator<Item = DoorId> + Clone + use<'a> {
        let Spot { placement, taken, .. } = self.spots[slot];
        catalogue.shape(placement.variant).doors(leaving).iter().copied().filter(move |&door| !taken.has(door))
    }

    #[inline(always)]
    pub fn put(&mut self, catalogue: &Catalogue, plan: &Plan, slot: SlotId, placement: Placement, aabb: Aabb) {
        let planned = &plan.slots[slot];
        let spot = &mut self.spots[slot];
        (spot.placement, spot.standing) = (placement, Some(planned.room_type));
        (spot.taken, spot.opened) = (Doors::NONE, Doors::NONE);
        self.index.insert(slot.index(), aabb, placement.span(catalogue));
        self.mass = (self.mass.0 + aabb.centre(), self.mass.1 + 1.0);
        self.counts.add_room(planned.pin, planned.room_type, catalogue.variants[placement.variant].template, 1);
    }

    #[inline]
    pub fn take(&mut self, catalogue: &Catalogue, plan: &Plan, slot: SlotId) {
        let Some(room_type) = self.spots[slot].standing.take() else { return };
        self.mass = (self.mass.0 - self.centre(slot), self.mass.1 - 1.0);
        self.index.remove(slot.index());
        self.counts.add_room(
            plan.slots[slot].pin,
            room_type,
            catalogue.variants[self.placement(slot).variant].template,
            -1,
        );
    }

    /// `doors` are in the direction of the hop.
    #[inline(always)]
    pub fn join(&mut self, catalogue: &Catalogue, hop: Hop, mut doors: [DoorId; 2], middle: Vector) {
        for (slot, door) in [hop.from, hop.to].into_iter().zip(doors) {
            let spot = &mut self.spots[slot];
            spot.taken.set(door, !catalogue.shape(spot.placement.variant).port(door).sliding);
            spot.opened.set(door, true);
        }
        if !hop.forward {
            doors.reverse();
        }
        self.joins[hop.edge] = Some(Join { doors, middle });
    }

    #[inline]
    pub fn part(&mut self, plan: &Plan, edge: EdgeId) {
        let Some(join) = self.joins[edge].take() else { return };
        for (slot, door) in plan.edges[edge].ends.into_iter().zip(join.doors) {
            self.spots[slot].taken.set(door, false);
            self.spots[slot].opened.set(door, false);
        }
    }

    /// Drops the spare slots of a plan whose rooms all stand. The others keep their order.
    pub fn compact(&mut self, catalogue: &Catalogue, rules: &Rules, plan: &mut Plan, mut dense: Plan, more: usize) {
        let moves: Vec<_> = dense.rooms().zip(plan.rooms()).collect();
        moves.iter().for_each(|&(new, old)| dense.slots[new].pin = plan.slots[old].pin);
        let mut layout = Self::new(catalogue, rules, &dense, more);
        for (new, old) in moves {
            layout.put(catalogue, &dense, new, *self.placement(old), self.index.get(old.index()));
            layout.spots[new].taken = self.spots[old].taken;
        }
        layout.runway = self.runway.take();
        layout.joins = self.joins.iter().filter(|join| join.is_some()).copied().collect();
        (*self, *plan) = (layout, dense);
    }
}

/// How far two spans of elevation overlap. It is negative where they are apart.
#[inline]
pub(crate) fn shared_height(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[1].min(b[1]) - a[0].max(b[0])
}

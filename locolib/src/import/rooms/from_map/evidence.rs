//! What the rooms of a set show together. One room cannot tell a doorway from the sky or a pit, but a set of rooms can.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::openings::{Grid, Opening, Sign, Survey};
use super::remarks::Remark;
use crate::rooms::RoomOptions;
use crate::tiles::Meaning;
use crate::tiles::maps::Map;
use crate::tiles::meaning::Meanings;

/// So many rooms show what is usual in their game.
const SET: usize = 4;

fn opposite(facing: &str) -> &'static str {
    let pairs = [("north", "south"), ("south", "north"), ("east", "west"), ("west", "east")];
    pairs.into_iter().find(|pair| pair.0 == facing).map_or("slanted", |pair| pair.1)
}

/// Seen from the side, these would be the sky and the pits.
fn is_upright(opening: &Opening) -> bool {
    matches!(opening.facing, "north" | "south")
}

/// The sides and spans of some openings.
struct Spans {
    places: HashSet<(&'static str, [i64; 2])>,
    widths: HashSet<(&'static str, i64)>,
}

impl Spans {
    fn of<'a>(openings: impl Iterator<Item = &'a Opening>) -> Self {
        let places: HashSet<_> = openings.map(|it| (it.facing, it.span)).collect();
        Self { widths: places.iter().map(|&(facing, [_, width])| (facing, width)).collect(), places }
    }

    /// Whether one of them could be joined to `opening`.
    fn fit(&self, opening: &Opening) -> bool {
        self.widths.contains(&(opposite(opening.facing), opening.span[1]))
    }

    /// Whether one of them would lie right against `opening`, if their maps were in a row.
    fn face(&self, opening: &Opening) -> bool {
        self.places.contains(&(opposite(opening.facing), opening.span))
    }
}

/// The median length of the objects that are doors, in tiles. Two that were drawn freehand as 1.4 and 1.6 are one width.
/// If all are points, one on the side that two tiles share counts as both.
pub(super) fn usual_width<'a>(maps: impl Iterator<Item = &'a Map>, options: &RoomOptions) -> Option<f64> {
    let (mut widths, mut of_points) = (Vec::new(), Vec::new());
    for map in maps.filter(|map| !map.objects.is_empty()) {
        let meanings = Meanings::new(map, options);
        for door in map.objects.iter().filter(|it| meanings.object(it) == Meaning::Door) {
            let in_tiles = |pixels: [f64; 2]| [0, 1].map(|axis| pixels[axis] / f64::from(map.cell[axis]));
            let ([width, height], [x, y]) = (in_tiles(door.size), in_tiles(door.centre));
            let is_between_two = matches!([x, y].map(|it| it.rem_euclid(1.0)), [0.0, 0.5] | [0.5, 0.0]);
            match door.size {
                [0.0, 0.0] => of_points.push(if is_between_two { 2.0 } else { 1.0 }),
                _ => widths.push(width.max(height)),
            }
        }
    }
    let mut widths = if widths.is_empty() { of_points } else { widths };
    widths.sort_by(f64::total_cmp);
    widths.get(widths.len() / 2).copied()
}

/// The grid that most of the rooms with a way out have.
pub(super) fn usual_grid<'a>(rooms: impl Iterator<Item = &'a Survey>) -> Option<Grid> {
    let mut counts = IndexMap::<_, usize>::new();
    let has_way = |room: &&Survey| !room.sliding.is_empty() || room.openings.iter().any(|it| it.doubt.is_none());
    rooms.filter(has_way).filter_map(|room| room.grid).for_each(|grid| *counts.entry(grid).or_default() += 1);
    counts.into_iter().rev().max_by_key(|it| it.1).map(|it| it.0)
}

/// An `exit` that mostly stands within its level is that level's goal, also where it happens to be near the edge.
fn doubt_goals(rooms: &mut [&mut Survey]) {
    let has_door = |room: &Survey| room.openings.iter().any(|it| it.sign == Sign::Drawn);
    let within = rooms.iter().filter(|room| room.inner_doors > 0 && !has_door(room)).count();
    if rooms.len() >= SET && within > rooms.iter().filter(|room| has_door(room)).count() {
        let loose = rooms.iter_mut().flat_map(|room| &mut room.openings).filter(|it| it.loose.is_some());
        loose.for_each(|opening| opening.doubt = Some(Remark::InnerDoor));
    }
}

/// Gives each gap that is in doubt its reason.
pub(super) fn weigh(rooms: &mut [&mut Survey]) {
    doubt_goals(rooms);
    let openings = || rooms.iter().flat_map(|room| &room.openings);
    let is_met = |opening: &&Opening| matches!(opening.sign, Sign::Met | Sign::Passage);
    let (all, met) = (Spans::of(openings()), Spans::of(openings().filter(is_met)));
    let drawn = Spans::of(openings().filter(|it| it.sign == Sign::Drawn));
    // Levels that only stand in rows, as the rooms of a kit may, meet seldom and by chance.
    let in_world = rooms.iter().filter(|room| room.has_neighbour).flat_map(|room| &room.openings);
    let in_world = in_world.filter(|it| it.sign != Sign::Drawn);
    let is_joined = 2 * in_world.clone().filter(is_met).count() >= in_world.count().max(1);
    let are_drawn = 2 * rooms.iter().filter(|room| room.openings.iter().any(|it| it.sign == Sign::Drawn)).count();
    let (is_set, are_drawn) =
        (rooms.len() >= SET, are_drawn > rooms.iter().filter(|room| !room.openings.is_empty()).count());
    let is_landscape = 4 * rooms.iter().filter(|room| room.has_sky).count() >= rooms.len();

    for room in rooms.iter_mut() {
        for gap in room.openings.iter_mut().filter(|it| it.sign == Sign::Gap) {
            let is_outdoors = is_landscape || is_set && gap.floor.is_some_and(|floor| room.leaks[floor]);
            let doubts = [
                (
                    Remark::OpenGap,
                    room.has_door_on_edge || is_set && are_drawn && !(if gap.is_wide { &drawn } else { &all }).fit(gap),
                ),
                (Remark::Unmet, is_upright(gap) && is_joined && room.has_neighbour && !met.face(gap)),
                (Remark::SkyOrPit, is_upright(gap) && (gap.is_wide || is_outdoors) && !all.face(gap)),
            ];
            gap.doubt = doubts.into_iter().find(|doubt| doubt.1).map(|doubt| doubt.0);
        }
    }

    // Rooms that lead left and right, and of which none can be joined above another, are seen from the side.
    let doors = || rooms.iter().flat_map(|room| &room.openings).filter(|it| it.doubt.is_none());
    let left = Spans::of(doors());
    let sideways = rooms.iter().filter(|room| room.openings.iter().any(|it| !is_upright(it))).count();
    if is_set && 2 * sideways > rooms.len() && !doors().any(|it| is_upright(it) && left.fit(it)) {
        for room in rooms.iter_mut() {
            // In a painted floor, a gap that is just like the doorways in the sides is one more of them.
            let is_doorway = |gap: &Opening| {
                room.is_painted && ["west", "east"].iter().any(|&side| left.widths.contains(&(side, gap.span[1])))
            };
            for gap in room.openings.iter_mut().filter(|it| it.sign == Sign::Gap && is_upright(it) && !is_doorway(it)) {
                gap.doubt = gap.doubt.or(Some(Remark::SkyOrPit));
            }
        }
    }
}

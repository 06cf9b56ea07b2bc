//! Which cells of a map are its room.
//!
//! The outside is what can be reached from the map's edge without passing between two walls, so a doorway stops it
//! however wide it is. A map that turns out not to be enclosed, such as one under an open sky, is all room.

use super::regions::{Cells, Regions, neighbours};
use crate::tiles::CellRect;
use crate::tiles::plan::Plan;

/// A bare stretch between walls that is wider than this is a yard, where the room has a painted floor.
const WIDEST_BARE_DOORWAY: u32 = 4;
/// It is a doorway all the same if it is no deeper than this.
const THRESHOLD: i32 = 2;

/// The cells that a map's objects are on.
pub(super) struct Objects {
    pub doors: Vec<[i32; 2]>,
    pub markers: Vec<[i32; 2]>,
}

/// The cells of the room, in one piece. `None` if that is the whole map.
pub(super) fn room(plan: &Plan, objects: &Objects) -> Option<Cells> {
    let walls = without_filling(plan);
    if is_walled_all_round(&walls) {
        return None;
    }
    let mut room = if walls.members.contains(&true) {
        walled(plan, &walls, objects).or_else(|| floored(plan, objects))?
    } else {
        painted(plan)?
    };
    while let pinches @ [_, ..] = &room.pinches().collect::<Vec<_>>()[..] {
        let squares = pinches.iter().flat_map(|&[x, y]| CellRect { first: [x - 1, y - 1], size: [2, 2] }.cells());
        squares.filter_map(|cell| plan.area.index(cell)).for_each(|index| room.members[index] = true);
    }
    let is_near = |first: &&[i32; 2]| CellRect { first: **first, size: [1, 1] }.grown(1).cells().any(|it| room.has(it));
    let holds_objects = objects.doors.iter().all(|door| is_near(&door))
        && 4 * objects.markers.iter().filter(is_near).count() >= 3 * objects.markers.len();
    // Walls round an empty speck of a painted map are a hut or a stairwell in it.
    let is_speck = 10 * room.iter().count() < plan.area.cells().filter(|&cell| plan.at(cell).painted).count()
        && objects.doors.is_empty()
        && objects.markers.is_empty();
    (holds_objects && !is_speck && room.members.contains(&false)).then_some(room)
}

/// The walls, but for hidden ones that only fill the space around a picture: of those, one row is enough.
fn without_filling(plan: &Plan) -> Cells {
    let (area, is_wall) = (plan.area, |cell| plan.at(cell).wall);
    let floor = area.cells().filter(|&cell| !is_wall(cell));
    let is_pictured = 10 * floor.clone().filter(|&cell| plan.at(cell).shown).count() > 9 * floor.count();
    let is_filling = |first: [i32; 2]| {
        let mut around = CellRect { first, size: [1, 1] }.grown(1).cells();
        is_pictured && !plan.at(first).shown && around.all(|cell| is_wall(cell) || area.index(cell).is_none())
    };
    let filling = Cells::new(area, is_filling);
    if !filling.members.contains(&true) {
        return Cells::new(area, is_wall);
    }
    let regions = Regions::new(&filling);
    let is_outside = regions.holding(area.sides().into_iter().flat_map(|side| side.cells()));
    Cells::new(area, |cell| is_wall(cell) && !regions.of(cell).is_some_and(|region| is_outside[region]))
}

/// Whether walls run along the map's whole edge, but for narrow doorways that all lead to one floor. Most rooms are so.
fn is_walled_all_round(walls: &Cells) -> bool {
    let area = walls.area;
    let is_closed = |side: CellRect| {
        let cells: Vec<_> = side.cells().map(|cell| walls.has(cell)).collect();
        let mut gaps = cells.split(|&is_wall| is_wall);
        walls.has(side.first) && walls.has(side.last()) && gaps.all(|gap| gap.len() <= WIDEST_BARE_DOORWAY as usize)
    };
    let open = || Cells { area, members: walls.members.iter().map(|is_wall| !is_wall).collect() };
    area.sides().into_iter().all(is_closed) && Regions::new(&open()).sizes.len() <= 1
}

/// A room that is seen from above may lack a wall on one side. If it has a door in a wall and a painted floor that all its
/// markers are on, what is blank around it is not the sky.
fn floored(plan: &Plan, objects: &Objects) -> Option<Cells> {
    let is_by_wall = |&cell: &[i32; 2]| neighbours(cell).into_iter().filter(|&it| plan.at(it).wall).count() > 1;
    let cells = objects.doors.iter().any(is_by_wall).then(|| painted(plan))??;
    let floor = cells.iter().filter(|&cell| !plan.at(cell).wall).count();
    (2 * floor >= cells.iter().count() && objects.markers.iter().all(|&cell| cells.has(cell))).then_some(cells)
}

/// With no walls to go by: the tiles, if they are one solid patch.
fn painted(plan: &Plan) -> Option<Cells> {
    let cells = Cells::new(plan.area, |cell| plan.at(cell).painted || plan.at(cell).door || plan.at(cell).wall);
    let regions = Regions::new(&cells);
    (regions.sizes.len() == 1 && 5 * regions.sizes[0] as u64 >= 3 * regions.bounds()[0].area()).then_some(cells)
}

fn walled(plan: &Plan, walls: &Cells, objects: &Objects) -> Option<Cells> {
    let (area, widths) = (plan.area, widths(walls));
    let width = |cell| area.index(cell).map_or(u32::MAX, |index| widths[index]);
    let is_bare = |cell| !plan.at(cell).painted;
    let within = |is_outside: &dyn Fn([i32; 2]) -> bool| {
        let open = Regions::new(&Cells::new(area.grown(1), |cell| !walls.has(cell) && is_outside(cell)));
        Cells::new(area, |cell| !walls.has(cell) && open.of(cell) != Some(0))
    };
    // The floor may stop short of the map's edge by the thickness of its wall.
    let is_threshold = |first: [i32; 2]| {
        let mut near = CellRect { first, size: [1, 1] }.grown(THRESHOLD).cells();
        near.clone().any(|cell| area.index(cell).is_none()) && near.any(|cell| !is_bare(cell) && !walls.has(cell))
    };
    let is_yard = |cell| width(cell) > WIDEST_BARE_DOORWAY && is_bare(cell) && !is_threshold(cell);
    let by_paint = within(&|cell| width(cell) == u32::MAX || is_yard(cell));
    let is_painted = 20 * by_paint.iter().filter(|&cell| is_bare(cell)).count() < by_paint.iter().count();
    let floor = if is_painted { by_paint } else { within(&|cell| width(cell) == u32::MAX) };

    // A small pocket that opens only to the outside, and has nothing in it, is a notch in the wall.
    let regions = Regions::new(&floor);
    let main = regions.largest()?;
    let is_outside = |cell: &[i32; 2]| !floor.has(*cell) && !walls.has(*cell);
    let is_open = regions.holding(floor.iter().filter(|&cell| neighbours(cell).iter().any(is_outside)));
    let is_used = regions.holding(objects.doors.iter().chain(&objects.markers).copied());
    let is_notch =
        |region: usize| is_open[region] && !is_used[region] && 2 * regions.sizes[region] < regions.sizes[main];
    let kept =
        Regions::new(&Cells::new(area, |cell| walls.has(cell) || regions.of(cell).is_some_and(|it| !is_notch(it))));
    let piece = kept.of(floor.iter().find(|&cell| regions.of(cell) == Some(main))?);
    let room = Cells::new(area, |cell| kept.of(cell) == piece);

    let edge = room.iter().flat_map(|cell| neighbours(cell).map(|next| (cell, next))).filter(|it| !room.has(it.1));
    let is_walled = 5 * edge.clone().filter(|it| walls.has(it.0)).count() >= 3 * edge.count();
    // A single line of wall encloses nothing, whatever gaps it has.
    let around = CellRect::around(walls.iter()).filter(|around| around.size.iter().all(|&side| side > 1))?;
    let unwalled = around.cells().filter(|&cell| !walls.has(cell));
    // A room of narrow arms fills little of its box, but is shut all round and holds its doors.
    let holds_doors = !objects.doors.is_empty()
        && objects.doors.iter().all(|&door| regions.of(door) == Some(main) || walls.has(door));
    let is_roomy = 3 * regions.sizes[main] >= unwalled.count() || !is_open[main] && holds_doors;
    let has_the_walls = 4 * walls.iter().filter(|&cell| room.has(cell)).count() >= 3 * walls.iter().count();
    // The space over ground that runs along the bottom of the map is the sky, if it is bare or the ground is deep.
    let bottom = CellRect { first: [area.first[0], area.last()[1]], size: [area.size[0], 1] };
    let is_deep = walls.iter().count() > 2 * floor.iter().count();
    let is_landscape =
        (!is_painted || is_deep) && 4 * bottom.cells().filter(|&it| walls.has(it)).count() as u64 > 3 * bottom.area();
    (is_walled && is_roomy && has_the_walls && !cuts_open_space(plan, walls, &room, objects, is_landscape))
        .then_some(room)
}

/// Whether `room` ends in the midst of open space, as a cave that is open at one corner or hills under the sky would.
/// All of such a map is room. A wide doorway into a margin is not that: the walls keep off the map's edges, and it takes
/// a small part of one side or has a door drawn in it.
fn cuts_open_space(plan: &Plan, walls: &Cells, room: &Cells, objects: &Objects, is_landscape: bool) -> bool {
    let (area, Some(walled)) = (plan.area, CellRect::around(walls.iter())) else { return false };
    let sides = |rect: CellRect| [rect.first, rect.last()].concat();
    let has_margin =
        !is_landscape && sides(walled).into_iter().zip(sides(area)).filter(|(wall, edge)| wall == edge).count() < 3;
    let third = if has_margin { walled.size[0].min(walled.size[1]) as usize / 3 } else { 0 };
    let beyond = |cell: [i32; 2]| {
        let goes_on = move |&next: &[i32; 2]| {
            area.index(next).is_some() && !room.has(next) && plan.at(next).painted == plan.at(cell).painted
        };
        neighbours(cell).into_iter().find(goes_on)
    };
    let cut = Cells::new(area, |cell| room.has(cell) && !walls.has(cell) && beyond(cell).is_some());
    let cuts = Regions::new(&cut);
    let drawn = objects.doors.iter().copied().chain(area.cells().filter(|&cell| plan.at(cell).door));
    let has_door = cuts.holding(drawn.flat_map(|first| CellRect { first, size: [1, 1] }.grown(1).cells()));
    let widest = third.max(WIDEST_BARE_DOORWAY as usize);
    if cuts.sizes.iter().zip(&has_door).any(|(&width, has_door)| width > widest && !has_door) {
        return true;
    }

    // However narrow the way, it may lead only to a margin, or to an empty corner that the room does not fill.
    let outside = Regions::new(&Cells::new(area, |cell| !room.has(cell)));
    let ways = cut.iter().filter(|&cell| cuts.of(cell).is_some_and(|it| !has_door[it]));
    let (is_reached, is_used) =
        (outside.holding(ways.filter_map(beyond)), outside.holding(objects.markers.iter().copied()));
    outside.bounds().iter().enumerate().any(|(region, bounds)| {
        is_reached[region] && !has_margin && (is_used[region] || bounds.area() != outside.sizes[region] as u64)
    })
}

/// For each cell, the narrower of the gaps between walls that it lies in, along its row and its column.
fn widths(walls: &Cells) -> Vec<u32> {
    let [columns, rows] = walls.area.size.map(|side| side as usize);
    let mut widths = vec![u32::MAX; walls.members.len()];
    for (lines, length, line_step, step) in [(rows, columns, columns, 1), (columns, rows, 1, columns)] {
        for line in 0..lines {
            let index = |at: usize| line * line_step + at * step;
            let posts: Vec<_> = (0..length).filter(|&at| walls.members[index(at)]).collect();
            for pair in posts.windows(2) {
                let width = (pair[1] - pair[0] - 1) as u32;
                (pair[0] + 1..pair[1]).for_each(|at| widths[index(at)] = widths[index(at)].min(width));
            }
        }
    }
    widths
}

//! Questions to a level: rooms, routes, sight, walls and a minimap.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use locolib::geometry::Location;
use locolib::query::{LevelIndex, Minimap};

use crate::boundary::{Result, fill, given, guard, handle, items, text};
use crate::level::source;
use crate::plain::{LocoLevel, LocoPoint};

/// A level, indexed for questions.
pub struct LocoIndex(pub(crate) Arc<LevelIndex>);

/// A map of the rooms that a player has been in.
pub struct LocoMinimap(Minimap);

/// A point and how high it is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoLocation {
    /// To the right.
    pub x: f64,
    /// Up, in the plan.
    pub y: f64,
    /// How high it is.
    pub elevation: f64,
}

impl From<LocoLocation> for Location {
    fn from(LocoLocation { x, y, elevation }: LocoLocation) -> Self {
        [x, y, elevation].into()
    }
}

impl From<Location> for LocoLocation {
    fn from(Location { position, elevation }: Location) -> Self {
        Self { x: position.x, y: position.y, elevation }
    }
}

/// A room of a route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoRouteStep {
    /// Its id.
    pub room: u32,
    /// The index of the door that leads into it, or -1 for the first room.
    pub door: i32,
}

/// A room near another.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoNearRoom {
    /// Its id.
    pub room: u32,
    /// How many doors away it is.
    pub doors: u32,
}

/// An upright rectangle of wall. Its room is on the left, looking from `from` to `to`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoWallSegment {
    /// One end.
    pub from: LocoPoint,
    /// The other end.
    pub to: LocoPoint,
    /// The elevation where it begins.
    pub bottom: f64,
    /// The elevation where it ends. In a room with no height, infinity.
    pub top: f64,
}

/// What a pixel of a minimap shows.
#[repr(C)]
pub enum LocoMapPixel {
    /// Nothing that the player has seen.
    Empty,
    /// The inside of a room.
    Floor,
    /// Its outline.
    Wall,
    /// A door that the player has been on both sides of.
    Door,
    /// A door to a room that the player has not been in.
    Unexplored,
}

/// `room`, if the level has it.
pub(crate) fn known(index: &LevelIndex, room: u32) -> Result<usize> {
    let count = index.level().rooms.len();
    Some(room as usize)
        .filter(|&room| room < count)
        .ok_or_else(|| format!("there is no room {room} among {count}").into())
}

/// The strings of the array argument called `name`.
pub(crate) unsafe fn texts<'a>(first: *const *const c_char, count: usize, name: &str) -> Result<Vec<&'a str>> {
    unsafe { items(first, count, name) }?.iter().map(|&string| unsafe { text(string, name) }).collect()
}

fn size(width: u32, height: u32) -> Result<[u16; 2]> {
    const MOST: u32 = 16_384;
    if width.max(height) > MOST {
        return Err(format!("a minimap has at most {MOST} pixels on a side").into());
    }
    Ok([width as u16, height as u16])
}

fn with_room(index: Option<&LocoIndex>, room: u32) -> Result<(&LevelIndex, usize)> {
    let index = &given(index, "index")?.0;
    Ok((index, known(index, room)?))
}

/// Indexes a level for questions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_new(level: *const LocoLevel) -> Option<Box<LocoIndex>> {
    handle(|| Ok(LocoIndex(LevelIndex::new(unsafe { source(level) }?.clone())?.into())))
}

/// Gives 1 and puts the id of the room that holds a point in `*room`, or gives 0. Every doorway is in a room.
#[unsafe(no_mangle)]
pub extern "C" fn loco_index_room_at(
    index: Option<&LocoIndex>,
    at: LocoLocation,
    room: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    guard(|| {
        let (found, room) = (given(index, "index")?.0.room_at(at), given(room, "room")?);
        Ok(found.map(|found| room.write(found as u32)).is_some().into())
    })
}

/// Lists the indices of a room's doors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_doors(index: Option<&LocoIndex>, room: u32, out: *mut u32, capacity: usize) -> i32 {
    guard(|| {
        let (index, room) = with_room(index, room)?;
        unsafe { fill(out, capacity, index.doors(room).iter().map(|&door| door as u32)) }
    })
}

/// Lists the ids of the rooms that share a door with `room`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_neighbours(
    index: Option<&LocoIndex>,
    room: u32,
    out: *mut u32,
    capacity: usize,
) -> i32 {
    guard(|| {
        let (index, room) = with_room(index, room)?;
        unsafe { fill(out, capacity, index.neighbours(room).into_iter().map(|room| room as u32)) }
    })
}

/// Lists the rooms that are at most `doors` doors from `room`, the nearest first, whether those doors open or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_within(
    index: Option<&LocoIndex>,
    room: u32,
    doors: u32,
    out: *mut LocoNearRoom,
    capacity: usize,
) -> i32 {
    guard(|| {
        let (index, room) = with_room(index, room)?;
        let near = |(room, doors)| LocoNearRoom { room: room as u32, doors: doors as u32 };
        unsafe { fill(out, capacity, index.within(room, doors as usize).into_iter().map(near)) }
    })
}

/// Lists the rooms of a way through the fewest doors for someone who holds `keys`. The list is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_route(
    index: Option<&LocoIndex>,
    from: u32,
    to: u32,
    keys: *const *const c_char,
    key_count: usize,
    out: *mut LocoRouteStep,
    capacity: usize,
) -> i32 {
    guard(|| {
        let (index, from) = with_room(index, from)?;
        let route = index.route(from, known(index, to)?, &unsafe { texts(keys, key_count, "keys") }?);
        let steps = route.iter().flat_map(|route| {
            let doors = std::iter::once(-1).chain(route.doors.iter().map(|&door| door as i32));
            route.rooms.iter().zip(doors).map(|(&room, door)| LocoRouteStep { room: room as u32, door })
        });
        unsafe { fill(out, capacity, steps) }
    })
}

/// Lists the ids of the rooms that can be seen from `eye`, for culling. Every door is open but those in `shut`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_visible_from(
    index: Option<&LocoIndex>,
    eye: LocoLocation,
    shut: *const u32,
    shut_count: usize,
    out: *mut u32,
    capacity: usize,
) -> i32 {
    guard(|| {
        let shut = unsafe { items(shut, shut_count, "shut") }?;
        let seen = given(index, "index")?.0.visible_from(eye, |door| !shut.contains(&(door as u32)));
        unsafe { fill(out, capacity, seen.into_iter().map(|room| room as u32)) }
    })
}

/// Lists a room's walls with its joined doorways cut out, for collision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_index_walls(
    index: Option<&LocoIndex>,
    room: u32,
    out: *mut LocoWallSegment,
    capacity: usize,
) -> i32 {
    guard(|| {
        let (index, room) = with_room(index, room)?;
        let walls = index.walls(room).into_iter();
        let walls =
            walls.map(|it| LocoWallSegment { from: it.from.into(), to: it.to.into(), bottom: it.bottom, top: it.top });
        unsafe { fill(out, capacity, walls) }
    })
}

/// The floor of an elevation in a room, counted from the level's lowest.
#[unsafe(no_mangle)]
pub extern "C" fn loco_index_floor(index: Option<&LocoIndex>, room: u32, elevation: f64) -> i32 {
    guard(|| {
        let (index, room) = with_room(index, room)?;
        Ok(index.floors().within(room, elevation).try_into()?)
    })
}

/// Frees an index.
#[unsafe(no_mangle)]
pub extern "C" fn loco_index_free(index: Option<Box<LocoIndex>>) {
    drop(index);
}

/// A map of the `visited` rooms of one `floor`, or of all floors if that is -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_minimap_new(
    index: Option<&LocoIndex>,
    visited: *const u32,
    visited_count: usize,
    floor: i32,
) -> Option<Box<LocoMinimap>> {
    handle(|| {
        let (index, visited) = (&given(index, "index")?.0, unsafe { items(visited, visited_count, "visited") }?);
        let visited: Vec<_> = visited.iter().map(|&room| known(index, room)).collect::<Result<_>>()?;
        Ok(LocoMinimap(index.minimap(visited, floor.try_into().ok())))
    })
}

/// Lists the `LocoMapPixel` of each pixel of a picture that holds the whole map, row by row from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_minimap_pixels(
    minimap: Option<&LocoMinimap>,
    width: u32,
    height: u32,
    out: *mut u8,
    capacity: usize,
) -> i32 {
    guard(|| {
        let pixels = given(minimap, "minimap")?.0.pixels(size(width, height)?);
        unsafe { fill(out, capacity, pixels.into_iter().map(|pixel| pixel as u8)) }
    })
}

/// Puts in `*pixel` where a point of the level is in such a picture, from its top left corner, and gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_minimap_to_pixel(
    minimap: Option<&LocoMinimap>,
    width: u32,
    height: u32,
    point: LocoPoint,
    pixel: Option<&mut MaybeUninit<LocoPoint>>,
) -> i32 {
    guard(|| {
        given(pixel, "pixel")?
            .write(given(minimap, "minimap")?.0.to_pixel([point.x, point.y], size(width, height)?).into());
        Ok(0)
    })
}

/// Frees a minimap.
#[unsafe(no_mangle)]
pub extern "C" fn loco_minimap_free(minimap: Option<Box<LocoMinimap>>) {
    drop(minimap);
}

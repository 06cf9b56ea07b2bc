//! A navigation mesh, and paths across it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use locolib::geometry::Location;
use locolib::query::{NavMesh, NavOptions, Obstacle, Waypoint};
use locolib::random::Random;

use crate::boundary::{fill, given, guard, handle, items};
use crate::plain::LocoPoint;
use crate::query::{LocoIndex, LocoLocation, known, texts};
use crate::tiles::LocoTileKit;

/// Where the middle of a round walker can be in a level.
pub struct LocoNavMesh(NavMesh);

/// A corner of one of the game's own obstacles. Corners in a row that have one `obstacle` are a polygon, a segment or
/// a point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoObstacleCorner {
    /// Any number that tells its obstacle from the one before.
    pub obstacle: u32,
    /// The id of the obstacle's room.
    pub room: u32,
    /// Where it is in the level.
    pub position: LocoPoint,
}

/// A point of a path. The way from one to the next is straight.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoWaypoint {
    /// Where it is, on the floor.
    pub at: LocoLocation,
    /// The id of the room that the path goes on in.
    pub room: u32,
    /// The index of the doorway that it lies in, or of the hatch that the path has just come through, or -1.
    pub door: i32,
    /// Whether it is reached by climbing.
    pub climb: bool,
}

/// The mesh for a walker of `radius`. `metres_per_unit` is the project's.
///
/// Markers with one of `tags` are obstacles, or with none given those tagged `obstacle`. So are the shapes in
/// `corners`, and the solid tiles of `tiles`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_nav_mesh_new(
    index: Option<&LocoIndex>,
    radius: f64,
    metres_per_unit: f64,
    tags: *const *const c_char,
    tag_count: usize,
    corners: *const LocoObstacleCorner,
    corner_count: usize,
    tiles: Option<&LocoTileKit>,
) -> Option<Box<LocoNavMesh>> {
    handle(|| {
        let (index, corners) = (&given(index, "index")?.0, unsafe { items(corners, corner_count, "corners") }?);
        let own = corners.chunk_by(|a, b| (a.obstacle, a.room) == (b.obstacle, b.room));
        let own = own.map(|it| Obstacle::new(it[0].room as usize, it.iter().map(|it| [it.position.x, it.position.y])));
        let of_tiles = tiles.map(|tiles| tiles.0.obstacles(index.level())).transpose()?;
        let mut options = NavOptions::new(radius).with_obstacles(own.chain(of_tiles.unwrap_or_default()));
        options.metres_per_unit = metres_per_unit;
        if tag_count > 0 {
            options.obstacle_tags = unsafe { texts(tags, tag_count, "tags") }?.into_iter().map(Into::into).collect();
        }
        Ok(LocoNavMesh(NavMesh::new(index.clone(), options)?))
    })
}

/// Lists the corners of a room's triangles, three to each, counter-clockwise from above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_nav_mesh_triangles(
    mesh: Option<&LocoNavMesh>,
    room: u32,
    out: *mut LocoLocation,
    capacity: usize,
) -> i32 {
    guard(|| {
        let mesh = &given(mesh, "mesh")?.0;
        unsafe { fill(out, capacity, mesh.triangles(known(mesh.index(), room)?).into_iter().flatten().map(Into::into)) }
    })
}

/// Gives 1 and puts in `*point` a point of a room where the walker fits, drawn evenly by `seed`, or gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_nav_mesh_random_point(
    mesh: Option<&LocoNavMesh>,
    room: u32,
    seed: u64,
    point: Option<&mut MaybeUninit<LocoLocation>>,
) -> i32 {
    guard(|| {
        let (mesh, point) = (&given(mesh, "mesh")?.0, given(point, "point")?);
        let found = mesh.random_point(known(mesh.index(), room)?, &mut Random::new(seed, "point"));
        Ok(found.map(|found| point.write(found.into())).is_some().into())
    })
}

/// Gives 1 and puts in `*point` the nearest point where the walker fits, in the room that holds `at`, or gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_nav_mesh_nearest(
    mesh: Option<&LocoNavMesh>,
    at: LocoLocation,
    point: Option<&mut MaybeUninit<LocoLocation>>,
) -> i32 {
    guard(|| {
        let (found, point) = (given(mesh, "mesh")?.0.nearest(at), given(point, "point")?);
        Ok(found.map(|found| point.write(found.into())).is_some().into())
    })
}

/// Lists the waypoints of a path for someone who holds `keys`. The list is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_nav_mesh_path(
    mesh: Option<&LocoNavMesh>,
    from: LocoLocation,
    to: LocoLocation,
    keys: *const *const c_char,
    key_count: usize,
    out: *mut LocoWaypoint,
    capacity: usize,
) -> i32 {
    guard(|| {
        let path = given(mesh, "mesh")?.0.path(from, to, &unsafe { texts(keys, key_count, "keys") }?);
        let plain = |it: Waypoint| LocoWaypoint {
            at: Location::from((it.position, it.elevation)).into(),
            room: it.room as u32,
            door: it.door.map_or(-1, |door| door as i32),
            climb: it.climb,
        };
        unsafe { fill(out, capacity, path.into_iter().flatten().map(plain)) }
    })
}

/// Frees a navigation mesh.
#[unsafe(no_mangle)]
pub extern "C" fn loco_nav_mesh_free(mesh: Option<Box<LocoNavMesh>>) {
    drop(mesh);
}

//! What lies beyond the edge of a level, where a world of LDtk or Tiled has laid its levels side by side.

use rustc_hash::FxHashMap;

use super::area::Site;
use super::tiled_world;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::Meanings;
use crate::tiles::{Grid, Ground};

/// No corner is further from its world's origin, in pixels.
const FURTHEST: i32 = 1 << 29;

/// The cells along the edges of maps that lie in worlds. What lies outside a map's outline is as closed as a wall.
#[derive(Default)]
pub(super) struct World {
    edges: FxHashMap<Plane, Grid<Ground>>,
    /// By the address of each map, its plane and the cell that its corner has there.
    corners: FxHashMap<*const Map, (Plane, [i32; 2])>,
}

/// The LDtk project, the world and the depth, and the size of cell that maps must share to meet.
type Plane = (Option<usize>, [i32; 2], [i32; 2]);

impl World {
    pub fn new(files: &[&MapFile], options: &RoomOptions) -> Self {
        let placed = files.iter().zip(tiled_world::spots(files)).enumerate().flat_map(|(index, (file, in_tiled))| {
            let in_ldtk = move |map: &Map| map.spot.filter(|_| file.maps.len() > 1).map(|spot| (Some(index), spot));
            file.maps.iter().filter_map(move |map| Some((map, in_ldtk(map).or(in_tiled.map(|spot| (None, spot)))?)))
        });
        let mut world = Self::default();
        for (map, (project, spot)) in placed {
            let plane = (project, spot.plane, map.cell);
            let corner @ [left, top] = [0, 1].map(|axis| {
                (spot.corner[axis].clamp(-FURTHEST, FURTHEST) + map.cell[axis] / 2).div_euclid(map.cell[axis])
            });
            world.corners.insert(map, (plane, corner));
            let site = Site::new(map, &Meanings::new(map, options));
            let inside = site.cells_in(&site.areas().unwrap_or_default());
            // A level with no walls is open everywhere, and says nothing about where the ways are.
            for cell @ [x, y] in site.plan.area.sides().into_iter().flat_map(|it| it.cells()).filter(|_| site.has_walls)
            {
                let ground = if site.is_wall(cell) || !inside.has(cell) { Ground::Wall } else { Ground::Floor };
                *world.edges.entry(plane).or_default().entry([left + x, top + y]) = ground;
            }
        }
        world
    }

    /// What another level has at a cell just outside `map`.
    pub fn beyond(&self, map: &Map, cell @ [x, y]: [i32; 2]) -> Ground {
        let corner = self
            .corners
            .get(&std::ptr::from_ref(map))
            .copied()
            .filter(|_| map.bounds.is_some_and(|bounds| bounds.index(cell).is_none()));
        let ground = corner.and_then(|(plane, [left, top])| Some(self.edges.get(&plane)?.get([left + x, top + y])));
        ground.unwrap_or_default()
    }

    /// Whether any level lies beside `map`.
    pub fn has_neighbour(&self, map: &Map) -> bool {
        let sides =
            map.bounds.filter(|_| !self.edges.is_empty()).into_iter().flat_map(|bounds| bounds.grown(1).sides());
        sides.flat_map(|side| side.cells()).any(|cell| self.beyond(map, cell) != Ground::Outside)
    }
}

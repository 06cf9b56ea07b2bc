//! What lies beyond the edge of a level, where an LDtk world has laid its levels side by side.

use rustc_hash::FxHashMap;

use super::area::Site;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::Meanings;
use crate::tiles::{Grid, Ground};

/// The cells along the edges of the levels of one file. What lies outside a level's outline is as closed as a wall.
#[derive(Default)]
pub(super) struct World(FxHashMap<Plane, Grid<Ground>>);

/// The world, the depth and the size of cell that levels must share to meet.
type Plane = ([i32; 2], [i32; 2]);

/// A level's plane, and the cell that its corner has there.
fn corner(map: &Map) -> Option<(Plane, [i32; 2])> {
    let spot = map.spot?;
    let cell = [0, 1].map(|axis| (spot.corner[axis] + map.cell[axis] / 2).div_euclid(map.cell[axis]));
    Some(((spot.plane, map.cell), cell))
}

impl World {
    pub fn new(file: &MapFile, options: &RoomOptions) -> Self {
        let mut world = Self::default();
        for map in file.maps.iter().filter(|_| file.maps.len() > 1) {
            let Some((plane, [left, top])) = corner(map) else { continue };
            let site = Site::new(map, &Meanings::new(map, options));
            let inside = site.cells_in(&site.areas().unwrap_or_default());
            // A level with no walls is open everywhere, and says nothing about where the ways are.
            for cell @ [x, y] in site.plan.area.sides().into_iter().flat_map(|it| it.cells()).filter(|_| site.has_walls)
            {
                let ground = if site.is_wall(cell) || !inside.has(cell) { Ground::Wall } else { Ground::Floor };
                *world.0.entry(plane).or_default().entry([left + x, top + y]) = ground;
            }
        }
        world
    }

    /// What another level has at a cell just outside `map`.
    pub fn beyond(&self, map: &Map, cell @ [x, y]: [i32; 2]) -> Ground {
        let corner = corner(map).filter(|_| map.bounds.is_some_and(|bounds| bounds.index(cell).is_none()));
        let ground = corner.and_then(|(plane, [left, top])| Some(self.0.get(&plane)?.get([left + x, top + y])));
        ground.unwrap_or_default()
    }

    /// Whether any level lies beside `map`.
    pub fn has_neighbour(&self, map: &Map) -> bool {
        let sides = map.bounds.filter(|_| !self.0.is_empty()).into_iter().flat_map(|bounds| bounds.grown(1).sides());
        sides.flat_map(|side| side.cells()).any(|cell| self.beyond(map, cell) != Ground::Outside)
    }
}

//! The narrow way that leads in from a gap in the walls, along which its door may be drawn anywhere.

use std::collections::HashSet;

use super::area::Site;
use super::doors::{Drawn, SLACK, Stretch};
use super::regions::neighbours;
use crate::geometry::{Point, Vector};
use crate::tiles::CellRect;
use crate::tiles::doorways::DEEPEST;

/// Whether `door` lies across most of the way from `gap`, before that opens into a room.
pub(super) fn leads_to(site: &Site, gap: &Stretch, door: &Drawn) -> bool {
    // A corner on a line of the grid would count the cell beyond it.
    let cells = |points: &[Point]| {
        let middle = points.iter().map(|it| it.vector()).sum::<Vector>() / points.len() as f64;
        CellRect::around(points.iter().map(|it| site.cell_at(Point::of(it.vector().lerp(middle, 1e-3)))))
            .unwrap_or_default()
    };
    let (door, widest) = (cells(&door.points), (gap.tiles() + SLACK) as usize);
    let mut seen = HashSet::new();
    let mut is_new =
        |cell: &[i32; 2]| site.plan.area.index(*cell).is_some() && !site.is_wall(*cell) && seen.insert(*cell);
    let mut front: Vec<_> = cells(&gap.ends(gap.tile() / 2.0)).cells().filter(&mut is_new).collect();
    for _ in 0..DEEPEST {
        if front.len() > widest {
            return false;
        } else if 2 * front.iter().filter(|&&cell| door.index(cell).is_some()).count() > front.len() {
            return true;
        }
        front = front.into_iter().flat_map(neighbours).filter(&mut is_new).collect();
    }
    false
}

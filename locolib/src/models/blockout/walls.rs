//! A blockout's walls and ladders.

use glam::DVec2;

use super::shape::Doorway;
use super::surface::Surface;
use crate::geometry::{Polygon, nearest_on};

/// In metres. Walls stand inside the outline, so those of two rooms never overlap.
const THICKNESS: f64 = 0.2;
/// A wall ends this far below a floor that lies on it, or the two would flicker.
pub(super) const HAIR: f64 = 5e-3;

/// Walls over all of `span`, with an opening `door_height` high at each open doorway. Those are sorted by sill.
pub(super) fn around(out: &mut Surface, outline: &Polygon, doorways: &[Doorway], span: [f64; 2], door_height: f64) {
    let thin_enough = [1.0, 0.2, 0.01].into_iter().map(|share| THICKNESS * share);
    let (thickness, inside) = { thin_enough }
        .find_map(|thickness| Some((thickness, outline.shrunk(thickness).ok()?)))
        .unwrap_or((0.0, outline.clone()));

    let edges: Vec<_> = outline.edges().collect();
    let mut gaps = vec![Vec::new(); edges.len()];
    for doorway in doorways.iter().filter(|doorway| doorway.is_open) {
        let [a, b] = doorway.points();
        let distance = |index: &usize| nearest_on(edges[*index], a.midpoint(b)).distance(a.midpoint(b));
        let nearest = (0..edges.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
        let (from, to) = edges[nearest];
        let [a, b] = [a, b].map(|end| (end - from).dot((to - from).normalize()).clamp(0.0, from.distance(to)));
        gaps[nearest].push((a.min(b)..a.max(b), doorway.sill));
    }
    for (((from, to), (inner_from, inner_to)), gaps) in edges.into_iter().zip(inside.edges()).zip(gaps) {
        let (along, length) = ((to - from).normalize(), from.distance(to));
        let across = |distance: f64| match distance {
            0.0 => [from, inner_from],
            _ if distance == length => [to, inner_to],
            _ => [from + along * distance, from + along * distance + along.perp() * thickness],
        };
        let mut cuts: Vec<_> = gaps.iter().flat_map(|(gap, _)| [gap.start, gap.end]).chain([0.0, length]).collect();
        cuts.sort_by(f64::total_cmp);
        for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] >= 1e-3) {
            let ([start, inner_start], [end, inner_end]) = (across(cut[0]), across(cut[1]));
            let base = [start, end, inner_end, inner_start];
            let sills = gaps.iter().filter(|(gap, _)| gap.contains(&cut[0].midpoint(cut[1]))).map(|&(_, sill)| sill);
            let mut bottom = span[0];
            for top in sills.chain([span[1]]) {
                if top - bottom >= 1e-3 {
                    out.prism(base, [bottom, if top < span[1] { top - HAIR } else { top }]);
                    if bottom > span[0] {
                        out.underside(base, bottom);
                    }
                }
                bottom = top + door_height;
            }
        }
    }
}

/// A ladder over `span`, along the hatch's own segment, which is all that its two rooms agree on.
pub(super) fn ladder(out: &mut Surface, hatch: &Doorway, [bottom, top]: [f64; 2]) {
    const BAR: f64 = 0.03;
    const PITCH: f64 = 0.35;
    const MOST_RUNGS: f64 = 200.0;
    let [from, to] = hatch.points();
    let (middle, along, half) =
        (from.midpoint(to), (to - from).normalize_or(DVec2::X), (from.distance(to) / 3.0).min(0.3));
    let bar = |first: f64, last: f64| {
        [[first, -BAR], [last, -BAR], [last, BAR], [first, BAR]].map(|corner| middle + along.rotate(corner.into()))
    };
    if top - bottom >= PITCH {
        [-half, half].into_iter().for_each(|rail| out.prism(bar(rail - BAR, rail + BAR), [bottom, top]));
        let rungs = libm::floor((top - bottom) / PITCH).min(MOST_RUNGS);
        for at in (0..rungs as u32).map(|rung| bottom + (f64::from(rung) + 0.5) * (top - bottom) / rungs) {
            out.prism(bar(-half, half), [at - BAR, at + BAR]);
        }
    }
}

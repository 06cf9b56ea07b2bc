//! The plan of a level.

use std::fmt;

use super::{COLOURS, HEADING, Legend, MARGIN, begin};
use crate::export::out::Out;
use crate::export::text::{Xml, put};
use crate::floors::{Climb, Floors};
use crate::geometry::{Point, Rect};
use crate::level::{
    DoorKind, Key, Level, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom, RoomRole, Wall, WallReason,
};
use crate::palette::Palette;
use crate::rounding::rounded;

/// The longer side of the plan, and the least width of the picture, in pixels.
const SIZE: f64 = 1200.0;
const LEAST_WIDTH: f64 = 680.0;
/// The height of the intensity curve.
const CURVE: f64 = 48.0;

pub(in crate::export) fn write(out: &mut Out, level: &Level) {
    let Palette { passive, aggressive, special, door, key, text, weak, .. } = COLOURS;
    let bounds = level.bounds();
    let (floors, pen, [across, down]) = (Floors::new(level), pen(level), bounds.size());
    // Floors lie side by side, from the top one down.
    let is_flat = floors.count() == 1;
    let columns = libm::round(libm::sqrt(floors.count() as f64 * down / across)).clamp(1.0, floors.count() as f64);
    let columns = columns.max(1.0) as usize;
    let rows = floors.count().div_ceil(columns) as f64;
    let size = if is_flat { SIZE } else { (1.5 * SIZE / rows.max(columns as f64)).max(SIZE / 4.0) };
    let scale = (size / across.max(down)).min(2.5 / pen);
    let [cell_width, cell_height] =
        [across * scale + MARGIN, down * scale + if is_flat { MARGIN } else { 2.0 * MARGIN }];
    let width = (cell_width * columns as f64 + MARGIN).max(LEAST_WIDTH);
    let plan_bottom = HEADING + cell_height * rows;
    let peak = level.intensity.iter().map(|point| point.value).fold(0.0, f64::max);
    let bottom = plan_bottom + if peak > 0.0 { CURVE + 48.0 } else { 0.0 };
    let meanings = [("passive", passive), ("aggressive", aggressive), ("special", special), ("door", door)];
    let meanings = meanings.into_iter().chain([("wall", text), ("marker", weak)]);
    let meanings = meanings.chain((!level.keys.is_empty()).then_some(("key, lock", key)));
    let has_joins = level.doors.iter().any(|door| door.kind == DoorKind::Join);
    let meanings = meanings.chain(has_joins.then_some(("join, dotted", door)));
    let meanings = meanings.chain((!level.branches.is_empty()).then_some(("branch, dashed", weak)));
    let meanings = meanings.chain((!level.props.is_empty()).then_some(("prop, a diamond", key)));
    let legend = Legend::new(meanings.map(|(label, colour)| (label.into(), colour)), width);

    let origin = if level.reworked { "reworked from seed" } else { "seed" };
    let subtitle = format!("{origin} {} · {} rooms · {}", level.seed, level.rooms.len(), level.fingerprint);
    out.push_str(&begin([width, bottom + legend.height()], &level.level, &subtitle));
    for (place, (floor, contents)) in Contents::of_floors(level, &floors).into_iter().enumerate().rev().enumerate() {
        let left = (width + MARGIN - cell_width * columns as f64) / 2.0 + cell_width * (place % columns) as f64;
        let mut top = HEADING + cell_height * (place / columns) as f64;
        let mut suffix = String::new();
        if !is_flat {
            let (number, elevation) = (floors.number(floor), rounded(floors.elevation(floor)));
            put!(out, "<g id=\"floor_{number}\" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
            put!(out, " inkscape:groupmode=\"layer\" inkscape:label=\"Floor {number}\">\n");
            put!(out, "<text x=\"{left:.0}\" y=\"{:.0}\" fill=\"{text}\">", top + 14.0);
            put!(out, "Floor {number}, at elevation {elevation}</text>\n");
            (top, suffix) = (top + MARGIN, format!("_{number}"));
        }
        let [x, y] = [left - bounds.min[0] * scale, top + bounds.max[1] * scale];
        put!(out, "<g transform=\"translate({x:.2} {y:.2}) scale({scale})\"");
        put!(out, " stroke-width=\"{pen}\" stroke-linejoin=\"round\" text-anchor=\"middle\">\n");
        let mut plan = Plan { out, level, contents: &contents, suffix: &suffix, pen };
        plan.rooms();
        plan.openings();
        plan.points();
        plan.labels();
        out.push_str(if is_flat { "</g>\n" } else { "</g>\n</g>\n" });
    }
    if peak > 0.0 {
        write_intensity(out, level, peak, [width, plan_bottom]);
    }
    out.push_str(&legend.end(bottom));
}

/// A bar for each room of the main path, across `width` and from `top` down.
fn write_intensity(out: &mut Out, level: &Level, peak: f64, [width, top]: [f64; 2]) {
    let (step, floor) = ((width - 2.0 * MARGIN) / level.intensity.len() as f64, top + 20.0 + CURVE);
    put!(out, "<g id=\"intensity\" stroke-width=\"{:.3}\" stroke-opacity=\"0.7\">\n", 0.85 * step);
    put!(out, "<text x=\"{MARGIN}\" y=\"{:.0}\" fill=\"{}\">", top + 10.0, COLOURS.weak);
    put!(out, "intensity along the main path, up to {peak:.1}</text>\n");
    for (index, point) in level.intensity.iter().enumerate() {
        let (x, height) = (MARGIN + step * (index as f64 + 0.5), (CURVE * point.value / peak).max(2.0));
        let colour = COLOURS.room(&level.rooms[point.room]);
        put!(out, "<path stroke=\"{colour}\" d=\"M{x:.2},{floor:.0}v-{height:.1}\"/>\n");
    }
    out.push_str("</g>\n");
}

/// The width of a line, in units. It follows the size of the rooms, so that a plan looks right at any zoom.
fn pen(level: &Level) -> f64 {
    let size = |room: &PlacedRoom| Rect::around(room.outline.iter().copied()).unwrap_or_default().size();
    let mean = level.rooms.iter().flat_map(size).sum::<f64>() / (2 * level.rooms.len()) as f64;
    f64::from((mean / 70.0).max(1e-6) as f32)
}

/// A point as a path has it, with y down.
struct At(Point);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |number: f64| libm::round(number * 1e3) / 1e3 + 0.0;
        write!(f, "{},{}", short(self.0.x), short(-self.0.y))
    }
}

/// What is on one floor.
#[derive(Clone, Default)]
struct Contents<'a> {
    rooms: Vec<&'a PlacedRoom>,
    doors: Vec<&'a PlacedDoor>,
    walls: Vec<&'a Wall>,
    markers: Vec<&'a PlacedMarker>,
    keys: Vec<&'a Key>,
    props: Vec<&'a PlacedProp>,
    climbs: Vec<Climb>,
}

impl<'a> Contents<'a> {
    fn of_floors(level: &'a Level, floors: &Floors) -> Vec<Self> {
        let mut all = vec![Self::default(); floors.count()];
        for room in &level.rooms {
            all[floors.of_room(room.id)].iter_mut().for_each(|floor| floor.rooms.push(room));
            room.markers.iter().for_each(|marker| all[floors.within(room.id, marker.elevation)].markers.push(marker));
        }
        for door in &level.doors {
            let [first, second] = floors.of_door(door);
            [first]
                .into_iter()
                .chain((second != first).then_some(second))
                .for_each(|floor| all[floor].doors.push(door));
        }
        level.walls.iter().for_each(|wall| all[floors.within(wall.room, wall.elevation)].walls.push(wall));
        level.keys.iter().for_each(|key| all[floors.within(key.room, key.elevation)].keys.push(key));
        level.props.iter().for_each(|prop| all[floors.within(prop.room, prop.elevation)].props.push(prop));
        floors.climbs(level).into_iter().for_each(|climb| all[climb.floor].climbs.push(climb));
        all
    }
}

struct Plan<'a, 'o> {
    out: &'a mut Out<'o>,
    level: &'a Level,
    contents: &'a Contents<'a>,
    /// Keeps the ids of one floor apart from those of the others.
    suffix: &'a str,
    pen: f64,
}

impl Plan<'_, '_> {
    fn rooms(&mut self) {
        let suffix = self.suffix;
        put!(self.out, "<g id=\"rooms{suffix}\" fill-opacity=\"0.28\">\n");
        for room in &self.contents.rooms {
            put!(self.out, "<polygon fill=\"{0}\" stroke=\"{0}\"", COLOURS.room(room));
            if room.role == RoomRole::Branch {
                put!(self.out, " class=\"branch\" stroke-dasharray=\"{:.6}\"", 3.0 * self.pen);
            }
            self.out.push_str(" points=\"");
            for (index, &corner) in room.outline.iter().enumerate() {
                put!(self.out, "{}{}", if index > 0 { " " } else { "" }, At(corner));
            }
            let (name, serves_as) = (Xml(&room.room), Xml(&room.room_type));
            put!(self.out, "\"><title>room {}: {name} ({serves_as}), depth {}", room.id, room.depth);
            if let Some(encounter) = self.level.encounter_in(room.id) {
                put!(self.out, ", encounter {} at strength {:.2}", Xml(&encounter.name), encounter.strength);
            }
            self.out.push_str("</title></polygon>\n");
        }
        self.out.push_str("</g>\n");
    }

    fn openings(&mut self) {
        let suffix = self.suffix;
        put!(self.out, "<g id=\"walls{suffix}\" stroke=\"{}\" stroke-width=\"{:.6}\">\n", COLOURS.text, 1.6 * self.pen);
        for wall in &self.contents.walls {
            let reason = if wall.reason == WallReason::Blocked { "no special room fitted" } else { "unused door" };
            put!(self.out, "<path d=\"M{} {}\"><title>wall: {reason}</title></path>\n", At(wall.from), At(wall.to));
        }
        put!(self.out, "</g>\n<g id=\"doors{suffix}\" fill=\"none\" stroke-width=\"{:.6}\">\n", 3.0 * self.pen);
        for door in &self.contents.doors {
            let colour = if door.lock.is_empty() { COLOURS.door } else { COLOURS.key };
            put!(self.out, "<path stroke=\"{colour}\" d=\"M{} {}\"", At(door.from), At(door.to));
            if door.kind == DoorKind::Join {
                put!(self.out, " class=\"join\" stroke-dasharray=\"{:.6}\"", door.from.distance(door.to) / 5.0);
            }
            self.out.push_str("/>\n");
            if door.one_way {
                put!(self.out, "<path fill=\"{colour}\" d=\"M0,-5 8,0 0,5z\"");
                self.stamp(door.position, door.rotation, "one way", "");
            }
            if !door.lock.is_empty() {
                put!(self.out, "<path fill=\"{colour}\" stroke=\"{}\" stroke-width=\"0.7\"", COLOURS.canvas);
                put!(self.out, " d=\"M-4,-1h1v-2a3,3 0 0 1 6,0v2h1v6h-8zM-1.3,-1h2.6v-2a1.3,1.3 0 0 0 -2.6,0z\"");
                self.stamp(door.position, 0.0, "lock: ", &door.lock);
            }
        }
        self.out.push_str("</g>\n");
    }

    fn points(&mut self) {
        let suffix = self.suffix;
        put!(self.out, "<g id=\"markers{suffix}\" fill=\"{}\">\n", COLOURS.weak);
        for marker in &self.contents.markers {
            let (at, radius) = (At(marker.position), 1.3 * self.pen);
            put!(self.out, "<circle r=\"{radius:.6}\" transform=\"translate({at})\">");
            put!(self.out, "<title>{} {}</title></circle>\n", Xml(&marker.tag), Xml(&marker.name));
        }
        put!(self.out, "</g>\n<g id=\"keys{suffix}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.6\">\n", COLOURS.key);
        for key in &self.contents.keys {
            self.out.push_str("<path d=\"M-1,0a2.5,2.5 0 1 0 0,0.01M-1,0h7v3M3.3,0v2.4\"");
            self.stamp(key.position, 0.0, "key: ", &key.name);
        }
        self.out.push_str("</g>\n");
        for prop in &self.contents.props {
            put!(self.out, "<path class=\"prop\" fill=\"{}\" d=\"M0,-4 4,0 0,4 -4,0z\"", COLOURS.key);
            self.stamp(prop.position, 0.0, "prop: ", &format!("{} ({})", prop.prop, prop.asset));
        }
        for climb in &self.contents.climbs {
            let (shape, way) = if climb.is_up { ("M-5,-6h10l-5,-8z", "up") } else { ("M-5,6h10l-5,8z", "down") };
            put!(self.out, "<path fill=\"{}\" d=\"{shape}\"", COLOURS.text);
            self.stamp(climb.position, 0.0, "way ", way);
        }
    }

    /// Ends a path that is drawn around its own origin, in widths of the pen.
    fn stamp(&mut self, at: Point, rotation: f64, kind: &str, name: &str) {
        put!(self.out, " transform=\"translate({}) rotate({:.2}) scale({:.6})\">", At(at), 0.0 - rotation, self.pen);
        put!(self.out, "<title>{kind}{}</title></path>\n", Xml(name));
    }

    /// Nodes have their names, and so has each template where its name fits.
    fn labels(&mut self) {
        const FONT: f64 = 7.0;
        let suffix = self.suffix;
        put!(self.out, "<g id=\"labels{suffix}\" font-size=\"{FONT}\">\n");
        for room in &self.contents.rooms {
            let (middle, clearance) = roomiest(&room.outline);
            let fits = 0.27 * FONT * self.pen * room.room.chars().count() as f64 <= clearance;
            let (label, style) = match room.node.as_str() {
                "" if fits => (room.room.as_str(), format!("fill=\"{}\"", COLOURS.room(room))),
                "" => continue,
                node => (node, format!("fill=\"{}\" font-weight=\"bold\" font-size=\"9\"", COLOURS.text)),
            };
            let (at, pen) = (At(middle), self.pen);
            let hides_key = self.contents.keys.iter().any(|key| key.position.distance(middle) < 12.0 * pen);
            let y = if hides_key { -9.0 } else { 2.5 };
            put!(
                self.out,
                "<text y=\"{y}\" {style} transform=\"translate({at}) scale({pen:.6})\">{}</text>\n",
                Xml(label)
            );
        }
        self.out.push_str("</g>\n");
    }
}

/// A point inside an outline with much room to its left and right, and how much.
fn roomiest(outline: &[Point]) -> (Point, f64) {
    let bounds = Rect::around(outline.iter().copied()).unwrap_or_default();
    let mut best = (outline[0], 0.0);
    // The middle row comes first, and another must be clearly wider to win.
    for share in [0.5, 0.35, 0.65] {
        let y = bounds.min[1] + bounds.size()[1] * share;
        let edges = outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(a, b)| (a.y > y) != (b.y > y));
        let mut crossings: Vec<_> = edges.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
        crossings.sort_by(f64::total_cmp);
        for &[left, right] in crossings.as_chunks().0 {
            if (right - left) / 2.0 > 1.3 * best.1 {
                best = (Point::new(left.midpoint(right), y), (right - left) / 2.0);
            }
        }
    }
    best
}

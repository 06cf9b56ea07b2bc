//! Draws a level.

use std::collections::HashMap;

use egui::{Align2, Color32, Pos2, Stroke, Vec2, vec2};
use locolib::floors::{Climb, Floors};
use locolib::geometry::{Point, Rect};
use locolib::level::{Constraints, Level, Opening, PlacedDoor, RoomRole, WallReason};
use locolib::{Name, Project};

use super::branches::{SideWays, paint_props};
use super::figure::{self, Figure, MOST_IN_DETAIL, Stencils, Tone};
use super::labels::{Labels, SMALL_FONT};
use super::legend::{self, Mark};
use crate::solid::Shelf;
use crate::theme::{self, Colours};
use crate::widgets::{Icon, Scene};

/// Names are written only with at most this many rooms in view.
const MOST_NAMED: usize = 200;

/// What is drawn besides rooms, doors, walls, keys and locks.
#[derive(Clone, Copy)]
pub struct Layers {
    pub main_path: bool,
    pub branches: bool,
    pub props: bool,
    pub names: bool,
    pub markers: bool,
    pub intensity: bool,
    pub models: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            main_path: true,
            branches: true,
            props: true,
            names: true,
            markers: false,
            intensity: true,
            models: true,
        }
    }
}

/// A point of the main path.
pub struct Waypoint {
    pub position: Point,
    pub elevation: f64,
    /// The room that it is in or leads into.
    room: usize,
}

/// An end, a lock or a key.
pub struct Badge<'a> {
    pub position: Point,
    pub elevation: f64,
    pub icon: Icon,
    pub name: &'a str,
    pub colour: Color32,
    floors: [usize; 2],
}

/// A level, with all that drawing it needs worked out.
pub struct Picture {
    pub level: Level,
    /// By id.
    pub figures: Vec<Figure>,
    pub bounds: Rect,
    /// The ids of the main path's rooms, from the start to the goal.
    pub main_path: Vec<usize>,
    /// How many rooms have each type and tone, and by id which of those a room is.
    sorts: Vec<(Name, Tone, usize)>,
    sort_of: Vec<usize>,
    /// The main path as a line, through the middle of each room and each door.
    pub route: Vec<Waypoint>,
    pub floors: Floors,
    pub side_ways: SideWays,
    climbs: Vec<Climb>,
    /// The indices of the doors that are locked.
    locked: Vec<usize>,
    /// By id, the room before each room on the way from the start.
    before: Vec<Option<usize>>,
}

impl AsRef<Level> for Picture {
    fn as_ref(&self) -> &Level {
        &self.level
    }
}

impl Picture {
    /// The level must be [whole](Level::check).
    pub fn new(level: Level) -> Self {
        let mut stencils = Stencils::default();
        let figures: Vec<_> = level.rooms.iter().map(|room| stencils.room(room)).collect();
        let ways = level.ways_in();
        let before: Vec<_> = ways.iter().map(|way| way.map(|(before, _)| before)).collect();
        let mut main_path: Vec<_> = std::iter::successors(Some(level.goal), |&id| before[id]).collect();
        main_path.reverse();
        let floors = Floors::new(&level);
        let through = |(step, &room): (usize, &usize)| {
            let doors = [Some(room), main_path.get(step + 1).copied()].map(|id| Some(ways[id?]?.1));
            let sills = doors.map(|door| {
                door.filter(|it| it.opening == Opening::Wall).map_or(floors.ground(room), |it| it.elevation)
            });
            let middle = Waypoint { position: figures[room].middle, elevation: sills[0].midpoint(sills[1]), room };
            doors[0]
                .map(|door| Waypoint { position: door.position, elevation: door.elevation, room })
                .into_iter()
                .chain([middle])
        };
        let (route, climbs) = (main_path.iter().enumerate().flat_map(through).collect(), floors.climbs(&level));
        let (mut sorts, mut numbers, mut sort_of) = (Vec::new(), HashMap::new(), Vec::new());
        for (room, figure) in level.rooms.iter().zip(&figures) {
            let sort = *numbers.entry((&room.room_type, figure.tone.name())).or_insert(sorts.len());
            sorts.extend((sort == sorts.len()).then(|| (room.room_type.clone(), figure.tone, 0)));
            sorts[sort].2 += 1;
            sort_of.push(sort);
        }
        let locked = (0..level.doors.len()).filter(|&door| !level.doors[door].lock.is_empty()).collect();
        let side_ways = SideWays::new(&level, &figures, &floors);
        Self {
            bounds: level.bounds(),
            side_ways,
            level,
            figures,
            main_path,
            sorts,
            sort_of,
            route,
            floors,
            climbs,
            locked,
            before,
        }
    }

    /// The floor with this [number](Floors::number), or the nearest that the level has.
    pub fn floor(&self, number: i32) -> usize {
        (number - self.floors.number(0)).clamp(0, self.floors.count() as i32 - 1) as usize
    }

    fn is_on(&self, id: usize, floor: usize) -> bool {
        self.floors.count() == 1 || self.floors.of_room(id).contains(&floor)
    }

    /// With no `floor`, on any.
    pub fn room_at(&self, point: Point, floor: Option<usize>) -> Option<usize> {
        (0..self.figures.len())
            .find(|&id| self.figures[id].contains(point) && floor.is_none_or(|it| self.is_on(id, it)))
    }

    /// A room, and those that lead to it from the start.
    pub fn way_to(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.before[id])
    }

    /// Draws the rooms of one floor over the others, which are faint, and returns the ids of its rooms in view.
    /// Marks on rooms go between this and the details.
    pub fn paint_rooms(&self, scene: &Scene, project: &Project, floor: usize, shelf: Option<&Shelf>) -> Vec<usize> {
        let hues = self.hues(project, scene.colours);
        let colour = |id: usize| hues[self.sort_of[id]];
        let rooms =
            |is_on: bool| self.figures.iter().enumerate().filter(move |&(id, _)| self.is_on(id, floor) == is_on);
        if self.floors.count() > 1 {
            figure::paint_some(scene, rooms(false), colour);
            scene.painter.rect_filled(scene.rect, 0.0, scene.colours.canvas.gamma_multiply(0.75));
        }
        let in_view = figure::paint_some(scene, rooms(true), colour);
        if let Some(shelf) = shelf.filter(|shelf| in_view.len() <= MOST_IN_DETAIL && !shelf.models.is_empty()) {
            for (id, room, figure) in in_view.iter().map(|&id| (id, &self.level.rooms[id], &self.figures[id])) {
                let Some(above) = shelf.above(&room.room, &room.asset) else { continue };
                above.paint(scene, room.pose());
                figure.paint(scene, Color32::TRANSPARENT, Stroke::new(1.2, colour(id)));
            }
        }
        in_view
    }

    /// Draws the rooms and doors of all floors alike.
    pub fn paint_every_floor(&self, scene: &Scene, project: &Project) {
        let hues = self.hues(project, scene.colours);
        let in_view = figure::paint_some(scene, self.figures.iter().enumerate(), |id| hues[self.sort_of[id]]);
        if (1..=MOST_IN_DETAIL).contains(&in_view.len()) {
            (0..self.floors.count()).for_each(|floor| self.paint_openings(scene, floor));
        }
    }

    /// The colour of each sort of room.
    fn hues(&self, project: &Project, colours: &Colours) -> Vec<Color32> {
        self.sorts.iter().map(|(name, tone, _)| own_colour(project, name).unwrap_or(tone.colour(colours))).collect()
    }

    pub fn paint_details<'a>(
        &'a self,
        scene: &Scene,
        floor: usize,
        in_view: &[usize],
        pinned: &[usize],
        layers: Layers,
    ) {
        if in_view.len() <= MOST_IN_DETAIL {
            self.paint_openings(scene, floor);
            if layers.branches {
                self.side_ways.paint(scene, floor);
            }
            for &id in in_view.iter().filter(|_| layers.props) {
                let is_shown = |elevation| self.floors.within(id, elevation) == floor;
                paint_props(scene, &self.level, id, is_shown, self.across(scene, id));
            }
            if layers.main_path {
                self.paint_route(scene, floor);
            }
        }
        let near = if in_view.len() <= MOST_NAMED { in_view } else { &[] };
        if layers.markers {
            near.iter().for_each(|&id| self.paint_markers(scene, id, floor));
        }
        let mut labels = Labels::new(scene);
        let badges = self.badges(scene.colours).filter(|badge| badge.floors.contains(&floor));
        let place =
            |it: Badge<'a>| Some((labels.badge(scene.to_screen(it.position), it.icon, it.colour)?, it.name, it.colour));
        let badges: Vec<_> = badges.filter_map(place).collect();
        for climb in self.climbs.iter().filter(|climb| climb.floor == floor) {
            let icon = if climb.is_up { Icon::ArrowUp } else { Icon::ArrowDown };
            labels.badge(scene.to_screen(climb.position), icon, scene.colours.door);
        }
        for &id in pinned.iter().filter(|&&id| self.across(scene, id) > 8.0) {
            labels.badge(scene.to_screen(self.figures[id].middle) - vec2(0.0, 17.0), Icon::Pin, scene.colours.accent);
        }
        if layers.names {
            badges.into_iter().for_each(|(at, name, colour)| labels.plate(at, name, colour));
            self.paint_names(&mut labels, near);
        }
    }

    /// The free width around a room's middle, in points.
    fn across(&self, scene: &Scene, id: usize) -> f32 {
        (2.0 * self.figures[id].clearance() * scene.camera.zoom) as f32
    }

    fn paint_openings(&self, scene: &Scene, floor: usize) {
        let (colours, near) = (scene.colours, scene.rect.expand(200.0));
        let bar = |from: Point, to: Point, colour: Color32, share: f32| {
            let ends = [scene.to_screen(from), scene.to_screen(to)];
            let length = ends[0].distance(ends[1]);
            if length >= 2.0 && near.intersects(egui::Rect::from_two_pos(ends[0], ends[1])) {
                scene.painter.line_segment(ends, ((length * share).clamp(1.5, 6.0), colour));
            }
        };
        for wall in self.level.walls.iter().filter(|wall| self.floors.within(wall.room, wall.elevation) == floor) {
            // A closed hatch is only more floor or ceiling.
            if wall.opening != Opening::Wall {
                continue;
            }
            let colour = if wall.reason == WallReason::Blocked { colours.special } else { colours.weak };
            bar(wall.from, wall.to, colour, 0.16);
        }
        for door in self.level.doors.iter().filter(|door| self.floors.of_door(door).contains(&floor)) {
            bar(
                door.from,
                door.to,
                if door.lock.is_empty() { colours.door } else { self.key_colour(&door.lock, colours) },
                0.22,
            );
            if door.one_way {
                paint_one_way(scene, door);
            }
        }
    }

    fn paint_route(&self, scene: &Scene, floor: usize) {
        let stroke = Stroke::new(1.3, scene.colours.text.gamma_multiply(0.55));
        let mut from = self.route.first().map_or(Pos2::ZERO, |point| scene.to_screen(point.position));
        for [last, next] in self.route.array_windows() {
            let to = scene.to_screen(next.position);
            if from.distance(to) >= 4.0 {
                if scene.rect.intersects(egui::Rect::from_two_pos(from, to)) && self.is_on(last.room, floor) {
                    scene.painter.line_segment([from, to], stroke);
                }
                from = to;
            }
        }
    }

    fn paint_markers(&self, scene: &Scene, id: usize, floor: usize) {
        let (across, colour) = (self.across(scene, id), scene.colours.key);
        for marker in self.level.rooms[id].markers.iter().filter(|it| self.floors.within(id, it.elevation) == floor) {
            let at = scene.to_screen(marker.position);
            scene.painter.circle_filled(at, (across / 30.0).clamp(1.5, 4.0), colour);
            if across > 150.0 {
                scene.painter.text(at + vec2(0.0, 6.0), Align2::CENTER_TOP, &marker.tag, SMALL_FONT, colour);
            }
        }
    }

    /// The ends, the locks and the keys.
    pub fn badges(&self, colours: &'static Colours) -> impl Iterator<Item = Badge<'_>> {
        let (level, floors, text) = (&self.level, &self.floors, colours.text);
        let ends = [(level.start, Icon::Play, "Start"), (level.goal, Icon::Flag, "Goal")].map(|(id, icon, name)| {
            let (position, elevation) = (self.figures[id].middle, floors.ground(id));
            Badge { position, elevation, icon, name, colour: text, floors: [floors.within(id, elevation); 2] }
        });
        let locks = self.locked.iter().map(move |&door| {
            let door @ &PlacedDoor { position, elevation, .. } = &level.doors[door];
            let colour = self.key_colour(&door.lock, colours);
            Badge { position, elevation, icon: Icon::Lock, name: &door.lock, colour, floors: floors.of_door(door) }
        });
        let keys = level.keys.iter().map(move |key| {
            let (position, elevation, floors) =
                (key.position, key.elevation, [floors.within(key.room, key.elevation); 2]);
            let colour = self.key_colour(&key.name, colours);
            Badge { position, elevation, icon: Icon::KeyRound, name: &key.name, colour, floors }
        });
        ends.into_iter().chain(locks).chain(keys)
    }

    /// The colour that a key shares with its locks.
    fn key_colour(&self, name: &str, colours: &Colours) -> Color32 {
        let hues = [colours.key, colours.error, colours.accent, colours.special, colours.passive, colours.aggressive];
        hues[self.level.keys.iter().position(|key| key.name == name).unwrap_or(0) % hues.len()]
    }

    /// An entry for each colour of room, and for each mark that [`Picture::paint_details`] draws of this level.
    pub fn legend(&self, project: &Project, layers: Layers, colours: &Colours) -> Vec<(Mark, Color32, String)> {
        let mut areas = Vec::<(&str, Color32, usize)>::new();
        for (name, tone, rooms) in Tone::ALL.iter().flat_map(|tone| self.sorts.iter().filter(move |it| it.1 == *tone)) {
            let (name, colour) = own_colour(project, name).map_or((tone.name(), tone.colour(colours)), |it| (name, it));
            match areas.iter_mut().find(|area| (area.0, area.1) == (name, colour)) {
                Some(area) => area.2 += rooms,
                None => areas.push((name, colour, *rooms)),
            }
        }
        let areas = areas.into_iter().map(|(name, colour, rooms)| (Mark::Area, colour, format!("{rooms} {name}")));
        let level = &self.level;
        let is_walled = |is_blocked| {
            level.walls.iter().any(|it| it.opening == Opening::Wall && (it.reason == WallReason::Blocked) == is_blocked)
        };
        let climbs = |is_up| self.climbs.iter().any(|climb| climb.is_up == is_up);
        let props = crate::text::count(level.props.len(), "prop");
        let marks = [
            (layers.props && !level.props.is_empty(), Mark::Diamond, colours.key, props.as_str()),
            (true, Mark::Line(3.0), colours.door, "door"),
            (level.doors.iter().any(|door| door.one_way), Mark::Arrow, colours.door, "one way"),
            (is_walled(false), Mark::Line(3.0), colours.weak, "walled door"),
            (is_walled(true), Mark::Line(3.0), colours.special, "no special room fitted"),
            (layers.main_path, Mark::Line(1.0), colours.text.gamma_multiply(0.7), "main path"),
            (layers.markers && level.rooms.iter().any(|it| !it.markers.is_empty()), Mark::Dot, colours.key, "marker"),
            (true, Mark::Badge(Icon::Play), colours.text, "start"),
            (true, Mark::Badge(Icon::Flag), colours.text, "goal"),
            (!level.keys.is_empty(), Mark::Badge(Icon::KeyRound), colours.key, "key"),
            (!self.locked.is_empty(), Mark::Badge(Icon::Lock), colours.key, "locked door"),
            (climbs(true), Mark::Badge(Icon::ArrowUp), colours.door, "way up"),
            (climbs(false), Mark::Badge(Icon::ArrowDown), colours.door, "way down"),
            (self.floors.count() > 1, Mark::Area, colours.weak.gamma_multiply(0.3), "other floors"),
        ];
        let marks = marks.into_iter().filter(|it| it.0).map(|(_, mark, colour, text)| (mark, colour, text.to_owned()));
        areas.chain(self.side_ways.legend(colours).filter(|_| layers.branches)).chain(marks).collect()
    }

    /// Nodes go by their own names, and other rooms by their templates'.
    fn paint_names(&self, labels: &mut Labels<'_>, ids: &[usize]) {
        let (level, scene, colours) = (&self.level, labels.scene, labels.scene.colours);
        let ids = ids.iter().copied().filter(|&id| id != level.start && id != level.goal);
        let (nodes, others): (Vec<_>, _) = ids.partition(|&id| level.rooms[id].role == RoomRole::Node);
        for id in nodes.into_iter().chain(others) {
            let (room, figure, across) = (&level.rooms[id], &self.figures[id], self.across(scene, id));
            let at = scene.to_screen(figure.middle);
            if room.role == RoomRole::Node && across >= 6.0 {
                labels.plate(at, &room.node, colours.text);
            } else if across >= 16.0 {
                labels.print(at, &room.room, 1.2 * across, colours.tint(figure.tone.colour(colours)));
            }
        }
    }
}

/// The colour that a room type has been given.
fn own_colour(project: &Project, room_type: &str) -> Option<Color32> {
    project.room_types.get(room_type)?.colour.map(theme::colour)
}

fn paint_one_way(scene: &Scene, door: &PlacedDoor) {
    let onward = Vec2::angled(-door.rotation.to_radians() as f32);
    let base = scene.to_screen(door.position) + onward * if door.lock.is_empty() { 1.0 } else { 10.0 };
    scene.painter.add(legend::arrow(base, onward, scene.colours.door));
}

/// The bounds and the keep-out areas. They go under the rooms.
pub fn paint_limits(scene: &Scene, constraints: &Constraints) {
    let colours = scene.colours;
    if let Some(Rect { min, max }) = constraints.bounds {
        let rect = egui::Rect::from_two_pos(scene.to_screen(min), scene.to_screen(max));
        scene.painter.rect_stroke(rect, 0.0, (1.5, colours.weak.gamma_multiply(0.7)), egui::StrokeKind::Outside);
        scene.label(
            rect.intersect(scene.rect).left_center() - vec2(3.0, 0.0),
            Align2::RIGHT_CENTER,
            "Bounds",
            colours.weak,
        );
    }
    for (index, area) in constraints.keep_out.iter().enumerate() {
        scene.polygon(area, colours.weak.gamma_multiply(0.14), Stroke::new(1.0, colours.weak.gamma_multiply(0.7)));
        if let Some(Rect { min, max }) = Rect::around(area.iter().map(|&corner| corner.into())) {
            let middle = scene.to_screen(min).lerp(scene.to_screen(max), 0.5);
            scene.label(middle, Align2::CENTER_CENTER, format!("Keep out {}", index + 1), colours.weak);
        }
    }
}

/// What to frame: the rooms, with the bounds unless those would dwarf them.
pub fn framed(rooms: Rect, constraints: &Constraints) -> Rect {
    let across = |rect: &Rect| rect.size()[0].max(rect.size()[1]);
    let bounds = constraints.bounds.filter(|bounds| across(bounds) < 2.5 * across(&rooms));
    figure::around(bounds.into_iter().chain([rooms])).unwrap_or(rooms)
}

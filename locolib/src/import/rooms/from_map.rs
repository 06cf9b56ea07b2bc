//! The convention: which objects and tiles of a map are its outline, its doors and its markers.

use super::draft::{self, Drafts, RoomDraft};
use super::outline::{Ends, Walls, door_on, trace};
use super::settings::number;
use crate::Value;
use crate::geometry::{Point, Polygon, Rect};
use crate::import::maps::{Fields, Map, Object};
use crate::import::words::{is_one_of, key, listed, quoted};
use crate::import::{Fault, ImportError, MapFile};
use crate::rooms::{Door, Marker, Room, RoomOptions};
use crate::rounding::rounded;

/// The most rooms that one map may hold.
const MAX_OUTLINES: usize = 1000;

/// A room, door or marker as its file has it.
pub(super) struct Draft<Shape> {
    /// What tells it from the others in its file or room.
    pub id: String,
    pub place: String,
    pub shape: Shape,
    pub fields: Fields,
}

pub(super) struct RoomShape {
    pub name: String,
    pub outline: Vec<[f64; 2]>,
    pub doors: Vec<Draft<[[f64; 2]; 2]>>,
    /// Each with its position and its rotation.
    pub markers: Vec<Draft<([f64; 2], f64)>>,
    /// How many objects that are called doors became markers.
    pub inner_doors: usize,
    /// The width of a tile, in units.
    pub tile: f64,
}

/// Names that count as one thing, whatever their case or plural.
pub(super) struct Names(Vec<String>);

impl Names {
    pub fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| singular(name)).filter(|name| !name.is_empty()).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&singular(name))
    }

    /// By its class or, if it has none, by its name; or by its layer.
    fn holds(&self, object: &Object) -> bool {
        self.has(if object.class.is_empty() { &object.name } else { &object.class }) || self.has(&object.layer)
    }
}

fn singular(name: &str) -> String {
    let key = key(name);
    key.strip_suffix("ies").map_or_else(|| key.strip_suffix('s').unwrap_or(&key).into(), |stem| format!("{stem}y"))
}

/// One room of a map, in the map's pixels.
struct Area<'a> {
    object: Option<&'a Object>,
    corners: Vec<Point>,
    polygon: Polygon,
    bounds: Rect,
    doors: Vec<(&'a Object, Ends)>,
    markers: Vec<&'a Object>,
    inner_doors: usize,
}

fn usual() -> RoomOptions {
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    RoomOptions {
        outline: names(&["outline"]),
        doors: names(&["door", "entry", "entrance", "exit"]),
        walls: names(&["walls", "collisions", "solid"]),
        ..RoomOptions::default()
    }
}

/// The rooms of each of `files`.
pub(super) fn drafts(files: &[&MapFile], options: &RoomOptions) -> Result<Vec<Drafts>, ImportError> {
    let (mut options, usual) = (options.clone(), usual());
    let lists =
        [(&mut options.outline, usual.outline), (&mut options.doors, usual.doors), (&mut options.walls, usual.walls)];
    lists.into_iter().filter(|(own, _)| own.is_empty()).for_each(|(own, usual)| *own = usual);
    ImportError::check(unknown_names(files.iter().flat_map(|file| &file.maps), &options))?;
    let (mut inner, mut shut) = (Vec::new(), Vec::new());
    let of_file = |file: &&MapFile| {
        let mut drafts = Drafts { notes: file.notes.clone(), ..Drafts::default() };
        for map in &file.maps {
            let rooms = of_map(map, &options).map_err(|fault| drafts.faults.push(fault.within_any(&map.place)));
            for room in rooms.into_iter().flatten() {
                inner.extend((room.shape.inner_doors > 0).then(|| quoted(&room.shape.name)));
                shut.extend(room.shape.doors.is_empty().then(|| quoted(&room.shape.name)));
                drafts.rooms.push(room_draft(room, map));
            }
        }
        drafts
    };
    let mut all: Vec<_> = files.iter().map(of_file).collect();
    if let Some(drafts) = all.last_mut() {
        if !inner.is_empty() {
            drafts.notes.push(format!("doors that are not on the outline are markers, in {}", listed(inner)));
        }
        if !shut.is_empty() {
            let remedy = "put an object of the class `door` on the edge, or leave a gap in a layer `walls`";
            drafts.notes.push(format!("no door was found in {}; {remedy}", listed(shut)));
        }
    }
    Ok(all)
}

fn room_draft(Draft { id, place, shape, fields }: Draft<RoomShape>, map: &Map) -> RoomDraft {
    let within =
        |place: String| [&*map.place, &place].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ");
    // A picture made of tiles seldom bears turning.
    let room = Room { outline: shape.outline, rotate: false, ..Room::default() };
    let doors = shape.doors.into_iter().map(|Draft { id, place, shape: [from, to], fields }| draft::Draft {
        id,
        place: within(place),
        shape: Door::fixed(from, to),
        fields,
    });
    let markers = shape.markers.into_iter().map(|Draft { id, place, shape: (position, rotation), fields }| {
        draft::Draft { id, place: within(place), shape: Marker { position, rotation, ..Marker::default() }, fields }
    });
    let room = draft::Draft { id, place: within(place), shape: room, fields };
    RoomDraft { name: shape.name, room, doors: doors.collect(), markers: markers.collect(), reach: 4.0 * shape.tile }
}

fn of_map(map: &Map, options: &RoomOptions) -> Result<Vec<Draft<RoomShape>>, Fault> {
    let [outlines, doors, walls, markers] =
        [&options.outline, &options.doors, &options.walls, &options.markers].map(|it| Names::new(it));
    let pixels = options.pixels_per_unit.unwrap_or(map.tile);
    if !(1e-3..1e6).contains(&pixels) {
        return Err(Fault::new(format!("a unit cannot be {pixels} pixels"), "give a size from 0.001 to 1000000"));
    }
    let is_outline = |object: &&Object| outlines.holds(object) && object.points.len() > 2 && !doors.has(&object.class);
    let mut areas = areas(map, map.objects.iter().filter(is_outline).collect(), &outlines)?;
    for object in map.objects.iter().filter(|object| !is_outline(object)) {
        let is_door = doors.holds(object);
        let width = field(&object.fields, "width").and_then(|width| number(width).ok()).filter(|width| *width > 0.0);
        let on = |area: &Area| {
            door_on(&area.polygon, &object.points, width.map_or(map.tile, |it| it * pixels), map.tile / 2.0)
        };
        let mut is_placed = false;
        // Rooms that are drawn side by side share the door between them.
        for area in areas.iter_mut().filter(|_| is_door) {
            if let Some(ends) = on(area) {
                area.doors.push((object, ends));
                is_placed = true;
            }
        }
        let is_marked = !object.class.is_empty() || object.points.len() == 1 || singular(&object.layer) == "marker";
        let is_marker = if options.markers.is_empty() { is_marked || is_door } else { markers.holds(object) };
        let is_alone = areas.len() == 1;
        let mut owners = areas.iter_mut().filter(|_| is_marker && !is_placed);
        if let Some(area) = owners.find(|area| is_alone || area.holds(object.anchor)) {
            area.markers.push(object);
            area.inner_doors += usize::from(is_door);
        }
    }
    let by_name = map.grids.iter().any(|grid| walls.has(&grid.name));
    let is_default = options.walls == usual().walls;
    let grids =
        map.grids.iter().filter(|grid| if by_name { walls.has(&grid.name) } else { grid.has_walls && is_default });
    let walls = Walls::new(grids.filter(|_| areas.iter().any(|area| area.doors.is_empty())))?;
    let is_alone = areas.len() == 1;
    Ok(areas.into_iter().map(|area| area.draft(map, &walls, pixels, is_alone)).collect())
}

fn areas<'a>(map: &'a Map, objects: Vec<&'a Object>, outlines: &Names) -> Result<Vec<Area<'a>>, Fault> {
    if objects.len() > MAX_OUTLINES {
        return Err(Fault::new(format!("it has more than {MAX_OUTLINES} outlines"), "split it"));
    } else if !objects.is_empty() {
        let area =
            |object: &'a Object| Area::new(Some(object), object.points.clone()).map_err(|it| it.within(&object.place));
        return objects.into_iter().map(area).collect();
    } else if let Some(grid) = map.grids.iter().find(|grid| outlines.has(&grid.name)) {
        let area = trace(grid).and_then(|corners| Area::new(None, corners));
        return Ok(vec![area.map_err(|fault| fault.within(format_args!("layer {}", quoted(&grid.name))))?]);
    }
    let shapeless = || Fault::new("the map has no shape of its own", "draw a polygon with the class `outline`");
    let Rect { min, max } = map.bounds.ok_or_else(shapeless)?;
    Ok(vec![Area::new(None, [min, [max[0], min[1]], max, [min[0], max[1]]].map(Point::from).into())?])
}

impl<'a> Area<'a> {
    fn new(object: Option<&'a Object>, corners: Vec<Point>) -> Result<Self, Fault> {
        let polygon =
            Polygon::new(corners.iter().copied()).map_err(|error| Fault::new(error.to_string(), error.remedy()))?;
        let bounds = Rect::around(corners.iter().copied()).unwrap_or_default();
        Ok(Self { object, corners, polygon, bounds, doors: Vec::new(), markers: Vec::new(), inner_doors: 0 })
    }

    fn holds(&self, point: Point) -> bool {
        let Rect { min, max } = self.bounds;
        (min[0]..=max[0]).contains(&point.x)
            && (min[1]..=max[1]).contains(&point.y)
            && (self.polygon.contains(point) || self.polygon.nearest_on_outline(point).distance(point) < 0.5)
    }

    fn draft(self, map: &Map, walls: &Walls, pixels: f64, is_alone: bool) -> Draft<RoomShape> {
        // A map's own origin is where its engine puts it. Rooms that share a map each have their own.
        let origin = if is_alone { Point::default() } else { Point::new(self.bounds.min[0], self.bounds.max[1]) };
        let units = |point: Point| [point.x - origin.x, point.y - origin.y].map(|length| rounded(length / pixels));
        let mut doors: Vec<_> = self.doors.iter().map(|&(object, ends)| door(object, ends.map(units))).collect();
        if doors.is_empty() {
            doors.extend(walls.gaps(&self.polygon).into_iter().map(|(facing, ends)| {
                let shape @ [[x, y], _] = ends.map(units);
                let place = format!("the gap at {x}, {y}");
                Draft { id: format!("{facing} {x},{y}"), place, shape, fields: Fields::new() }
            }));
        }
        let markers = self.markers.iter().map(|object| {
            let tag = [&object.class, &object.name, &object.layer].into_iter().find(|tag| !tag.is_empty());
            let tag = ("tag".into(), Value::String(tag.map(|tag| tag.to_lowercase()).unwrap_or_default()));
            draft_of(object, (units(object.anchor), rounded(object.rotation)), Some(tag))
        });
        let (id, name) = match self.object.filter(|_| !is_alone) {
            None => (map.id.clone(), map.name.clone()),
            Some(object) => {
                let own = field(&object.fields, "name").map(Value::to_string).unwrap_or_else(|| object.name.clone());
                let is_named = !own.is_empty() && singular(&own) != "outline";
                (
                    format!("{}#{}", map.id, object.id),
                    if is_named { own } else { format!("{}_{}", map.name, object.id) },
                )
            }
        };
        let shape = RoomShape {
            name,
            outline: self.corners.iter().copied().map(units).collect(),
            doors,
            markers: markers.collect(),
            inner_doors: self.inner_doors,
            tile: map.tile / pixels,
        };
        let fields = room_fields(&map.fields, self.object.map_or(&[], |object| &object.fields));
        Draft { id, place: self.object.map(|object| object.place.clone()).unwrap_or_default(), shape, fields }
    }
}

fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(own, _)| key(own) == name).map(|(_, value)| value)
}

fn door(object: &Object, ends: [[f64; 2]; 2]) -> Draft<[[f64; 2]; 2]> {
    let mut names = [&object.class, &object.name, &object.layer].into_iter().map(|name| singular(name));
    let role = names.find(|name| is_one_of(name, "entry entrance exit"));
    let mut door = draft_of(object, ends, role.map(|role| ("role".into(), Value::String(role))));
    // A point has used its width: it is a fixed door.
    door.fields.retain(|(name, _)| object.points.len() > 1 || !is_one_of(&key(name), "width step"));
    door
}

/// The object's own fields overrule its name and what is `implied`.
fn draft_of<Shape>(object: &Object, shape: Shape, implied: Option<(String, Value)>) -> Draft<Shape> {
    let name = (!object.name.is_empty()).then(|| ("name".into(), Value::String(object.name.clone())));
    let implied = name.into_iter().chain(implied).filter(|(name, _)| field(&object.fields, name).is_none());
    let fields = implied.chain(object.fields.iter().cloned()).collect();
    Draft { id: object.id.clone(), place: object.place.clone(), shape, fields }
}

/// The outline's fields overrule the map's. `type`, `room_type` and a list of `types` all become `types`.
fn room_fields(of_map: &[(String, Value)], of_outline: &[(String, Value)]) -> Fields {
    let is_type =
        |(name, _): &&(String, Value)| is_one_of(&singular(name.split('.').next().unwrap_or(name)), "type roomtype");
    let types = [of_outline, of_map]
        .map(|fields| fields.iter().filter(is_type).map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(","));
    let types = types
        .into_iter()
        .find(|types| !types.trim_matches([',', ' ']).is_empty())
        .map(|types| ("types".into(), Value::String(types)));
    let others = of_map.iter().chain(of_outline).filter(|field| !is_type(field)).cloned();
    types.into_iter().chain(others).collect::<indexmap::IndexMap<_, _>>().into_iter().collect()
}

/// A fault for each name that the options give and that nothing in `maps` has.
pub(super) fn unknown_names<'a>(maps: impl Iterator<Item = &'a Map> + Clone, options: &RoomOptions) -> Vec<Fault> {
    let objects =
        maps.clone().flat_map(|map| &map.objects).flat_map(|object| [&object.class, &object.layer, &object.name]);
    let names = maps.flat_map(|map| &map.grids).map(|grid| &grid.name).chain(objects).filter(|name| !name.is_empty());
    let names: indexmap::IndexSet<_> = names.collect();
    let usual = usual();
    let given = [&options.outline, &options.doors, &options.walls, &options.markers].into_iter().flatten();
    let given =
        given.filter(|name| ![&usual.outline, &usual.doors, &usual.walls].iter().any(|usual| usual.contains(name)));
    let unknown = given.filter(|given| !names.iter().any(|name| singular(name) == singular(given)));
    let remedy = || format!("use one of {}", listed(names.iter().map(|name| quoted(name))));
    unknown.map(|name| Fault::new(format!("no layer or class is called {}", quoted(name)), remedy())).collect()
}

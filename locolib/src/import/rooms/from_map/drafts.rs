//! Drafts of the rooms that maps hold.

use std::collections::HashSet;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use super::area::{Area, Site, place, point};
use super::doors::{self, Drawn, SLACK, Stretch};
use super::fields::{FieldReader, Fields, field, leaves, tag, text};
use super::regions::{Cells, Regions};
use super::remarks::{Remark, Remarks};
use crate::file::folder_of;
use crate::foreign::words::{is_one_of, key, listed, quoted};
use crate::foreign::{Fault, ImportError};
use crate::geometry::{Point, Polygon};
use crate::import::rooms::draft::{Draft, Drafts, RoomDraft};
use crate::import::rooms::settings::number;
use crate::rooms::{Door, DoorRole, Marker, Room, RoomOptions, source_id};
use crate::rounding::rounded;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::{GAPS, Meanings, TILE_COLLISION, called, class_of, numbered, singular, words};
use crate::tiles::plan::Plan;
use crate::tiles::room::top_left;
use crate::tiles::{FieldValue, MapObject, Meaning, Part, Shape};
use crate::{Project, Value};

/// Floor that is this many times smaller than the room's largest, and has one gap, is a pocket between its walls.
const POCKET: usize = 10;

/// The rooms of each of `files`.
pub(in crate::import::rooms) fn drafts(
    files: &[&MapFile],
    project: &Project,
    options: &RoomOptions,
) -> Result<Vec<Drafts>, ImportError> {
    ImportError::check(unknown_names(files, project, options))?;
    let mut remarks = Remarks::default();
    let of_file = |file: &&MapFile| {
        let mut drafts = Drafts { notes: file.notes.clone(), ..Drafts::default() };
        for map in &*file.maps {
            match rooms(map, folder_of(&file.path), options, &mut remarks) {
                Ok(rooms) => drafts.rooms.extend(rooms),
                Err(fault) => drafts.faults.push(fault.within_any(&map.place)),
            }
        }
        drafts
    };
    let mut all: Vec<_> = files.iter().map(of_file).collect();
    settle_roles(&mut all, project, &options.prefix, &mut remarks);
    all.last_mut().into_iter().zip([remarks]).for_each(|(drafts, remarks)| drafts.notes.extend(remarks.notes()));
    Ok(all)
}

/// What `files` hold that can be given a meaning, each once.
pub(in crate::import::rooms) fn parts(files: &[&MapFile], options: &RoomOptions) -> Vec<Part> {
    let mut parts = IndexMap::<_, Part>::new();
    for part in files.iter().flat_map(|file| &*file.maps).flat_map(|map| Meanings::new(map, options).parts()) {
        let known = parts.entry(singular(&part.name)).or_insert_with(|| part.clone());
        known.meaning = if known.meaning == Meaning::Scenery { part.meaning } else { known.meaning };
    }
    parts.into_values().collect()
}

pub(super) fn site<'a>(map: &'a Map, meanings: &Meanings) -> Site<'a> {
    let plan = Plan::new(map, meanings);
    let has_walls = plan.area.cells().any(|cell| plan.at(cell).wall);
    Site { map, objects: map.objects.iter().map(|object| (meanings.object(object), object)).collect(), plan, has_walls }
}

/// A fault for each name that the options give and that no map has. The usual names, and those of an earlier import
/// of other files, are never unknown.
fn unknown_names(files: &[&MapFile], project: &Project, options: &RoomOptions) -> Vec<Fault> {
    const USUAL: &str = "outline door entry entrance exit wall collision solid";
    let mut names = IndexSet::<String>::new();
    for map in files.iter().flat_map(|file| &*file.maps) {
        for layer in &map.layers {
            let values = layer.values.iter().flat_map(|values| values.iter());
            let of_values =
                values.flat_map(|it| [it.name.clone(), it.group.clone(), format!("{}:{}", layer.name, it.value)]);
            names.extend([layer.name.clone(), layer.group.clone()].into_iter().chain(of_values));
        }
        names.extend(map.objects.iter().flat_map(|object| [object.class.clone(), object.name.clone()]));
        names.extend(map.tilesets.iter().flat_map(|tileset| &tileset.details).map(|tile| class_of(tile).into()));
    }
    names.shift_remove("");
    let earlier = project
        .room_imports
        .iter()
        .flat_map(|it| Meaning::ALL.into_iter().flat_map(|meaning| meaning.names(&it.options)));
    let known: HashSet<_> =
        names.iter().chain(earlier).map(String::as_str).chain([GAPS, TILE_COLLISION]).map(singular).collect();
    let given = Meaning::ALL.into_iter().flat_map(|meaning| meaning.names(options)).filter(|_| !files.is_empty());
    let is_tile = |name: &str| {
        let has = |map: &Map| {
            let tiles: HashSet<_> = map.layers.iter().flat_map(|layer| &layer.tiles).map(|it| it.tile).collect();
            tiles.into_iter().any(|tile| singular(&numbered(map, tile)) == singular(name))
        };
        name.contains(':') && files.iter().flat_map(|file| &*file.maps).any(has)
    };
    let unknown =
        given.filter(|name| !known.contains(&singular(name)) && !is_one_of(&singular(name), USUAL) && !is_tile(name));
    let remedy = || format!("use one of {}", listed(names.iter().map(|name| quoted(name))));
    unknown.map(|name| Fault::new(format!("no layer or class is called {}", quoted(name)), remedy())).collect()
}

/// Doors that are all called `exit` mean only "a way out": with that role, their room could never be entered.
fn settle_roles(all: &mut [Drafts], project: &Project, prefix: &str, remarks: &mut Remarks) {
    let is_exit = |door: &Draft<Door>| field(&door.fields, "role").map(|role| key(&role.to_string()) == "exit");
    let rooms = || all.iter().flat_map(|drafts| &drafts.rooms);
    let roles: HashSet<_> = rooms().flat_map(|room| &room.doors).map(is_exit).collect();
    let is_one_way = |room: &RoomDraft| room.doors.len() > 1 && room.doors.iter().all(|door| is_exit(door).is_some());
    // The rooms that this import makes again no longer have a say.
    let again: HashSet<_> = rooms().map(|draft| format!("{prefix}{}", draft.room.id)).collect();
    let others =
        project.rooms.values().filter(|room| !room.file.is_empty() && !again.contains(source_id(&room.source)));
    let mut imported = others.flat_map(|room| &room.doors);
    let opposite = if roles.contains(&Some(true)) { DoorRole::Entry } else { DoorRole::Exit };
    let is_lopsided = roles.iter().flatten().count() == 1
        && (roles.len() == 1 || rooms().any(is_one_way))
        && imported.all(|door| door.role != opposite);
    for room in all.iter_mut().flat_map(|drafts| &mut drafts.rooms).filter(|_| is_lopsided) {
        for door in &mut room.doors {
            if let Some(index) = door.fields.iter().position(|(name, _)| name == IMPLIED_ROLE) {
                door.fields.remove(index);
                remarks.add(Remark::OneRole, &room.name);
            }
        }
    }
}

/// The field for a role that a door's name gives. It has the key `role`, and no editor would spell it so.
const IMPLIED_ROLE: &str = "(role)";

fn rooms(map: &Map, folder: &Path, options: &RoomOptions, remarks: &mut Remarks) -> Result<Vec<RoomDraft>, Fault> {
    let pixels = options.pixels_per_unit.unwrap_or(map.cell[0].into());
    if !(1e-3..1e6).contains(&pixels) {
        return Err(Fault::new(format!("a unit cannot be {pixels} pixels"), "give a size from 0.001 to 1000000"));
    } else if options.sliding_doors == Some(0) {
        return Err(Fault::new("a sliding door cannot be 0 tiles wide", "give a width from 1"));
    } else if options.overlap > 0 && map.cell[0] != map.cell[1] {
        return Err(Fault::new("rooms whose tiles are not square cannot overlap", "set the overlap to 0"));
    }
    let meanings = Meanings::new(map, options);
    let (site, fields) = (&site(map, &meanings), &FieldReader::new(map, folder));
    let (areas, drawn) = (site.areas()?, drawn_doors(site, fields, &meanings, pixels));
    let mut builders: Vec<_> =
        areas.iter().map(|area| Builder::new(site, area, fields, options, areas.len() == 1)).collect();
    let mut placed = HashSet::new();
    // Rooms that are drawn side by side share the door between them.
    builders.iter_mut().for_each(|builder| placed.extend(builder.find_doors(&drawn, remarks)));
    for &(meaning, object) in site.objects.iter().filter(|(_, object)| !placed.contains(&object.id)) {
        let is_marker = meaning == Meaning::Marker || meaning == Meaning::Door && options.markers.is_empty();
        let mut owners = builders.iter_mut().filter(|_| is_marker || fields.is_referred_to(object));
        if let Some(builder) = owners.find(|it| areas.len() == 1 || it.area.holds(point(object.centre))) {
            builder.add_marker(object);
            let is_on_map = site.plan.area.index(site.cell_at(point(object.centre))).is_some();
            if is_on_map && builder.area.object.is_none() && !builder.area.holds(point(object.centre)) {
                remarks.add(Remark::Outside, &builder.draft.name);
            }
            if meaning == Meaning::Door {
                remarks.add(Remark::InnerDoor, &builder.draft.name);
            }
        }
    }
    builders.into_iter().map(Builder::finish).collect()
}

/// The objects that are called doors, and each patch of tiles that is a door or one of its states.
fn drawn_doors<'a>(
    site: &Site<'a>,
    fields: &FieldReader,
    meanings: &Meanings,
    pixels: f64,
) -> Vec<(Option<&'a MapObject>, Drawn)> {
    let of_objects = site.objects(Meaning::Door).map(|object| {
        let width =
            field(&fields.own(object), "width").and_then(|width| number(width).ok()).filter(|width| *width > 0.0);
        let drawn = Drawn {
            points: object.corners().into_iter().map(point).collect(),
            width: width.map(|width| width * pixels),
            words: [&object.class, &object.name, &object.layer].into_iter().flat_map(|name| words(name)).collect(),
            is_certain: meanings.given(&[&object.class, &object.name, &object.layer]).is_some(),
        };
        (Some(object), drawn)
    });
    let tiles = Cells::new(site.plan.area, |cell| {
        let marks = site.plan.at(cell);
        marks.door || marks.open || marks.closed
    });
    let patch = |cells| (None, Drawn { points: site.box_of(cells), width: None, words: Vec::new(), is_certain: false });
    let patches = if tiles.members.contains(&true) { Regions::new(&tiles).bounds() } else { Vec::new() };
    of_objects.chain(patches.into_iter().map(patch)).collect()
}

/// Makes the draft of one area.
struct Builder<'a> {
    site: &'a Site<'a>,
    area: &'a Area<'a>,
    fields: &'a FieldReader<'a>,
    options: &'a RoomOptions,
    origin: Point,
    pixels: f64,
    /// How far inside the room's tiles its outline runs, in pixels.
    inset: f64,
    draft: RoomDraft,
}

impl<'a> Builder<'a> {
    fn new(site: &'a Site, area: &'a Area, fields: &'a FieldReader, options: &'a RoomOptions, is_alone: bool) -> Self {
        let (map, shared) = (site.map, area.object.filter(|_| !is_alone));
        let (id, name) = shared.map_or((map.id.clone(), map.name.clone()), |object| {
            let own = field(&fields.own(object), "name").map_or_else(|| object.name.clone(), Value::to_string);
            let is_named = !own.is_empty() && singular(&own) != "outline";
            (format!("{}#{}", map.id, object.key), if is_named { own } else { format!("{}_{}", map.name, object.key) })
        });
        let mut stated = fields.room(area.object);
        let turns = [("rotate", options.rotate), ("mirror", options.mirror)].into_iter();
        let turns: Fields = turns
            .filter(|it| it.1 && field(&stated, it.0).is_none())
            .map(|it| (it.0.into(), Value::Bool(true)))
            .collect();
        stated.extend(turns);
        let pixels = options.pixels_per_unit.unwrap_or(site.cell()[0]);
        // A picture made of tiles seldom bears turning.
        let shape = Room { rotate: false, asset: name.clone(), ..Room::default() };
        let room = Draft { id, place: within(map, area.object.map(place).unwrap_or_default()), shape, fields: stated };
        let draft = RoomDraft { name, room, reach: 4.0 * site.cell()[0] / pixels, ..RoomDraft::default() };
        // A map's own origin is where its engine puts it. Rooms that share a map each have their own.
        let origin = shared.map_or_else(Point::default, |object| point(top_left(object, map.cell)));
        Self {
            site,
            area,
            fields,
            options,
            origin,
            pixels,
            inset: f64::from(options.overlap) * site.cell()[0] / 2.0,
            draft,
        }
    }

    fn units(&self, point: Point) -> [f64; 2] {
        [point.x - self.origin.x, point.y - self.origin.y].map(|length| rounded(length / self.pixels))
    }

    /// Gives the ids of the objects that became doors.
    fn find_doors(&mut self, drawn: &[(Option<&'a MapObject>, Drawn)], remarks: &mut Remarks) -> Vec<u32> {
        let (site, area, name) = (self.site, self.area, self.draft.name.clone());
        let mut remark = |remark: Remark, applies: bool| applies.then(|| remarks.add(remark, &name)).is_some();
        let gaps = doors::gaps(area, site);
        let near = drawn.iter().filter(|(_, door)| door.points.iter().any(|&it| area.is_near(it, site.cell()[0])));
        let on_outline: Vec<_> =
            near.filter_map(|(object, door)| Some((*object, door, door.on(area, site, &gaps)?))).collect();
        let (mut found, mut ids) = (Vec::<(Option<&MapObject>, Stretch)>::new(), Vec::new());
        for &(object, door, (stretch, is_inset)) in &on_outline {
            let in_gap = |gap: &Stretch| {
                on_outline.iter().map(|it| it.2.0).filter(|it| it.overlaps(gap)).map(|it| it.tiles()).sum::<f64>()
            };
            let gap = gaps
                .iter()
                .find(|gap| door.width.is_none() && gap.overlaps(&stretch) && gap.tiles() <= in_gap(gap) + SLACK);
            let snapped = gap.copied().unwrap_or(stretch.snapped(site));
            remark(Remark::Inset, is_inset);
            remark(Remark::Snapped, snapped != stretch && door.points.len() > 1);
            // Two leaves in one gap are one door, and so are the tiles of a door and of its lintel.
            if gap.is_none() && object.is_some() || found.iter().all(|(_, other)| !other.overlaps(&snapped)) {
                found.push((object, snapped));
                ids.extend(object.map(|object| object.id));
            }
        }

        let bare: Vec<_> =
            gaps.iter().copied().filter(|gap| found.iter().all(|(_, door)| !door.overlaps(gap))).collect();
        let wants_gaps = Part::gaps(self.options).meaning == Meaning::Door;
        let is_drawn_on_edge = on_outline.iter().any(|(object, _, (_, is_inset))| object.is_some() && !is_inset);
        let drawn_count = found.len();
        if !remark(Remark::OpenGap, !bare.is_empty() && is_drawn_on_edge && !wants_gaps) {
            found.extend(bare.into_iter().map(|gap| (None, gap)));
        }

        let (floors, mut leaks) = (area.floors(site), false);
        if site.has_walls {
            let regions: Vec<_> = found.iter().map(|(_, door)| door.leads_to(site, &floors)).collect();
            let mut counts = vec![0; floors.sizes.len()];
            regions.iter().flatten().for_each(|&region| counts[region] += 1);
            let largest = floors.sizes.iter().copied().max().unwrap_or(0);
            let is_pocket = |region: usize| {
                counts[region] == 1
                    && POCKET * floors.sizes[region] < largest
                    && !regions[..drawn_count].contains(&Some(region))
            };
            let main = (0..counts.len()).filter(|&it| !is_pocket(it)).max_by_key(|&it| (counts[it], floors.sizes[it]));
            let is_spare = |index: usize| {
                index >= drawn_count
                    && regions[index] != main
                    && (main.is_some_and(|it| counts[it] > 1) || regions[index].is_some_and(is_pocket))
            };
            let openings: Vec<_> = found.iter().map(|it| it.1).chain(gaps).collect();
            leaks = main.is_some_and(|main| doors::has_open_edge(area, site, &floors, main, &openings));
            remark(Remark::ThinWall, doors::has_thinner_wall(area, site, &floors, self.options.overlap));
            remark(Remark::CutOff, (0..found.len()).any(is_spare));
            let is_split = (0..found.len()).any(|index| !is_spare(index) && (regions[index] != main || main.is_none()));
            found = found.iter().enumerate().filter(|(index, _)| !is_spare(*index)).map(|(_, door)| *door).collect();
            if remark(Remark::Split, is_split && found.len() > 1) {
                self.draft.room.fields.retain(|(name, _)| key(name) != "weight");
                self.draft.room.fields.push(("weight".into(), Value::Integer(0)));
            }
        }
        remark(Remark::WideGap, found.iter().skip(drawn_count).any(|(_, gap)| gap.is_most_of_edge()));
        self.draft.doors = found.into_iter().map(|(object, stretch)| self.door(object, stretch)).collect();
        if let Some(width) = self.options.sliding_doors.filter(|_| self.draft.doors.is_empty() && !site.is_blank()) {
            let sliding = |wall: Stretch| {
                let length =
                    |name: &str, tiles: u32| (name.into(), Value::Number(f64::from(tiles) * wall.tile() / self.pixels));
                Draft { fields: vec![length("width", width), length("step", 1)], ..self.door(None, wall) }
            };
            self.draft.doors = doors::straight_walls(area, site, &floors, width).into_iter().map(sliding).collect();
        }
        let has_doors = !remark(Remark::NoDoor, self.draft.doors.is_empty());
        remark(Remark::OpenEdge, has_doors && leaks);
        let is_floor = area.object.is_none() && site.plan.area.cells().any(|cell| site.plan.at(cell).outline);
        remark(Remark::NoWalls, has_doors && site.has_tiles() && !site.has_walls && !is_floor);
        ids
    }

    fn door(&self, object: Option<&MapObject>, stretch: Stretch) -> Draft<Door> {
        let [from @ [x, y], to] = stretch.ends(self.inset).map(|end| self.units(end));
        let Some(object) = object else {
            let place = within(self.site.map, format!("the doorway at {x}, {y}"));
            return Draft {
                id: format!("{} {x},{y}", stretch.facing()),
                place,
                shape: Door::fixed(from, to),
                fields: Fields::new(),
            };
        };
        let mut names = [called(object), &object.name, &object.layer].into_iter().flat_map(words);
        let mut fields = self.fields.object(object, None);
        let role =
            names.find(|word| is_one_of(word, "entry entrance exit")).filter(|_| field(&fields, "role").is_none());
        fields.extend(role.map(|role| text(IMPLIED_ROLE, role)));
        // A point has used its width: it is a fixed door.
        fields.retain(|(name, _)| object.shape != Shape::Point || !is_one_of(&key(name), "width step"));
        Draft {
            id: object.key.clone(),
            place: within(self.site.map, place(object)),
            shape: Door::fixed(from, to),
            fields,
        }
    }

    fn add_marker(&mut self, object: &MapObject) {
        let anchor = object.anchor.unwrap_or(object.centre);
        let of_field = |value: &FieldValue| if let FieldValue::Point(point) = value { Some(*point) } else { None };
        let path: Vec<_> = leaves(&object.fields).into_iter().filter_map(of_field).collect();
        let (points, size) = match &object.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => (corners.clone(), [0.0; 2]),
            // An entity that stands on its foot is not around its position.
            _ if path.is_empty() && anchor != object.centre => (object.corners(), object.size),
            _ => (path, object.size),
        };
        let shape = Marker {
            position: self.units(point(anchor)),
            rotation: rounded(0.0 - object.rotation),
            size: size.map(|side| rounded(side / self.pixels)),
            points: points.into_iter().map(|corner| self.units(point(corner))).collect(),
            ..Marker::default()
        };
        let fields = self.fields.object(object, Some(text("tag", tag(object))));
        self.draft.markers.push(Draft {
            id: object.key.clone(),
            place: within(self.site.map, place(object)),
            shape,
            fields,
        });
    }

    fn finish(mut self) -> Result<RoomDraft, Fault> {
        let thin = |_| Fault::new("the room is too thin somewhere for that overlap", "use a smaller one");
        let shrunk = (self.inset > 0.0).then(|| self.area.polygon.shrunk(self.inset).map_err(thin)).transpose()?;
        let corners = |polygon: Polygon| polygon.edges().map(|(from, _)| Point::of(from)).collect();
        let corners: Vec<_> = shrunk.map_or_else(|| self.area.corners.clone(), corners);
        self.draft.room.shape.outline = corners.into_iter().map(|corner| self.units(corner)).collect();
        Ok(self.draft)
    }
}

/// A place in a map, as a place in its file.
fn within(map: &Map, place: String) -> String {
    if map.place.is_empty() || place.is_empty() {
        map.place.clone() + &place
    } else {
        format!("{}, {place}", map.place)
    }
}

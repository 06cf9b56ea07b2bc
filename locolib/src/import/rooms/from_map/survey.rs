//! One map's rooms: their outlines, their markers and the openings that may be their doors.

use std::collections::HashSet;
use std::path::Path;

use super::area::{Area, Site, place, point};
use super::doors::{self, Drawn, SLACK, Stretch};
use super::fields::{FieldReader, Fields, field, leaves, tag, text};
use super::openings::{Opening, Sign, Survey};
use super::regions::{Cells, Regions};
use super::remarks::{Remark, Remarks};
use super::shaft;
use super::world::World;
use crate::Value;
use crate::foreign::Fault;
use crate::foreign::words::{is_one_of, key};
use crate::geometry::{Point, Polygon};
use crate::import::rooms::draft::{Draft, RoomDraft};
use crate::import::rooms::settings::number;
use crate::rooms::{Door, Marker, Room, RoomOptions};
use crate::rounding::rounded;
use crate::tiles::maps::Map;
use crate::tiles::meaning::{Meanings, called, singular, stated_type, words};
use crate::tiles::room::top_left;
use crate::tiles::{FieldValue, MapObject, Meaning, Shape};

/// The field for a role that a door's name gives. It has the key `role`, and no editor would spell it so.
pub(super) const IMPLIED_ROLE: &str = "(role)";

/// `usual_width` is that of the doors of its set, in tiles.
pub(super) fn rooms(
    map: &Map,
    world: &World,
    usual_width: Option<f64>,
    folder: &Path,
    options: &RoomOptions,
    remarks: &mut Remarks,
) -> Result<Vec<Survey>, Fault> {
    let pixels = options.pixels_per_unit.unwrap_or(map.cell[0].into());
    if !(1e-3..1e6).contains(&pixels) {
        return Err(Fault::new(format!("a unit cannot be {pixels} pixels"), "give a size from 0.001 to 1000000"));
    } else if options.sliding_doors == Some(0) {
        return Err(Fault::new("a sliding door cannot be 0 tiles wide", "give a width from 1"));
    } else if options.overlap > 0 && map.cell[0] != map.cell[1] {
        return Err(Fault::new("rooms whose tiles are not square cannot overlap", "set the overlap to 0"));
    }
    let meanings = Meanings::new(map, options);
    let (site, fields) = (&Site::new(map, &meanings), &FieldReader::new(map, folder));
    let (areas, drawn) = (site.areas()?, drawn_doors(site, fields, &meanings, pixels));
    let mut builders: Vec<_> =
        areas.iter().map(|area| Builder::new(site, area, fields, options, areas.len() == 1)).collect();
    let mut placed = HashSet::new();
    // Rooms that are drawn side by side share the door between them.
    let mut surveys: Vec<_> =
        builders.iter().map(|it| it.survey(&drawn, world, usual_width, &mut placed, remarks)).collect();
    for &(meaning, object) in site.objects.iter().filter(|(_, object)| !placed.contains(&object.id)) {
        let is_marker = meaning == Meaning::Marker || meaning == Meaning::Door && options.markers.is_empty();
        let mut owners = builders.iter_mut().zip(&mut surveys).filter(|_| is_marker || fields.is_referred_to(object));
        if let Some((builder, survey)) = owners.find(|it| areas.len() == 1 || it.0.area.holds(point(object.centre))) {
            let marker = builder.marker(object);
            builder.draft.markers.push(marker);
            let is_on_map = site.plan.area.index(site.cell_at(point(object.centre))).is_some();
            if is_on_map && builder.area.object.is_none() && !builder.area.holds(point(object.centre)) {
                remarks.add(Remark::Outside, &builder.draft.name);
            }
            if meaning == Meaning::Door {
                survey.inner_doors += 1;
                remarks.add(Remark::InnerDoor, &builder.draft.name);
            }
        }
    }
    let is_stray = |&(meaning, object): &(Meaning, &MapObject)| {
        meaning != Meaning::Outline
            && !placed.contains(&object.id)
            && !areas.iter().any(|it| it.holds(point(object.centre)))
    };
    if areas.len() > 1 && (site.objects.iter().any(is_stray) || site.has_tiles_outside(&areas)) {
        remarks.add(Remark::LeftOut, &map.name);
    }
    builders
        .into_iter()
        .zip(surveys)
        .map(|(builder, survey)| Ok(Survey { draft: builder.finish()?, ..survey }))
        .collect()
}

/// `width` is that of a point, in pixels.
pub(super) fn drawn_door(object: &MapObject, width: Option<f64>, is_certain: bool) -> Drawn {
    let words = [&object.class, &object.name, &object.layer].into_iter().flat_map(|name| words(name)).collect();
    Drawn { points: object.corners().into_iter().map(point).collect(), width, words, is_certain }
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
        let is_certain = meanings.given(&[&object.class, &object.name, stated_type(object), &object.layer]).is_some();
        (Some(object), drawn_door(object, width.map(|width| width * pixels), is_certain))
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

    /// All but the draft. The ids of the objects that became doors go into `placed`.
    fn survey(
        &self,
        drawn: &[(Option<&'a MapObject>, Drawn)],
        world: &World,
        usual_width: Option<f64>,
        placed: &mut HashSet<u32>,
        remarks: &mut Remarks,
    ) -> Survey {
        let (site, area) = (self.site, self.area);
        let mut remark = |remark: Remark, applies: bool| _ = applies.then(|| remarks.add(remark, &self.draft.name));
        let gaps = doors::gaps(area, site);
        let near = drawn.iter().filter(|(_, door)| door.points.iter().any(|&it| area.is_near(it, site.cell()[0])));
        let mut on_outline: Vec<_> =
            near.filter_map(|(object, door)| Some((*object, door, door.on(area, site, &gaps)?))).collect();
        // Beside doors, an entrance that lies over one or is a point within the room is where the player arrives.
        let is_entrance = |door: &Drawn| door.words.iter().any(|word| is_one_of(word, "entry entrance"));
        let has_doors = drawn.iter().any(|(_, door)| !is_entrance(door) && door.points.len() > 1);
        let others: Vec<_> = on_outline.iter().filter(|it| !is_entrance(it.1)).map(|it| it.2.0).collect();
        on_outline.retain(|&(_, door, (stretch, is_inset))| {
            let is_within = has_doors && is_inset && door.points.len() == 1 && !door.is_certain;
            !(is_entrance(door) && (is_within || others.iter().any(|other| other.overlaps(&stretch))))
        });
        let is_inner_patch = |(object, door): &(Option<&MapObject>, Drawn)| {
            let is_placed = || on_outline.iter().any(|it| std::ptr::eq(it.1, door));
            object.is_none() && door.points.iter().all(|&it| area.holds(it)) && !is_placed()
        };
        remark(Remark::InnerTiles, drawn.iter().any(is_inner_patch));
        let (mut found, mut loose) = (Vec::<(Option<&MapObject>, Stretch, Sign)>::new(), HashSet::new());
        for &(object, door, (stretch, is_inset)) in &on_outline {
            let in_gap = |gap: &Stretch| {
                on_outline.iter().map(|it| it.2.0).filter(|it| it.overlaps(gap)).map(|it| it.tiles()).sum::<f64>()
            };
            let gap = gaps
                .iter()
                .find(|gap| door.width.is_none() && gap.overlaps(&stretch) && gap.tiles() <= in_gap(gap) + SLACK);
            let snapped = gap.copied().unwrap_or_else(|| stretch.snapped(site, usual_width).trimmed(site));
            let is_exit = || door.words.iter().any(|it| it == "exit") && !gaps.iter().any(|it| it.overlaps(&stretch));
            let may_be_goal = object.filter(|_| is_inset && !door.is_certain && (!site.has_walls || is_exit()));
            loose.extend(may_be_goal.map(|object| object.id));
            remark(Remark::Inset, is_inset && may_be_goal.is_none());
            remark(Remark::Snapped, snapped != stretch && door.points.len() > 1);
            // Two leaves in one gap are one door. So are the tiles of a door and of its lintel, and a door and its trigger.
            let is_twin = |other: Option<&MapObject>| object.zip(other).is_some_and(|(a, b)| a.class == b.class);
            if found.iter().all(|other| gap.is_none() && is_twin(other.0) || !other.1.overlaps(&snapped)) {
                found.push((object, snapped, Sign::Drawn));
                placed.extend(object.map(|object| object.id));
            }
        }

        for (object, door) in drawn.iter().filter_map(|(object, door)| Some(((*object)?, door))) {
            if placed.contains(&object.id) {
                continue;
            }
            let is_free = |gap: &&Stretch| !gap.is_wide(&gaps) && found.iter().all(|other| !other.1.overlaps(gap));
            if let Some(&gap) = gaps.iter().filter(is_free).find(|gap| shaft::leads_to(site, gap, door)) {
                found.push((Some(object), gap, Sign::Drawn));
                placed.insert(object.id);
                remark(Remark::Inset, true);
            }
        }

        let has_neighbour = site.has_walls && world.has_neighbour(site.map);
        let of_gap =
            |&gap: &Stretch| (gap, if has_neighbour && gap.is_met(site, world) { Sign::Met } else { Sign::Gap });
        let passages = if has_neighbour { doors::passages(area, site, world) } else { Vec::new() };
        for (stretch, sign) in gaps.iter().map(of_gap).chain(passages.into_iter().map(|it| (it, Sign::Passage))) {
            if found.iter().all(|other| !other.1.overlaps(&stretch)) {
                found.push((None, stretch, sign));
            }
        }

        let floors = area.floors(site);
        remark(Remark::ThinWall, doors::has_thinner_wall(area, site, &floors, self.options.overlap));
        let is_cut = area.object.is_none() && !area.is_whole(site);
        remark(Remark::TilesOutside, is_cut && site.has_tiles_outside(std::slice::from_ref(area)));
        let sliding = |width: u32| {
            let door = move |wall: Stretch| {
                let length =
                    |name: &str, tiles: u32| (name.into(), Value::Number(f64::from(tiles) * wall.tile() / self.pixels));
                Draft { fields: vec![length("width", width), length("step", 1)], ..self.door(None, wall) }
            };
            doors::straight_walls(area, site, &floors, width).into_iter().map(door).collect()
        };
        let opening = |&(object, stretch, sign): &(Option<&MapObject>, Stretch, _)| Opening {
            loose: object.filter(|object| loose.contains(&object.id)).map(|object| self.marker(object)),
            door: self.door(object, stretch),
            sign,
            facing: stretch.facing(),
            span: stretch.span(self.origin),
            is_wide: stretch.is_wide(&gaps),
            floor: stretch.leads_to(site, &floors),
            doubt: None,
        };
        let is_floor = || area.object.is_none() && site.plan.area.cells().any(|cell| site.plan.at(cell).outline);
        let painted = site.plan.area.cells().filter(|&it| site.plan.at(it).painted && floors.of(it).is_some()).count();
        let stretches: Vec<_> = found.iter().map(|it| it.1).collect();
        Survey {
            draft: RoomDraft::default(),
            openings: found.iter().map(opening).collect(),
            sliding: self.options.sliding_doors.filter(|_| !site.map.is_blank()).map(sliding).unwrap_or_default(),
            leaks: doors::open_floors(area, site, &floors, &stretches),
            is_painted: 10 * painted > 9 * floors.sizes.iter().sum::<usize>(),
            floors: floors.sizes,
            grid: site.has_tiles().then_some((site.map.cell, site.map.projection)),
            has_walls: site.has_walls,
            has_sky: doors::has_sky(area, site),
            lacks_walls: site.has_tiles() && !site.has_walls && !is_floor(),
            has_door_on_edge: on_outline.iter().any(|(object, _, (_, is_inset))| object.is_some() && !is_inset),
            has_neighbour,
            is_blank: site.map.is_blank(),
            inner_doors: 0,
        }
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

    fn marker(&self, object: &MapObject) -> Draft<Marker> {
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
        Draft { id: object.key.clone(), place: within(self.site.map, place(object)), shape, fields }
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

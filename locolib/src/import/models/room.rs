//! One model as a room: its survey and its marks together.

use std::collections::HashMap;

use glam::{DVec2, Vec3Swizzles};

use super::doorways::Doorway;
use super::marks::{Mark, Meaning};
use super::survey::Survey;
use super::widths::Measure;
use crate::geometry::{degrees, nearest_on};
use crate::import::Fault;
use crate::import::rooms::draft::{Draft, RoomDraft, STAIRS};
use crate::import::words::{is_one_of, key, quoted};
use crate::models::Model;
use crate::rooms::{Door, Hatch, Marker, Room, RoomOptions};

/// A door whose width may still change to suit the kit.
pub(super) struct Opening {
    pub doorway: Doorway,
    pub hatch: Option<Hatch>,
    mark: Option<Mark>,
}

impl Opening {
    pub fn stated_width(&self) -> Option<f64> {
        self.mark.as_ref()?.width
    }
}

pub(super) struct ModelRoom {
    pub survey: Survey,
    pub openings: Vec<Opening>,
    /// The doors that lie too far from the outline, and so are markers.
    pub strays: Vec<String>,
    markers: Vec<Mark>,
}

impl ModelRoom {
    /// `None` for a piece that is no room.
    pub fn new(model: &Model, tolerance: f64, options: &RoomOptions) -> Result<Option<Self>, Fault> {
        let marks = model.empties.iter().filter_map(|empty| Mark::of(empty, options).transpose());
        let marks: Vec<_> = marks.collect::<Result<_, _>>()?;
        let Some(survey) = Survey::new(model, tolerance) else { return Ok(None) };
        let mut room = Self { survey, openings: Vec::new(), strays: Vec::new(), markers: Vec::new() };
        marks.into_iter().for_each(|mark| room.add(mark));
        if !room.survey.is_room && room.openings.is_empty() {
            return Ok(None);
        }
        if room.openings.iter().all(|opening| opening.hatch.is_some()) {
            let found = room.survey.doorways.iter().map(|&doorway| Opening { doorway, hatch: None, mark: None });
            room.openings.extend(found);
        }
        for index in (0..room.openings.len()).filter(|&index| room.openings[index].hatch.is_none()).collect::<Vec<_>>()
        {
            let doorway = room.openings[index].doorway;
            room.survey.cut_back_to(&doorway);
            // A worn threshold does not make a stair.
            let sills = room.openings[..index].iter().filter(|it| it.hatch.is_none()).map(|it| it.doorway.sill);
            let level = { sills }.find(|sill| (sill - doorway.sill).abs() < 0.02 * room.survey.body.storey);
            room.openings[index].doorway.sill = level.unwrap_or(doorway.sill);
        }
        Ok(Some(room))
    }

    fn add(&mut self, mark: Mark) {
        let ([bottom, top], body, at) = (self.survey.span, self.survey.body, mark.position.xy());
        let usual = Doorway { middle: at, along: mark.facing, width: 0.5 * body.storey, sill: mark.position.z };
        match mark.meaning {
            Meaning::Marker => self.markers.push(mark),
            Meaning::Hatch(stated) => {
                let nearer = if mark.position.z < bottom.midpoint(top) { Hatch::Floor } else { Hatch::Ceiling };
                self.openings.push(Opening { doorway: usual, hatch: stated.or(Some(nearer)), mark: Some(mark) });
            }
            Meaning::Door => {
                let side = self.side_near(at);
                let middle = nearest_on(side, at);
                if middle.distance(at) > 0.3 * body.storey {
                    self.strays.push(mark.name.clone());
                    return self.markers.push(mark);
                }
                // An empty may hang anywhere in its doorway, which then gives the sill and the width.
                let around = self.survey.doorways.iter().filter(|found| {
                    found.middle.distance(middle) <= found.width / 2.0
                        && (-body.step()..body.storey).contains(&(mark.position.z - found.sill))
                });
                let found = around.max_by(|a, b| a.sill.total_cmp(&b.sill)).copied();
                let doorway = Doorway { middle, along: (side.1 - side.0).normalize(), ..found.unwrap_or(usual) };
                self.openings.push(Opening { doorway, hatch: None, mark: Some(mark) });
            }
        }
    }

    fn side_near(&self, point: DVec2) -> (DVec2, DVec2) {
        let distance = |side| nearest_on(side, point).distance(point);
        self.survey.outline.edges().min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    pub fn measure(&self, opening: &Opening) -> Measure {
        let (Doorway { middle, width, .. }, (from, to)) = (opening.doorway, self.side_near(opening.doorway.middle));
        let most =
            if opening.hatch.is_some() { f64::MAX } else { 2.0 * middle.distance(from).min(middle.distance(to)) };
        Measure { width: width.min(most).max(1e-3 * width), most }
    }

    /// `id` tells it from the other rooms of the import.
    pub fn draft(self, model: &Model, name: String, id: String, asset: String) -> RoomDraft {
        let Survey { outline, span: [bottom, top], body, .. } = &self.survey;
        // Five digits of a storey hide the noise of 32-bit numbers, and keep a turned model's walls straight.
        let steps = libm::pow(10.0, 4.0 - libm::floor(libm::log10(body.storey)).min(1.0));
        let tidy = |number: f64| libm::round(number * steps) / steps + 0.0;
        let point = |point: DVec2| point.to_array().map(tidy);
        let mut uses: HashMap<String, usize> = HashMap::new();
        let mut marked = |mark: &Mark| {
            let count = *uses.entry(mark.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            (format!("{}#{count}", mark.name.replace(' ', "_")), format!("node {}", quoted(&mark.name)))
        };

        let doors = self.openings.iter().map(|Opening { doorway, hatch, mark }| {
            let [from, to] = [-0.5, 0.5].map(|side| point(doorway.middle + doorway.along * side * doorway.width));
            let elevation = if hatch.is_some() { 0.0 } else { tidy(doorway.sill) };
            let shape = Door { elevation, hatch: *hatch, ..Door::fixed(from, to) };
            let Some(mark) = mark else {
                let (facing, [x, y]) =
                    (libm::round(degrees(-doorway.along.perp())).rem_euclid(360.0) + 0.0, point(doorway.middle));
                let place = format!("the doorway at ({x}, {y})");
                // Measured from the model's own corner, it stays the same door when the model is moved.
                let [x, y, up] =
                    ((doorway.middle.extend(doorway.sill) - model.bounds()[0]) / body.storey + 0.013).to_array();
                return Draft { id: format!("{facing} {x:.1},{y:.1},{up:.1}"), place, shape, fields: Vec::new() };
            };
            let (id, place) = marked(mark);
            Draft {
                id,
                place,
                shape: Door { name: mark.name.clone(), role: mark.role, ..shape },
                fields: mark.fields.clone(),
            }
        });
        let doors = doors.collect();
        let markers = self.markers.iter().map(|mark| {
            let ((id, place), position) = (marked(mark), point(mark.position.xy()));
            let (elevation, rotation) = (tidy(mark.position.z), libm::round(degrees(mark.facing) * 1e3) / 1e3 + 0.0);
            let shape = Marker {
                name: mark.name.clone(),
                tag: mark.tag.clone(),
                position,
                elevation,
                rotation,
                ..Marker::default()
            };
            Draft { id, place, shape, fields: mark.fields.clone() }
        });
        let sills = self.openings.iter().filter(|it| it.hatch.is_none()).map(|it| it.doorway.sill);
        let rise = sills.clone().fold(f64::MIN, f64::max) - sills.fold(f64::MAX, f64::min);
        let shape = Room {
            types: Vec::from_iter((rise > body.headroom()).then(|| STAIRS.into())),
            outline: outline.corners.iter().copied().map(point).collect(),
            bottom: tidy(*bottom),
            height: Some(tidy(top - bottom)),
            asset,
            ..Room::default()
        };
        let place = if model.name.is_empty() { String::new() } else { format!("node {}", quoted(&model.name)) };
        let fields = model.extras.iter().map(|(name, value)| {
            (
                if is_one_of(&key(name), "type roomtype roomtypes") { "types".into() } else { name.clone() },
                value.clone(),
            )
        });
        let room = Draft { id, place, shape, fields: fields.collect() };
        RoomDraft { name, room, doors, markers: markers.collect(), reach: body.storey / 2.0 }
    }
}

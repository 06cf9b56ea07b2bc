//! A level as models at their places.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::blockout::{Blockouts, Doorway, Measures, Shape};
use super::triangles::hit;
use super::{Model, Models, UPRIGHT, plug};
use crate::foreign::ImportError;
use crate::geometry::{Point, Pose, direction};
use crate::level::{Level, Opening};
use crate::palette::Palette;
use crate::rooms::Room;

/// What an [`Instance`] shows, with its index in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A room's model or blockout.
    Room(usize),
    /// A door's asset.
    Door(usize),
    /// A wall's asset, or a plug.
    Wall(usize),
    /// A prop's asset.
    Prop(usize),
}

/// A model at a place in a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    /// What it shows.
    pub subject: Subject,
    /// The model, which other instances may share.
    pub model: Arc<Model>,
    /// From the subject's space to the level's, both with z up.
    pub placement: DAffine3,
    /// From the model's space to the subject's, both with y up.
    pub fit: DAffine3,
}

impl Instance {
    /// From the space of the model's parts, with y up, to the level's, with z up.
    pub fn transform(&self) -> DAffine3 {
        self.placement * UPRIGHT * self.fit
    }

    /// From the level's space to that of the model's [triangles](Model::triangles).
    pub fn to_model(&self) -> DAffine3 {
        UPRIGHT * self.transform().inverse()
    }

    /// How many times `way` a ray goes from `origin` until it meets the model below the elevation `cut`.
    pub fn hit(&self, origin: DVec3, way: DVec3, cut: f64) -> Option<f64> {
        let to_model = self.to_model();
        let (from, toward) = (to_model.transform_point3(origin), to_model.transform_vector3(way));
        let [near, far] = self.model.bounds().map(|corner| (corner - from) / toward);
        if near.min(far).max_element() > near.max(far).min_element() + 1e-9 {
            return None;
        }
        let hits = self.model.triangles().iter().filter_map(|triangle| hit(triangle, from, toward));
        hits.filter(|times| origin.z + times * way.z <= cut).min_by(f64::total_cmp)
    }
}

/// The models of a level at their places, in the project's units.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assembly {
    /// First one for each room, by id. Then the doors, walls and props that have any.
    pub instances: Vec<Instance>,
    /// Why the first model that could not be read was not. A blockout or nothing stands for each such model.
    pub error: Option<ImportError>,
}

impl Assembly {
    /// The level must be [whole](Level::check).
    pub fn new(level: &Level, models: &Models, measures: Measures) -> Self {
        Self::with_doorways(level, Doorway::of_rooms(level), models, measures)
    }

    /// `doorways` are those of each room's blockout.
    pub(super) fn with_doorways(
        level: &Level,
        doorways: Vec<Vec<Doorway>>,
        models: &Models,
        measures: Measures,
    ) -> Self {
        let mut error = None;
        let mut readable = |model: Result<Option<&Arc<Model>>, &ImportError>| {
            model.map_err(|unread| error = error.take().or_else(|| Some(unread.clone()))).ok().flatten().cloned()
        };
        let own: Vec<_> = level.rooms.iter().map(|room| readable(models.room(&room.room, &room.asset))).collect();
        let mut blockouts = Blockouts::new(measures);
        let rooms = level.rooms.iter().zip(&own).zip(doorways).map(|((room, own), doorways)| {
            let shape = || Shape::of_placed(room, &doorways, measures);
            let (model, fit) = match own {
                Some(model) => (Arc::clone(model), DAffine3::IDENTITY),
                None => blockouts.model(&room.room, shape(), Palette::DARK.room(room)),
            };
            Instance { subject: Subject::Room(room.id), model, placement: placement(room.pose(), room.elevation), fit }
        });
        let mut instances: Vec<_> = rooms.collect();

        let at =
            |position: Point, rotation, elevation| placement(Pose { position, rotation, mirrored: false }, elevation);
        for (index, door) in level.doors.iter().enumerate() {
            let placement = at(door.position, door.rotation, door.elevation);
            let model = readable(models.asset(&door.asset));
            instances.extend(model.map(|model| across(Subject::Door(index), model, placement, door.opening)));
        }
        let (block, mut plugs) = (Arc::new(plug::block()), HashMap::new());
        for (index, wall) in level.walls.iter().enumerate() {
            let (subject, placement) = (Subject::Wall(index), at(wall.position, wall.rotation, wall.elevation));
            if let Some(model) = readable(models.asset(&wall.asset)) {
                instances.push(across(subject, model, placement, wall.opening));
            } else if wall.asset.is_empty() && own[wall.room].is_some() {
                let room = &level.rooms[wall.room];
                let fit = plugs.entry((&room.room, wall.side.door));
                let fit = *fit.or_insert_with(|| {
                    plug::fit(wall, placement, room, &instances[wall.room].model, instances[wall.room].to_model())
                });
                instances.push(Instance { subject, model: Arc::clone(&block), placement, fit });
            }
        }
        for (index, prop) in level.props.iter().enumerate() {
            let (subject, placement) = (Subject::Prop(index), at(prop.position, prop.rotation, prop.elevation));
            let model = readable(models.asset(&prop.asset));
            instances.extend(model.map(|model| Instance { subject, model, placement, fit: DAffine3::IDENTITY }));
        }
        Self { instances, error }
    }

    /// The room template `name` alone, at the origin. A blockout has every fixed door open.
    pub fn of_template(name: &str, room: &Room, models: &Models, measures: Measures) -> Self {
        let own = models.room(name, &room.asset);
        let (model, fit) = match own {
            Ok(Some(model)) => (Arc::clone(model), DAffine3::IDENTITY),
            _ => Blockouts::new(measures).model(name, Shape::of_template(room, measures), Palette::DARK.passive),
        };
        let instance = Instance { subject: Subject::Room(0), model, placement: DAffine3::IDENTITY, fit };
        Self { instances: vec![instance], error: own.err().cloned() }
    }

    /// The id of the first room that a ray meets below the elevation `cut`.
    pub fn pick(&self, origin: DVec3, way: DVec3, cut: f64) -> Option<usize> {
        let hits = self.instances.iter().map_while(|instance| match instance.subject {
            Subject::Room(id) => Some((id, instance.hit(origin, way, cut))),
            _ => None,
        });
        hits.filter_map(|(id, hit)| Some((id, hit?))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

fn placement(Pose { position, rotation, mirrored }: Pose, elevation: f64) -> DAffine3 {
    let turn = direction(rotation);
    let x = if mirrored { -turn } else { turn };
    let matrix3 = DMat3::from_cols(x.extend(0.0), turn.perp().extend(0.0), DVec3::Z);
    DAffine3 { matrix3, translation: position.vector().extend(elevation) }
}

/// A doorway's +x leads through it, so a gate that was modelled along x is turned to stand across that.
fn across(subject: Subject, model: Arc<Model>, placement: DAffine3, opening: Opening) -> Instance {
    let [low, high] = model.bounds();
    let turns = opening == Opening::Wall && high.x - low.x > high.y - low.y;
    Instance { subject, model, placement, fit: DAffine3::from_rotation_y(if turns { FRAC_PI_2 } else { 0.0 }) }
}

//! A level as entities.

use std::error::Error;
use std::sync::Arc;

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Quat, Vec3};
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology};
use bevy_transform::components::Transform;
use locolib::geometry::{Location, Preset, Scale, Vector3};
use locolib::level::{Level, Walk};
use locolib::models::{Measures, PlainMesh};
use locolib::query::LevelIndex;
use locolib::scene::{Placement, Scene};

use crate::project::{Request, Requests};
use crate::{LocoProject, LocoWalk};

/// Asks for the level of a seed, as children of this entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct LocoLevel {
    /// Its project.
    pub project: Handle<LocoProject>,
    /// The name of its recipe.
    pub level: String,
    /// Its seed.
    pub seed: u64,
    /// Counts the player's levels from 1, and changes only the strength of enemies.
    pub number: u32,
    /// How it is shown.
    pub style: Style,
}

/// How a level is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Style {
    /// In metres with y up, for the game's own art.
    #[default]
    Space,
    /// The same, with a [`Blockout`] for each room.
    Blockout,
    /// In the plane of a 2D camera, at this many pixels to a unit of the project.
    Flat(f64),
}

impl LocoLevel {
    /// The level in 3D, with nothing to see until the game gives its entities art.
    pub fn new(project: Handle<LocoProject>, level: impl Into<String>, seed: u64) -> Self {
        Self { project, level: level.into(), seed, number: 1, style: Style::default() }
    }

    /// Sets how it is shown.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Request for LocoLevel {
    fn project(&self) -> &Handle<LocoProject> {
        &self.project
    }
}

/// A room, a door, a wall, a marker, a key or a prop. Its entity has its pose and its name.
#[derive(Component, Clone, Debug)]
#[require(Visibility)]
pub struct Placed(pub Placement);

/// The floor and the walls of a room, as a mesh with vertex colours. Give its entity a white material.
#[derive(Component, Clone, Copy, Debug)]
#[require(Visibility)]
#[non_exhaustive]
pub struct Blockout {
    /// The room's id.
    pub room: usize,
}

/// The level that stands as this entity's children. It is inserted after them. Its points are in this entity's space.
#[derive(Component, Clone, Debug)]
pub struct Built {
    index: Arc<LevelIndex>,
    level: Arc<Level>,
    style: Style,
    pub(crate) scale: Scale,
    measures: Measures,
    children: Vec<Entity>,
}

impl Built {
    pub(crate) fn new(level: Level, style: Style, measures: Measures) -> Result<Self, Box<dyn Error>> {
        let level = Arc::new(level);
        let scale = Scale::new(measures.metres_per_unit, if let Style::Flat(pixels) = style { pixels } else { 1.0 })?;
        Ok(Self { index: LevelIndex::new(level.clone())?.into(), level, style, scale, measures, children: Vec::new() })
    }

    /// The level, in its own axes and units.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Routes, sight, walls and minimaps. A `NavMesh` is made from a clone of it.
    pub fn index(&self) -> &Arc<LevelIndex> {
        &self.index
    }

    /// A player in the start room. Insert it on this entity to have the level's fights played.
    pub fn walk(&self) -> LocoWalk {
        LocoWalk(Walk::new(self.level.clone()).expect("the index has checked the level"))
    }

    /// The id of the room that holds a point.
    pub fn room_at(&self, translation: Vec3) -> Option<usize> {
        self.index.room_at(self.location(translation))
    }

    /// The place in the level of a point.
    pub fn location(&self, translation: Vec3) -> Location {
        self.preset().location(translation.as_dvec3().to_array(), self.scale)
    }

    /// The point of a place in the level.
    pub fn translation(&self, location: impl Into<Location>) -> Vec3 {
        self.exact_translation(location.into()).as_vec3()
    }

    pub(crate) fn exact_translation(&self, Location { position, elevation }: Location) -> DVec3 {
        let Vector3 { x, y, z } = self.preset().position_at(position, elevation, self.scale);
        DVec3::new(x, y, z)
    }

    /// The rotation of an angle in the level, in degrees.
    pub fn rotation(&self, degrees: f64) -> Quat {
        Quat::from_axis_angle(if self.preset().is_3d() { Vec3::Y } else { Vec3::Z }, degrees.to_radians() as f32)
    }

    /// Bevy has the axes of glTF, and in 2D those of Unity. Both keep the level's angles.
    pub(crate) fn preset(&self) -> Preset {
        if let Style::Flat(_) = self.style { Preset::Unity2d } else { Preset::Gltf }
    }

    /// Spawns the placements and, if its style has one, the blockout as children of `entity`, and inserts itself there.
    pub(crate) fn spawn(
        mut self,
        mut entity: EntityCommands,
        placements: Vec<Placement>,
        blockout: impl FnOnce() -> Vec<PlainMesh>,
        meshes: Option<&mut Assets<Mesh>>,
    ) {
        let (parent, mut commands) = (ChildOf(entity.id()), entity.commands());
        for placement in placements {
            let Vector3 { x, y, z } = placement.position;
            let transform = Transform {
                translation: DVec3::new(x, y, z).as_vec3(),
                rotation: self.rotation(placement.rotation),
                scale: Vec3::ONE.with_x(if placement.mirrored { -1.0 } else { 1.0 }),
            };
            let name = Name::new(placement.name.to_string());
            self.children.push(commands.spawn((parent.clone(), name, transform, Placed(placement))).id());
        }
        // A server has no meshes.
        if let Some(meshes) = meshes.filter(|_| self.style == Style::Blockout) {
            let rooms = blockout().into_iter().enumerate();
            for (room, plain) in rooms.filter(|(_, plain)| !plain.indices.is_empty()) {
                let mesh = Mesh3d(meshes.add(to_mesh(plain)));
                self.children.push(commands.spawn((parent.clone(), mesh, Blockout { room })).id());
            }
        }
        entity.insert(self);
    }
}

fn to_mesh(plain: PlainMesh) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, plain.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, plain.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, plain.colours)
        .with_inserted_indices(Indices::U32(plain.indices))
}

pub(crate) fn build(
    mut requests: Requests<LocoLevel>,
    standing: Query<(&Built, Has<LocoWalk>)>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
) {
    requests.serve(|mut entity, request, project, _| {
        let mut level = project.generator(&request.level)?.generate(request.seed)?;
        project.difficulty.apply(&mut level, request.number);
        let new = Built::new(level, request.style, Measures::of(project))?;
        if let Ok((old, is_walked)) = standing.get(entity.id()) {
            // An edit elsewhere in the project leaves the player's level alone.
            if (&old.level, old.style, old.measures) == (&new.level, new.style, new.measures) {
                return Ok(());
            }
            for &child in &old.children {
                entity.commands().entity(child).try_despawn();
            }
            entity.insert_if(new.walk(), || is_walked);
        }
        let placements = Scene::new(&new.level, new.preset(), new.scale).placements;
        let (level, measures) = (new.level.clone(), new.measures);
        new.spawn(entity, placements, || PlainMesh::blockout(&level, measures), meshes.as_deref_mut());
        Ok(())
    });
}

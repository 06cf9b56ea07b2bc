//! An endless level as entities.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;

use bevy_asset::{Assets, Handle};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::DVec3;
use bevy_mesh::Mesh;
use bevy_transform::components::Transform;
use locolib::geometry::Location;
use locolib::level::{SavedStream, Section, Stream, StreamOptions};
use locolib::models::{Measures, PlainMesh};
use locolib::scene::Scene;

use crate::project::{Request, Requests};
use crate::{Built, Failed, LocoProject, Style};

/// Asks for an endless level, whose sections are children of this entity. After an edit of the project it goes on
/// with the new rules, unless a room that stands has another outline.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility, StreamView)]
#[non_exhaustive]
pub struct LocoStream {
    /// Its project.
    pub project: Handle<LocoProject>,
    /// The name of its recipe.
    pub level: String,
    /// Its seed.
    pub seed: u64,
    /// How many sections stay standing before the newest.
    pub behind: usize,
    /// A save to go on from, which has its own seed and `behind`.
    pub save: Option<Arc<SavedStream>>,
    /// How it is shown.
    pub style: Style,
}

impl LocoStream {
    /// The stream in 3D, with eight sections behind.
    pub fn new(project: Handle<LocoProject>, level: impl Into<String>, seed: u64) -> Self {
        let behind = StreamOptions::default().behind;
        Self { project, level: level.into(), seed, behind, save: None, style: Style::default() }
    }

    /// Sets how it is shown.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Request for LocoStream {
    fn project(&self) -> &Handle<LocoProject> {
        &self.project
    }
}

/// The part of a stream that the game wants. Change it as the player moves.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamView {
    /// The number of the last section to build. Keep it two or more ahead of the player's. It begins as 2.
    pub last: u32,
    /// Set it to the number of a section that stands, and that section moves to this entity's origin with the others
    /// around it. The game moves its player by as much. That keeps 32-bit coordinates precise.
    pub centre: Option<u32>,
    /// The work in each frame.
    pub tries: u64,
}

impl Default for StreamView {
    fn default() -> Self {
        Self { last: 2, centre: None, tries: 1000 }
    }
}

/// A section that stands. Its entity also gets [`Built`], and has all but its goal room, which is the next one's start.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
pub struct StreamSection(pub Arc<Section>);

/// A stream under way.
#[derive(Component, Debug)]
pub struct Streaming {
    stream: Stream,
    style: Style,
    measures: Measures,
    /// The oldest first.
    standing: VecDeque<(Arc<Section>, Entity)>,
    /// The point of the stream that lies at its entity's origin.
    centre: DVec3,
    has_failed: bool,
}

impl Streaming {
    /// The stream, to save.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// Takes at most one new section from the stream, and makes the entities match the sections that stand there.
    fn advance(
        &mut self,
        view: &StreamView,
        mut entity: EntityCommands,
        mut meshes: Option<&mut Assets<Mesh>>,
    ) -> Result<(), Box<dyn Error>> {
        let wants_more = self.stream.sections().next_back().is_none_or(|newest| newest.number() < view.last);
        if self.stream.step(view.tries) && wants_more {
            self.stream.next_section()?;
        }
        let (parent, mut commands) = (ChildOf(entity.id()), entity.commands());
        let oldest = self.stream.sections().next().map_or(0, |section| section.number());
        while let Some((_, dropped)) = self.standing.pop_front_if(|(section, _)| section.number() < oldest) {
            commands.entity(dropped).try_despawn();
        }
        for section in self.stream.sections().skip(self.standing.len()) {
            let built = Built::new(section.level.clone(), self.style, self.measures)?;
            let placements = Scene::of_section(section, built.preset(), built.scale).placements;
            let before = self.standing.back().map(|(before, _)| &**before);
            let child = commands.spawn((parent.clone(), StreamSection(section.clone())));
            let id = child.id();
            let blockout = || PlainMesh::section_blockout(section, before, self.measures);
            built.spawn(child, placements, blockout, meshes.as_deref_mut());
            self.standing.push_back((section.clone(), id));
        }
        Ok(())
    }
}

pub(crate) fn start(mut requests: Requests<LocoStream>, running: Query<&Streaming>) {
    requests.serve(|mut entity, request, project, is_reload| {
        let (generator, measures) = (project.generator(&request.level)?, Measures::of(project));
        let old = running.get(entity.id()).ok();
        let kept = old.filter(|old| is_reload && old.measures == measures);
        let (stream, standing, centre) =
            match kept.and_then(|old| Some((generator.resume(old.stream.save()).ok()?, old))) {
                Some((stream, old)) => (stream, old.standing.clone(), old.centre),
                None => {
                    let stream = match &request.save {
                        Some(save) => generator.resume(SavedStream::clone(save))?,
                        None => generator.stream(request.seed, StreamOptions::default().with_behind(request.behind))?,
                    };
                    for (_, section) in old.iter().flat_map(|old| &old.standing) {
                        entity.commands().entity(*section).try_despawn();
                    }
                    (stream, VecDeque::new(), DVec3::ZERO)
                }
            };
        entity.insert(Streaming { stream, style: request.style, measures, standing, centre, has_failed: false });
        Ok(())
    });
}

pub(crate) fn advance(
    mut streams: Query<(Entity, &StreamView, &mut Streaming)>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
    mut failures: MessageWriter<Failed>,
    mut commands: Commands,
) {
    for (entity, view, mut streaming) in streams.iter_mut().filter(|(.., streaming)| !streaming.has_failed) {
        if let Err(error) = streaming.advance(view, commands.entity(entity), meshes.as_deref_mut()) {
            streaming.has_failed = true;
            failures.write(Failed::logged(entity, &*error));
        }
    }
}

/// Origins are subtracted as 64-bit numbers, and only the difference becomes a `Transform`.
pub(crate) fn place(mut streams: Query<(&StreamView, &mut Streaming)>, mut sections: Query<(&Built, &mut Transform)>) {
    let origin = |section: &Section, built: &Built| {
        built.exact_translation(Location { position: section.origin, elevation: section.elevation })
    };
    for (view, mut streaming) in &mut streams {
        let centre = streaming.standing.iter().find(|(section, _)| Some(section.number()) == view.centre);
        if let Some(centre) = centre.and_then(|(section, entity)| Some(origin(section, sections.get(*entity).ok()?.0)))
        {
            streaming.centre = centre;
        }
        for (section, entity) in &streaming.standing {
            if let Ok((built, transform)) = sections.get_mut(*entity) {
                let translation = (origin(section, built) - streaming.centre).as_vec3();
                transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
            }
        }
    }
}

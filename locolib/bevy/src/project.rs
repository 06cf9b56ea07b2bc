//! A project as an asset, and what has to be made from it again.

use std::error::Error;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::TypePath;
use locolib::Project;

/// A `.ron` or `.json` project. To change one in a running game, replace the `Arc`, or use `Arc::make_mut`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LocoProject(pub Arc<Project>);

/// Something could not be made from its project. It is logged too.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failed {
    /// The entity that asked for it.
    pub entity: Entity,
    /// The place in the project, the cause and the remedy.
    pub reason: String,
}

impl Failed {
    pub(crate) fn logged(entity: Entity, error: &dyn Error) -> Self {
        tracing::error!("{entity}: {error}");
        Self { entity, reason: error.to_string() }
    }
}

/// It claims no extension, as a game has other RON and JSON. Bevy finds it by the handle's type.
#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = LocoProject;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<LocoProject> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(LocoProject(Project::from_bytes(&bytes, context.path().path())?.into()))
    }
}

/// A component that asks for something from a project.
pub(crate) trait Request: Component + Clone + PartialEq {
    fn project(&self) -> &Handle<LocoProject>;
}

/// The request and the project that were last tried.
#[derive(Component)]
pub(crate) struct Tried<R: Request>(R, Arc<Project>);

#[derive(SystemParam)]
pub(crate) struct Requests<'w, 's, R: Request> {
    requests: Query<'w, 's, (Entity, &'static R, Option<&'static Tried<R>>)>,
    projects: Res<'w, Assets<LocoProject>>,
    failures: MessageWriter<'w, Failed>,
    commands: Commands<'w, 's>,
}

impl<R: Request> Requests<'_, '_, R> {
    /// Calls `make` for each request that is new or has changed, or whose project has. The last argument is whether
    /// only the project has.
    pub fn serve(&mut self, mut make: impl FnMut(EntityCommands, &R, &Project, bool) -> Result<(), Box<dyn Error>>) {
        for (entity, request, tried) in &self.requests {
            let Some(LocoProject(project)) = self.projects.get(request.project()) else { continue };
            let same_request = tried.filter(|Tried(earlier, _)| earlier == request);
            if same_request.is_some_and(|Tried(_, earlier)| Arc::ptr_eq(earlier, project)) {
                continue;
            }
            self.commands.entity(entity).insert(Tried(request.clone(), project.clone()));
            if let Err(error) = make(self.commands.entity(entity), request, project, same_request.is_some()) {
                self.failures.write(Failed::logged(entity, &*error));
            }
        }
    }
}

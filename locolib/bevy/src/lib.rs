//! [locolib] in Bevy: a project is an asset, a level is entities, and waves are messages.
//!
//! | spawn | and the entity gets |
//! |---|---|
//! | [`LocoLevel`] | [`Built`], and a [`Placed`] child for each room, door, wall, marker, key and prop |
//! | [`LocoStream`] | [`Streaming`], and a child for each section that is such a level |
//! | [`LocoWaves`] | [`Waves`], which writes [`WaveBegan`] and [`EnemyDue`] |
//!
//! Each is made again when its component or its project changes. If that fails, what stood stays, and [`Failed`] says why.

mod level;
mod project;
mod stream;
mod waves;

use bevy_app::{App, Plugin, Update};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
pub use level::{Blockout, Built, LocoLevel, Placed, Style};
pub use locolib;
pub use project::{Failed, LocoProject};
pub use stream::{LocoStream, StreamSection, StreamView, Streaming};
pub use waves::{AllCleared, EnemyDue, EnemyKilled, LocoWalk, LocoWaves, RoomEnemyDue, WaveBegan, WaveCleared, Waves};

/// Add it after `DefaultPlugins`, or after `AssetPlugin` and `TimePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocoPlugin;

/// The plug-in's systems, in `Update`. Give it a run condition to pause them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocoSystems;

impl Plugin for LocoPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            level::build,
            stream::start,
            stream::advance,
            stream::place,
            waves::start,
            waves::count_deaths,
            waves::advance,
            waves::advance_fights,
        );
        app.init_asset::<LocoProject>()
            .register_asset_loader(project::Loader)
            .add_message::<Failed>()
            .add_message::<WaveBegan>()
            .add_message::<EnemyDue>()
            .add_message::<EnemyKilled>()
            .add_message::<WaveCleared>()
            .add_message::<AllCleared>()
            .add_message::<RoomEnemyDue>()
            .add_systems(Update, systems.chain().in_set(LocoSystems));
    }
}

use bevy::prelude::*;
use bevy_locolib::{Blockout, LocoLevel, LocoPlugin, Style};

fn main() {
    App::new().add_plugins((DefaultPlugins, LocoPlugin)).add_systems(Startup, start).add_observer(paint).run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(LocoLevel::new(assets.load("game.ron"), "hive", 7).with_style(Style::Blockout));
    commands.spawn((DirectionalLight::default(), Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 200.0, 150.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn paint(added: On<Add, Blockout>, mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    commands.entity(added.entity).insert(MeshMaterial3d(materials.add(Color::WHITE)));
}

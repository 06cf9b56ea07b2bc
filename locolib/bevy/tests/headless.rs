//! The plug-in in an app with no window, whose files are in memory.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetLoadFailedEvent, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_locolib::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use locolib::Project;
use locolib::file::Syntax;
use locolib::level::ObjectiveKind;
use locolib::project::Subject;
use locolib::scene::PlacementKind;

struct Watcher;

impl AssetWatcher for Watcher {}

struct Game {
    app: App,
    files: Dir,
    /// Tells Bevy that the file has changed, as its file watcher would.
    notify: Box<dyn Fn()>,
    project: Handle<LocoProject>,
}

impl Game {
    fn new(project: &Project) -> Self {
        let (files, mut app, sender) = (Dir::default(), App::new(), Arc::new(Mutex::new(None)));
        files.insert_asset_text(Path::new("game.ron"), &project.to_text(Syntax::Ron));
        let (root, slot) = (files.clone(), sender.clone());
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |sender| {
            *slot.lock().unwrap() = Some(sender);
            Some(Box::new(Watcher))
        });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, LocoPlugin))
            .init_asset::<Mesh>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)));
        let sender = sender.lock().unwrap().take().unwrap();
        let notify = Box::new(move || sender.try_send(AssetSourceEvent::ModifiedAsset("game.ron".into())).unwrap());
        Self { project: app.world().resource::<AssetServer>().load("game.ron"), app, files, notify }
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.app.world().get(entity)
    }

    fn all<C: Component + Clone>(&mut self) -> Vec<(Entity, C, Transform)> {
        let mut query = self.app.world_mut().query::<(Entity, &C, &Transform)>();
        query.iter(self.app.world()).map(|(entity, it, transform)| (entity, it.clone(), *transform)).collect()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    /// Runs frames until `found` gives something.
    #[track_caller]
    fn until<T>(&mut self, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.app.update();
            if let Some(found) = found(self) {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        }
    }

    fn built(&mut self, entity: Entity) -> Built {
        self.until(|game| game.get::<Built>(entity).cloned())
    }

    fn write(&self, text: &str) {
        self.files.insert_asset_text(Path::new("game.ron"), text);
        (self.notify)();
    }

    /// Saves the project, and runs until the plug-in has seen it.
    fn save(&mut self, project: &Project) {
        self.write(&project.to_text(Syntax::Ron));
        self.until(|game| {
            (*game.app.world().resource::<Assets<LocoProject>>().get(&game.project)?.0 == *project).then_some(())
        });
        self.app.update();
    }
}

#[test]
fn rooms_stand_so_that_their_templates_meet_the_level() {
    let project = Project { metres_per_unit: 0.5, ..Project::sample() };
    for (name, style) in [("hive", Style::Space), ("tower", Style::Space), ("hive", Style::Flat(16.0))] {
        let mut game = Game::new(&project);
        let entity = game.spawn(LocoLevel::new(game.project.clone(), name, 7).with_style(style));
        let (built, level) = (game.built(entity), project.generator(name).unwrap().generate(7).unwrap());
        assert_eq!(built.level(), &level);
        assert!(name != "hive" || level.rooms.iter().any(|room| room.mirrored));

        let placed = game.all::<Placed>();
        let of_kind = |kind| placed.iter().filter(move |(_, Placed(it), _)| it.kind == kind);
        assert_eq!(of_kind(PlacementKind::Room).count(), level.rooms.len());
        assert_eq!(of_kind(PlacementKind::Door).count(), level.doors.len());
        for (child, Placed(placement), transform) in of_kind(PlacementKind::Room) {
            assert_eq!(game.get::<ChildOf>(*child).unwrap().parent(), entity);
            let room = &level.rooms[placement.room];
            for &corner in &project.rooms.get(room.room.as_str()).unwrap().outline {
                let found = built.location(transform.transform_point(built.translation(corner)));
                assert!(room.outline.iter().any(|placed| placed.distance(found.position) < 1e-3));
                assert!((found.elevation - room.elevation).abs() < 1e-3);
            }
        }
        for (_, Placed(marker), transform) in of_kind(PlacementKind::Marker) {
            assert_eq!(built.room_at(transform.translation + Vec3::Y * 0.01), Some(marker.room));
        }
        assert!(game.all::<Blockout>().is_empty());
    }
}

#[test]
fn a_blockout_lies_in_its_room() {
    let mut game = Game::new(&Project { metres_per_unit: 2.0, ..Project::sample() });
    let entity = game.spawn(LocoLevel::new(game.project.clone(), "hive", 7).with_style(Style::Blockout));
    let (built, blockouts) = (game.built(entity), game.all::<Blockout>());
    assert_eq!(blockouts.len(), built.level().rooms.len());
    for (entity, blockout, _) in blockouts {
        let mesh = game.app.world().resource::<Assets<Mesh>>().get(&game.get::<Mesh3d>(entity).unwrap().0).unwrap();
        let [a, b, c] = mesh.triangles().unwrap().next().unwrap().vertices;
        assert_eq!(built.room_at((a + b + c) / 3.0), Some(blockout.room));
        assert!((b - a).cross(c - a).y > 0.0, "a floor faces up, in a mirrored room too");
    }
}

#[test]
fn a_level_follows_its_file_and_its_seed() {
    let mut project = Project::sample();
    let mut game = Game::new(&project);
    let entity = game.spawn(LocoLevel::new(game.project.clone(), "sector", 7));
    let own_child = game.spawn(ChildOf(entity));
    let first = game.built(entity);
    let entities = |game: &mut Game| Vec::from_iter(game.all::<Placed>().into_iter().map(|(entity, ..)| entity));
    let before = entities(&mut game);

    project.enemies.insert("unused".into(), Default::default());
    game.save(&project);
    assert_eq!(entities(&mut game), before, "an edit elsewhere leaves it alone");

    game.write("(format: 1, tolerence: 1)");
    let error = game.until(|game| game.messages::<AssetLoadFailedEvent<LocoProject>>().pop()).error.to_string();
    assert!(error.contains("did you mean `tolerance`"), "{error}");
    game.save(&Project { levels: Default::default(), ..project.clone() });
    assert!(game.messages::<Failed>()[0].reason.contains("no level `sector`"));
    assert_eq!(entities(&mut game), before, "a broken project leaves it standing");

    project.rooms.values_mut().for_each(|room| room.asset = "new".into());
    game.save(&project);
    let after = game.all::<Placed>();
    assert_eq!(after.len(), before.len());
    assert!(after.iter().all(|(_, Placed(it), _)| it.kind != PlacementKind::Room || it.asset == "new"));

    game.app.world_mut().get_mut::<LocoLevel>(entity).unwrap().seed = 8;
    assert_ne!(game.built(entity).level().fingerprint, first.level().fingerprint);
    assert_eq!(game.built(entity).level().seed, 8);
    assert!(game.get::<ChildOf>(own_child).is_some());
}

#[test]
fn a_stream_builds_ahead_removes_behind_and_resumes() {
    let mut game = Game::new(&Project::sample());
    let mut request = LocoStream::new(game.project.clone(), "endless", 7).with_style(Style::Blockout);
    request.behind = 2;
    let entity = game.spawn(request.clone());
    let standing = |game: &mut Game, last: u32| {
        let mut all = game
            .until(|game| Some(game.all::<StreamSection>()).filter(|all| all.iter().any(|it| it.1.0.number() == last)));
        all.sort_by_key(|(_, section, _)| section.0.number());
        all
    };
    assert_eq!(standing(&mut game, 2).len(), 3);
    game.app.world_mut().get_mut::<StreamView>(entity).unwrap().last = 20;
    let sections = standing(&mut game, 20);
    assert_eq!(Vec::from_iter(sections.iter().map(|it| it.1.0.number())), [18, 19, 20]);
    let rooms = sections.iter().map(|it| it.1.0.level.rooms.len() - 1).sum::<usize>();
    assert_eq!(game.all::<Blockout>().len(), rooms);
    assert_eq!(game.all::<Placed>().iter().filter(|it| it.1.0.kind == PlacementKind::Room).count(), rooms);

    game.app.world_mut().get_mut::<StreamView>(entity).unwrap().centre = Some(19);
    let [(before, _, from), (_, _, to), _] = &standing(&mut game, 20)[..] else { panic!() };
    let built = game.built(*before);
    let goal = built.translation(built.level().rooms[built.level().goal].position);
    assert!(to.translation == Vec3::ZERO && from.transform_point(goal).length() < 1e-3);

    request.save = Some(game.get::<Streaming>(entity).unwrap().stream().save().into());
    let mut loaded = Game::new(&Project::sample());
    request.project = loaded.project.clone();
    loaded.spawn(request);
    assert!(standing(&mut loaded, 20).iter().map(|it| &it.1.0).eq(sections.iter().map(|it| &it.1.0)));
}

#[test]
fn a_mission_is_played_through_messages() {
    let mut project = Project::sample();
    let total = project.scenario(Subject::Mission("tower_defence")).unwrap().spawner(7).unwrap().total().unwrap();
    let mut game = Game::new(&project);
    let waves = game.spawn(LocoWaves::new(game.project.clone(), "tower_defence", 7));
    let (mut enemies, mut began, mut cleared) = (0, Vec::new(), Vec::new());
    game.until(|game| {
        began.extend(game.messages::<WaveBegan>().iter().map(|it| it.wave));
        cleared.extend(game.messages::<WaveCleared>().iter().map(|it| it.wave));
        for EnemyDue { spawned, .. } in game.messages() {
            assert!(began.contains(&spawned.wave));
            enemies += 1;
            game.app.world_mut().write_message(EnemyKilled { waves, id: spawned.id });
        }
        game.messages::<AllCleared>().pop()
    });
    assert_eq!(enemies, total);
    assert!(began.len() > 1 && began.iter().all(|wave| cleared.contains(wave)));

    project.metres_per_unit = 2.0;
    game.save(&project);
    assert!(game.get::<Waves>(waves).unwrap().spawner.is_cleared() && game.messages::<AllCleared>().is_empty());
    project.waves_mut(Subject::Mission("tower_defence")).unwrap().pop();
    game.save(&project);
    assert!(!game.get::<Waves>(waves).unwrap().spawner.is_cleared(), "an edit of the mission begins it again");
}

#[test]
fn the_fight_of_the_players_room_brings_enemies_there() {
    let mut game = Game::new(&Project::sample());
    let entity = game.spawn(LocoLevel::new(game.project.clone(), "sector", 7));
    let built = game.built(entity);
    let room = built.level().encounters.iter().find(|it| it.objective == ObjectiveKind::Clear).unwrap().room;
    let mut walk = built.walk();
    walk.teleport(room);
    game.app.world_mut().entity_mut(entity).insert(walk);
    let enemy = game.until(|game| game.messages::<RoomEnemyDue>().pop());
    assert_eq!((enemy.level, enemy.room, built.room_at(enemy.transform.translation)), (entity, room, Some(room)));

    game.app.world_mut().get_mut::<LocoLevel>(entity).unwrap().seed = 8;
    game.app.update();
    assert_eq!(game.get::<LocoWalk>(entity).unwrap().level().seed, 8);
}

//! The samples that are offered by name.

use locolib::Project;
use locolib::import::{ImportedRooms, RoomFile};
use locolib::models::{Assembly, Measures, Models};
use locolib::project::{Sample, Subject, Syntax};

#[test]
fn each_sample_is_sound_and_its_text_holds_it() {
    for &sample in Sample::ALL {
        let (project, file) = (sample.project(), sample.file());
        assert_eq!(Sample::named(sample.name()), Some(sample));
        assert!(project.validate().is_empty(), "{sample:?}: {:?}", project.validate());
        assert_eq!(Project::parse(file.text(), Syntax::Ron).unwrap(), project);
        assert!(file.text().contains("// A locolib sample"));
        assert!(project.levels.len() + project.missions.len() > 0);
        for name in project.missions.names() {
            project.scenario(Subject::Mission(name)).unwrap();
        }
    }
}

#[test]
fn a_part_of_the_tour_gives_the_tours_levels_and_has_nothing_else() {
    let (tour, crypt, station) = (Project::sample(), Sample::Crypt.project(), Sample::Station.project());
    for (part, name) in [(&crypt, "crypt"), (&station, "sector")] {
        let level = |project: &Project| project.generator(name).unwrap().generate(7).unwrap();
        assert_eq!(level(part), level(&tour));
    }
    assert_eq!(crypt.rooms.len() + station.rooms.len(), tour.rooms.len());
    assert!(crypt.enemies.is_empty() && station.carts.is_empty() && Sample::Train.project().rooms.is_empty());
    assert!(!Sample::Train.file().text().contains("recipe"), "the comments on levels go with them");
    assert!(!Sample::Crypt.file().text().contains("----"));
}

#[test]
fn the_castle_has_its_models_with_or_without_their_files() {
    let (project, folder) = (Sample::Castle.project(), tempfile::tempdir().unwrap());
    let level = project.generator("castle").unwrap().generate(7).unwrap();
    let triangles = || {
        let assembly = Assembly::new(&level, &Models::load(&project, folder.path()), Measures::of(&project));
        assert_eq!(assembly.error, None);
        assert_eq!(assembly.instances.len(), level.rooms.len() + level.walls.len() + level.props.len());
        assembly.instances.iter().map(|instance| instance.model.triangles().len()).collect::<Vec<_>>()
    };
    let built_in = triangles();
    project.write_sample_files(folder.path()).unwrap();
    assert_eq!(triangles(), built_in);
    assert!(!folder.path().join("sample_tiles").exists());

    std::fs::write(folder.path().join("sample_models/wall.glb"), "mine").unwrap();
    project.write_sample_files(folder.path()).unwrap();
    assert!(Models::load(&project, folder.path()).asset("sample_models/wall.glb").is_err(), "a user's file wins");
}

#[test]
fn the_castles_rooms_are_those_of_its_models() {
    let (project, folder) = (Sample::Castle.project(), tempfile::tempdir().unwrap());
    project.write_sample_files(folder.path()).unwrap();
    let open = |file| RoomFile::open(folder.path().join(file), folder.path()).unwrap();
    let files: Vec<_> = project.room_imports[0].files.iter().map(open).collect();
    let mut imported = project.clone();
    ImportedRooms::new(&files, &project, &project.room_imports[0].options).unwrap().apply(&mut imported);
    assert_eq!(imported.rooms, project.rooms);
}

#[test]
fn a_project_that_moves_keeps_the_models_of_its_props_and_variants() {
    let (mut project, folder) = (Sample::Castle.project(), tempfile::tempdir().unwrap());
    project.write_sample_files(folder.path()).unwrap();
    project.levels["castle"].variants.set("sample_models/store.glb", [("sample_models/chest.glb", 1.0)].into());
    std::fs::create_dir(folder.path().join("deeper")).unwrap();
    project.move_paths(folder.path(), &folder.path().join("deeper"));
    let recipe = &project.levels["castle"];
    for table in [&recipe.props["chest"].assets, &recipe.variants[project.rooms["store"].asset.as_str()]] {
        assert_eq!(table.names().collect::<Vec<_>>(), ["../sample_models/chest.glb"]);
    }
}

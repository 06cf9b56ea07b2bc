//! A level's tile map in other tools' formats. `.ci/engines.sh` opens them in Tiled and Godot.

use std::fs;
use std::path::Path;

use locolib::Project;
use locolib::export::{Format, Options};
use locolib::geometry::Point;
use locolib::import::{ImportedRooms, RoomFile, RoomOptions};
use locolib::level::Level;
use locolib::rooms::Room;
use locolib::tiles::{Picture, TileImages, TileKit};

use crate::tile_maps::{crypt, ldtk};

/// Writes into a new folder below the project's, so that every path has to change.
fn export(format: Format, project: &Project, level: &Level, folder: &Path) -> std::path::PathBuf {
    let out_folder = folder.join("build/maps");
    fs::create_dir_all(&out_folder).unwrap();
    let file = out_folder.join(format!("level.{}", format.extension()));
    let options = Options { out_folder, ..Options::new(project).with_sources(project, folder) };
    fs::write(&file, format.level_bytes(level, &options).unwrap()).unwrap();
    file
}

/// Imports a file as one room of its whole rectangle, and draws that.
fn read_back(file: &Path) -> (Room, Picture) {
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    let options =
        RoomOptions { outline: names(&["outline"]), scenery: names(&["outline", "door"]), ..RoomOptions::default() };
    let mut project = Project::default();
    ImportedRooms::new(&[RoomFile::open(file, "").unwrap()], &project, &options).unwrap().apply(&mut project);
    let (name, room) = project.rooms.first_mut().unwrap();
    room.outline = Room::rectangle("", 1e3, -1e3).outline;
    let (name, room, kit) = (name.clone(), room.clone(), TileKit::open(&project, ""));
    (room, kit.look(&name).unwrap().unwrap().picture(&TileImages::open(kit.tilesets()), 4096).unwrap().0)
}

#[test]
fn each_format_reads_back_as_the_same_picture_with_its_references() {
    let (folder, ruled) = ldtk();
    let sample = Project::sample();
    sample.write_sample_files(folder.path()).unwrap();
    let (all, tiled) = ([Format::Tmx, Format::Tmj, Format::Ldtk], [Format::Tmx, Format::Tmj]);
    for (project, name, formats) in
        [(&ruled, "imported", &all[..]), (&sample, "crypt", &all), (&crypt(1), "crypt", &tiled)]
    {
        let (level, kit) =
            (project.generator(name).unwrap().generate(4).unwrap(), TileKit::open(project, folder.path()));
        let map = kit.compose(&level).unwrap();
        let wanted = map.picture(&TileImages::open(kit.tilesets()), 4096).unwrap();
        for &format in formats {
            let (room, picture) = read_back(&export(format, project, &level, folder.path()));
            // Plain ground shows only where an image is not found. An entity has no picture in LDtk.
            let differing = picture.rgba.chunks(4).zip(wanted.rgba.chunks(4)).filter(|(a, b)| a != b).count();
            assert!(
                picture.size == wanted.size && differing <= if format == Format::Ldtk { 200 } else { 0 },
                "{name} {format}: {differing}"
            );
            let references = room
                .markers
                .iter()
                // The level's own markers have the same properties.
                .filter(|it| !it.name.starts_with("marker_"))
                .filter_map(|it| Some((it, it.properties.get("opens").or(it.properties.get("twin"))?)));
            let distances = references.filter_map(|(from, name)| {
                let to =
                    room.markers.iter().find(|marker| !marker.name.is_empty() && marker.name == name.to_string())?;
                Some(Point::from(from.position).distance(to.position.into()))
            });
            let wanted = if name == "crypt" { vec![2.0] } else { vec![1.0; level.rooms.len()] };
            assert_eq!(distances.collect::<Vec<_>>(), wanted, "{name} {format}");
        }
    }
}

#[test]
fn a_scene_leads_to_its_images_and_does_without_a_missing_one() {
    let (folder, project) = ldtk();
    let level = project.generator("imported").unwrap().generate(1).unwrap();
    let scene = |format| fs::read_to_string(export(format, &project, &level, folder.path())).unwrap();
    for format in [Format::Tscn3, Format::Tscn] {
        assert!(scene(format).contains(r#"path="../../art/t.png""#) && !scene(format).contains("Blockout"));
        assert_eq!(scene(format).matches(r#"type="TileMap""#).count(), 2);
    }
    fs::remove_file(folder.path().join("art/t.png")).unwrap();
    assert!(!scene(Format::Tscn3).contains("ext_resource"));
    assert!(fs::read(export(Format::Png, &project, &level, folder.path())).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_level_that_sprawls_is_written_in_chunks_and_what_a_format_cannot_hold_is_refused() {
    let project = crypt(0);
    let (mut level, options) =
        (project.generator("crypt").unwrap().generate(1).unwrap(), Options::new(&project).with_sources(&project, ""));
    let refusal = |format: Format, level: &Level| format.level(level, &options).unwrap_err().to_string();
    assert!(refusal(Format::Ldtk, &level).starts_with("LDtk can flip a tile but not turn it"));
    level.rooms[1].position = Point::new(4e4, 4e4);
    let tmx = Format::Tmx.level(&level, &options).unwrap();
    assert!(tmx.contains(r#"infinite="1""#) && tmx.len() < 200_000);
    let tmj: serde_json::Value = serde_json::from_str(&Format::Tmj.level(&level, &options).unwrap()).unwrap();
    let (layer, number) = (&tmj["layers"][0], |of: &serde_json::Value, name| of[name].as_i64().unwrap());
    for (at, start, size) in [("x", "startx", "width"), ("y", "starty", "height")] {
        let firsts = layer["chunks"].as_array().unwrap().iter().map(|chunk| number(chunk, at));
        assert_eq!(firsts.clone().min(), Some(number(layer, start)));
        assert_eq!(firsts.max(), Some(number(layer, start) + number(layer, size) - 16));
    }
    assert!(refusal(Format::Tscn3, &level).starts_with("Godot holds no tile more than 32767 cells"));
}

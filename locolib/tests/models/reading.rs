//! glTF as tools write it, and as it gets damaged.

use locolib::Project;
use locolib::import::{ImportedRooms, RoomFile, RoomOptions};
use locolib::models::ModelFile;
use serde_json::{Value, json};

use crate::kit;

fn read(change: impl FnOnce(&mut Value)) -> Result<ModelFile, String> {
    let (mut gltf, folder) = (kit::gltf(vec![(json!({}), kit::corridor(0.5))]), tempfile::tempdir().unwrap());
    change(&mut gltf);
    ModelFile::open(kit::write(folder.path(), "room", &gltf)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(change: impl FnOnce(&mut Value), cause: &str) {
    let error = read(change).map(|_| ()).unwrap_err();
    assert!(error.contains("room.gltf") && error.contains(cause), "{error}");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    assert_refused(
        |it| it["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]),
        "`KHR_draco_mesh_compression`",
    );
    assert_refused(|it| it["asset"]["version"] = json!("1.0"), "version 2");
    assert_refused(|it| it["buffers"][0]["uri"] = json!("lost.bin"), "`lost.bin`");
    assert_refused(|it| it["accessors"][0]["count"] = json!(9), "mesh `cube`: the file is damaged: accessor 0");
    assert_refused(|it| it["accessors"][0]["count"] = json!(7), "a corner that the mesh lacks");
    assert_refused(|it| it["accessors"][0]["count"] = json!(u64::MAX), "numbers");
    assert_refused(|it| it["nodes"][3]["children"] = json!([3]), "contains itself");
    assert_refused(|it| it["scenes"] = json!([]), "no scene");
    for (bytes, cause) in
        [(&b"version https://git-lfs.github.com/spec/v1"[..], "LFS"), (b"glTF\x02\0\0\0\x03\0\0\0", "damaged")]
    {
        assert!(ModelFile::parse(bytes, "a.glb").unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn what_is_left_out_is_noted() {
    let file =
        read(|it| (it["images"][0]["uri"], it["extensionsUsed"]) = (json!("lost.png"), json!(["ACME_fog"]))).unwrap();
    assert!(file.notes[0].contains("`ACME_fog`") && file.notes[1].contains("`lost.png`"), "{:?}", file.notes);
    assert!(file.models[0].parts[0].mesh.primitives[0].material.texture().is_none());
}

#[test]
fn a_position_that_is_not_a_number_is_refused_and_a_texture_coordinate_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = kit::write(folder.path(), "room", &kit::gltf(vec![(json!({}), kit::corridor(0.5))]));
    let mut bytes = std::fs::read(folder.path().join("cube.bin")).unwrap();
    for (offset, is_read) in [(96, true), (0, false)] {
        bytes[offset..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
        std::fs::write(folder.path().join("cube.bin"), &bytes).unwrap();
        assert_eq!(ModelFile::open(&path).is_ok(), is_read);
    }
}

#[test]
fn instances_and_shears_are_placed() {
    let instanced = |it: &mut Value| {
        it["nodes"][0] =
            json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}});
        it["scenes"][0]["nodes"] = json!([0]);
    };
    let model = &read(instanced).unwrap().models[0];
    assert_eq!((model.parts.len(), model.bounds().map(|it| it.to_array())), (8, [[0.0, -2.0, 0.0], [2.0, 0.0, 2.0]]));

    let sheared = |it: &mut Value| {
        it["nodes"][0] = json!({"mesh": 0, "rotation": [0, 0.382_683_4, 0, 0.923_879_5]});
        it["nodes"][3] = json!({"children": [0], "scale": [3, 1, 1]});
    };
    let model = &read(sheared).unwrap().models[0];
    assert!((model.bounds()[1].x - 3.0 * 2f64.sqrt()).abs() < 1e-5 && model.parts[0].transform == Default::default());
}

#[test]
fn no_wrong_number_in_a_file_makes_the_import_panic_or_gives_a_faulty_room() {
    fn numbers(value: &Value, at: String, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(at),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(nth, it)| numbers(it, format!("{at}/{nth}"), found));
            }
            Value::Object(fields) => fields.iter().for_each(|(name, it)| numbers(it, format!("{at}/{name}"), found)),
            _ => {}
        }
    }
    let (whole, folder) = (kit::gltf(vec![(json!({}), kit::corridor(0.5))]), tempfile::tempdir().unwrap());
    let (mut places, mut rooms) = (Vec::new(), 0);
    numbers(&whole, String::new(), &mut places);
    for (place, wrong) in
        places.iter().flat_map(|it| [json!(0), json!(u32::MAX), json!(-1e30), json!(1e-30)].map(|wrong| (it, wrong)))
    {
        let (mut gltf, mut project) = (whole.clone(), Project::default());
        *gltf.pointer_mut(place).unwrap() = wrong;
        let Ok(file) = RoomFile::open(kit::write(folder.path(), "room", &gltf), folder.path()) else { continue };
        let Ok(imported) = ImportedRooms::new(&[file], &project, &RoomOptions::default()) else { continue };
        imported.apply(&mut project);
        assert_eq!(project.validate().errors().next(), None, "{place}");
        rooms += project.rooms.len();
    }
    assert!(rooms > 20);
}

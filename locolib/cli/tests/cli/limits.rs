//! Small files that ask for too much are refused in little memory, and no path in a file leads an export astray.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Ended, Folder, kit};

impl Folder {
    /// Checks that a command is refused for `cause`, with 400 MB of address space.
    #[track_caller]
    fn refuses_in_little_memory(&self, arguments: &str, cause: &str) {
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -v 400000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_locogen")]);
        // Each thread has an arena of its own, which counts although it is not used.
        command.args(arguments.split(' ')).envs([("RAYON_NUM_THREADS", "1"), ("MALLOC_ARENA_MAX", "1")]);
        let ended = Ended::from(command.current_dir(self.0.path()).output().unwrap());
        assert!(ended.status == Some(1) && ended.err.contains(cause), "{cause}: {:?} {:.500}", ended.status, ended.err);
    }
}

fn corridor() -> Value {
    kit::gltf(vec![(json!({}), kit::corridor(0.5))])
}

/// Gives the first node an instance for each element of an accessor that has no data.
fn instance(gltf: &mut Value, count: u64) {
    gltf["accessors"].as_array_mut().unwrap().push(json!({"componentType": 5126, "type": "VEC3", "count": count}));
    gltf["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}});
}

#[test]
fn models() {
    let folder = Folder::new();
    std::fs::File::create(folder.0.path().join("hole.png")).unwrap().set_len(250 << 20).unwrap();
    let refuses = |cause: &str, change: &dyn Fn(&mut Value)| {
        let mut gltf = corridor();
        change(&mut gltf);
        kit::write(folder.0.path(), "room", &gltf);
        folder.refuses_in_little_memory("import rooms room.gltf --into game.ron", cause);
    };
    let zeros = |kind: u32, shape: &str, count: u64| json!({"componentType": kind, "type": shape, "count": count});
    refuses("5000000 triangles", &|gltf| gltf["accessors"][2] = zeros(5125, "SCALAR", 150_000_000));
    refuses("200000000 numbers", &|gltf| {
        (gltf["accessors"][0], gltf["accessors"][1]) = (zeros(5126, "VEC3", 1 << 20), zeros(5126, "VEC2", 1 << 20));
        gltf["meshes"][0]["primitives"] = vec![gltf["meshes"][0]["primitives"][0].clone(); 50].into();
    });
    refuses("500000 nodes", &|gltf| instance(gltf, 60_000_000));
    refuses("500000 materials", &|gltf| gltf["materials"] = vec![json!({}); 500_001].into());
    refuses("names and extras", &|gltf| {
        instance(gltf, 10_000);
        gltf["nodes"][0]["name"] = "x".repeat(100_000).into();
    });
    refuses("buffers and images", &|gltf| gltf["images"] = vec![json!({"uri": "hole.png"}); 5].into());
    refuses("not an ordinary file", &|gltf| gltf["buffers"][0]["uri"] = json!("."));
}

#[test]
fn branches_and_endless_tables() {
    let folder = Folder::new();
    let sample = serde_json::to_value(locolib::Project::sample()).unwrap();
    let refuses = |command: &str, cause: &str, place: &str, value: Value| {
        let mut project = sample.clone();
        *project.pointer_mut(place).unwrap() = value;
        folder.write("big.json", project.to_string());
        folder.refuses_in_little_memory(command, cause);
    };
    let (generate, branches) = ("generate big.json --level dungeon --seed 1", "/levels/dungeon/branches");
    let rule = |most: u32| json!({"count": [0, most], "length": [1, most], "types": {"hallway": 1}});
    refuses(generate, "rooms, and the limit is 1000000", branches, json!([rule(u32::MAX), rule(u32::MAX)]));
    refuses(generate, "1001 rules for branches", branches, vec![rule(1); 1001].into());

    let (spawns, waves) = ("spawns big.json --mission first_run", "/missions/first_run/waves");
    let endless = |every: f64, count: u32| json!([{"at": 0, "endless": true, "every": every, "spawns": [{"enemy": "seeker", "count": count}]}]);
    refuses(spawns, "10000000 enemies", waves, endless(1.0, u32::MAX));
    refuses(spawns, "0.01 seconds", waves, endless(1e-9, 1));
}

#[test]
fn paths_and_names_in_a_model_lead_no_export_out_of_its_folder() {
    let folder = Folder::new();
    let files = || {
        let (mut pending, mut found) = (vec![folder.0.path().to_owned()], std::collections::BTreeMap::new());
        while let Some(path) = pending.pop() {
            match path.read_dir() {
                Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => drop(found.insert(path.clone(), std::fs::read(path).unwrap())),
            }
        }
        found
    };
    let (art, out) = (folder.0.path().join("a/art"), folder.0.path().join("a/out"));
    std::fs::create_dir_all(&art).unwrap();
    let mut gltf = corridor();
    gltf["images"][0] = json!({"uri": "..%2Fart/red%20stone.png", "name": "../../image.png"});
    gltf["buffers"][0]["uri"] = json!(art.join("cube.bin"));
    (gltf["meshes"][0]["name"], gltf["nodes"][3]["name"]) = (json!("../mesh"), json!("../../node"));
    kit::write(&art, "room", &gltf);
    folder.write("a/game.ron", "(format: 1)");
    folder.ok("import rooms a/art/room.gltf --into a/game.ron");
    folder.write("a/game.ron", folder.read("a/game.ron").replace("\"imported\"", "\"../../level\""));

    let before = files();
    folder.ok("export project a/game.ron --seeds 0..1 --format gltf,glb,tscn,json --out a/out");
    let (written, others): (Vec<_>, Vec<_>) = files().into_iter().partition(|(path, _)| path.parent() == Some(&out));
    assert!(written.len() == 5 && others == Vec::from_iter(before));
}

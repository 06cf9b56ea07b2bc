//! Valid files with a few changes give a result or an error: no panic, no hang and nothing lost.
//!
//! `MUTATIONS=20000 cargo test -p locolib --test mutations` tries more of them. `CORPUS=FOLDER` also writes the valid
//! files there, for the fuzzer to begin with.

#[allow(dead_code, reason = "the tests of models use the rest")]
#[path = "../models/kit.rs"]
mod kit;
mod readers;

use std::ops::Range;

use base64::Engine;
use locolib::Project;
use locolib::export::{Format, Options};
use locolib::file::Syntax;
use locolib::level::{StreamOptions, Walk};
use locolib::playthrough::Savable;
use locolib::random::Random;
use locolib::waves::OpenLanes;
use serde_json::json;

use crate::readers::{SAMPLE, SURVIVAL};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "7",
    "1e-9",
    "1e308",
    "-1e308",
    "65536",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "NaN",
    "inf",
];
const MARKS: &[&str] = &[
    "",
    "\"",
    "'",
    ",",
    ";",
    ":",
    "\t",
    "\n",
    "\r",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    "/*",
    "// é\n",
    "/* 敵 */",
    "\\",
    "\0",
    "@",
    "é",
];

/// The runs of characters that are `wanted`.
fn runs(text: &str, wanted: fn(char) -> bool) -> Vec<Range<usize>> {
    let offset = |run: &str| run.as_ptr() as usize - text.as_ptr() as usize;
    text.split(|c| !wanted(c)).filter(|run| !run.is_empty()).map(|run| offset(run)..offset(run) + run.len()).collect()
}

/// Changes a number, a word, a line or a mark, since most other changes would only break the syntax.
fn mutate(text: &mut String, random: &mut Random) {
    let kind = random.below(8);
    let runs = match kind {
        0..3 => runs(text, |c| c.is_ascii_digit() || c == '.'),
        3 | 4 => runs(text, |c| c.is_alphabetic() || c == '_'),
        5 | 6 => runs(text, |c| c != '\n'),
        _ => runs(text, |c| !c.is_alphanumeric()),
    };
    if runs.is_empty() {
        return;
    }
    let (mut place, other) = (runs[random.below(runs.len())].clone(), &text[runs[random.below(runs.len())].clone()]);
    let new = match kind {
        0..3 => NUMBERS[random.below(NUMBERS.len())].into(),
        3..=5 => other.into(),
        6 => text[place.clone()].repeat(2 * random.below(2)),
        _ => {
            place.start = if random.chance(0.5) { place.start } else { place.end };
            MARKS[random.below(MARKS.len())].into()
        }
    };
    text.replace_range(place, &new);
}

/// Gives `reader` each of `files` as it is, and then `count` changed ones.
fn try_mutations(reader: fn(&[u8]) -> bool, files: &[String], count: u64) {
    assert!(files.iter().all(|file| reader(file.as_bytes())), "the files are valid to begin with");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    if let Some(corpus) = std::env::var_os("CORPUS").map(|corpus| std::path::Path::new(&corpus).join(&test)) {
        std::fs::create_dir_all(&corpus).unwrap();
        (0..)
            .zip(files)
            .for_each(|(number, file)| std::fs::write(corpus.join(format!("valid-{number}")), file).unwrap());
    }
    let count = std::env::var("MUTATIONS").map_or(count, |count| count.parse().unwrap());
    let (mut accepted, mut panicked) = (0, Vec::new());
    for seed in 0..count {
        let mut random = Random::new(seed, "mutations");
        let mut text = files[random.below(files.len())].clone();
        (0..=random.below(3)).for_each(|_| mutate(&mut text, &mut random));
        match std::panic::catch_unwind(|| reader(text.as_bytes())) {
            Ok(read) => accepted += u64::from(read),
            Err(_) => {
                let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{seed}"));
                std::fs::write(&path, text).unwrap();
                panicked.push(path);
            }
        }
    }
    assert!(panicked.is_empty(), "{} files caused a panic, such as {}", panicked.len(), panicked[0].display());
    assert!(accepted > count / 10 && accepted < count, "{accepted} of {count} were read, which tests too little");
}

#[test]
fn projects() {
    try_mutations(readers::project, &[Project::SAMPLE.into(), SAMPLE.to_text(Syntax::Json)], 60);
}

#[test]
fn tables() {
    let formats = [Format::Csv, Format::UnrealCsv, Format::UnrealJson];
    let exports = formats.map(|format| format.mission(&SAMPLE, "first_run", &Options::new(&SAMPLE)).unwrap());
    let typed = [
        "Desert;;\nWave;Time (s);Side;Seeker;Obelisk;property:gold\n1;5;Left;3;;2,5\n2;12,5;R;2;1;\nTotal;;;5;1",
        "Mission\tGap\tEnemies\tSpacing\na\t0:05\t2 seekers + obelisk\t250 ms\n\t1m 5s\t((\"Seeker\", 2))\t",
        "5,left,seeker,3\n,,obelisk,1\n1:15.5,both,disruptor,x2",
    ];
    try_mutations(readers::waves, &[exports, typed.map(String::from)].concat(), 3000);
}

#[test]
fn maps() {
    let tmx = include_str!("../imports/maps/hall.tmx").replace("template=", "type=");
    let json = include_str!("../imports/maps/hall.tmj").replace("\"template\"", "\"type\"");
    let tiles = r#"<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8">
        <layer name="outline" width="4" height="3"><data encoding="csv">1,1,1,0,1,1,1,1,1,1,1,1</data></layer>
        <layer name="walls" offsetx="0"><data encoding="csv">
        <chunk x="0" y="0" width="4" height="3">1,0,1,0,0,0,0,1,1,0,0,1</chunk></data></layer></map>"#;
    let ldtk = r#"{"defaultGridSize": 8, "levels": [
        {"identifier": "A", "uid": 1, "pxWid": 24, "pxHei": 24, "fieldInstances": [{"__identifier": "weight", "__value": 2}],
         "layerInstances": [{"__identifier": "Walls", "__cWid": 3, "__gridSize": 8, "intGridCsv": [1,0,1,0,0,1,1,1,1]}]},
        {"identifier": "B", "uid": 2, "pxWid": 32, "pxHei": 24, "layerInstances": [
         {"__identifier": "Things", "__cWid": 4, "__gridSize": 8, "__pxTotalOffsetX": 0, "entityInstances": [
          {"__identifier": "Door", "iid": "a", "px": [0, 8], "width": 8, "height": 8},
          {"__identifier": "Loot", "iid": "b", "px": [9, 9], "__pivot": [0.5, 1], "width": 4, "height": 4}]}]}]}"#;
    try_mutations(readers::rooms, &[tmx, json, tiles.into(), ldtk.into()], 2000);
}

#[test]
fn saves() {
    let itinerary = SAMPLE.itinerary("station").unwrap();
    let fresh = itinerary.start(7);
    let mut in_level = fresh.clone();
    itinerary.begin_level(&mut in_level).unwrap();
    try_mutations(readers::save, &[fresh, in_level].map(|state| state.to_save().unwrap()), 100);
}

#[test]
fn models() {
    let folder = tempfile::tempdir().unwrap();
    let files = [kit::corridor(0.5), kit::stairs()].map(|nodes| {
        let mut gltf = kit::gltf(vec![(json!({"name": "room", "extras": {"weight": 2}}), nodes)]);
        kit::write(folder.path(), "room", &gltf);
        for (list, file) in [("buffers", "cube.bin"), ("images", "red stone.png")] {
            let data =
                base64::engine::general_purpose::STANDARD.encode(std::fs::read(folder.path().join(file)).unwrap());
            gltf[list][0]["uri"] = format!("data:;base64,{data}").into();
        }
        serde_json::to_string_pretty(&gltf).unwrap()
    });
    try_mutations(readers::models, &files, 60);
}

#[test]
fn tiles() {
    try_mutations(readers::tiles, &[include_str!("../../sample_tiles/crypt.tmx").into()], 40);
}

#[test]
fn streams() {
    let mut stream = SAMPLE.generator("endless").unwrap().stream(7, StreamOptions::default().with_behind(1)).unwrap();
    stream.next_section().unwrap();
    try_mutations(readers::stream, &[stream.save().to_save().unwrap()], 60);
}

#[test]
fn spawners() {
    let mut spawner = SURVIVAL.clone();
    spawner.advance(90.0);
    assert_eq!(std::iter::from_fn(|| spawner.spawn(&mut OpenLanes)).take(5).count(), 5);
    try_mutations(readers::spawner, &[spawner.state().to_save().unwrap()], 500);
}

#[test]
fn walks() {
    let mut walk = Walk::new(SAMPLE.generator("sector").unwrap().generate(7).unwrap()).unwrap();
    while walk.fight().is_none() {
        walk.go_through(walk.room()).unwrap();
    }
    try_mutations(readers::walk, &[walk.to_save().unwrap()], 60);
}

#[test]
fn conditions() {
    let texts =
        ["3 to 5 branches, and a store at depth 5 or more", "at most 3 scrap in a hall or no stairs on floor -1"];
    try_mutations(readers::conditions, &texts.map(String::from), 500);
}

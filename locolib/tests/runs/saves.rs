//! Saves on the disk, and high scores.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use locolib::playthrough::{HighScores, MAX_SAVE_BYTES, Notice, PlaythroughState, Savable, SaveFile, Score};
use locolib::random::Random;
use locolib::{Project, Value};

/// A player in the first level.
fn state() -> PlaythroughState {
    let itinerary = Project::sample().itinerary("station").unwrap();
    let mut state = itinerary.start(u64::MAX);
    itinerary.begin_level(&mut state).unwrap();
    state.data = [
        ("name", Value::String("Zoë \"<a>\"\n".into())),
        ("coins", Value::Integer(i64::MAX)),
        ("speed", Value::Number(2.0)),
        ("dash", Value::Bool(true)),
    ]
    .into();
    state
}

/// A folder that holds that player's save.
struct Slot {
    folder: tempfile::TempDir,
    path: PathBuf,
    file: SaveFile<PlaythroughState>,
}

impl Slot {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves/slot.json");
        let file = SaveFile::new(&path);
        assert_eq!(file.load(), Ok(None));
        assert_eq!(file.save(&state()), Ok(Vec::new()));
        Self { folder, path, file }
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join("saves").join(name)
    }
}

#[test]
fn any_damage_is_reported_and_left_and_the_backup_loads() {
    let (slot, state, mut random) = (Slot::new(), state(), Random::new(1, "damage"));
    let good = fs::read(&slot.path).unwrap();
    let mut damages = vec![Vec::new(), vec![0; good.len()], b"[]".to_vec(), b"[".repeat(100_000)];
    // The header has the fields that tell one kind of file from another, so every bit of it is tried.
    let places = (0..80 * 8).chain(std::iter::repeat_with(|| random.below(good.len() * 8)).take(100));
    for (byte, bit) in places.map(|place| (place / 8, place % 8)) {
        let mut flipped = good.clone();
        flipped[byte] ^= 1 << bit;
        damages.extend([flipped].into_iter().chain((bit == 0).then(|| good[..byte.min(good.len() - 2)].to_vec())));
    }
    let mut reported = 0;
    for damage in &damages {
        fs::write(&slot.path, damage).unwrap();
        let loaded = slot.file.load().unwrap().unwrap();
        assert_eq!((&loaded.content, &fs::read(&slot.path).unwrap()), (&state, damage));
        reported += usize::from(
            matches!(&loaded.notices[..], [Notice::FromBackup(error)] if error.message.contains("damaged")),
        );
    }
    // A change to the last digit of a long number may leave its value as it was.
    assert!(reported + 5 >= damages.len(), "{reported} of {}", damages.len());
}

#[test]
fn the_next_save_keeps_each_damaged_file() {
    let slot = Slot::new();
    for (number, damage) in [(1, "{\"for"), (2, "")] {
        fs::write(&slot.path, damage).unwrap();
        let aside = slot.beside(&format!("slot.json.damaged-{number}"));
        assert_eq!(slot.file.save(&state()), Ok(vec![Notice::SetAside(aside.clone())]));
        assert_eq!(fs::read_to_string(aside).unwrap(), damage);
        assert_eq!(slot.file.load().unwrap().unwrap().notices, []);
    }
}

#[test]
fn with_no_good_copy_loading_fails_and_deleting_removes_both() {
    let slot = Slot::new();
    fs::remove_file(&slot.path).unwrap();
    assert!(slot.file.load().unwrap().unwrap().notices[0].to_string().contains("missing"));
    fs::write(&slot.path, "{").unwrap();
    fs::write(slot.beside("slot.json.bak"), "{").unwrap();
    assert!(slot.file.load().unwrap_err().to_string().contains("no good backup"));
    slot.file.delete().unwrap();
    assert_eq!((slot.file.load(), slot.file.delete()), (Ok(None), Ok(())));
}

#[test]
fn a_save_that_a_tool_has_reformatted_is_not_damaged() {
    let slot = Slot::new();
    let json: serde_json::Value = serde_json::from_slice(&fs::read(&slot.path).unwrap()).unwrap();
    let text = format!("\u{feff}{json:#}").replace('\n', "\r\n");
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(&slot.path, bytes).unwrap();
        let loaded = slot.file.load().unwrap().unwrap();
        assert_eq!((loaded.content, loaded.notices), (state(), Vec::new()));
    }
}

#[test]
fn a_file_that_is_not_ours_is_neither_loaded_nor_replaced() {
    let slot = Slot::new();
    // This also holds the checksum to what every later release must compute.
    let newer =
        r#"{"format": 2, "kind": "playthrough", "checksum": "9e2eefb7af07e801", "content": {"more": [1, 2.5, "x"]}}"#;
    let scores = HighScores::default().to_save().unwrap();
    for (text, cause) in [(newer, "upgrade"), (&scores, "\"scores\""), (r#"{"format": 1}"#, "not a save")] {
        fs::write(&slot.path, text).unwrap();
        for error in [slot.file.load().unwrap_err(), slot.file.save(&state()).unwrap_err()] {
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert_eq!(fs::read_to_string(&slot.path).unwrap(), text);
    }
    // These files are holes, and take no space.
    for (size, cause) in [(100 << 20, "not a save"), (MAX_SAVE_BYTES as u64 + 1, "4 GiB")] {
        fs::File::create(&slot.path).unwrap().set_len(size).unwrap();
        assert!(slot.file.load().unwrap_err().message.contains(cause));
    }
}

#[test]
fn what_could_not_be_loaded_again_is_not_saved() {
    let (slot, mut state) = (Slot::new(), state());
    let before = fs::read(&slot.path).unwrap();
    state.data.set("speed", Value::Number(f64::NAN));
    assert!(slot.file.save(&state).unwrap_err().message.contains("`speed`"));
    assert_eq!(fs::read(&slot.path).unwrap(), before);
}

/// The save of 50,000 rooms is as large, and far slower to make.
#[test]
fn a_large_save_loads() {
    let slot = Slot::new();
    let mut text = fs::read_to_string(&slot.path).unwrap();
    text.insert_str(text.len() - 2, &" ".repeat(65 << 20));
    fs::write(&slot.path, text).unwrap();
    let loaded = slot.file.load().unwrap().unwrap();
    assert_eq!((loaded.content, loaded.notices), (state(), vec![]));
}

#[test]
fn another_generator_number_is_reported() {
    let slot = Slot::new();
    slot.file.save(&PlaythroughState { generator: 0, ..state() }).unwrap();
    assert_eq!(slot.file.load().unwrap().unwrap().notices, [Notice::OtherGenerator(0)]);
}

/// The test starts itself as a child that saves without end, and says so after each save.
#[test]
fn a_process_killed_during_a_save_loses_nothing() {
    const CHILD: &str = "LOCOLIB_TEST_SAVE";
    if let Some(path) = std::env::var_os(CHILD) {
        let file = SaveFile::<PlaythroughState>::new(path);
        let mut state = file.load().unwrap().unwrap().content;
        loop {
            state.score += 1;
            file.save(&state).unwrap();
            writeln!(std::io::stderr(), "{}", state.score).unwrap();
        }
    }
    let (slot, state, mut random) = (Slot::new(), state(), Random::new(1, "kill"));
    let mut interrupted = 0;
    for _ in 0..1000 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--exact", "saves::a_process_killed_during_a_save_loses_nothing"]).env(CHILD, &slot.path);
        let mut child = child.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = lines.next().unwrap();
        std::thread::sleep(Duration::from_micros(random.below(20_000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let saved = lines.chain([first]).map(|line| line.unwrap().parse::<i64>().unwrap()).max().unwrap();

        let loaded = slot.file.load().unwrap().unwrap();
        assert!([saved, saved + 1].contains(&loaded.content.score) && loaded.notices.is_empty());
        assert_eq!(PlaythroughState { score: 0, ..loaded.content }, state);
        // A kill that came during a write has left its scratch folder and perhaps its lock, but no earlier one's.
        let left = slot.beside("").read_dir().unwrap().count() - 2;
        assert!(left <= 2);
        interrupted += left.min(1);
        if interrupted >= 10 {
            return;
        }
    }
    panic!("only {interrupted} kills came during a write");
}

#[test]
fn high_scores_keep_the_best_and_the_older_of_equals() {
    let (state, mut scores) = (state(), HighScores::new(3));
    let places = [("a", 10), ("b", 30), ("c", 10), ("d", 10), ("e", 20)]
        .map(|(player, points)| scores.add("station", Score { points, ..Score::new(player, &state) }));
    assert_eq!(places, [Some(1), Some(1), Some(3), None, Some(2)]);
    assert_eq!(scores.of("station").iter().map(|score| &score.player).collect::<Vec<_>>(), ["b", "e", "a"]);
    assert_eq!((scores.place_of("loop", -5), scores.of("loop")), (Some(1), &[][..]));

    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::new(folder.path().join("scores.json"));
    file.save(&scores).unwrap();
    assert_eq!(file.load().unwrap().unwrap().content, scores);
}

#[test]
fn the_checksum_of_every_kind_of_value_stays_as_it_is() {
    let text = include_str!("odd_scores.json");
    let scores = HighScores::from_save(text).unwrap();
    let checksum = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["checksum"].clone();
    assert_eq!(checksum(&scores.to_save().unwrap()), checksum(text));
    // No float tells these two apart.
    assert!(HighScores::from_save(&text.replace("740993", "740992")).is_err());
}

#[test]
fn a_save_does_not_undo_one_that_was_written_since_it_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = [(); 2].map(|()| SaveFile::new(folder.path().join("slot.json")));
    let [first, second] = [1, 2].map(|seed| locolib::Project::sample().itinerary("station").unwrap().start(seed));
    assert_eq!(ours.load().unwrap(), None);
    theirs.save(&first).unwrap();
    assert!(ours.save(&second).unwrap_err().message.contains("another program has changed it"));
    assert_eq!(ours.load().unwrap().unwrap().content, first);
    ours.save(&second).unwrap();
}

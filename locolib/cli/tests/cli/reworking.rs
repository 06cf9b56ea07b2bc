//! `locogen find` and `locogen refresh`.

use locolib::Project;
use locolib::file::Syntax;

use crate::{Ended, Folder};

#[test]
fn found_seeds_hold_what_was_asked_at_any_thread_count() {
    let folder = Folder::new();
    let find = |words: &str, rest: &str| -> Ended {
        folder.command(&format!("find game.ron --level sector {rest}")).arg(words).output().unwrap().into()
    };
    let found = find("has a vault, and no arena", "--count 3 --threads 1");
    assert_eq!(found.out, find("has a vault, and no arena", "--count 3 --threads 3").out);
    assert_eq!(found.out.lines().count(), 3, "{found:?}");
    for seed in found.out.lines() {
        let level = folder.ok(&format!("generate game.ron --level sector --seed {seed}"));
        assert!(level.contains(r#""type":"vault""#) && !level.contains(r#""type":"arena""#));
    }
    let none = find("900 rooms", "--seeds 5..25 --json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&none.out).unwrap()["tried"], 20);
    assert!(none.status == Some(1) && none.err.contains("none found among 20 seeds"), "{none:?}");
    assert!(find("a valt", "").err.contains("did you mean `vault`?"));
}

#[test]
fn a_refresh_ends_the_warning_or_writes_nothing() {
    let (folder, mut project) = (Folder::new(), Project::sample());
    project.freeze("intro", project.generator("sector").unwrap().generate(1).unwrap());
    project.rooms["airlock"].asset = "new_airlock".into();
    folder.write("game.ron", project.to_text(Syntax::Ron));
    assert!(folder.run("check game.ron").out.contains("locogen refresh"));
    assert!(folder.run("refresh game.ron").err.contains("Refreshed `intro`"));
    assert!(!folder.run("check game.ron").out.contains("frozen"));
    assert!(folder.ok("generate game.ron --frozen intro").contains("new_airlock"));
    assert!(folder.run("refresh game.ron").err.contains("up to date"));
    assert!(folder.fails("refresh game.ron --frozen intor").contains("`intro`"));

    project.rooms["airlock"].doors.clear();
    folder.write("game.ron", project.to_text(Syntax::Ron));
    assert!(folder.fails("refresh game.ron").contains("nothing was written"));
    assert_eq!(folder.read("game.ron"), project.to_text(Syntax::Ron));
}

//! A save changes what was edited, and nothing else.

use locolib::Project;
use locolib::file::Syntax;
use locolib::problem::Path;
use locolib::project::ProjectFile;
use locolib::rooms::{Door, Room};

/// The lines that an edit of the sample removes and adds.
fn edited(edit: impl FnOnce(&mut Project)) -> (Vec<String>, Vec<String>) {
    let mut file = ProjectFile::sample();
    let mut project = file.project().clone();
    edit(&mut project);
    file.update(&project).unwrap();
    let mut added: Vec<&str> = file.text().lines().collect();
    let mut removed = Vec::new();
    for line in Project::SAMPLE.lines() {
        match added.iter().position(|&other| other == line) {
            Some(index) => drop(added.remove(index)),
            None => removed.push(line),
        }
    }
    let trimmed = |lines: Vec<&str>| lines.iter().map(|line| line.trim().to_owned()).collect();
    (trimmed(removed), trimmed(added))
}

#[test]
fn the_sample_survives_both_syntaxes() {
    let sample = Project::sample();
    for syntax in [Syntax::Ron, Syntax::Json] {
        let text = sample.to_text(syntax);
        assert_eq!(Project::parse(&text, syntax).unwrap().to_text(syntax), text);
        assert_eq!(Project::parse(&text, syntax).unwrap(), sample);
    }
}

#[test]
fn a_door_and_an_outline_are_each_written_on_one_line() {
    let mut project = Project::default();
    let room = Room::rectangle("hall", 4.0, 2.5).with_door(Door::fixed([1.0, 0.0], [3.0, 0.0]));
    project.rooms.set("hall", room.with_door(Door::sliding([0.0, 0.0], [0.0, 2.5], 1.0, 0.5)));
    let expected = r#"(
    format: 1,
    rooms: {
        "hall": (
            types: ["hall"],
            outline: [(0.0, 0.0), (4.0, 0.0), (4.0, 2.5), (0.0, 2.5)],
            doors: [
                (from: (1.0, 0.0), to: (3.0, 0.0)),
                (from: (0.0, 0.0), to: (0.0, 2.5), width: 1.0, step: 0.5),
            ],
        ),
    },
)
"#;
    assert_eq!(project.to_text(Syntax::Ron), expected);
    assert!(project.to_text(Syntax::Json).contains("\n        {\"from\": [1.0, 0.0], \"to\": [3.0, 0.0]},\n"));
}

#[test]
fn one_number_changes_alone() {
    let (removed, added) = edited(|project| project.rooms["passage"].outline[2][1] = 12.5);
    assert_eq!(removed, ["outline: [(-3, 0), (3, 0), (3, 12), (-3, 12)],"]);
    assert_eq!(added, ["outline: [(-3, 0), (3, 0), (3, 12.5), (-3, 12)],"]);
}

#[test]
fn fields_appear_and_vanish() {
    let (removed, added) = edited(|project| {
        project.rooms["passage"].weight = 1.0;
        project.rooms["passage"].rotate = false;
    });
    assert_eq!((removed, added), (vec!["weight: 2,".into()], vec!["rotate: false,".into()]));
}

#[test]
fn a_stated_default_keeps_its_comment_when_it_changes() {
    let (removed, added) = edited(|project| project.levels["sector"].pacing.aggressive = 0.5);
    assert_eq!((removed, added), (vec!["aggressive: 0.4,".into()], vec!["aggressive: 0.5,".into()]));
}

#[test]
fn a_renamed_and_edited_room_keeps_its_comment() {
    let (removed, added) = edited(|project| {
        let (index, _, room) = project.rooms.shift_remove_full("gasket").unwrap();
        project.rooms.shift_insert(index, "seal".into(), Room { weight: 0.25, ..room });
    });
    assert_eq!(removed, ["\"gasket\": (", "weight: 0.5,"]);
    assert_eq!(added, ["\"seal\": (", "weight: 0.25,"]);
}

#[test]
fn reordering_moves_lines_and_changes_none() {
    let (removed, added) = edited(|project| {
        project.rooms.reverse();
        project.levels["citadel"].links.reverse();
    });
    assert_eq!((removed, added), (vec![], vec![]));
}

#[test]
fn a_deleted_room_takes_its_comment_and_leaves_the_heading() {
    let (removed, added) = edited(|project| drop(project.rooms.shift_remove("passage")));
    let comments: Vec<_> = removed.iter().filter(|line| line.starts_with("//")).collect();
    assert_eq!(comments, ["// A weight of 2 makes it twice as likely as a corridor with the default of 1."]);
    assert_eq!(added, [""; 0]);
}

#[test]
fn a_path_is_found_in_both_syntaxes() {
    let path = Path::section("rooms").key("gallery").field("doors").index(1).field("width");
    for (file, expected) in [
        (ProjectFile::sample(), "width: 4, step: 2)"),
        (ProjectFile::new(&Project::sample(), Syntax::Json).unwrap(), "\"width\": 4.0, \"step\": 2.0}"),
    ] {
        let at = file.locate(&path);
        let line = file.text().lines().nth(at.line - 1).unwrap();
        assert!(line[at.column - 1..].starts_with(expected) && line.contains("17"), "{line}");
        let door = Path(path.0[..4].to_vec());
        assert_eq!(file.locate(&door.field("socket")), file.locate(&door), "a field that is left out");
    }
}

#[test]
fn many_paths_are_found_at_once_in_any_order() {
    let text = "(format: 1, room_types: {\"é\": (group: passive), \"b\": (group: passive)},\n  tolerance: 0.5)";
    let (file, types) = (ProjectFile::parse(text, Syntax::Ron).unwrap(), Path::section("room_types"));
    let paths =
        [Path::section("tolerance"), types.key("b").field("group"), types.key("é"), types.key("c"), types.key("é")];
    let found: Vec<_> = file.locate_all(&paths).iter().map(ToString::to_string).collect();
    assert_eq!(found, ["2:3", "1:55", "1:26", "1:13", "1:26"]);
}

//! Pieces of graph that several recipes share.

use locolib::Project;
use locolib::level::{Generator, Link, Node, Run};
use locolib::problem::Path;

fn stands_for(piece: &str) -> Node {
    Node { piece: Some(piece.into()), ..Node::default() }
}

fn problems(project: &Project) -> Vec<String> {
    project.validate().iter().map(|problem| format!("{}: {}", problem.path, problem.message)).collect()
}

#[test]
fn each_use_of_a_piece_has_its_own_nodes_and_keys() {
    let mut project = Project::sample();
    let dungeon = &mut project.levels["dungeon"];
    dungeon.nodes["loop"] = stands_for("treasure_loop");
    dungeon.nodes["forge"] = stands_for("treasure_loop");
    let level = project.generator("dungeon").unwrap().generate(1).unwrap();
    let mut keys: Vec<_> = level.keys.iter().map(|key| [&key.name, &level.rooms[key.room].node]).collect();
    keys.sort();
    assert_eq!(keys, [["forge.brass", "forge.far"], ["loop.brass", "loop.far"]]);
}

#[test]
fn links_arrive_at_a_pieces_start_and_leave_from_its_goal() {
    let mut project = Project::sample();
    project.pieces["treasure_loop"].goal = "far".into();
    let tower = &mut project.levels["tower"];
    tower.links[4] = Link::new("loop", "roof").with_run(Run::new(1, 2, [("hallway", 1.0)]));
    let flat = project.flat_recipe("tower").unwrap();
    let ends: Vec<_> = flat.recipe.links[3..6].iter().map(|link| [&link.from, &link.to]).collect();
    assert_eq!(ends, [["middle", "loop.gate"], ["loop.far", "roof"], ["loop.gate", "loop.far"]]);
    let written = |link| flat.written_at(&Path::section("levels").key("tower").field("links").index(link)).to_string();
    assert_eq!([written(4), written(6)], ["levels.tower.links[4]", "pieces.treasure_loop.links[1]"]);

    project.levels["tower"].nodes["loop"].chance = 0.5;
    assert_eq!(
        problems(&project),
        ["levels.tower.nodes.loop.chance: links can leave an optional piece only at its start"]
    );
}

#[test]
fn a_problem_is_reported_where_it_can_be_mended() {
    let changed = |change: fn(&mut Project)| {
        let mut project = Project::sample();
        change(&mut project);
        assert!(project.generator("tower").is_err() && project.generator("facility").is_ok());
        problems(&project)
    };
    assert_eq!(
        changed(|it| it.pieces["treasure_loop"].links[0].to = "x".into()),
        ["pieces.treasure_loop.links[0].to: there is no node `x`"]
    );
    assert_eq!(
        changed(|it| it.levels["tower"].nodes["loop"] = stands_for("x")),
        ["levels.tower.nodes.loop.piece: there is no piece `x`"]
    );
    assert_eq!(
        changed(|it| it.levels["tower"].nodes["loop"].chance = 2.0),
        ["levels.tower.nodes.loop.chance: 2 is not allowed here"]
    );
    assert_eq!(
        changed(|it| it.pieces["treasure_loop"].nodes["far"] = stands_for("treasure_loop")),
        ["pieces.treasure_loop.nodes.far.piece: a piece cannot hold a piece"]
    );
    assert!(
        changed(|it| it.levels["tower"].nodes.set("loop.far", Node::new("hub")))[0]
            .contains("`loop.far`, which another")
    );
    let few_doors = changed(|it| it.pieces["treasure_loop"].nodes["gate"].room_type = "store".into());
    let is_placed =
        |text: &String| text.starts_with("pieces.treasure_loop.nodes.gate") && text.contains("level `tower`");
    assert!(few_doors.iter().any(is_placed), "{few_doors:?}");

    let sample = Project::sample();
    assert!(
        Generator::new(sample.kit(), "tower", &sample.levels["tower"])
            .unwrap_err()
            .to_string()
            .contains("Project::generator")
    );
}

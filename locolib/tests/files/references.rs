//! Renaming, duplicating and removing named things.

use locolib::Project;
use locolib::file::Syntax;
use locolib::problem::Path;
use locolib::project::RenameError;

/// The place of every named thing of the sample.
fn things(project: &Project) -> Vec<Path> {
    let json = serde_json::to_value(project).unwrap();
    let sections = json.as_object().unwrap().keys().map(|section| Path::section(section));
    let nodes = project.levels.names().map(|level| Path::section("levels").key(level).field("nodes"));
    let of_map = |map: Path| project.names(&map).into_iter().map(|name| map.key(name)).collect::<Vec<_>>();
    sections.chain(nodes).flat_map(of_map).collect()
}

fn name(thing: &Path) -> String {
    thing.to_string().rsplit('.').next().unwrap().to_owned()
}

#[test]
fn renaming_anything_leaves_no_problem_and_renaming_it_back_restores_the_text() {
    let sample = Project::sample();
    let (text, problems) = (sample.to_text(Syntax::Ron), sample.validate().len());
    assert!(things(&sample).len() > 40);
    for thing in things(&sample) {
        let mut project = sample.clone();
        let renamed = project.rename(&thing, "another").unwrap();
        assert_eq!(project.validate().len(), problems, "after renaming {thing}: {}", project.validate());
        assert_eq!((project.users(&thing).len(), project.users(&renamed).len()), (0, sample.users(&thing).len()));
        project.rename(&renamed, &name(&thing)).unwrap();
        assert_eq!(project.to_text(Syntax::Ron), text, "after renaming {thing} and back");
    }
}

#[test]
fn removing_anything_leaves_its_name_only_where_validation_reports_it() {
    let sample = Project::sample();
    for thing in things(&sample) {
        let mut project = sample.clone();
        let left = project.remove(&thing);
        let problems = project.validate();
        let unknown = format!("`{}`", name(&thing));
        let dangling =
            problems.errors().filter(|p| p.message.starts_with("there is no") && p.message.ends_with(&unknown));
        let dangling: Vec<_> = dangling.map(|problem| &problem.path).collect();
        assert!(!project.has(&thing));
        assert!(
            left.len() == dangling.len() && left.iter().all(|place| dangling.contains(&place)),
            "{thing}: {problems}"
        );
    }
}

#[test]
fn frozen_levels_follow_every_rename() {
    let mut frozen = Project::sample();
    for level in Project::sample().levels.names() {
        let layout = frozen.generator(level).unwrap().generate(1).unwrap();
        frozen.freeze(format!("kept_{level}"), layout);
    }
    let count = |project: &Project, name: &str| {
        serde_json::to_string(&project.frozen).unwrap().matches(&format!("\"{name}\"")).count()
    };
    let mut renamed = frozen.clone();
    // Nodes come last in the list, and must be renamed before their levels.
    for (number, thing) in things(&frozen).iter().enumerate().rev() {
        renamed.rename(thing, &format!("thing {number}")).unwrap();
    }
    let level = &frozen.frozen.values().find(|kept| !kept.layout.encounters.is_empty()).unwrap().layout;
    let (room, encounter) = (&level.rooms[level.goal], &level.encounters[0]);
    for name in [&*level.level, &room.room, &room.room_type, &encounter.name, &encounter.waves[0].spawns[0].enemy] {
        assert!(count(&frozen, name) > 0 && count(&renamed, name) == 0, "`{name}` is left");
    }
    assert!(renamed.validate().is_empty(), "{}", renamed.validate());
}

#[test]
fn a_name_that_is_empty_or_taken_is_refused_and_nothing_changes() {
    let mut project = Project::sample();
    let levels = Path::section("levels");
    let [first, second] = [0, 1].map(|index| project.names(&levels)[index].to_owned());
    assert_eq!(project.rename(&levels.key(&first), ""), Err(RenameError::Empty));
    assert_eq!(project.rename(&levels.key(&first), &second), Err(RenameError::Taken(second)));
    assert_eq!(project.rename(&levels.key("nothing"), "x"), Err(RenameError::Missing(levels.key("nothing"))));
    assert_eq!(project.rename(&levels.key(&first), &first), Ok(levels.key(&first)));
    assert_eq!(project, Project::sample());
}

#[test]
fn a_node_is_renamed_in_its_own_level_alone() {
    let mut project = Project::sample();
    project.rename(&Path::section("levels").key("sector").field("nodes").key("start"), "gate").unwrap();
    assert_eq!((project.levels["sector"].start.as_str(), project.levels["citadel"].start.as_str()), ("gate", "start"));
}

#[test]
fn copies_are_numbered_and_follow_their_original() {
    let (mut project, rooms) = (Project::sample(), Path::section("rooms"));
    let copy = project.duplicate(&rooms.key("airlock")).unwrap();
    project.duplicate(&copy).unwrap();
    assert_eq!(project.names(&rooms)[..3], ["airlock", "airlock_2", "airlock_3"]);
}

#[test]
fn renaming_follows_branches_specials_neighbours_and_pieces() {
    use locolib::level::{Lock, Neighbours, Special, Uses};

    let mut project = Project::sample();
    let (recipe, store) = (&mut project.levels["dungeon"], || vec!["store".to_owned()]);
    recipe.branches[0].from = vec!["hall".into(), "store".into()];
    recipe.branches[0].lock = Some(Lock { key: "iron".into(), key_in: Some("hub".into()) });
    recipe.specials.push(Special { types: [("store", 1.0)].into(), chance: 0.1, ..Special::default() });
    recipe.uses.set("closet", Uses { min: 0, max: Some(9) });
    recipe.constraints.type_uses.set("store", Uses { min: 1, max: None });
    recipe.constraints.neighbours.set("store", Neighbours { only: Vec::new(), never: store() });
    recipe.constraints.no_keys = store();
    let before = project.clone();
    let things = [
        (Path::section("room_types").key("store"), 11),
        (Path::section("rooms").key("closet"), 1),
        (Path::section("pieces").key("treasure_loop"), 2),
        (Path::section("pieces").key("treasure_loop").field("nodes").key("far"), 3),
        (Path::section("levels").key("dungeon").field("nodes").key("hub"), 6),
    ];
    for (thing, users) in things {
        let mut project = before.clone();
        assert_eq!(project.users(&thing).len(), users, "{:?}", project.users(&thing));
        let renamed = project.rename(&thing, "other").unwrap();
        assert_eq!((project.users(&thing).len(), project.users(&renamed).len()), (0, users));
        assert_eq!(project.validate().len(), before.validate().len(), "{}", project.validate());
    }
    let left = project.remove(&Path::section("room_types").key("store"));
    assert_eq!(left.iter().map(Path::to_string).collect::<Vec<_>>(), ["pieces.treasure_loop.nodes.treasure.type"]);
}

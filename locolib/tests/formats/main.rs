//! Files as each format version wrote them. Every later release must open them whole, so they are never edited.

use locolib::Project;
use locolib::file::Syntax;
use locolib::playthrough::{HighScores, PlaythroughState, Savable};
use serde_json::Value;

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Asserts that `now` still has every value of `then`. It may have more.
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| assert_holds(&now[name], value, &format!("{at}.{name}")));
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{at}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| assert_holds(&now[index], item, &format!("{at}[{index}]")));
        }
        Value::Number(number) => assert_eq!(now.as_f64(), number.as_f64(), "{at}"),
        _ => assert_eq!(now, then, "{at}"),
    }
}

fn assert_same_json(now: &str, then: &str) {
    assert_holds(&serde_json::from_str(now).unwrap(), &serde_json::from_str(then).unwrap(), "");
}

fn project() -> Project {
    Project::parse(&text("project_1.ron"), Syntax::Ron).unwrap()
}

/// The checksum covers the fields that a later release adds, so it is checked by reading the new save.
fn save<T: Savable>(name: &str) -> T {
    let content = T::from_save(&text(name)).unwrap();
    let (now, mut then) = (content.to_save().unwrap(), serde_json::from_str::<Value>(&text(name)).unwrap());
    then.as_object_mut().unwrap().remove("checksum");
    assert_same_json(&now, &then.to_string());
    assert_eq!(T::from_save(&now).unwrap().to_save().unwrap(), now);
    content
}

#[test]
fn a_project_of_format_1_opens_whole_and_works() {
    let project = project();
    assert_eq!(Project::parse(&text("project_1.json"), Syntax::Json).unwrap(), project);
    assert_same_json(&project.to_text(Syntax::Json), &text("project_1.json"));
    assert_eq!(project.validate().errors().next(), None);
    assert!(project.levels.names().all(|level| project.generator(level).unwrap().generate(1).is_ok()));
    assert_eq!(project.frozen["intro"].layout.seed, u64::MAX);
}

#[test]
fn a_save_of_format_1_goes_on_in_its_level() {
    let mut state: PlaythroughState = save("save_1_level.json");
    let itinerary = project().itinerary("station").unwrap();
    let walk = itinerary.begin_level(&mut state).unwrap();
    assert_eq!(walk.level().level, "outpost");
    assert!(walk.fight_mut().is_some_and(|fight| fight.living().count() == 3));
    itinerary.finish_level(&mut state).unwrap();
}

#[test]
fn a_save_of_format_1_goes_on_in_its_mission() {
    let state: PlaythroughState = save("save_1_mission.json");
    assert_eq!(project().itinerary("railway").unwrap().resume_mission(&state).unwrap().steps(), 120);
}

#[test]
fn high_scores_of_format_1_open_whole() {
    assert!(save::<HighScores>("scores_1.json").to_save().unwrap().contains("AAA"));
}

#[test]
fn a_save_of_format_1_goes_on_in_its_stream() {
    let generator = Project::parse(&text("stream_project_1.ron"), Syntax::Ron).unwrap().generator("main").unwrap();
    let mut stream = generator.resume(save("save_1_stream.json")).unwrap();
    assert!(stream.sections().map(|section| section.number()).eq([3, 4]));
    assert!((5..20).all(|number| stream.next_section().unwrap().number() == number));
}

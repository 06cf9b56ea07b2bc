//! Missions and their waves.

use locolib::Project;
use locolib::export::{ExportedMission, Format, Options, Preset};
use locolib::file::Syntax;
use locolib::level::ObjectiveKind;
use locolib::project::Subject;

use crate::awkward;

fn export(format: Format) -> String {
    let project = awkward();
    format.mission(&project, "CON", &Options { preset: Some(Preset::Unreal), ..Options::new(&project) }).unwrap()
}

#[test]
fn a_mission_has_its_grid_its_enemies_and_its_waves_in_time_order() {
    let mission: ExportedMission = Syntax::Json.read(&export(Format::Json)).unwrap();
    assert_eq!(ron::from_str::<ExportedMission>(&export(Format::Ron)).unwrap(), mission);
    assert_eq!(mission.waves.iter().map(|wave| wave.at).collect::<Vec<_>>(), [1.0, 9.5, 2.0]);
    assert_eq!((mission.cells.len(), mission.cells.iter().filter(|cell| cell.spawn).count()), (12, 6));
    // The left is +y, five units from the track, and a unit is half a metre.
    let nearest = mission.cells.iter().find(|cell| (cell.x, cell.y) == (0, 0)).unwrap();
    assert_eq!((mission.unit, nearest.position.y), (50.0, -250.0));
    let gunner = &mission.enemies[1];
    assert_eq!((gunner.gun.as_ref().unwrap().damage, gunner.radius, gunner.properties[0].number), (3.0, 1.0, 2.0));
}

#[test]
fn plain_csv_has_every_field() {
    let expected = r#"wave,time,after,side,enemy,count,spacing,repeats,every,properties
1,9.5,start,left,'=cmd|' /C calc'!A0,2,0,0,0,
1,9.5,start,left,"''é, ""(x)""",1,0,0,0,
2,2,previous_cleared,,"''é, ""(x)""",4,0.25,2,3,"{""whole"":2,""real"":2.0,""text"":""2""}"
3,1,start,random,,,0,0,0,
"#;
    assert_eq!(export(Format::Csv), format!("\u{feff}{expected}"));
}

#[test]
fn a_data_table_nests_as_unreal_does() {
    let rows = crate::rows(&export(Format::UnrealCsv));
    assert_eq!(rows[0]["Enemies"], r#"((Id="=cmd|' /C calc'!A0",Count=2),(Id="'é, \"(x)\"",Count=1))"#);
    assert!(rows[1]["Properties"].contains(r#"Number=2),(Name="real",Kind="number",Text="2.0",Number=2),("#));
    assert_eq!((rows[2]["---"].as_str(), rows[2]["Enemies"].as_str()), ("Wave_3", ""));
}

#[test]
fn the_timeline_shows_each_arrival_and_the_totals() {
    let svg = export(Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert!(texts.contains(&"'é, \"(x)\" × 13") && texts[1].starts_with("3 waves · 15 enemies"), "{texts:?}");
    assert_eq!(texts.iter().filter(|&&text| text == "4").count(), 3);
}

#[test]
fn in_the_timeline_waves_at_one_time_stand_on_each_other() {
    let wave = |at| format!(r#"(at: {at}, spacing: 1, spawns: [(enemy: "rat", count: 5)])"#);
    let waves = [0, 2, 5].map(wave).join(", ");
    let text = format!(r#"(format: 1, enemies: {{"rat": ()}}, missions: {{"td": (lanes: ["a"], waves: [{waves}])}})"#);
    let project = Project::parse(&text, Syntax::Ron).unwrap();
    let svg = Format::Svg.mission(&project, "td", &Options::new(&project)).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let bars = document.descendants().filter_map(|node| node.attribute("d").filter(|path| path.ends_with('z')));
    // Such as `M104.0,413.0h380.6v-155.0h-380.6z`.
    let numbers = |path: &str| Vec::from_iter(path.split(['M', ',', 'h', 'v', 'z']).flat_map(str::parse::<f64>));
    let spans: Vec<_> = bars.map(numbers).map(|bar| [bar[1], bar[1] + bar[3]]).collect();
    assert_eq!((spans[1][0], spans[2]), (spans[0][1], spans[0]));
}

const LANES: &str = r#"(format: 1, enemies: {"rat": (), "ogre": (threat: 5)}, missions: {"td": (
    lanes: ["north", "<b>, c"], per_player: [1, 1.5], stress: (), waves: [
        (at: 2, wait_for: ["one"], event: "go", endless: true, every: 9, quicken: 1, min_every: 4, growth: 0.5, cap: 3,
            strength_growth: 0.1, draw: (budget: 8, pool: {"rat": 2, "ogre": 1}, unlock: {"ogre": 30})),
        (name: "one", at: 5, lanes: ["<b>, c"], chance: 0.5, strength: 2, boss: true,
            spawns: [(enemy: "rat", count: 1, up_to: 3)]),
    ])})"#;

pub fn export_lanes(format: Format) -> String {
    let project = Project::parse(LANES, Syntax::Ron).unwrap();
    format.mission(&project, "td", &Options::new(&project)).unwrap()
}

#[test]
fn a_mission_with_lanes_has_every_field_and_no_grid() {
    let text = export_lanes(Format::Json);
    let mission: ExportedMission = Syntax::Json.read(&text).unwrap();
    assert_eq!(ron::from_str::<ExportedMission>(&export_lanes(Format::Ron)).unwrap(), mission);
    assert!(mission.grid.is_none() && mission.cells.is_empty() && !text.contains("null"));
    let mut waves = Project::parse(LANES, Syntax::Ron).unwrap().missions["td"].waves.clone();
    waves[0].lanes.clone_from(&mission.lanes);
    waves.reverse();
    assert_eq!(mission.waves.iter().map(|wave| wave.to_wave()).collect::<Vec<_>>(), waves);
    assert_eq!((mission.per_player, mission.waves[1].pool[0].threat), (vec![1.0, 1.5], 5.0));
}

#[test]
fn tables_and_pictures_have_lanes_and_pools() {
    let rows = crate::rows(&export_lanes(Format::Csv));
    let cells =
        |row: usize, columns: &[&str]| columns.iter().map(|&name| &*rows[row][name]).collect::<Vec<_>>().join(" ");
    assert_eq!(cells(0, &["wait_for", "budget", "pool", "endless", "cap"]), r#"one 8 {"rat":2.0,"ogre":1.0} true 3"#);
    assert_eq!(cells(1, &["name", "lanes", "up_to", "chance", "boss"]), r#"one ["<b>, c"] 3 0.5 true"#);
    let unreal = crate::rows(&export_lanes(Format::UnrealCsv));
    assert_eq!(
        (&*unreal[0]["Lanes"], &*unreal[1]["Enemies"]),
        (r#"("north","<b>, c")"#, r#"((Id="rat",Count=1,UpTo=3))"#)
    );
    let svg = export_lanes(Format::Svg);
    assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("<b>, c")));
}

#[test]
fn an_encounter_exports_by_itself() {
    let project = Project::sample();
    let scenario = project.scenario(Subject::Encounter("skirmish")).unwrap();
    let text = Format::Json.scenario(&scenario, &Options::new(&project)).unwrap();
    let exported: ExportedMission = Syntax::Json.read(&text).unwrap();
    assert_eq!(exported.encounter.unwrap().objective, ObjectiveKind::Clear);
    assert!(exported.waves.iter().all(|wave| wave.lanes == [wave.marker.as_str()]) && !exported.enemies.is_empty());
}

//! Under each way of telling time, a table's enemies come when its rows say. Values are few, so rows are often alike.

use locolib::Project;
use locolib::import::{Groups, Spreadsheet, Times, WaveOptions};
use locolib::project::Subject;
use locolib::waves::Rehearsal;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Map, Value, json};

/// Cells by their headings. Each heading is a meaning, after `wave_` if it is a whole wave's.
type Cells = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// Each row repeats the cells of its wave.
    Sheet,
    /// Only the first row of a wave has them.
    Blanks,
    /// A list of rows in JSON.
    List,
    /// A list of waves in JSON, each with a list of rows.
    Nested,
}

#[derive(Clone, Debug)]
struct Table {
    waves: Vec<(Cells, Vec<Cells>)>,
    columns: Vec<&'static str>,
    form: Form,
}

const EVERY: u64 = 4;

/// `needed` and each of `optional` are headings with spaces between them.
fn tables(needed: &'static str, optional: &[&'static str]) -> impl Strategy<Value = Table> {
    let names = (select(&["rat", "bat"][..]), select(&["a", "b"][..]), prop::bool::weighted(0.8));
    let row = (names, 1..3, 0..3, [0..2, 0..2, 0..2, 1..3]).prop_map(|((enemy, lane, enabled), count, wait, more)| {
        json!({"enemy": enemy, "lane": lane, "enabled": enabled, "count": count, "time": wait, "gap": wait, "delay": wait,
            "spacing": more[0], "group_pause": more[1], "repeats": more[2], "every": EVERY, "factor": more[3]})
    });
    let wave = (vec(row, 1..5), [0..2, 5..7, 0..2]).prop_map(|(mut rows, [pause, lasts, wait])| {
        rows[0]["enabled"] = true.into();
        (json!({"wave_pause": pause, "wave_lasts": lasts, "wave_delay": wait, "wave_gap": wait, "wave_time": 3 * wait}), rows)
    });
    let optional = [optional, &["lane", "count", "count factor", "spacing", "repeats every", "enabled"]].concat();
    let form = select(&[Form::Sheet, Form::Blanks, Form::List, Form::Nested][..]);
    (vec(wave, 1..4), subsequence(optional.clone(), 0..=optional.len()), form).prop_map(move |(waves, more, form)| {
        let mut columns = Vec::from_iter([needed, "enemy"].into_iter().chain(more).flat_map(str::split_whitespace));
        columns.dedup();
        let own =
            |cells: Value| Cells::from_iter(columns.iter().filter_map(|&it| Some((it.into(), cells.get(it)?.clone()))));
        let waves = waves.into_iter().zip(1..).map(|((mut wave, rows), number)| {
            wave["wave"] = number.into();
            (own(wave), rows.into_iter().map(own).collect())
        });
        Table { waves: waves.collect(), columns, form }
    })
}

fn number(cells: &Cells, column: &str) -> u64 {
    cells.get(column).and_then(Value::as_u64).unwrap_or(0)
}

impl Table {
    fn has(&self, column: &str) -> bool {
        self.columns.contains(&column)
    }

    fn text(&self) -> String {
        if self.form == Form::Nested && self.has("wave") {
            let nested =
                |(own, rows): (Cells, _)| Cells::from_iter(own.into_iter().chain([("groups".into(), json!(rows))]));
            return json!({"waves": Vec::from_iter(self.waves.iter().cloned().map(nested))}).to_string();
        }
        let rows = self.waves.iter().flat_map(|(own, rows)| {
            let of_wave = move |index| own.clone().into_iter().filter(move |_| index == 0 || self.form != Form::Blanks);
            rows.iter().enumerate().map(move |(index, row)| Cells::from_iter(of_wave(index).chain(row.clone())))
        });
        if matches!(self.form, Form::List | Form::Nested) {
            return json!({"spawns": Vec::from_iter(rows)}).to_string();
        }
        let line = |row: Cells| {
            Vec::from_iter(self.columns.iter().map(|&it| row.get(it).map(Value::to_string).unwrap_or_default()))
                .join(",")
        };
        Vec::from_iter([self.columns.join(",")].into_iter().chain(rows.map(line))).join("\n")
    }

    /// When each enemy is due, if it dies at once.
    fn due(&self, options: &WaveOptions) -> Vec<(u64, String)> {
        let (mut due, mut start, mut gaps) = (Vec::new(), 0, 0);
        for (wave, rows) in &self.waves {
            gaps += number(wave, "wave_gap");
            let begins = start + number(wave, "wave_delay") + number(wave, "wave_time");
            let (mut clock, mut cleared) = (begins, start);
            for row in rows {
                let own = |column| number(row, column);
                gaps += own("gap");
                let (at, is_on) =
                    (clock + gaps + own("time") + own("delay"), row.get("enabled") != Some(&false.into()));
                let (count, arrivals) =
                    (own("count").max(1) * own("factor").max(1), u64::from(is_on) * (1 + own("repeats")));
                let name = format!("{} {}", row["enemy"], row.get("lane").unwrap_or(&json!("")));
                for (arrival, index) in (0..arrivals).flat_map(|it| (0..count).map(move |index| (it, index))) {
                    let time = at + arrival * EVERY + index * own("spacing");
                    due.push((time, name.clone()));
                    cleared = cleared.max(time);
                }
                if options.groups == Some(Groups::InTurn) {
                    clock =
                        at + u64::from(is_on) * (own("repeats") * EVERY + count * own("spacing")) + own("group_pause");
                }
            }
            let end = if self.has("wave_lasts") { begins + number(wave, "wave_lasts") } else { cleared };
            let is_one_clock = options.times == Some(Times::Start) || self.has("gap") || self.has("wave_gap");
            start = if is_one_clock { 0 } else { end + number(wave, "wave_pause") };
        }
        due.sort();
        due
    }

    #[track_caller]
    fn check(&self, times: Option<Times>, groups: Option<Groups>) {
        let meaning = |&column: &&str| (column.into(), column.trim_start_matches("wave_").parse().unwrap());
        let columns = self.columns.iter().map(meaning).collect();
        let mut options = WaveOptions { columns, times, groups, add_enemies: true, ..WaveOptions::default() };
        let timed = options.columns.iter().filter(|(_, meaning)| meaning.is_seconds());
        options.units = timed.map(|(column, _)| (column.clone(), Default::default())).collect();
        let (text, mut project) = (self.text(), Project::default());
        let imported = Spreadsheet::parse(&text).unwrap().waves(&project.enemies, &options);
        imported.unwrap_or_else(|error| panic!("{error}\n{text}")).apply(&mut project, "m");
        project.missions["m"].lanes = vec!["a".into(), "b".into()];
        let spawner = project.scenario(Subject::Mission("m")).unwrap().spawner(0).unwrap();
        let mut came = Vec::from_iter(Rehearsal::new(spawner, 0.0).map(|(time, spawned)| {
            let lane = if self.has("lane") { &*spawned.point } else { "" };
            (time.round() as u64, format!("{:?} {lane:?}", &*spawned.enemy))
        }));
        came.sort();
        assert_eq!(came, self.due(&options), "\n{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn times_count_from_the_start(table in tables("time", &["wave", "delay"])) {
        table.check(Some(Times::Start), None);
    }

    #[test]
    fn delays_count_from_the_time_of_their_wave(table in tables("wave wave_time", &["delay"])) {
        table.check(Some(Times::Start), None);
    }

    #[test]
    fn times_count_from_each_wave(table in tables("wave time", &["wave_pause", "wave_lasts"])) {
        table.check(Some(Times::Wave), None);
    }

    #[test]
    fn the_gaps_of_rows_add_up(table in tables("gap", &["wave"])) {
        let is_shared = table.waves.iter().all(|(_, rows)| rows.iter().all(|row| row["gap"] == rows[0]["gap"]));
        prop_assume!(table.form == Form::Nested || !table.has("wave") || !is_shared);
        table.check(None, None);
    }

    #[test]
    fn the_gaps_of_waves_add_up(table in tables("wave wave_gap", &["delay"])) {
        table.check(None, None);
    }

    #[test]
    fn groups_come_together(table in tables("wave", &["delay", "wave_pause", "wave_lasts"])) {
        table.check(None, Some(Groups::Together));
    }

    #[test]
    fn groups_come_in_turn(table in tables("wave", &["delay", "group_pause", "wave_pause", "wave_lasts"])) {
        table.check(None, Some(Groups::InTurn));
    }

    #[test]
    fn a_wave_waits_once_for_all_its_groups(
        table in tables("wave wave_delay", &["wave_pause", "wave_lasts"]),
        groups in select(&[Groups::Together, Groups::InTurn][..]),
    ) {
        // A delay on each row is the row's own.
        let is_own = matches!(table.form, Form::Sheet | Form::List);
        prop_assume!(table.form == Form::Nested || is_own == (groups == Groups::Together) && !table.has("wave_lasts"));
        table.check(None, Some(groups));
    }
}

//! Unreal DataTables: a level's placements, and a mission's waves.

mod table;
mod waves;

use self::table::Cell::{self, Array, Flag, Number, Struct, Text, Whole};
use self::table::{Column, Rows, properties};
use super::exporter::Exporter;
use super::out::Out;
use super::{Options, Placement, Preset, Vector3};
use crate::level::{Level, ObjectiveKind, PlacedEncounter};
use crate::project::Scenario;
use crate::scene::Placements;

/// `LocoRows.h`, the C++ header with the row structs of the exported DataTables.
pub const ROW_STRUCTS: &str = include_str!("LocoRows.h");

pub(super) enum DataTable {
    Csv,
    Json,
}

type PlacementRow<'a> = (Placement, Option<&'a PlacedEncounter>);

impl DataTable {
    fn table(&self, out: &mut Out, names: &[&'static str], rows: Rows) {
        match self {
            Self::Csv => table::csv(out, names, rows),
            Self::Json => table::json(out, names, rows),
        }
    }

    pub fn level(&self, out: &mut Out, level: &Level, options: &Options) {
        let columns: &[Column<PlacementRow>] = &[
            ("Name", |(row, _)| Text(&row.name)),
            ("Kind", |(row, _)| Text(row.kind.names().0)),
            ("Label", |(row, _)| Text(&row.label)),
            ("Asset", |(row, _)| Text(&row.asset)),
            ("Room", |(row, _)| Whole(row.room as u64)),
            ("Location", |(row, _)| vector(&row.position)),
            ("Yaw", |(row, _)| Number(row.rotation)),
            ("Mirrored", |(row, _)| Flag(row.mirrored)),
            ("Outline", |(row, _)| Array(row.outline.iter().map(vector).collect())),
            ("Floor", |(row, _)| Cell::Signed(row.floor)),
            ("FloorsAbove", |(row, _)| Whole(row.floors_above.into())),
            ("Bottom", |(row, _)| Number(row.bottom)),
            ("Height", |(row, _)| Number(row.height)),
            ("Hatch", |(row, _)| Text(&row.hatch)),
            ("Type", |(row, _)| Text(&row.room_type)),
            ("Group", |(row, _)| Text(&row.group)),
            ("Role", |(row, _)| Text(&row.role)),
            ("Node", |(row, _)| Text(&row.node)),
            ("Branch", |(row, _)| Whole(row.branch as u64)),
            ("BranchRule", |(row, _)| Whole(row.branch_rule as u64)),
            ("Depth", |(row, _)| Whole(row.depth.into())),
            ("MainPath", |(row, _)| Flag(row.main_path)),
            ("Door", |(row, _)| Whole(row.door as u64)),
            ("DoorKind", |(row, _)| Text(&row.door_kind)),
            ("ToRoom", |(row, _)| Whole(row.to_room as u64)),
            ("ToDoor", |(row, _)| Whole(row.to_door as u64)),
            ("ToLabel", |(row, _)| Text(&row.to_label)),
            ("Socket", |(row, _)| Text(&row.socket)),
            ("Lock", |(row, _)| Text(&row.lock)),
            ("OneWay", |(row, _)| Flag(row.one_way)),
            ("Blocked", |(row, _)| Flag(row.blocked)),
            ("Marker", |(row, _)| Whole(row.marker as u64)),
            ("Tag", |(row, _)| Text(&row.tag)),
            ("Encounters", |(_, fight)| Array(fight.iter().map(|fight| encounter(fight)).collect())),
            ("Properties", |(row, _)| properties(&row.properties)),
        ];
        let placements = Placements::new(level, Preset::Unreal, options);
        self.table(out, &Vec::from_iter(columns.iter().map(|column| column.0)), &|write| {
            for placement in placements.iter() {
                let encounter = placement.encounter(level);
                let row = (placement, encounter);
                write(&Vec::from_iter(columns.iter().map(|(_, cell)| cell(&row))));
            }
        });
    }
}

impl Exporter for DataTable {
    fn write(&self, scenario: &Scenario, _: &Options) -> String {
        let rows = waves::rows(scenario);
        let (names, cells) = waves::cells(&rows, &scenario.table);
        Out::text(|out| self.table(out, &names, &|write| cells.iter().for_each(|row| write(row))))
    }
}

fn encounter(encounter: &PlacedEncounter) -> Cell<'_> {
    let objective = match encounter.objective {
        ObjectiveKind::Clear => "clear",
        ObjectiveKind::Survive => "survive",
        ObjectiveKind::Report => "report",
        ObjectiveKind::Optional => "optional",
    };
    let stress = encounter.stress.iter().flat_map(|stress| [Number(stress.high), Number(stress.low)]);
    Struct(vec![
        ("Label", Text(&encounter.name)),
        ("Objective", Text(objective)),
        ("Seconds", Number(encounter.seconds)),
        ("Report", Text(&encounter.report)),
        ("Shuts", Array(encounter.shuts.iter().map(|&door| Whole(door as u64)).collect())),
        ("Seal", Flag(encounter.seal)),
        ("Cap", Whole(encounter.cap.into())),
        ("Strength", Number(encounter.strength)),
        ("Threat", Number(encounter.threat)),
        ("Waves", Array(encounter.waves.iter().map(waves::encounter_wave).collect())),
        ("PerPlayer", Array(encounter.per_player.iter().copied().map(Number).collect())),
        ("Stress", Array(stress.collect())),
        ("Properties", properties(&encounter.properties)),
    ])
}

fn vector(vector: &Vector3) -> Cell<'_> {
    Struct(vec![("X", Number(vector.x)), ("Y", Number(vector.y)), ("Z", Number(vector.z))])
}

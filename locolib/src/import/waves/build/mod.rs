//! The third step: waves from the rows.

mod group;
pub(super) mod levels;
mod notes;
mod rows;
mod settings;
mod sift;
mod timing;

use self::group::Group;
use self::notes::Notes;
use super::enemies::Enemies;
use super::imported::ImportedWaves;
use super::map::layout::Layout;
use super::options::WaveOptions;
use super::refusal::Refusal;
use crate::import::Fault;
use crate::import::words::quoted;
use crate::problem::{Path, Problems, Segment};

pub(super) fn build(layout: &Layout, enemies: &mut Enemies, options: &WaveOptions) -> Result<ImportedWaves, Refusal> {
    layout.refusal.clone().check()?;
    let (mut imported, mut notes) = (ImportedWaves::default(), Notes::default());
    for (name, lines) in levels::wanted(layout, options)? {
        let mut groups = rows::read(layout, &lines, enemies, options, &mut notes)?;
        groups.retain(|group| layout.is_export || group.wave.enemies().next().is_some());
        timing::arrange(&mut groups, layout, options, &mut notes)?;
        if let (Some(name), true) = (&name, groups.is_empty()) {
            return Err(
                Fault::new(format!("the level {} holds no wave", quoted(name)), "choose a level that does").into()
            );
        }
        let first = imported.waves.len();
        let numbers: Vec<_> = groups.iter().map(|group| group.number).collect();
        imported.waves.extend(groups.into_iter().map(|Group { wave, .. }| wave));
        check(&imported.waves[first..], &numbers)?;
        imported.levels.extend(name.map(|name| (name, first..imported.waves.len())));
    }
    if imported.waves.is_empty() && !layout.is_export {
        return Err(Fault::new("no row below the headings holds a wave", "check that it was saved in full").into());
    }
    let lanes = layout.table.source.lanes.clone();
    Ok(ImportedWaves { lanes, new_enemies: enemies.added(), notes: notes.finish(layout), ..imported })
}

/// `numbers` are the rows of the file that the waves begin on.
fn check(waves: &[crate::waves::Wave], numbers: &[usize]) -> Result<(), Refusal> {
    let mut problems = Problems::default();
    crate::waves::validate(waves, &Path::default(), &mut problems);
    let faults = problems.errors().map(|problem| {
        let fault = Fault::new(&problem.message, &problem.remedy);
        match problem.path.0.first() {
            Some(&Segment::Index(wave)) => (fault.within(format_args!("row {}", numbers[wave])), None),
            _ => (fault, None),
        }
    });
    Refusal(faults.collect()).check()
}

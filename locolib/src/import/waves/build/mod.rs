//! The third step: waves from the rows.

mod cast;
mod gaps;
pub(super) mod levels;
mod notes;
mod rows;
mod settings;
mod sift;
mod timing;

use std::collections::HashMap;

use self::notes::Notes;
use super::enemies::Enemies;
use super::imported::ImportedWaves;
use super::map::layout::Layout;
use super::options::WaveOptions;
use super::refusal::Refusal;
use crate::import::Fault;
use crate::import::words::{plain, quoted};
use crate::problem::{Path, Problems, Segment};
use crate::waves::Wave;

pub(super) fn build(layout: &Layout, enemies: &mut Enemies, options: &WaveOptions) -> Result<ImportedWaves, Refusal> {
    layout.refusal.clone().check()?;
    let (mut imported, mut notes) = (ImportedWaves::default(), Notes::default());
    for (name, runs) in levels::wanted(layout, options)? {
        let lines = runs.into_iter().flat_map(|run| layout.table.lines_in(run));
        let mut groups = rows::read(layout, lines.clone(), enemies, options, &mut notes)?;
        timing::arrange(&mut groups, layout, options, &mut notes)?;
        timing::put_off(&mut groups, settings::lead_in(layout, lines)?);
        groups.retain(|group| layout.table.is_export || !group.is_empty());
        if let (Some(name), true) = (&name, groups.is_empty()) {
            let fault = Fault::new(format!("the level {} holds no wave", quoted(name)), "choose a level that does");
            return Err(fault.into());
        }
        let numbers: Vec<_> = groups.iter().map(|group| group.number).collect();
        // These take the groups' memory, and the first level's are not copied.
        let mut waves: Vec<_> = groups.into_iter().map(|group| group.wave).collect();
        waves.shrink_to_fit();
        check(&waves, &numbers)?;
        let first = imported.waves.len();
        imported.levels.extend(name.map(|name| (name, first..first + waves.len())));
        if first == 0 { imported.waves = waves } else { imported.waves.append(&mut waves) }
    }
    if imported.waves.is_empty() && !layout.table.is_export {
        return Err(Fault::new("no row below the headings holds a wave", "check that it was saved in full").into());
    }
    if !layout.table.is_export {
        spell_alike(imported.waves.iter_mut().flat_map(|wave| &mut wave.lanes));
    }
    layout.left_over.clone().check()?;
    let rules = settings::rules(layout)?;
    Ok(ImportedWaves { rules, new_enemies: enemies.added(), notes: notes.finish(layout), ..imported })
}

/// `North` and `north` are one lane, which keeps its first spelling.
fn spell_alike<'a>(lanes: impl Iterator<Item = &'a mut String>) {
    let mut spellings = HashMap::new();
    for lane in lanes {
        let folded = plain(lane).trim_end_matches('.').to_lowercase();
        let first = spellings.entry(folded).or_insert_with(|| lane.clone());
        lane.clone_from(first);
    }
}

/// `numbers` are the rows of the file that the waves begin on.
fn check(waves: &[Wave], numbers: &[usize]) -> Result<(), Refusal> {
    let (mut problems, mut refusal) = (Problems::default(), Refusal::default());
    crate::waves::validate(waves, &Path::default(), &mut problems);
    for problem in problems.errors() {
        let fault = Fault::new(&problem.message, &problem.remedy);
        refusal.add(match problem.path.0.first() {
            Some(&Segment::Index(wave)) => fault.within(format_args!("row {}", numbers[wave])),
            _ => fault,
        });
    }
    refusal.check()
}

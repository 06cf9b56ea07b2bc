//! Picks among the levels of a table that holds several.

use std::ops::Range;

use indexmap::IndexMap;

use super::sift;
use crate::import::Fault;
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::Line;
use crate::import::waves::refusal::Refusal;
use crate::import::words::{key, listed, quoted};

/// Runs of a table's lines.
type Runs = Vec<Range<usize>>;

/// The rows to import, with the name of their level if each level becomes a mission.
pub(super) fn wanted(layout: &Layout, options: &WaveOptions) -> Result<Vec<(Option<String>, Runs)>, Refusal> {
    let mut levels = all(layout);
    let named = |name: &str| levels.get_index_of(name).or_else(|| levels.keys().position(|own| key(own) == key(name)));
    let names = || listed(levels.keys().map(|name| quoted(name)));
    let chosen = match (&options.level, options.mission.as_deref().and_then(named)) {
        (Some(level), _) => {
            let remedy = if layout.has(&Meaning::Mission) {
                format!("use {}", names())
            } else {
                "map the column of levels to `mission`".into()
            };
            named(level).ok_or_else(|| Fault::new(format!("there is no level {}", quoted(level)), remedy))?
        }
        _ if levels.len() < 2 => return Ok(vec![(None, std::iter::once(0..usize::MAX).collect())]),
        _ if options.all_levels => return Ok(levels.into_iter().map(|(name, lines)| (Some(name), lines)).collect()),
        (_, Some(index)) => index,
        _ => {
            let fault = Fault::new(format!("it holds the levels {}", names()), "choose a level, or import all levels");
            return Err(Refusal::doubt(fault, [Choice::AllLevels]));
        }
    };
    Ok(vec![(None, std::mem::take(&mut levels[chosen]))])
}

/// The rows of each level. A row that names none belongs to the one above.
pub(in crate::import::waves) fn all(layout: &Layout) -> IndexMap<String, Runs> {
    let columns: Vec<_> = layout.with(&Meaning::Mission).collect();
    let (mut levels, mut names) = (IndexMap::<String, Runs>::new(), vec![""; columns.len()]);
    let mut spellings = std::collections::HashMap::new();
    for (place, line) in layout.table.lines().take_while(|_| !columns.is_empty()).enumerate() {
        // A comment or repeated headings begin no level.
        let is_remark = sift::is_comment(layout, line.cells)
            || columns.iter().any(|column| line.cells.get(column.index) == column.heading);
        for (name, column) in names.iter_mut().zip(&columns).filter(|_| !is_remark) {
            *name = Some(line.cells.get(column.index)).filter(|own| !own.is_empty()).unwrap_or(name);
        }
        let name = names.join("_");
        let runs = levels.entry(spellings.entry(name.to_lowercase()).or_insert(name).clone()).or_default();
        let start = runs.pop_if(|run| run.end == place).map_or(place, |run| run.start);
        runs.push(start..place + 1);
    }
    let holds_data = |line: Line| {
        layout.table.source.is_json
            || !sift::is_comment(layout, line.cells)
                && line.cells.filled().skip(1).any(|(_, text)| is_numeric(text) || text.contains(char::is_numeric))
    };
    levels.retain(|name, runs| {
        runs.iter().any(|run| layout.table.lines_in(run.clone()).any(holds_data)) && key(name) != "total"
    });
    levels
}

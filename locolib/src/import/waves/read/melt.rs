//! Puts below each other what a sheet has side by side: a column or a block for each lane, group, wave or difficulty.

use super::label::Kind;
use super::rewrite::Rewrite;
use super::table::{Column, Table};
use crate::import::Fault;
use crate::import::waves::cells::nested::is_nested;
use crate::import::waves::cells::numbers::Numbers;
use crate::import::waves::cells::values::{flag, is_nothing, lists_counts};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::{Hint, wave_number};
use crate::import::waves::meaning::Meaning::{Count, Enemy};
use crate::import::waves::options::WaveOptions;
use crate::import::words::{is_one_of, key};

/// Columns that stand side by side and hold the same things.
struct Blocks {
    kind: Kind,
    /// The heading of each, and where its cells are in a row.
    blocks: Vec<(String, Vec<usize>)>,
    /// What the columns of each hold.
    columns: Vec<Column>,
}

pub(super) fn melt<'a>(table: Table<'a>, enemies: &Enemies, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let is_typed = !table.source.is_json && !table.is_export && table.headings.is_some();
    let found = is_typed.then(|| under_headings(&table).or_else(|| of_one_column(&table, enemies, options)));
    let Some(Blocks { kind, blocks, columns: contents }) = found.flatten() else { return Ok(table) };
    // The new columns take the places of the first of the old: a block's heading, and then its contents.
    let places: Vec<usize> = blocks.iter().flat_map(|block| block.1.clone()).collect();
    let mut columns = table.columns.clone();
    columns.retain(|column| !places.contains(&column.index));
    // A boss beside the lanes comes once.
    let beside: Vec<_> = columns.iter().map(|column| (column.index, column.words.has("boss"))).collect();
    let blocks: Vec<_> =
        blocks.iter().map(|(heading, own)| (heading, wave_number(heading).unwrap_or(heading), own)).collect();
    // The rows of a wave or of a level stay together.
    let together = if matches!(kind, Kind::Waves | Kind::Difficulties) { 1 } else { blocks.len() };
    let mut rewrite = Rewrite::new();
    for (blocks, line) in blocks.chunks(together).flat_map(|blocks| table.lines().map(move |line| (blocks, line))) {
        let kept = |is_first: bool| {
            beside.iter().filter(move |own| is_first || !own.1).map(move |own| (own.0, line.cells.raw(own.0)))
        };
        let cells = |own: &[usize]| Vec::from_iter(own.iter().map(|&column| line.cells.get(column)));
        let is_filled = |(heading, _, own): &&(&String, &str, &Vec<usize>)| {
            cells(own).iter().any(|text| !is_nothing(text) && text != heading)
        };
        let mut filled = blocks.iter().filter(is_filled).peekable();
        // The next rows may share the time or the label of an empty one.
        if filled.peek().is_none() && kind != Kind::Waves {
            let level = (kind == Kind::Difficulties).then_some((places[0], blocks[0].1));
            rewrite.push_cells(line, kept(true).chain(level))?;
        }
        for (count, &(_, label, own)) in filled.enumerate() {
            let new = places.iter().copied().zip([label].into_iter().chain(cells(own)));
            rewrite.push_cells(line, kept(count == 0).chain(new))?;
        }
    }
    let new = [kind.column("heading")].into_iter().chain(contents);
    columns.extend(new.zip(places).map(|(column, index)| Column {
        index,
        may_be_blank: true,
        over: String::new(),
        ..column
    }));
    columns.sort_by_key(|column| column.index);
    Ok(rewrite.into_table(table, columns))
}

/// Blocks such as `Enemy, Count` under `North`, and the same under `South`.
fn under_headings(table: &Table) -> Option<Blocks> {
    // `North Count` is `Count` under `North`.
    let parted = |column: &Column| match column.heading.rsplit_once([' ', '_']) {
        Some((over, rest))
            if column.over.is_empty()
                && Kind::of(over) == Kind::Lanes
                && Kind::of(&column.heading) == Kind::Unknown =>
        {
            Column { over: over.into(), ..Column::new(column.index, rest) }
        }
        _ => column.clone(),
    };
    let columns: Vec<_> = table.columns.iter().map(parted).collect();
    let headed = columns.chunk_by(|a, b| a.over == b.over).filter(|block| !block[0].over.is_empty());
    let keys = |block: &[Column]| Vec::from_iter(block.iter().map(|column| key(&column.heading)));
    // What follows the last block is under its heading too.
    let is_repeated = |first: &&[Column]| headed.clone().filter(|own| keys(own).starts_with(&keys(first))).count() > 1;
    let first = headed.clone().filter(is_repeated).max_by_key(|first| first.len())?;
    let alike = headed.filter(|block| keys(block).starts_with(&keys(first)));
    let block = |own: &[Column]| (own[0].over.clone(), own[..first.len()].iter().map(|column| column.index).collect());
    let has_names = columns.iter().any(|column| matches!(column.words.hint, Hint::Sure(Enemy) | Hint::Type));
    let counts = |own: &Column| own.words.hint == Hint::Sure(Count) || Kind::of(&own.heading) != Kind::Unknown;
    let kind = match Kind::of(&first[0].over) {
        Kind::Unknown | Kind::Difficulties if !has_names && first.iter().any(counts) => Kind::Enemies,
        kind => kind,
    };
    Some(Blocks { kind, blocks: alike.map(block).collect(), columns: first.to_vec() })
}

/// Two or more columns of one kind, that hold enemies or counts.
fn of_one_column(table: &Table, enemies: &Enemies, options: &WaveOptions) -> Option<Blocks> {
    let is_free = |column: &&Column| {
        column.chosen(options).is_none() && !column.heading.is_empty() && enemies.find(&column.heading).is_none()
    };
    let of_kind = |kind| table.columns.iter().filter(is_free).filter(move |column| Kind::of(&column.heading) == kind);
    let has_names = table.meaning(&Enemy, options).is_some_and(|names| !names.words.has("boss"))
        || table.columns.iter().any(|column| column.words.hint == Hint::Type);
    let holds = |column: &Column, test: &dyn Fn(&str) -> bool| {
        let values = column.values.iter().filter(|value| !is_nothing(value) && **value != column.heading);
        values.clone().filter(|value| test(value)).count() * 2 >= values.count()
    };
    let is_count = |text: &str| Numbers::default().counts(text).is_ok() && !is_nested(text);
    let is_word = |text: &str| text.starts_with(char::is_alphabetic) && flag(text).is_err();
    let is_enemies = |text: &str| lists_counts(text) || enemies.find(text).is_some();
    [Kind::Lanes, Kind::Groups, Kind::Waves, Kind::Difficulties, Kind::Unknown].into_iter().find_map(|kind| {
        let of_enemies = of_kind(kind).filter(|column| match kind {
            _ if has_names => false,
            Kind::Unknown => column.words.hint == Hint::Unknown && column.mostly(is_enemies),
            _ => holds(column, &|text| is_word(text) || lists_counts(text)),
        });
        // With no column of names, `Normal` and `Hard` may be enemies.
        let may_count = table.meaning(&Count, options).is_none()
            && match kind {
                Kind::Lanes => true,
                Kind::Waves => has_names,
                Kind::Difficulties => has_names || of_kind(kind).all(|column| column.always(|count| count != "0")),
                _ => false,
            };
        let of_counts = of_kind(kind).filter(|column| may_count && holds(column, &is_count));
        let is_enough = |columns: &[&Column]| {
            let is_position = columns.iter().all(|column| is_one_of(&column.words.name, "top left"));
            columns.iter().filter(|column| !column.values.is_empty()).count() > 1 && !is_position
        };
        let found = [("enemy", Vec::from_iter(of_enemies)), ("count", Vec::from_iter(of_counts))];
        let (content, columns) = found.into_iter().find(|own| is_enough(&own.1))?;
        let blocks = columns.into_iter().map(|column| (column.heading.clone(), vec![column.index])).collect();
        Some(Blocks { kind, blocks, columns: vec![Column::new(0, content)] })
    })
}

//! Turns the lists of levels, waves and enemies that cells hold into rows, and their fields into columns.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::rewrite::Rewrite;
use super::spread::Spread;
use super::table::{Column, Line, Listed, Origin, Table};
use crate::import::Fault;
use crate::import::waves::cells::nested::{Member, is_nested, members};
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::{counted, handle, is_nothing, items, lists_counts, parts};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::{Heading, Hint};
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::WaveOptions;
use crate::import::words::quoted;

/// The most lists that an enemy may lie in.
const MAX_DEPTH: usize = 8;

/// One item of a list, as cells.
pub(super) type Item<'a> = Vec<(Origin, Cow<'a, str>, Cow<'a, str>)>;

pub(super) fn unfold<'a>(mut table: Table<'a>, enemies: &Enemies, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    for depth in 0..=MAX_DEPTH {
        let is_list = |column: &&Column| {
            let is_named = column.chosen(options).map(|meaning| *meaning == Meaning::Enemy);
            column.depth == depth && holds_rows(column, is_named, &table, enemies)
        };
        let spread = Spread::find(&table, depth, options).filter(|_| depth >= table.top());
        let is_spread =
            |column: &Column| spread.iter().flat_map(|own| &own.columns).any(|own| own.index == column.index);
        let others = table.columns.iter().filter(|column| !is_spread(column)).filter(is_list);
        let mut lists: Vec<Column> = spread.iter().map(|own| &own.list).chain(others).cloned().collect();
        // What a level lists beside its waves has fields of its own, which would be taken for theirs.
        let is_waves = |list: &Column| Listed::by(&list.words) == Listed::Waves;
        if spread.is_none() && lists.iter().any(is_waves) {
            lists.retain(|list| is_waves(list) || list.chosen(options).is_some());
        }
        if lists.is_empty() {
            return Ok(table);
        }
        table = unfold_once(table, &lists, spread.as_ref(), depth)?;
    }
    Err(Fault::new(format!("its lists are more than {MAX_DEPTH} deep"), "flatten some of them"))
}

fn holds_rows(column: &Column, chosen: Option<bool>, table: &Table, enemies: &Enemies) -> bool {
    let is_root = table.source.is_json && column.depth == 0 && column.index == 0;
    let names_enemies = column.words.hint == Hint::Sure(Meaning::Enemy);
    if table.is_export {
        return is_root || column.origin == Origin::Field && names_enemies && column.words.name != "enemy";
    }
    let is_list = |text: &String| is_nested(text) && enemies.exactly(text).is_none() && handle(text).is_none();
    let Some(first) =
        column.values.iter().find(|text| is_list(text) && !is_nothing(&text.replace(char::is_whitespace, "")))
    else {
        // Beside one count, `rat|bat` is a list to draw from, and no name.
        let is_total = |own: &Column| match own.words.hint {
            Hint::Maybe(Meaning::Count) => !own.words.has("total") && own.index > 0 && !column.mostly(lists_counts),
            ref hint => matches!(hint, Hint::Sure(Meaning::Count) | Hint::Maybe(Meaning::Budget)),
        };
        let has_total = column.depth <= table.top() && table.columns.iter().any(is_total);
        let is_pool = |text: &str| has_total && text.contains(['|', ';', ',', '+']) && enemies.find(text).is_none();
        let is_listed = |text: &String| !is_nested(text) && is_pool(text) || has_parts(text);
        return is_root || chosen.unwrap_or(names_enemies) && column.values.iter().any(is_listed);
    };
    let is_only_list = || {
        let is_rival = |own: &Column| {
            matches!(own.words.hint, Hint::Sure(Meaning::Enemy | Meaning::Count) | Hint::Type)
                || own.values.iter().any(is_list)
        };
        lists_objects(first) && !table.columns.iter().any(|own| own.index != column.index && is_rival(own))
    };
    // With a type and a time, it may be how its wave ends.
    let is_one_object = first.rfind('{') == Some(0);
    // The sample of a long list is cut short, so its words are looked at rather than parsed.
    let tells_of_enemies = || {
        let words = first.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).take(60);
        let hints: Vec<_> = words.map(|word| (Heading::new(word).hint, enemies.find(word).is_some())).collect();
        let has = |wanted: &[Hint]| hints.iter().any(|(hint, _)| wanted.contains(hint));
        has(&[Hint::Sure(Meaning::Enemy)])
            || hints.iter().any(|&(_, is_enemy)| is_enemy)
            || has(&[Hint::Type, Hint::Name]) && has(&[Hint::Sure(Meaning::Count)])
            || has(&[Hint::Type]) && has(&[Hint::Sure(Meaning::Time), Hint::Maybe(Meaning::Delay)]) && !is_one_object
            || has(&[Hint::Type]) && (column.words.has("boss bosses") || is_only_list())
    };
    let is_other = matches!(column.words.hint, Hint::Stat | Hint::Sure(Meaning::Properties | Meaning::Count));
    let fields_beside = table.columns.iter().filter(|own| own.list == column.list && own.origin == Origin::Field);
    chosen.unwrap_or_else(|| {
        is_root
            || column.origin == Origin::Item
            || lists_objects(first) && fields_beside.count() == 1
            || Listed::by(&column.words) != Listed::Unknown
            || !is_other && tells_of_enemies()
    })
}

fn lists_objects(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

/// Whether it is like `rat:10:60 + bat:5:120`.
fn has_parts(text: &str) -> bool {
    items(text).iter().any(|item| item.split(':').skip(1).filter(|part| is_numeric(part)).count() > 1)
}

pub(super) fn position<'a>(place: usize) -> (Origin, Cow<'a, str>, Cow<'a, str>) {
    (Origin::Position, "index".into(), (place + 1).to_string().into())
}

/// A `spread` is the first of `lists`.
fn unfold_once<'a>(
    table: Table<'a>,
    lists: &[Column],
    spread: Option<&Spread>,
    depth: usize,
) -> Result<Table<'a>, Fault> {
    let is_root = table.source.is_json && depth == 0;
    let unfolded = || lists.iter().chain(spread.into_iter().flat_map(|own| &own.columns));
    let stays = |column: &&Column| unfolded().all(|list| list.index != column.index);
    let mut columns: Vec<_> = table.columns.iter().filter(stays).cloned().collect();
    let first_new = table.columns.last().map_or(0, |last| last.index + 1);
    let mut added: IndexMap<(usize, Origin, String), ()> = IndexMap::new();
    let (mut rewrite, mut records) = (Rewrite::new(), Records::default());
    // A leader with a pace of its own keeps a row apart from the list of its escorts.
    let has = |meaning: Meaning| {
        columns.iter().any(|own| own.depth == depth && own.words.hint == Hint::Sure(meaning.clone()))
    };
    let is_group = [Meaning::Enemy, Meaning::Count, Meaning::Spacing].into_iter().all(has);
    for line in table.lines() {
        let mut found = Vec::new();
        for (index, list) in lists.iter().enumerate() {
            let items = match spread.filter(|_| index == 0) {
                Some(spread) => Ok(spread.items(line)),
                None => records.items_of(line.cells.get(list.index), list),
            };
            let in_cell = |fault: Fault| fault.within(format_args!("{}, column {}", table.place(line), list.label()));
            let items = items.map_err(|fault| if is_root { fault } else { in_cell(fault) })?;
            found.extend(items.into_iter().map(|item| (index, item)));
        }
        if (found.is_empty() || is_group) && !is_root {
            found.insert(0, (0, Item::new()));
        }
        for (place, (list, mut item)) in found.into_iter().enumerate() {
            let number = if is_root { place + 1 } else { line.number };
            let fresh = if place == 0 { line.fresh } else { depth + 1 };
            if lists.len() > 1 && !item.is_empty() {
                item.push((Origin::Field, "list".into(), lists[list].field().to_owned().into()));
            }
            let cell =
                |(origin, name, text): (_, Cow<str>, _)| (added.insert_full((list, origin, name.into()), ()).0, text);
            let mut cells: Vec<_> = item.into_iter().map(cell).collect();
            cells.sort_by_key(|&(index, _)| index);
            if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                let name = added.get_index(pair[0].0).map_or("", |((.., name), ())| name);
                return Err(Fault::new(format!("{} is given twice", quoted(name)), "remove one")
                    .within(format_args!("row {number}")));
            }
            let kept = columns.iter().map(|column| (column.index, line.cells.raw(column.index)));
            let new = cells.iter().map(|(index, text)| (first_new + index, &**text));
            rewrite.push_cells(Line { number, fresh, ..line }, kept.chain(new))?;
        }
    }
    columns.extend(added.into_keys().zip(first_new..).map(|((list, origin, name), index)| {
        let list = &lists[list];
        let heading = if is_root { name.clone() } else { format!("{}.{name}", list.heading) };
        let mut column = Column {
            heading,
            origin,
            depth: depth + 1,
            list: Some((list.index, listed(list))),
            ..Column::new(index, &name)
        };
        if origin != Origin::Field {
            column.words.hint = Hint::Unknown;
        }
        column
    }));
    Ok(rewrite.into_table(table, columns))
}

/// A list within a list of enemies holds enemies too.
fn listed(list: &Column) -> Listed {
    match list.origin {
        Origin::Item => list.listed().filter(|&listed| listed == Listed::Enemies).unwrap_or(Listed::Unknown),
        _ => Listed::by(&list.words),
    }
}

/// Tells objects with fields from maps. It remembers what each key says, as most keys come in every row.
#[derive(Default)]
struct Records(std::collections::HashMap<String, (Hint, Listed)>);

impl Records {
    fn items_of<'t>(&mut self, text: &'t str, list: &Column) -> Result<Vec<Item<'t>>, Fault> {
        if is_nothing(text) {
            return Ok(Vec::new());
        } else if !is_nested(text) {
            let cells = |item: &str| {
                let part = |part: &str| Member { name: None, text: part.trim().to_owned().into(), is_nested: false };
                match counted(item) {
                    Ok(Some((name, count))) => tuple(vec![part(&name), part(&count.to_string())]),
                    _ => tuple(item.split(':').map(part).collect()),
                }
            };
            return Ok(items(text)
                .iter()
                .enumerate()
                .map(|(place, item)| [vec![position(place)], cells(item)].concat())
                .collect());
        }
        let members = members(text)?;
        if self.is_record(&members) && !(list.depth == 0 && are_alike(&members))
            || is_tuple(&members) && listed(list) == Listed::Enemies
        {
            return Ok(vec![if is_tuple(&members) { tuple(members) } else { fields(members) }]);
        }
        // Such as `"$schema"` or `"_comment"`.
        let is_remark = |member: &Member| {
            member.name.as_ref().is_some_and(|name| name.starts_with(['$', '_', '/'])) && !is_numeric(&member.text)
        };
        let is_pair = |member: &Member| member.is_nested && parts(&member.text).len() == 2;
        let are_pairs = members.iter().all(is_pair);
        let item = |(place, mut member): (usize, Member<'t>)| {
            let label = member.name.take().map_or_else(|| position(place), |key| (Origin::Key, "key".into(), key));
            let is_count = (label.0 == Origin::Key || are_pairs) && listed(list) == Listed::Enemies;
            Ok([vec![label], self.cells_of(member, is_count)?].concat())
        };
        members.into_iter().filter(|member| !is_remark(member)).enumerate().map(item).collect()
    }

    /// `is_count` says that a list of numbers is about one enemy, rather than a list of enemies.
    fn cells_of<'t>(&mut self, item: Member<'t>, is_count: bool) -> Result<Item<'t>, Fault> {
        if let (true, Cow::Borrowed(text)) = (item.is_nested, &item.text) {
            let inner = members(text)?;
            let has_names = inner.first().is_some_and(|first| first.name.is_some());
            let is_wrapper = matches!(&inner[..], [only] if lists_objects(&only.text));
            if has_names && (is_wrapper || inner.iter().any(|member| !member.is_nested) || self.is_record(&inner)) {
                return Ok(fields(inner));
            } else if is_tuple(&inner) || is_count && inner.iter().all(|member| is_numeric(&member.text)) {
                return Ok(tuple(inner));
            } else if let [name @ Member { is_nested: false, name: None, .. }, value] = &inner[..]
                && value.is_nested
                && text.starts_with('(')
            {
                // An entry of an Unreal map whose values are structs.
                let own = fields(members(&value.text)?)
                    .into_iter()
                    .map(|(origin, name, text)| (origin, name.into_owned().into(), text.into_owned().into()));
                return Ok([(Origin::Field, "enemy".into(), name.text.clone())].into_iter().chain(own).collect());
            }
        }
        Ok(vec![(Origin::Item, "item".into(), item.text)])
    }

    /// Whether it names its enemy, holds a list of its own, or is mostly stats.
    fn is_record(&mut self, members: &[Member]) -> bool {
        let mut stats = 0;
        members.iter().any(|member| {
            let Some(name) = &member.name else { return false };
            if !self.0.contains_key(&**name) {
                let heading = Heading::new(name);
                // `enemy_1` and `waves_2` are keys of a map.
                let said = if name.contains(char::is_numeric) {
                    (Hint::Unknown, Listed::Unknown)
                } else {
                    (heading.hint.clone(), Listed::by(&heading))
                };
                self.0.insert(name.to_string(), said);
            }
            match &self.0[&**name] {
                (Hint::Type | Hint::Sure(Meaning::Count), _) if member.text.starts_with('[') => true,
                (_, listed) if member.is_nested => {
                    *listed != Listed::Unknown && (member.text.starts_with(['[', '(']) || name.ends_with('s'))
                }
                (Hint::Sure(Meaning::Enemy), _) => !is_numeric(&member.text),
                (Hint::Stat, _) => {
                    stats += 1;
                    stats > 1 && stats * 2 > members.len()
                }
                (hint, _) => matches!(hint, Hint::Type | Hint::Name | Hint::Sure(Meaning::Count)),
            }
        })
    }
}

/// Whether it has several members, and all begin with the same field.
fn are_alike(members: &[Member]) -> bool {
    let start = |member: &Member| member.text.split_once(':').map(|(start, _)| start.replace(char::is_whitespace, ""));
    members.len() > 2 && members.iter().all(|member| member.is_nested && start(member) == start(&members[0]))
}

fn fields(members: Vec<Member>) -> Item {
    members.into_iter().map(|member| (Origin::Field, member.name.unwrap_or_default(), member.text)).collect()
}

/// Whether it is one name with numbers, such as `("Seeker", 2)`.
fn is_tuple(members: &[Member]) -> bool {
    let names = members.iter().filter(|member| !is_numeric(&member.text)).count();
    members.len() > 1
        && names == 1
        && members.iter().all(|member| member.name.is_none() && (!member.is_nested || handle(&member.text).is_some()))
}

/// A single number beside a name is its count. What several are is for the mapping to say.
fn tuple(members: Vec<Member>) -> Item {
    let is_pair = members.len() == 2 && is_tuple(&members);
    let name = members.iter().position(|member| !is_numeric(&member.text));
    let cells = members.into_iter().enumerate().map(|(place, member)| match Some(place) == name {
        true => (Origin::Field, "enemy".into(), member.text),
        false if is_pair => (Origin::Field, "count".into(), member.text),
        false => (Origin::Part, (place + 1).to_string().into(), member.text),
    });
    cells.collect()
}

//! Finds the columns that count the enemies that others name.

use super::evidence::{by_wave, firsts, varies_within_a_wave};
use super::layout::{Layout, Mapped};
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::lists_counts;
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning::*;
use crate::import::waves::read::table::{Column, Origin};
use crate::import::words::{is_one_of, key};

/// `Number` above 1, 2, 3 counts waves, not enemies.
pub(super) fn row_numbers(layout: &mut Layout) {
    let is_in_order = |column: &Mapped| {
        let numbers = firsts(layout, column);
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    };
    let is_number = |column: &Mapped| column.is_open() && is_one_of(&column.words.name, "number num no n nr");
    for index in
        layout.find(|column| is_number(column) && is_in_order(column) && column.numbers().first() <= Some(&1.0))
    {
        layout.set(index, Ignore);
    }
}

/// `Enemies` above numbers is a count, unless another column is: then they are ids.
pub(super) fn totals(layout: &mut Layout, enemies: &Enemies) {
    let is_plain = |column: &Mapped| column.may_mean(Count) && column.words.counted().is_none();
    let has_counts = layout.has(&Count) || layout.columns.iter().any(is_plain);
    let has_wide = layout.columns.iter().any(|column| column.is_wide());
    let is_alone = layout.with(&Enemy).count() == 1;
    for column in layout.columns.iter_mut().filter(|column| column.is_taken_for(&Enemy)) {
        let is_id = column.words.has("id type kind class name")
            || column.words.name.ends_with("id")
            || column.words.name.ends_with("type")
            || column.holds_ids() && !column.words.name.ends_with('s');
        if !is_id
            && (has_wide || !has_counts)
            && column.mostly(|value| is_numeric(value) && enemies.exactly(value).is_none())
        {
            // `zombie` and `enemy_2` may be names.
            let is_total =
                is_one_of(&column.words.name, "enemies ennemies monsters mobs units spawns creeps enemiestospawn")
                    || is_alone && column.words.name == "enemy";
            column.meaning = is_total.then_some(Count);
        }
    }
}

/// To miss the column of counts would make one enemy of each row.
pub(super) fn counts(layout: &mut Layout) {
    for names in layout.find(|column| column.means(&Enemy)) {
        let (list, index) = (layout.columns[names].list, layout.columns[names].index);
        let beside =
            |layout: &Layout, test: &dyn Fn(&Mapped) -> bool| layout.find(|column| column.list == list && test(column));
        if layout.table.headings.is_none() {
            let times = beside(layout, &|column| column.is_open() && column.index < index && column.mostly(is_numeric));
            let counts =
                beside(layout, &|column| column.is_open() && column.index == index + 1 && column.holds_counts());
            // Beside a side, the columns are those of pasted cells.
            let are_waits = |&index: &usize| {
                let times = layout.columns[index].numbers();
                let falls = times.windows(2).filter(|two| two[1] < two[0]).count();
                !layout.has(&Side) && times.len() > 3 && falls > 0 && falls * 8 >= times.len()
            };
            let are_waits = times.iter().any(are_waits);
            for count in counts {
                let mut readings = [Count, Lane];
                readings.rotate_left(usize::from(layout.columns[count].numbers().contains(&0.0)));
                match are_waits {
                    true => layout.doubt(count, "it may count the enemies, or number their lanes", &readings),
                    false => layout.set(count, Count),
                }
            }
            match times[..] {
                [] => {}
                [only] if are_waits => {
                    layout.doubt(only, "its numbers rise and fall, so they may be no times", &[Gap, Time, Ignore]);
                }
                [only] => layout.set(only, Time),
                [.., last] if !layout.has(&Time) => layout.doubt(last, "it may be the time", &[Time, Ignore]),
                _ => {}
            }
        }
        let is_range_end = |column: &Mapped, end| column.words.has(end) || key(column.field()) == end;
        let ends = ["min", "max"].map(|end| {
            let is_bare = |column: &Mapped| !column.is_chosen && key(column.field()) == end;
            beside(layout, &|column| (column.may_mean(Count) || is_bare(column)) && is_range_end(column, end))
        });
        if let [[least], [most]] = ends.each_ref().map(Vec::as_slice)
            && beside(layout, &|column| column.means(&Count)).is_empty()
        {
            layout.set(*least, Count);
            layout.set(*most, UpTo);
        }
        // The values of a map of enemies are their counts, or else their weights.
        for values in
            beside(layout, &|column| column.is_open() && column.origin == Origin::Item && column.mostly(is_numeric))
        {
            let column = &layout.columns[values];
            let are_shares = column.numbers().iter().any(|number| number.fract() != 0.0)
                || ["weight", "chance"].iter().any(|word| column.heading.to_lowercase().contains(word));
            layout.set(values, if are_shares { Weight } else { Count });
        }
        for index in beside(layout, &|column| are_shares(layout, column)) {
            match layout.columns[index].meaning.clone() {
                None if layout.columns[index].may_mean(Chance) || layout.columns[index].may_mean(Weight) => {
                    layout.set(index, Weight);
                }
                own => layout.doubt(
                    index,
                    "its numbers add up as the shares of a pool do",
                    &[Weight, own.unwrap_or(Ignore)],
                ),
            }
        }
        let is_counted = !beside(layout, &|column| column.means(&Count) || column.means(&Weight)).is_empty();
        if is_counted || layout.columns[names].has_own_counts() && layout.columns[names].words.name.ends_with('s') {
            continue;
        }
        // In the first column, these number the rows.
        let likely = beside(layout, &|column| {
            let is_named =
                column.may_mean(Count) || column.is_open() && (column.heading == "#" || column.words.name == "value");
            is_named && column.index > 0 && column.holds_counts()
        });
        let weights = beside(layout, &|column| column.may_mean(Weight) || column.may_mean(Chance));
        // A list that names the same enemy again and again has an item for each.
        let Column { values, depth, .. } = &*layout.columns[names];
        let again = values.windows(2).filter(|two| two[0] == two[1]).count();
        let is_one_each = *depth > layout.table.top() && again * 3 > values.len() * 2;
        let mut unknown = beside(layout, &|column| {
            let may_be = column.origin == Origin::Part || !is_one_each;
            may_be && column.is_unknown_count() && !column.mostly(|count| count == "0")
        });
        // Somewhere a boss comes alone.
        unknown.sort_by_key(|&index| !layout.columns[index].values.iter().any(|value| value == "1"));
        // An enemy with a place of its own is one enemy.
        let is_placed = !beside(layout, &|column| is_one_of(&column.words.name, "x pos position tile cell")).is_empty();
        match (&likely[..], weights.first(), unknown.first()) {
            (&[only], ..) if !layout.columns[only].words.has("max min maximum minimum") => layout.set(only, Count),
            (&[first, ..], ..) => layout.doubt(first, "it may hold the counts", &[Count, Ignore]),
            (_, Some(&weight), _) if layout.columns[weight].may_mean(Weight) || layout.has(&Count) => {
                layout.set(weight, Weight);
            }
            (.., Some(&unknown)) if !layout.has(&Count) && !layout.columns[names].always(lists_counts) => {
                let readings = if is_placed { [Ignore, Count] } else { [Count, Ignore] };
                layout.doubt(unknown, "no column is known to hold the counts, and this one may", &readings);
            }
            _ => {}
        }
    }
    // Beside the weights, a plain list of the same enemies says nothing more.
    let weighted = |name: &String| {
        layout
            .with(&Weight)
            .any(|own| layout.with(&Enemy).any(|names| names.list == own.list && names.values.contains(name)))
    };
    for index in
        layout.find(|own| own.is_taken_for(&Enemy) && own.origin == Origin::Item && own.values.iter().all(weighted))
    {
        layout.doubt(index, "it may only repeat the enemies that have weights", &[Ignore, Enemy]);
    }
    pools(layout);
}

/// Whether its numbers come to 1 in every wave, or to 100.
fn are_shares(layout: &Layout, column: &Mapped) -> bool {
    let is_time = matches!(&column.words.hint, Hint::Maybe(meaning) if meaning.is_seconds());
    let may_be = column.is_open() && !is_time && !column.words.is_harmless() || column.is_taken_for(&Count);
    if !may_be {
        return false;
    }
    let waves = by_wave(layout, column);
    let add_up = |whole: f64| waves.iter().all(|wave| (wave.iter().sum::<f64>() / whole - 1.0).abs() < 0.02);
    let is_enough = waves.len() > 1 || column.may_mean(Chance);
    is_enough && waves.iter().any(|wave| wave.len() > 1) && (add_up(100.0) || add_up(1.0) && !column.holds_counts())
}

/// A formation has rows of so many, and a crowd has a limit.
pub(super) fn factors(layout: &mut Layout) {
    let is_cap = |column: &Mapped| {
        (column.may_mean(Cap) || column.is_open() && is_one_of(&column.words.name, "max cap")) && column.holds_counts()
    };
    if let Some(&index) = layout.find(is_cap).last().filter(|_| !layout.has(&Cap) && !layout.has(&TotalCap)) {
        let own = if layout.columns[index].depth < layout.table.top() { TotalCap } else { Cap };
        let total = if layout.has(&Enemy) { Budget } else { CountOf("enemy".into()) };
        let has_end = layout.has_times() || layout.columns.iter().any(|column| column.may_mean(Duration));
        let readings = if has_end || layout.is_counted() { [own, total, Ignore] } else { [total, own, Ignore] };
        layout.doubt(index, "it may be the most enemies alive at once, or how many come", &readings);
    }
    if let Some(&index) = layout.find(|column| column.may_mean(Factor) && column.holds_counts()).first() {
        layout.doubt(index, "it may multiply the counts", &[Factor, Ignore]);
    }
}

/// A count beside a list of enemies that have none of their own is spent on them.
fn pools(layout: &mut Layout) {
    let depth = layout.enemy_depth().unwrap_or(0);
    let is_outer_count = |column: &Mapped| {
        column.depth < depth
            && !column.is_chosen
            && (column.means(&Count)
                || column.may_mean(Count)
                    && column.holds_counts()
                    && !column.words.has("boss waves level levels")
                    && (column.words.has("enemy enemies") || !column.words.has("number num no n nr")))
    };
    let has_partner = |column: &Mapped| layout.with(&Enemy).any(|names| names.list == column.list);
    let is_total = |column: &Mapped| {
        let is_count = column.is_taken_for(&Count) || column.may_mean(Count) && column.holds_counts();
        is_count && column.depth == depth && layout.has(&Wave) && !varies_within_a_wave(layout, column)
    };
    let is_mix = |own: &Mapped| {
        (own.means(&Weight) || own.may_mean(Weight)) && by_wave(layout, own).iter().any(|wave| wave.len() > 1)
    };
    if depth == 0
        && !layout.has(&Budget)
        && layout.columns.iter().any(is_mix)
        && let Some(&total) = layout.find(is_total).first()
    {
        return layout.doubt(total, "it may be how many enemies of its wave are drawn", &[Budget, Count, Ignore]);
    }
    let outer = layout.find(|column| is_outer_count(column) && !has_partner(column));
    if outer.is_empty()
        && layout.has(&Weight)
        && !layout.has(&Budget)
        && !layout.columns.iter().any(|column| column.may_mean(Budget))
        && let Some(&only) = layout.find(|column| column.depth < depth && column.is_unknown_count()).first()
    {
        return layout.doubt(only, "it may be how many enemies are drawn", &[Budget, Ignore]);
    }
    let budget = layout.find(|column| column.may_mean(Budget) || column.means(&Budget));
    let Some(&total) =
        budget.first().or(outer.iter().find(|&&index| layout.columns[index].means(&Count))).or(outer.first())
    else {
        return;
    };
    // Counts in another list than the pool's are of enemies that come as well.
    let is_of_pool = |column: &Mapped| layout.with(&Weight).all(|weights| weights.list == column.list);
    let inner = layout.find(|own| own.depth == depth && own.means(&Count) && is_of_pool(own)).first().copied();
    if let Some(inner) = inner {
        let shares = &layout.columns[inner];
        if shares.origin == Origin::Item && !shares.is_chosen && !adds_up(layout, inner, total) {
            layout.set(inner, Weight);
        } else {
            for index in outer {
                layout.columns[index].meaning = adds_up(layout, inner, index).then_some(Ignore);
            }
            return;
        }
    }
    let is_one = layout.table.lines().all(|line| line.fresh < depth);
    if layout.has(&Weight) || !budget.is_empty() || is_one {
        layout.set(total, Budget);
    } else {
        layout.doubt(
            total,
            "it may be the total that is drawn from the list of enemies, or the count of each",
            &[Budget, Count, Ignore],
        );
    }
}

/// Whether the `parts` of each list come to its `total`.
fn adds_up(layout: &Layout, parts: usize, total: usize) -> bool {
    let (parts, total) = (&layout.columns[parts], &layout.columns[total]);
    let mut left = 0.0;
    for line in layout.table.lines() {
        let number = |column: &Mapped| line.cells.get(column.index).parse::<f64>().unwrap_or(0.0);
        if line.fresh <= total.depth && std::mem::replace(&mut left, number(total)) != 0.0 {
            return false;
        }
        left -= number(parts);
    }
    left == 0.0
}

/// Gives each column of names its column of counts: the one in the same place among those of its list.
pub(super) fn pair(layout: &mut Layout) {
    let mut spare = layout.find(|column| column.means(&Count));
    for names in layout.find(|column| column.means(&Enemy)) {
        let column = &layout.columns[names];
        let is_boss =
            column.words.has("boss miniboss elite") && layout.with(&Enemy).count() > layout.with(&Count).count();
        let fits = |count: &Mapped| {
            count.list == column.list
                && (count.origin != Origin::Item || matches!(column.origin, Origin::Key | Origin::Position))
        };
        let own = spare.iter().position(|&count| fits(&layout.columns[count])).filter(|_| !is_boss);
        let outer = || {
            spare
                .iter()
                .copied()
                .find(|&count| layout.columns[count].depth < column.depth && layout.columns[count].is_chosen)
        };
        let count = match own {
            Some(place) => Some(spare.remove(place)),
            None => outer(),
        };
        let rival =
            layout.pairs.iter().find(|&&(other, count)| count.is_some() && layout.columns[other].list == column.list);
        match rival.filter(|_| count.is_none() && !is_boss && !column.is_chosen) {
            Some(&(other, _)) => {
                let why =
                    format!("it and {} both name enemies, and only one has counts", layout.columns[other].label());
                layout.doubt(names, &why, &[Ignore, Enemy]);
            }
            None => layout.pairs.push((names, count)),
        }
    }
    for count in spare {
        if layout.pairs.iter().all(|pair| pair.1 != Some(count)) && !layout.table.is_export {
            layout.doubt(count, "it counts enemies that no column of its own names", &[Ignore]);
        }
    }
}

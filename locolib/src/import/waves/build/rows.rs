//! Reads each row, and joins those whose enemies arrive together.

use std::collections::HashMap;

use super::group::Group;
use super::notes::Notes;
use super::settings::Settings;
use super::sift::{self, Kind};
use crate::Named;
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::cells::values::{counted, handle, is_nothing, items};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::Hint;
use crate::import::waves::map::layout::{Layout, Mapped};
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::{Line, Origin};
use crate::import::waves::refusal::Refusal;
use crate::import::words::quoted;
use crate::import::{Fault, ImportError};
use crate::waves::{After, Spawn, Wave, WaveSide};

pub(super) fn read(
    layout: &Layout,
    lines: &[Line],
    enemies: &mut Enemies,
    options: &WaveOptions,
    notes: &mut Notes,
) -> Result<Vec<Group>, Refusal> {
    let mut reader = Reader::new(layout, lines, enemies, options, notes);
    let mut refusal = Refusal::default();
    for &line in lines {
        if let Err(faults) = reader.line(line) {
            // One doubt is enough for all the rows that raise it.
            let is_new = |(fault, choice): &(Fault, Option<Choice>)| {
                choice.is_none() || refusal.0.iter().all(|(other, _)| other.message != fault.message)
            };
            let faults: Vec<_> = faults.within(layout.table.place(line)).0.into_iter().filter(is_new).collect();
            refusal.0.extend(faults);
            reader.faults += 1;
            if reader.faults == ImportError::MAX_FAULTS {
                break;
            }
        }
    }
    refusal.check()?;
    reader.finish()
}

struct Reader<'a, 'e> {
    layout: &'a Layout<'a>,
    enemies: &'a mut Enemies<'e>,
    notes: &'a mut Notes,
    settings: Settings,
    /// The columns that tell when, where and how a row comes, from the outer lists to the inner.
    columns: Vec<&'a Mapped<'a>>,
    /// The column of times that every row must fill.
    time: Option<&'a Mapped<'a>>,
    /// Whether the enemies that rows name are those of a pool.
    is_pooled: bool,
    groups: Vec<Group>,
    /// The group that the row above belongs to, and the label of that row.
    last: Option<usize>,
    label: String,
    /// Where rows may come in any order: the group that each time and side has so far.
    by_moment: HashMap<(u64, Option<WaveSide>), usize>,
    faults: usize,
}

impl<'a, 'e> Reader<'a, 'e> {
    fn new(
        layout: &'a Layout<'a>,
        lines: &[Line],
        enemies: &'a mut Enemies<'e>,
        options: &WaveOptions,
        notes: &'a mut Notes,
    ) -> Self {
        use Meaning::*;
        let of = |test: fn(&Meaning) -> bool| {
            layout.columns.iter().filter(move |column| column.meaning.as_ref().is_some_and(test))
        };
        let numeric = of(|meaning| {
            meaning.is_seconds() || matches!(meaning, Count | CountOf(_) | Chance | Growth | Strength | Budget)
        });
        let cells = numeric.flat_map(|column| lines.iter().map(|line| line.cells.get(column.index)));
        let shown = || { cells }.find_map(|text| Numbers::decimal_mark(text).filter(|_| is_numeric(text)));
        let decimal = if layout.table.source.is_json { Some('.') } else { shown() };
        let is_flat = layout.columns.iter().all(|column| column.depth == 0);
        Self {
            layout,
            enemies,
            notes,
            settings: Settings { numbers: Numbers { decimal }, markers: options.markers, is_export: layout.is_export },
            columns: of(|meaning| !meaning.is_of_enemies() && !matches!(meaning, Wave | Mission | Ignore)).collect(),
            time: of(|meaning| matches!(meaning, Time | Gap))
                .next()
                .filter(|time| is_flat || time.depth <= usize::from(layout.table.source.is_json)),
            is_pooled: (layout.has(&Budget) || layout.has(&Weight)) && !layout.has(&Pool) && !layout.is_export,
            groups: Vec::new(),
            last: None,
            label: String::new(),
            by_moment: HashMap::new(),
            faults: 0,
        }
    }

    /// A name in a cell. An apostrophe before it keeps a spreadsheet from taking it for a formula.
    fn name<'l>(&self, line: Line<'l>, column: &Mapped) -> &'l str {
        let raw = line.cells.raw(column.index);
        let unguarded =
            raw.strip_prefix('\'').filter(|_| !self.layout.table.source.is_json && column.depth == 0).unwrap_or(raw);
        if self.layout.is_export { unguarded } else { unguarded.trim() }
    }

    fn line(&mut self, line: Line) -> Result<(), Refusal> {
        match sift::kind(self.layout, line.cells) {
            Kind::Nothing => return Ok(()),
            Kind::Remark => {
                self.notes.on_row(line.number, "skipped as a title, a comment or a total");
                return Ok(());
            }
            Kind::Data => sift::check_width(self.layout, line.cells)?,
        }
        if self.layout.table.source.hidden_rows.binary_search(&line.number).is_ok() {
            self.notes.on_row(line.number, "hidden in the workbook, and imported all the same");
        }
        let labels: Vec<_> = self.layout.with(&Meaning::Wave).map(|column| line.cells.get(column.index)).collect();
        let is_labelled = labels.iter().any(|label| !label.is_empty());
        let is_same_label = is_labelled && self.label == labels.join(" ");
        // A row that has no label is of the wave above, unless it gives a gap of its own.
        if is_labelled || self.layout.has(&Meaning::Gap) {
            self.label = labels.join(" ").trim().into();
        }
        let mut found = Wave::default();
        let is_one = self.enemies_of(line, &mut found)?;

        let lacks_time = self.time.is_some_and(|time| line.cells.get(time.index).is_empty());
        let is_bare = || self.columns.iter().all(|column| line.cells.get(column.index).is_empty());
        let continued = self
            .last
            .filter(|_| is_one && lacks_time && line.fresh == 0 && (is_same_label || !is_labelled && is_bare()));
        if continued.is_some() && !is_labelled {
            self.notes.on_row(line.number, "joined to the wave above, for want of a time");
        }
        let group = self.settings_of(line, continued)?;
        if found.enemies().next().is_none() && group.wave.draw.is_none() && !self.layout.is_export && !is_one {
            self.notes.on_row(line.number, "skipped, for want of enemies");
            return Ok(());
        }
        let index = self.joined(line, &group, is_one, continued.is_some()).unwrap_or(self.groups.len());
        if index == self.groups.len() {
            if is_one && !self.layout.has(&Meaning::After) {
                self.by_moment.insert((group.wave.at.to_bits(), group.wave.side), index);
            }
            if group.wave.side.is_none()
                && self.layout.has(&Meaning::Side)
                && !self.layout.is_export
                && !self.settings.markers
            {
                self.notes.on_row(line.number, "on both sides, for want of a side");
            }
            self.groups.push(group);
        }
        self.add(index, found);
        self.last = Some(index);
        Ok(())
    }

    /// The row's group, with no enemies yet. One that is `continued` takes what it leaves blank from the group above.
    fn settings_of(&self, line: Line, continued: Option<usize>) -> Result<Group, Refusal> {
        let above = continued.map(|above| &self.groups[above]);
        let mut group = above.map_or_else(Group::default, |above| Group {
            wave: without_enemies(&above.wave),
            waits: above.waits,
            ..Group::default()
        });
        (group.label, group.number) = (self.label.clone(), line.number);
        let mut timed: Option<&Mapped> = None;
        for &column in &self.columns {
            let text = line.cells.get(column.index);
            let is_needed = self.time.is_some_and(|time| time.index == column.index) && above.is_none();
            let is_name = self.layout.is_export
                && matches!(column.meaning, Some(Meaning::Marker | Meaning::Name | Meaning::Event));
            let is_list = self.layout.is_export
                && matches!(column.meaning, Some(Meaning::Lane | Meaning::WaitFor))
                && !text.is_empty();
            if !(is_needed || is_name || is_list || !is_nothing(text)) {
                continue;
            }
            let is_time = column.means(&Meaning::Time);
            let result = match timed.filter(|first| is_time && first.list == column.list) {
                Some(first) => self.compare_times(line, first, column),
                None => self.settings.read(&mut group, column, text, self.name(line, column)),
            };
            timed = timed.or(is_time.then_some(column));
            result.map_err(|fault| {
                // Beside `left` and `right`, other words are lanes.
                let is_lane =
                    column.means(&Meaning::Side) && !column.chosen[0] && text.starts_with(char::is_alphabetic);
                let choice = is_lane.then(|| Choice::Meaning(column.heading.clone(), Meaning::Lane));
                in_column(column)(Refusal(vec![(fault, choice)]))
            })?;
        }
        // An Unreal table has a budget of 0 in each row that draws nothing.
        group.wave.draw.take_if(|draw| !self.is_pooled && draw.pool.is_empty() && draw.budget == 0.0);
        Ok(group)
    }

    fn compare_times(&self, line: Line, first: &Mapped, second: &Mapped) -> Result<(), Fault> {
        let seconds = |column: &Mapped| {
            self.settings.numbers.seconds(line.cells.get(column.index), column.unit.unwrap_or_default())
        };
        if (seconds(first)? - seconds(second)?).abs() < 1.0 {
            return Ok(());
        }
        let message =
            format!("{} is not the time that column {} gives", quoted(line.cells.get(second.index)), first.label());
        Err(Fault::new(message, "correct it, or map one of the two to `ignore`"))
    }

    /// The earlier group that a row's enemies belong to, if there is one.
    fn joined(&self, line: Line, group: &Group, is_one: bool, is_continued: bool) -> Option<usize> {
        let (layout, wave) = (self.layout, &group.wave);
        let is_alike = |&index: &usize| {
            let other = &self.groups[index];
            let is_same_wave = group.label == other.label || group.label.is_empty();
            is_same_wave && other.waits == group.waits && without_enemies(&other.wave) == without_enemies(wave)
        };
        // Rows with a spacing each are streams side by side. A spacing for a whole list makes one stream of it.
        let mut own_spacing =
            self.columns.iter().filter(|column| matches!(column.meaning, Some(Meaning::Spacing | Meaning::Rate)));
        let is_stream = wave.spacing > 0.0
            && own_spacing.any(|column| column.depth >= line.fresh && !line.cells.get(column.index).is_empty());
        let is_item = line.fresh > usize::from(layout.table.source.is_json);
        let is_budgeted = layout.with(&Meaning::Budget).any(|budget| budget.depth < line.fresh);
        // Items that each wait may wait in turn.
        let waits = is_item
            && group.waits.delay > 0.0
            && !layout.has_times()
            && layout.with(&Meaning::Delay).any(|delay| delay.depth >= line.fresh);
        if (is_stream || waits) && !layout.is_export && !self.is_pooled {
            None
        } else if is_item || is_continued {
            self.last.filter(|last| is_alike(last) || is_budgeted)
        } else if !is_one || group.label.is_empty() && (wave.after != After::Start || !layout.has_times()) {
            None
        } else {
            let earlier = self.by_moment.get(&(wave.at.to_bits(), wave.side)).copied();
            [self.last, earlier].into_iter().flatten().find(is_alike)
        }
    }

    fn add(&mut self, index: usize, found: Wave) {
        let wave = &mut self.groups[index].wave;
        for (enemy, weight) in found.draw.iter().flat_map(|draw| &draw.pool) {
            *wave.draw.get_or_insert_default().pool.entry(enemy.into()).or_default() += weight;
        }
        for spawn in found.spawns.into_iter().filter(|spawn| spawn.most() > 0 || self.layout.is_export) {
            let is_more = |last: &&mut Spawn| last.enemy == spawn.enemy && last.up_to.or(spawn.up_to).is_none();
            match wave.spawns.last_mut().filter(|last| !self.layout.is_export && is_more(last)) {
                Some(last) => last.count = last.count.saturating_add(spawn.count),
                None => wave.spawns.push(spawn),
            }
        }
    }

    /// Reads the row's enemies. Tells whether it names just one, and so may share its wave with other rows.
    fn enemies_of(&mut self, line: Line, found: &mut Wave) -> Result<bool, Refusal> {
        let (layout, numbers) = (self.layout, self.settings.numbers);
        let is_flat = |column: &Mapped| column.depth <= usize::from(layout.table.source.is_json);
        let mut is_one = matches!(layout.pairs[..], [(names, _)] if is_flat(&layout.columns[names]));
        for column in layout.columns.iter().filter(|column| column.depth >= line.fresh) {
            let (Some(Meaning::CountOf(name)), text) = (&column.meaning, line.cells.get(column.index)) else {
                continue;
            };
            let (count, up_to) =
                if is_nothing(text) { (0, None) } else { numbers.counts(text).map_err(in_column(column))? };
            if count > 0 || up_to.is_some() {
                found.spawns.push(Spawn { enemy: self.enemy(name).map_err(in_column(column))?, count, up_to });
            }
            is_one = false;
        }
        for &(names, counts) in layout.pairs.iter().filter(|pair| layout.columns[pair.0].depth >= line.fresh) {
            let (names, counts) = (&layout.columns[names], counts.map(|counts| &layout.columns[counts]));
            let is_beside = |column: &&Mapped| column.list == names.list && !line.cells.get(column.index).is_empty();
            let beside =
                |meaning: Meaning| layout.columns.iter().filter(|column| column.means(&meaning)).find(is_beside);
            let (name, count) = (self.name(line, names), counts.map_or("", |counts| line.cells.get(counts.index)));
            let is_name = self.enemies.exactly(name).is_some() && (counts.is_none() || !count.is_empty());
            // Items of one list may call the field of their enemy by different names.
            let shares = |&(other, own): &(usize, Option<usize>)| {
                own.map(|own| layout.columns[own].index) == counts.map(|counts| counts.index)
                    && !line.cells.get(layout.columns[other].index).is_empty()
            };
            let is_elsewhere = name.is_empty() && layout.pairs.iter().any(shares);
            if !is_name && is_nothing(name.trim()) && (is_nothing(count) || count == "0" || is_elsewhere) {
                is_one = false;
            } else if self.is_pooled && counts.is_none() && Some(names.depth) == layout.enemy_depth() {
                let weight = beside(Meaning::Weight)
                    .map_or(Ok(1.0), |column| numbers.share(line.cells.get(column.index)).map_err(in_column(column)))?;
                found.draw.get_or_insert_default().pool.set(self.enemy(name).map_err(in_column(names))?, weight);
            } else if let Some(counts) = counts.filter(|_| !count.is_empty() || names.depth == 0) {
                let enemy = self.enemy(name).map_err(in_column(names))?;
                let (count, up_to) = numbers.counts(count).map_err(in_column(counts))?;
                let most = beside(Meaning::UpTo)
                    .map(|column| numbers.count(line.cells.get(column.index)).map_err(in_column(column)));
                // An Unreal table has 0 there for an exact count.
                let most =
                    most.transpose()?.filter(|&most| most > count || most > 0 && (most < count || layout.is_export));
                found.spawns.push(Spawn { enemy, count, up_to: most.or(up_to) });
            } else {
                is_one &= self.list(line, names, name, found).map_err(in_column(names))?;
            }
        }
        Ok(is_one)
    }

    /// Reads a cell such as `2 seekers, 1 obelisk`. Tells whether it is just a name.
    fn list(&mut self, line: Line, column: &Mapped, text: &str, found: &mut Wave) -> Result<bool, Refusal> {
        let is_whole = column.depth > usize::from(self.layout.table.source.is_json)
            && !text.contains([':', '*'])
            && !text.contains(" x")
            && !text.starts_with(char::is_numeric);
        let items = if is_whole || self.enemies.find(text).is_some() || handle(text).is_some() {
            vec![text.into()]
        } else {
            items(text)
        };
        let mut is_bare = items.len() == 1;
        for item in items {
            let counted = if is_whole || self.enemies.find(&item).is_some() { None } else { counted(&item)? };
            is_bare &= counted.is_none();
            let (name, count) = counted.unwrap_or((item, 1));
            found.spawns.push(Spawn::new(self.enemy(&name)?, count));
        }
        if is_bare && column.origin == Origin::Field && !column.words.has("boss") {
            self.notes.on_row(line.number, "one enemy each, for want of a count");
        }
        Ok(is_bare)
    }

    fn enemy(&mut self, text: &str) -> Result<String, Refusal> {
        let inner = self.enemies.exactly(text).is_none().then(|| handle(text)).flatten();
        let enemy = self.enemies.require(inner.as_deref().unwrap_or(text))?;
        Ok(self.enemies.name(enemy).into())
    }

    fn finish(mut self) -> Result<Vec<Group>, Refusal> {
        let layout = self.layout;
        // The order of columns, or of a map, says nothing unless the enemies come one by one.
        let is_unordered = layout.columns.iter().any(|column| {
            matches!(column.meaning, Some(Meaning::CountOf(_)))
                || column.means(&Meaning::Enemy) && column.origin == Origin::Key
        });
        let spends_counts = self.is_pooled
            && layout.with(&Meaning::Budget).all(|column| column.words.hint != Hint::Maybe(Meaning::Budget));
        let mut groups = std::mem::take(&mut self.groups);
        for Group { wave, number, .. } in &mut groups {
            if is_unordered && wave.spacing == 0.0 {
                wave.spawns.sort_by_key(|spawn| self.enemies.exactly(&spawn.enemy));
            }
            wave.draw.take_if(|draw| self.is_pooled && draw.pool.is_empty());
            let Some(draw) = &mut wave.draw else { continue };
            for names in [&mut draw.pool, &mut draw.unlock] {
                let own = names.iter().map(|(name, &value)| Ok((self.enemy(name)?, value)));
                *names = own
                    .collect::<Result<Named<f64>, Refusal>>()
                    .map_err(|refusal| refusal.within(format_args!("row {number}")))?;
            }
            if self.is_pooled && !layout.has(&Meaning::Budget) {
                draw.budget = 1.0;
            }
            draw.pool.retain(|_, weight| *weight > 0.0 || !self.is_pooled);
            if spends_counts && draw.pool.len() == 1 {
                wave.spawns.extend(draw.pool.names().map(|only| Spawn::new(only, draw.budget as u32)));
                wave.draw = None;
            } else if spends_counts {
                self.notes.on_table(
                    "a count is the budget of its pool, and gives that many enemies while each has a threat of 1",
                );
            }
        }
        Ok(groups)
    }
}

fn in_column<'a, E: Into<Refusal>>(column: &'a Mapped) -> impl Fn(E) -> Refusal + 'a {
    |error| error.into().within(format_args!("column {}", column.label()))
}

fn without_enemies(wave: &Wave) -> Wave {
    let draw = wave.draw.as_ref().map(|draw| crate::waves::Draw { budget: draw.budget, ..Default::default() });
    let Wave { name, wait_for, event, marker, lanes, properties, .. } = wave;
    Wave {
        name: name.clone(),
        wait_for: wait_for.clone(),
        event: event.clone(),
        marker: marker.clone(),
        lanes: lanes.clone(),
        properties: properties.clone(),
        spawns: Vec::new(),
        draw,
        ..*wave
    }
}

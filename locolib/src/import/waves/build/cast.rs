//! Reads the cells that tell which enemies come, and how many.

use super::notes::Notes;
use super::settings::in_column;
use crate::Named;
use crate::import::Fault;
use crate::import::waves::cells::numbers::Numbers;
use crate::import::waves::cells::values::{counted, handle, is_nothing, items};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::Hint;
use crate::import::waves::map::layout::{Layout, Mapped};
use crate::import::waves::meaning::Meaning::*;
use crate::import::waves::read::table::{Line, Origin};
use crate::import::waves::refusal::Refusal;
use crate::import::words::{is_one_of, key, quoted};
use crate::waves::{self, Spawn};

/// The enemies of one row.
#[derive(Default)]
pub(super) struct Cast {
    pub spawns: Vec<Spawn>,
    /// The names of those that a column such as `Boss` adds to them.
    pub bosses: Vec<String>,
    /// Those that are drawn, with their weights.
    pub pool: Vec<(String, f64)>,
    /// Whether the row names just one, and so may share its wave with other rows.
    pub is_one: bool,
}

pub(super) struct Casting<'a, 'e> {
    layout: &'a Layout<'a>,
    enemies: &'a mut Enemies<'e>,
    numbers: Numbers,
    /// Whether the enemies that rows name are those of a pool.
    pub is_pooled: bool,
}

impl<'a, 'e> Casting<'a, 'e> {
    pub fn new(layout: &'a Layout<'a>, enemies: &'a mut Enemies<'e>, numbers: Numbers) -> Self {
        // A list of names that comes again and again gives one of them each time.
        let is_listed =
            !layout.is_counted() && layout.pulse().is_some_and(|own| Some(own.depth) < layout.enemy_depth());
        let is_drawn = layout.has(&Budget) || layout.has(&Weight) || is_listed;
        Self { layout, enemies, numbers, is_pooled: is_drawn && !layout.has(&Pool) && !layout.table.is_export }
    }

    pub fn read(&mut self, line: Line, notes: &mut Notes) -> Result<Cast, Refusal> {
        let layout = self.layout;
        let is_one = matches!(layout.pairs[..], [(names, _)] if layout.columns[names].depth <= layout.table.top());
        let mut cast = Cast { is_one, ..Cast::default() };
        for column in layout.columns.iter().filter(|column| column.depth >= line.fresh) {
            let (Some(CountOf(name)), text) = (&column.meaning, line.cells.get(column.index)) else { continue };
            let (count, up_to) = match column.origin {
                _ if is_nothing(text) => (0, None),
                Origin::Position => (1, None),
                _ => self.numbers.counts(text).map_err(in_column(column))?,
            };
            if count > 0 || up_to.is_some() {
                cast.spawns.push(Spawn { enemy: self.enemy(name).map_err(in_column(column))?, count, up_to });
            }
            cast.is_one = false;
        }
        for &(names, counts) in layout.pairs.iter().filter(|pair| layout.columns[pair.0].depth >= line.fresh) {
            self.read_pair(line, &layout.columns[names], counts.map(|own| &layout.columns[own]), &mut cast, notes)?;
        }
        for column in layout.with(&Factor).filter(|column| !line.cells.get(column.index).is_empty()) {
            let factor = self.numbers.count(line.cells.get(column.index)).map_err(in_column(column))?;
            for Spawn { count, up_to, .. } in &mut cast.spawns {
                (*count, *up_to) = (count.saturating_mul(factor), up_to.map(|most| most.saturating_mul(factor)));
            }
        }
        Ok(cast)
    }

    fn read_pair(
        &mut self,
        line: Line,
        names: &Mapped,
        counts: Option<&Mapped>,
        cast: &mut Cast,
        notes: &mut Notes,
    ) -> Result<(), Refusal> {
        let (layout, numbers) = (self.layout, self.numbers);
        let text = |column: &Mapped| line.cells.get(column.index);
        let beside = |meaning| layout.with(meaning).find(|own| own.list == names.list && !text(own).is_empty());
        let (name, count) = (layout.table.name(line, names), counts.map_or("", text));
        let is_name = self.enemies.exactly(name).is_some() && (counts.is_none() || !count.is_empty());
        let is_wait = name.len() < 6 && is_one_of(&key(name), "wait pause delay");
        if !is_name && (is_nothing(name.trim()) || is_wait) && (is_nothing(count) || count == "0") {
            cast.is_one = false;
        } else if !is_name && is_wait {
            let remedy = "put its seconds in a column `delay`, or add an enemy of that name to the project";
            return Err(in_column(names)(Fault::new(format!("{} is a step, and no enemy", quoted(name)), remedy)));
        } else if counts.is_some_and(|own| own.may_be_blank) && is_nothing(count) {
            cast.is_one = false;
        } else if self.is_pooled && counts.is_none() && Some(names.depth) == layout.enemy_depth() {
            let weight = beside(&Weight).map_or(Ok(1.0), |own| numbers.share(text(own)).map_err(in_column(own)))?;
            cast.pool.push((self.enemy(name).map_err(in_column(names))?, weight));
        } else if let Some(counts) = counts.filter(|_| !count.is_empty() || names.depth == 0) {
            let enemy = self.enemy(name).map_err(in_column(names))?;
            let (count, up_to) = numbers.counts(count).map_err(in_column(counts))?;
            let most = beside(&UpTo).map(|own| numbers.count(text(own)).map_err(in_column(own))).transpose()?;
            // An Unreal table has 0 there for an exact count.
            let most = most.filter(|&most| most > 0 && (most != count || layout.table.is_export));
            cast.spawns.push(Spawn { enemy, count, up_to: most.or(up_to) });
        } else {
            let before = cast.spawns.len();
            let is_bare = self.list(names, name, &mut cast.spawns).map_err(in_column(names))?;
            if names.words.has("boss miniboss elite") {
                cast.bosses.extend(cast.spawns[before..].iter().map(|spawn| spawn.enemy.clone()));
            } else if is_bare && names.origin == Origin::Field {
                notes.on_row(line.number, "one enemy each, for want of a count");
            }
            cast.is_one &= is_bare;
        }
        Ok(())
    }

    /// Reads a cell such as `2 seekers, 1 obelisk`. Tells whether it is just a name.
    fn list(&mut self, column: &Mapped, text: &str, spawns: &mut Vec<Spawn>) -> Result<bool, Refusal> {
        let may_count = text.contains([':', '*']) || text.contains(" x") || text.starts_with(char::is_numeric);
        let is_item = column.depth > self.layout.table.top() && !may_count;
        let is_whole = is_item || self.enemies.find(text).is_some() || handle(text).is_some();
        let items = if is_whole { vec![text.into()] } else { items(text) };
        let mut is_bare = items.len() == 1;
        for item in items {
            let counted = if is_whole || self.enemies.find(&item).is_some() { None } else { counted(&item)? };
            is_bare &= counted.is_none();
            let (name, count) = counted.unwrap_or((item, 1));
            spawns.push(Spawn::new(self.enemy(&name)?, count));
        }
        Ok(is_bare)
    }

    fn enemy(&mut self, text: &str) -> Result<String, Refusal> {
        let inner = self.enemies.exactly(text).is_none().then(|| handle(text)).flatten();
        let enemy = self.enemies.require(inner.as_deref().unwrap_or(text))?;
        Ok(self.enemies.name(enemy).into())
    }

    /// Puts the enemies of a whole wave in order, and settles its pool.
    pub fn finish(&mut self, wave: &mut waves::Wave, notes: &mut Notes) -> Result<(), Refusal> {
        let layout = self.layout;
        // The order of columns, or of a map, says nothing unless the enemies come one by one.
        let is_unordered = |column: &Mapped| column.is_wide() || column.means(&Enemy) && column.origin == Origin::Key;
        if wave.spacing == 0.0 && wave.spawns.len() > 1 && layout.columns.iter().any(is_unordered) {
            wave.spawns.sort_by_key(|spawn| self.enemies.exactly(&spawn.enemy));
        }
        // An Unreal table has a budget of 0 in each row that draws nothing.
        wave.draw.take_if(|draw| draw.pool.is_empty() && (self.is_pooled || draw.budget == 0.0));
        let Some(draw) = &mut wave.draw else { return Ok(()) };
        if !self.is_pooled {
            for names in [&mut draw.pool, &mut draw.unlock] {
                let own = names.iter().map(|(name, &value)| Ok((self.enemy(name)?, value)));
                *names = own.collect::<Result<Named<f64>, Refusal>>()?;
            }
            return Ok(());
        }
        draw.pool.retain(|_, weight| *weight > 0.0);
        if !layout.has(&Budget) {
            draw.budget = 1.0;
        }
        if layout.with(&Budget).any(|column| column.words.hint == Hint::Maybe(Budget)) {
        } else if draw.pool.len() == 1 {
            wave.spawns.extend(draw.pool.names().map(|only| Spawn::new(only, draw.budget as u32)));
            wave.draw = None;
        } else {
            notes.on_table(
                "a count is the budget of its pool, and gives that many enemies while each has a threat of 1",
            );
        }
        Ok(())
    }
}

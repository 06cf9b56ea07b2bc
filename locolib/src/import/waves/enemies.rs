//! Finds the project's enemy that a table means.

use std::collections::HashMap;

use super::cells::numbers::unreadable;
use super::options::{Choice, WaveOptions};
use super::refusal::Refusal;
use crate::import::Fault;
use crate::import::words::{is_one_of, key, quoted, trim};
use crate::problem::nearest;

pub(super) struct Enemies<'a> {
    /// The project's, in its order, and then the new ones.
    names: Vec<String>,
    known: Vec<&'a str>,
    /// Spellings that are settled: the names themselves, and those that the options give.
    exact: HashMap<String, usize>,
    /// `None` where two enemies share a key.
    by_key: HashMap<String, Option<usize>>,
    may_add: bool,
}

impl<'a> Enemies<'a> {
    pub fn new(known: Vec<&'a str>, options: &WaveOptions) -> Result<Self, Refusal> {
        let (exact, by_key) = Default::default();
        let mut enemies = Self { names: Vec::new(), known, exact, by_key, may_add: options.add_enemies };
        for name in enemies.known.clone() {
            enemies.add(name);
        }
        for (theirs, ours) in &options.enemy_names {
            let enemy = enemies.require(ours)?;
            enemies.exact.insert(theirs.clone(), enemy);
            enemies.by_key.insert(key(theirs), Some(enemy));
        }
        Ok(enemies)
    }

    fn add(&mut self, name: &str) -> usize {
        let enemy = self.names.len();
        self.names.push(name.into());
        self.exact.insert(name.into(), enemy);
        self.by_key.entry(key(name)).and_modify(|shared| *shared = None).or_insert(Some(enemy));
        enemy
    }

    pub fn name(&self, enemy: usize) -> &str {
        &self.names[enemy]
    }

    /// The project's enemy of which `name` is most likely a misspelling.
    pub fn nearly(&self, name: &str) -> Option<&'a str> {
        let name = key(&name[..name.floor_char_boundary(100)]);
        // `orc2` is not a slip for `orc1`, nor `bat` for `rat`.
        let is_slip = |own: &&str| strsim::damerau_levenshtein(&key(own), &name) <= name.len() / 4;
        nearest(&name, self.known.iter().copied()).filter(is_slip).filter(|_| !name.contains(char::is_numeric))
    }

    pub fn added(&self) -> Vec<String> {
        self.names[self.known.len()..].to_vec()
    }

    pub fn exactly(&self, text: &str) -> Option<usize> {
        self.exact.get(text).copied()
    }

    /// Case, spacing and a plural do not count, nor does the path of an Unreal class, tag or enum.
    pub fn find(&self, text: &str) -> Option<usize> {
        let by_key = |text: &str| {
            let key = key(text);
            let singular = [Some(&*key), key.strip_suffix('s'), key.strip_suffix("es")].into_iter().flatten();
            // `1.1` is not `11`.
            singular
                .filter(|key| key.contains(char::is_alphabetic))
                .find_map(|key| self.by_key.get(key))
                .copied()
                .flatten()
        };
        let exact = self.exactly(text).or_else(|| self.exactly(trim(text)));
        exact
            .or_else(|| by_key(text))
            .or_else(|| by_key(bare_name(text)))
            .or_else(|| by_key(bare_name(text).strip_suffix("_C")?))
    }

    pub fn require(&mut self, text: &str) -> Result<usize, Refusal> {
        if let Some(enemy) = self.exactly(text) {
            return Ok(enemy);
        }
        let name = trim(text);
        let enemy = match self.find(text) {
            Some(enemy) => enemy,
            None if name.is_empty()
                || name.starts_with(['#', '=', '"', '?', '〃'])
                || is_one_of(&key(name), "tbd todo same ditto") =>
            {
                return Err(unreadable(name, "an enemy", "name one").into());
            }
            // `1 rat`, after `3 rats`.
            None if self.may_add => self.find(&format!("{name}s")).unwrap_or_else(|| self.add(bare_name(name))),
            None => return Err(self.unknown(name)),
        };
        self.exact.insert(text.into(), enemy);
        Ok(enemy)
    }

    pub fn unknown(&self, name: &str) -> Refusal {
        let (remedy, choice) = match self.nearly(name) {
            Some(own) => (format!("did you mean `{own}`?"), Choice::Enemy(name.into(), own.into())),
            None => ("add it to the project, or let the import add enemies".into(), Choice::AddEnemies),
        };
        Refusal::doubt(Fault::new(format!("there is no enemy {}", quoted(name)), remedy), [choice])
    }
}

/// `Seeker`, from `Class'/Game/BP_Seeker.BP_Seeker_C'`, `EEnemy::Seeker`, `Enemy.Seeker` or `res://Seeker.tscn`.
fn bare_name(text: &str) -> &str {
    let text = trim(text);
    if text.contains([' ', ',', ';']) {
        return text;
    }
    let last = text.trim_end_matches(['\'', '"']);
    let last = match last.rsplit_once("::").or_else(|| last.rsplit_once('.')) {
        Some((path, end)) if is_one_of(end, "tscn tres scn prefab asset json png gd") => {
            path.rsplit('/').next().unwrap_or(path)
        }
        Some((_, name)) if name.starts_with(char::is_alphabetic) => name,
        _ => last,
    };
    let last = last.strip_prefix("BP_").map_or(last, |name| name.strip_suffix("_C").unwrap_or(name));
    Some(last).filter(|name| !name.is_empty()).unwrap_or(text)
}

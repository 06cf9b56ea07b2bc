//! Reads conditions: `[has] [how many] thing [where]…`, joined by `or`, and those by `and` or commas.

use super::condition::{Condition, Place, Thing};
use super::words::{FilterError, Word, Words};
use crate::level::Generator;
use crate::problem::suggest;

/// The word for each thing, in the singular and the plural.
const THINGS: [(Thing, [&str; 2]); 15] = [
    (Thing::Special, ["special room", "special rooms"]),
    (Thing::Room, ["room", "rooms"]),
    (Thing::Type, ["type", "types"]),
    (Thing::Template, ["template", "templates"]),
    (Thing::Node, ["node", "nodes"]),
    (Thing::Goal, ["goal", "goals"]),
    (Thing::Key, ["key", "keys"]),
    (Thing::Lock, ["lock", "locks"]),
    (Thing::Lock, ["locked door", "locked doors"]),
    (Thing::Prop, ["prop", "props"]),
    (Thing::Encounter, ["encounter", "encounters"]),
    (Thing::Branch, ["branch", "branches"]),
    (Thing::Shortcut, ["shortcut", "shortcuts"]),
    (Thing::Floor, ["floor", "floors"]),
    (Thing::Loop, ["loop", "loops"]),
];

/// The words that may follow a thing, and so are not taken for its name.
const FOLLOWERS: [&str; 9] = [",", "and", "or", "at", "on", "off", "in", "is", "are"];

struct Parser<'a> {
    words: Words<'a>,
    generator: &'a Generator,
}

pub(super) fn conditions(text: &str, generator: &Generator) -> Result<Vec<Vec<Condition>>, FilterError> {
    let mut parser = Parser { words: Words::new(text)?, generator };
    let mut all = vec![vec![parser.condition()?]];
    while parser.words.peek(0).is_some() {
        if parser.words.take(&[", or"]) {
            return Err(FilterError("a comma means `and`; leave it out before `or`, as in `a shop or a forge`".into()));
        } else if parser.words.take(&[", and", ",", "and"]) {
            all.push(Vec::new());
        } else if !parser.words.take(&["or"]) {
            return Err(parser.words.expected("`and`, `or`, `at depth`, `on floor`, `on the main path` or `in`"));
        }
        let (condition, last) = (parser.condition()?, all.len() - 1);
        if !all[last].is_empty() && all[last].iter().any(|other| *other.count.end() == 0) {
            return Err(FilterError(
                "`no … or …` can be read two ways; write `no … and no …`, or put the `no` last".into(),
            ));
        }
        all[last].push(condition);
    }
    Ok(all)
}

impl<'a> Parser<'a> {
    fn condition(&mut self) -> Result<Condition, FilterError> {
        self.words.take(&["has", "have", "with"]);
        let every = self.words.take(&["the", "every", "all the", "all"]);
        let count = match self.words.numbers()? {
            Some(count) => count,
            None if !every && self.words.take(&["no", "without a", "without an", "without"]) => 0..=0,
            None => {
                self.words.take(&["a", "an", "any", "some"]);
                1..=i64::MAX
            }
        };
        let (thing, name) = self.thing()?;
        let mut places = Vec::new();
        while let Some(place) = self.place()? {
            places.push(place);
        }
        if !thing.has_place() && !places.is_empty() {
            return Err(FilterError("floors and loops can only be counted".into()));
        }
        Ok(Condition { count, every, thing, name, places })
    }

    /// `shop`, `shop room`, `gold key`, `key gold` or `keys`.
    fn thing(&mut self) -> Result<(Thing, Option<String>), FilterError> {
        if let Some(thing) = self.word_for_thing() {
            let name = self.name().filter(|_| !self.names(thing).is_empty());
            self.words.skip(name.iter().count());
            return Ok((thing, name.map(|name| self.known(name, &[thing])).transpose()?.map(|it| it.1)));
        }
        let name = self.name().ok_or_else(|| self.words.expected("a room, a key, a prop or the like"))?;
        self.words.skip(1);
        let things = self.word_for_thing().map_or(vec![Thing::Room, Thing::Prop, Thing::Key], |thing| vec![thing]);
        self.known(name, &things).map(|(thing, name)| (thing, Some(name)))
    }

    fn word_for_thing(&mut self) -> Option<Thing> {
        THINGS.into_iter().find(|(_, words)| self.words.take(words)).map(|it| it.0)
    }

    fn name(&self) -> Option<Word<'a>> {
        self.words.peek(0).filter(|it| it.is_quoted || !FOLLOWERS.iter().any(|word| word.eq_ignore_ascii_case(it.text)))
    }

    fn place(&mut self) -> Result<Option<Place>, FilterError> {
        let has_verb = self.words.take(&["is", "are"]);
        let numbers = |words: &mut Words<'_>| words.numbers()?.ok_or_else(|| words.expected("a whole number"));
        Ok(Some(if self.words.take(&["at depth", "at a depth of"]) {
            Place::Depth(numbers(&mut self.words)?)
        } else if self.words.take(&["on floor"]) {
            Place::Floor(numbers(&mut self.words)?)
        } else if self.words.take(&["on the main path"]) {
            Place::MainPath(true)
        } else if self.words.take(&["off the main path"]) {
            Place::MainPath(false)
        } else if self.words.take(&["in a", "in an", "in the", "in"]) {
            let name = self.name().ok_or_else(|| self.words.expected("the name of a room"))?;
            self.words.skip(1);
            self.words.take(&["room", "rooms"]);
            Place::In(self.known(name, &[Thing::Room])?.1)
        } else if has_verb {
            return Err(self.words.expected("a place, such as `at depth 5`"));
        } else {
            return Ok(None);
        }))
    }

    /// The first of `things` that can have this name, and the name as the project has it.
    fn known(&self, word: Word<'_>, things: &[Thing]) -> Result<(Thing, String), FilterError> {
        let all: Vec<_> =
            things.iter().flat_map(|&it| self.names(it).into_iter().map(move |name| (it, name))).collect();
        let singulars = [("", ""), ("s", ""), ("es", ""), ("ies", "y")].into_iter();
        let singulars = singulars.filter_map(|(plural, end)| Some(format!("{}{end}", word.text.strip_suffix(plural)?)));
        let exact = all.iter().find(|it| it.1 == word.text);
        let loose = || { singulars }.find_map(|own| all.iter().find(|it| it.1.to_lowercase() == own.to_lowercase()));
        exact.or_else(loose).map(|&(thing, name)| (thing, name.into())).ok_or_else(|| {
            let remedy = suggest(word.text, all.iter().map(|it| it.1)).map(|remedy| format!("; {remedy}"));
            let level = self.generator.name();
            FilterError(format!("no level of `{level}` has `{}`{}", word.text, remedy.unwrap_or_default()))
        })
    }

    /// The names that a thing can have in the generator's levels.
    fn names(&self, thing: Thing) -> Vec<&'a str> {
        let (generator, recipe) = (self.generator, self.generator.recipe());
        let locks = recipe.links.iter().map(|it| &it.lock).chain(recipe.branches.iter().map(|it| &it.lock));
        let mut names = match thing {
            Thing::Room => [Thing::Type, Thing::Template, Thing::Node].map(|thing| self.names(thing)).concat(),
            Thing::Type => generator.room_types().collect(),
            Thing::Template => generator.rooms().collect(),
            Thing::Node => recipe.nodes.names().collect(),
            Thing::Key | Thing::Lock => locks.flatten().map(|lock| lock.key.as_str()).collect(),
            Thing::Prop => recipe.props.names().collect(),
            _ => Vec::new(),
        };
        names.sort_unstable();
        names.dedup();
        names
    }
}

//! Lists and maps within one cell, in Unreal's text or in JSON.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::import::Fault;
use crate::import::waves::headings::without_unreal_suffix;
use crate::import::words::quoted;

/// A field with its name, or an item with none. One that is itself nested is still as it was written.
pub(in crate::import) struct Member<'a> {
    pub name: Option<Cow<'a, str>>,
    pub text: Cow<'a, str>,
    pub is_nested: bool,
}

pub(in crate::import) fn is_nested(text: &str) -> bool {
    text.starts_with(['(', '[', '{'])
}

/// What is directly inside a nested cell.
pub(in crate::import) fn members(text: &str) -> Result<Vec<Member<'_>>, Fault> {
    let members = match text.strip_prefix('(') {
        Some(rest) => unreal(rest),
        None => serde_json::from_str(text).ok().map(|Json(members)| members),
    };
    members.ok_or_else(|| Fault::new(format!("{} is not a whole list", quoted(text)), "check its brackets and quotes"))
}

/// The text of the field called `name`, in any case.
pub(in crate::import) fn field<'m>(members: &'m [Member], name: &str) -> Option<&'m str> {
    let is_it = |member: &&Member| member.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
    members.iter().find(is_it).map(|member| &*member.text)
}

/// `rest` follows the opening bracket.
fn unreal(mut rest: &str) -> Option<Vec<Member<'_>>> {
    let mut members = Vec::new();
    while !eat(&mut rest, ')') {
        let mut member = unreal_value(&mut rest)?;
        if eat(&mut rest, '=') {
            member = Member {
                name: Some(without_unreal_suffix(&member.text).to_owned().into()),
                ..unreal_value(&mut rest)?
            };
        }
        members.push(member);
        if !eat(&mut rest, ',') && !rest.starts_with(')') {
            return None;
        }
    }
    rest.trim().is_empty().then_some(members)
}

fn unreal_value<'a>(rest: &mut &'a str) -> Option<Member<'a>> {
    if eat(rest, '"') {
        return Some(Member { name: None, text: unreal_string(rest)?.into(), is_nested: false });
    }
    let (start, mut depth) = (*rest, 0usize);
    loop {
        *rest = &rest[rest.find([',', '=', '(', ')', '"'])?..];
        let mark = rest.as_bytes()[0];
        if depth == 0 && matches!(mark, b',' | b'=' | b')') {
            let text = start[..start.len() - rest.len()].trim_end();
            return Some(Member { name: None, text: text.into(), is_nested: text.starts_with('(') });
        }
        *rest = &rest[1..];
        match mark {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'"' => drop(unreal_string(rest)?),
            _ => {}
        }
    }
}

/// Skips spaces, and then `mark` if it is next.
fn eat(rest: &mut &str, mark: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

/// The text up to the closing quote.
fn unreal_string(rest: &mut &str) -> Option<String> {
    let mut text = String::new();
    let mut characters = rest.chars();
    loop {
        text.push(match characters.next()? {
            '"' => break,
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            },
            other => other,
        });
    }
    *rest = characters.as_str();
    Some(text)
}

struct Json<'a>(Vec<Member<'a>>);

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Json<'a> {
    fn push(&mut self, name: Option<Text<'a>>, value: &'a RawValue) {
        let raw = Some(value.get()).filter(|raw| *raw != "null").unwrap_or_default();
        let string = raw.starts_with('"').then(|| serde_json::from_str(raw).ok()).flatten();
        let text = string.map_or(raw.into(), |Text(text)| text);
        self.0.push(Member { name: name.map(|Text(name)| name), text, is_nested: is_nested(raw) });
    }
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Json(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Json<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.push(None, item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.push(Some(name), value);
        }
        Ok(self)
    }
}

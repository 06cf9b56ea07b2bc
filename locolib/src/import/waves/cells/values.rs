//! Cells that hold words or lists: sides, names, enemies with counts, and properties.

use std::borrow::Cow;

use super::nested::{Member, field, is_nested, members};
use super::numbers::unreadable;
use crate::import::Fault;
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key, plain, quoted, trim};
use crate::waves::{After, WaveSide};
use crate::{Properties, Value};

/// The key of a word, without the enum that Unreal puts before it.
fn word(text: &str) -> String {
    key(text.rsplit("::").next().unwrap_or(text))
}

/// Whether a cell says that there is nothing.
pub(in crate::import::waves) fn is_nothing(text: &str) -> bool {
    matches!(text, "" | "-" | "--" | "–" | "—" | "()" | "[]" | "{}")
        || ["none", "n/a"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub(in crate::import::waves) fn side(text: &str) -> Result<WaveSide, Fault> {
    let word = word(text);
    let word = word.strip_suffix("sides").or_else(|| word.strip_suffix("side")).unwrap_or(&word);
    let sides = [
        (WaveSide::Left, "left l port links gauche izquierda esquerda sinistra lewa слева 左"),
        (WaveSide::Right, "right r starboard rechts droite derecha direita destra prawa справа 右"),
        (WaveSide::Both, "both b all lr rl leftright leftandright beide lesdeux ambos entrambi obie обе 両方 左右"),
        (WaveSide::Random, "random rand rnd any either leftorright zufall zufällig aléatoire aleatorio casuale"),
    ];
    let found = sides.into_iter().find(|(_, words)| is_one_of(word, words));
    found.map(|(side, _)| side).ok_or_else(|| unreadable(text, "a side", "write left, right, both or random"))
}

pub(in crate::import::waves) fn after(text: &str) -> Result<After, Fault> {
    let word = word(text);
    if is_nothing(text) || is_one_of(&word, "start missionstart") {
        Ok(After::Start)
    } else if is_one_of(&word, "previouscleared previouswavecleared cleared clear") {
        Ok(After::PreviousCleared)
    } else {
        Err(unreadable(text, "a moment to count from", "write start or previous_cleared"))
    }
}

pub(in crate::import::waves) fn flag(text: &str) -> Result<bool, Fault> {
    match &*word(text) {
        _ if text.starts_with(['✓', '✔', '✅', '☑']) => Ok(true),
        _ if text.starts_with(['✗', '✘', '❌', '☐']) => Ok(false),
        word if is_one_of(word, "true yes y x 1 on wahr vrai") => Ok(true),
        word if is_one_of(word, "false no n 0 off falsch faux") => Ok(false),
        _ => Err(unreadable(text, "a yes or a no", "write true or false")),
    }
}

/// `north, south`, or a nested list of names.
pub(in crate::import::waves) fn names(text: &str) -> Result<Vec<String>, Fault> {
    if !is_nested(text) {
        return Ok(text
            .split([',', ';', '|', '+'])
            .map(trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect());
    }
    let name = |member: Member| (member.name.is_none() && !member.is_nested).then(|| member.text.into_owned());
    let names: Option<_> = members(text)?.into_iter().map(name).collect();
    names.ok_or_else(|| unreadable(text, "a list of names", "write them with commas between"))
}

/// Whether it is like `2 rats, 1 bat`.
pub(in crate::import::waves) fn lists_counts(text: &str) -> bool {
    let is_counted = |item: &String| {
        let is_name =
            |name: &str| name.len() > 2 && name.starts_with(char::is_alphabetic) && name.split(' ').count() < 4;
        let has_mark = item.starts_with(char::is_numeric) || item.contains(['×', '*', ':']) || item.contains(" x");
        has_mark
            && counted(item)
                .ok()
                .flatten()
                .is_some_and(|(name, _)| is_name(&name) && Unit::named(&key(&name)).is_none())
    };
    !is_nested(text) && items(text).iter().any(is_counted)
}

/// The name in an Unreal row handle or gameplay tag, if `text` is one.
pub(in crate::import::waves) fn handle(text: &str) -> Option<String> {
    let fields = members(Some(text).filter(|text| is_nested(text))?).ok()?;
    ["RowName", "TagName"].into_iter().find_map(|name| field(&fields, name)).map(String::from)
}

/// The items of `2 seekers, 1 obelisk` or `Seeker x2 + Obelisk`.
pub(in crate::import::waves) fn items(text: &str) -> Vec<String> {
    let text = plain(text).replace(" and ", ",");
    text.split([',', ';', '+', '&', '|', '\n']).map(trim).filter(|item| !item.is_empty()).map(String::from).collect()
}

/// The plain values of a list, or of a text with marks between them.
pub(in crate::import::waves) fn parts(text: &str) -> Vec<Cow<'_, str>> {
    if !is_nested(text) {
        return text
            .split(['|', '/', ';', ',', '+'])
            .map(str::trim)
            .filter(|own| !own.is_empty())
            .map(Cow::from)
            .collect();
    }
    let members = members(text).unwrap_or_default().into_iter();
    let plain = members.map(|member| (member.name.is_none() && !member.is_nested).then_some(member.text));
    plain.collect::<Option<_>>().unwrap_or_default()
}

/// The enemy and the count of `2 seekers`, `Seeker x2` or `seeker:2`. `None` if it has no count.
pub(in crate::import::waves) fn counted(item: &str) -> Result<Option<(String, u32)>, Fault> {
    // An id, and its count.
    if let Some((id, count)) = item.split_once(':')
        && let (Ok(_), Ok(count)) = (id.trim().parse::<u64>(), count.trim().parse())
    {
        return Ok(Some((id.trim().into(), count)));
    }
    let words = item.split(|c: char| c.is_whitespace() || "×*:=()@".contains(c));
    let mut words: Vec<_> = words.filter(|word| !matches!(*word, "" | "x" | "X")).collect();
    let is_number = |word: &&&str| {
        word.trim_matches(['x', 'X']).split('-').all(|part| part.parse::<f64>().is_ok_and(f64::is_finite))
    };
    let count = |index: usize| Some((index, words.get(index)?.trim_matches(['x', 'X']).parse::<u32>().ok()?));
    let found = count(0).or_else(|| count(words.len().checked_sub(1)?));
    match (words.iter().filter(is_number).count(), found) {
        _ if words.len() < 2 => Ok(None),
        (0, _) => Ok(None),
        (1, Some((index, count))) => {
            words.remove(index);
            Ok(Some((words.join(" "), count)))
        }
        _ => Err(unreadable(item, "one enemy with one count", "write it as `seeker x6`, or give each a column")),
    }
}

/// A JSON map, an Unreal map, or the list of `Name`, `Kind`, `Text` and `Number` that exports write.
pub(in crate::import::waves) fn properties(text: &str) -> Result<Properties, Fault> {
    let unlike = || Fault::new(format!("{} is not a set of properties", quoted(text)), "write it as `{\"gold\": 5}`");
    if text.starts_with('{') {
        return serde_json::from_str(text).map_err(|_| unlike());
    }
    let property = |member: &Member| match (&member.name, members(&member.text).ok().as_deref()) {
        (Some(name), _) => Some((name.to_string(), value(&member.text))),
        (None, Some([name @ Member { name: None, .. }, own])) => Some((name.text.to_string(), value(&own.text))),
        (None, fields) => Some((field(fields?, "name")?.into(), exported_value(fields?))),
    };
    members(text).map_err(|_| unlike())?.iter().map(property).collect::<Option<_>>().ok_or_else(unlike)
}

/// A game reads `Number`, so that is the field which designers edit. `Text` has all the digits while the two agree.
fn exported_value(fields: &[Member]) -> Value {
    let text = field(fields, "text").or(field(fields, "value")).unwrap_or_default();
    let number = field(fields, "number").and_then(|number| number.parse::<f64>().ok());
    let agrees = |number: f64| text.parse::<f64>().is_ok_and(|own| (own - number).abs() <= 1e-6 + own.abs() * 1e-7);
    match (field(fields, "kind"), number) {
        (Some("string"), _) => Value::String(text.into()),
        (Some("bool"), Some(number)) => Value::Bool(number != 0.0),
        (Some("number"), Some(number)) if !agrees(number) => value(&number.to_string()),
        _ => value(text),
    }
}

/// A flag or a number if it reads as one, and otherwise text.
pub(in crate::import::waves) fn value(text: &str) -> Value {
    // `007` is a label.
    let is_padded = text.len() > 1 && text.starts_with('0') && !text[1..].starts_with('.');
    match (text.to_ascii_lowercase().parse(), text.parse(), text.parse::<f64>()) {
        (Ok(flag), ..) => Value::Bool(flag),
        (_, Ok(whole), _) if !is_padded => Value::Integer(whole),
        _ if !is_padded && let Ok(whole) = text.parse() => Value::Unsigned(whole),
        (.., Ok(number)) if !is_padded && number.is_finite() && text.contains(['.', 'e', 'E']) => Value::Number(number),
        _ => Value::String(text.into()),
    }
}

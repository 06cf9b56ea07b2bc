//! JSON as sheets. Each is one row, whose first cell holds a list that the importer unfolds.

use super::sheet::{Rules, Sheet};
use crate::file::Syntax;
use crate::import::Fault;
use crate::import::waves::{Member, field, members};
use crate::import::words::key;
use crate::waves::Wave;

/// An object with more members than this is a map of rows, and no member of it is a sheet.
const MOST_SHEETS: usize = 64;
/// The fields of an object that is called so count as if they stood beside it.
const SETTINGS: [&str; 5] = ["settings", "config", "timing", "global", "globals"];

/// A title such as `[Mission 1]` above a CSV table is not JSON. A comment or a code fence above JSON is.
pub(super) fn is_json(text: &str) -> bool {
    let below = text.trim_start().strip_prefix("/*").and_then(|comment| comment.split_once("*/"));
    let lines = below
        .map_or(text, |(_, below)| below)
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.starts_with("//") && !line.starts_with("```"));
    let mut start = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    // Such as a script that holds an object, so that it is refused for what it is.
    let is_like = text.contains("\":") && text.trim_end().trim_end_matches(';').ends_with("\n}");
    is_like
        || matches!(
            (start.next(), start.next()),
            (Some('['), Some('{' | '[' | '"' | ']' | '/') | None) | (Some('{'), Some('"' | '}') | None)
        )
}

/// In an object, each list or object is a sheet. The last sheet is the whole text.
pub(super) fn read(text: &str) -> Result<Vec<Sheet>, Fault> {
    // Games' own readers often take comments and trailing commas. Whatever this cannot mend is reported below.
    let mut text = text.to_owned();
    let _ = json_strip_comments::strip(&mut text);
    let text = text.as_str();
    let root = members(text)
        .map_err(|fault| Syntax::Json.read::<serde::de::IgnoredAny>(text).map_or_else(Fault::from, |_| fault))?;
    let named =
        root.iter().filter(|_| root.len() <= MOST_SHEETS).filter_map(|member| Some((member.name.as_deref()?, member)));
    let (mut lists, mut plain): (Vec<_>, Vec<_>) = named.partition(|(_, member)| member.is_nested);
    if let Some(waves) = own_waves(&root) {
        let cap = Some(parsed(&root, "cap")).filter(|&cap| cap > 0);
        let rules = Rules { lanes: parsed(&root, "lanes"), cap, per_player: parsed(&root, "per_player") };
        return Ok(vec![Sheet { is_wave_list: true, rules, ..sheet("waves", waves, &[])? }]);
    }
    let is_settings = |name: &str| SETTINGS.iter().any(|end| key(name).ends_with(end));
    let objects = lists.iter().filter(|(name, own)| is_settings(name) && own.text.starts_with('{') && lists.len() > 1);
    let objects = objects.filter_map(|&(name, object)| Some((name, members(&object.text).ok()?)));
    let settings: Vec<_> = objects.filter(|(_, fields)| fields.iter().all(|field| !field.is_nested)).collect();
    lists.retain(|(name, _)| settings.iter().all(|(own, _)| own != name));
    plain.extend(settings.iter().flat_map(|(_, fields)| fields).filter_map(|own| Some((own.name.as_deref()?, own))));
    let sheets = lists.iter().map(|&(name, list)| {
        let beside = lists.iter().filter(|other| other.0 != name).map(|other| other.0.into()).collect();
        Ok(Sheet { beside, ..sheet(name, &list.text, &plain)? })
    });
    let whole =
        sheet("", text.trim(), &[]).map(|whole| Sheet { is_wave_list: root.is_empty() && text.contains('['), ..whole });
    sheets.chain([whole]).collect()
}

/// The waves of a file that this crate wrote, or that has the fields of a project.
fn own_waves<'a>(root: &'a [Member]) -> Option<&'a str> {
    let is_mission = ["format", "preset", "unit"].iter().all(|name| field(root, name).is_some());
    field(root, "waves").filter(|waves| is_mission || serde_json::from_str::<Vec<Wave>>(waves).is_ok())
}

fn parsed<T: serde::de::DeserializeOwned + Default>(root: &[Member], name: &str) -> T {
    field(root, name).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

fn sheet(name: &str, list: &str, plain: &[(&str, &Member)]) -> Result<Sheet, Fault> {
    let mut sheet = Sheet { name: name.into(), is_json: true, ..Sheet::default() };
    let cells =
        || [(name, list)].into_iter().chain(plain.iter().map(|(name, member)| (*name, &*member.text))).enumerate();
    cells().try_for_each(|(column, (name, _))| sheet.push(0, column, if name.is_empty() { " " } else { name }))?;
    cells().try_for_each(|(column, (_, text))| sheet.push(1, column, text))?;
    Ok(sheet)
}

//! A recipe's rules in a few words, for the graph and for the inspector's cards.

use locolib::level::{BranchRule, Link, Node, PropRule, Special};

/// Such as "3" or "2–4".
pub fn range([min, max]: [u32; 2]) -> String {
    if min == max { min.to_string() } else { format!("{min}–{max}") }
}

pub fn percent(odds: f64) -> String {
    format!("{}%", (odds * 1000.0).round() / 10.0)
}

pub fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

pub fn rooms(length: [u32; 2]) -> String {
    format!("{} {}", range(length), if length == [1, 1] { "room" } else { "rooms" })
}

/// Such as "4–8 rooms" or "shared door".
pub fn link(link: &Link) -> String {
    link.run.as_ref().map_or("shared door".to_owned(), |run| rooms(run.length))
}

/// Its type, or the piece that it stands for.
pub fn node(node: &Node) -> String {
    node.piece.as_ref().map_or_else(|| node.room_type.clone(), |piece| format!("piece {piece}"))
}

/// Such as "2–4 branches" or "1 shortcut".
pub fn branches(rule: &BranchRule) -> String {
    let nouns = if rule.rejoin.is_some() { ["shortcuts", "shortcut"] } else { ["branches", "branch"] };
    format!("{} {}", range(rule.count), nouns[usize::from(rule.count == [1, 1])])
}

pub fn special_odds(rule: &Special) -> String {
    match rule.level_chance {
        Some(chance) => format!("in {} of levels", percent(chance)),
        None => format!("on {} of exits", percent(rule.chance)),
    }
}

pub fn props(rule: &PropRule) -> String {
    let how_many = rule.count.map_or_else(|| percent(rule.chance.unwrap_or_default()), range);
    format!("on {how_many} {} markers", rule.tag)
}

//! Numbers with their nouns, as messages, pictures and the editor write them.

use std::fmt::Display;

/// A number with its noun.
///
/// ```
/// use locolib::wording::counted;
///
/// assert_eq!([counted(1, "wave"), counted(3, "enemy"), counted(0, "key")], ["1 wave", "3 enemies", "0 keys"]);
/// ```
pub fn counted<T: Display + PartialEq + From<u8>>(count: T, noun: &str) -> String {
    if count == T::from(1) { format!("{count} {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// Such as "doors", "enemies" or "branches".
fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

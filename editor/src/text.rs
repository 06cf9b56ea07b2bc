//! Words, numbers and icons, as the editor writes them.

pub use locolib::wording::counted as count;

pub use lucide_icons::Icon;

/// An icon as text.
pub fn glyph(icon: Icon) -> String {
    icon.unicode().to_string()
}

/// The text with a capital first letter.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "a door", "an enemy" or "3 doors".
pub fn some(number: usize, noun: &str) -> String {
    match number {
        1 if noun.starts_with(['a', 'e', 'i', 'o']) => format!("an {noun}"),
        1 => format!("a {noun}"),
        _ => count(number, noun),
    }
}

/// A length for a label.
pub fn brief(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

//! Other people's text: decoding it, comparing it and quoting it.

use std::borrow::Cow;

#[cfg(feature = "import")]
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;

/// The text of a file. A byte order mark overrules the guess.
#[cfg(feature = "import")]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The guess is slow, and the start of what is not ASCII is enough for it.
    let sample = &bytes[..bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + (64 << 10))];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// `text` with no padding, and with full-width letters, loose accents and fixed spaces in their usual forms.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let text = trim(text);
    if text.is_ascii() { text.into() } else { text.nfkc().collect() }
}

/// `text` without the spaces and invisible characters around it.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}'..='\u{200f}' | '\u{feff}'))
}

/// What is left of a name when case, spaces and punctuation do not count.
pub(crate) fn key(text: &str) -> String {
    plain(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `key` is one of `words`, which are parted by spaces.
pub(crate) fn is_one_of(key: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == key)
}

/// A value for a message: short, on one line, and in backticks.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(SHOWN).collect();
    format!("`{start}{}`", if characters.next().is_some() { "…" } else { "" })
}

/// The first few of `items`, for a message.
#[cfg(feature = "models")]
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

//! Keeps users' text plain text, and numbers short, in the formats that are written by hand.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use super::out::{Measured, Out};

/// `write!` to a `String` or an [`Out`], which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($out, $($format)*);
    }};
}
pub(super) use put;

/// Text in an XML element or attribute. What XML cannot hold at all becomes U+FFFD.
pub(super) struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(character)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

/// Text in double quotes, with the backslash escapes that Godot and Unreal share.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '\n' => f.write_str("\\n"),
            '\r' => f.write_str("\\r"),
            '\0' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    }
}

/// Text in a cell. A spreadsheet would run one that begins like a formula, so that gets an apostrophe first.
/// One that begins with an apostrophe gets another, so that a reader can always take one off.
pub(super) fn cell(text: &str) -> Cow<'_, str> {
    let risky = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\'', '\t', '\r']);
    if risky { format!("'{text}").into() } else { text.into() }
}

/// Writes a CSV file. Excel needs the byte order mark to read anything but ASCII.
pub(super) fn write_csv(out: &mut Out, rows: impl Fn(&mut csv::Writer<&mut Out>) -> csv::Result<()>) {
    let text =
        Measured::new(|out: &mut Out| rows(&mut csv::Writer::from_writer(out)).expect("every row has every column"));
    if !text.is_ascii {
        out.push_str("\u{feff}");
    }
    text.write(out);
}

//! Lays out compact RON or JSON for people to read.

use std::fmt::Write;

use super::Syntax;
use super::spans::{Entry, Span};

/// Lines are broken to stay about this short.
pub(super) const WIDTH: usize = 120;

/// How lines are indented and ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style<'a> {
    pub syntax: Syntax,
    pub indent: &'a str,
    pub newline: &'a str,
}

impl Style<'_> {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, indent: if syntax == Syntax::Ron { "    " } else { "  " }, newline: "\n" }
    }

    pub fn write_document(&self, out: &mut String, root: Span) {
        self.write_lines(out, root, "");
        out.push_str(self.newline);
    }

    /// Writes an entry on a line that begins with `margin`, and on more lines if it is long.
    pub fn write_entry(&self, out: &mut String, entry: &Entry, margin: &str) {
        write_key(out, entry);
        let value = entry.value;
        // An item such as a door reads best as one row, however long.
        if entry.key.is_empty() && is_within_depth(value, 2) {
            write_inline(out, value);
        } else if margin == self.indent && value.depth > 1 && !is_within_depth(value, 1) {
            self.write_lines(out, value, margin);
        } else {
            self.write_value(out, value, margin);
        }
    }

    pub fn write_value(&self, out: &mut String, value: Span, margin: &str) {
        if is_coordinates(value) {
            return write_inline(out, value);
        }
        if value.source().len() <= WIDTH && !is_table(value) {
            let start = out.len();
            write_inline(out, value);
            if out.bytes().rev().take(WIDTH).take_while(|&byte| byte != b'\n').count() < WIDTH {
                return;
            }
            out.truncate(start);
        }
        self.write_lines(out, value, margin);
    }

    /// Writes a document whose `lists` are empty in `root`, with a line for each of their items.
    #[cfg(feature = "export")]
    pub fn write_rows(&self, out: &mut impl Write, root: Span, lists: &mut [super::List]) {
        let brackets = [root.opening().expect("a document has fields"), root.closing()];
        self.write_each(out, brackets, root.entries(), "", |out, entry, margin| {
            let list = lists.iter_mut().find(|(name, _)| *name == entry.name(self.syntax));
            if let Some(items) = list.and_then(|(_, items)| Some(items.next().map(std::iter::once)?.chain(items))) {
                put(out, [entry.key, ": "]);
                self.write_each(out, ["[", "]"], items, margin, |out, item, _| put(out, [&item]));
            } else {
                let mut text = String::new();
                self.write_entry(&mut text, &entry, margin);
                put(out, [&text]);
            }
        });
        put(out, [self.newline]);
    }

    /// One line for each entry.
    fn write_lines(&self, out: &mut String, value: Span, margin: &str) {
        let mut entries = value.entries().peekable();
        let Some(opening) = value.opening().filter(|_| entries.peek().is_some()) else {
            return out.push_str(value.source());
        };
        let write = |out: &mut String, entry: Entry, margin: &str| self.write_entry(out, &entry, margin);
        self.write_each(out, [opening, value.closing()], entries, margin, write);
    }

    /// Brackets, and between them a line for each item. `write` is told that line's margin.
    fn write_each<W: Write, T>(
        &self,
        out: &mut W,
        [opening, closing]: [&str; 2],
        items: impl Iterator<Item = T>,
        margin: &str,
        mut write: impl FnMut(&mut W, T, &str),
    ) {
        let inner = [margin, self.indent].concat();
        for (index, item) in items.enumerate() {
            put(out, [if index == 0 { opening } else { "," }, self.newline, &inner]);
            write(out, item, &inner);
        }
        put(out, [if self.syntax == Syntax::Ron { "," } else { "" }, self.newline, margin, closing]);
    }
}

fn put<const N: usize>(out: &mut impl Write, pieces: [&str; N]) {
    pieces.into_iter().try_for_each(|piece| out.write_str(piece)).expect("our writers keep their errors for the end");
}

pub(super) fn write_key(out: &mut String, entry: &Entry) {
    if !entry.key.is_empty() {
        out.extend([entry.key, ": "]);
    }
}

pub(super) fn write_inline(out: &mut String, value: Span) {
    let Some(opening) = value.opening() else { return out.push_str(value.source()) };
    out.push_str(opening);
    for (index, entry) in value.entries().enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        write_key(out, &entry);
        write_inline(out, entry.value);
    }
    out.push_str(value.closing());
}

fn is_within_depth(value: Span, depth: usize) -> bool {
    value.open.is_none() || (depth > 0 && value.entries().all(|entry| is_within_depth(entry.value, depth - 1)))
}

/// Whether it is, or holds, a list of several things with fields, such as doors.
fn is_table(value: Span) -> bool {
    let mut entries = value.entries();
    match entries.next() {
        Some(first) if first.key.is_empty() && entries.clone().next().is_some() => {
            first.value.entries().next().is_some_and(|field| !field.key.is_empty())
        }
        first => first.into_iter().chain(entries).any(|entry| is_table(entry.value)),
    }
}

/// Whether it holds only numbers in lists, as an outline does.
fn is_coordinates(value: Span) -> bool {
    match value.open {
        Some(_) => value.entries().all(|entry| entry.key.is_empty() && is_coordinates(entry.value)),
        None => !value.source().ends_with(['"', ')', ']', '}']),
    }
}

//! Where each value of a RON or JSON text begins and ends.
//!
//! serde reads and checks the values. This only follows brackets, commas, quotes and comments, which the two
//! syntaxes share, so that it serves to locate, lay out and splice both. It builds no tree: a group's entries are
//! found when they are asked for, and what is inside them is skipped.

use std::borrow::Cow;
use std::ops::Range;

use super::Syntax;
use super::skip::{Fault, is_space, skip_blank, skip_group, skip_string};

/// A value, and the text that it lies in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
    /// Where its opening bracket is, if it has one. In RON a name may come before it.
    pub open: Option<usize>,
    /// What lies within more than this many brackets, its own included, is taken as one piece.
    pub depth: usize,
}

/// A field, a named entry or an item.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    /// From the key to the end of the value, with any `Some(…)` around that.
    pub range: Range<usize>,
    /// It is empty for an item.
    pub key: &'a str,
    pub value: Span<'a>,
}

impl<'a> Span<'a> {
    /// The value that is the whole text.
    pub fn scan(text: &'a str) -> Result<Self, Fault> {
        let mut scanner = Scanner { text, at: skip_blank(text, 0) };
        // RON may begin with `#![enable(…)]`.
        while scanner.peek() == Some(b'#') {
            let length = text[scanner.at..].find(']').ok_or(Fault::Unclosed(scanner.at))?;
            scanner.at = skip_blank(text, scanner.at + length + 1);
        }
        if scanner.peek().is_none() { Err(Fault::Empty) } else { scanner.value() }
    }

    pub fn source(self) -> &'a str {
        &self.text[self.start..self.end]
    }

    pub fn bracket(self) -> Option<u8> {
        self.open.map(|open| self.text.as_bytes()[open])
    }

    /// The opening bracket, after the name of a RON variant if there is one.
    pub fn opening(self) -> Option<&'a str> {
        self.open.map(|open| &self.text[self.start..=open])
    }

    pub fn closing(self) -> &'a str {
        &self.text[self.end - 1..self.end]
    }

    /// What is between its brackets. It takes time in step with their length.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> + Clone {
        let mut scanner = Scanner { text: self.text, at: self.open.map_or(self.text.len(), |open| open + 1) };
        std::iter::from_fn(move || {
            let mut entry = scanner.entry()?;
            (entry.value.open, entry.value.depth) = (entry.value.open.filter(|_| self.depth > 1), self.depth - 1);
            Some(entry)
        })
    }
}

impl<'a> Entry<'a> {
    #[cfg(feature = "save")]
    pub fn source(&self) -> &'a str {
        &self.value.text[self.range.clone()]
    }

    /// The key, without quotes or escapes.
    pub fn name(&self, syntax: Syntax) -> Cow<'a, str> {
        let key = self.key;
        match key.strip_prefix('"').and_then(|key| key.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            _ if key.contains('"') => syntax.read::<String>(key).map_or(key.into(), Cow::Owned),
            _ => key.trim_start_matches("r#").into(),
        }
    }
}

#[derive(Clone)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Moves to the next token if it begins with one of `bytes`.
    #[inline]
    fn reach(&mut self, bytes: &[u8]) -> bool {
        let next = skip_blank(self.text, self.at);
        let found = self.text.as_bytes().get(next).is_some_and(|byte| bytes.iter().any(|wanted| wanted == byte));
        if found {
            self.at = next;
        }
        found
    }

    fn value(&mut self) -> Result<Span<'a>, Fault> {
        let (text, start) = (self.text, self.at);
        let rest = &text[start..];
        let ends_word = |next: char| {
            !next.is_ascii_alphanumeric()
                && (matches!(next, ',' | ':' | '"' | '/' | '(' | ')' | '[' | ']' | '{' | '}') || is_space(next))
        };
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        self.at += word.len();
        let mut open = None;
        if self.peek() == Some(b'"') {
            self.at = skip_string(text, self.at)?;
        } else if self.reach(if word.is_empty() { b"([{" } else { b"(" }) {
            (open, self.at) = (Some(self.at), skip_group(text, self.at)?);
        } else if rest == "/" {
            return Err(Fault::Unclosed(start));
        } else if word.is_empty() && self.peek().is_some() {
            return Err(Fault::Malformed);
        }
        let span = Span { text, start, end: self.at, open, depth: usize::MAX };
        let inner = (word == "Some").then(|| span.entries().next()).flatten();
        Ok(inner.map_or(span, |inner| inner.value))
    }

    /// `None` at the closing bracket, and at anything else that begins no value.
    fn entry(&mut self) -> Option<Entry<'a>> {
        self.at = skip_blank(self.text, self.at);
        if self.peek()? == b',' {
            self.at = skip_blank(self.text, self.at + 1);
        }
        let start = self.at;
        let (mut key, mut value) = ("", self.value().ok()?);
        if self.reach(b":") {
            self.at = skip_blank(self.text, self.at + 1);
            (key, value) = (value.source(), self.value().ok()?);
        }
        Some(Entry { range: start..self.at, key, value })
    }
}

//! The space, commas and comments between a group's entries, and which entry each belongs to.

use super::{Group, margin};
use crate::file::Syntax;
use crate::file::skip::{skip_blank, skip_comment};
use crate::file::tidy::Style;

/// Everything between a pair of brackets but the entries.
pub(super) struct Gaps<'a> {
    /// The rest of the opening bracket's line.
    pub head: &'a str,
    pub entries: Vec<Gap<'a>>,
    /// What comes before the closing bracket.
    pub foot: &'a str,
}

/// What surrounds one entry, and moves with it.
pub(super) struct Gap<'a> {
    /// From the line break before it, with the comments above it.
    pub lead: &'a str,
    pub before_comma: &'a str,
    has_comma: bool,
    /// The rest of its last line.
    pub tail: &'a str,
}

impl<'a> Gaps<'a> {
    pub fn of(group: &Group<'a>) -> Option<Self> {
        let text = group.span.text;
        let inside = group.span.open? + 1;
        let mut at = line_end(text, inside);
        let head = &text[inside..at];
        let mut entries = Vec::with_capacity(group.entries.len());
        for entry in &group.entries {
            let next = skip_blank(text, entry.range.end);
            let has_comma = text.as_bytes()[next] == b',';
            let (before_comma, after) =
                if has_comma { (&text[entry.range.end..next], next + 1) } else { ("", entry.range.end) };
            let lead = &text[at..entry.range.start];
            at = line_end(text, after);
            entries.push(Gap { lead, before_comma, has_comma, tail: &text[after..at] });
        }
        Some(Self { head, entries, foot: &text[at..group.span.end - 1] })
    }

    /// Whether an empty group holds a comment.
    pub fn has_comments(&self) -> bool {
        self.head.contains('/') || self.foot.contains('/')
    }

    pub fn ends_in_comma(&self, syntax: Syntax) -> bool {
        self.entries.last().map_or(syntax == Syntax::Ron, |last| last.has_comma)
    }

    /// What goes before a new entry, so that it lines up with the last one.
    pub fn fresh_lead(&self, group: &Group, style: Style) -> String {
        match self.entries.last().zip(group.entries.last()) {
            Some((gap, entry)) if gap.lead.contains('\n') => {
                [style.newline, margin(group.span.text, entry.range.start)].concat()
            }
            Some((gap, _)) if self.entries.len() > 1 && gap.lead.is_empty() => String::new(),
            Some(_) => " ".into(),
            None => [style.newline, margin(group.span.text, group.span.start), style.indent].concat(),
        }
    }
}

impl<'a> Gap<'a> {
    /// What stays when the entry goes: all of its comments, or else only headings, which a blank line sets apart.
    pub fn left_behind(&self, all: bool) -> impl Iterator<Item = &'a str> {
        let heading = &self.lead[..self.heading_end()];
        let parts = [self.lead, self.before_comma, self.tail].map(str::trim_end);
        if all { parts } else { [heading, "", ""] }.into_iter()
    }

    /// Where the last blank line of the lead ends, short of its line break.
    fn heading_end(&self) -> usize {
        let (mut at, mut end, mut line_is_blank) = (0, 0, false);
        while let Some(&byte) = self.lead.as_bytes().get(at) {
            if let Some(after) = skip_comment(self.lead, at) {
                (at, line_is_blank) = (after, false);
                continue;
            }
            if byte == b'\n' {
                if line_is_blank {
                    end = self.lead[..at].trim_end_matches('\r').len();
                }
                line_is_blank = true;
            }
            at += 1;
        }
        end
    }
}

/// Where the line ends if only space and comments follow `from` on it, or else `from`.
fn line_end(text: &str, from: usize) -> usize {
    let mut at = from;
    loop {
        match text.as_bytes()[at] {
            b'\r' | b'\n' => return at,
            b' ' | b'\t' => at += 1,
            _ if let Some(end) = skip_comment(text, at) => at = end,
            _ => return from,
        }
    }
}

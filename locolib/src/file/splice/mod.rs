//! Changes only those parts of a text whose values have changed.
//!
//! Three texts are walked together: the `source` as its author wrote it, and the `old` and the `new` value as the
//! serializer writes them. Where old and new agree, the source is copied, whatever its spelling.

mod gaps;
mod pairing;

use self::gaps::Gaps;
use self::pairing::Slot;
use super::Syntax;
use super::spans::{Entry, Span};
use super::tidy::{Style, WIDTH, write_inline, write_key};

/// A value with its entries.
struct Group<'a> {
    span: Span<'a>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Group<'a> {
    fn new(span: Span<'a>) -> Self {
        Self { span, entries: span.entries().collect() }
    }

    fn child(&self, index: usize) -> Span<'a> {
        self.entries[index].value
    }
}

/// The text of `source`, which holds the value `old`, changed to hold `new`.
pub(crate) fn splice(source: Span, old: Span, new: Span, syntax: Syntax) -> String {
    let mut style = Style::new(syntax);
    if source.text.contains("\r\n") {
        style.newline = "\r\n";
    }
    let first = source.entries().next().map(|entry| margin(source.text, entry.range.start));
    style.indent = first.filter(|indent| !indent.is_empty()).unwrap_or(style.indent);

    let mut splicer = Splicer { out: source.text[..source.start].to_owned(), style };
    splicer.value(source, old, new);
    splicer.out + &source.text[source.end..]
}

/// The indentation of the line that holds `offset`.
fn margin(text: &str, offset: usize) -> &str {
    // A minified file is one line, which must not be read again for each of its values.
    const LONGEST_LINE: usize = 4096;
    let before = &text[text.floor_char_boundary(offset.saturating_sub(LONGEST_LINE))..offset];
    let line = before.rsplit_once('\n').map_or("", |(_, line)| line);
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

struct Splicer<'a> {
    out: String,
    style: Style<'a>,
}

impl Splicer<'_> {
    fn value(&mut self, source: Span, old: Span, new: Span) {
        if old.source() == new.source() {
            return self.out.push_str(source.source());
        }
        if old.opening() != new.opening() || source.bracket() != new.bracket() {
            return self.replace(source, new);
        }
        let group = Group::new(source);
        let Some(gaps) = Gaps::of(&group).filter(|gaps| !group.entries.is_empty() || gaps.has_comments()) else {
            return self.replace(source, new);
        };
        let start = self.out.len();
        self.group(&group, &Group::new(old), &Group::new(new), &gaps);
        let was_short_line = source.source().len() <= WIDTH && !source.source().contains(['\n', '/']);
        if was_short_line && self.out.len() - start > WIDTH {
            self.out.truncate(start);
            self.replace(source, new);
        }
    }

    fn replace(&mut self, source: Span, new: Span) {
        if new.open.is_none() {
            return self.out.push_str(new.source());
        }
        self.style.write_value(&mut self.out, new, margin(source.text, source.start));
    }

    fn group(&mut self, source: &Group, old: &Group, new: &Group, gaps: &Gaps) {
        let slots = pairing::slots(source, old, new, self.style.syntax);
        // A field that returns to its default is still there to be described, unlike a room that was deleted.
        let is_struct = source.span.bracket() == Some(b'(');
        let count = slots.iter().filter(|slot| !matches!(slot, Slot::Removed(_))).count();
        let fresh_lead = gaps.fresh_lead(source, self.style);
        self.out.extend([source.span.opening().unwrap_or_default(), gaps.head]);
        let mut written = 0;
        let mut in_comment = gaps.head.contains("//");
        for slot in slots {
            let (lead, gap) = match slot {
                Slot::Removed(index) => {
                    for left in gaps.entries[index].left_behind(is_struct).filter(|left| left.contains('/')) {
                        self.lead(left, &mut in_comment);
                        in_comment = true;
                    }
                    continue;
                }
                Slot::Added(_) => (fresh_lead.as_str(), None),
                Slot::Kept(index) | Slot::Changed { source: index, .. } => {
                    (gaps.entries[index].lead, Some((index, &gaps.entries[index])))
                }
            };
            // On one line, the first entry is spaced unlike the rest.
            let moved = gap.is_none_or(|(index, _)| (index == 0) != (written == 0));
            let lead = match gaps.entries.first() {
                Some(first) if moved && !lead.contains(['\n', '/']) && !first.lead.contains(['\n', '/']) => {
                    if written == 0 { first.lead } else { &fresh_lead }
                }
                _ => lead,
            };
            self.lead(lead, &mut in_comment);
            match slot {
                Slot::Kept(index) => self.out.push_str(source.entries[index].source()),
                Slot::Added(index) => self.added(&new.entries[index], lead),
                Slot::Changed { source: index, old: old_index, new: new_index } => {
                    let old = old_index.map_or(source.child(index), |old_index| old.child(old_index));
                    self.changed(&source.entries[index], old, &new.entries[new_index]);
                }
                Slot::Removed(_) => {}
            }
            written += 1;
            let (before_comma, tail) = gap.map_or(("", ""), |(_, gap)| (gap.before_comma, gap.tail));
            let comma = written < count || gaps.ends_in_comma(self.style.syntax);
            self.out.extend([before_comma, if comma { "," } else { "" }, tail]);
            in_comment = tail.contains("//");
        }
        self.lead(gaps.foot, &mut in_comment);
        self.out.push_str(source.span.closing());
    }

    /// Writes space and comments, on a new line if a comment would swallow what follows.
    fn lead(&mut self, lead: &str, in_comment: &mut bool) {
        if std::mem::take(in_comment) && !lead.starts_with(['\r', '\n']) {
            let margin = margin(&self.out, self.out.len()).to_owned();
            self.out.extend([self.style.newline, &margin, lead.trim_start_matches(' ')]);
        } else {
            self.out.push_str(lead);
        }
    }

    fn added(&mut self, entry: &Entry, lead: &str) {
        if let Some((_, margin)) = lead.rsplit_once('\n') {
            self.style.write_entry(&mut self.out, entry, margin);
        } else {
            write_key(&mut self.out, entry);
            write_inline(&mut self.out, entry.value);
        }
    }

    fn changed(&mut self, source: &Entry, old: Span, new: &Entry) {
        let renamed = !source.key.is_empty() && source.name(self.style.syntax) != new.name(self.style.syntax);
        self.out.push_str(if renamed { new.key } else { source.key });
        self.out.push_str(&source.value.text[source.range.start + source.key.len()..source.value.start]);
        self.value(source.value, old, new.value);
        self.out.push_str(&source.value.text[source.value.end..source.range.end]);
    }
}

//! The words of a filter, and the numbers among them.

use super::condition::Numbers;

/// Why some words are not a filter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FilterError(pub(super) String);

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// Then it is a name, whatever else it could be.
    pub is_quoted: bool,
}

/// The words that are still to be read.
pub(super) struct Words<'a>(std::collections::VecDeque<Word<'a>>);

impl<'a> Words<'a> {
    /// A comma is a word of its own.
    pub fn new(text: &'a str) -> Result<Self, FilterError> {
        let (mut words, mut rest) = (Vec::new(), text.trim().trim_end_matches('.'));
        while let Some(first) = rest.chars().next() {
            let closing = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”')].into_iter().find(|it| it.0 == first);
            let (text, after) = match closing {
                Some((_, closing)) => rest[first.len_utf8()..]
                    .split_once(closing)
                    .ok_or_else(|| FilterError(format!("a name that begins with {first} must end with {closing}")))?,
                None if first == ',' => rest.split_at(1),
                None => rest.split_at(rest.find(|it: char| it.is_whitespace() || it == ',').unwrap_or(rest.len())),
            };
            words.push(Word { text, is_quoted: closing.is_some() });
            rest = after.trim_start();
        }
        Ok(Self(words.into()))
    }

    pub fn peek(&self, ahead: usize) -> Option<Word<'a>> {
        self.0.get(ahead).copied()
    }

    pub fn skip(&mut self, count: usize) {
        self.0.drain(..count);
    }

    /// Reads the first of `phrases` that comes next, if any does. Each is words with a space between.
    pub fn take(&mut self, phrases: &[&str]) -> bool {
        let is_next = |(ahead, wanted): (usize, &str)| {
            self.peek(ahead).is_some_and(|word| !word.is_quoted && word.text.eq_ignore_ascii_case(wanted))
        };
        let found = phrases.iter().find(|phrase| phrase.split(' ').enumerate().all(is_next));
        found.inspect(|phrase| self.skip(phrase.split(' ').count())).is_some()
    }

    /// The error for finding something else where `wanted` should be.
    pub fn expected(&self, wanted: &str) -> FilterError {
        let found = self.peek(0).map_or("the end".into(), |word| format!("`{}`", word.text));
        FilterError(format!("expected {wanted}, and found {found}"))
    }

    /// Reads `3`, `3 or more`, `3+`, `at most 3`, `3 to 5` and the like, if such comes next.
    pub fn numbers(&mut self) -> Result<Option<Numbers>, FilterError> {
        type Bound = fn(i64) -> Numbers;
        let before: [(&[&str], Bound); 5] = [
            (&["at least", ">="], |least| least..=i64::MAX),
            (&["at most", "no more than", "up to", "<="], |most| i64::MIN..=most),
            (&["more than", "over", ">"], |below| below + 1..=i64::MAX),
            (&["fewer than", "less than", "under", "<"], |above| i64::MIN..=above - 1),
            (&["exactly", "="], |only| only..=only),
        ];
        if let Some((_, range)) = before.into_iter().find(|(phrases, _)| self.take(phrases)) {
            return Ok(Some(range(self.number("").ok_or_else(|| self.expected("a whole number"))?)));
        }
        if let Some(least) = self.number("+") {
            return Ok(Some(least..=i64::MAX));
        }
        let Some(first) = self.number("") else { return Ok(None) };
        if self.take(&["to"]) {
            let last = self.number("").filter(|&last| last >= first);
            return Ok(Some(
                first..=last.ok_or_else(|| FilterError(format!("`{first} to` needs a number from {first} up")))?,
            ));
        }
        let least = if self.take(&["or less", "or fewer", "or lower"]) { i64::MIN } else { first };
        Ok(Some(least..=if self.take(&["or more", "or deeper", "or higher"]) { i64::MAX } else { first }))
    }

    fn number(&mut self, suffix: &str) -> Option<i64> {
        const SMALL: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let text = self.peek(0).filter(|word| !word.is_quoted)?.text.strip_suffix(suffix)?;
        let spelt = SMALL.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|number| number as i32);
        spelt.or(text.parse().ok()).inspect(|_| self.skip(1)).map(i64::from)
    }
}

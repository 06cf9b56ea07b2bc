//! Steps over the space, comments, strings and groups of a RON or JSON text.

use smallvec::SmallVec;

/// How deep brackets may nest.
pub(super) const MAX_DEPTH: usize = 64;

/// Why a text cannot be followed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Empty,
    /// The text ends inside the bracket or string that opens here.
    Unclosed(usize),
    TooDeep(usize),
    Malformed,
}

/// The offset after the comment that begins at `at`, if one does. A line comment stops short of its line break.
pub(super) fn skip_comment(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    match bytes.get(at..at + 2)? {
        b"//" => Some(at + text[at..].lines().next().map_or(0, str::len)),
        b"/*" => {
            let (mut at, mut depth) = (at + 2, 1);
            while depth > 0 && at < bytes.len() {
                match bytes.get(at..at + 2) {
                    Some(b"/*") => (at, depth) = (at + 2, depth + 1),
                    Some(b"*/") => (at, depth) = (at + 2, depth - 1),
                    _ => at += 1,
                }
            }
            Some(at)
        }
        _ => None,
    }
}

/// The offset of the first byte from `at` that is neither space nor comment.
#[inline]
pub(super) fn skip_blank(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(b'/') if let Some(end) = skip_comment(text, at) => at = end,
            Some(b'!'..=b'~') | None => return at,
            Some(_) => match text[at..].chars().next().filter(|&next| is_space(next)) {
                Some(space) => at += space.len_utf8(),
                None => return at,
            },
        }
    }
}

/// RON also takes the marks of writing direction as space.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

/// The offset after the string whose opening quote is at `quote`.
pub(super) fn skip_string(text: &str, quote: usize) -> Result<usize, Fault> {
    let (bytes, unclosed) = (text.as_bytes(), Fault::Unclosed(quote));
    // A raw string has `r`, and any number of `#`, before its quote.
    let hashes = bytes[..quote].iter().rev().take_while(|&&byte| byte == b'#').count();
    if bytes[..quote - hashes].last() == Some(&b'r') {
        let closing = format!("\"{}", &text[quote - hashes..quote]);
        return Ok(quote + 1 + text[quote + 1..].find(&closing).ok_or(unclosed)? + closing.len());
    }
    let mut at = quote + 1;
    loop {
        match bytes.get(at).ok_or(unclosed)? {
            b'"' => return Ok(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// The offset after the group whose opening bracket is at `open`.
pub(super) fn skip_group(text: &str, open: usize) -> Result<usize, Fault> {
    const MATTERS: [bool; 256] = {
        let (mut matters, mut marks) = ([false; 256], b"()[]{}\"/".as_slice());
        while let [mark, rest @ ..] = marks {
            (matters[*mark as usize], marks) = (true, rest);
        }
        matters
    };
    let (bytes, mut at) = (text.as_bytes(), open);
    let mut opened = SmallVec::<[usize; MAX_DEPTH]>::new();
    while let Some(plain) = bytes[at..].iter().position(|&byte| MATTERS[usize::from(byte)]) {
        at += plain;
        at = match bytes[at] {
            b'"' => skip_string(text, at)?,
            b'/' => skip_comment(text, at).unwrap_or(at + 1),
            b'(' | b'[' | b'{' if opened.len() == MAX_DEPTH => return Err(Fault::TooDeep(at)),
            b'(' | b'[' | b'{' => {
                opened.push(at);
                at + 1
            }
            _ if opened.len() == 1 => return Ok(at + 1),
            _ => {
                opened.pop();
                at + 1
            }
        };
    }
    Err(Fault::Unclosed(opened.pop().unwrap_or(open)))
}

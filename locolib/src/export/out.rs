//! Where an export goes, piece by piece, so that no file is ever in memory whole.

use std::fmt;
use std::io::{self, BufWriter, Write};

/// Takes text and bytes without fail. It keeps the first error of what lies behind it for the end.
pub(super) struct Out<'a> {
    to: BufWriter<&'a mut dyn Write>,
    written: io::Result<()>,
}

impl Out<'_> {
    /// Sends all that `write` puts out on to `to`.
    pub fn to<T>(to: &mut dyn Write, write: impl FnOnce(&mut Out) -> T) -> io::Result<T> {
        let mut out = Out { to: BufWriter::with_capacity(1 << 16, to), written: Ok(()) };
        let result = write(&mut out);
        out.written.and_then(|()| out.to.flush()).map(|()| result)
    }

    /// The text that `write` puts out.
    pub fn text(write: impl FnOnce(&mut Out)) -> String {
        let mut bytes = Vec::new();
        Out::to(&mut bytes, write).expect("memory takes every byte");
        String::from_utf8(bytes).expect("only text was written")
    }

    pub fn push_bytes(&mut self, bytes: &[u8]) {
        if self.written.is_ok() {
            self.written = self.to.write_all(bytes);
        }
    }

    pub fn push_str(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    pub fn push_json(&mut self, value: &impl serde::Serialize) {
        serde_json::to_writer(self, value).expect("the type's map keys are strings");
    }
}

impl fmt::Write for Out<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl Write for Out<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A text that a header must describe before it is written. A short one is kept, and a long one is made twice.
pub(super) struct Measured<Writer> {
    pub length: usize,
    pub is_ascii: bool,
    start: Vec<u8>,
    writer: Writer,
}

impl<Writer: Fn(&mut Out)> Measured<Writer> {
    pub fn new(writer: Writer) -> Self {
        let mut measured = Measured { length: 0, is_ascii: true, start: Vec::new(), writer: () };
        Out::to(&mut measured, &writer).expect("measuring does not fail");
        Self { length: measured.length, is_ascii: measured.is_ascii, start: measured.start, writer }
    }

    pub fn write(self, out: &mut Out) {
        if self.start.len() == self.length { out.push_bytes(&self.start) } else { (self.writer)(out) }
    }
}

impl Write for Measured<()> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const MOST_KEPT: usize = if cfg!(test) { 4 } else { 64 << 20 };
        self.length += bytes.len();
        self.is_ascii &= bytes.is_ascii();
        if self.length <= MOST_KEPT {
            self.start.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_measured_text_is_written_whole_whether_it_was_kept_or_not() {
        for text in ["abc", "a longer öne"] {
            let measured = Measured::new(|out: &mut Out| out.push_str(text));
            assert_eq!((measured.length, measured.is_ascii), (text.len(), text.is_ascii()));
            assert_eq!(Out::text(|out| measured.write(out)), text);
        }
    }
}

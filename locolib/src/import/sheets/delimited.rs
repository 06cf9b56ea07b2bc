//! CSV, TSV and their kin.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::sheet::{Place, Sheet};
use crate::import::Fault;
use crate::import::waves::is_known_heading;

const SEPARATORS: [u8; 4] = *b"|,;\t";

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let separator = separator(text);
    let text = &*without_padded_quotes(text, separator.into());
    let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
    let mut sheet = Sheet { is_delimited: true, ..Sheet::default() };
    let (mut number, mut start) = (0, 0);
    while reader.read_record(&mut record).map_err(|error| Fault::new(error.to_string(), ""))? {
        let end = reader.position().byte() as usize;
        number += 1 + empty_lines(text, start);
        let written = text.get(start..end).unwrap_or_default();
        for (column, cell) in record.iter().enumerate() {
            // The csv crate lets a stray quote swallow the rows below it.
            if cell.contains(['\n', '\r']) && !written.contains(&format!("\"{}\"", cell.replace('"', "\"\""))) {
                let message = format!("the quote that opens cell {} is not closed", column + 1);
                return Err(Fault::new(message, "close it, or remove it").within(Place(number)));
            }
            sheet.push(number, column, cell)?;
        }
        if let Some(line) = sheet.rows.last_mut().filter(|line| line.number as usize == number) {
            line.width = record.len() as u32;
        }
        start = end;
    }
    Ok(sheet)
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The separator that finds the most headings or, failing that, splits the most rows into the most cells.
fn separator(text: &str) -> u8 {
    let start = &text[..text.floor_char_boundary(64 << 10)];
    let merit = |&separator: &u8| {
        let records: Vec<_> = reader(start, separator).into_records().take(50).flatten().collect();
        let headings = records.iter().map(|record| record.iter().filter(|cell| is_known_heading(cell)).count());
        let widths = records.iter().map(StringRecord::len);
        let whole = widths.clone().filter(|&width| width == 1).count();
        (headings.max().filter(|&most| most > 1), std::cmp::Reverse(whole), widths.sum::<usize>())
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}

/// Where someone typed a space after every separator, a quote after that space still opens a cell.
fn without_padded_quotes(text: &str, separator: char) -> Cow<'_, str> {
    let first = text.split(['\n', '\r']).find(|line| line.contains(separator));
    if first.is_some_and(|line| line.split(separator).skip(1).all(|cell| cell.starts_with(' '))) {
        text.replace(&format!("{separator} \""), &format!("{separator}\"")).into()
    } else {
        text.into()
    }
}

/// How many empty lines begin at `start`. The csv crate skips them, and a spreadsheet numbers them.
fn empty_lines(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let breaks = (start..bytes.len()).take_while(|&at| matches!(bytes[at], b'\r' | b'\n'));
    breaks.filter(|&at| !(bytes[at] == b'\n' && at > 0 && bytes[at - 1] == b'\r')).count()
}

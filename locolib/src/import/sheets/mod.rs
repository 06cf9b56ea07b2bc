//! Tables as rows of text, whichever kind of file they came from.

mod delimited;
mod json;
mod sheet;
mod spreadsheet;
mod xlsx;
mod xlsx_parts;

pub(super) use sheet::{Row, Rules, Sheet};
pub use spreadsheet::Spreadsheet;

//! A file of tables, of any kind.

use std::path::{Path, PathBuf};

use super::sheet::Sheet;
use super::{delimited, json, xlsx};
use crate::file::read_bytes;
use crate::import::words::decode;
use crate::import::{Fault, ImportError};

/// The tables of a CSV, TSV, XLSX or JSON file, or of pasted text. [`waves`](Self::waves) reads them.
#[derive(Clone, Debug)]
pub struct Spreadsheet {
    pub(in crate::import) file: Option<PathBuf>,
    /// At least one.
    pub(in crate::import) sheets: Vec<Sheet>,
}

impl Spreadsheet {
    /// The extensions of the files that it reads. The contents, not the name, tell which kind a file is.
    pub const EXTENSIONS: &[&str] = &["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "json"];
    /// The most rows that a sheet may have.
    pub const MAX_ROWS: usize = Sheet::MAX_ROWS;
    /// The most columns that a sheet may use.
    pub const MAX_COLUMNS: usize = Sheet::MAX_COLUMNS;

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let read = read_bytes(path).map_err(|error| Fault::from(error).into()).and_then(|bytes| Self::read(&bytes));
        Ok(Self { file: Some(path.into()), ..read.map_err(|error| error.in_file(Some(path)))? })
    }

    /// Reads the bytes of a file, in any common encoding.
    pub fn read(bytes: &[u8]) -> Result<Self, ImportError> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Self::of(xlsx::read(bytes)?),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                let remedy = "save it as .xlsx or CSV, with no password";
                Err(Fault::new("this is an old .xls workbook, or one with a password", remedy).into())
            }
            _ => Self::parse(&decode(bytes)),
        }
    }

    /// Reads text, such as cells copied from a spreadsheet.
    pub fn parse(text: &str) -> Result<Self, ImportError> {
        let text = text.trim_start_matches('\u{feff}');
        Self::of(if json::is_json(text) { json::read(text)? } else { vec![delimited::read(text)?] })
    }

    /// The names of its sheets that are not empty. A CSV file has none.
    pub fn sheets(&self) -> impl Iterator<Item = &str> + Clone {
        self.sheets.iter().map(|sheet| sheet.name.as_str()).filter(|name| !name.is_empty())
    }

    fn of(mut sheets: Vec<Sheet>) -> Result<Self, ImportError> {
        sheets.retain(|sheet| sheet.is_wave_list || !sheet.rows.is_empty());
        if sheets.is_empty() {
            return Err(Fault::new("it holds no table", "check that it was saved in full").into());
        }
        Ok(Self { file: None, sheets })
    }
}

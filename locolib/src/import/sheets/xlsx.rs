//! Excel workbooks.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::sheet::{Place, Sheet};
use super::xlsx_parts::Parts;
use crate::import::Fault;
use crate::import::words::quoted;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let mut workbook = Workbook::new(Cursor::new(bytes))?;
    let (listed, mut parts) = (workbook.sheets_metadata().to_vec(), Parts::new(bytes));
    let read = |listed: calamine::Sheet| {
        let sheet = sheet(&mut workbook, &listed.name, parts.wants_calculating);
        let sheet = sheet.map_err(|fault| fault.within(format_args!("sheet {}", quoted(&listed.name))))?;
        let hidden_rows = parts.hidden_rows(&listed.name);
        Ok(Sheet { name: listed.name, hidden_rows, hidden: listed.visible != SheetVisible::Visible, ..sheet })
    };
    listed.into_iter().filter(|listed| listed.typ == SheetType::WorkSheet).map(read).collect()
}

impl From<XlsxError> for Fault {
    fn from(error: XlsxError) -> Self {
        Self::new(format!("it cannot be read as an .xlsx workbook ({error})"), "save it again as .xlsx or CSV")
    }
}

fn sheet(workbook: &mut Workbook, name: &str, wants_calculating: bool) -> Result<Sheet, Fault> {
    let mut sheet = Sheet::default();
    let (mut last, mut has_blanks) = (None, false);
    let mut reader = workbook.worksheet_cells_reader(name)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let position @ (row, column) = cell.get_position();
        if last.replace(position) >= Some(position) {
            return Err(Fault::new("its cells are out of order", "save it again").within(Place(row as usize + 1)));
        }
        let text: Cow<str> = match cell.get_value() {
            DataRef::Int(whole) => whole.to_string().into(),
            DataRef::Float(number) => shown_number(*number).into(),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
            DataRef::SharedString(text) => (*text).into(),
            DataRef::Bool(flag) => flag.to_string().into(),
            DataRef::Error(error) => error.to_string().into(),
            DataRef::DateTime(time) => {
                let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
                shown_time(time, format.map_or("", |format| &format.format_code)).into()
            }
            DataRef::Empty => "".into(),
        };
        has_blanks |= text.is_empty();
        sheet.push(row as usize + 1, column as usize, &text)?;
    }
    drop(reader);
    // Each further pass reads the whole sheet again, so a sheet with no gaps is spared them.
    let widest = sheet.rows.iter().map(|line| line.cells.len()).max().unwrap_or_default();
    let formulas =
        if has_blanks || wants_calculating { bare_formulas(workbook, name, wants_calculating)? } else { Vec::new() };
    if !formulas.is_empty() || sheet.cells.len() < widest * sheet.rows.len() {
        return fill_gaps(workbook, name, &sheet, formulas);
    }
    Ok(sheet)
}

/// A cell's row, column and text.
type Placed<'a> = (usize, usize, Cow<'a, str>);

/// The formulas that have no result. A script that writes a workbook stores either nothing for them, or 0 for all.
fn bare_formulas(workbook: &mut Workbook, name: &str, wants_calculating: bool) -> Result<Vec<Placed<'static>>, Fault> {
    let (mut empty, mut zero, mut all_are_zero) = (Vec::new(), Vec::new(), wants_calculating);
    let mut reader = workbook.worksheet_cells_reader(name)?;
    while let Some(cell) = reader.next_cell_with_formula()? {
        let Some(formula) = &cell.formula else { continue };
        let placed = (cell.pos.0 as usize + 1, cell.pos.1 as usize, format!("={formula}").into());
        match cell.value {
            DataRef::Empty => empty.push(placed),
            DataRef::Int(0) | DataRef::Float(0.0) => zero.push(placed),
            DataRef::DateTime(time) if time.as_f64() == 0.0 => zero.push(placed),
            _ => all_are_zero = false,
        }
    }
    empty.extend(zero.into_iter().filter(|_| all_are_zero));
    Ok(empty)
}

/// Repeats a merged cell in each of its rows, and a count in its columns too. Shows a formula that has no stored result
/// rather than nothing.
fn fill_gaps(workbook: &mut Workbook, name: &str, sheet: &Sheet, formulas: Vec<Placed>) -> Result<Sheet, Fault> {
    let from = |row: u32| sheet.rows(sheet.rows.partition_point(|line| line.number <= row));
    let most = sheet.cells.len() * 16 + 1024;
    let mut cells: Vec<Placed> = Vec::new();
    for merged in workbook.merge_cells_by_sheet_name(name)? {
        let (top, column) = (merged.start.0 as usize + 1, merged.start.1 as usize);
        let mut rows = from(merged.start.0).take_while(|row| row.number <= merged.end.0 as usize + 1);
        if let Some(first) = rows.next().filter(|row| row.number == top) {
            // A title or a heading that spans columns stands once.
            let is_count = first.get(column).starts_with(char::is_numeric) && first.filled().nth(1).is_some();
            let last = if is_count { (merged.end.1 as usize).min(Sheet::MAX_COLUMNS - 1) } else { column };
            let places =
                [first].into_iter().chain(rows).flat_map(|row| (column..=last).map(move |own| (row.number, own)));
            cells.extend(places.skip(1).take(most + 1).map(|(row, own)| (row, own, first.raw(column).into())));
        }
        if cells.len() > most {
            return Err(Fault::new("too many of its cells are merged", "unmerge them"));
        }
    }
    if cells.is_empty() && formulas.is_empty() {
        return Ok(sheet.clone());
    }
    let own = sheet.rows(0).flat_map(|row| row.filled().map(move |(column, text)| (row.number, column, text.into())));
    // Of two cells in one place, the first stays.
    cells.splice(..0, formulas.into_iter().chain(own));
    cells.sort_by_key(|&(row, column, _)| (row, column));
    cells.dedup_by_key(|&mut (row, column, _)| (row, column));
    let mut filled = Sheet::default();
    cells.into_iter().try_for_each(|(row, column, text)| filled.push(row, column, &text))?;
    Ok(filled)
}

/// Excel shows 15 digits, which hides the rounding in a sum such as 0.1 + 0.2.
fn shown_number(number: f64) -> String {
    let text = number.to_string();
    if text.len() <= 16 { text } else { format!("{number:.14e}").parse().unwrap_or(number).to_string() }
}

/// Excel stores a typed `1:15` as an hour and a quarter, and goes on showing `1:15`. That is what its author meant.
fn shown_time(time: &ExcelDateTime, format: &str) -> String {
    let format = format.to_lowercase();
    let milliseconds = (time.as_f64() * 86_400_000.0).round();
    let is_date = !time.is_duration() && (time.as_f64() >= 2.0 || format.contains('y'));
    if is_date && time.as_f64() < 3e6 {
        let (year, month, day, ..) = time.to_ymd_hms_milli();
        format!("{year}-{month:02}-{day:02}")
    } else if milliseconds < 0.0 {
        format!("{}s", milliseconds / 1000.0)
    } else if format.contains('h') && !format.contains('s') && milliseconds % 60_000.0 == 0.0 {
        let minutes = milliseconds as u64 / 60_000;
        format!("{}:{:02}", minutes / 60, minutes % 60)
    } else {
        let whole = milliseconds as u64;
        let clock = format!("{}:{:02}:{:02}", whole / 3_600_000, whole / 60_000 % 60, whole / 1000 % 60);
        if whole.is_multiple_of(1000) { clock } else { format!("{clock}.{:03}", whole % 1000) }
    }
}

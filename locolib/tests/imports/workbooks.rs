//! Excel workbooks.

use std::io::{Cursor, Write};

use locolib::import::WaveOptions;

use crate::{expected, read, read_with, refusal};

/// The built-in number formats `h:mm`, `mm:ss.0` and `d-mmm`, as cell styles 1 to 3.
const STYLES: &str = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="20"/><xf numFmtId="47"/><xf numFmtId="16"/></cellXfs></styleSheet>"#;

/// A sheet of comma-separated `rows`. `0.5@1` has style 1, and `=A1` is a formula with no result.
fn sheet(rows: &str, merged: &[&str]) -> String {
    let mut xml = String::from("<worksheet><sheetData>");
    for (row, line) in (1..).zip(rows.lines()) {
        xml += &format!(r#"<row r="{row}">"#);
        for (column, text) in ('A'..).zip(line.split(',')).filter(|(_, text)| !text.is_empty()) {
            let (text, style) = text.split_once('@').unwrap_or((text, "0"));
            let body = match text.split_at(1) {
                ("=", formula) => format!("><f>{formula}</f>"),
                ("#", _) => format!(r#" t="e"><v>{text}</v>"#),
                _ if text.parse::<f64>().is_ok() => format!("><v>{text}</v>"),
                _ => format!(r#" t="inlineStr"><is><t>{text}</t></is>"#),
            };
            xml += &format!(r#"<c r="{column}{row}" s="{style}"{body}</c>"#);
        }
        xml += "</row>";
    }
    let merged: String = merged.iter().map(|cells| format!(r#"<mergeCell ref="{cells}"/>"#)).collect();
    format!("{xml}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, text: &str| {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let relation =
        |id, kind, target: &str| format!(r#"<Relationship Id="r{id}" Type="{RELATION}/{kind}" Target="{target}"/>"#);
    let (mut listed, mut relations) = (String::new(), String::new());
    for (id, (name, xml)) in sheets.iter().enumerate() {
        add(&format!("xl/worksheets/{id}.xml"), xml);
        listed += &format!(r#"<sheet name="{name}" r:id="r{id}"/>"#);
        relations += &relation(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    add("_rels/.rels", &format!("<Relationships>{}</Relationships>", relation(0, "officeDocument", "xl/workbook.xml")));
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{relations}</Relationships>"));
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap().into_inner()
}

fn one_sheet(rows: &str, merged: &[&str]) -> Vec<u8> {
    workbook(&[("Sheet1", sheet(rows, merged))])
}

/// Holds [`expected`], with times as Excel stores `0:05`, `0:12.5` and `1:15` when they are typed.
pub fn typed_times() -> Vec<u8> {
    let [first, second, third] = [300.0, 12.5, 4500.0].map(|seconds| seconds / 86_400.0);
    let rows = format!(
        "Desert\n\nTime,Side,Enemy,Count\n{first}@1,Left,Seeker,3\n{second}@2,Right,Seeker,2.0000000000000004\n\
         ,,Disruptor,1\n{third}@1,Both,Obelisk,2"
    );
    one_sheet(&rows, &["A1:D1", "A5:A6", "B5:B6"])
}

#[test]
fn times_are_read_as_they_are_shown() {
    assert_eq!(read(typed_times()).waves, expected());
}

#[test]
fn a_merged_cell_counts_in_each_of_its_rows() {
    let waves = read(one_sheet("Time,Side,Seeker\n1,Left,1\n2,,1", &["B2:B3"])).waves;
    assert_eq!(waves[1].side, waves[0].side);
}

#[test]
fn a_merged_count_stands_in_each_of_its_columns() {
    let waves = read(one_sheet("Enemy,Wave 1,Wave 2,Wave 3\nSeeker,5\nObelisk,,,1", &["B2:D2"])).waves;
    assert_eq!(Vec::from_iter(waves.iter().map(|wave| wave.total())), [5, 5, 6]);
}

#[test]
fn errors_dates_and_bare_formulas_are_refused() {
    let faults = [
        ("5,#DIV/0!,1", "row 2, column `Seeker`: `#DIV/0!` is a spreadsheet's error"),
        ("5,=C2*2,1", "row 2, column `Seeker`: `=C2*2` is a formula with no result"),
        ("46154@3,1,1", "row 2, column `Time`: `2026-05-12` is a date"),
    ];
    for (row, wanted) in faults {
        let message = refusal(one_sheet(&format!("Time,Seeker,Obelisk\n{row}"), &[]));
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn the_sheet_is_found_or_asked_for() {
    let waves = |count| sheet(&format!("Time,Seeker\n5,{count}"), &[]);
    let stats = ("Stats", sheet("Enemy,Health\nSeeker,10", &[]));
    assert_eq!(read(workbook(&[stats.clone(), ("Desert", waves(1))])).waves[0].size(), 1);

    let several = workbook(&[stats, ("Desert", waves(1)), ("First Run", waves(2))]);
    assert_eq!(refusal(&several), "any of the sheets `Desert`, `First Run` could hold the waves; choose one");
    let size = |sheet: Option<&str>| {
        let options =
            WaveOptions { sheet: sheet.map(Into::into), mission: Some("first_run".into()), ..Default::default() };
        read_with(&several, &options).map(|imported| imported.waves[0].size()).map_err(|error| error.to_string())
    };
    assert_eq!((size(None), size(Some("desert"))), (Ok(2), Ok(1)));
    assert!(size(Some("Ice")).unwrap_err().starts_with("there is no sheet `Ice`"));
    assert!(size(Some("Stats")).unwrap_err().starts_with("sheet `Stats`: no column counts"));
}

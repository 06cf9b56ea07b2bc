//! Tables that must be refused, with the place and the cause.

use locolib::import::{ImportError, Spreadsheet, WaveOptions};

use crate::{mapping, read_with, refusal};

#[test]
fn a_faulty_cell_is_named_by_row_column_and_value() {
    let faults = [
        ("12.5,right,seeker,#VALUE!", "row 3, column `count`: `#VALUE!` is a spreadsheet's error"),
        ("12.5,right,disrupter,1", "row 3, column `enemy`: there is no enemy `disrupter`; did you mean `disruptor`?"),
        ("\r\n\r\n9,up,seeker,1", "row 5, column `side`: `up` is not a side"),
        ("9,left,seeker,1.5", "column `count`: `1.5` is not a count"),
        ("9,left,seeker,-1", "`-1` is not a count"),
        ("9,left,seeker,4-2", "`4-2` is not a number"),
        ("9,left,seeker,", "column `count`: the cell is empty"),
        ("9,left,,2", "column `enemy`: the cell is empty"),
        (",right,seeker,2", "column `time`: the cell is empty"),
        ("#REF!,right,seeker,2", "column `time`: `#REF!` is a spreadsheet's error"),
        ("NaN,left,seeker,1", "`NaN` is not a time"),
        ("about 9,left,seeker,1", "`about 9` is not a time"),
        ("9-12,left,seeker,1", "`9-12` is not a time"),
        ("1:75,left,seeker,1", "`1:75` is not a time"),
        ("-0:30,left,seeker,1", "`-0:30` is not a time"),
        ("-9,left,seeker,1", "the time `-9` is out of range"),
        ("+9,left,seeker,1", "map the column to `gap`"),
        ("12.05.2026,left,seeker,1", "`12.05.2026` is a date"),
        ("\"1,250\",left,seeker,1", "`1,250` could mean 1250 or 1.250"),
        ("9,left,seeker,1,000", "row 3: it has 5 cells under 4 headings"),
        ("9;left;seeker;1", "row 3, column `time`: `9;left;seeker;1` is not a time"),
        ("9,left,\"seeker,1\n10,left,seeker,1", "row 3: the quote that opens cell 3 is not closed"),
        ("9,left,seeker,20000000", "row 3: with this wave the table brings more than"),
    ];
    for (row, wanted) in faults {
        let message = refusal(format!("time,side,enemy,count\r\n5,left,seeker,3\r\n{row}"));
        assert!(message.contains(wanted), "{row}: {message}");
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    let faults = [
        ("", "it holds no table"),
        ("time,side,enemy,count\n", "no row below the headings holds a wave"),
        ("Delay,Seeker\n5,1", "column `Delay`: it may be a wait before the row"),
        ("Time,Side\n5,left", "no column holds the enemies"),
        ("Time,Seeker,Disrupter\n5,1,2", "column `Disrupter`: there is no enemy `Disrupter`; did you mean"),
        ("Time,Seeker,Tank\n5,1,\n9,1,2", "there is no enemy `Tank`"),
        ("Time,Seeker,Seekers\n5,1,2", "both mean `count:seeker`"),
        ("Time,Enemy,Heads\n5,seeker,2", "`Heads`: no column is known to hold the counts"),
        ("Time,Start,Seeker\n5,60,2", "`60` is not the time that column `Time` gives"),
        ("Time (frames),Seeker\n300,2", "it is in frames"),
        ("Time,Marker,Seeker\n5,balcony,2", "a mission has none"),
        ("Time,Seeker,Obelisk,Notes\n12,5,2,1,", "it has 5 cells under 4 headings"),
        ("Time,Seeker,Notes\n5,1,\"big\n9,2,\n12,3,\"small\"", "row 2: the quote that opens cell 3 is not closed"),
        ("Time,Enemies\n5,\"((Seeker,2)\"", "is not a whole list"),
        ("Time,Enemies\n5,2 seekers 3", "is not one enemy with one count"),
        ("[{\"Time\": 5, \"Seeker\": 1, \"Time\": 6}]", "row 1: `Time` is given twice"),
        ("[{\"Time\": 5,\n \"Seeker\": }]", "line 2"),
        ("t\0i\0m\0e\0,\0e\0\n\0", "save it as UTF-8"),
        (r#"[{"type": "seeker", "amount": 2, "children": [{"type": "seeker", "amount": 4}]}]"#, "others within them"),
        ("PK\x03\x04", "cannot be read as an .xlsx workbook"),
    ];
    for (table, wanted) in faults {
        let message = refusal(table);
        assert!(message.contains(wanted), "{table}: {message}");
    }
    let message = read_with("Time,Seeker\n5,1", &mapping(&[("Cue", "time")])).unwrap_err().to_string();
    assert!(message.starts_with("there is no column `Cue`"), "{message}");
}

#[test]
fn several_faults_are_listed_at_once() {
    let table = format!("time,seeker\n{}", "5,many\n".repeat(100));
    assert_eq!(read_with(table, &WaveOptions::default()).unwrap_err().faults.len(), ImportError::MAX_FAULTS);
}

#[test]
fn sizes_and_depths_have_limits() {
    assert!(refusal("a,".repeat(Spreadsheet::MAX_COLUMNS + 1)).contains("more than 1024 columns"));
    assert!(refusal(format!("a,b{}a,b", "\n".repeat(Spreadsheet::MAX_ROWS))).contains("more than 2000000 rows"));
    for bracket in ["(", "[", "(a="] {
        assert!(refusal(format!("time,enemies\n5,{}", bracket.repeat(100_000))).contains("not a whole list"));
    }
}

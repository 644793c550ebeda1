//! Files as people save them.

use causeway_core::{Clock, Series};
use causeway_formats::{Error, Reading, Role, Table, export};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read_with(text: impl AsRef<[u8]>, reading: &Reading) -> Result<Series, Error> {
    Table::parse("a.csv", text.as_ref())?.series(reading)
}

fn read(text: impl AsRef<[u8]>) -> Result<Series, Error> {
    read_with(text, &Reading::default())
}

#[test]
fn every_spelling_of_a_table_gives_the_same_series() {
    let clean = "time,x,y\n0.0,1.5,-2.0\n0.5,,4.0\n2.0,3.25,1.0\n";
    let spellings = [
        clean,
        "time;x;y\r\n0;1,5;-2\r\n0,5;NA;4\r\n2;3,25;1\r\n",
        "\u{feff}time\tx\ty\n0\t1.5\t−2\n\n0.5\t\t4\n2\t3.25\t1",
        "  time   x  y\n 0 1.5 -2\n 0.5 NaN 4 \n 2 3.25\t1\n",
        "time x y\n0 1,5 -2\n0,5 NaN 4\n2 3,25 1\n",
        "My run,,\nRate:,100,\n,,\n\"time\",\"x\",\"y\"\ns,m,m/s\n0,1.5,-2\n0.5,,4\n2,3.25,1\n,,\n",
        "# made today, by me\n# time, x, y\n0, 1.5, -2\n# a remark\n0.5, nan, 4\n2, 3.25, 1\n",
        "% x y\n7 0 1.5 -2\n7 0.5 NaN 4\n7 2 3.25 1\n",
        "time,x,y\r0,1.5,-2,\r0.5,,4,\r2,3.25,1,\r",
        ",x,TIME (s),y,site\n0,1.5,0,-2,a b\n1,,0.5,4,a b\n2,3.25,2,1,a b\n",
    ];
    for text in spellings {
        let series = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(export::series_csv(&series), clean, "{text:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(export::series_csv(&read(utf16).unwrap()), clean);
}

#[test]
fn each_fault_is_named_with_its_place() {
    let faults = [
        (" \n", "a.csv: the file is empty"),
        ("PK\u{3}\u{4}\0", "a.csv: this is not a text table"),
        ("x\n1\n2\n", "a.csv: there is only one column"),
        ("t,x,y\n", "a.csv: there are no rows"),
        ("t,x,y\n0,oops,2\n1,2,3\n2,3,4\n3,4,5\n", "line 2: “x” holds “oops”"),
        ("t,x,y\r\n0,1,2\r\n\r\n1,inf,3\r\n2,3,4\r\n", "line 4: “x” holds “inf”"),
        ("t,x,y\n0,1 kg,2\n1,2 kg,3\n", "line 2: “x” holds “1 kg”"),
        ("t;x;y\n0;1,234;2\n1;2,345;3\n", "line 2: “x” holds “1,234”"),
        ("t;x;y\n0;1,5;2\n1;2.345;3\n", "line 3: “2.345” has a point"),
        ("t,x,y\n0,1,2\n2,2,3\n1,3,4\n", "line 4: time does not advance: “t” goes from 2 to 1"),
        ("t,x,y\n0,1,2\n#REF!,2,3\n2,3,4\n", "line 3: “t” holds “#REF!”"),
        ("t,x,y\n0,1,2\n,2,3\n1,3,4\n", "line 3: “t” is empty"),
        ("t,x,y\n0,1,2\n1,2\n2,3,4\n", "line 3: this row has 2 cells"),
        ("t,x,note\n0,1,a\n1,2,\"b\n2,3,c\n", "line 3: a quotation mark"),
        ("date,x\n01/02/2024,1\n02/02/2024,2\n", "line 2: “date” holds “01/02/2024”"),
        ("x y\n5 1 2\n3 2 1\n4 0 1\n", "line 1: the header has 2 names for 3 columns"),
    ];
    for (text, message) in faults {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn dates_become_seconds() {
    let series = read(
        "when,x\n1970-01-02,1\n1970-01-02T00:01,2\n1970-01-02 00:01:30.5,3\n\
         1970-01-02T02:00:00+01:00,4\n1970-01-02T02:00:00Z,5\n",
    )
    .unwrap();
    assert_eq!(series.clock, Clock::Calendar);
    assert_eq!(series.time, [86400.0, 86460.0, 86490.5, 90000.0, 93600.0]);
    let compact = read("date,x\n20240131,1\n20240201,2\n").unwrap();
    assert_eq!(compact.steps().collect::<Vec<_>>(), [86400.0]);
}

#[test]
fn a_variable_that_happens_to_rise_is_not_time() {
    let series = read("mass,x\n1,5\n2,3\n4,4\n8,1\n").unwrap();
    assert_eq!((series.clock, series.names().len()), (Clock::Rows, 2));
}

#[test]
fn interleaved_runs_are_gathered_and_may_be_the_label_too() {
    let text = "who,t,x\nb,0,1\na,0,2\nb,1,3\na,1,4\n";
    let reading =
        Reading { run: Some("1".into()), label: Some("WHO".into()), ..Reading::default() };
    let series = read_with(text, &reading).unwrap();
    assert_eq!(series.variables[0].values, [1.0, 3.0, 2.0, 4.0]);
    assert_eq!(series.input_rows, Some(vec![0, 2, 1, 3]));
    assert_eq!((series.runs[1].name.as_str(), series.runs[1].rows.clone()), ("a", 2..4));
    assert_eq!(series.labels.as_ref().unwrap().of_row, [0, 0, 1, 1]);
}

#[test]
fn files_with_the_same_columns_are_runs() {
    let parse = |name, text: &str| Table::parse(name, text.as_bytes()).unwrap();
    let mut table = parse("a", "t,x,y\n0,1,2\n1,3,4\n");
    table.append(parse("b", "t;y;x\n0;6;5\n1;8;7\n")).unwrap();
    let series = table.series(&Reading::default()).unwrap();
    assert_eq!(series.variables[0].values, [1.0, 3.0, 5.0, 7.0]);
    assert_eq!(series.runs[1].rows, 2..4);
    let error = table.append(parse("c", "t,x,z\n0,1,2\n")).unwrap_err().to_string();
    assert!(error.starts_with("c: its columns differ from those of a, at “z”"), "{error}");
}

#[test]
fn a_reading_overrides_the_guesses() {
    let table = Table::parse("a", b"time,k,x,y\n3,0,1,\n1,2,3,4\n").unwrap();
    let columns = vec!["y".into(), "time".into()];
    let reading = Reading { time: Some("2".into()), columns, ..Reading::default() };
    assert_eq!(table.series(&reading).unwrap().names(), ["y", "time"]);
    let summary = table.inspect(&reading).unwrap().columns;
    let roles: Vec<Role> = summary.iter().map(|column| column.role).collect();
    assert_eq!(roles, [Role::Variable, Role::Time, Role::Ignored, Role::Variable]);
    assert_eq!((summary[0].min, summary[0].max, summary[3].missing), (Some(1.0), Some(3.0), 1));
    let unknown = Reading { time: Some("5".into()), ..Reading::default() };
    assert!(table.inspect(&unknown).unwrap_err().to_string().ends_with("time, k, x, y"));
}

fn shared(path: &str) -> Series {
    let folder = std::env::var("CAUSEWAY_DATA").expect("CAUSEWAY_DATA names the recordings");
    read(std::fs::read(format!("{folder}/{path}")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn real_recordings_need_no_flags() {
    let oscillator = shared("oscillators/real_double_linear_h_1.txt");
    assert_eq!(oscillator.names(), ["x1", "x2", "v1", "v2"]);
    assert_eq!((oscillator.rows(), oscillator.time[0]), (495, 0.033));
    assert_eq!(shared("oscillators/real_pend_h_1.txt").names(), ["o", "v"]);
    let pelts = shared("ecology/hudson-bay-lynx-hare.csv");
    assert_eq!((pelts.names().join(" "), pelts.time[20]), ("Lynx Hare".into(), 1920.0));
    assert!(shared("ecology/C1.csv").variables[1].values[0].is_nan());
    let genes = shared("genes/insilico_size10_1_timeseries.tsv");
    assert_eq!((genes.clock, genes.rows(), genes.names().len()), (Clock::Rows, 105, 10));
    let weather = shared("weather-india/delhi.csv");
    assert_eq!((weather.rows(), weather.names().len()), (8784, 7));
    assert!(weather.steps().all(|step| step == 3600.0));
    assert_eq!(shared("rivers/data_kempten.csv").variables[0].values[0], 12.2);
    assert_eq!(shared("it-monitoring/storm_data_normal.csv").time[0], 45683.0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_makes_the_reader_panic(
        text in "(([0-9]|1,5|time|run|x|é|2024-01-01|#|%|\"|NaN|\u{feff})?[,,,;\t \n\n\r]?){0,40}"
    ) {
        if let Ok(table) = Table::parse("a", text.as_bytes()) {
            let rows = table.inspect(&Reading::default()).unwrap().rows;
            if let Ok(series) = table.series(&Reading::default()) {
                prop_assert_eq!(series.rows(), rows);
            }
        }
    }
}

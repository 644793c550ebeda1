//! Numbers and dates as each country writes them, and the questions that remain.

mod common;

use causeway_core::Clock;
use causeway_formats::Reading;
use common::{ask, csv, read, read_with, span};

#[test]
fn thousands_marks_are_read_where_some_cell_shows_the_decimal_mark() {
    for text in [
        "t;x\n0;1.234,5\n1;12.000\n",
        "t,x\n0,\"1,234.5\"\n1,\"12,000\"\n",
        "t;x\n0;1 234,5\n1;12\u{a0}000\n",
        "t\tx\n0\t1'234.5\n1\t12'000\n",
    ] {
        assert_eq!(read(text).unwrap().variables[0].values, [1234.5, 12000.0], "{text}");
    }
    assert_eq!(
        read("t;x;y\n0;1.234;0,5\n1;2.345;1\n").unwrap().variables[0].values,
        [1234.0, 2345.0]
    );
    assert_eq!(read("t,x\n0,1.234\n1,2.345\n").unwrap().variables[0].values, [1.234, 2.345]);
}

#[test]
fn a_mark_that_could_be_either_is_asked_about() {
    let (question, [point, comma]) = ask("t;x\n0;11.821\n1;975\n");
    assert_eq!(question.flags(), "--decimal point or --decimal comma");
    assert_eq!([point, comma].map(|series| series.variables[0].values[0]), [11.821, 11821.0]);
    let (_, [point, comma]) = ask("t\tx\n0\t1,234\n1\t2,345\n");
    assert_eq!([point, comma].map(|series| series.variables[0].values[0]), [1234.0, 1.234]);
}

#[test]
fn nothing_is_asked_about_a_column_that_is_left_out() {
    let reading = Reading { columns: vec!["y".into()], ..Reading::default() };
    assert_eq!(
        read_with("t;x;y;z\n0;1,234;2;-999\n1;2,345;3;1\n", &reading).unwrap().names(),
        ["y"]
    );
}

#[test]
fn every_spelling_of_a_time_gives_the_same_moments() {
    for text in [
        "when;x\n31.01.2024 23:30;1\n01.02.2024 00:30;2\n",
        "when,x\n31/01/2024 23:30,1\n01/02/2024 00:30,2\n",
        "when,x\n1/31/24 11:30 PM,1\n2/1/24 12:30 AM,2\n",
        "when,x\n31-Jan-2024 23:30:00,1\n01-Feb-2024 00:30:00,2\n",
        "when,x\n\"January 31, 2024, 11:30 pm\",1\n\"February 1, 2024, 12:30 am\",2\n",
        "Datum;Uhrzeit;x\n31.01.2024;23:30;1\n01.02.2024;00:30;2\n",
        "date time x\n2024-01-31 23:30 1\n2024-02-01 00:30 2\n",
        "date,time,x\n2024-01-31,2330,1\n2024-02-01,0030,2\n",
        "timestamp,x\n1706743800,1\n1706747400,2\n",
        "time,x\n1706743800000,1\n1706747400000,2\n",
        "date,x\n45322.979166666664,1\n45323.020833333336,2\n",
        "MESS_DATUM;x\n202401312330;1\n202402010030;2\n",
        "when,x\n2024-02-01T00:30,2\n2024-01-31T23:30,1\n",
        "when,x\n2024-02-01 12:30 AM +01:00,1\n2024-02-01 1:30 AM +01:00,2\n",
        "when,x\n20240131:2330,1\n20240201:0030,2\n",
        "when,x\n20240131T233000Z,1\n20240201T003000Z,2\n",
        "when,x\n2024-031T23:30,1\n2024-032T00:30,2\n",
        "when,x\nWed Jan 31 23:30:00 2024,1\nThu Feb  1 00:30:00 2024,2\n",
        "when,x\n\"Wed, 31 Jan 2024 23:30:00 GMT\",1\n\"Thu, 01 Feb 2024 00:30:00 GMT\",2\n",
        "when;x\n2024-01-31 23:30:00,000;1\n2024-02-01 00:30:00,000;2\n",
        "time,x\n1706743800000000,1\n1706747400000000,2\n",
        "time,x\n1706743800000000000,1\n1706747400000000000,2\n",
        "date,time,x\n20240131,2330,1\n20240201,30,2\n",
        "stamp x\n2024-01-31 23:30:00 1\n2024-02-01 00:30:00 2\n",
    ] {
        let series = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(span(&series), "2024-01-31T23:30:00 2024-02-01T00:30:00", "{text}");
        assert_eq!(
            (series.names(), &series.variables[0].values[..]),
            (vec!["x".into()], &[1.0, 2.0][..]),
            "{text}"
        );
    }
}

#[test]
fn day_or_month_first_is_asked_when_no_date_shows_it() {
    let (question, [day, month]) = ask("date,x\n01/01/2024,1\n01/02/2024,2\n");
    assert!(question.to_string().contains("“01/02/2024”"), "{question}");
    assert_eq!([day, month].map(|series| series.steps().sum::<f64>() / 86400.0), [31.0, 1.0]);
}

#[test]
fn a_year_of_two_digits_may_come_first() {
    let (question, [day, year]) = ask("date,x\n24-01-15,1\n24-01-16,2\n");
    assert_eq!(question.flags(), "--dates day-first or --dates year-first");
    assert_eq!(
        [day, year].map(|series| span(&series)[..10].to_owned()),
        ["2015-01-24", "2024-01-15"]
    );
}

#[test]
fn a_split_time_takes_only_the_columns_that_it_needs() {
    for (text, names, step) in [
        ("No,Year,Month,Day,Hour,Minute,x\n1,2024,1,31,23,0,1\n2,2024,1,31,23,30,2\n", "x", 1800.0),
        ("year,month,day,hour,min,x\n2024,1,31,22,7,1\n2024,1,31,23,9,2\n", "min x", 3600.0),
        ("year,mm,x\n1960,3,1\n1961,2,2\n", "mm x", 1.0),
        ("date,hour,x\n2024-01-31,23,1\n2024-01-31,24,2\n", "x", 3600.0),
        ("month,x\n202312,1\n202401,2\n", "x", 31.0 * 86400.0),
        ("time,x\n23:00:00,1\n25:00:00,2\n", "x", 7200.0),
        ("Time (s),x,Clock\n0,1,10:00:00\n0.5,2,10:00:00\n", "x", 0.5),
    ] {
        let import = common::import(&[("a", text)], &Reading::default()).unwrap();
        let variables = import
            .inspect()
            .columns
            .into_iter()
            .filter(|it| it.role == causeway_formats::Role::Variable);
        assert_eq!(variables.map(|it| it.name).collect::<Vec<_>>().join(" "), names, "{text}");
        assert_eq!(import.series().unwrap().steps().sum::<f64>(), step, "{text}");
    }
    assert_eq!(
        read("date,x,sunrise\n2024-01-15,1,07:59\n2024-01-16,2,07:58\n")
            .unwrap()
            .steps()
            .sum::<f64>(),
        86400.0
    );
}

#[test]
fn a_clock_without_a_date_runs_on_past_midnight() {
    let series = read("Time,x\n23:59:58,1\n23:59:59.5,2\n00:00:01,3\n").unwrap();
    assert_eq!((series.clock, series.names().len()), (Clock::Number, 1));
    assert_eq!(series.steps().collect::<Vec<_>>(), [1.5, 1.5]);
}

#[test]
fn the_hour_that_autumn_repeats_is_put_right_and_no_other_repeat_is() {
    let night = |day| {
        ["00", "01", "02", "02", "03", "04"]
            .map(|hour| format!("2022-10-{day} {hour}:00,1\n"))
            .concat()
    };
    assert_eq!(
        read(format!("time,x\n{}", night(30))).unwrap().steps().collect::<Vec<_>>(),
        [3600.0; 5]
    );
    assert!(
        read(format!("time,x\n{}", night(29)))
            .unwrap_err()
            .to_string()
            .contains("line 5: time does not advance")
    );
}

#[test]
fn a_sentinel_is_asked_about_unless_it_lies_among_the_values() {
    let (question, [missing, kept]) = ask("t,x\n0,3.5\n1,-999.0\n2,4\n");
    assert_eq!(question.flags(), "--missing -999 or --keep -999");
    assert!(missing.variables[0].values[1].is_nan() && kept.variables[0].values[1] == -999.0);
    assert!(read("t,x,y\n0,-900,20\n1,-999,999\n2,4,800\n").is_ok());
}

#[test]
fn months_and_quarters_are_read_in_any_spelling() {
    for dates in [
        "Jan 1949|Apr 1949",
        "January-1949|April-1949",
        "Jan-49|Apr-49",
        "1949 Jan|1949 Apr",
        "01/1949|04/1949",
        "1949M01|1949M04",
        "1949Q1|1949Q2",
        "1949-Q1|1949-Q2",
        "Q1 1949|Q2 1949",
    ] {
        let text = format!("when,x\n{},2\n", dates.replace('|', ",1\n"));
        assert_eq!(
            csv(&text),
            "time,x\n1949-01-01T00:00:00,1.0\n1949-04-01T00:00:00,2.0\n",
            "{dates}"
        );
    }
    assert_eq!(
        csv("year,month,x\n1949,Jan,1\n1949,Apr,2\n"),
        csv("year,quarter,x\n1949,1,1\n1949,2,2\n")
    );
}

#[test]
fn points_do_not_say_that_the_day_comes_first() {
    let (_, [day, year]) = ask("date,x\n24.03.01,1\n24.03.30,2\n");
    assert_eq!(
        [day, year].map(|series| span(&series)[..10].to_owned()),
        ["2001-03-24", "2024-03-01"]
    );
}

#[test]
fn each_way_of_counting_time_gives_its_steps() {
    for (text, steps) in [
        ("year,doy,x\n2023,364,1\n2023,365,2\n2024,1,3\n", [86_400.0; 2]),
        ("year,doy,hhmm,x\n2023,365,2330,1\n2024,1,0,2\n2024,1,30,3\n", [1800.0; 2]),
        (
            "#YY MM DD hh mm x\n#yr mo dy hr mn m\n2024 03 14 01 10 1\n2024 03 14 01 00 MM\n2024 03 14 00 50 3\n",
            [600.0; 2],
        ),
        (
            "date,time,ms,x\n2024-03-14,10:00:00,500,1\n2024-03-14,10:00:00,750,2\n2024-03-14,10:00:01,0,3\n",
            [0.25; 2],
        ),
        ("time,x\n0 days 23:59:59.5,1\n1 days 00:00:00,2\n1 days 00:00:00.5,3\n", [0.5; 2]),
        ("time,x\n2016-12-31 23:59:59,1\n2016-12-31 23:59:60,2\n2017-01-01 00:00:00,3\n", [1.0; 2]),
        (
            "time,x\n1706743800000000000,1\n1706743800000000100,2\n1706743800000000200,3\n",
            [1e-7; 2],
        ),
        ("2023 12 30 1.5\n2023 12 31 2.5\n2024 1 1 0.5\n", [86_400.0; 2]),
        ("time,x\n45365,1\n45365.006944444,2\n45365.013888889,3\n", [600.0; 2]),
        ("year,week,x\n2020,52,1\n2020,53,2\n2021,1,3\n", [604_800.0; 2]),
        (
            "period,x\n31.01.2024 22:00 - 23:00,1\n31.01.2024 23:00 - 00:00,2\n01.02.2024 00:00 - 01:00,3\n",
            [3600.0; 2],
        ),
        (
            "start,when,x\n2024-01-01,2024-01-01,1\n2024-01-01,2024-01-02,2\n2024-01-01,2024-01-03,3\n",
            [86_400.0; 2],
        ),
        ("time,x\n10:00:00:250,1\n10:00:00:500,2\n10:00:00:750,3\n", [0.25; 2]),
    ] {
        let series = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (Vec::from_iter(series.steps()), series.variables.len()),
            (steps.to_vec(), 1),
            "{text}"
        );
    }
}

#[test]
fn words_units_and_errors_in_cells_are_read() {
    for (cells, name) in [
        ("ON|***|off", "x"),
        ("yes|#DIV/0!|no", "x"),
        ("1 m/s2|unavailable|0 m/s2", "x (m/s2)"),
        ("+ 1.0|:|0.0D+00", "x"),
        ("$1.00|-|$0.00", "x ($)"),
        ("1,0 %|MM|0,0 %", "x (%)"),
    ] {
        let rows = String::from_iter(
            cells.split('|').enumerate().map(|(t, cell)| format!("{t};{cell}\n")),
        );
        let series =
            read(format!("t;x\n{rows}")).unwrap_or_else(|error| panic!("{cells}: {error}"));
        assert_eq!(
            format!("{} {:?}", series.names()[0], series.variables[0].values),
            format!("{name} [1.0, NaN, 0.0]")
        );
    }
    assert_eq!(
        read("air: 1 damp: 5\nair: 4 damp: 3\nair: 2 damp: 4\n").unwrap().names(),
        ["air", "damp"]
    );
    let labelled = read("t,x,condition\n0,1,on\n1,2,off\n").unwrap();
    assert_eq!(labelled.labels.as_ref().unwrap().names, ["on", "off"]);
}

#[test]
fn any_other_word_among_numbers_is_asked_about() {
    let (question, [missing, left_out]) = ask("t,x,y\n0,1,5\n1,see log,6\n2,3,7\n");
    assert!(
        question.flags().starts_with("--missing 'see log' or --ignore x"),
        "{}",
        question.flags()
    );
    assert!(missing.variables[0].values[1].is_nan() && left_out.names() == ["y"]);
}

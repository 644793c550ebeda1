//! Tables as loggers, instruments and portals lay them out.

mod common;

use causeway_core::Series;
use causeway_formats::{Backsteps, Fault, Header, Reading, Shape};
use common::{ask, csv, fixture, import, read, read_with, warnings};

/// Thirty rows of a time and two variables, with `cells` between them.
fn rows(cells: &str) -> String {
    String::from_iter((0..30).map(|t| format!("{t}{cells}{}.5{cells}{}\n", t % 7, t * t % 11)))
}

#[test]
fn each_layout_gives_its_rows_variables_and_span() {
    let expected = String::from_utf8(fixture("layouts/expected.tsv")).unwrap();
    for line in expected.lines().skip(1) {
        let [name, rows, variables, span] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let bytes = fixture(&format!("layouts/{name}"));
        let series = match name {
            "headerless-time-turns-back-once.txt" => ask::<3>(bytes).1[0].clone(),
            _ => read(bytes).unwrap_or_else(|error| panic!("{name}: {error}")),
        };
        assert_eq!(
            format!("{} {}", series.rows(), series.variables.len()),
            format!("{rows} {variables}"),
            "{name}"
        );
        let found = series.time[series.runs[0].rows.end - 1] - series.time[0];
        match span.parse::<f64>() {
            Ok(span) => assert!((found / span - 1.0).abs() < 1e-9, "{name}: {found}"),
            Err(_) => assert_eq!(series.clock, causeway_core::Clock::Rows, "{name}"),
        }
        let first = series.variables[0].present().next();
        assert!(matches!(first, Some(10.0 | 0.1)), "{name}: {first:?}");
    }
}

#[test]
fn several_header_rows_make_one_name_with_its_unit() {
    for (header, names) in [
        ("time,x,y\ns,m,m/s\n", "x (m), y (m/s)"),
        ("x-axis,1,2\nsecond,Volt,Volt\n", "1 (Volt), 2 (Volt)"),
        (",heel,heel\n,x,y\n", "heel x, heel y"),
        (",left,right\ntime,force,force\n[s],[N],[N]\n", "left force (N), right force (N)"),
        ("scorer,net,net\nbodyparts,nose,nose\ncoords,x,y\n", "x, y"),
        (
            "\"TOA5\",\"site\",\"CR1000\",\"7\",\"OS\"\n\"TIMESTAMP\",\"Air\",\"RH\"\n\"TS\",\"Deg C\",\"%\"\n\"\",\"Avg\",\"Avg\"\n",
            "Air (Deg C), RH (%)",
        ),
        ("s,m,m/s\ntime,x,y\n", "x (m), y (m/s)"),
        ("#time,wind,air\n#s,m/s,degC\n", "wind (m/s), air (degC)"),
        ("\"time\", \"prey, young\", \"fox\"\n", "prey, young, fox"),
    ] {
        let series = read(header.to_owned() + &rows(","))
            .unwrap_or_else(|error| panic!("{header}: {error}"));
        assert_eq!(series.names().join(", "), names, "{header}");
    }
    for header in [
        "Time (s) x (m) Air (deg C)\n",
        "; Time x (m) Air (deg C)\n",
        "Run time   x (m)   Air (deg C)\n",
    ] {
        assert_eq!(
            read(header.to_owned() + &rows(" ")).unwrap().names(),
            ["x (m)", "Air (deg C)"],
            "{header}"
        );
    }
    let reading = Reading { columns: vec!["y".into()], ..Reading::default() };
    assert_eq!(read_with("time,x,y\ns,m,m/s\n0,1,2\n", &reading).unwrap().names(), ["y (m/s)"]);
}

#[test]
fn the_table_is_the_same_whatever_stands_above_beside_or_below_it() {
    let table = format!("t,x,y\n{}", rows(","));
    let beside = |line: (usize, &str)| {
        format!("{},,{}\n", line.1, ["Notes", "gain,4", "by Bob,"].get(line.0).unwrap_or(&","))
    };
    let (upper, lower) = table.split_at(table.find("15,").unwrap());
    for text in [
        format!("{}{table}", "a line of prose\n".repeat(700)),
        format!("Serial,12,13\n1,2,3\n\nChannel,1,2\n{table}"),
        format!("{table}\nMean,3.5,4\nMax,6.5,9\nEnd of data\n"),
        format!("{table}\nEvents\nn,when,what,size\n1,2,3,4\n2,3,4,5\n"),
        format!("u,v,w\n1,2,3\n2,3,4\n3,4,5\n4,5,6\n\n{table}"),
        format!("{upper}Sensor restarted\nt,x,y\n{lower}"),
        format!("{table}30,1"),
        table.replacen('\n', "\n---,---,---\n", 1),
        table.lines().enumerate().map(beside).collect(),
    ] {
        assert_eq!(csv(&text), csv(&table), "{text}");
    }
}

#[test]
fn whatever_is_skipped_among_or_after_the_rows_is_named() {
    let table = format!("t,x,y\n{}", rows(","));
    for (text, said) in [
        (table.replace("\n15,", "\nI2C error\n15,"), "line 17"),
        (format!("{table}Total,4,5\n"), "ends on line 31"),
        (format!("{table}30,1"), "line 32, is cut short"),
        (format!("{table}\na,b,c\n1,2,3\n2,3,4\n3,4,5\n4,5,6\n"), "more rows on lines 34 to 37"),
    ] {
        assert!(warnings(&text).contains(said), "{said}: {}", warnings(&text));
    }
    let split_name = read(format!("t,Temp, C,y\n{}", rows(","))).unwrap_err();
    assert!(split_name.to_string().contains("4 names for 3 columns"), "{split_name}");
}

#[test]
fn the_user_may_point_at_the_header_and_the_rows() {
    let text = format!("a,b\n0,5\n1,4\n2,7\n\nt,x,y\n{}", rows(","));
    let pointed = |header: Option<&str>, first_row, last_row| {
        let reading = Reading {
            header: header.map(|it| it.parse().unwrap()),
            first_row,
            last_row,
            ..Reading::default()
        };
        read_with(&text, &reading).map(|it| format!("{} {}", it.rows(), it.names().join(",")))
    };
    assert_eq!(pointed(None, None, None).unwrap(), "30 x,y");
    assert_eq!(pointed(Some("1"), None, None).unwrap(), "3 b");
    assert_eq!(pointed(None, None, Some(4)).unwrap(), "3 b");
    assert_eq!(pointed(None, Some(10), Some(19)).unwrap(), "10 x,y");
    assert_eq!(pointed(Some("none"), Some(8), None).unwrap(), "29 column 2,column 3");
    assert_eq!(pointed(Some("6"), Some(5), None).unwrap_err().fault, Fault::LinesOutOfOrder);
    let numbers = Reading { header: Some(Header::Lines(1, 1)), ..Reading::default() };
    assert_eq!(read_with("0,450,520\n1,2,3\n2,5,4\n", &numbers).unwrap().names(), ["450", "520"]);
}

#[test]
fn a_counter_or_a_second_clock_is_never_silently_a_variable() {
    type Column = fn(usize) -> f64;
    let cases: [(&str, Column, &str); 6] = [
        ("packet", |row| ((row + 240) % 256) as f64, "“packet” numbers the rows"),
        ("k", |row| (row + 100) as f64, "“k” numbers the rows"),
        ("packet_seq", |row| (1000 + 250 * row) as f64, "“packet_seq” keeps pace"),
        ("uptime", |row| (row * row) as f64, "“uptime” tells the time too"),
        ("Frame", |row| (row / 4) as f64, "“Frame” numbers the rows"),
        ("Sek", |row| row as f64 + (row * row) as f64 / 99.0, "“Sek” rises steadily"),
    ];
    for (name, value, said) in cases {
        let lines = rows(",")
            .lines()
            .enumerate()
            .map(|(row, line)| format!("{line},{}\n", value(row)))
            .collect::<String>();
        let text = format!("time,x,y,{name}\n{lines}");
        assert!(warnings(&text).contains(said), "{said}: {}", warnings(&text));
    }
}

#[test]
fn a_clock_that_stalls_or_turns_back_is_named_and_the_user_says_what_then() {
    let text = format!("t,x,y\n{}", rows(",")).replace("\n15,", "\n13.5,");
    let error = read(&text).unwrap_err();
    assert!(
        error.to_string().contains("line 17: time does not advance: “t” goes from 14 to 13.5"),
        "{error}"
    );
    let (_, answers) = ask(&text);
    assert_eq!(answers.map(|it: Series| (it.rows(), it.runs.len())), [(30, 1), (29, 1), (30, 2)]);

    // A setting that changes just where a stamp is repeated tells no runs apart.
    let stepped = String::from_iter(
        (0..30).map(|row| format!("{},{},{}\n", row - row / 15 % 2, row / 15, row % 7)),
    );
    assert_eq!(read(format!("t,valve,x\n{stepped}")).unwrap_err().line, Some(17));
}

#[test]
fn rows_that_share_a_stamp_are_spread_up_to_the_next() {
    let text = String::from_iter((2..30).map(|row| format!("{},{}.5\n", row / 4, row % 7)));
    assert!(
        read(format!("time,x\n{text}"))
            .unwrap()
            .time
            .iter()
            .copied()
            .eq((2..30).map(|row| f64::from(row) / 4.0))
    );
    let sorted = Reading { backsteps: Some(Backsteps::Drop), ..Reading::default() };
    assert_eq!(read_with(format!("time,x\n{text}"), &sorted).unwrap().rows(), 8);
}

#[test]
fn a_stated_rate_gives_the_time_where_no_column_does() {
    let body = String::from_iter((0..12).map(|row| format!("{row},{}.5,{}\n", row % 7, row % 5)));
    for top in ["Sample rate: 2 kHz\n", "# fs = 2000\n", "Interval (ms),0.5\n\n"] {
        let series = read(format!("{top}Sample,x,y\n{body}")).unwrap();
        assert_eq!((series.time[2], series.variables.len()), (0.001, 2), "{top}");
        assert_eq!(read(format!("{top}time,x,y\n{body}")).unwrap().time[2], 2.0, "{top}");
    }
}

#[test]
fn every_shape_of_a_table_gives_the_same_series() {
    let value = |name: &str, year: usize| (year * year + name.len()) % 9;
    let each = |line: &dyn Fn(usize) -> String| String::from_iter((2001..2013).map(line));
    let long = |line: &dyn Fn(&str, usize, usize) -> String| {
        each(&|year| {
            ["air", "damp"].map(|name| line(name, year, value(name, year)) + "\n").concat()
        })
    };
    let across =
        |name: &str| format!("{name},X{name}{}\n", each(&|year| format!(",{}", value(name, year))));
    let wide = each(&|year| format!("{year},{},{}\n", value("air", year), value("damp", year)));
    for text in [
        format!(
            "air,air_time,damp_time,damp\n{}",
            each(&|year| format!("{},{year},{year},{}\n", value("air", year), value("damp", year)))
        ),
        format!("year,what,x\n{}", long(&|name, year, x| format!("{year},{name},{x}"))),
        format!(
            "sensor,quality,value,time\n{}",
            long(&|name, year, x| format!("{name},{},{x},{year}", x % 2))
        ),
        format!(
            "t1,air,t2,damp\n{}",
            each(&|year| format!("{year},{},{year},{}\n", value("air", year), value("damp", year)))
        ),
        format!(
            "Name,Code{}\n{}{}",
            each(&|year| format!(",{year}")),
            across("air"),
            across("damp")
        ),
        format!(
            "Name,Code{}\n{}{}",
            each(&|year| format!(",{year} [YR{year}]")),
            across("air"),
            across("damp")
        ),
        format!(
            "time{}\n{}",
            each(&|year| format!(",{year}")),
            [across("air"), across("damp")].concat().replace(",Xair", "").replace(",Xdamp", "")
        ),
        format!(
            "gene,id{}\n{}{}",
            each(&|year| format!(",day {year}")),
            across("air"),
            across("damp")
        ),
    ] {
        assert_eq!(csv(&text), csv(format!("year,air,damp\n{wide}")), "{text}");
    }
}

#[test]
fn a_long_table_may_have_units_runs_and_two_columns_of_names() {
    let names = |header: &str, keys: [&str; 4]| {
        let rows = String::from_iter(
            (0..48).map(|row| format!("{},{},{}.5\n", row / 4, keys[row % 4], row % 7)),
        );
        let series = read(format!("{header}\n{rows}")).unwrap();
        format!("{} {}", series.runs.len(), series.names().join(", "))
    };
    assert_eq!(
        names("time,tag,unit,value", ["a,V", "b,V", "c,K", "d,"]),
        "1 a (V), b (V), c (K), d"
    );
    assert_eq!(
        names("time,site,what,x", ["A,no", "A,o3", "B,no", "B,o3"]),
        "1 A: no, A: o3, B: no, B: o3"
    );
    assert_eq!(names("time,subject,what,x", ["1,hr", "1,bp", "2,hr", "2,bp"]), "2 hr, bp");
    assert_eq!(
        names("time,sensor_id,x", ["1", "2", "3", "4"]),
        "1 sensor_id 1, sensor_id 2, sensor_id 3, sensor_id 4"
    );
}

#[test]
fn words_beside_one_variable_are_asked_about_only_if_they_take_turns() {
    let text = |period: usize| {
        format!(
            "time,kind,x\n{}",
            String::from_iter((0..30).map(|t| format!(
                "{t},{},{}\n",
                ["p", "q"][t / period % 2],
                t % 7
            )))
        )
    };
    assert_eq!(ask(text(1)).1.map(|it: Series| it.names().join(",")), ["p,q", "x"]);
    assert_eq!(read(text(10)).unwrap().names(), ["kind", "x"]);
}

#[test]
fn a_table_stays_as_it_stands_if_the_user_says_so_or_names_its_columns() {
    let text = fixture("layouts/long-name-value.csv");
    for reading in [
        Reading { shape: Some(Shape::Wide), ..Reading::default() },
        Reading { run: Some("name".into()), ..Reading::default() },
        Reading { columns: vec!["value".into()], ..Reading::default() },
    ] {
        assert_eq!(read_with(&text, &reading).unwrap().runs.len(), 3, "{reading:?}");
    }
    let grid = Reading { shape: Some(Shape::Grid), ..Reading::default() };
    assert_eq!(read_with(&text, &grid).unwrap_err().fault, Fault::NotThatShape(Shape::Grid));

    let cities =
        String::from_iter((0..20).map(|row| {
            format!("{},{},{},{}\n", row / 2, ["Rome", "Oslo"][row % 2], row % 7, row % 3)
        }));
    let cities = format!("time,city,air,rain\n{cities}");
    assert_eq!(read(&cities).unwrap().runs.len(), 2);
    let long = Reading { shape: Some(Shape::Long), ..Reading::default() };
    assert_eq!(
        read_with(&cities, &long).unwrap().names(),
        ["Rome: air", "Rome: rain", "Oslo: air", "Oslo: rain"]
    );
}

#[test]
fn grids_unfold_and_join_under_their_files_names() {
    let months = "Year Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Annual\n\
        2020 1 2 3 4 5 6 7 8 9 1 2 3 4.2\n2021 4 5 6 7 8 9 1 2 3 4 5 6 5.0\n2022 7 8 9\n";
    let joined = import(
        &[("nino.txt", months), ("soi.txt", months)],
        &Reading { join: true, ..Reading::default() },
    );
    let series = joined.unwrap().series().unwrap();
    assert_eq!(
        (series.names().join(" "), series.variables[1].present().count()),
        ("nino soi".into(), 27)
    );

    let hours =
        read("Date,00:00,06:00,12:00,18:00\n2024-03-14,1,2,3,4\n2024-03-15,5,6,7,9\n").unwrap();
    assert_eq!(
        (hours.rows(), hours.usual_step(), hours.variables[0].values[7]),
        (8, 21_600.0, 9.0)
    );
}

#[test]
fn rows_across_may_be_empty_or_have_no_names() {
    let row = |name: &str, from: usize| {
        let cells =
            (0..30).map(|i| if i < from { ",".to_owned() } else { format!(",{}.5", i * i % 7) });
        format!("{name}{}\n", String::from_iter(cells))
    };
    let years = String::from_iter((1990..2020).map(|year| format!(",{year}")));
    let lands =
        read(format!("Land{years}\n{}{}{}", row("A", 0), row("B", 30), row("C", 9))).unwrap();
    assert_eq!(Vec::from_iter(lands.variables.iter().map(|it| it.present().count())), [30, 21]);
    let bare = read([&row("", 0)[1..]; 3].concat()).unwrap();
    assert_eq!((bare.rows(), bare.variables.len()), (30, 3));
}

#[test]
fn a_log_of_events_is_counted_in_bins_whatever_its_order() {
    let line = |k: u32| {
        format!("{},{},{}\n", 7 * k + k * k % 5 * 4, 100 + k % 3, ["low", "high"][k as usize % 2])
    };
    let [forward, backward] = [Vec::from_iter(0..60), Vec::from_iter((0..60).rev())].map(|order| {
        String::from("time,alarm code,priority\n") + &String::from_iter(order.into_iter().map(line))
    });
    let series = read(&forward).unwrap();
    assert_eq!(series.names(), ["alarm code 100", "alarm code 101", "alarm code 102"]);
    assert!(series.variables.iter().all(|it| it.values.iter().sum::<f64>() == 20.0));
    assert!(series.steps().all(|step| step == series.usual_step()));
    let reversed = read(&backward).unwrap();
    assert!(series.variables.iter().all(|it| reversed.variables.iter().any(|other| (
        &it.name, &it.values
    ) == (
        &other.name,
        &other.values
    ))));
}

#[test]
fn a_log_keeps_its_bins_through_a_stray_stamp_and_counts_no_end_of_an_alarm() {
    let line = |k: u32| {
        let (time, tag) = (1_000_000 + 9 * k + k * k % 5 * 4, ["P1", "P2", "P3"][k as usize % 3]);
        format!("{time},ALM,{tag},{}\n{},RTN,{tag},1\n", k % 4, time + 1)
    };
    let log = String::from("time,type,tag,priority\n") + &String::from_iter((0..60).map(line));
    let [clean, stray] = [log.clone(), log.clone() + "0,ALM,p1,1\n"].map(|it| read(it).unwrap());
    assert_eq!(clean.names(), ["P1", "P2", "P3"]);
    assert!(clean.variables.iter().all(|it| it.values.iter().sum::<f64>() == 20.0));
    assert_eq!((stray.rows(), stray.names()), (clean.rows() + 1, clean.names()));
    assert!(matches!(read(log + ",ALM,P1,1\n").unwrap_err().fault, Fault::Unplaced(_)));
}

#[test]
fn a_few_states_are_a_variable_in_any_letter_case_and_remarks_are_not() {
    let row = |t: usize| {
        let remark = if t.is_multiple_of(9) { ["checked", "cleaned"][t % 2] } else { "" };
        format!("{t},{},{}.5,{remark}\n", ["Idle", "run", "purge", "idle"][t / 5 % 4], t * t % 11)
    };
    let series =
        read(String::from("time,mode,power,log\n") + &String::from_iter((0..60).map(row))).unwrap();
    assert_eq!(series.names(), ["mode", "power"]);
    assert_eq!(series.words["mode"], ["Idle", "run", "purge"]);
    assert_eq!([0, 5, 10, 15].map(|row| series.variables[0].values[row]), [0.0, 1.0, 2.0, 0.0]);
}

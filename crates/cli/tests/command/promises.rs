//! A program that follows the manual keeps working: its flags run, and its JSON fields are there.

use std::fs;

use super::*;

/// Of every command that reads a recording, for the table that [`with_table`] writes.
const READING: &str = "table.csv --time when --columns a,b,c,d,e,f,angle --ignore note --run site \
    --label mode --log f --from 2020-01-02 --to 2020-12-01 --decimal point --dates year-first \
    --missing -999 --keep 9999 --header 1 --first-row 2 --last-row 800 --shape wide --backsteps sort \
    --components angle --sum b,c --ratio d,e --labels on --average day --anomalies week \
    --differences=a --months 1,2,3,4,5,6,7,8,9,10 --threads 1 --format json";
const KNOWN: &str = "--require v1->x1 --forbid x2->x1 --inputs v2";

/// Command lines, in which `READING` and `KNOWN` stand for those flags. What one prints after `>`
/// is kept for the next.
const LINES: &str = "\
    simulate spring --seed 2 --samples 240 --noise 0.02 --irregularity 0 --out spring
    simulate factors --factors 2 --sensors 3 --conditions 8 --samples 1024 --change discrete \
        --wiring chain --dynamics-depth 1 --mixing-depth 1 --mixing-slope 0.4 --out mixed
    inspect READING
    inspect spring/data.csv other.csv --join
    inspect book.xlsx --sheet Sheet
    inspect grid.nc --region lat=50,lon=0..90
    discover READING > table.json
    validate table.json READING
    compare READING --methods granger,varlingam
    changes READING
    forecast READING --steps 5
    discover table.csv --run site --columns a,b --split-by run
    discover spring/data.csv --method cadyt --kernel polynomial --order 2 --seed 1 KNOWN --format json > spring.json
    discover spring/data.csv --method pcmci+ --lags 1 --alpha 0.01 --test parcorr
    discover spring/data.csv --method dynotears --lags 1 --threshold 0.1 --penalty 0.1 --fdr 0.1
    discover mixed/data.csv --method icren-t --latent-dim 2 --lags 1 --auxiliary time-bins --bins 8 \
        --preset paper --epochs 1 --restarts 1 --backend cpu --mask triangular --penalties none \
        --decoder --latents z.csv
    discover mixed/data.csv --method icren-regimes --regimes 4 --latent-dim 2 --restarts 1
    discover mixed/data.csv --method beta-vae --epochs 1 --backend cpu --then-auto
    compare spring/data.csv --methods granger,varlingam KNOWN
    changes spring/data.csv --normal-until 8 --method granger --lags 1 KNOWN
    predict spring.json --from x1=0 --hold v1=0 --nudge x2=0.1 --at 1 --until 1 --bands --format json
    predict spring.json --input spring/data.csv
    responses spring.json --causes v1 --until 1 --format csv
    validate spring.json spring/data.csv --inputs x2
    forecast mixed/data.csv --recipe general --target x1 --withhold --history 2 --horizon 2 \
        --holdout later --encoder beta-vae --latent-dim 1 --steps 5 --seed 2 --backend cpu --outlook next.csv
    simulate upset --out upset
    discover upset/data.csv --format json > upset.json
    explain upset/data.csv --variable outlet_temp --at 4000 --method granger --inputs feed_pump
    impact upset/data.csv --variable outlet_temp --at 4000 --also tank_temp --untouched feed_pump --format html
    target upset.json --reach tank_temp=60 --by steam_valve,feed_pump
    forecast upset/data.csv --target tank_temp --plan plan.csv --outlook next.csv
    bench systems --rows empty --seeds 1 --seed 7 --jobs sweep --dry-run
    run job.json --latents z.csv --format csv";

/// Two sites' days, on which `a` drives `b`.
fn with_table() -> TempDir {
    let row = |i: u32| {
        let (site, month, day) = (i / 400, 1 + i % 400 / 56, 1 + i % 400 % 56 / 2);
        let noise = |k: f64, back: u32| {
            2.0 + (43_758.545 * (k * f64::from(i + 2 - back)).sin()).rem_euclid(1.0)
        };
        let [a, c, d, e, f, angle] = [1.1, 2.3, 3.7, 4.4, 5.2, 5.9].map(|k| noise(k, 0));
        let (b, hour) = (3.0 * noise(1.1, 2) + noise(6.1, 0), i % 2 * 12);
        format!(
            "2020-{month:02}-{day:02}T{hour:02}:00,s{site},on,{a},{b},{c},{d},{e},{f},{},{i}\n",
            100.0 * angle
        )
    };
    let other = (0..240).map(|i| format!("{},{}\n", f64::from(i) / 20.0, f64::from(i).sin()));
    let job = r#"{"version": 1, "method": {"name": "beta-vae", "epochs": 1},
        "data": {"source": "latent-simulation", "conditions": 8, "samples": 1024}}"#;
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        (
            "table.csv",
            format!(
                "when,site,mode,a,b,c,d,e,f,angle,note\n{}",
                String::from_iter((0..800).map(row))
            ),
        ),
        ("other.csv", format!("time,w\n{}", String::from_iter(other))),
        ("plan.csv", "time,steam_valve\n6000,60\n6005,40\n".to_owned()),
        ("job.json", job.to_owned()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (fixture, name) in [("past-midnight.xlsx", "book.xlsx"), ("grid.nc", "grid.nc")] {
        fs::copy(format!("../formats/tests/fixtures/formats/{fixture}"), folder.path().join(name))
            .unwrap();
    }
    folder
}

/// Where each leaf of `value` lies, such as `.edges.cause`. An array adds nothing.
fn paths(value: &Value) -> BTreeSet<String> {
    let under = |(key, value): (&String, &Value)| {
        Vec::from_iter(paths(value).iter().map(|rest| format!(".{key}{rest}")))
    };
    match value {
        Value::Object(fields) => fields.iter().flat_map(under).collect(),
        Value::Array(items) => items.iter().flat_map(paths).chain([String::new()]).collect(),
        _ => [String::new()].into(),
    }
}

#[test]
fn every_flag_stays() {
    let (folder, lines) = (with_table(), LINES.replace("READING", READING).replace("KNOWN", KNOWN));
    for line in lines.lines().map(str::trim) {
        let (line, kept) = line.split_once(" > ").unwrap_or((line, "printed"));
        let Finished { status, out, err } = causeway(&folder, line);
        assert!(status == 0 && !out.trim().is_empty(), "{line}: {err}");
        fs::write(folder.path().join(kept), out).unwrap();
    }

    let flags = |text: &str| {
        let words = text.split(|it: char| !it.is_ascii_lowercase() && it != '-');
        BTreeSet::from_iter(
            words.filter(|it| it.starts_with("--") && !it.ends_with('-')).map(String::from),
        )
    };
    let (run, of_cargo) = (flags(&lines), set("--locked --path --git --features"));
    let shown = flags(&fs::read_to_string("../../docs/command.md").unwrap());
    assert_eq!(
        &(&shown - &run) - &of_cargo,
        BTreeSet::new(),
        "the manual shows flags that no line runs"
    );
}

#[test]
fn every_field_stays() {
    let folder = with_spring();
    assert_eq!(
        causeway(&folder, "simulate factors --factors 2 --conditions 8 --samples 1024 --out mixed")
            .status,
        0
    );
    // Command lines, each with the paths of what it prints. Some read the result before them.
    let promised: Vec<(String, String)> =
        serde_json::from_str(include_str!("fields.json")).unwrap();
    for (line, fields) in promised {
        let finished = causeway(&folder, &format!("{line} --format json"));
        let printed = paths(&finished.json());
        for field in fields.split(' ') {
            assert!(printed.contains(field), "`{line}` has lost {field}");
        }
        fs::write(folder.path().join("result.json"), finished.out).unwrap();
    }
}

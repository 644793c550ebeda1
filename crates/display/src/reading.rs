//! What the controls of a preview do to the way in which files are read.

use causeway_core::digits::list as in_words;
use causeway_formats::{Header, Inspection, Reading, Role};

/// Each column's name and role, in the file's order.
pub type Roles = Vec<(String, Role)>;

/// The roles that `inspection` found.
pub fn roles(inspection: &Inspection) -> Roles {
    inspection.columns.iter().map(|column| (column.name.clone(), column.role)).collect()
}

/// Gives a column a role. Time, run and label each belong to one column at most.
pub fn assign(roles: &mut Roles, column: usize, role: Role) {
    for (i, (_, its)) in roles.iter_mut().enumerate() {
        if i == column {
            *its = role;
        } else if *its == role && role != Role::Variable {
            *its = Role::Ignored;
        }
    }
}

/// `reading` with every column's role named, so that none is guessed again.
pub fn with_roles(mut reading: Reading, roles: &Roles) -> Reading {
    let with = |wanted: Role| -> Vec<String> {
        roles.iter().filter(|(_, role)| *role == wanted).map(|(name, _)| name.clone()).collect()
    };
    [reading.time, reading.run, reading.label] =
        [Role::Time, Role::Run, Role::Label].map(|role| with(role).pop());
    (reading.columns, reading.ignore) = (with(Role::Variable), with(Role::Ignored));
    reading.log.retain(|name| reading.columns.contains(name));
    reading
}

/// `reading`, with or without the logarithm of `column`.
pub fn with_log(reading: Reading, column: String, log: bool) -> Reading {
    renaming(reading, &column, |reading| {
        reading.log.retain(|name| *name != column);
        reading.log.extend(log.then(|| column.clone()));
    })
}

/// `reading`, with `column` called `name`, or by its own name if that is blank.
pub fn with_name(reading: Reading, column: String, name: &str) -> Reading {
    renaming(reading, &column, |reading| match name.trim() {
        name if name.is_empty() || name == column => _ = reading.rename.remove(&column),
        name => _ = reading.rename.insert(column.clone(), name.to_owned()),
    })
}

/// Makes a `change` to what `column` is called, which its steps of preparation follow.
fn renaming(mut reading: Reading, column: &String, change: impl FnOnce(&mut Reading)) -> Reading {
    let name = |it: &Reading| {
        let log = if it.log.contains(column) { "log " } else { "" };
        format!("{log}{}", it.rename.get(column).unwrap_or(column))
    };
    let old = name(&reading);
    change(&mut reading);
    let new = name(&reading);
    reading.preparation.iter_mut().for_each(|step| step.rename(&old, &new));
    reading
}

/// What holds of `reading` for another sheet, join or set of files, whose columns are not known yet.
pub fn without_columns(reading: Reading) -> Reading {
    let Reading { join, sheet, region, decimal, dates, missing, keep, .. } = reading;
    let Reading { header, first_row, last_row, shape, backsteps, .. } = reading;
    let marks = Reading { header, first_row, last_row, shape, backsteps, ..Reading::default() };
    Reading { join, sheet, region, decimal, dates, missing, keep, ..marks }
}

/// Whether `name` is among `names`, with or without the name of its file that a join puts in front.
fn alike(names: &[String], name: &str) -> bool {
    fn heading(name: &str) -> &str {
        name.split_once(": ").map_or(name, |(_, heading)| heading)
    }
    names.iter().any(|it| heading(it) == heading(name))
}

/// The `guessed` roles, but for the columns whose namesakes have a role in `chosen`.
pub(crate) fn claimed(chosen: &Reading, guessed: &Roles) -> Roles {
    let claims = [
        (Role::Variable, &chosen.columns[..]),
        (Role::Ignored, &chosen.ignore),
        (Role::Run, chosen.run.as_slice()),
        (Role::Label, chosen.label.as_slice()),
        (Role::Time, chosen.time.as_slice()),
    ];
    let mut roles = guessed.clone();
    for (column, (name, _)) in guessed.iter().enumerate() {
        let own = claims.iter().find(|(_, names)| names.contains(name));
        if let Some(&(role, _)) =
            own.or_else(|| claims.iter().find(|(_, names)| alike(names, name)))
        {
            assign(&mut roles, column, role);
        }
    }
    roles
}

/// `chosen`, as it applies to other columns with these `guessed` roles. A column takes after its namesake.
pub fn carry(chosen: &Reading, guessed: &Roles) -> Reading {
    let roles = claimed(chosen, guessed);
    let names = || guessed.iter().map(|(name, _)| name);
    let mut reading = Reading {
        from: chosen.from.clone(),
        to: chosen.to.clone(),
        preparation: chosen.preparation.clone(),
        ..without_columns(chosen.clone())
    };
    reading.log = names().filter(|name| alike(&chosen.log, name)).cloned().collect();
    reading.rename = chosen.rename.clone();
    reading.rename.retain(|column, _| names().any(|name| name == column));
    if roles == *guessed { reading } else { with_roles(reading, &roles) }
}

/// The items of a typed list. A comma between two digits is a decimal mark, and parts nothing.
pub fn list(text: &str) -> Vec<String> {
    let is_digit = |at: Option<usize>| {
        at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit)
    };
    let is_decimal = |at: usize| is_digit(at.checked_sub(1)) && is_digit(Some(at + 1));
    let pointed =
        text.char_indices().map(|(at, it)| if it == ',' && is_decimal(at) { '.' } else { it });
    let text = String::from_iter(pointed);
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether JSON that starts with `head` is meant as a project, a job or a result, and not as a table.
/// Those have a whole number as their version, and a table has a list or many numbers.
pub fn may_be_project(head: &str) -> bool {
    let version =
        head.split_once("\"version\"").map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    let is_whole = |text: &str| {
        text.split([',', '}', '\n']).next().is_some_and(|it| it.trim().parse::<u32>().is_ok())
    };
    head.contains("\"source\"") && head.contains("\"method\"")
        || version.is_some_and(is_whole) && head.trim_start().starts_with('{')
        || !head.contains(|c: char| c.is_ascii_digit())
}

/// What the user asked for in `reading` some files, and then the `notes` of what was dealt with.
pub fn account(reading: Option<&Reading>, notes: &[String]) -> Vec<String> {
    reading.into_iter().flat_map(steps).chain(notes.iter().cloned()).collect()
}

/// What `reading` does to the files, a sentence each. Its steps of preparation tell of themselves.
pub fn steps(reading: &Reading) -> Vec<String> {
    let Reading { join, sheet, region, from, to, ignore, missing, log, rename, .. } = reading;
    let of = |lead: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{lead} {}.", in_words(names)))
    };
    let steps = [
        join.then(|| "The files were joined on time.".to_owned()),
        sheet.as_ref().map(|sheet| format!("The sheet “{sheet}” was read.")),
        of("The grid was read at", region),
        reading
            .header
            .filter(|&it| it != Header::None)
            .map(|it| format!("The header was marked, as line {it}.")),
        reading.first_row.map(|line| format!("The first row was marked, as line {line}.")),
        reading.last_row.map(|line| format!("The last row was marked, as line {line}.")),
        from.as_ref().map(|from| format!("Rows before {from} were left out.")),
        to.as_ref().map(|to| format!("Rows after {to} were left out.")),
        of("These columns were left out:", ignore),
        of("These values were taken as missing:", missing),
        of("The natural logarithm was taken of", log),
    ];
    let renamed = rename.iter().map(|(column, name)| format!("“{name}” is the column “{column}”."));
    steps.into_iter().flatten().chain(renamed).collect()
}

#[cfg(test)]
mod tests {
    use causeway_formats::{Files, Import};

    use super::*;

    const TABLE: &str = "t,x,y,z\n0,1,5,2\n1,2,3,9\n2,4,8,4\n";

    fn import(texts: &[&str], reading: &Reading) -> Import {
        let mut files = Files::default();
        texts
            .iter()
            .zip(["a.csv", "b.csv"])
            .for_each(|(text, name)| files.add(name, text.as_bytes()).unwrap());
        files.read(reading).unwrap()
    }

    fn read(texts: &[&str], reading: &Reading) -> Roles {
        roles(&import(texts, reading).inspect())
    }

    #[test]
    fn a_new_time_column_displaces_the_old_and_the_file_is_read_so() {
        let mut roles = read(&[TABLE], &Reading::default());
        assign(&mut roles, 1, Role::Time);
        let expected = [Role::Ignored, Role::Time, Role::Variable, Role::Variable];
        assert!(roles.iter().map(|(_, role)| role).eq(&expected), "{roles:?}");
        assert_eq!(read(&[TABLE], &with_roles(Reading::default(), &roles)), roles);
    }

    #[test]
    fn only_a_variable_keeps_its_logarithm() {
        let logged = |reading, name: &str| with_log(reading, name.to_owned(), true);
        let reading = ["x", "y", "y"].into_iter().fold(Reading::default(), logged);
        let mut roles = read(&[TABLE], &Reading::default());
        assign(&mut roles, 1, Role::Ignored);
        assert_eq!(with_roles(reading, &roles).log, ["y"]);
    }

    #[test]
    fn roles_outlast_a_join_and_its_undoing() {
        let mut roles = read(&[TABLE], &Reading::default());
        assign(&mut roles, 2, Role::Ignored);
        let mut reading = with_log(with_roles(Reading::default(), &roles), "z".into(), true);
        for (join, names) in
            [(true, &["a: x", "log a: z", "b: x", "log b: z"][..]), (false, &["x", "log z"])]
        {
            reading.join = join;
            reading = carry(&reading, &read(&[TABLE; 2], &without_columns(reading.clone())));
            assert_eq!(import(&[TABLE; 2], &reading).series().unwrap().names(), names);
        }
    }

    #[test]
    fn a_renamed_column_keeps_its_role_and_the_report_says_which_it_was() {
        let reading =
            with_name(with_log(Reading::default(), "x".into(), true), "x".into(), " flow ");
        assert_eq!(import(&[TABLE], &reading).series().unwrap().names(), ["log flow", "y", "z"]);
        assert_eq!(steps(&reading)[1], "“flow” is the column “x”.");
        assert!(with_name(reading, "x".into(), "").rename.is_empty());
    }

    #[test]
    fn a_missing_value_with_a_decimal_comma_is_one_value() {
        assert_eq!(list(" -999, ,n/a;-1,-2"), ["-999", "n/a", "-1", "-2"]);
        let reading = Reading { missing: list("-999,0"), ..Reading::default() };
        let series = import(&["t;x;y\n0;0;1,5\n1;-999,0;2\n2;1,5;3\n"], &reading).series().unwrap();
        assert!(series.variables[0].present().eq([0.0, 1.5]));
    }

    #[test]
    fn a_bound_may_be_written_as_the_file_writes_its_times() {
        let cases = [
            (["01.02.2024 10:00", "02.02.2024 10:00", "03.02.2024 10:00"], "02.02.2024"),
            (["01/30/24", "01/31/24", "02/01/24"], "01/31/24"),
            (["20240130", "20240131", "20240201"], "20240131"),
            (["0,5", "1,5", "2,5"], "1,5"),
            (["10:00:00", "10:00:30", "10:01:00"], "10:00:30"),
        ];
        for ([a, b, c], bound) in cases {
            let text = format!("time;x;y\n{a};1;5\n{b};2;3\n{c};4;8\n");
            let (from, to) = (Some(bound.to_owned()), Some(bound.to_owned()));
            let series = import(&[&text], &Reading { from, to, ..Reading::default() }).series();
            assert_eq!(series.unwrap().variables[0].values, [2.0], "{bound}");
        }
    }

    #[test]
    fn a_step_of_preparation_follows_its_column_to_another_name() {
        use causeway_core::prepare::{Step, apply};
        let summed = Reading { preparation: vec![Step::sum(["x", "y"])], ..Reading::default() };
        let reading = with_log(with_name(summed, "x".into(), "flow"), "y".into(), true);
        let series = import(&[TABLE], &reading).series().unwrap();
        assert_eq!(apply(&reading.preparation, series).unwrap().names(), ["flow + log y", "z"]);
    }
}

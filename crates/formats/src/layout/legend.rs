//! Names that the lines above a table list, where it has no header.

use std::collections::BTreeMap;

use crate::cell::Kind;
use crate::grid::Record;
use crate::words;

/// What a line may say before it lists the names.
const LISTS: &[&str] = &["columns", "fields", "variables", "names", "channels", "legend"];
/// The fields of an EnergyPlus weather file, in the order of its data dictionary.
const EPW: &str = "year,month,day,hour,minute,flags,dry bulb (°C),dew point (°C),humidity (%),\
    pressure (Pa),extraterrestrial horizontal (Wh/m²),extraterrestrial normal (Wh/m²),\
    infrared (Wh/m²),global horizontal (Wh/m²),direct normal (Wh/m²),diffuse horizontal (Wh/m²),\
    global illuminance (lx),direct illuminance (lx),diffuse illuminance (lx),\
    zenith luminance (cd/m²),wind direction (°),wind speed (m/s),sky cover,opaque sky cover,\
    visibility (km),ceiling (m),weather observed,weather codes,precipitable water (mm),\
    aerosol depth,snow depth (cm),days since snow,albedo,rain (mm),rain period (h)";

/// A name for each of so many `columns`, if the `preamble` has them. The lines that were taken for a
/// `header` hold, unless they are comments and a part of the list.
pub(super) fn find(preamble: &[Record], header: &[usize], columns: usize) -> Option<Vec<String>> {
    let lines = || preamble.iter().map(prose);
    let is_entry = |it: &Record| {
        it.is_comment && (numbered(prose(it)).is_some() || listed(prose(it), columns).is_some())
    };
    let mut header = header.iter().map(|&line| preamble.iter().find(|it| it.line == line));
    header.all(|it| it.is_some_and(is_entry)).then_some(())?;
    // Steps of a procedure are numbered too.
    let are_columns = |names: &Vec<&str>| {
        words::names_time(names[0])
            || lines().any(|it| numbered(it).is_some() && it.starts_with(char::is_alphabetic))
    };
    let of_grace = || {
        let mut names = BTreeMap::from([(0, "")]);
        names.extend(lines().filter_map(grace));
        whole(names, columns)
    };
    let is_epw = lines().next_back().is_some_and(|it| it.starts_with("DATA PERIODS,"));
    let names = of_grace()
        .or_else(|| whole(lines().filter_map(numbered).collect(), columns).filter(are_columns))
        .or_else(|| lines().rev().find_map(|line| listed(line, columns)))
        .or_else(|| {
            Some(Vec::from_iter(EPW.split(','))).filter(|it| is_epw && it.len() == columns)
        })?;
    Some(names.into_iter().map(|name| name.trim().trim_matches('"').to_owned()).collect())
}

fn prose<'a>(record: &Record<'a>) -> &'a str {
    record.source.trim_start_matches(['#', '%', ';', ' '])
}

/// The `names`, if their numbers are those of so many `columns`, from 0 or from 1.
fn whole(names: BTreeMap<usize, &str>, columns: usize) -> Option<Vec<&str>> {
    let starts_at = |first: usize| names.keys().copied().eq(first..first + columns);
    (starts_at(0) || starts_at(1)).then(|| names.into_values().collect())
}

/// `@ xaxis label "Time"` or `@ s0 legend "Heat"`, as Grace and GROMACS write them.
fn grace(line: &str) -> Option<(usize, &str)> {
    let (directive, name) = line.strip_prefix('@')?.split_once('"')?;
    match Vec::from_iter(directive.split_whitespace())[..] {
        ["xaxis", "label"] => Some((0, name)),
        ["yaxis", "label"] => Some((1, name)),
        [set, "legend"] => {
            Some((usize::from(set.strip_prefix('s')?.parse::<u16>().ok()?) + 1, name))
        }
        _ => None,
    }
}

/// `Column 2: pressure` or `2. pressure`.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let (word, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let name = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - name.len()].parse().ok()?;
    let name = name.trim_start_matches([':', '=', '-', '.', ')', ' ', '\t']);
    let is_entry = matches!(words::of(word).concat().as_str(), "" | "col" | "column" | "field");
    (is_entry && name.starts_with(|c: char| c.is_alphabetic() || c == '"'))
        .then_some((number, name))
}

/// `Columns: time, flow, level`.
fn listed(line: &str, columns: usize) -> Option<Vec<&str>> {
    let (key, list) = line.split_once([':', '='])?;
    words::of(key).last().filter(|word| LISTS.contains(&word.as_str()))?;
    let is_name =
        |name: &&str| Kind::of(name.trim()) == Kind::Text && !name.starts_with(['(', '[']);
    let cut = |mark| Vec::from_iter(list.split(mark).filter(|name: &&str| !name.trim().is_empty()));
    [',', ';', '\t', '|', ' ']
        .into_iter()
        .map(cut)
        .find(|names| names.len() == columns && names.iter().all(is_name))
}

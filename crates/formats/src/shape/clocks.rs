//! A column of time before each channel.

use crate::calendar::HOUR;
use crate::cell::Kind;
use crate::merge::{Channel, Merged};
use crate::table::Table;
use crate::timeline::Timeline;
use crate::{Column, Error, Fault, Question, Reading, values};

/// What a heading may say of its time zone.
const ZONES: &[&str] = &["utc", "gmt", "lst", "local", "lokal", "cet", "mez"];

/// The table is one if it falls into like groups of columns, each led by a clock, over the same period.
pub(super) fn merge(
    table: &Table,
    reading: &Reading,
    is_given: bool,
) -> Result<Option<Table>, Error> {
    let is_clock = |column: &Column| {
        let is_named = column.suggests_time() || column.kind() == Kind::Date;
        let stamps = || column.values().filter(|it| !it.is_nan());
        let rises = || stamps().zip(stamps().skip(1)).filter(|(a, b)| a < b).count();
        (is_named || is_given) && stamps().count() > 1 && 10 * rises() >= 9 * (stamps().count() - 1)
    };
    let starts = Vec::from_iter((0..table.columns.len()).filter(|&i| is_clock(&table.columns[i])));
    let named = by_name(&table.columns, &starts);
    let is_named = named.is_some();
    let groups = named.unwrap_or_else(|| by_place(&table.columns, &starts));
    let Some((first, others @ [_, ..])) = groups.split_first() else { return Ok(None) };
    let (from, to) = values::bounds(first[0].values());
    let is_alike = |group: &Vec<&Column>| {
        let (start, end) = values::bounds(group[0].values());
        group.len() > 1
            && group[0].kind() == first[0].kind()
            && start < to
            && from < end
            && (is_given || is_like_named(group, first))
    };
    let has_more = table.columns[..starts[0]]
        .iter()
        .any(|it| it.kind().is_value() && !it.suggests_counter() && !it.heading.is_empty());
    if first.len() < 2 || !others.iter().all(is_alike) || has_more && !is_given && !is_named {
        return Ok(None);
    }
    if !is_given && !is_named && others.iter().all(|group| are_zones_apart(first[0], group[0])) {
        let [first, second] = [first[0], others[0][0]].map(|clock| clock.name.clone());
        let both = format!("{first} {second}").to_lowercase();
        let names_zone = both.split(|c: char| !c.is_alphabetic()).any(|word| ZONES.contains(&word));
        return if names_zone {
            Ok(None)
        } else {
            Err(table.error(Fault::Open(Question::Zones { first, second })))
        };
    }

    let tables = groups.iter().map(|group| own_table(table, group, reading));
    let tables = tables.collect::<Result<Vec<_>, _>>()?;
    let channels = tables
        .iter()
        .map(|(own, timeline)| Channel::of(own.columns[1..].to_vec(), timeline))
        .collect();
    let clock = tables[0].1.clock;
    let merged = Merged::new(channels).map_err(|fault| table.error(fault))?;
    let open = groups.iter().find_map(|group| group[0].open.clone());
    let time = merged.time(&Column { open, ..Column::new("time", Default::default()) }, clock);
    let note =
        format!("Each channel of {} has its own clock, so they are joined on time.", table.file());
    let mut table = table.reshaped([time].into_iter().chain(merged.columns), note);
    table.warnings.extend(tables.into_iter().flat_map(|(_, timeline)| timeline.warnings));
    Ok(Some(table))
}

/// Whether two columns of dates differ in every row by the same quarters of an hour, give or take
/// summer time, and not by none.
fn are_zones_apart(one: &Column, other: &Column) -> bool {
    let gaps = || one.values().zip(other.values()).map(|(a, b)| a - b);
    let (least, most) = values::bounds(gaps());
    one.kind() == Kind::Date
        && gaps().all(|gap| gap % (HOUR / 4.0) == 0.0 && (gap == least || gap == least + HOUR))
        && (f64::MIN_POSITIVE..=14.0 * HOUR).contains(&least.abs().max(most.abs()))
}

/// Each of the `clocks` with the columns that follow it.
fn by_place<'a>(columns: &'a [Column], clocks: &[usize]) -> Vec<Vec<&'a Column>> {
    let ends = clocks.iter().skip(1).copied().chain([columns.len()]);
    let group = |(&start, end): (&usize, usize)| {
        columns[start..end].iter().filter(|column| column.kind() != Kind::Missing).collect()
    };
    clocks.iter().zip(ends).map(group).collect()
}

/// Each of them with the columns that it is named after, as `u_time` is after `u`, wherever those
/// stand. None, unless every other column has one such clock.
fn by_name<'a>(columns: &'a [Column], clocks: &[usize]) -> Option<Vec<Vec<&'a Column>>> {
    let names = Vec::from_iter(clocks.iter().map(|&clock| columns[clock].words()));
    let mut groups = Vec::from_iter(clocks.iter().map(|&clock| vec![&columns[clock]]));
    for (_, column) in columns.iter().enumerate().filter(|(i, _)| !clocks.contains(i)) {
        let words = column.words();
        let is_own = |&i: &usize| words.iter().all(|it| it == "value" || names[i].contains(it));
        let [own] = Vec::from_iter((0..clocks.len()).filter(is_own))[..] else { return None };
        groups[own].push(column);
    }
    Some(groups)
}

/// Whether two groups are of one size, or their clocks' names have a word in common.
fn is_like_named(group: &[&Column], other: &[&Column]) -> bool {
    group.len() == other.len()
        || group[0].words().iter().any(|word| other[0].words().contains(word))
}

/// A group of columns in the rows that its clock has, and their order.
fn own_table(
    table: &Table,
    group: &[&Column],
    reading: &Reading,
) -> Result<(Table, Timeline), Error> {
    let rows = Vec::from_iter(
        (0..table.rows()).filter(|&row| group.iter().any(|it| !it.cell(row).is_missing())),
    );
    let mut own = Table::new(
        table.file(),
        group.iter().map(|it| it.with(rows.iter().map(|&row| it.cell(row)))),
    );
    rows.iter()
        .enumerate()
        .filter_map(|(new, &old)| Some((new, table.lines.of(old)?)))
        .for_each(|(row, line)| own.lines.set(row, line));
    let timeline = Timeline::new(&own, Some(0), None, reading.backsteps)?;
    Ok((own, timeline))
}

//! Lists and objects whose members are not rows but whole series, as in `[{"name", "values"}]` and the
//! answer to a Prometheus range query.

use std::collections::{HashMap, HashSet};

use super::walk::{Found, INDEX, Values, is_index, last_key};
use crate::cell::{Cell, Kind};
use crate::{Column, Fault, words};

/// The keys under which a series has its name.
const NAMES: [&str; 7] = ["__name__", "name", "label", "target", "title", "key", "id"];

/// The path of the first list that has more numbered fields than rows, if its members have names or keys
/// and are no moments. A plain matrix is one only where it is too wide for a table.
pub(super) fn find(found: &Found) -> Option<String> {
    let is_series = |list: &&[Values]| {
        let rows = list.iter().map(|it| it.cells.len()).max().unwrap_or(0);
        let (numbered, others): (Vec<_>, Vec<_>) = list
            .iter()
            .filter(|it| it.cells.len() > 0)
            .partition(|it| it.field.split('\0').any(is_index));
        let is_stamp = |it: &&Values| {
            let first = it.cells.get(0);
            words::names_time(last_key(&it.field)) && first.kind().is_value()
                || last_key(&it.field) == INDEX
                    && first.rough_value().is_some_and(|it| it.abs() > 1e7)
        };
        let is_label =
            |it: &&Values| last_key(&it.field) == INDEX || it.cells.get(0).kind() == Kind::Text;
        numbered.len() > rows.max(2)
            && !others.iter().any(is_stamp)
            && (others.iter().any(is_label) || found.fault.is_some())
    };
    found.columns.chunk_by(|a, b| a.list == b.list).find(is_series).map(|list| list[0].list.clone())
}

/// Names the lists of each member at `path` after it. Members that each have their own times become
/// one long table, and are taken out of `found`.
pub(super) fn gather(found: &mut Found, path: &str) -> Result<(), Fault> {
    let member_of = |own: &str| Some(own.strip_prefix(path)?.split_once('\0')?.0.to_owned());
    let mut own = Vec::from_iter(found.columns.extract_if(.., |it| member_of(&it.list).is_some()));
    for pair in
        own.chunk_by_mut(|a, b| member_of(&a.list) == member_of(&b.list)).filter(|it| it.len() == 2)
    {
        pair.sort_by(|a, b| (&a.list, &a.field).cmp(&(&b.list, &b.field)));
    }
    let members = Vec::from_iter(own.chunk_by(|a, b| member_of(&a.list) == member_of(&b.list)));
    let keys = Vec::from_iter(members.iter().filter_map(|member| member_of(&member[0].list)));
    let names = names(&found.labels, path, &keys);
    let Some(time) = time_of(&members) else {
        for (member, name) in members.into_iter().zip(names) {
            let is_several = member.iter().any(|it| it.list != member[0].list);
            found.columns.extend(member.iter().map(|it| {
                let name = if is_several {
                    format!("{name} {}", last_key(&it.list))
                } else {
                    name.clone()
                };
                Values {
                    list: format!("{path}{name}\0"),
                    field: it.field.clone(),
                    cells: it.cells.clone(),
                }
            }));
        }
        return Ok(());
    };
    let rows = |member: &[Values]| member[time].cells.len().min(member[1 - time].cells.len());
    found.arrays.count(members.iter().map(|it| rows(it)).sum(), 3)?;
    let cells =
        |i: usize| members.iter().flat_map(|it| it[i].cells.iter().take(rows(it))).collect();
    let mut columns = vec![Column::new("time", cells(time))];
    if let [name] = &names[..] {
        columns.push(Column::new(name, cells(1 - time)));
    } else {
        let of_rows = members.iter().zip(&names).flat_map(|(member, name)| {
            std::iter::repeat_n(Cell::from(name.as_str()), rows(member))
        });
        columns.extend([
            Column::new("name", of_rows.collect()),
            Column::new("value", cells(1 - time)),
        ]);
    }
    found.arrays.scope.clear();
    found.arrays.add_records(last_key(path), columns);
    Ok(())
}

/// Which of the two lists of each member is its time: one that never falls in any member, and then one
/// that is called so, or else the greater.
fn time_of(members: &[&[Values]]) -> Option<usize> {
    let is_pair = |member: &&[Values]| {
        member.len() == 2 && member.iter().all(|it| last_key(&it.field) != INDEX)
    };
    let first = members.first().filter(|_| members.iter().all(is_pair))?;
    let rises = |values: &Values| {
        values
            .cells
            .iter()
            .map(|cell| cell.rough_value())
            .is_sorted_by(|a, b| a.is_some() && a <= b)
    };
    let rank = |&i: &usize| {
        let Values { list, field, cells } = &first[i];
        let is_named =
            [list, field].iter().any(|it| last_key(it) == "x" || words::names_time(last_key(it)));
        (is_named, cells.iter().last().and_then(|it| it.rough_value()).map(|it| it as i64))
    };
    (0..2).filter(|&i| members.iter().all(|it| rises(&it[i]))).max_by_key(rank)
}

/// Each member's name, with as many of its other labels as tell it from the rest; or else its key.
fn names(labels: &[(String, String)], path: &str, members: &[String]) -> Vec<String> {
    let within = |own: &'_ str| {
        own.strip_prefix(path)
            .and_then(|it| it.split_once('\0'))
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
    };
    let labels: HashMap<_, _> =
        labels.iter().filter_map(|(own, text)| Some((within(own)?, text.as_str()))).collect();
    let mut keys =
        Vec::from_iter(labels.keys().map(|(_, key)| key.clone()).collect::<HashSet<_>>());
    let rank = |key: &str| NAMES.iter().position(|name| last_key(key).eq_ignore_ascii_case(name));
    keys.sort_by_cached_key(|key| (rank(key).unwrap_or(NAMES.len()), key.clone()));
    let distinct = |names: &[String]| names.iter().collect::<HashSet<_>>().len();
    let mut names = vec![String::new(); members.len()];
    for key in keys.iter().take(50) {
        let longer = |(name, member): (&String, &String)| {
            let label = labels.get(&(member.clone(), key.clone())).copied().unwrap_or_default();
            format!("{name} {label}").trim().to_owned()
        };
        let longer = Vec::from_iter(names.iter().zip(members).map(longer));
        let is_first = rank(key).is_some() && names.iter().all(String::is_empty);
        if is_first || distinct(&longer) > distinct(&names) {
            names = longer;
        }
    }
    let is_clear =
        distinct(&names) == names.len() && names.iter().all(|it| Kind::of(it) != Kind::Missing);
    if is_clear { names } else { members.to_vec() }
}

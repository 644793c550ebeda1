//! Lists of names, as people type them.

/// The `pieces` of a list that was cut at every comma, with those that together spell one of the
/// `known` names put back together. Pieces that are all names by themselves stay apart.
pub fn rejoined(pieces: &[String], known: &[impl AsRef<str>]) -> Vec<String> {
    let known = || known.iter().map(AsRef::as_ref);
    let (mut names, mut rest) = (vec![], pieces);
    while let Some(first) = rest.first() {
        let length = |name: &&str| name.split(',').count();
        let begins = |name: &&str| {
            let typed = rest.iter().take(length(name)).map(|piece| piece.trim());
            name.split(',').map(str::trim).eq(typed)
        };
        let are_names =
            |name: &&str| name.split(',').all(|it| known().any(|name| name == it.trim()));
        let whole = known().filter(begins).filter(|it| !are_names(it)).max_by_key(length);
        names.push(whole.unwrap_or(first).to_owned());
        rest = &rest[whole.as_ref().map_or(1, length)..];
    }
    names
}

#[test]
fn a_name_may_hold_commas_unless_its_parts_are_names_too() {
    let known = ["Flow", "Flow, inlet", "T (1,2)", "a", "b", "a,b"];
    let names = |text: &str| rejoined(&Vec::from_iter(text.split(',').map(String::from)), &known);
    assert_eq!(names("Flow,inlet,T (1,2),Flow,x"), ["Flow, inlet", "T (1,2)", "Flow", "x"]);
    assert_eq!(names("a,b"), ["a", "b"]);
}

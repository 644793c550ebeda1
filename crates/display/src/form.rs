//! A method's form, which is made from its description alone.

use causeway_core::description::{Level, Setting, SettingError, Value};
use causeway_engine::Method;

/// The settings of one `level` that have any effect on `method` as it is set.
pub fn settings(method: &Method, level: Level) -> Vec<&'static Setting> {
    let all = method.description().settings.iter();
    all.filter(|it| it.level == level && method.applies(it.key)).collect()
}

/// The value of the setting `key` in words, if `method` has one of that name.
pub fn shown(method: &Method, key: &str) -> Option<String> {
    Some(method.description().setting(key)?.show(&method.get(key)?))
}

/// The settings in which `method` differs from its defaults, in words.
pub fn changed(method: &Method) -> Vec<String> {
    let (defaults, all) = (defaults(method), method.description().settings.iter());
    let differing = all.filter(|it| method.get(it.key) != defaults.get(it.key));
    differing.filter_map(|it| Some(format!("{}: {}", it.label, shown(method, it.key)?))).collect()
}

/// `method` with `value` for its setting `key`. Settings that then have no effect are reset.
pub fn set(mut method: Method, key: &str, value: Value) -> Result<Method, SettingError> {
    method.set(key, value)?;
    let defaults = defaults(&method);
    for Setting { key, .. } in method.description().settings {
        if let Some(default) = defaults.get(key).filter(|_| !method.applies(key)) {
            method.set(key, default)?;
        }
    }
    Ok(method)
}

/// `next`, with what the user changed in `last` of the settings that the two share.
pub fn switch(last: &Method, mut next: Method) -> Method {
    let (defaults, shared) = (defaults(last), next.description().settings);
    for Setting { key, .. } in last.description().settings.iter().filter(|it| shared.contains(it)) {
        if let Some(value) = last.get(key).filter(|it| Some(it) != defaults.get(key).as_ref()) {
            _ = next.set(key, value);
        }
    }
    next
}

fn defaults(method: &Method) -> Method {
    Method::all().find(|it| it.name() == method.name()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn method(name: &str, values: &[(&str, &str)]) -> Method {
        values.iter().fold(name.parse().unwrap(), |method: Method, (key, text)| {
            let value = method.description().setting(key).unwrap().parse(text).unwrap();
            set(method, key, value).unwrap()
        })
    }

    #[test]
    fn every_field_shows_a_value_that_it_takes_back() {
        for method in Method::all() {
            for field in [Level::Basic, Level::Expert].map(|it| settings(&method, it)).concat() {
                let typed = field.parse(&method.get(field.key).unwrap().to_string()).unwrap();
                assert_eq!(set(method.clone(), field.key, typed).as_ref(), Ok(&method));
            }
        }
    }

    #[test]
    fn another_method_takes_the_changed_settings_that_it_shares_and_no_default() {
        let last = method("pcmci+", &[("lags", "3"), ("alpha", "0.2")]);
        assert_eq!(switch(&last, method("dynotears", &[])), method("dynotears", &[("lags", "3")]));
        for (last, next) in Method::all().flat_map(|a| Method::all().map(move |b| (a.clone(), b))) {
            assert_eq!(switch(&last, next.clone()), next);
        }
    }

    #[test]
    fn a_recipe_with_its_own_target_hides_and_drops_the_users() {
        let chosen =
            [("encoder", "icren"), ("targets", "x"), ("withhold", "true"), ("recipe", "weather")];
        let weather = method("forecast", &chosen);
        assert_ne!(method("forecast", &chosen[..3]), method("forecast", &chosen[..2]));
        assert_eq!(weather, method("forecast", &[chosen[0], chosen[3]]));
        assert!(settings(&weather, Level::Basic).iter().all(|it| it.key != "targets"));
    }
}

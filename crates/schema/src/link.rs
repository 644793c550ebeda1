//! A job as a URL fragment: the fields of its JSON, one `path=value` each.
//!
//! `version=1&data.source=simulation&data.system=spring&data.seed=1&…&method.name=cadyt&…`
//!
//! A link thus names every setting, and a new setting needs no code here.

use serde_json::{Map, Value};

use crate::{Data, Job, ReadError};

impl Job {
    /// The fragment, without its `#`, that reproduces this job. A user's recording gets none.
    pub fn to_fragment(&self) -> Option<String> {
        if let Data::Recording(_) = self.data {
            return None;
        }
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        let Ok(Value::Object(fields)) = serde_json::to_value(self) else {
            unreachable!("a job is a JSON object");
        };
        for (key, value) in &fields {
            match value {
                Value::Object(section) => fragment.extend_pairs(
                    section.iter().map(|(name, value)| (format!("{key}.{name}"), to_text(value))),
                ),
                _ => fragment.append_pair(key, &to_text(value)),
            };
        }
        Some(fragment.finish())
    }

    /// Opens a fragment, with or without its `#`.
    pub fn from_fragment(fragment: &str) -> Result<Self, ReadError> {
        let mut fields = Map::new();
        for (path, text) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            let (section, name) = match path.split_once('.') {
                Some((key, name)) => {
                    (fields.entry(key).or_insert_with(|| Map::new().into()).as_object_mut(), name)
                }
                None => (Some(&mut fields), &*path),
            };
            if section.is_none_or(|section| section.insert(name.into(), from_text(&text)).is_some())
            {
                return Err(ReadError::Damaged(format!("“{path}” is given twice")));
            }
        }
        Self::from_json(&Value::Object(fields).to_string())
    }
}

/// JSON, less the quotes of a string that cannot be mistaken for anything else.
fn to_text(value: &Value) -> String {
    match value {
        Value::String(text) if from_text(text) == *value => text.clone(),
        _ => value.to_string(),
    }
}

fn from_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

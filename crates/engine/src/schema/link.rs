//! Work as a URL fragment.
//!
//! A simulated job is the fields of its JSON, one `path=value` each, so that a link names every
//! setting and a new setting needs no code here:
//!
//! `version=1&data.source=simulation&data.system=spring&data.seed=1&…&method.name=cadyt&…`
//!
//! Anything else is a project's JSON, compressed with zlib, in URL-safe Base64: `project=eNqrVi…`

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::{Map, Value};

use crate::schema::{Data, Job, Project, ReadError};

const PACKED: &str = "project=";
/// The longest fragment. Browsers take more, but mail and chat programs often do not.
const MAX_CHARACTERS: usize = 100_000;
/// The most JSON that a fragment may unpack to.
const MAX_UNPACKED: usize = 4 << 20;

/// A project that does not fit in a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a link holds at most {MAX_CHARACTERS} characters, and this needs more; share the result alone, or save a project file"
)]
pub struct LinkTooLong;

impl Project {
    /// The fragment, without its `#`, that carries the whole project.
    pub fn to_fragment(&self) -> Result<String, LinkTooLong> {
        let json =
            Some(self.to_json()).filter(|json| json.len() <= MAX_UNPACKED).ok_or(LinkTooLong)?;
        let fragment =
            format!("{PACKED}{}", BASE64.encode(compress_to_vec_zlib(json.as_bytes(), 9)));
        Some(fragment).filter(|fragment| fragment.len() <= MAX_CHARACTERS).ok_or(LinkTooLong)
    }

    /// Opens a fragment of either kind, with or without its `#`.
    pub fn from_fragment(fragment: &str) -> Result<Self, ReadError> {
        let damaged = |fault: &str| ReadError::Damaged(fault.to_owned());
        let fragment = fragment.trim_start_matches('#');
        if fragment.len() > MAX_CHARACTERS {
            return Err(damaged("it is longer than any link that Causeway writes"));
        }
        let Some(text) = fragment.strip_prefix(PACKED) else {
            return Ok(Self::new(Some(Job::from_fragment(fragment)?), None));
        };
        let packed = BASE64.decode(text).map_err(|_| damaged("it was cut short or changed"))?;
        let json =
            decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED).map_err(
                |error| match error.status {
                    TINFLStatus::HasMoreOutput => {
                        damaged("it unpacks to more than any link that Causeway writes")
                    }
                    _ => damaged("it was cut short or changed"),
                },
            )?;
        Self::from_json(&String::from_utf8_lossy(&json))
    }
}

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

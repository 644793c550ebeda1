//! A method's settings as one table, which gives their struct, its defaults, its JSON and its help.

use super::{OutOfRange, Setting, SettingError, Value};

/// A struct of settings, read and written by key. `settings!` implements it.
pub trait Settings {
    /// An entry for each field.
    fn table(&self) -> &'static [Setting];

    /// The value of the field `key`.
    fn get(&self, key: &str) -> Option<Value>;

    /// Writes the field `key`, if it can hold `value`.
    fn put(&mut self, key: &str, value: Value) -> Option<()>;

    /// Writes the field `key`, if `value` is in its domain.
    fn set(&mut self, key: &str, value: Value) -> Result<(), SettingError> {
        let setting = self.table().iter().find(|setting| setting.key == key);
        let setting = setting.ok_or_else(|| SettingError::Unknown(key.to_owned()))?;
        setting.check_range(&value)?;
        self.put(key, value.clone()).ok_or_else(|| setting.refusal(value))
    }

    /// Checks every number against its range.
    fn check_ranges(&self) -> Result<(), OutOfRange> {
        let check = |it: &Setting| self.get(it.key).map_or(Ok(()), |value| it.check_range(&value));
        self.table().iter().try_for_each(check)
    }
}

/// Declares a struct of settings. Each field is `pub key: Type = default => Setting`, and its doc
/// comment is its help. One that stored jobs may lack says by `#[serde(default = …)]` what they meant.
/// The calling crate depends on `serde`.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[$outer:meta])*
        pub struct $name:ident {$(
            $(#[doc = $help:literal])+
            $(#[serde(default = $stored:literal)])?
            pub $key:ident: $type:ty = $default:expr => $setting:expr,
        )+}
    ) => {
        $(#[$outer])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {$(
            $(#[doc = $help])+
            $(#[serde(default = $stored)])?
            #[serde(skip_serializing_if = "causeway_core::description::Field::is_open")]
            pub $key: $type,
        )+}

        impl $name {
            /// Each field's label, range and help.
            pub const SETTINGS: &[$crate::description::Setting] =
                &[$($setting.of_field(stringify!($key), concat!($($help),+)),)+];
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl $crate::description::Settings for $name {
            fn table(&self) -> &'static [$crate::description::Setting] {
                Self::SETTINGS
            }

            fn get(&self, key: &str) -> Option<$crate::description::Value> {
                match key {
                    $(stringify!($key) => Some($crate::description::Field::to_value(&self.$key)),)+
                    _ => None,
                }
            }

            fn put(&mut self, key: &str, value: $crate::description::Value) -> Option<()> {
                match key {
                    $(stringify!($key) => self.$key = $crate::description::Field::from_value(value)?,)+
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

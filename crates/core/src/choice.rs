/// Declares an enum of choices, each with the same name in a job, a link and the command. The
/// calling crate depends on `serde` and `strum`.
#[macro_export]
macro_rules! choice {
    ($item:item) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        $item
    };
}

//! One variable, and what its attributes say of it.

use std::ops::Range;
use std::sync::Arc;

use netcdf_reader::{
    NcAttrValue, NcDimension, NcFile, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable,
};

use super::{Epoch, fault};
use crate::table::check_size;
use crate::{Fault, MAX_ROWS};

#[derive(Clone)]
pub(super) struct Variable {
    source: Arc<NcFile>,
    path: String,
    about: NcVariable,
}

impl Variable {
    pub fn new(source: &Arc<NcFile>, group: &str, about: &NcVariable) -> Self {
        Self {
            source: source.clone(),
            path: format!("{group}{}", about.name),
            about: about.clone(),
        }
    }

    pub fn name(&self) -> &str {
        &self.about.name
    }

    /// Its name, unless that is what xarray calls an array with none.
    pub fn title(&self) -> &str {
        if self.name() == "__xarray_dataarray_variable__" { "value" } else { self.name() }
    }

    /// Whether it gives the places of the dimension that has its name.
    pub fn is_coordinate(&self) -> bool {
        self.is_along(self.name())
    }

    /// The last of an array of characters is only the length of its texts.
    pub fn dimensions(&self) -> &[NcDimension] {
        let all = &self.about.dimensions;
        &all[..all.len().saturating_sub(usize::from(self.about.dtype == NcType::Char))]
    }

    /// Whether it has just the dimension called `name`.
    pub fn is_along(&self, name: &str) -> bool {
        matches!(self.dimensions(), [only] if only.name == name)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.about.dtype, NcType::Char | NcType::String)
    }

    pub fn is_numeric(&self) -> bool {
        !self.is_text()
            && (self.about.dtype.is_primitive() || matches!(self.about.dtype, NcType::Enum { .. }))
    }

    /// The bytes in one of its values.
    pub fn width(&self) -> usize {
        self.about.dtype.size().unwrap_or(1)
    }

    /// The text of an attribute, or none.
    pub fn said(&self, attribute: &str) -> String {
        let text = self.about.attribute(attribute).and_then(|it| it.value.as_string());
        text.unwrap_or_default().trim_matches(['\0', ' ']).to_owned()
    }

    pub fn epoch(&self) -> Option<Epoch> {
        Epoch::new(&self.said("units"), &self.said("calendar")).filter(|_| self.is_numeric())
    }

    /// Whether it is a bearing in degrees, such as the wind's.
    pub fn is_direction(&self) -> bool {
        let names = [self.name(), &self.said("standard_name"), &self.said("long_name")]
            .join(" ")
            .to_lowercase();
        let units = self.said("units").to_lowercase();
        units.starts_with("deg")
            && (units.ends_with("true")
                || ["dir", "azimuth", "heading"].iter().any(|word| names.contains(word)))
    }

    /// The sides of the boxes in which it is packed.
    pub fn chunk(&self) -> Vec<usize> {
        let first =
            self.source.iter_variable_chunks(&self.path).ok().and_then(|mut it| it.next()?.ok());
        let side = |(i, own)| match first.as_ref().and_then(|it| it.shape().get(i)) {
            Some(&side) => (side as usize).clamp(1, length(own)),
            None => 1,
        };
        self.dimensions().iter().enumerate().map(side).collect()
    }

    /// Its numbers, if it has one dimension.
    pub fn vector(&self) -> Result<Vec<f64>, Fault> {
        let all = 0..self.dimensions().first().map_or(0, length);
        check_size(all.len(), 1)?;
        self.numbers(&[all])
    }

    /// Its texts, if it has one dimension.
    pub fn texts(&self) -> Result<Vec<String>, Fault> {
        check_size(self.dimensions().first().map_or(1, length), 1)?;
        if self.about.num_elements().map_or(true, |it| it > 100 * MAX_ROWS as u64) {
            return Err(Fault::TooManyBytes);
        }
        let texts = self.source.read_variable_as_strings(&self.path).map_err(fault)?;
        Ok(texts.iter().map(|text| text.trim_matches(['\0', ' ']).to_owned()).collect())
    }

    /// Its numbers within a range of each dimension, scaled, and NaN where they are missing. The last
    /// dimension changes fastest.
    pub fn numbers(&self, ranges: &[Range<usize>]) -> Result<Vec<f64>, Fault> {
        let slice = |it: &Range<usize>| NcSliceInfoElem::Slice {
            start: it.start as u64,
            end: it.end as u64,
            step: 1,
        };
        let selection = NcSliceInfo { selections: ranges.iter().map(slice).collect() };
        let array =
            self.source.read_variable_slice_unpacked(&self.path, &selection).map_err(fault)?;
        let is_missing = self.missing();
        Ok(array
            .into_iter()
            .map(|value| if is_missing(value) { f64::NAN } else { value })
            .collect())
    }

    /// Tells the scaled values that stand for none, or lie outside its valid range.
    fn missing(&self) -> impl Fn(f64) -> bool {
        let is_whole = !matches!(self.about.dtype, NcType::Float | NcType::Double);
        let stated = |name| self.about.attribute(name).map(|it| &it.value);
        let number = |name| stated(name)?.as_f64();
        let (scale, offset) =
            (number("scale_factor").unwrap_or(1.0), number("add_offset").unwrap_or(0.0));
        let is_unsigned = self.said("_Unsigned").eq_ignore_ascii_case("true");
        let scaled = |stored: f64| match is_unsigned && stored < 0.0 {
            true => (stored + 256_f64.powi(self.width() as i32)) * scale + offset,
            false => stored * scale + offset,
        };
        let numbers = |name| {
            let as_text = || self.said(name).parse().ok().map(|it| vec![it]);
            stated(name).and_then(NcAttrValue::as_f64_vec).or_else(as_text).unwrap_or_default()
        };
        // What the library leaves where nothing was written.
        let unwritten = match self.about.dtype {
            _ if stated("_FillValue").is_some() => None,
            NcType::Float | NcType::Double => Some(9.969_209_968_386_869e36),
            NcType::Short => Some(-32_767.0),
            NcType::UShort => Some(65_535.0),
            NcType::Int => Some(-2_147_483_647.0),
            NcType::UInt => Some(4_294_967_295.0),
            NcType::Int64 => Some(i64::MIN as f64),
            _ => None,
        };
        let marks = ["_FillValue", "missing_value"].into_iter().flat_map(numbers).chain(unwritten);
        let marks = Vec::from_iter(marks.map(scaled));
        // A bound that is a float, of numbers that are stored as whole ones, is scaled already.
        let bound = |name, i: usize| {
            let is_scaled = is_whole
                && matches!(stated(name)?, NcAttrValue::Floats(_) | NcAttrValue::Doubles(_));
            numbers(name).get(i).map(|&it| if is_scaled { it } else { scaled(it) })
        };
        let ends = [("valid_min", 0, f64::NEG_INFINITY), ("valid_max", 1, f64::INFINITY)].map(
            |(name, i, none)| bound("valid_range", i).or(bound(name, 0)).unwrap_or(none * scale),
        );
        let (least, most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        move |value| {
            let slack =
                if is_whole { scale.abs() / 4.0 } else { f64::from(f32::EPSILON) * value.abs() };
            marks.iter().any(|mark| (value - mark).abs() <= slack)
                || value + slack < least
                || value - slack > most
        }
    }
}

/// One that no machine can count passes every limit.
pub(super) fn length(dimension: &NcDimension) -> usize {
    dimension.size.try_into().unwrap_or(usize::MAX)
}

//! WAV, in which a sound card or a logger keeps a few channels.

use std::io::{Cursor, Read};

use hound::{SampleFormat, WavReader};

use super::Sheet;
use crate::cell::Cell;
use crate::cells::Cells;
use crate::table::{Table, check_size};
use crate::{Column, Fault};

/// Whole numbers are given as shares of full scale.
pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let no_chunks = || Fault::damaged("WAV", "it has no format or no samples");
    let mut reader = WavReader::new(plain(bytes).ok_or_else(no_chunks)?).map_err(refusal)?;
    let (spec, rows) = (reader.spec(), reader.duration() as usize);
    let channels = usize::from(spec.channels);
    if rows == 0 || spec.sample_rate == 0 {
        return Err(Fault::NoTable);
    } else if rows.saturating_mul(channels) > bytes.len() {
        return Err(Fault::damaged("WAV", "it ends before its last sample"));
    }
    check_size(rows, channels + 1)?;
    let full_scale = 2_f64.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Box<dyn Iterator<Item = hound::Result<f64>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>().map(|it| it.map(f64::from))),
        SampleFormat::Int => {
            Box::new(reader.samples::<i32>().map(|it| Ok(f64::from(it?) / full_scale)))
        }
    };
    let mut columns = Vec::from_iter((0..channels).map(|_| Cells::with_capacity(rows)));
    for (i, sample) in samples.take(rows * channels).enumerate() {
        columns[i % channels].push(&sample.map_err(refusal)?.into());
    }
    let time = (0..rows).map(|row| Cell::Number(row as f64 / f64::from(spec.sample_rate)));
    let columns =
        (1..).zip(columns).map(|(number, cells)| Column::new(format!("channel {number}"), cells));
    Ok(vec![Sheet::of_table(
        file,
        Table::new(file, [Column::new("time (s)", time.collect())].into_iter().chain(columns)),
    )])
}

/// The file with only its format and its samples, in the form that hound reads rightly. hound does not
/// skip the byte that follows a chunk of odd size. And where a sample has fewer bits than its container
/// it takes the low ones, though the extensible format has them at the top.
fn plain(bytes: &[u8]) -> Option<impl Read> {
    const EXTENSIBLE: [u8; 2] = [0xfe, 0xff];
    let (start, mut rest) = bytes.split_at_checked(12)?;
    let mut head = start.to_vec();
    while !rest.starts_with(b"data") {
        let size = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        let chunk = rest.split_off(..size.checked_add(8 + size % 2)?)?;
        if chunk.starts_with(b"fmt ") {
            head = [start, &chunk[..8 + size]].concat();
        }
    }
    if let Some(format) = head.get_mut(20..40).filter(|it| it.starts_with(&EXTENSIBLE)) {
        format.copy_within(14..16, 18);
    }
    Some(Cursor::new(head).chain(rest))
}

fn refusal(error: hound::Error) -> Fault {
    use hound::Error::{FormatError, TooWide, Unsupported};
    match error {
        Unsupported | TooWide | FormatError("bits per sample is not 32") => Fault::Foreign {
            format: "a WAV file that is compressed or has 64 bits a sample",
            remedy: "save it as PCM, or as floats of 32 bits",
        },
        error => Fault::damaged("WAV", error),
    }
}

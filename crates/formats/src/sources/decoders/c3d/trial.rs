//! What a C3D file's header and parameters say of its frames and its events.

use super::bytes::{Bytes, Processor};
use super::parameters::Parameters;
use crate::Fault;

/// The most that a word can count.
const FULL: usize = 0xffff;

pub(super) struct Trial<'a> {
    pub markers: usize,
    /// In each frame, after the markers.
    pub analog_values: usize,
    /// Of each analog channel in each frame.
    pub samples: usize,
    /// From 0.
    pub first_frame: usize,
    pub frames: usize,
    /// How many it should have, if it is cut short.
    pub intended: Option<usize>,
    /// Of integer coordinates. If it is negative, all values are floats.
    pub scale: f32,
    pub rate: f64,
    pub parameters: Parameters<'a>,
    header: Bytes<'a>,
    data: Bytes<'a>,
}

impl<'a> Trial<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut trial = Self::of_header(bytes)
            .ok_or_else(|| Fault::damaged("C3D", "its header makes no sense"))?;
        if trial.frame_size() == 0 {
            return Err(Fault::NoTable);
        }
        (trial.first_frame, trial.frames, trial.intended) = trial.extent();
        match trial.frames {
            0 => Err(Fault::damaged("C3D", "it ends before its first frame")),
            _ => Ok(trial),
        }
    }

    fn of_header(bytes: &'a [u8]) -> Option<Self> {
        let section = 512 * usize::from(*bytes.first()?).checked_sub(1)?;
        let processors = [Processor::Intel, Processor::Dec, Processor::Mips];
        let processor = *processors.get(usize::from(bytes.get(section + 3)?.checked_sub(84)?))?;
        let header = Bytes { rest: bytes, processor };
        let word = |number: usize| header.at(2 * (number - 1))?.word().map(usize::from);
        let trial = Self {
            markers: word(2)?,
            analog_values: word(3)?,
            samples: word(10)?,
            first_frame: word(4)?.saturating_sub(1),
            frames: (word(5)? + 1).saturating_sub(word(4)?),
            intended: None,
            scale: header.at(12)?.float()?,
            rate: header.at(20)?.float()?.into(),
            parameters: Parameters::read(header.at(section)?),
            data: header.at_block(word(9)?)?,
            header,
        };
        ((1e-3..=1e6).contains(&trial.rate) && trial.scale.is_finite()).then_some(trial)
    }

    /// The first frame, the number of frames, and any that is intended. A word cannot count past 65,535, so programs say
    /// these in several places, and a trial that was cropped may have stale values in some. The
    /// greatest number that the file has room for is the true one.
    fn extent(&self) -> (usize, usize, Option<usize>) {
        let field = |name| match self.parameters.all_numbers("TRIAL", name)[..] {
            [low, high] => Some((low + 65_536.0 * high) as usize),
            _ => None,
        };
        let first = field("ACTUAL_START_FIELD").map_or(self.first_frame, |it| it.saturating_sub(1));
        let actual = field("ACTUAL_END_FIELD").map(|last| (first, last.saturating_sub(first)));
        let counts = ["FRAMES", "LONG_FRAMES"].map(|name| self.parameters.number("POINT", name));
        let counted = counts.into_iter().flatten().map(|it| it as usize).chain([self.frames]);
        let claims = Vec::from_iter(counted.map(|frames| (self.first_frame, frames)).chain(actual));
        let room = self.data.rest.len() / self.frame_size();
        let most = claims.iter().map(|it| it.1).max().unwrap_or(0);
        let fitting =
            claims.into_iter().filter(|&(_, it)| (1..=room).contains(&it)).max_by_key(|it| it.1);
        let is_full = |frames| frames == FULL || self.first_frame + frames == FULL;
        if let Some((first, frames)) = fitting.filter(|it| !is_full(it.1)) {
            return (first, frames, None);
        }
        // The word is full or the file is cut short. The frames then run up to the last block's padding.
        let last = self.data.rest.iter().rposition(|&byte| byte != 0);
        let written = last.map_or(0, |last| last / self.frame_size() + 1);
        let (first, least) = fitting.unwrap_or((self.first_frame, 0));
        (first, written.clamp(least, room), (most > room).then_some(most))
    }

    pub fn is_float(&self) -> bool {
        self.scale < 0.0
    }

    fn value_size(&self) -> usize {
        if self.is_float() { 4 } else { 2 }
    }

    fn frame_size(&self) -> usize {
        (4 * self.markers + self.analog_values) * self.value_size()
    }

    /// The value at a `place` of a `frame`, as it is stored.
    pub fn value(&self, frame: usize, place: usize, is_signed: bool) -> f32 {
        let read = |mut bytes: Bytes| match (self.is_float(), is_signed) {
            (true, _) => bytes.float(),
            (false, true) => bytes.word().map(|word| word.cast_signed().into()),
            (false, false) => bytes.word().map(f32::from),
        };
        self.data
            .at(frame * self.frame_size() + place * self.value_size())
            .and_then(read)
            .expect("the frames fit the file")
    }

    /// The time and the name of each.
    pub fn events(&self) -> Vec<(f64, String)> {
        Some(self.listed_events())
            .filter(|it| !it.is_empty())
            .or_else(|| self.header_events())
            .unwrap_or_default()
    }

    /// The `EVENT` group: labels, contexts such as "Left", and times as minutes and seconds.
    fn listed_events(&self) -> Vec<(f64, String)> {
        let [labels, contexts] =
            ["LABELS", "CONTEXTS"].map(|name| self.parameters.all_texts("EVENT", name));
        let times = self.parameters.all_numbers("EVENT", "TIMES");
        let used = self.parameters.number("EVENT", "USED").map_or(labels.len(), |it| it as usize);
        let event = |(i, (label, time)): (usize, (&String, &[f64]))| {
            let name = format!("{} {label}", contexts.get(i).map_or("", String::as_str));
            (60.0 * time[0] + time[1], name.trim().to_owned())
        };
        labels.iter().zip(times.chunks_exact(2)).take(used).enumerate().map(event).collect()
    }

    /// Up to 18 events in the header: their count in word 151, times from 153, names from 199.
    fn header_events(&self) -> Option<Vec<(f64, String)>> {
        let count = self.header.at(300)?.word().filter(|count| (1..=18).contains(count))?;
        let (mut times, mut names) = (self.header.at(304)?, self.header.at(396)?);
        let event = |_| {
            let name = String::from_utf8_lossy(names.take(4)?).trim_matches([' ', '\0']).to_owned();
            Some((times.float()?.into(), name))
        };
        (0..count).map(event).collect()
    }
}

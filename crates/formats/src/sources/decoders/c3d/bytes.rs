//! Numbers as the three kinds of processor that C3D knows wrote them.

/// The processor types 84, 85 and 86.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Processor {
    Intel,
    Dec,
    Mips,
}

/// A cursor whose every read gives `None` past the end.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    pub rest: &'a [u8],
    pub processor: Processor,
}

impl<'a> Bytes<'a> {
    /// The same bytes from `offset` on.
    pub fn at(self, offset: usize) -> Option<Self> {
        Some(Self { rest: self.rest.get(offset..)?, ..self })
    }

    /// The same bytes from a block of 512 on, counting from 1.
    pub fn at_block(self, block: usize) -> Option<Self> {
        self.at(512 * block.checked_sub(1)?)
    }

    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<u16> {
        let bytes = self.take(2)?.try_into().ok()?;
        Some(if self.processor == Processor::Mips {
            u16::from_be_bytes(bytes)
        } else {
            u16::from_le_bytes(bytes)
        })
    }

    pub fn float(&mut self) -> Option<f32> {
        let [a, b, c, d] = self.take(4)?.try_into().ok()?;
        Some(match self.processor {
            Processor::Intel => f32::from_le_bytes([a, b, c, d]),
            Processor::Mips => f32::from_be_bytes([a, b, c, d]),
            // DEC swaps the two words, and its exponent is two higher.
            Processor::Dec => f32::from_le_bytes([c, d, a, b]) / 4.0,
        })
    }
}

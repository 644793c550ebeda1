//! Zstandard for Parquet and Arrow. Their crates would take it from C, which needs a compiler for wasm32.

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, CompressionCodec};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;

use crate::Fault;
use crate::sources::decoders::packed;

const FORMAT: &str = "Zstandard";

/// What `bytes` unpack to, which must fit the `room`.
pub(super) fn unpack(bytes: &[u8], room: usize) -> Result<Vec<u8>, Fault> {
    if bytes.is_empty() {
        return Ok(vec![]);
    }
    let decoder = StreamingDecoder::new(bytes).map_err(|error| Fault::damaged(FORMAT, error))?;
    packed::unpack(decoder, 0, room, FORMAT)
}

/// The pages of a `chunk` of so many `rows` in a Parquet `file`, unpacked.
pub(super) fn pages(
    file: &Bytes,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    let open = |chunk| SerializedPageReader::new(Arc::new(file.clone()), chunk, rows, None);
    if chunk.compression_codec() != CompressionCodec::ZSTD {
        return Ok(Box::new(open(chunk)?));
    }
    let as_stored =
        chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
    Ok(Box::new(Pages { stored: open(&as_stored)?, room: chunk.uncompressed_size().try_into()? }))
}

struct Pages {
    stored: SerializedPageReader<Bytes>,
    /// What is left of the size that the chunk states.
    room: usize,
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.stored.get_next_page()?;
        // In version 2, the levels come first and are never packed.
        let (buffer, levels) = match &mut page {
            None | Some(Page::DataPageV2 { is_compressed: false, .. }) => return Ok(page),
            Some(Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) => (buf, 0),
            Some(Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. }) => {
                (buf, def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize)
            }
        };
        let damaged = || ParquetError::General("a page does not unpack to its size".to_owned());
        let (levels, values) = buffer.split_at_checked(levels).ok_or_else(damaged)?;
        let mut values = unpack(values, self.room).map_err(|_| damaged())?;
        self.room -= values.len();
        values.splice(..0, levels.iter().copied());
        *buffer = values.into();
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.stored.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.stored.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

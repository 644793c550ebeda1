//! Arrow's own files and streams: a chain of messages, each with a batch of rows or a dictionary.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_buffer::Buffer;
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{read_dictionary, read_record_batch};
use arrow_ipc::{CompressionType, Message, RecordBatch, Schema, root_as_footer, root_as_message};
use bytes::Bytes;

use super::{Frame, zstd};
use crate::Fault;
use crate::sources::decoders::{Sheet, guarded, take};

const FORMAT: &str = "an Arrow file";
/// What stands before the length of a message.
const MARK: &[u8] = &[0xff; 4];
/// A packed buffer starts with its length once unpacked, or with this if it is stored as it is.
const AS_IT_IS: i64 = -1;

/// A message, and the buffers that it describes.
struct Block<'a> {
    head: &'a [u8],
    message: Message<'a>,
    body: &'a [u8],
}

pub fn read(file: &str, bytes: Bytes, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    guarded(FORMAT, || {
        let found = if bytes.starts_with(MARK) { of_stream(&bytes) } else { of_file(&bytes) };
        let (schema, blocks) = found.ok_or_else(cut_short)?;
        let schema = Arc::new(try_fb_to_schema(schema).map_err(damaged)?);
        let mut for_texts = *room;
        blocks
            .iter()
            .try_for_each(|block| take(room, block.unpacked_size().ok_or_else(cut_short)?))?;
        let batches = blocks.iter().filter_map(|block| block.message.header_as_record_batch());
        let mut frame = Frame::new(schema.clone(), super::total(batches.map(|it| it.length())))?;
        let (flat, mut dictionaries) = (frame.flat(), HashMap::new());
        for block in blocks {
            let (head, body) = block.without_zstd(&bytes)?;
            let message = root_as_message(&head).map_err(damaged)?;
            let version = message.version();
            if let Some(batch) = message.header_as_record_batch() {
                let batch = read_record_batch(
                    &body,
                    batch,
                    schema.clone(),
                    &dictionaries,
                    Some(&flat),
                    &version,
                );
                frame.push(&batch.map_err(damaged)?, &mut for_texts)?;
            } else if let Some(batch) = message.header_as_dictionary_batch() {
                read_dictionary(&body, batch, &schema, &mut dictionaries, &version)
                    .map_err(damaged)?;
            }
        }
        *room = for_texts.min(*room);
        frame.sheet(file, vec![])
    })
}

/// A stream starts with its schema, and may end with a message of no length.
fn of_stream(mut bytes: &[u8]) -> Option<(Schema<'_>, Vec<Block<'_>>)> {
    let (schema, mut blocks) = (Block::split_off(&mut bytes)?.message.header_as_schema()?, vec![]);
    while !matches!(bytes.strip_prefix(MARK).unwrap_or(bytes), [] | [0, 0, 0, 0, ..]) {
        blocks.push(Block::split_off(&mut bytes)?);
    }
    Some((schema, blocks))
}

/// A file ends with a footer that says where its messages lie, the length of that, and `ARROW1`.
fn of_file(bytes: &[u8]) -> Option<(Schema<'_>, Vec<Block<'_>>)> {
    let (rest, &length) = bytes.strip_suffix(b"ARROW1")?.split_last_chunk()?;
    let footer =
        root_as_footer(&rest[rest.len().checked_sub(u32::from_le_bytes(length) as usize)?..])
            .ok()?;
    let places = footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten();
    let blocks = places.map(|it| Block::split_off(&mut bytes.get(it.offset().try_into().ok()?..)?));
    Some((footer.schema()?, blocks.collect::<Option<_>>()?))
}

impl<'a> Block<'a> {
    /// Takes the one with which `bytes` start.
    fn split_off(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&length, mut rest) = bytes.strip_prefix(MARK).unwrap_or(bytes).split_first_chunk()?;
        let head = rest.split_off(..u32::from_le_bytes(length) as usize)?;
        let message = root_as_message(head).ok()?;
        let body = rest.split_off(..message.bodyLength().try_into().ok()?)?;
        *bytes = rest;
        Some(Self { head, message, body })
    }

    fn batch(&self) -> Option<RecordBatch<'a>> {
        self.message
            .header_as_record_batch()
            .or_else(|| self.message.header_as_dictionary_batch()?.data())
    }

    /// What each buffer holds, and its length once unpacked if it is packed.
    fn buffers(&self) -> Option<Vec<(&'a [u8], Option<usize>)>> {
        let batch = self.batch()?;
        let buffer = |place: &arrow_ipc::Buffer| {
            let own = self
                .body
                .get(place.offset().try_into().ok()?..)?
                .get(..place.length().try_into().ok()?)?;
            let Some((&length, rest)) = batch.compression().and(own.split_first_chunk()) else {
                return Some((own, None));
            };
            match i64::from_le_bytes(length) {
                AS_IT_IS => Some((rest, None)),
                length => Some((rest, Some(length.try_into().ok()?))),
            }
        };
        batch.buffers()?.iter().map(buffer).collect()
    }

    fn unpacked_size(&self) -> Option<usize> {
        let sizes =
            self.buffers()?.into_iter().map(|(bytes, unpacked)| unpacked.unwrap_or(bytes.len()));
        Some(sizes.fold(self.head.len(), usize::saturating_add))
    }

    /// Its head and its body in this `file`, or others in which no buffer is packed by Zstandard.
    fn without_zstd(&self, file: &Bytes) -> Result<(Vec<u8>, Buffer), Fault> {
        let (mut head, batch) = (self.head.to_vec(), self.batch().ok_or_else(cut_short)?);
        if batch.compression().is_none_or(|it| it.codec() != CompressionType::ZSTD) {
            return Ok((head, file.slice_ref(self.body).into()));
        }
        let (places, buffers) = batch.buffers().zip(self.buffers()).ok_or_else(cut_short)?;
        let first = places.bytes().as_ptr().addr() - self.head.as_ptr().addr();
        let mut body = Vec::with_capacity(self.unpacked_size().unwrap_or(0));
        for (place, (bytes, unpacked)) in head[first..].as_chunks_mut().0.iter_mut().zip(buffers) {
            let start = body.len();
            body.extend(AS_IT_IS.to_le_bytes());
            match unpacked {
                Some(length) => body.extend(zstd::unpack(bytes, length).map_err(|_| cut_short())?),
                None => body.extend(bytes),
            }
            *place = arrow_ipc::Buffer::new(start as i64, (body.len() - start) as i64).0;
            body.resize(body.len().next_multiple_of(8), 0);
        }
        Ok((head, body.into()))
    }
}

fn damaged(error: impl ToString) -> Fault {
    Fault::damaged(FORMAT, error)
}

fn cut_short() -> Fault {
    damaged("a part of it is missing")
}

//! The bytes of a file.

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

use crate::Failure;

/// The contents of the `blob` that is called `name`.
pub fn bytes(name: &str, blob: &Blob) -> Result<Vec<u8>, Failure> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    let unreadable = |_| {
        Failure::Refused(format!(
            "{name}: the browser cannot read it; if it is a folder, open its files"
        ))
    };
    Ok(Uint8Array::new(&buffer.map_err(unreadable)?.into()).to_vec())
}

/// Its text as the browser decodes it: UTF-8, unless a byte order mark says otherwise.
pub fn text(blob: &Blob) -> String {
    let text = FileReaderSync::new().and_then(|it| it.read_as_text_with_encoding(blob, "utf-8"));
    text.expect("its bytes were just read")
}

/// Its start, which is enough to tell its format.
pub fn head(name: &str, blob: &Blob) -> Result<Vec<u8>, Failure> {
    const HEAD: i32 = 1 << 16;
    bytes(name, blob.slice_with_i32_and_i32(0, HEAD).as_ref().unwrap_or(blob))
}

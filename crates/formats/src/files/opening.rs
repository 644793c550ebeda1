//! Files of any format, from paths or from memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Files, MAX_BYTES, folder};
use crate::sources::{self, decoders};
use crate::{Error, Fault};

impl Files {
    /// The files at `paths`, of which `-` is standard input and a folder is one Parquet table.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut files = Self::default();
        for path in paths {
            files.add_path(path.as_ref())?;
        }
        Ok(files)
    }

    /// Adds one of those.
    pub fn add_path(&mut self, path: &Path) -> Result<(), Error> {
        let name =
            if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
        let (at_file, mut room) = (|fault: Fault| fault.at(&name, None), MAX_BYTES - self.bytes);
        if !path.is_dir() {
            return self.add(&name, load(path, &mut room).map_err(at_file)?);
        }
        let parts = load_parts(path, room).map_err(at_file)?;
        self.add_with(&name, |room| decoders::read_parts(&name, parts, room))
    }

    /// Adds the contents of the file called `name`, whose format is told from them.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        self.add_with(name, |room| decoders::read(name, bytes.into(), room))
    }
}

fn unreadable(error: io::Error) -> Fault {
    Fault::Unreadable(error.to_string())
}

/// Each Parquet file in `folder`, with its path there.
fn load_parts(folder: &Path, mut room: usize) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let parts = folder::parts(folder).map_err(unreadable)?;
    if parts.is_empty() {
        return Err(Fault::Foreign {
            format: "a folder with no Parquet in it",
            remedy: "name its files",
        });
    }
    parts.into_iter().map(|(name, path)| Ok((name, load(&path, &mut room)?))).collect()
}

/// Its size is taken from the `room`. One byte more than that is enough to refuse it.
fn load(path: &Path, room: &mut usize) -> Result<Vec<u8>, Fault> {
    let (source, size): (Box<dyn Read>, _) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::with_capacity(
        usize::try_from(size).ok().filter(|&it| it <= *room).ok_or(Fault::TooManyBytes)?,
    );
    source.take(*room as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    bytes.shrink_to_fit();
    sources::take(room, bytes.len())?;
    Ok(bytes)
}

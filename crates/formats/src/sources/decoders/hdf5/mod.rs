//! HDF5: a tree of groups and arrays, each with its attributes. NetCDF-4, MATLAB and pandas each store
//! their own things in it.

pub(super) mod element;
mod pandas;
mod tree;

use hdf5_reader::error::Error;
use hdf5_reader::group::Group;
use hdf5_reader::{Attribute, Dataset, Hdf5File, OpenOptions};

use super::{Sheet, guarded, mat, netcdf, take};
use crate::{Fault, MAX_BYTES};

const FORMAT: &str = "HDF5";
/// What a group or a dataset takes from the room, however small it is. So there cannot be millions.
const OVERHEAD: usize = 2_000;

pub(super) fn read(file: &str, bytes: Vec<u8>, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    guarded(FORMAT, || {
        let bytes = bytes::Bytes::from(bytes);
        // Each chunk is read once, so none is kept.
        let options =
            OpenOptions::default().with_chunk_cache_bytes(0).with_max_read_bytes(MAX_BYTES);
        let opened = Hdf5File::from_owner(bytes.clone(), options.with_max_chunk_bytes(MAX_BYTES));
        let root = opened.and_then(|it| it.root_group()).map_err(fault)?;
        if bytes.starts_with(b"MATLAB 7.3") {
            mat::read_hdf5(file, &root, room)
        } else if is_netcdf(&root) {
            netcdf::read(file, bytes, room)
        } else {
            tree::read(file, &root, room)
        }
    })
}

/// Its library signs a file only since version 4.4.1, and before that may mark its dimensions. Any grid with
/// named dimensions is read as one of its own.
fn is_netcdf(root: &Group) -> bool {
    let is_dimension = |it: &Dataset| it.attribute("_Netcdf4Dimid").is_ok();
    let has_dimensions = |it: &Dataset| it.ndim() > 2 && it.attribute("DIMENSION_LIST").is_ok();
    root.attribute("_NCProperties").is_ok()
        || root
            .datasets()
            .is_ok_and(|all| all.iter().any(|it| is_dimension(it) || has_dimensions(it)))
}

/// The groups and datasets in a `group`, which are taken from the `room`.
pub(super) fn members(
    group: &Group,
    room: &mut usize,
) -> Result<(Vec<Group>, Vec<Dataset>), Fault> {
    let (groups, datasets) = group.members().map_err(fault)?;
    take(room, OVERHEAD * (groups.len() + datasets.len()))?;
    Ok((groups, datasets))
}

/// The elements of a `dataset`, the last of its dimensions changing fastest. They are taken from the `room`.
pub(super) fn contents(dataset: &Dataset, room: &mut usize) -> Result<Vec<u8>, Fault> {
    take(room, dataset.raw_byte_len().map_err(|_| Fault::TooManyBytes)?)?;
    dataset.read_raw_bytes().map_err(fault)
}

pub(super) fn dimensions(dataset: &Dataset) -> Vec<usize> {
    dataset.shape().iter().map(|&side| side.try_into().unwrap_or(usize::MAX)).collect()
}

/// The text of the attribute called `name`, or none.
pub(super) fn text(attributes: &[Attribute], name: &str) -> String {
    let own = attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name));
    own.and_then(|it| it.read_string().ok()).unwrap_or_default()
}

pub(super) fn fault(error: Error) -> Fault {
    match error {
        Error::Context { source, .. } => fault(*source),
        Error::ResourceLimit(_) => Fault::TooManyBytes,
        Error::UnsupportedFilter(_) => Fault::Foreign {
            format: "HDF5 that is packed by a plug-in, such as LZF, Blosc or Zstandard",
            remedy: "write it again with gzip, or with no compression",
        },
        error => Fault::damaged(FORMAT, error),
    }
}

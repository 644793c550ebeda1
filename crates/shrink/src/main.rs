//! The steps of the site's build that make its download small.
//!
//! - `causeway-shrink split PAGE FOLDER` writes the page's module in two: `page.wasm`, for wasm-bindgen,
//!   and what lies behind its split points, with the script that loads that.
//! - `causeway-shrink reorder FILE…` rewrites modules so that they compress better.

mod order;
mod reorder;

use std::path::Path;
use std::{env, fs};

use anyhow::{Result, anyhow, bail};
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<()> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [step, page, folder] if step == "split" => split(&fs::read(page)?, Path::new(folder)),
        [step, files @ ..] if step == "reorder" => files
            .iter()
            .try_for_each(|path| Ok(fs::write(path, reorder::reordered(&fs::read(path)?)?)?)),
        _ => bail!("give `split PAGE FOLDER`, or `reorder FILE…`"),
    }
}

fn split(page: &[u8], folder: &Path) -> Result<()> {
    let (main, mut options) = (folder.join("page.wasm"), Options::new(page));
    (options.output_dir, options.main_out_path) = (folder, &main);
    (options.main_module, options.link_name) = ("./page.js", "./split.js");
    transform(options).map(drop).map_err(|error| anyhow!(error))
}

//! Other crates' decoders, some of which panic on a damaged file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::Fault;

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// What `decode` gives, or else that the file is damaged. In a browser a panic ends its worker, and the
/// page says so.
pub(super) fn guarded<T>(
    format: &'static str,
    decode: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Fault> {
    static QUIET: Once = Once::new();
    if cfg!(panic = "unwind") {
        QUIET.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_DECODING.get() {
                    report(panic);
                }
            }));
        });
    }
    let was_decoding = IS_DECODING.replace(true);
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    decoded.unwrap_or_else(|_| Err(Fault::damaged(format, "its parts do not fit together")))
}

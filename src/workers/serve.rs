//! The worker's end of the conversation.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::{Failure, Opaque, Reply, Request, now};

/// The least time between two reports of progress.
const PROGRESS_SECONDS: f64 = 0.05;

/// Answers the page's requests for as long as the worker lives. `answer` may report progress.
pub fn serve(mut answer: impl FnMut(Request, &dyn Fn(f64)) -> Result<Reply, Failure> + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        post(Reply::Failed(Failure::Crashed(panic.to_string())))
    }));
    let on_message = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        let reported = Cell::new(now());
        let progress = |share| {
            if now() - reported.get() >= PROGRESS_SECONDS {
                reported.set(now());
                post(Reply::Progress(share));
            }
        };
        let reply = Opaque(event.data()).open().and_then(|request| answer(request, &progress));
        post(reply.unwrap_or_else(Reply::Failed));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(Reply::Ready);
}

fn post(reply: Reply) {
    (scope().post_message_with_transfer(&Opaque::new(&reply).0, &reply.transfers()))
        .expect("a reply can be cloned");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

//! The page's end of the conversation with one worker.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, ErrorEvent, Event, MessageEvent, Url};

use crate::calls::Call;
use crate::message::Reply;
use crate::{Binary, Failure, Opaque, Request};

/// A running Web Worker. Dropping it ends the worker at once, whatever it is doing.
pub struct Worker {
    worker: web_sys::Worker,
    replies: UnboundedReceiver<Reply>,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Worker {
    /// Starts `binary` and waits until it is ready.
    pub async fn of(binary: Binary) -> Result<Self, Failure> {
        let url = loader(binary).map_err(|_| Failure::NotLoaded)?;
        let worker = Self::spawn(&url).await;
        _ = Url::revoke_object_url(&url);
        worker
    }

    /// Starts the script at `url` and waits until it is ready.
    pub async fn spawn(url: &str) -> Result<Self, Failure> {
        let worker = web_sys::Worker::new(url).map_err(|_| Failure::NotLoaded)?;
        let (sender, replies) = unbounded();
        let listener = Closure::<dyn FnMut(_)>::new(move |event| {
            sender.unbounded_send(reply_in(event)).expect("the receiver lives as long as this");
        });
        for set in [
            web_sys::Worker::set_onmessage,
            web_sys::Worker::set_onmessageerror,
            web_sys::Worker::set_onerror,
        ] {
            set(&worker, Some(listener.as_ref().unchecked_ref()));
        }
        let mut worker = Self { worker, replies, _listener: listener };
        match worker.replies.next().await {
            Some(Reply::Ready) => Ok(worker),
            Some(Reply::Failed(refusal @ Failure::Refused(_))) => Err(refusal),
            _ => Err(Failure::NotLoaded),
        }
    }

    /// Makes a call that reports no progress, and waits for its answer.
    pub async fn call<C: Call>(&mut self, call: C) -> Result<C::Answer, Failure> {
        self.call_with_progress(call, &|_| {}).await
    }

    /// Makes `call` and waits for its answer. After [`Failure::Crashed`] the worker is spent.
    pub async fn call_with_progress<C: Call>(
        &mut self,
        call: C,
        progress: &dyn Fn(f64),
    ) -> Result<C::Answer, Failure> {
        self.request(Request::new(&call), progress).await?.open()
    }

    async fn request(
        &mut self,
        request: Request,
        progress: &dyn Fn(f64),
    ) -> Result<Opaque, Failure> {
        (self.worker.post_message(&Opaque::new(&request).0))
            .map_err(|_| Failure::Crashed("the data does not fit in memory".to_owned()))?;
        loop {
            match self.replies.next().await.expect("the listener lives as long as this") {
                Reply::Progress(share) => progress(share),
                Reply::Done(answer) => return Ok(answer),
                Reply::Failed(failure) => return Err(failure),
                Reply::Ready => return Err(Failure::Mismatch),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onmessageerror(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

/// A worker that is made from a blob is bound by the page's content security policy. One that is
/// loaded from an address is bound only by its host's headers.
fn loader(binary: Binary) -> Result<String, JsValue> {
    let folder = web_sys::window().and_then(|it| it.document()).ok_or(JsValue::NULL)?.base_uri()?;
    let part = serde_json::json!({ "folder": folder, "binary": binary.to_string() });
    let script = format!("self.part = {part}; importScripts(part.folder + 'worker.js');");
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    let blob =
        Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&script.into()), &options)?;
    Url::create_object_url_with_blob(&blob)
}

/// A trap, such as running out of memory, arrives as an error event.
fn reply_in(event: Event) -> Reply {
    if let Some(message) = event.dyn_ref::<MessageEvent>() {
        return Opaque(message.data()).open().unwrap_or_else(Reply::Failed);
    }
    event.prevent_default();
    let cause = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
    Reply::Failed(Failure::Crashed(cause.unwrap_or_else(|| "no reason given".to_owned())))
}

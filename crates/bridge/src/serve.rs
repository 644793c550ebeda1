//! The worker's end of the conversation.

use std::cell::Cell;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::message::Reply;
use crate::{Answer, Failure, Opaque, Request, now};

/// The least time between two reports of progress.
const PROGRESS_SECONDS: f64 = 0.05;

/// The page, as a worker sees it.
pub struct Client {
    requests: UnboundedReceiver<Result<Request, Failure>>,
    reported: Cell<f64>,
}

/// Answers the page's requests for as long as the worker lives.
pub fn serve(
    mut answer: impl AsyncFnMut(Request, &mut Client) -> Result<Answer, Failure> + 'static,
) {
    std::panic::set_hook(Box::new(|panic| {
        post(&Reply::Failed(Failure::Crashed(panic.to_string())), &Array::new());
    }));
    let (sender, requests) = unbounded();
    let on_message = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        sender
            .unbounded_send(Opaque(event.data()).open())
            .expect("the worker never stops listening");
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(async move {
        let mut client = Client { requests, reported: Cell::new(0.0) };
        post(&Reply::Ready, &Array::new());
        let mut request = client.next().await;
        loop {
            let answered = match request {
                Ok(request) => answer(request, &mut client).await,
                Err(failure) => Err(failure),
            };
            request = client.exchange(answered).await;
        }
    });
}

impl Client {
    /// Sends `answer`, and waits for the next request.
    pub(crate) async fn exchange(
        &mut self,
        answer: Result<Answer, Failure>,
    ) -> Result<Request, Failure> {
        match answer {
            Ok(Answer { body, moved }) => post(&Reply::Done(body), &moved),
            Err(failure) => post(&Reply::Failed(failure), &Array::new()),
        }
        self.next().await
    }

    async fn next(&mut self) -> Result<Request, Failure> {
        self.requests.next().await.expect("the listener is never dropped")
    }

    /// Reports the share of the current request that is done, unless that was done just now.
    pub(crate) fn progress(&self, share: f64) {
        if now() - self.reported.get() >= PROGRESS_SECONDS {
            self.reported.set(now());
            post(&Reply::Progress(share), &Array::new());
        }
    }
}

fn post(reply: &Reply, moved: &Array) {
    scope()
        .post_message_with_transfer(&Opaque::new(reply).0, moved)
        .expect("a reply can be cloned");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

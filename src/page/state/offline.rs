//! Which parts of the site the browser has, and so can run without a connection.

use std::time::Duration;

use causeway_bridge::Binary;
use causeway_display::gallery::WEATHER;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::notice::Notice;
use crate::browser;

const VIEWS: &str = "split_views.wasm";
const IDLE: Duration = Duration::from_secs(3);
const NOT_KEPT: &str = "Some parts could not be made ready. Check the connection, and that the browser lets this \
                        site store data: that needs https, and no private window.";

/// Each worker, and what a user needs it for.
const WORKERS: [(Binary, &str); 8] = [
    (Binary::Causes, "Text tables, and their causes by Automatic"),
    (Binary::Projects, "Projects, links and kept results"),
    (Binary::Decoders, "Workbooks, archives and binary files"),
    (Binary::Dynamics, "Responses, questions, groups, CaDyT and Forecast"),
    (Binary::Lagged, "PCMCI+, VARLiNGAM, DYNOTEARS and Granger"),
    (Binary::Training, "Hidden factors by iCReN"),
    (Binary::Neural, "β-VAE, iCReN’s other baselines, and forecasts from factors"),
    (Binary::NeuralGpu, "Those on the GPU"),
];

/// Each use of the site, and whether it is ready.
#[derive(Clone, Copy)]
pub struct Offline {
    parts: RwSignal<Vec<(&'static str, bool)>>,
    notice: Notice,
}

impl Offline {
    pub fn new(notice: Notice) -> Self {
        Self { parts: RwSignal::default(), notice }
    }

    pub fn parts(self) -> Signal<Vec<(&'static str, bool)>> {
        self.parts.into()
    }

    pub fn look(self) {
        spawn_local(self.update());
    }

    /// Downloads the parts that are not ready.
    pub fn keep_all(self) {
        self.notice.dismiss();
        spawn_local(async move {
            for (_, files) in parts() {
                if !browser::keep(files).await {
                    self.notice.show(NOT_KEPT);
                }
                self.update().await;
            }
        });
    }

    async fn update(self) {
        let mut found = vec![];
        for (name, files) in parts() {
            found.push((name, browser::is_kept(files).await));
        }
        self.parts.set(found);
    }
}

/// Fetches what it takes to save work and to open it again, once the page has nothing better to do.
pub(super) fn prepare_for_kept_work() {
    let keep = async {
        browser::keep(files(Binary::Projects)).await;
        keep_views().await;
    };
    set_timeout(|| spawn_local(keep), IDLE);
}

/// Caches the code of the views that come later.
pub async fn keep_views() {
    browser::keep(vec![VIEWS.to_owned()]).await;
}

fn parts() -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let workers = WORKERS.into_iter().filter(|(binary, _)| binary.is_built());
    let others =
        [("Saving, and every view but the graph", VIEWS), ("The airport’s weather", WEATHER)];
    let others = others.map(|(name, file)| (name, vec![file.to_owned()]));
    workers.map(|(binary, name)| (name, files(binary))).chain(others)
}

fn files(binary: Binary) -> Vec<String> {
    vec!["worker.js".into(), format!("{binary}.js"), format!("{binary}_bg.wasm")]
}

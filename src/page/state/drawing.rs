//! The graph as it is drawn: what it shows, and where each node is.

use std::collections::BTreeSet;

use causeway_core::Finding;
use causeway_display::drawing::{Diagram, Form, Layout, Picture, Places};
use causeway_display::edits::Rearrangement;
use causeway_display::graph::ShownGraph;
use leptos::prelude::*;

use super::fit::Fit;
use super::view::View;

/// Of the frame, until it has been measured.
const FIRST_WIDTH: f64 = 640.0;

#[derive(Clone, Copy)]
pub struct Drawing {
    /// What the table, the cards and both pictures show.
    pub graph: Memo<ShownGraph>,
    /// The finding that the user picked, or else the best.
    pub selected: Memo<Option<Finding>>,
    pub form: Memo<Form>,
    pub layout: Memo<Layout>,
    pub diagram: Memo<Diagram>,
    width: RwSignal<f64>,
    /// Where the user has put the nodes.
    pinned: RwSignal<Places>,
    /// Those that have been dragged since the last finished change.
    moved: StoredValue<BTreeSet<String>>,
    /// Fires when the user has finished a change of their places.
    changed: Trigger,
}

impl Drawing {
    pub(super) fn new(fit: Fit, view: View) -> Self {
        let (width, pinned) = (RwSignal::new(FIRST_WIDTH), RwSignal::<Places>::default());
        let graph = Memo::new(move |_| fit.with(|it| ShownGraph::new(it, view.threshold.get())));
        let form = Memo::new(move |_| graph.read().form(view.form.get()));
        // Nodes hold still while edges arrive and while the slider moves.
        let settled = Memo::new(move |_| {
            let mut picture = Picture::found(&fit.with(|it| ShownGraph::new(it, None)), form.get());
            picture.arrows.retain(|_| fit.is_done());
            picture
        });
        let fresh = Memo::new(move |_| Layout::new(&settled.read(), width.get()));
        let layout = Memo::new(move |_| fresh.get().with(&pinned.read()));
        Self {
            graph,
            selected: Memo::new(move |_| {
                graph.read().selected(view.picked.read().as_ref()).cloned()
            }),
            form,
            layout,
            diagram: Memo::new(move |_| {
                Diagram::new(Picture::found(&graph.read(), form.get()), &layout.read())
            }),
            width,
            pinned,
            moved: StoredValue::default(),
            changed: Trigger::new(),
        }
    }

    pub fn pinned(self) -> Signal<Places> {
        self.pinned.into()
    }

    pub fn set_width(self, width: f64) {
        self.width.set(width);
    }

    /// Puts the nodes at `places`, as a drag goes on.
    pub fn drag(self, places: Places) {
        let drawn = self.diagram.read_untracked().places();
        let moved = places.iter().filter(|&(name, place)| drawn.get(name) != Some(place));
        self.moved.write_value().extend(moved.map(|(name, _)| name.clone()));
        self.pin(places);
    }

    /// The nodes are where the user wants them.
    pub fn settle(self) {
        if !self.moved.read_value().is_empty() {
            self.changed.notify();
        }
    }

    /// Leaves the nodes to the layout again.
    pub fn tidy(self) {
        self.pin(Places::new());
        self.changed.notify();
    }

    pub(super) fn pin(self, places: Places) {
        self.pinned.set(places);
    }

    /// The change that the user has just finished, which is given once.
    pub(super) fn rearrangement(self) -> Rearrangement {
        let moved = std::mem::take(&mut *self.moved.write_value());
        Rearrangement { places: self.pinned.get_untracked(), moved }
    }

    pub(super) fn track_changes(self) {
        self.changed.track();
    }
}

//! A part of the question, and fields for its numbers and choices.

use causeway_page::workers::Question;
use leptos::prelude::*;

use crate::state::App;

/// A part of the question, such as a method's settings, that fields read and change.
pub struct Part<T: 'static> {
    pub app: App,
    pub place: fn(&mut Question) -> Option<&mut T>,
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Part<T> {}

impl<T: Clone + Default> Part<T> {
    fn find(self) -> Option<T> {
        (self.place)(&mut self.app.question.get()?).cloned()
    }

    pub fn get(self) -> T {
        self.find().unwrap_or_default()
    }

    pub fn set(self, change: impl FnOnce(&mut T)) {
        self.app.amend(|question| _ = (self.place)(question).map(change));
    }

    /// `fields`, for as long as the question has this part.
    pub fn show(self, fields: fn(Self) -> AnyView) -> AnyView {
        let exists = Memo::new(move |_| self.find().is_some());
        (move || exists.get().then(|| fields(self))).into_any()
    }
}

/// The part that lies in a field of the question, where that matches one of the variants.
macro_rules! part {
    ($app:ident.$field:ident, $($variant:path)|+) => {
        $crate::views::settings::part::Part {
            app: $app,
            place: |question| match &mut question.$field {
                $($variant(it))|+ => Some(it),
                _ => None,
            },
        }
    };
}

/// A field for a number that is always there, so that emptying it changes nothing.
macro_rules! required {
    ($label:literal, $part:ident.$field:ident) => {
        $crate::views::controls::number(
            $label,
            move || Some($part.get().$field),
            move |value| $part.set(|it| it.$field = value.unwrap_or(it.$field)),
        )
    };
}

/// A field for a number that is chosen from the data while it is empty.
macro_rules! optional {
    ($label:literal, $part:ident.$field:ident) => {
        $crate::views::controls::number(
            $label,
            move || $part.get().$field,
            move |value| $part.set(|it| it.$field = value),
        )
    };
}

/// A field for one of an enum's values, each of which `$name` words.
macro_rules! chosen {
    ($label:literal, $name:expr, $part:ident.$field:ident) => {
        $crate::views::controls::choice(
            $label,
            $name,
            move || $part.get().$field,
            move |value| $part.set(|it| it.$field = value),
        )
    };
}

pub(super) use {chosen, optional, part, required};

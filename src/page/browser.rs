//! The few things that the page asks of the browser directly.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File, FileList, HtmlAnchorElement, Url};

/// The URL's fragment, unless it is empty.
pub fn fragment() -> Option<String> {
    location().hash().ok().filter(|hash| hash.len() > 1)
}

/// Rewrites the URL's fragment, with no `hashchange` and no new entry in the history.
pub fn set_fragment(fragment: Option<&str>) {
    let page = location().pathname().unwrap_or_default() + &location().search().unwrap_or_default();
    let url = fragment.map_or(page, |fragment| format!("#{fragment}"));
    // Browsers refuse this when it is called too often, and then the next call catches up.
    _ = window().history().and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&url)));
}

/// Puts the page's address on the clipboard, and says whether the browser allowed it.
pub async fn copy_address() -> bool {
    let address = location().href().unwrap_or_default();
    window().is_secure_context()
        && window().navigator().clipboard().write_text(&address).await.is_ok()
}

/// Offers `text` as a file to save.
pub fn download(name: &str, text: &str) {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into())).expect("text makes a blob");
    let url = Url::create_object_url_with_blob(&blob).expect("a blob has a URL");
    let link: HtmlAnchorElement = document().create_element("a").expect("a tag").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), std::time::Duration::from_secs(60));
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|i| list.get(i))).collect()
}

pub fn text_file(name: &str, text: &str) -> File {
    File::new_with_str_sequence(&Array::of1(&text.into()), name).expect("text makes a file")
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

//! The few things that the page asks of the browser directly.

use futures::future::join;
use js_sys::{Array, Object, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, ClipboardItem, Element, Event, File, FileList,
    FocusOptions, History, HtmlAnchorElement, HtmlCanvasElement, HtmlElement, HtmlImageElement,
    HtmlInputElement, ResizeObserver, Response, Url,
};

/// The most pixels that every browser's canvas holds.
const CANVAS_PIXELS: f64 = 16e6;

// In `www/keep.js`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = keep)]
    async fn keep_in(folder: Option<String>, files: Vec<String>) -> JsValue;
    #[wasm_bindgen(js_name = isKept)]
    async fn is_kept_in(folder: Option<String>, files: Vec<String>) -> JsValue;
}

/// The text of the history's current entry: the URL's fragment, or what was kept out of it.
pub fn history_entry() -> String {
    let hidden = || window().history().ok()?.state().ok()?.as_string();
    location().hash().ok().filter(|hash| hash.len() > 1).or_else(hidden).unwrap_or_default()
}

/// Rewrites the history's current entry, or adds a new one. A private `text` stays out of the URL.
pub fn write_history(text: &str, is_private: bool, is_new: bool) {
    let page = location().pathname().unwrap_or_default() + &location().search().unwrap_or_default();
    let (state, url) =
        if is_private { (text.into(), page) } else { (JsValue::NULL, format!("{page}#{text}")) };
    let write = if is_new { History::push_state_with_url } else { History::replace_state_with_url };
    // Browsers refuse this when it is called too often, and then the next call catches up.
    _ = window().history().and_then(|history| write(&history, &state, "", Some(&url)));
}

/// Scrolls to the element that `selector` finds, unless its top is well in view.
pub fn reveal(selector: &'static str) {
    request_animation_frame(move || {
        let height = window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default();
        let is_hidden =
            |it: &Element| !(0.0..0.45 * height).contains(&it.get_bounding_client_rect().top());
        document()
            .query_selector(selector)
            .ok()
            .flatten()
            .filter(is_hidden)
            .inspect(|it| it.scroll_into_view());
    });
}

/// Tells `report` the width of `element` whenever that changes, for as long as the caller's view lives.
pub fn watch_width(element: Element, report: impl Fn(f64) + 'static) {
    struct Watch {
        observer: ResizeObserver,
        _listener: Closure<dyn Fn()>,
    }
    impl Drop for Watch {
        fn drop(&mut self) {
            self.observer.disconnect();
        }
    }
    let measured = element.clone();
    let listener = Closure::<dyn Fn()>::new(move || report(measured.client_width().into()));
    let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).expect("a function");
    observer.observe(&element);
    StoredValue::new_local(Watch { observer, _listener: listener });
}

/// Keeps some of the site's own `files` for offline use, and says whether they are there.
pub async fn keep(files: Vec<String>) -> bool {
    keep_in(document().base_uri().ok().flatten(), files).await.is_truthy()
}

pub async fn is_kept(files: Vec<String>) -> bool {
    is_kept_in(document().base_uri().ok().flatten(), files).await.is_truthy()
}

/// Puts the page's address on the clipboard, with the fragment that is yet to come, and says whether
/// that worked. Safari lets a page write only during the click, so the clipboard is given a promise.
pub async fn copy_link(fragment: impl Future<Output = Option<String>> + 'static) -> bool {
    let link = future_to_promise(async move {
        let (fragment, address) = (fragment.await.ok_or(JsValue::NULL)?, location().href()?);
        let page = address.split('#').next().unwrap_or_default();
        Ok(blob(&format!("{page}#{fragment}"), "text/plain").into())
    });
    let write = || {
        let parts = Object::new();
        Reflect::set(&parts, &"text/plain".into(), &link)?;
        let item = ClipboardItem::new_with_record_from_str_to_blob_promise(&parts)?;
        Ok::<_, JsValue>(window().navigator().clipboard().write(&Array::of1(&item)))
    };
    // An address that is not secure has no clipboard.
    let written = write().unwrap_or_else(|error| Promise::reject(&error));
    let (made, written) = join(JsFuture::from(link), JsFuture::from(written)).await;
    made.and(written).is_ok()
}

/// Moves the keyboard's focus to `element`, which need be no control.
pub fn focus(element: HtmlElement) {
    if !element.has_attribute("tabindex") {
        element.set_tab_index(-1);
    }
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.focus_with_options(&options);
}

/// If this `click` makes its button vanish, leaves the focus on what stood around that.
pub fn hold_focus(click: &Event) {
    let path = click.composed_path();
    request_animation_frame(move || {
        let mut around = path.iter().filter_map(|it| it.dyn_into::<HtmlElement>().ok());
        let is_lost = document().active_element() == document().body().map(Into::into);
        if is_lost && around.next().is_some_and(|it| !it.is_connected()) {
            around.filter(|it| it.is_connected()).take(1).for_each(focus);
        }
    });
}

pub fn blob(text: &str, media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
        .expect("text makes a blob")
}

/// Draws an SVG image at `scale` pixels to its unit, or as near to that as a canvas allows.
pub async fn png(svg: &str, scale: f64) -> Result<Blob, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&Url::create_object_url_with_blob(&blob(svg, "image/svg+xml"))?);
    image.decode().await?;
    Url::revoke_object_url(&image.src())?;
    let [width, height] = [image.width(), image.height()].map(f64::from);
    let scale = scale.min((CANVAS_PIXELS / (width * height)).sqrt());
    let [width, height] = [scale * width, scale * height];
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    Promise::new(&mut |resolve, _| _ = canvas.to_blob(&resolve)).await?.dyn_into()
}

/// Offers `blob` as a file to save.
pub fn download(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).expect("a blob has a URL");
    let link: HtmlAnchorElement = document().create_element("a").expect("a tag").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), std::time::Duration::from_secs(60));
}

pub fn download_text(name: &str, text: &str) {
    download(name, &blob(text, ""));
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|i| list.get(i))).collect()
}

/// The files that were picked in the `<input>` of `event`.
pub fn picked(event: &Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let picked = files(input.files());
    // Otherwise picking the same file again, after correcting it, would be no change.
    input.set_value("");
    picked
}

/// One of the site's own files, which is then kept for offline use.
pub async fn site_file(path: &str, name: &str) -> Result<File, JsValue> {
    let response: Response = window().fetch_with_str(path).await?.unchecked_into();
    if !response.ok() {
        return Err(response.into());
    }
    keep(vec![path.to_owned()]).await;
    Ok(blob_file(name, response.blob()?.await?.unchecked_ref()))
}

/// The value in one of the site's own JSON files.
pub async fn site_json(path: &str) -> Result<JsValue, JsValue> {
    window().fetch_with_str(path).await?.unchecked_into::<Response>().json()?.await
}

pub fn blob_file(name: &str, contents: &Blob) -> File {
    File::new_with_blob_sequence(&Array::of1(contents), name).expect("a blob makes a file")
}

pub fn text_file(name: &str, text: &str) -> File {
    File::new_with_str_sequence(&Array::of1(&text.into()), name).expect("text makes a file")
}

/// Says that the page has stopped. After a panic no view can be relied on to do so.
pub fn report_crash() {
    let alert = r#"<div class="alert floating" role="alert">This page has stopped working. Reload it: your kept work is safe.</div>"#;
    _ = document().body().map(|body| body.insert_adjacent_html("beforeend", alert));
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

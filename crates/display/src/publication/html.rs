//! The few elements of a report. Every text goes through `markup`, and nothing gives nothing.

use causeway_formats::export::markup;

use crate::answers::Bar;
use crate::charts::Plot;
use crate::table::Table;

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", markup(text))
}

pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let text = Vec::from_iter(sentences).join(" ");
    if text.is_empty() { text } else { element("p", &text) }
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| element("li", &item)).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

pub fn table(Table { header, rows }: Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(|cell| element(tag, cell))))
    };
    let body: String = rows.iter().map(|cells| row("td", cells)).collect();
    format!("<table>\n{}{body}</table>", row("th", &header))
}

pub fn waterfall(bars: Vec<Bar>) -> String {
    let bar = |Bar { name, svg, amount }| element("span", &name) + &svg + &element("span", &amount);
    format!(
        r#"<div class="plots waterfall">{}</div>"#,
        String::from_iter(bars.into_iter().map(bar))
    )
}

pub fn plots(plots: impl IntoIterator<Item = Plot>) -> String {
    let figure = |Plot { caption, svg, axis }| {
        format!(
            "<figure>{}{svg}{}</figure>\n",
            element("figcaption", &caption),
            element("small", &axis)
        )
    };
    format!(r#"<div class="plots">{}</div>"#, String::from_iter(plots.into_iter().map(figure)))
}

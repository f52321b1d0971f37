//! Writing SVG elements.

use super::escape;

/// The width of every figure, in its own units.
pub(super) const WIDTH: f64 = 600.0;
/// A generous width for one character of a label.
pub(super) const CHARACTER: f64 = 8.0;

/// An SVG document in the making, which begins with its title.
pub(super) struct Canvas {
    title: String,
    body: String,
}

impl Canvas {
    pub(super) fn new(title: &str) -> Self {
        let mut canvas = Self { title: escape(title), body: String::new() };
        canvas.text("title", (12.0, 24.0), &clipped(title, 66));
        canvas
    }

    /// Adds an element whose text is already escaped.
    pub(super) fn add(&mut self, element: String) {
        self.body += &element;
        self.body.push('\n');
    }

    pub(super) fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        self.add(format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(text)));
    }

    /// Text that reads upward along the left edge, centred at `y`.
    pub(super) fn side_text(&mut self, y: f64, text: &str) {
        let turn = format!("translate(20 {y:.1}) rotate(-90)");
        self.add(format!(r#"<text class="middle" transform="{turn}">{}</text>"#, escape(text)));
    }

    pub(super) fn path(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.add(format!(r#"<polyline class="{class}" points="{}"/>"#, points.join(" ")));
    }

    pub(super) fn dot(&mut self, class: &str, (x, y): (f64, f64)) {
        self.add(format!(r#"<circle class="dot {class}" cx="{x:.1}" cy="{y:.1}" r="3"/>"#));
    }

    /// A rectangle from its left, top, width and height, which shows `tip` under the pointer.
    pub(super) fn rect(&mut self, attributes: &str, [x, y, width, height]: [f64; 4], tip: &str) {
        let size = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.add(format!("<rect {attributes} {size}><title>{}</title></rect>", escape(tip)));
    }

    pub(super) fn finish(self, height: f64) -> String {
        let Self { title, body } = self;
        let style = include_str!("figure.css");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"figure\" role=\"img\" \
             viewBox=\"0 0 {WIDTH} {height:.0}\" width=\"{WIDTH}\" height=\"{height:.0}\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n\
             <rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"6\"/>\n{body}</svg>\n"
        )
    }
}

/// The class that colours the series at `index`.
pub(super) fn series_class(index: usize) -> String {
    format!("series{} round{}", index % 8, index / 8 % 2)
}

/// `text`, cut to at most `longest` characters.
pub(super) fn clipped(text: &str, longest: usize) -> String {
    if text.chars().count() <= longest {
        return text.into();
    }
    text.chars().take(longest - 1).chain(['…']).collect()
}

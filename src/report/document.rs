//! A report that is laid out once, and shown as text, as HTML, or as its tables or figures alone.

use super::{Figure, Figures, Table, escape};
use crate::names::escaped;

/// One piece of a [`Report`]. All text is plain text.
pub(crate) enum Part {
    Heading(String),
    /// Each is a line in the terminal, and a paragraph on a page.
    Sentences(Vec<String>),
    /// Lines to type or to copy, such as a command or a config.
    Command(String),
    Table(Table),
    /// With a name for its file.
    Figure(String, Box<dyn Figure>),
}

impl Part {
    pub(crate) fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub(crate) fn sentence(text: impl Into<String>) -> Self {
        Self::Sentences(vec![text.into()])
    }

    pub(crate) fn figure(name: impl Into<String>, figure: impl Figure + 'static) -> Self {
        Self::Figure(name.into(), Box::new(figure))
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Sentences(sentences) => sentences.is_empty(),
            Self::Table(table) => table.is_empty(),
            _ => false,
        }
    }

    fn terminal(&self, colour: bool) -> String {
        match self {
            Self::Heading(text) | Self::Command(text) => escaped(text).into(),
            Self::Sentences(sentences) => escaped(&sentences.join("\n")).into(),
            Self::Table(table) => table.to_string(),
            Self::Figure(_, figure) => figure.terminal(colour),
        }
    }

    fn html(&self) -> String {
        match self {
            Self::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
            Self::Sentences(sentences) => {
                sentences.iter().map(|text| format!("<p>{}</p>\n", escape(text))).collect()
            }
            Self::Command(text) => {
                let lines: Vec<String> = text.lines().map(escape).collect();
                format!("<pre><code>{}</code></pre>\n", lines.join("\n"))
            }
            Self::Table(table) => {
                format!("<div class=\"scroll\" tabindex=\"0\">{}</div>\n", table.html())
            }
            Self::Figure(_, figure) => figure.svg() + "\n",
        }
    }
}

/// Where the terminal shows a part. A page has every part, in the order in which they were added.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InTerminal {
    InOrder,
    Last,
    Nowhere,
}

#[derive(Default)]
pub(crate) struct Report {
    parts: Vec<(Part, InTerminal)>,
}

impl Report {
    /// Adds a part, unless it is empty.
    pub(crate) fn add(&mut self, part: Part) {
        self.place(part, InTerminal::InOrder);
    }

    /// Adds a part that the terminal shows last, since that is where its reader looks first.
    pub(crate) fn add_verdict(&mut self, part: Part) {
        self.place(part, InTerminal::Last);
    }

    /// Adds a part that the terminal has no room for.
    pub(crate) fn add_detail(&mut self, part: Part) {
        self.place(part, InTerminal::Nowhere);
    }

    fn place(&mut self, part: Part, place: InTerminal) {
        if !part.is_empty() {
            self.parts.push((part, place));
        }
    }

    /// Adds all of `other`, with `prefix` before the names of its figures.
    pub(crate) fn append(&mut self, other: Self, prefix: &str) {
        for (mut part, place) in other.parts {
            if let Part::Figure(name, _) = &mut part {
                name.insert_str(0, prefix);
            }
            self.parts.push((part, place));
        }
    }

    fn terminal_parts(&self) -> impl Iterator<Item = &Part> {
        let at = |wanted| self.parts.iter().filter(move |(_, place)| *place == wanted);
        at(InTerminal::InOrder).chain(at(InTerminal::Last)).map(|(part, _)| part)
    }

    /// Its text, with no final newline.
    pub(crate) fn terminal(&self, colour: bool) -> String {
        let mut text = String::new();
        for part in self.terminal_parts() {
            text += &part.terminal(colour);
            text += if matches!(part, Part::Heading(_)) { "\n" } else { "\n\n" };
        }
        text.trim_end().into()
    }

    /// The tables that the terminal shows.
    pub(crate) fn tables(&self) -> impl Iterator<Item = Table> {
        self.terminal_parts().filter_map(|part| match part {
            Part::Table(table) => Some(table.clone()),
            _ => None,
        })
    }

    pub(crate) fn into_figures(self) -> Figures {
        let figures = self.parts.into_iter().filter_map(|(part, _)| match part {
            Part::Figure(name, figure) => Some((name, figure)),
            _ => None,
        });
        figures.collect()
    }

    /// One file, with no script and nothing to fetch.
    pub(crate) fn html(&self, title: &str) -> String {
        let (title, style) = (escape(title), include_str!("page.css"));
        let body: String = self.parts.iter().map(|(part, _)| part.html()).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n\
             <main>\n<h1>{title}</h1>\n{body}</main>\n</html>\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut report = Report::default();
        report.add(Part::heading("<i>"));
        report.add(Part::sentence("<i>\x1b"));
        report.add(Part::Command("a\n<i>".into()));
        let html = report.html("<i>");
        assert!(!html.contains("<i>") && html.contains("<code>a\n&lt;i&gt;</code>"));
        assert!(!report.terminal(false).contains('\x1b'));
    }

    #[test]
    fn the_terminal_ends_with_the_verdict_and_a_page_keeps_the_order() {
        let mut report = Report::default();
        report.add_verdict(Part::sentence("verdict"));
        report.add_detail(Part::sentence("detail"));
        report.add(Part::Sentences(Vec::new()));
        report.add(Part::heading("heading"));
        report.add(Part::sentence("body"));
        assert_eq!(report.terminal(false), "heading\nbody\n\nverdict");
        assert!(report.html("").contains("<p>verdict</p>\n<p>detail</p>\n<h2>heading</h2>"));
    }
}

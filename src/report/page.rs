//! A report in one HTML file, with no script and nothing to fetch.

use super::{Figure, Table, escape};

/// An HTML page, built from top to bottom. All text is plain text.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    title: String,
    body: String,
}

impl Page {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: escape(title), body: String::new() }
    }

    pub(crate) fn heading(&mut self, text: &str) -> &mut Self {
        self.add(format!("<h2>{}</h2>", escape(text)))
    }

    pub(crate) fn paragraph(&mut self, text: &str) -> &mut Self {
        self.add(format!("<p>{}</p>", escape(text)))
    }

    /// Lines to type or to copy, such as a command or a config.
    pub(crate) fn command(&mut self, text: &str) -> &mut Self {
        let lines: Vec<String> = text.lines().map(escape).collect();
        self.add(format!("<pre><code>{}</code></pre>", lines.join("\n")))
    }

    pub(crate) fn table(&mut self, table: &Table) -> &mut Self {
        self.add(format!("<div class=\"scroll\" tabindex=\"0\">{}</div>", table.html()))
    }

    pub(crate) fn figure(&mut self, figure: &(impl Figure + ?Sized)) -> &mut Self {
        self.add(figure.svg())
    }

    fn add(&mut self, html: String) -> &mut Self {
        self.body += &html;
        self.body.push('\n');
        self
    }

    pub(crate) fn html(&self) -> String {
        let (Self { title, body }, style) = (self, include_str!("page.css"));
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
        let html = Page::new("<i>").heading("<i>").paragraph("<i>").command("a\n<i>").html();
        assert!(!html.contains("<i>") && html.contains("<code>a\n&lt;i&gt;</code>"));
    }
}

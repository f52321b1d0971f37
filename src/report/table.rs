//! Rows of text and numbers.

use std::fmt;

use comfy_table::CellAlignment;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{escape, short};
use crate::names::one_line;
use crate::stats::Estimate;

/// One entry of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    Switch(bool),
    /// People read `shown`, and CSV gets all of `value`.
    Number {
        value: f64,
        shown: String,
    },
}

impl Cell {
    /// A number shown with this many decimals.
    pub(crate) fn fixed(value: f64, decimals: usize) -> Self {
        let shown = if value.is_finite() { format!("{value:.decimals$}") } else { short(value) };
        Self::Number { value, shown }
    }

    fn shown(&self) -> &str {
        match self {
            Self::Text(shown) | Self::Number { shown, .. } => shown,
            Self::Switch(is_on) => {
                if *is_on {
                    "true"
                } else {
                    "false"
                }
            }
        }
    }

    fn for_json(&self) -> Value {
        match *self {
            Self::Text(ref text) => text.as_str().into(),
            Self::Switch(is_on) => is_on.into(),
            Self::Number { value, .. } if value as i64 as f64 == value => (value as i64).into(),
            Self::Number { value, .. } => value.into(),
        }
    }

    fn for_csv(&self) -> String {
        match self {
            Self::Text(text) => inert(text),
            Self::Switch(is_on) => is_on.to_string(),
            Self::Number { value, .. } if value.is_finite() => value.to_string(),
            Self::Number { .. } => String::new(),
        }
    }
}

/// As people read it.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.shown())
    }
}

/// Marks as text what a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// A number, a word or a switch, and nothing for null.
impl From<&Value> for Cell {
    fn from(value: &Value) -> Self {
        match (value, value.as_f64()) {
            (_, Some(number)) if value.is_f64() => number.into(),
            (whole, Some(value)) => Self::Number { value, shown: whole.to_string() },
            (Value::Null, _) => "".into(),
            (Value::String(text), _) => text.as_str().into(),
            (other, _) => other.to_string().into(),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::Number { value, shown: short(value) }
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Number { value: count as f64, shown: count.to_string() }
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        (count as u64).into()
    }
}

/// Shown with its margin. CSV gets the mean alone.
impl From<Estimate> for Cell {
    fn from(estimate: Estimate) -> Self {
        Self::Number { value: estimate.mean, shown: estimate.to_string() }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Text(String::new()), Into::into)
    }
}

/// Rows under a header. It displays as a terminal table, with no final newline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A short one is filled out with empty cells.
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let blanks = std::iter::repeat_with(|| Cell::from(""));
        self.rows.push(row.into_iter().chain(blanks).take(self.header.len()).collect());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// CSV, with a final newline.
    pub(crate) fn csv(&self) -> String {
        let header = self.header.iter().map(|name| inert(name)).collect::<Vec<_>>();
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::for_csv).collect());
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in std::iter::once(header).chain(rows) {
            writer.write_record(record).expect("all rows are of one length");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    /// An object for each row, on a line of its own.
    pub(crate) fn json_lines(&self) -> String {
        let line = |row: &Vec<Cell>| {
            let object: Value = self.header.iter().zip(row.iter().map(Cell::for_json)).collect();
            format!("{object}\n")
        };
        self.rows.iter().map(line).collect()
    }

    /// The header and each row, with each text made safe by `escape`.
    fn escaped_rows(&self, escape: fn(char) -> String) -> Vec<Vec<String>> {
        let escaped = |text: &str| one_line(text).chars().map(escape).collect::<String>();
        let header = self.header.iter().map(|name| escaped(name)).collect();
        let rows =
            self.rows.iter().map(|row| row.iter().map(|cell| escaped(cell.shown())).collect());
        std::iter::once(header).chain(rows).collect()
    }

    pub(crate) fn markdown(&self) -> String {
        let mut rows = self.escaped_rows(|mark| match mark {
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '&' | '~' | '$' => format!("\\{mark}"),
            _ => mark.into(),
        });
        let rule = |is_numeric| if is_numeric { "---:" } else { "---" }.to_owned();
        rows.insert(1, self.numeric_columns().map(rule).collect());
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }

    /// A `tabular`, which needs no package.
    pub(crate) fn latex(&self) -> String {
        let rows = self.escaped_rows(|mark| match mark {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{mark}"),
            '\\' => r"\textbackslash{}".into(),
            '~' | '^' => format!("\\{mark}{{}}"),
            '<' | '>' | '|' => format!("${mark}$"),
            // A row that began so would pass for part of the line break before it.
            '[' | '*' => format!("{{{mark}}}"),
            '±' => r"$\pm$".into(),
            _ => mark.into(),
        });
        let columns: String = self.numeric_columns().map(|is| if is { 'r' } else { 'l' }).collect();
        let mut lines: Vec<String> = rows.iter().map(|row| row.join(" & ") + r" \\").collect();
        lines.insert(1, r"\hline".into());
        format!("\\begin{{tabular}}{{{columns}}}\n{}\n\\end{{tabular}}\n", lines.join("\n"))
    }

    pub(super) fn html(&self) -> String {
        let classes: Vec<_> =
            self.numeric_columns().map(|is| if is { " class=\"number\"" } else { "" }).collect();
        let row = |tag: &str, texts: Vec<&str>| {
            let cell = |(text, class)| format!("<{tag}{class}>{}</{tag}>", escape(text));
            format!("<tr>{}</tr>\n", texts.into_iter().zip(&classes).map(cell).collect::<String>())
        };
        let head = row("th", self.header.iter().map(String::as_str).collect());
        let body = self.rows.iter().map(|cells| row("td", cells.iter().map(Cell::shown).collect()));
        format!("<table><thead>{head}</thead><tbody>\n{}</tbody></table>", body.collect::<String>())
    }

    fn numeric_columns(&self) -> impl Iterator<Item = bool> {
        (0..self.header.len())
            .map(|column| self.rows.iter().any(|row| matches!(row[column], Cell::Number { .. })))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::NOTHING);
        table.set_header(self.header.iter().map(|name| one_line(name)));
        for row in &self.rows {
            table.add_row(row.iter().map(|cell| one_line(cell.shown())));
        }
        for (column, is_numeric) in table.column_iter_mut().zip(self.numeric_columns()) {
            column.set_padding((0, 2));
            if is_numeric {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        f.write_str(&table.trim_fmt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Table {
        let mut table = Table::new(["name", "score"]);
        table.push(["=1+<b>, x".into(), (-1234.5678).into()]);
        table.push(["plain".into(), Cell::fixed(2.0, 1)]);
        table.push(["short".into()]);
        table
    }

    #[test]
    fn numbers_line_up_on_the_right() {
        assert_eq!(
            sample().to_string(),
            "name       score\n=1+<b>, x  -1235\nplain        2.0\nshort"
        );
    }

    #[test]
    fn each_notation_escapes_its_own_marks() {
        let mut table = Table::new(["a_b", "n"]);
        table.push([r"[x|y] 5% \input".into(), Cell::fixed(2.0, 1)]);
        assert_eq!(
            table.markdown(),
            "| a\\_b | n |\n| --- | ---: |\n| \\[x\\|y\\] 5% \\\\input | 2.0 |\n"
        );
        let latex = r"{lr} a\_b & n \\ \hline {[}x$|$y] 5\% \textbackslash{}input & 2.0 \\ \end";
        assert!(table.latex().replace('\n', " ").contains(latex), "{}", table.latex());
        assert_eq!(table.json_lines(), "{\"a_b\":\"[x|y] 5% \\\\input\",\"n\":2}\n");
    }

    #[test]
    fn text_stays_text_and_numbers_keep_their_digits() {
        assert_eq!(sample().csv(), "name,score\n\"'=1+<b>, x\",-1234.5678\nplain,2\nshort,\n");
        assert!(
            sample().html().contains("<td>=1+&lt;b&gt;, x</td><td class=\"number\">-1235</td>")
        );
    }
}

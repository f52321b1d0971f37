//! Which form a source has, by its first lines.

use super::batch::Batch;
use super::columns::{self, Columns, Header};
use super::label::Label;
use super::pairs::Pairs;
use crate::error::{At, Result, refuse};
use crate::fit::Loss;
use crate::names::{self, excerpt};
use crate::warnings::Notes;

/// The lines that may come before the first row or the header, besides comments.
const MOST_TITLES: usize = 5;

pub(super) enum Layout {
    Pairs(Pairs),
    Columns(Header),
}

struct Line<'a> {
    number: usize,
    /// The bytes before it.
    offset: usize,
    /// With its line end.
    text: &'a str,
}

impl Line<'_> {
    fn is_comment(&self) -> bool {
        self.text.trim_start().starts_with('#')
    }

    fn begins_with_label(&self) -> bool {
        self.text.split_whitespace().next().is_some_and(Label::is_one)
    }
}

impl Layout {
    /// The layout of `text`, and the bytes that come before its first row.
    pub(super) fn detect(
        text: &str,
        columns: &Columns,
        notes: &mut Notes,
    ) -> Result<(Self, usize)> {
        let lines = first_lines(text);
        let mut skip_titles = |before: usize| {
            for title in lines[..before].iter().filter(|line| !line.is_comment()) {
                let shown = excerpt(title.text.trim());
                notes.add(|| format!("line {}, `{shown}`, is skipped as a title", title.number));
            }
        };
        let is_data = |line: &Line<'_>| Pairs::of_row(line.text).is_some();
        for (index, line) in lines.iter().enumerate() {
            if let Some(pairs) = Pairs::of_row(line.text) {
                // What begins with a label may be a faulty row, so it is no title.
                let first =
                    lines[..index].iter().position(Line::begins_with_label).unwrap_or(index);
                skip_titles(first);
                return Ok((Self::Pairs(pairs), lines[first].offset));
            }
            let next = lines[index + 1..].iter().find(|next| !next.is_comment());
            let delimiter = columns::delimiter_of(line.text, next.map(|next| next.text), columns);
            // A line that names the label above pairs, or above another such line, is a title.
            let is_title = next.is_some_and(|next| {
                is_data(next) || columns::delimiter_of(next.text, None, columns).is_some()
            });
            if let Some(delimiter) = delimiter.filter(|_| !is_title) {
                skip_titles(index);
                let header =
                    Header::read(line.text.trim_end_matches('\n'), delimiter, columns, notes);
                let header = header.at(format_args!("line {}", line.number))?;
                return Ok((Self::Columns(header), line.offset + line.text.len()));
            }
        }
        unknown_layout(&lines, columns)
    }

    pub(super) fn parse(&self, text: &str, loss: Loss) -> Batch {
        match self {
            Self::Pairs(pairs) => pairs.parse(text, loss),
            Self::Columns(header) => header.parse(text, loss),
        }
    }
}

/// Those that are not blank, until there are enough besides comments.
fn first_lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut offset, mut count) = (Vec::new(), 0, 0);
    for (number, text) in (1..).zip(text.split_inclusive('\n')) {
        let line = Line { number, offset, text };
        offset += text.len();
        if !text.trim().is_empty() {
            count += usize::from(!line.is_comment());
            lines.push(line);
        }
        if count > MOST_TITLES + 1 {
            break;
        }
    }
    lines
}

fn unknown_layout<T>(lines: &[Line<'_>], columns: &Columns) -> Result<T> {
    let mut lines = lines.iter().filter(|line| !line.is_comment());
    let Some(first) = lines.clone().next() else { refuse!("it has no rows") };
    let Some((number, names)) =
        lines.find_map(|line| Some((line.number, columns::likeliest_names(line.text)?)))
    else {
        refuse!(
            "line {}: expected a row such as `1 holes:3 lines:2`, or a header such as \
             `label,holes,lines`, not `{}`",
            first.number,
            excerpt(first.text.trim())
        )
    };
    if names.iter().all(|name| Label::is_one(name)) {
        refuse!("line {number}: the columns need a header, such as `label,holes,lines`");
    }
    let unknown = names::unknown("column", columns.label(), &names);
    refuse!("line {number}: the label's column is missing; name it with --label ({unknown})")
}

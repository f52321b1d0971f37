//! Rows in columns under a header, between commas, semicolons, tabs, bars or spaces.

use std::borrow::Cow;
use std::collections::HashSet;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::batch::{self, Batch, Row};
use super::label::Label;
use crate::error::{Error, Result, refuse};
use crate::fit::Loss;
use crate::names::{self, counted, excerpt, fold};
use crate::seed;
use crate::warnings::Notes;

const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

/// The columns that the user has named.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) label: Option<String>,
    pub(crate) group: Option<String>,
    /// Columns or features to leave out.
    pub(crate) ignored: Vec<String>,
}

impl Columns {
    pub(super) fn label(&self) -> &str {
        self.label.as_deref().unwrap_or("label")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Label,
    Group,
    Feature,
    Skipped,
}

pub(super) struct Header {
    delimiter: u8,
    names: Vec<String>,
    roles: Vec<Role>,
}

fn records(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).terminator(Terminator::Any(b'\n'));
    builder.has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// A run of spaces is one gap.
fn cells(record: &StringRecord, delimiter: u8) -> impl Iterator<Item = &str> {
    record.iter().map(str::trim).filter(move |cell| delimiter != b' ' || !cell.is_empty())
}

fn names_in(line: &str, delimiter: u8) -> Vec<String> {
    // NumPy writes its header as a comment.
    let line = line.strip_prefix("# ").unwrap_or(line);
    let record = records(line, delimiter).into_records().flatten().next().unwrap_or_default();
    cells(&record, delimiter).map(|name| name.trim_matches('"').into()).collect()
}

/// The delimiter by which `line` has the label's column and some other, and `next` as many cells.
pub(super) fn delimiter_of(line: &str, next: Option<&str>, columns: &Columns) -> Option<u8> {
    let label = fold(columns.label());
    DELIMITERS.into_iter().find(|&delimiter| {
        let names = names_in(line, delimiter);
        let is_as_next = next.is_none_or(|next| names_in(next, delimiter).len() > 1);
        names.len() > 1 && is_as_next && names.iter().any(|name| fold(name) == label)
    })
}

/// The names in `line`, if it may be a header, by the delimiter that gives the most.
pub(super) fn likeliest_names(line: &str) -> Option<Vec<String>> {
    let marks = DELIMITERS.into_iter().filter(|&delimiter| delimiter != b' ');
    marks.map(|mark| names_in(line, mark)).max_by_key(Vec::len).filter(|names| names.len() > 1)
}

impl Header {
    pub(super) fn read(
        line: &str,
        delimiter: u8,
        columns: &Columns,
        notes: &mut Notes,
    ) -> Result<Self> {
        let names = names_in(line, delimiter);
        let mut roles = vec![Role::Feature; names.len()];
        let mut seen = HashSet::new();
        for (index, name) in names.iter().enumerate() {
            if name.is_empty() {
                notes.add(|| format!("column {} has no name, and is skipped", index + 1));
                roles[index] = Role::Skipped;
            } else if !seen.insert(name) {
                refuse!("two columns are called `{}`", excerpt(name));
            } else if columns.ignored.iter().any(|ignored| fold(ignored) == fold(name)) {
                roles[index] = Role::Skipped;
            }
        }
        let group = match &columns.group {
            Some(name) => Some(names::position("column", name, &names)?),
            None => names.iter().zip(&roles).position(|(name, role)| {
                *role == Role::Feature && ["group", "qid"].contains(&fold(name).as_str())
            }),
        };
        if let Some(index) = group {
            roles[index] = Role::Group;
        }
        roles[names::position("column", columns.label(), &names)?] = Role::Label;
        Ok(Self { delimiter, names, roles })
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn parse(&self, text: &str, loss: Loss) -> Batch {
        let mut batch = Batch { lines: text.matches('\n').count(), ..Batch::default() };
        let features =
            self.names.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Feature);
        batch.names = features.map(|(name, _)| (name.clone(), 0)).collect();
        let (mut reader, mut record) = (records(text, self.delimiter), StringRecord::new());
        loop {
            let read = reader.read_record(&mut record).map_err(Error::input);
            let line = reader.position().line() as usize - 1;
            let added = match read {
                Ok(false) => return batch,
                Ok(true) => self.add_row(&record, line, loss, &mut batch),
                Err(error) => Err(error),
            };
            if let Err(error) = added {
                return Batch { fault: Some((line, error)), ..batch };
            }
        }
    }

    fn add_row(
        &self,
        record: &StringRecord,
        line: usize,
        loss: Loss,
        batch: &mut Batch,
    ) -> Result<()> {
        let cells = || cells(record, self.delimiter);
        let is_comment =
            cells().next().is_some_and(|first| first == "#" || first.starts_with("# "));
        // Files that were joined have a header each.
        let is_header = cells().map(|cell| cell.trim_start_matches('\u{feff}')).eq(&self.names);
        if is_comment || is_header || cells().all(str::is_empty) {
            return Ok(());
        }
        let (count, wanted) = (cells().count(), self.names.len());
        if count < wanted || cells().skip(wanted).any(|cell| !cell.is_empty()) {
            refuse!("it has {}, but the header has {wanted}", counted(count, "cell"));
        }
        let (mut label, mut group, mut feature) = (Label::Zero, None, 0);
        for ((cell, role), name) in cells().zip(&self.roles).zip(&self.names) {
            match role {
                Role::Label => label = Label::read(&self.with_point(cell), loss)?,
                Role::Group => group = (!cell.is_empty()).then(|| seed::hash(cell.as_bytes())),
                Role::Skipped => {}
                Role::Feature => {
                    if cell.is_empty() {
                        batch.first_blank.get_or_insert(line);
                    } else {
                        let value = self.value(name, cell)?;
                        if value != 0.0 {
                            batch.entries.push((feature, value));
                        }
                    }
                    feature += 1;
                }
            }
        }
        batch.rows.push(Row { line, label, group, end: batch.entries.len() });
        Ok(())
    }

    fn value(&self, name: &str, cell: &str) -> Result<f32> {
        batch::value(name, &self.with_point(cell)).map_err(|error| {
            let name = names::quoted(name);
            Error::input(format_args!("{error}; if the column is no feature, add --ignore {name}"))
        })
    }

    /// Spreadsheets part cells with semicolons where the comma is the decimal point.
    fn with_point<'a>(&self, cell: &'a str) -> Cow<'a, str> {
        if self.delimiter == b';' && cell.contains(',') {
            cell.replace(',', ".").into()
        } else {
            cell.into()
        }
    }
}

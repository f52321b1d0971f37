//! The rows of one piece of text, whose lines and names are numbered within it.

use super::label::Label;
use crate::error::{Error, Result, refuse};
use crate::fit::block::Entry;
use crate::limits;
use crate::names::excerpt;

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) label: Label,
    /// The hash of its group's name.
    pub(super) group: Option<u64>,
    /// The entries up to its end.
    pub(super) end: usize,
}

#[derive(Default)]
pub(super) struct Batch {
    /// Each feature's name, and the line where it first comes.
    pub(super) names: Vec<(String, usize)>,
    pub(super) rows: Vec<Row>,
    /// None has the value 0.
    pub(super) entries: Vec<Entry>,
    pub(super) lines: usize,
    /// The first line with an empty cell.
    pub(super) first_blank: Option<usize>,
    /// The line that could not be read, which is after all the rows, and why.
    pub(super) fault: Option<(usize, Error)>,
}

/// All of `word` as a number, if it is a finite one.
#[inline]
pub(super) fn number(word: &str) -> Option<f64> {
    // Most features count something, and a digit is worth a quicker way.
    let is_negative = word.starts_with('-');
    match word.as_bytes()[usize::from(is_negative)..] {
        [digit @ b'0'..=b'9'] => {
            Some(f64::from(digit - b'0') * [1.0, -1.0][usize::from(is_negative)])
        }
        _ => word.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// `word` as a feature's value, if it is a number within the limit.
#[inline]
pub(super) fn plain_value(word: &str) -> Option<f32> {
    number(word).filter(|value| value.abs() <= limits::ROW_NUMBER).map(|value| value as f32)
}

/// The value that `word` gives the feature `name`. A switch is 1 or 0.
pub(super) fn value(name: &str, word: &str) -> Result<f32> {
    if let Some(value) = plain_value(word) {
        return Ok(value);
    }
    let (name, shown) = (excerpt(name), excerpt(word));
    match word.to_lowercase().as_str() {
        "true" => Ok(1.0),
        "false" => Ok(0.0),
        _ if number(word).is_some() => {
            refuse!("`{name}` is {shown}, but must be within ±{:e}", limits::ROW_NUMBER)
        }
        _ => refuse!("`{name}` must be a number such as -1.5, not `{shown}`"),
    }
}

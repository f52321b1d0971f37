//! The two sets of rules, which differ only in when a game is lost, and what rows score.

use serde::{Deserialize, Serialize};

use super::Board;
use crate::error::Result;
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ruleset {
    /// Lost when a cell is in the top row.
    #[default]
    Course,
    /// Lost when a cell is above the top row.
    Research,
}

/// A ruleset on a board of some height. A loss is checked before lines clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) rows: usize,
    /// The rows that a piece may rest in without losing.
    pub(crate) safe_rows: usize,
}

impl Rules {
    pub(crate) const COURSE: Self = Self { rows: Board::ROWS, safe_rows: Board::ROWS - 1 };
    /// A column is one 32-bit word.
    pub(crate) const MOST_ROWS: usize = 32;

    pub(crate) fn new(ruleset: Ruleset, rows: usize) -> Result<Self> {
        limits::within("rows", rows, 4..=Self::MOST_ROWS)?;
        Ok(Self { rows, safe_rows: rows - usize::from(ruleset == Ruleset::Course) })
    }
}

/// What one to four rows score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub(crate) struct Points([u32; 4]);

impl Default for Points {
    fn default() -> Self {
        Self([1, 2, 3, 4].map(points_for))
    }
}

impl TryFrom<Vec<u32>> for Points {
    type Error = &'static str;

    fn try_from(list: Vec<u32>) -> Result<Self, Self::Error> {
        // Many programs index their table by the rows cleared.
        let rows = list.strip_prefix(&[0]).filter(|_| list.len() == 5).unwrap_or(&list);
        rows.try_into()
            .map(Self)
            .map_err(|_| "expected what 1 to 4 rows score, as in [40, 100, 300, 1200]")
    }
}

impl Points {
    #[inline]
    pub(crate) fn of(self, lines: usize) -> u64 {
        let [one, two, three, four] = self.0;
        [0, one, two, three, four][lines.min(4)].into()
    }
}

/// The points for clearing rows with one piece. More than four can be full on a starting board.
pub(crate) fn points_for(lines: usize) -> u32 {
    [0, 100, 300, 500, 800][lines.min(4)]
}

//! Fumen, the text in which players share boards, such as `v115@bhI8KeAgH`.
//!
//! It is a series of pages in base 64, least digit first. Each has a field, as runs of changes
//! from the page before, then an action, which is a piece and some flags, then perhaps a comment.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub(super) use self::read::{Fumen, find};
pub(crate) use self::write::write;
use crate::games::tetris::Board;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The cells of a field, top row first. Its last row is garbage that waits under the floor.
const CELLS: usize = 24 * Board::COLUMNS;
/// A cell is 0, or a piece's place in this list from 1 up, or grey.
const PIECES: &str = "iloztjs";
const GREY: usize = 8;
/// Added to a cell's change, so that none is negative.
const UNCHANGED: usize = 8;

/// An action is its piece, then 8 times its rotation, 32 times its cell, and above that its flags.
const ROTATION_UNIT: usize = 8;
const CELL_UNIT: usize = 32;
const GUIDELINE_COLOURS: usize = 4;
const HAS_COMMENT: usize = 8;

/// A comment is ASCII from the space up, four characters to five digits.
const COMMENT_BASE: usize = 96;
/// Starts the comment `#Q=[hold](current)next`, which lists the pieces to play.
const QUIZ: &str = "#Q=";

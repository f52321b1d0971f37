//! The sizes of bitboard.

use std::marker::PhantomData;

use super::word::{Portable, Word};
use crate::games::tron::Direction;

/// A cell's number, counted row by row.
pub(crate) type Cell = usize;

/// The shape of a bitboard. Its first and last rows and its first column stay empty, so that a
/// step off the map lands on a wall.
pub(crate) trait Layout: Copy {
    const WORDS: usize;
    /// The cells in a row.
    const STRIDE: usize;
    const ROWS: usize = Self::WORDS * 256 / Self::STRIDE;
    /// The lanes of each word, for the cells of one colour of a chessboard.
    const DARK: &[[u64; 4]];

    type Word: Word;
    type Words: Copy + AsRef<[Self::Word]> + AsMut<[Self::Word]>;
    /// The same shape in another kind of word.
    type With<W: Word>: Layout;

    fn repeat(word: Self::Word) -> Self::Words;

    fn holds(rows: usize, columns: usize) -> bool {
        columns < Self::STRIDE && rows + 2 <= Self::ROWS
    }

    #[inline(always)]
    fn step(cell: Cell, direction: Direction) -> Cell {
        let row = Self::STRIDE as isize;
        cell.wrapping_add_signed([-row, 1, row, -1][direction as usize])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Size<const WORDS: usize, const STRIDE: usize, W = Portable>(PhantomData<W>);

impl<const WORDS: usize, const STRIDE: usize, W: Word> Layout for Size<WORDS, STRIDE, W> {
    const WORDS: usize = WORDS;
    const STRIDE: usize = STRIDE;
    const DARK: &[[u64; 4]] = &{
        let (mut words, mut cell) = ([[0; 4]; WORDS], 0);
        while cell < WORDS * 256 {
            let is_dark = (cell / STRIDE + cell % STRIDE) as u64 % 2;
            words[cell % WORDS][cell / WORDS % 4] |= is_dark << (cell / WORDS / 4);
            cell += 1;
        }
        words
    };

    type Word = W;
    type Words = [W; WORDS];
    type With<Other: Word> = Size<WORDS, STRIDE, Other>;

    #[inline(always)]
    fn repeat(word: W) -> Self::Words {
        [word; WORDS]
    }
}

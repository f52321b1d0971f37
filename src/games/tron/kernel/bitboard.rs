//! A set of cells, laid out so that moving them all one step costs almost nothing.
//!
//! Cells are dealt to the words like cards: cell `i` is bit `i / WORDS` of word `i % WORDS`. A
//! step sideways then renames all words but one, and no bit ever carries between two of them.
//!
//! Everything is inlined, so that it is compiled for the instruction set of its caller.

use std::ops::{BitAnd, BitOr, Sub};

use super::word::Word;
use super::{Cell, Layout};

#[derive(Clone, Copy)]
pub(crate) struct Bitboard<L: Layout>(L::Words);

impl<L: Layout> Bitboard<L> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self(L::repeat(Word::from_lanes([0; 4])))
    }

    #[inline(always)]
    pub(super) fn dark() -> Self {
        Self::from_fn(|index| Word::from_lanes(L::DARK[index]))
    }

    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        let mut alone = Self::empty();
        alone.insert(cell);
        alone
    }

    /// The same cells in a layout of the same shape.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn convert<Other: Layout>(&self) -> Bitboard<Other> {
        Bitboard::from_fn(|index| Word::from_lanes(*self.word(index).lanes()))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let bit = cell / L::WORDS;
        self.0.as_ref()[cell % L::WORDS].lanes()[bit % 4] >> (bit / 4) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        let word = &mut self.0.as_mut()[cell % L::WORDS];
        *word = word.or(Word::bit(cell / L::WORDS));
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell) {
        let word = &mut self.0.as_mut()[cell % L::WORDS];
        *word = word.and_not(Word::bit(cell / L::WORDS));
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let mut any = self.word(0);
        for index in 1..L::WORDS {
            any = any.or(self.word(index));
        }
        any.is_zero()
    }

    #[inline(always)]
    pub(super) fn count(&self) -> i32 {
        self.0.as_ref().iter().flat_map(Word::lanes).map(|lane| lane.count_ones() as i32).sum()
    }

    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Cell)) {
        for (index, word) in self.0.as_ref().iter().enumerate() {
            for (lane, mut bits) in word.lanes().iter().copied().enumerate() {
                while bits != 0 {
                    visit((bits.trailing_zeros() as usize * 4 + lane) * L::WORDS + index);
                    bits &= bits - 1;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn up(self) -> Self {
        self.back(L::STRIDE)
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        self.forward(1)
    }

    #[inline(always)]
    pub(super) fn down(self) -> Self {
        self.forward(L::STRIDE)
    }

    #[inline(always)]
    pub(super) fn left(self) -> Self {
        self.back(1)
    }

    /// The cells one step from any of these.
    #[inline(always)]
    pub(super) fn neighbours(self) -> Self {
        self.up() | self.right() | self.down() | self.left()
    }

    /// The cells of `room` that steps within it lead to from these.
    #[inline(always)]
    pub(super) fn flood(self, room: Self) -> Self {
        let (mut front, mut dry) = (self, room - self);
        while !front.is_empty() {
            front = front.neighbours() & dry;
            dry = dry - front;
        }
        room - dry
    }

    /// The cells with one of these in their column both at or above them and below them.
    #[inline(always)]
    pub(super) fn spanned(self) -> Self {
        let (mut below, mut above) = (self, self.up());
        for doublings in 0..L::ROWS.next_power_of_two().ilog2().min(7) {
            below = below | below.forward(L::STRIDE << doublings);
            above = above | above.back(L::STRIDE << doublings);
        }
        below & above
    }

    /// The cells with three or four of these for neighbours.
    #[inline(always)]
    pub(super) fn junctions(self) -> Self {
        let (up, right, down, left) = (self.up(), self.right(), self.down(), self.left());
        (up & down & (left | right)) | (left & right & (up | down))
    }

    /// The cells with two or more neighbours in the set.
    #[inline(always)]
    pub(super) fn passages(self) -> Self {
        let (up, right, down, left) = (self.up(), self.right(), self.down(), self.left());
        (up & down) | (left & right) | ((up | down) & (left | right))
    }

    /// The pairs of these cells that are side by side.
    #[inline(always)]
    pub(super) fn edges(self) -> i32 {
        (self & self.left()).count() + (self & self.up()).count()
    }

    #[inline(always)]
    fn forward(self, cells: usize) -> Self {
        let (places, words) = (cells / L::WORDS, cells % L::WORDS);
        let mut moved = self;
        for index in 0..words {
            moved.0.as_mut()[index] = self.word(index + L::WORDS - words).forward(places + 1);
        }
        for index in words..L::WORDS {
            moved.0.as_mut()[index] = self.word(index - words).forward(places);
        }
        moved
    }

    #[inline(always)]
    fn back(self, cells: usize) -> Self {
        let (places, words) = (cells / L::WORDS, cells % L::WORDS);
        let mut moved = self;
        for index in 0..words {
            moved.0.as_mut()[index + L::WORDS - words] = self.word(index).back(places + 1);
        }
        for index in words..L::WORDS {
            moved.0.as_mut()[index - words] = self.word(index).back(places);
        }
        moved
    }

    #[inline(always)]
    fn word(&self, index: usize) -> L::Word {
        self.0.as_ref()[index]
    }

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> L::Word) -> Self {
        let mut made = Self::empty();
        for index in 0..L::WORDS {
            made.0.as_mut()[index] = word(index);
        }
        made
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(L::Word, L::Word) -> L::Word) -> Self {
        for index in 0..L::WORDS {
            self.0.as_mut()[index] = combine(self.word(index), other.word(index));
        }
        self
    }
}

impl<L: Layout> BitAnd for Bitboard<L> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, Word::and)
    }
}

impl<L: Layout> BitOr for Bitboard<L> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, Word::or)
    }
}

impl<L: Layout> Sub for Bitboard<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Word::and_not)
    }
}

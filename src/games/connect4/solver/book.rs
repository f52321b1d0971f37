//! The opening book: the score of every position up to some number of discs.
//!
//! Its first byte is that number. Each entry after it is a position's key over six bits of its
//! score, in seven bytes with the highest first. They are in rising order.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::super::bits;
use super::super::board::Board;
use super::Solver;
use crate::parallel;
use crate::search::{Budget, Meter, Stop};

const ENTRY_BYTES: usize = 7;
const SCORE_BITS: u32 = 6;
/// It is added to a score, to make that positive.
const SCORE_OFFSET: i32 = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Book {
    /// It has the positions with fewer discs than this.
    discs_beyond: u32,
    entries: Cow<'static, [u8]>,
}

/// The same for a position and its mirror image.
fn key_of(board: &Board) -> u64 {
    board.key().min(bits::mirror(board.key()))
}

fn word_of(entry: &[u8; ENTRY_BYTES]) -> u64 {
    entry.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

impl Book {
    /// The one that `weightsmith connect4 book` made.
    pub(crate) fn shipped() -> Self {
        let [discs, entries @ ..] = include_bytes!("book.bin");
        Self { discs_beyond: u32::from(*discs) + 1, entries: Cow::Borrowed(entries) }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [&[self.discs_beyond as u8 - 1][..], &self.entries].concat()
    }

    /// Whether it has every position with this many `discs`.
    #[inline(always)]
    pub(super) fn covers(&self, discs: u32) -> bool {
        discs < self.discs_beyond
    }

    #[inline(always)]
    pub(super) fn score(&self, board: &Board) -> Option<i32> {
        if self.covers(board.discs) { self.find(key_of(board)) } else { None }
    }

    fn find(&self, key: u64) -> Option<i32> {
        let (entries, _) = self.entries.as_chunks();
        let place =
            entries.binary_search_by_key(&key, |entry| word_of(entry) >> SCORE_BITS).ok()?;
        Some((word_of(&entries[place]) % (1 << SCORE_BITS)) as i32 - SCORE_OFFSET)
    }

    /// The book of these positions and scores, which have up to this many `discs`.
    fn of(scores: &[(Board, i32)], discs: u32) -> Self {
        let word = |(board, score): &(Board, i32)| {
            key_of(board) << SCORE_BITS | (score + SCORE_OFFSET) as u64
        };
        let mut words: Vec<u64> = scores.iter().map(word).collect();
        words.sort_unstable();
        let entries = words.iter().flat_map(|word| word.to_be_bytes().into_iter().skip(1));
        Self { discs_beyond: discs + 1, entries: entries.collect() }
    }

    /// Solves the `positions` of each number of discs. `solved` is told of each of the last.
    pub(crate) fn make(
        positions: &[Vec<Board>],
        budget: &Budget,
        solved: impl Fn() + Sync,
    ) -> Result<Self, Stop> {
        let (last, earlier) = positions.split_last().ok_or(Stop::Exhausted)?;
        // Neighbours have much in common, so the threads take them in turn and share one table.
        let next = AtomicUsize::new(0);
        let work = |mut solver: Solver| -> Result<Vec<(Board, i32)>, Stop> {
            let (mut meter, mut scores) = (Meter::start(budget), Vec::new());
            while let Some(&board) = last.get(next.fetch_add(1, Ordering::Relaxed)) {
                scores.push((board, solver.solve(board, &mut meter)?));
                solved();
            }
            Ok(scores)
        };
        let solvers = Solver::sharing(budget.bytes, rayon::current_num_threads());
        let scores: Result<Vec<_>, Stop> = parallel::map(solvers, work).into_iter().collect();
        let (mut scores, discs) = (scores?.concat(), last.first().map_or(0, |board| board.discs));

        let mut solver = Solver::new(0).with_book(Self::of(&scores, discs));
        for &board in earlier.iter().rev().flatten() {
            scores.push((board, solver.solve(board, &mut Meter::start(budget))?));
        }
        Ok(Self::of(&scores, discs))
    }
}

/// The unfinished positions after each number of `moves` from `start`, but for mirror images.
pub(crate) fn positions_after(start: Board, moves: u32) -> Vec<Vec<Board>> {
    let mut layers = vec![vec![start]];
    for _ in 0..moves {
        let mut seen = HashSet::new();
        let children = layers[layers.len() - 1]
            .iter()
            .flat_map(|&board| board.open_columns().map(move |column| board.after(column)));
        let next = children.filter(|child| child.outcome().is_none() && seen.insert(key_of(child)));
        layers.push(next.collect());
    }
    layers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::connect4::Moves;

    fn solve(solver: &mut Solver, board: Board) -> i32 {
        solver.solve(board, &mut Meter::start(&Budget::default())).unwrap()
    }

    #[test]
    fn a_book_holds_what_the_plain_search_finds() {
        let start = Moves::parse_line("12344321765567").unwrap().unwrap().board();
        let positions = positions_after(start, 3);
        let book = Book::make(&positions, &Budget::default().megabytes(8), || ()).unwrap();
        let mut plain = Solver::new(1 << 20);
        assert!(positions[3].len() > 50);
        for &board in positions.iter().flatten() {
            assert_eq!(book.score(&board), Some(solve(&mut plain, board)));
        }
    }

    #[test]
    fn the_shipped_book_is_whole_and_each_score_follows_from_the_next_moves() {
        let book = Book::shipped();
        let positions = positions_after(Board::default(), book.discs_beyond - 1);
        assert_eq!(positions.iter().flatten().count() * ENTRY_BYTES, book.entries.len());
        for board in positions.iter().rev().skip(1).flatten() {
            let score = |child: Board| match child.outcome() {
                Some(_) => (44 - child.discs as i32) / 2,
                None => -book.score(&child).unwrap(),
            };
            let best = board.open_columns().map(|column| score(board.after(column))).max();
            assert_eq!(book.score(board), best, "{board:?}");
        }
        // Allen and Allis, 1988: the centre wins, its neighbours draw, and the others lose.
        let first_moves =
            Board::default().open_columns().map(|column| Board::default().after(column));
        let scores: Vec<i32> = first_moves.map(|board| -book.score(&board).unwrap()).collect();
        assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2]);
    }
}

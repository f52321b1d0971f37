//! The exact solver.
//!
//! It asks only whether a position reaches some target score, and closes in on the true one.

mod book;
mod kernel;
mod node;
mod order;
mod search;
mod splits;
mod table;

pub(crate) use self::book::{Book, positions_after};
use self::node::Node;
use self::search::{Memory, SHARED, Search};
use self::splits::Splits;
use self::table::{GrowingTable, SMALL_BYTES};
use super::bits;
use super::board::{Board, Column};
use crate::parallel;
use crate::search::adversarial::Outcome;
use crate::search::{Meter, Stop};

/// A score below any that a position has.
pub(super) const WORST_SCORE: i32 = -22;
/// A search with a nearer horizon than this is over before other threads could help (fitted).
const HELPED: i32 = SHARED + 6;

/// Finds scores, in Pascal Pons's scoring: 0 for a draw, and for a win by the player to move 22
/// minus the discs that they have played by then. A loss is the negative of the winner's score.
///
/// What it proves about one position, it keeps for the next.
pub(crate) struct Solver {
    /// One for each thread.
    memories: Vec<Memory>,
    splits: Option<Splits>,
    book: Book,
}

impl Solver {
    /// A solver on one thread and with no book, which holds at most `bytes` or half a megabyte.
    pub(crate) fn new(bytes: usize) -> Self {
        Self::on_threads(bytes, 1)
    }

    /// The same on several threads. A budget of nodes is still spent on one, so that it repeats.
    pub(crate) fn on_threads(bytes: usize, threads: usize) -> Self {
        let far = GrowingTable::new(bytes.saturating_sub(threads * SMALL_BYTES), threads);
        Self {
            memories: (0..threads).map(|_| Memory::new(far.clone())).collect(),
            splits: (threads > 1).then(Splits::new),
            book: Book::default(),
        }
    }

    /// Solvers for several threads, each with positions of its own, that share one table.
    fn sharing(bytes: usize, threads: usize) -> Vec<Self> {
        let alone = |memory| Self { memories: vec![memory], splits: None, book: Book::default() };
        Self::on_threads(bytes, threads).memories.into_iter().map(alone).collect()
    }

    pub(crate) fn with_book(self, book: Book) -> Self {
        Self { book, ..self }
    }

    /// Whether the book has the score of each move on `board`.
    pub(super) fn knows_moves(&self, board: Board) -> bool {
        self.book.covers(board.discs + 1)
    }

    /// Makes what was learnt so far give way to the next position's.
    pub(crate) fn move_on(&mut self) {
        self.memories.iter_mut().for_each(Memory::move_on);
    }

    /// The score of `board`.
    pub(crate) fn solve(&mut self, board: Board, meter: &mut Meter) -> Result<i32, Stop> {
        let left = Node::new(board).cells_left();
        let (mut floor, mut ceiling) = (-(left + 2) / 2, (left + 1) / 2);
        while floor < ceiling {
            let target = next_target(floor, ceiling, left);
            match self.test_board(board, target, meter)? {
                score if score >= target => floor = score,
                score => ceiling = score,
            }
        }
        Ok(floor)
    }

    /// How `board` ends for its mover, which is quicker to find than by how much.
    pub(super) fn outcome(&mut self, board: Board, meter: &mut Meter) -> Result<Outcome, Stop> {
        Ok(match self.test_board(board, 1, meter)? {
            1.. => Outcome::Win,
            0 if self.test_board(board, 0, meter)? >= 0 => Outcome::Draw,
            _ => Outcome::Loss,
        })
    }

    /// Whether playing in `column` reaches `target`: see [`Search::test`].
    pub(super) fn test_move(
        &mut self,
        board: Board,
        column: Column,
        target: i32,
        meter: &mut Meter,
    ) -> Result<i32, Stop> {
        Ok(-self.test_board(board.after(column), 1 - target, meter)?)
    }

    fn test_board(&mut self, board: Board, target: i32, meter: &mut Meter) -> Result<i32, Stop> {
        let node = Node::new(board);
        if bits::has_four(board.waiting) {
            Ok(-(node.cells_left() + 2) / 2)
        } else if node.can_win_now() {
            Ok((node.cells_left() + 1) / 2)
        } else {
            self.test(node, target, meter)
        }
    }

    fn test(&mut self, node: Node, target: i32, meter: &mut Meter) -> Result<i32, Stop> {
        let is_helped = search::horizon(&node, target) >= HELPED && meter.budget().nodes.is_none();
        let (book, splits) = (&self.book, self.splits.as_ref().filter(|_| is_helped));
        let search = |memory: &mut Memory, meter: &mut Meter| {
            Search { memory, meter, book, splits, path: Vec::new() }.test(node, target)
        };
        if splits.is_none() {
            return search(&mut self.memories[0], meter);
        }
        // Once one thread has the answer, the others find it in the table.
        let mut meters = vec![Meter::start(&meter.left()); self.memories.len()];
        let threads = self.memories.iter_mut().zip(&mut meters);
        let answers = parallel::map(threads, |(memory, meter)| search(memory, meter));
        meter.charge(&meters.iter().map(|meter| meter.stats).collect::<Vec<_>>());
        answers.iter().copied().find(Result::is_ok).unwrap_or(answers[0])
    }
}

/// The question to ask next about a score from `floor` to `ceiling`, with `left` cells free.
fn next_target(floor: i32, ceiling: i32, left: i32) -> i32 {
    let middle = floor + (ceiling - floor) / 2;
    let below = match left {
        // Late in the game zugzwang settles the sign quickly, and its bounds lead on from there.
        ..=26 => 0,
        // Earlier, asking about a quick end costs little and may spare the deep search.
        _ if middle <= 0 => middle.min(floor / 2),
        _ => middle.max(ceiling / 2),
    };
    below.clamp(floor, ceiling - 1) + 1
}

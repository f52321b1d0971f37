//! Choosing one move from the few pieces in sight, by a beam search.
//!
//! A line of play is worth its moves' features and its last board's, as a greedy move is.

use super::kernel::Kernel;
use super::rater::{Rater, Ratings};
use super::{Action, Board, Piece};
use crate::masks::indices;
use crate::search::beam::{self, Layers, Offer, Width};
use crate::search::{Budget, Meter};

/// What a next piece that loses is worth, in changes of 1 in every feature.
const LOSS: f32 = -1000.0;
/// Marks a move that places the later of the two pieces on offer.
const SECOND: u8 = 64;

/// What a player sees, and may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct LookaheadOptions {
    pub(super) preview: usize,
    pub(super) hold: bool,
    /// Whether it also averages over the pieces that may follow the last one seen.
    pub(super) foresight: bool,
    pub(super) width: usize,
}

impl LookaheadOptions {
    pub(super) const MOST_PREVIEWS: usize = 6;
    pub(super) const WIDEST: usize = 100_000;

    pub(super) fn is_greedy(&self) -> bool {
        self.preview == 0 && !self.hold && !self.foresight
    }
}

pub(super) struct Lookahead<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) options: LookaheadOptions,
    pub(super) ratings: Ratings,
    meter: Meter,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(kernel: &'a Kernel, options: LookaheadOptions) -> Self {
        Self {
            kernel,
            options,
            ratings: Ratings::default(),
            meter: Meter::start(&Budget::default()),
        }
    }

    /// The first move of the best line, unless all lose at once. `pieces` are all that are in
    /// sight, any held one first. With a hold, a move places either of the first two.
    pub(super) fn choose(
        &mut self,
        board: Board,
        pieces: &[Piece],
        chances: [f32; 7],
    ) -> Option<Action> {
        let Self { kernel, options, ratings, meter } = self;
        let hold = options.hold && pieces.len() > 1;
        let (spare, queue) = if hold { (Some(pieces[0]), &pieces[1..]) } else { (None, pieces) };
        let chances = options.foresight.then_some(chances);
        let (start, width) =
            (Node { board, spare, rewards: 0.0 }, Width { most: options.width, is_paced: false });
        let sweep =
            beam::sweep(&mut Lines { kernel, queue, chances, ratings }, start, width, meter);
        sweep.actions.first().map(|&code| start.action(queue[0], code))
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    /// The piece that is held, or could be.
    spare: Option<Piece>,
    /// The move features' sum along the line.
    rewards: f32,
}

impl Node {
    /// The move with this `code`, when `next` is the piece in hand.
    fn action(&self, next: Piece, code: u8) -> Action {
        let piece = self.spare.filter(|_| code < SECOND).unwrap_or(next);
        piece.actions()[usize::from(code % SECOND)]
    }
}

struct Lines<'a> {
    kernel: &'a Kernel,
    queue: &'a [Piece],
    /// Those of the piece after the queue, for a last layer that only rates the one before it.
    chances: Option<[f32; 7]>,
    ratings: &'a mut Ratings,
}

impl Lines<'_> {
    fn best_sum(&mut self, board: &Board, piece: Piece) -> Option<f32> {
        self.kernel.rate(board, piece, None, self.ratings);
        indices(self.ratings.chosen).next().map(|index| self.ratings.sums[index])
    }

    /// The mean sum of the best move with whichever piece comes next, or with the spare one.
    fn expected_sum(&mut self, node: &Node, chances: [f32; 7]) -> f32 {
        let loss = LOSS * (self.kernel.scale() as f32).max(f32::MIN_POSITIVE);
        let spare = node.spare.and_then(|piece| self.best_sum(&node.board, piece));
        let possible = Piece::ALL.into_iter().zip(chances).filter(|&(_, chance)| chance > 0.0);
        let share = |(piece, chance): (Piece, f32)| {
            chance
                * self
                    .best_sum(&node.board, piece)
                    .into_iter()
                    .chain(spare)
                    .reduce(f32::max)
                    .unwrap_or(loss)
        };
        possible.map(share).sum()
    }
}

impl Layers for Lines<'_> {
    type Node = Node;
    type Key = (Board, Option<Piece>);
    type Note = f32;

    fn length(&self) -> usize {
        self.queue.len() + usize::from(self.chances.is_some())
    }

    #[inline]
    fn rate(
        &mut self,
        depth: usize,
        [node, _]: [&Node; 2],
        floor: f32,
        mut offer: impl FnMut(Offer),
    ) -> usize {
        let Some(&next) = self.queue.get(depth) else {
            let expected = self.chances.map_or(0.0, |chances| self.expected_sum(node, chances));
            offer(Offer { action: 0, merit: node.rewards + expected, note: 0.0 });
            return 1;
        };
        // Only the best child of the last layer counts, and the kernel finds that by itself.
        let least_sum = (depth + 1 < self.length()).then_some(floor - node.rewards);
        let spare = node.spare.filter(|&spare| spare != next).map(|spare| (spare, 0));
        let mut children = 0;
        for (piece, first_code) in spare.into_iter().chain([(next, SECOND)]) {
            self.kernel.rate(&node.board, piece, least_sum, self.ratings);
            for index in indices(self.ratings.chosen) {
                let (merit, note) = (
                    node.rewards + self.ratings.sums[index],
                    node.rewards + self.ratings.rewards[index],
                );
                if merit >= floor {
                    offer(Offer { action: first_code + index as u8, merit, note });
                }
            }
            children += piece.actions().len();
        }
        children
    }

    #[inline]
    fn make(&mut self, depth: usize, node: &Node, code: u8, rewards: f32) -> Option<Node> {
        let Some(&next) = self.queue.get(depth) else { return Some(*node) };
        let mut board = node.board;
        board.place(node.action(next, code), self.kernel.rules);
        Some(Node { board, spare: if code < SECOND { Some(next) } else { node.spare }, rewards })
    }

    fn key(node: &Node) -> Self::Key {
        (node.board, node.spare)
    }
}

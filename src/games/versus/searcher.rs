//! Versus for the beam search: a layer for each piece.
//!
//! Garbage may spoil a plan at any step. A line's merit is therefore a mean over where it might be
//! cut short: the rewards up to there, and the value of the position that it leaves.

use super::attack::Streak;
use super::kernel::{Kernel, Parent, Rated};
use super::position::Bag;
use super::{Board, Heuristic, Placement, Position, VersusSettings};
use crate::error::{Error, Result};
use crate::games::tetris::Piece;
use crate::search::beam::{Layers, Offer};
use crate::search::futures::{self, Futures, LONGEST_FUTURE};
use crate::search::{Budget, Meter, Stats};
use crate::seed;
use crate::vectors::VectorPath;

/// Of a longer queue, only this many pieces are planned for.
const DEEPEST: usize = 10;

#[derive(Clone)]
pub(crate) struct Searcher {
    kernel: Kernel,
    discount: f32,
}

impl Searcher {
    pub(crate) fn new(heuristic: Heuristic, settings: &VersusSettings) -> Self {
        let kernel = Kernel::new(VectorPath::in_use(), heuristic, settings.rules().attack);
        Self { kernel, discount: settings.discount as f32 }
    }

    /// The best placement in a position that is not blocked.
    pub(super) fn choose(&mut self, position: &Position, budget: &Budget) -> Result<Placement> {
        let mut best = None;
        self.think(position, budget, |placement, _| best = Some(placement));
        budget.cancel.check()?;
        best.ok_or_else(|| Error::failure("the search found no move"))
    }

    /// Gives `report` the best placement whenever a wider search ends, and what is spent so far.
    pub(super) fn think(
        &mut self,
        position: &Position,
        budget: &Budget,
        report: impl FnMut(Placement, Stats),
    ) {
        let mut meter = Meter::start(budget);
        if let Some((mut plans, start)) = Plans::new(&mut self.kernel, self.discount, position) {
            futures::search(&mut plans, start, &mut meter, report);
        }
    }

    /// Every placement, from the best by its own features to the worst.
    pub(super) fn ranked(&mut self, position: &Position) -> Vec<Placement> {
        let Some((plans, start)) = Plans::new(&mut self.kernel, self.discount, position) else {
            return Vec::new();
        };
        let parent = plans.parent(0, &start);
        self.kernel.rate(&parent, f32::NEG_INFINITY);
        let rated = &mut self.kernel.rated;
        rated.sort_by(|a, b| (b.reward + b.value).total_cmp(&(a.reward + a.value)));
        rated.iter().map(|rated| rated.placement).collect()
    }

    /// The name, value and weight of each feature and formula in use, for a legal placement.
    pub(super) fn explain(
        &mut self,
        position: &Position,
        placement: Placement,
    ) -> Vec<(String, f32, f64)> {
        let found = Plans::new(&mut self.kernel, self.discount, position);
        let (Some((plans, start)), Some(frames)) = (found, position.frames_to(placement)) else {
            return Vec::new();
        };
        let parent = plans.parent(0, &start);
        self.kernel.explain(&parent, placement, frames)
    }
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    first: Option<Placement>,
    merit: Merit,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    /// The held piece. While the hold is empty, the first of the queue does just as well.
    spare: Option<Piece>,
    streak: Streak,
}

#[derive(Clone, Copy, Default)]
struct Merit {
    /// If the line ends here, and the part of that which stays if it goes on.
    whole: f32,
    banked: f32,
}

struct Plans<'a> {
    kernel: &'a mut Kernel,
    discount: f32,
    /// For each layer: the known ones, and then any that are imagined.
    pieces: Vec<Piece>,
    known: usize,
    /// As it stands after the known pieces, and after all.
    known_bag: Bag,
    last_bag: Bag,
    /// It varies the futures from one position to the next, so that none is always counted on.
    luck: u64,
}

impl<'a> Plans<'a> {
    fn new(kernel: &'a mut Kernel, discount: f32, position: &Position) -> Option<(Self, Node)> {
        let (spare, pieces) = match &position.hand.pieces[..] {
            [] => return None,
            only @ [_] => (None, only),
            [spare, pieces @ ..] => (Some(*spare), pieces),
        };
        let plans = Self {
            kernel,
            discount,
            // A few more than are planned for show when the next T comes.
            pieces: pieces.iter().copied().take(DEEPEST + LONGEST_FUTURE).collect(),
            known: pieces.len().min(DEEPEST + LONGEST_FUTURE),
            known_bag: position.bag.clone(),
            last_bag: position.bag.clone(),
            luck: position.board.columns.iter().fold(0, |hash, column| seed::mix(hash ^ column)),
        };
        let state = State { board: position.board, spare, streak: position.streak };
        Some((plans, Node { state, first: None, merit: Merit::default() }))
    }

    fn parent<'n>(&self, depth: usize, node: &'n Node) -> Parent<'n> {
        let State { ref board, spare, streak } = node.state;
        let later = &self.pieces[depth + 1..];
        let wait_for_t = later.iter().position(|&piece| piece == Piece::T);
        let wait_for_t = wait_for_t.unwrap_or_else(|| later.len() + self.last_bag.wait_for_t());
        Parent { board, streak, piece: self.pieces[depth], spare, wait_for_t }
    }
}

impl Layers for Plans<'_> {
    type Node = Node;
    type Key = State;
    type Note = (Placement, Merit);

    fn length(&self) -> usize {
        self.known.min(DEEPEST)
    }

    fn rate(
        &mut self,
        depth: usize,
        [node, _]: [&Node; 2],
        floor: f32,
        mut offer: impl FnMut(Offer<Self::Note>),
    ) -> usize {
        let chance = (0..depth).fold(1.0, |chance, _| chance * self.discount);
        let (parent, banked) = (self.parent(depth, node), node.merit.banked);
        let count = self.kernel.rate(&parent, (floor - banked) / chance);
        for (index, &Rated { placement, reward, value }) in self.kernel.rated.iter().enumerate() {
            let merit = Merit {
                whole: banked + chance * (reward + value),
                banked: banked + chance * (reward + (1.0 - self.discount) * value),
            };
            offer(Offer { action: index as u8, merit: merit.whole, note: (placement, merit) });
        }
        count
    }

    fn make(
        &mut self,
        depth: usize,
        node: &Node,
        _: u8,
        (placement, merit): Self::Note,
    ) -> Option<Node> {
        let mut state = node.state;
        state.streak.play(&mut state.board, placement);
        if state.spare == Some(placement.piece) {
            state.spare = Some(self.pieces[depth]);
        }
        Some(Node { state, first: node.first.or(Some(placement)), merit })
    }

    fn key(node: &Node) -> State {
        node.state
    }
}

impl Futures for Plans<'_> {
    type Move = Placement;

    fn imagine(&mut self, future: usize) {
        self.pieces.truncate(self.known);
        self.last_bag.clone_from(&self.known_bag);
        // The futures take the pieces that may come next in turn, and differ at random from there.
        let mut stream = seed::stream(self.luck ^ future as u64);
        let turn = future + self.luck as u16 as usize;
        let first = self.last_bag.left[turn % self.last_bag.left.len()];
        self.last_bag.take(first);
        self.pieces.push(first);
        for _ in 1..LONGEST_FUTURE {
            self.pieces.push(self.last_bag.draw(&mut stream));
        }
    }

    fn first_move(node: &Node) -> Option<Placement> {
        node.first
    }

    fn merit(node: &Node) -> f32 {
        node.merit.whole
    }
}

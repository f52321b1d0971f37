//! The tuned beam: what Tetris tells the generic beam search.

use super::rows;
use super::task::{Line, Position, Task};
use crate::games::tetris::kernel::{Kernel, Ratings, indices};
use crate::games::tetris::{Board, points_for};
use crate::search::Meter;
use crate::search::beam::{self, Layers, Offer, Sweep, Width};

/// What a node's merit adds its heuristic to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outlook {
    /// The points so far and the ceiling on those to come.
    Ceiling,
    /// The points so far.
    Points,
    /// Nothing, for a beam that only has to live.
    Survival,
}

/// How a beam ranks its nodes.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) outlook: Outlook,
    /// The heuristic fades out over this many last pieces, when only points still matter.
    pub(super) fade: f32,
    /// A factor on the heuristic.
    pub(super) trust: f32,
}

impl<'a> Style<'a> {
    /// The style that weights are tuned under.
    pub(super) fn tuned(kernel: &'a Kernel) -> Self {
        Self { kernel, outlook: Outlook::Ceiling, fade: 6.0, trust: 1.0 }
    }

    /// The heuristic's factor with this many pieces still to place.
    pub(super) fn factor(&self, pieces_left: usize) -> f32 {
        self.trust * (pieces_left as f32 / self.fade).min(1.0)
    }

    /// Extends `line` towards `length` moves, through nodes that might beat `to_beat`.
    pub(super) fn extend(
        self,
        task: &Task<'_>,
        line: &mut Line,
        goal: Goal,
        width: Width,
        meter: &mut Meter,
    ) -> Sweep {
        let (first, ratings) = (line.moves.len(), Ratings::default());
        let mut layers = Ranking { task, style: self, first, goal, ratings };
        let sweep =
            beam::sweep(&mut layers, Node { position: line.end, rewards: 0.0 }, width, meter);
        line.extend(task, &sweep.actions);
        sweep
    }
}

/// An endless variety of styles. Beams that rank differently fail differently, which helps more
/// than the same cores would add to one beam's width.
pub(super) struct Styles<'a> {
    pub(super) own: &'a Kernel,
    pub(super) second_opinion: Option<&'a Kernel>,
    /// The pieces in the list.
    pub(super) length: usize,
}

impl<'a> Styles<'a> {
    /// Weights are tuned in narrow beams. A wide one sees more for itself, and should trust them less.
    const TRUSTS: [f32; 6] = [0.1, 0.04, 0.07, 0.1, 0.05, 0.025];
    /// Past this many pieces, how well a beam stacks matters more than how well it digs.
    const SHORT: usize = 150;

    pub(super) fn nth(&self, index: usize) -> Style<'a> {
        let (own, trust) = (Style::tuned(self.own), Self::TRUSTS[index % Self::TRUSTS.len()]);
        let fade = [6.0, 6.0, 12.0, 3.0, 20.0][index / Self::TRUSTS.len() % 5];
        match (index, self.second_opinion) {
            (0, _) => own,
            // Weights from elsewhere may be too small to keep a beam that holds out for the most alive.
            (1, None) => Style { outlook: Outlook::Points, ..own },
            (_, Some(kernel)) if index % 2 == 1 => Style { kernel, trust, fade, ..own },
            (_, Some(kernel)) if self.length <= Self::SHORT && index % 8 != 2 => {
                Style { kernel, trust, fade, ..own }
            }
            _ => Style { trust: 8.0 * trust, fade, ..own },
        }
    }
}

/// What a sweep is after.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The moves that the line should have in all.
    pub(super) length: usize,
    /// Nodes that cannot beat this score are dropped.
    pub(super) to_beat: Option<u32>,
}

impl Goal {
    pub(super) fn end_of(task: &Task<'_>) -> Self {
        Self { length: task.pieces.len(), to_beat: None }
    }
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The move features' sum along the path, less the leader's at each step to keep it small.
    rewards: f32,
}

struct Ranking<'a> {
    task: &'a Task<'a>,
    style: Style<'a>,
    /// The moves made before the sweep.
    first: usize,
    goal: Goal,
    ratings: Ratings,
}

impl Layers for Ranking<'_> {
    type Node = Node;
    type Key = (Board, u32);

    fn length(&self) -> usize {
        self.goal.length - self.first
    }

    #[inline]
    fn rate(
        &mut self,
        depth: usize,
        [node, leader]: [&Node; 2],
        floor: f32,
        mut offer: impl FnMut(Offer),
    ) -> usize {
        let (task, style, depth) = (self.task, self.style, self.first + depth);
        let (position, piece) = (&node.position, task.pieces[depth]);
        let factor = style.factor(task.pieces.len() - depth - 1);
        let origin = match style.outlook {
            Outlook::Ceiling => task.ceiling(depth, &leader.position).unwrap_or(0),
            _ => leader.position.points,
        };
        let to_beat = self.goal.to_beat;
        let outlook = |lines: usize| {
            let ceiling = task.ceiling_after(depth, position, lines);
            let points = match style.outlook {
                Outlook::Ceiling => ceiling?,
                Outlook::Points => position.points + points_for(lines),
                Outlook::Survival => origin,
            };
            (ceiling > to_beat).then_some(points.wrapping_sub(origin) as i32 as f32)
        };

        // Placements that clear nothing share their outlook, so the kernel can sift those.
        let (rewards, quiet) = (node.rewards - leader.rewards, outlook(0));
        let least_sum = match quiet {
            Some(quiet) if factor > 0.0 => (floor - quiet) / factor - rewards,
            Some(quiet) if quiet > floor => f32::NEG_INFINITY,
            _ => f32::INFINITY,
        };
        let ratings = &mut self.ratings;
        style.kernel.rate(&position.board, piece, Some(least_sum), ratings);
        for index in indices(ratings.chosen | ratings.clearing) {
            let outlook = if ratings.clearing >> index & 1 == 0 {
                quiet
            } else {
                outlook(ratings.lines(index))
            };
            let Some(outlook) = outlook else { continue };
            let merit = outlook + factor * (rewards + ratings.sums[index]);
            if merit >= floor {
                offer(Offer { action: index as u8, merit, note: rewards + ratings.rewards[index] });
            }
        }
        piece.actions().len()
    }

    #[inline]
    fn make(&mut self, depth: usize, node: &Node, index: u8, rewards: f32) -> Option<Node> {
        let (task, depth) = (self.task, self.first + depth);
        let position = task.after(&node.position, task.pieces[depth].actions()[usize::from(index)]);
        // The bound by rows is dear, and bites only near the end.
        let is_near = task.pieces.len() - depth <= rows::HORIZON / 2;
        let is_hopeless = is_near && !task.might_beat(depth + 1, &position, self.goal.to_beat);
        (!is_hopeless).then_some(Node { position, rewards })
    }

    fn key(node: &Node) -> Self::Key {
        (node.position.board, node.position.points)
    }
}

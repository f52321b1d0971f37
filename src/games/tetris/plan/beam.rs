//! The tuned beam: what Tetris tells the generic beam search.

use super::instance::{Instance, Position};
use super::partial::PartialPlan;
use super::rows;
use super::score::Score;
use super::team::Role;
use crate::games::tetris::evaluator::{Evaluator, Ratings, indices};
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
pub(super) struct Ranking {
    /// Whose weights it uses.
    pub(super) role: Role,
    pub(super) outlook: Outlook,
    /// The heuristic fades out over this many last pieces, when only points still matter.
    pub(super) fade: f32,
    /// A factor on the heuristic.
    pub(super) trust: f32,
}

impl Ranking {
    /// The ranking that weights are tuned under.
    pub(super) const TUNED: Self =
        Self { role: Role::Own, outlook: Outlook::Ceiling, fade: 6.0, trust: 1.0 };

    /// One of an endless variety. Beams that rank differently fail differently, which helps more
    /// than the same cores would add to one beam's width.
    pub(super) fn nth(index: usize) -> Self {
        /// Weights are tuned in narrow beams. A wide one sees more for itself, and should trust
        /// them less.
        const TRUSTS: [f32; 6] = [0.8, 0.4, 0.25, 0.5, 0.15, 0.6];
        const FADES: [f32; 5] = [6.0, 6.0, 12.0, 3.0, 20.0];
        let role = if index % 2 == 1 { Role::SecondOpinion } else { Role::Own };
        let (trust, fade) =
            (TRUSTS[index % TRUSTS.len()], FADES[index / TRUSTS.len() % FADES.len()]);
        match index {
            0 => Self::TUNED,
            // Weights from elsewhere may be too small to keep a beam that holds out for the most alive.
            1 => Self { role, outlook: Outlook::Points, ..Self::TUNED },
            _ => Self { role, trust, fade, ..Self::TUNED },
        }
    }

    /// The heuristic's factor with this many pieces still to place.
    pub(super) fn factor(&self, pieces_left: usize) -> f32 {
        self.trust * (pieces_left as f32 / self.fade).min(1.0)
    }

    /// Extends `plan` towards `length` moves, through nodes that might beat `to_beat`.
    pub(super) fn extend(
        self,
        instance: &Instance<'_>,
        plan: &mut PartialPlan,
        target: Target,
        width: Width,
        meter: &mut Meter,
    ) -> Sweep {
        let (first, ratings) = (plan.moves.len(), Ratings::default());
        let (evaluator, role) = instance.team.member(self.role);
        let mut layers = Children { instance, ranking: self, evaluator, first, target, ratings };
        let sweep =
            beam::sweep(&mut layers, Node { position: plan.end, rewards: 0.0 }, width, meter);
        plan.extend(instance, &sweep.actions, role);
        sweep
    }
}

/// What a sweep is after.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// The moves that the plan should have in all.
    pub(super) length: usize,
    /// Nodes that cannot beat this score are dropped.
    pub(super) to_beat: Score,
}

impl Target {
    pub(super) fn end_of(instance: &Instance<'_>) -> Self {
        Self { length: instance.pieces.len(), to_beat: Score::NoPlan }
    }
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The move features' sum along the path, less the leader's at each step to keep it small.
    rewards: f32,
}

struct Children<'a> {
    instance: &'a Instance<'a>,
    ranking: Ranking,
    evaluator: &'a dyn Evaluator,
    /// The moves made before the sweep.
    first: usize,
    target: Target,
    ratings: Ratings,
}

impl Layers for Children<'_> {
    type Node = Node;
    type Key = (Board, u32);

    fn length(&self) -> usize {
        self.target.length - self.first
    }

    #[inline]
    fn rate(
        &mut self,
        depth: usize,
        [node, leader]: [&Node; 2],
        floor: f32,
        mut offer: impl FnMut(Offer),
    ) -> usize {
        let (instance, ranking, depth) = (self.instance, self.ranking, self.first + depth);
        let (position, piece) = (&node.position, instance.pieces[depth]);
        let factor = ranking.factor(instance.pieces.len() - depth - 1);
        let origin = match ranking.outlook {
            Outlook::Ceiling => instance.ceiling(depth, &leader.position).points().unwrap_or(0),
            _ => leader.position.points,
        };
        let to_beat = self.target.to_beat;
        let outlook = |lines: usize| {
            let ceiling = instance.ceiling_after(depth, position, lines);
            let points = match ranking.outlook {
                Outlook::Ceiling => ceiling.points()?,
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
        self.evaluator.rate(&position.board, piece, Some(least_sum), ratings);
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
        let (instance, depth) = (self.instance, self.first + depth);
        let position =
            instance.after(&node.position, instance.pieces[depth].actions()[usize::from(index)]);
        // The bound by rows is dear, and bites only near the end.
        let is_near = instance.pieces.len() - depth <= rows::HORIZON / 2;
        let is_hopeless =
            is_near && !instance.might_beat(depth + 1, &position, self.target.to_beat);
        (!is_hopeless).then_some(Node { position, rewards })
    }

    fn key(node: &Node) -> Self::Key {
        (node.position.board, node.position.points)
    }
}

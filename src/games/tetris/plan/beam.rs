//! The tuned beam: what Tetris tells the generic beam search.

use std::ops::Range;

use super::instance::{Instance, Position};
use super::partial::PartialPlan;
use super::rows;
use super::score::Score;
use super::team::Role;
use crate::games::tetris::rater::{Batch, Pack, Rater, Ratings};
use crate::games::tetris::{Board, Piece, points_for};
use crate::masks::indices;
use crate::search::Meter;
use crate::search::beam::{self, Layers, Offer, Sweep, Width};

/// What a node's merit adds its heuristic to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Baseline {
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
    pub(super) baseline: Baseline,
    /// The heuristic fades out over this many last pieces, when only points still matter.
    pub(super) fade: f32,
    /// A factor on the heuristic.
    pub(super) trust: f32,
}

impl Ranking {
    /// The ranking that weights are tuned under.
    pub(super) const TUNED: Self =
        Self { role: Role::Own, baseline: Baseline::Ceiling, fade: 6.0, trust: 1.0 };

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
            1 => Self { role, baseline: Baseline::Points, ..Self::TUNED },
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
        let (rater, role) = instance.team.member(self.role);
        let mut layers = Children {
            instance,
            ranking: self,
            rater,
            first,
            target,
            ratings,
            batch: None,
            pack: None,
        };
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
    rater: &'a dyn Rater,
    /// The moves made before the sweep.
    first: usize,
    target: Target,
    ratings: Ratings,
    /// Each is made when a layer is first wide enough.
    batch: Option<Batch>,
    pack: Option<Pack>,
}

impl<'a> Children<'a> {
    #[inline]
    fn layer(&self, depth: usize, leader: &Node, floor: f32) -> Layer<'a> {
        let (instance, depth) = (self.instance, self.first + depth);
        let origin = match self.ranking.baseline {
            Baseline::Ceiling => instance.ceiling(depth, &leader.position).points().unwrap_or(0),
            _ => leader.position.points,
        };
        Layer {
            instance,
            depth,
            piece: instance.pieces[depth],
            baseline: self.ranking.baseline,
            factor: self.ranking.factor(instance.pieces.len() - depth - 1),
            to_beat: self.target.to_beat,
            origin,
            origin_of_rewards: leader.rewards,
            floor,
        }
    }

    /// Rates all of a narrow layer's `nodes` with its first group, and sifts each group by its floor.
    #[inline]
    fn rate_packed(
        &mut self,
        layer: &Layer<'_>,
        (nodes, group): (&[Node], Range<usize>),
        mut offer: impl FnMut(usize, Offer),
    ) {
        let pack = self.pack.get_or_insert_with(|| self.rater.pack());
        if group.start == 0 {
            pack.rate(nodes.iter().map(|node| (node.position.board, layer.piece)));
        }
        for parent in group {
            let node = &nodes[parent];
            let quiet = layer.baseline(node, 0);
            let chosen = pack.chosen(parent, Some(layer.least_sum(node, quiet)));
            for index in indices(chosen | pack.clearing(parent)) {
                if let Some(child) = layer.offer(node, quiet, pack.lane(parent, index), index) {
                    offer(parent, child);
                }
            }
        }
    }
}

/// What the merits of one layer's children have in common.
struct Layer<'a> {
    instance: &'a Instance<'a>,
    depth: usize,
    piece: Piece,
    baseline: Baseline,
    factor: f32,
    to_beat: Score,
    /// Merits are measured from the leader's baseline and rewards.
    origin: u32,
    origin_of_rewards: f32,
    floor: f32,
}

impl Layer<'_> {
    /// The baseline of a child that clears `lines`, unless it cannot beat the score.
    #[inline]
    fn baseline(&self, node: &Node, lines: usize) -> Option<f32> {
        let ceiling = self.instance.ceiling_after(self.depth, &node.position, lines);
        let points = match self.baseline {
            Baseline::Ceiling => ceiling.points()?,
            Baseline::Points => node.position.points + points_for(lines),
            Baseline::Survival => self.origin,
        };
        (ceiling > self.to_beat).then_some(points.wrapping_sub(self.origin) as i32 as f32)
    }

    /// Placements that clear nothing share the `quiet` baseline, so the kernel can sift those.
    #[inline]
    fn least_sum(&self, node: &Node, quiet: Option<f32>) -> f32 {
        match quiet {
            Some(quiet) if self.factor > 0.0 => {
                (self.floor - quiet) / self.factor - (node.rewards - self.origin_of_rewards)
            }
            Some(quiet) if quiet > self.floor => f32::NEG_INFINITY,
            _ => f32::INFINITY,
        }
    }

    /// The child that one `lane` of `ratings` rated, if it reaches the floor.
    #[inline]
    fn offer(
        &self,
        node: &Node,
        quiet: Option<f32>,
        (ratings, lane): (&Ratings, usize),
        action: usize,
    ) -> Option<Offer> {
        let is_quiet = ratings.clearing >> lane & 1 == 0;
        let baseline = if is_quiet { quiet } else { self.baseline(node, ratings.lines(lane)) }?;
        let rewards = node.rewards - self.origin_of_rewards;
        let merit = baseline + self.factor * (rewards + ratings.sums[lane]);
        (merit >= self.floor).then(|| Offer {
            action: action as u8,
            merit,
            note: rewards + ratings.rewards[lane],
        })
    }
}

impl Layers for Children<'_> {
    type Node = Node;
    type Key = (Board, u32);
    type Note = f32;
    /// More would leave the floor stale for longer.
    const GROUP: usize = 32;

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
        let (layer, ratings) = (self.layer(depth, leader, floor), &mut self.ratings);
        let quiet = layer.baseline(node, 0);
        self.rater.rate(
            &node.position.board,
            layer.piece,
            Some(layer.least_sum(node, quiet)),
            ratings,
        );
        for index in indices(ratings.chosen | ratings.clearing) {
            if let Some(child) = layer.offer(node, quiet, (ratings, index), index) {
                offer(child);
            }
        }
        layer.piece.actions().len()
    }

    fn rate_group(
        &mut self,
        depth: usize,
        (all, group): (&[Node], Range<usize>),
        floor: f32,
        mut offer: impl FnMut(usize, Offer),
    ) -> usize {
        let (layer, nodes) = (self.layer(depth, &all[0], floor), &all[group.clone()]);
        if (Pack::FEWEST..=Pack::MOST).contains(&all.len()) {
            self.rate_packed(&layer, (all, group), offer);
            return nodes.len() * layer.piece.actions().len();
        } else if nodes.len() < Batch::FEWEST {
            return beam::rate_each(self, depth, (all, group), floor, offer);
        }
        let batch = self.batch.get_or_insert_with(|| self.rater.batch());
        let (mut quiets, floors) = ([None; Self::GROUP], batch.floors.insert([0.0; _]));
        for (lane, node) in nodes.iter().enumerate() {
            quiets[lane] = layer.baseline(node, 0);
            (batch.boards[lane], floors[lane]) =
                (node.position.board, layer.least_sum(node, quiets[lane]));
        }
        for (action, ratings) in batch.rate(layer.piece, nodes.len()).iter().enumerate() {
            for lane in indices(ratings.chosen | ratings.clearing) {
                if let Some(child) =
                    layer.offer(&nodes[lane], quiets[lane], (ratings, lane), action)
                {
                    offer(group.start + lane, child);
                }
            }
        }
        nodes.len() * layer.piece.actions().len()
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

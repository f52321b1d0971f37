//! Rates all the placements of a position at once, in Tetris's vector lanes.
//!
//! A lane is 32 bits, so the features see no row above those. A game is lost long before.

use super::attack::{AttackTable, Clear, Streak};
use super::features::{self, Facts, Stack, Sums};
use super::heuristic::{FEATURE_COUNT, INPUTS};
use super::moves::{self, Estimates, Listener};
use super::{Board, COLUMNS, Heuristic, Placement, Spin};
use crate::games::tetris::features::{self as tetris, Kind};
use crate::games::tetris::kernel::{
    Floats, Landed, Lanes, Origin, Register, SLOTS, View, WideWork, each, run_wide, values_of,
};
use crate::games::tetris::srs::Orientation;
use crate::games::tetris::{self as drop_only, Action, Piece, Rules};
use crate::masks::indices;
use crate::vectors::VectorPath;

/// For Tetris's features. The top of the visible field is what they should keep away from.
const FIELD: Rules = Rules { rows: Rules::MOST_ROWS, safe_rows: 20 };

/// A position, as far as its next placement goes.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub(super) board: &'a Board,
    pub(super) streak: Streak,
    /// The piece whose turn it is, and the one that may be played instead.
    pub(super) piece: Piece,
    pub(super) spare: Option<Piece>,
    /// The pieces that come after those and before the next T.
    pub(super) wait_for_t: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rated {
    pub(super) placement: Placement,
    /// What the move earns, and what the position after it is worth.
    pub(super) reward: f32,
    pub(super) value: f32,
}

type PerLane = [u32; SLOTS];

/// Placements that wait to be rated, each in a lane.
#[derive(Clone)]
#[repr(C, align(64))]
struct Waiting {
    /// The piece's cells. Its box is four wide, and so may reach three beyond the wall.
    cells: [PerLane; COLUMNS + 3],
    pieces: PerLane,
    spins: PerLane,
    frames: PerLane,
    /// These are worked out while they are rated.
    rows: PerLane,
    attacks: PerLane,
    combos: PerLane,
    back_to_backs: PerLane,
    rewards: [f32; SLOTS],
    values: [f32; SLOTS],
    placements: [Placement; SLOTS],
    count: usize,
}

/// A heuristic, ready to rate placements under some rules.
#[derive(Clone)]
pub(super) struct Kernel {
    pub(super) heuristic: Heuristic,
    attack: AttackTable,
    path: VectorPath,
    waiting: Box<Waiting>,
    registers: Vec<Register>,
    /// The answer to the last question.
    pub(super) rated: Vec<Rated>,
}

impl Kernel {
    pub(super) fn new(path: VectorPath, heuristic: Heuristic, attack: AttackTable) -> Self {
        let (piece, orientation) = (Piece::I, Orientation::North);
        let waiting = Box::new(Waiting {
            cells: [[0; SLOTS]; _],
            pieces: [0; _],
            spins: [0; _],
            frames: [0; _],
            rows: [0; _],
            attacks: [0; _],
            combos: [0; _],
            back_to_backs: [0; _],
            rewards: [0.0; _],
            values: [0.0; _],
            placements: [Placement { piece, orientation, x: 0, y: 0, spin: Spin::None }; _],
            count: 0,
        });
        let registers = heuristic.shared.formulas.registers().max(INPUTS);
        let registers = vec![Register([0.0; SLOTS]); registers];
        Self { heuristic, attack, path, waiting, registers, rated: Vec::new() }
    }

    /// Rates every placement and counts them. It keeps those whose reward and value reach `floor`.
    pub(super) fn rate(&mut self, parent: &Parent<'_>, floor: f32) -> usize {
        self.rated.clear();
        let mut listing =
            Listing { kernel: self, parent, floor, estimates: Estimates::get(), count: 0 };
        run_wide(listing.kernel.path, &mut listing);
        let count = listing.count;
        self.rate_waiting(parent, floor);
        count
    }

    /// The name, value and weight of each feature and formula in use, for one placement.
    pub(super) fn explain(
        &self,
        parent: &Parent<'_>,
        placement: Placement,
        path_frames: u32,
    ) -> Vec<(String, f32, f64)> {
        let mut kernel =
            Self { heuristic: self.heuristic.clone().reading(u128::MAX), ..self.clone() };
        kernel.waiting.push(placement, path_frames);
        kernel.rate_waiting(parent, f32::INFINITY);
        let value = |register: usize| kernel.registers[register].0[0];
        let features = super::heuristic::features().into_iter().zip(&self.heuristic.weights);
        let features =
            features.enumerate().map(|(at, ((name, _), &weight))| (name.into(), value(at), weight));
        let formulas = self.heuristic.shared.formulas.terms.iter();
        let formulas =
            formulas.map(|term| (term.name.clone(), term.value(&kernel.registers), term.weight));
        features.chain(formulas).filter(|&(_, _, weight)| weight != 0.0).collect()
    }

    #[inline(never)]
    fn rate_waiting(&mut self, parent: &Parent<'_>, floor: f32) {
        run_wide(self.path, Work { kernel: self, parent, floor });
    }
}

impl Waiting {
    #[inline(always)]
    fn push(&mut self, placement: Placement, path_frames: u32) {
        let (lane, (left, cells)) = (self.count % SLOTS, placement.columns());
        for (column, cells) in self.cells[left..][..4].iter_mut().zip(cells) {
            column[lane] = cells as u32;
        }
        self.pieces[lane] = placement.piece as u32;
        self.spins[lane] = placement.spin as u32;
        self.frames[lane] = path_frames;
        self.placements[lane] = placement;
        self.count += 1;
    }
}

/// Puts a position's placements in the lanes, and has them rated whenever those are full.
struct Listing<'a> {
    kernel: &'a mut Kernel,
    parent: &'a Parent<'a>,
    floor: f32,
    estimates: &'static Estimates,
    count: usize,
}

impl WideWork for &mut Listing<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<V: Lanes>(self) {
        let Parent { board, piece, spare, .. } = *self.parent;
        let pieces = [piece, spare.unwrap_or(piece)];
        for &piece in &pieces[..1 + usize::from(pieces[0] != pieces[1])] {
            moves::generate(board, piece, self);
        }
    }
}

impl Listener for Listing<'_> {
    #[inline(always)]
    fn push(&mut self, placement: Placement, is_straight: bool) {
        if self.kernel.waiting.count == SLOTS {
            self.kernel.rate_waiting(self.parent, self.floor);
        }
        self.kernel.waiting.push(placement, self.estimates.of(placement, is_straight));
        self.count += 1;
    }
}

/// Rates the waiting placements, and empties their lanes.
struct Work<'a> {
    kernel: &'a mut Kernel,
    parent: &'a Parent<'a>,
    floor: f32,
}

/// Every feature of Tetris has a vector form, so none asks where a lane came from.
struct NoOrigin;

impl Origin for NoOrigin {
    fn of_lane(&self, _: usize) -> Option<(drop_only::Board, Action)> {
        None
    }
}

impl WideWork for Work<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<V: Lanes>(mut self) {
        let count = self.kernel.waiting.count.min(SLOTS);
        for first in (0..count).step_by(V::COUNT) {
            self.weigh::<V>(first);
        }
        if !self.kernel.heuristic.shared.formulas.terms.is_empty() {
            self.add_formulas::<V::Floats>();
        }
        let Kernel { waiting, rated, .. } = self.kernel;
        let mut chosen = 0;
        for first in (0..count).step_by(V::COUNT) {
            let [rewards, values] = [&waiting.rewards, &waiting.values].map(|sums| &sums[first..]);
            let sums = V::Floats::load(rewards) + V::Floats::load(values);
            chosen |= sums.at_least(V::Floats::splat(self.floor)) << first;
        }
        for lane in indices(chosen & !u64::MAX.unbounded_shl(count as u32)) {
            let (reward, value) = (waiting.rewards[lane], waiting.values[lane]);
            rated.push(Rated { placement: waiting.placements[lane], reward, value });
        }
        waiting.count = 0;
    }
}

impl Work<'_> {
    /// Sums the features for the vector of lanes from `first` on.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn weigh<V: Lanes>(&mut self, first: usize) {
        let (mut view, facts) = self.land::<V>(first);
        let Kernel { heuristic, waiting, registers, .. } = self.kernel;
        let (shared, zero) = (&heuristic.shared, V::Floats::splat(0.0));
        let reward = tetris::weigh(Kind::Move, &view, shared, shared, zero, (registers, first));

        view.clear_rows();
        view.find_holes();
        let stack = Stack::of(&view);
        view.full = stack.ready_rows();
        if view.full.nonzero() != 0 {
            view.clear_rows();
            view.find_holes();
        }
        let value = tetris::weigh(Kind::Board, &view, shared, shared, zero, (registers, first));
        view.find_heights();
        let value = tetris::weigh(Kind::Surface, &view, shared, shared, value, (registers, first));
        if shared.read >> FEATURE_COUNT != 0 {
            each!(j in 0..10 => view.heights[j].floats().store(&mut registers[FEATURE_COUNT + j].0[first..]));
        }
        let sums = Sums { reward, value };
        let sums =
            features::weigh((&facts, &stack, &view), &heuristic.versus, sums, (registers, first));
        sums.reward.store(&mut waiting.rewards[first..]);
        sums.value.store(&mut waiting.values[first..]);
    }

    /// Puts each lane's piece on the board, and applies the rules to it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn land<V: Lanes>(&mut self, first: usize) -> (View<'static, V>, Facts<V>) {
        let (Kernel { waiting, attack, .. }, parent) = (&mut *self.kernel, self.parent);
        let zero = V::splat(0);
        let piece = each!(j in 0..10 => V::load(&waiting.cells[j][first..]));
        each!(j in 0..10 => zero.store(&mut waiting.cells[j][first..]));
        let before = each!(j in 0..10 => V::splat(parent.board.columns[j] as u32));
        let spanned = V::any(piece);
        let top = spanned.smeared_down().ones();
        let rows = [top - spanned.ones(), top];
        let view = View::new(FIELD, (&NoOrigin, first), Landed { before, piece, rows });

        // Few placements clear, so the rules are applied to those one by one.
        view.full.ones().store(&mut waiting.rows[first..]);
        let leftovers = (V::any(view.columns) & !view.full).nonzero();
        zero.store(&mut waiting.attacks[first..]);
        zero.store(&mut waiting.combos[first..]);
        V::splat(parent.streak.back_to_back.into()).store(&mut waiting.back_to_backs[first..]);
        for index in indices(view.full.nonzero()) {
            let lane = (first + index) % SLOTS;
            let (rows, spin) = (waiting.rows[lane] as usize, waiting.placements[lane].spin);
            let clear = Clear { rows, spin, is_perfect: leftovers >> index & 1 == 0 };
            let streak = parent.streak.after(clear);
            waiting.attacks[lane] = attack.lines(parent.streak, clear);
            waiting.frames[lane] = waiting.frames[lane].wrapping_add(clear.frames());
            waiting.combos[lane] = streak.combo.into();
            waiting.back_to_backs[lane] = streak.back_to_back.into();
        }

        // Whichever of the two is not played is held. With no hold, it is a number past them all.
        let both = parent.piece as u32
            + parent.spare.map_or(Piece::ALL.len() as u32, |spare| spare as u32);
        let piece = V::load(&waiting.pieces[first..]);
        let facts = Facts {
            piece,
            spin: V::load(&waiting.spins[first..]),
            rows: view.full.ones(),
            attack: V::load(&waiting.attacks[first..]),
            frames: V::load(&waiting.frames[first..]),
            combo: V::load(&waiting.combos[first..]),
            back_to_back: V::load(&waiting.back_to_backs[first..]),
            held: V::splat(both) - piece,
            wait_for_t: V::splat(parent.wait_for_t as u32),
        };
        (view, facts)
    }

    #[inline(always)]
    fn add_formulas<F: Floats>(&mut self) {
        let Kernel { heuristic, waiting, registers, .. } = self.kernel;
        heuristic.shared.formulas.run::<SLOTS>(registers);
        for term in &heuristic.shared.formulas.terms {
            let sums =
                if heuristic.is_reward(term) { &mut waiting.rewards } else { &mut waiting.values };
            for first in (0..SLOTS).step_by(F::COUNT) {
                let share = values_of::<F>(term, registers, first) * F::splat(term.weight as f32);
                (F::load(&sums[first..]) + share).store(&mut sums[first..]);
            }
        }
    }
}

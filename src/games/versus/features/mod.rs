//! The features that versus adds to Tetris's. Each is written once, for a vector of placements.

mod shapes;

use self::shapes::{Slots, Well, is, lids_in_turn, over, overhangs};
use super::Spin;
use crate::games::Feature;
use crate::games::tetris::features::vector::number;
use crate::games::tetris::kernel::{Floats, Lanes, Register, View, each};
use crate::games::tetris::{Piece, features as tetris};

/// Which of the [`Sums`] a feature goes to.
#[derive(PartialEq, Eq)]
pub(super) enum Sum {
    /// It is earned by a move, and adds up along a plan.
    Reward,
    /// Along a plan only the last counts.
    Value,
}

/// What the rules make of each lane's placement.
#[derive(Clone, Copy)]
pub(super) struct Facts<V> {
    pub(super) piece: V,
    pub(super) spin: V,
    /// The rows that it clears, the lines that it sends and the frames that it takes.
    pub(super) rows: V,
    pub(super) attack: V,
    pub(super) frames: V,
    /// After it: the streak, the piece that is left to hold, and the pieces before the next T.
    pub(super) combo: V,
    pub(super) back_to_back: V,
    pub(super) held: V,
    pub(super) wait_for_t: V,
}

/// The board as it really stands after the move.
#[derive(Clone, Copy)]
pub(super) struct Stack<V> {
    slots: Slots<V>,
    /// The empty cells in the rows of flat slots.
    slot_gaps: V,
    /// The greatest height of the four columns in which pieces appear, and of all.
    centre: V,
    top: V,
}

impl<V: Lanes> Stack<V> {
    #[inline(always)]
    pub(super) fn of(view: &View<V>) -> Self {
        let slots = Slots::find(view);
        let (rows, columns) = (slots.flat | slots.flat.shr(1), view.columns);
        Self {
            slots,
            slot_gaps: V::count(each!(j in 0..10 => rows & !columns[j])),
            centre: V::any(each!(j in 0..4 => columns[j + 3])).smeared_down().ones(),
            top: V::any(columns).smeared_down().ones(),
        }
    }

    /// The rows of a slot that is ready. The other features judge the board without them, since
    /// its overhang is no hole.
    #[inline(always)]
    pub(super) fn ready_rows(&self) -> V {
        self.slots.ready_rows()
    }
}

/// The weighted sums of the features that are rewards, and of the others.
#[derive(Clone, Copy)]
pub(super) struct Sums<F> {
    pub(super) reward: F,
    pub(super) value: F,
}

/// A weight for each feature, and a bit for each that formulas read.
#[derive(Clone, Debug)]
pub(super) struct Weighting {
    pub(super) weights: [f32; FEATURES.len()],
    pub(super) read: u128,
}

macro_rules! features {
    (
        |$facts:ident, $stack:ident, $view:ident| { $($setup:stmt;)* }
        $($sum:ident: $kind:ident { $($name:ident: $meaning:literal => $count:expr;)* })*
    ) => {
        pub(super) const FEATURES: &[Feature<Sum>] = &[$($(Feature {
            name: stringify!($name),
            meaning: $meaning,
            definition: Sum::$kind,
        },)*)*];

        #[allow(non_camel_case_types)]
        enum Index { $($($name,)*)* }

        /// Adds each feature times its weight to the `sums`. Those that formulas read also go to
        /// their `registers`, from the lane `first` on.
        #[cfg_attr(not(unoptimised), inline(always))]
        pub(super) fn weigh<V: Lanes>(
            ($facts, $stack, $view): (&Facts<V>, &Stack<V>, &View<V>),
            weighting: &Weighting,
            mut sums: Sums<V::Floats>,
            (registers, first): (&mut [Register], usize),
        ) -> Sums<V::Floats> {
            $($setup)*
            $($(
                let (index, values) = (Index::$name as usize, V::floats($count));
                sums.$sum = sums.$sum + values * V::Floats::splat(weighting.weights[index]);
                if weighting.read >> index & 1 == 1 {
                    values.store(&mut registers[tetris::FEATURES.len() + index].0[first..]);
                }
            )*)*
            sums
        }
    };
}

features! {
    |facts, stack, view| {
        let (one, slots) = (number::<V>(1), &stack.slots);
        let is_plain = is(facts.spin, Spin::None as usize);
        let is_full = is(facts.spin, Spin::Full as usize);
        let clears = facts.rows.min(one);
        let is_ready = (slots.doubles | slots.triples).ones().min(one);
        let holds_t = is(facts.held, Piece::T as usize);
        let (well, lids) = (Well::find(view), lids_in_turn(view));
    }
    reward: Reward {
        attack: "Lines sent" => facts.attack;
        attack_squared: "The square of attack, which favours large batches" => facts.attack * facts.attack;
        frames: "Frames that the path and the clear take" => facts.frames;
        singles: "1 for one row with no spin" => is_plain & is(facts.rows, 1);
        doubles: "1 for two rows with no spin" => is_plain & is(facts.rows, 2);
        triples: "1 for three rows with no spin" => is_plain & is(facts.rows, 3);
        tetrises: "1 for four rows" => is(facts.rows, 4);
        minis: "1 for a clear with a mini spin" => is(facts.spin, Spin::Mini as usize) & clears;
        spin_singles: "1 for one row with a full spin" => is_full & is(facts.rows, 1);
        spin_doubles: "1 for two rows with a full spin" => is_full & is(facts.rows, 2);
        spin_triples: "1 for three rows with a full spin" => is_full & is(facts.rows, 3);
        perfect_clears: "1 for a clear that empties the board" => is(stack.top, 0);
        combo_steps: "For a clear, the pieces in a row that cleared just before" => over(facts.combo, 1);
        wasted_t: "1 for a T that does not clear with a full spin" => is(facts.piece, Piece::T as usize) & !(is_full & clears);
        wasted_i: "1 for an I that does not clear four rows" => is(facts.piece, Piece::I as usize) & !is(facts.rows, 4);
        exposure: "Frames × how far the centre stands above 8 rows" => facts.frames * over(stack.centre, 8);
    }
    value: Value {
        back_to_back: "1 if the last clear was four rows or a spin" => facts.back_to_back;
        combo: "The pieces in a row that have cleared" => facts.combo;
        holds_t: "1 if a T is held" => holds_t;
        holds_i: "1 if an I is held" => is(facts.held, Piece::I as usize);
        holds_o: "1 if an O is held" => is(facts.held, Piece::O as usize);
        holds_snake: "1 if an S or a Z is held" => is(facts.held, Piece::S as usize) | is(facts.held, Piece::Z as usize);

        notches: "Rows in which a slot lacks only its overhang" => slots.notches.ones();
        slots: "Rows in which a T could spin under an overhang to point down" => slots.flat.ones();
        slot_rows: "Rows that it would clear there" => slots.flat_rows.ones();
        slot_gaps: "Empty cells in the rows of those slots" => stack.slot_gaps;
        ready_doubles: "Slots in which it would clear two rows" => slots.doubles.ones();
        tall_slots: "Rows in which a T could kick down to stand upright" => slots.upright.ones();
        tall_slot_rows: "Rows that it would clear there" => slots.upright_rows.ones();
        ready_triples: "Tall slots in which it would clear three rows" => slots.triples.ones();
        slot_wait: "If a slot is ready and no T is held, the pieces before the next" => (is_ready & !holds_t) * facts.wait_for_t;

        well_rows: "Rows, up to 4, that are full but for an open column" => well.rows.min(number(4));
        spare_well_rows: "Those beyond 4" => over(well.rows, 4);
        ready_tetris: "1 if there are at least 4" => well.rows.exceeds(number(3));
        well_at_0: "Lowest columns that are beside a wall" => well.at_distance(0);
        well_at_1: "Lowest columns that are 1 from a wall" => well.at_distance(1);
        well_at_2: "Lowest columns that are 2 from a wall" => well.at_distance(2);
        well_at_3: "Lowest columns that are 3 from a wall" => well.at_distance(3);
        well_at_4: "Lowest columns that are 4 from a wall" => well.at_distance(4);
        rim_bumps: "Bumpiness with the lowest column filled to its lower side" => V::sum(well.rim);
        rim_squares: "The same with each step squared" => V::sum(each!(j in 0..9 => well.rim[j] * well.rim[j]));

        first_lids: "Blocks above the highest holes" => lids[0];
        second_lids: "Blocks above the next highest, in other columns" => lids[1];
        third_lids: "Blocks above the next again" => lids[2];
        overhangs: "Holes with open air beside them" => overhangs(view);
        high_lids: "first_lids × how far the centre stands above 8 rows" => lids[0] * over(stack.centre, 8);

        centre_height: "The greatest height of the four middle columns" => stack.centre;
        centre_over_6: "How far that is above 6" => over(stack.centre, 6);
        centre_over_10: "How far that is above 10" => over(stack.centre, 10);
        centre_over_14: "How far that is above 14" => over(stack.centre, 14);
        centre_over_17: "How far that is above 17" => over(stack.centre, 17);
        top_over_10: "How far the tallest column is above 10" => over(stack.top, 10);
        top_over_15: "How far the tallest column is above 15" => over(stack.top, 15);
    }
}

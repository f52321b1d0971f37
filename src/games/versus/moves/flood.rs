//! The positions that a piece can reach.
//!
//! Few are left once the open air is counted, so each column that has any looks for a way in. That
//! is quicker than trying every way out of the others.

use super::room::{Positions, Room, dropped, lifted, resting};
use crate::games::tetris::Piece;
use crate::games::tetris::srs::{Orientation, SPAWN};
use crate::games::versus::COLUMNS;
use crate::games::versus::placement::Shape;

/// Bit `16 * turns + x` stands for an orientation and a column.
type Columns = u64;

struct Flood<'a> {
    room: &'a Room,
    reached: Positions,
    /// Those with positions still to reach, and with resting ones.
    open: Columns,
    unmet: Columns,
    /// Those into which a new position might shift, and might turn.
    to_shift: Columns,
    to_turn: Columns,
}

/// They include every resting position that can be reached, and for a T all others. Those of an
/// orientation whose outline repeats an earlier one's are added to that.
#[inline(always)]
pub(super) fn reachable(room: &Room, is_low: bool) -> Positions {
    let mut flood = Flood::new(room, is_low);
    flood.spread();
    let mut reached = flood.reached;
    for turns in room.piece.rotations()..Room::orientations_of(room.piece) {
        let (first, (right, up)) = Shape::of(room.piece, Orientation::ALL[turns]).first_alike;
        for x in 0..COLUMNS {
            reached.0[first as usize][x] |= lifted(reached[(turns, x as i32 - right)], up);
        }
    }
    reached
}

impl<'a> Flood<'a> {
    #[inline(always)]
    fn new(room: &'a Room, is_low: bool) -> Self {
        let (mut reached, mut open) = (Positions::default(), 0);
        for turns in 0..Room::orientations_of(room.piece) {
            for x in 0..COLUMNS {
                let fits = room.fits.0[turns][x];
                let in_air = fits & u64::MAX << (resting(fits) | 1).ilog2();
                reached.0[turns][x] = if is_low { in_air } else { 0 };
                open |= u64::from(reached.0[turns][x] != fits) << (16 * turns + x);
            }
        }
        let waiting = if is_low { open } else { 0 };
        let mut flood =
            Self { room, reached, open, unmet: open, to_shift: waiting, to_turn: waiting };
        if !is_low {
            flood.arrive(SPAWN.0 as u32, room.spawn());
        }
        flood
    }

    #[inline(always)]
    fn spread(&mut self) {
        // How a T came to rest matters too, and that takes every position.
        while self.unmet != 0 || self.room.piece == Piece::T {
            // Shifts are far cheaper, so they go first.
            let is_shift = self.to_shift != 0;
            let waiting = if is_shift { &mut self.to_shift } else { &mut self.to_turn };
            if *waiting == 0 {
                return;
            }
            let index = waiting.trailing_zeros();
            *waiting &= *waiting - 1;
            let (turns, x) = (index as usize / 16, index as i32 % 16);
            let arrivals = if is_shift {
                self.room.shifted(&self.reached, turns, x)
            } else {
                let turned = self.room.turned(&self.reached, turns, x);
                turned.early | turned.fifth
            };
            self.arrive(index, arrivals);
        }
    }

    #[inline(always)]
    fn arrive(&mut self, index: u32, arrivals: u64) {
        let (turns, x) = (index as usize / 16 % 4, index as usize % 16);
        let (fits, reached) = (self.room.fits.0[turns][x], &mut self.reached.0[turns][x]);
        if arrivals & !*reached == 0 {
            return;
        }
        *reached |= dropped(arrivals & !*reached, fits);
        self.open &= !(u64::from(*reached == fits) << index);
        self.unmet &= !(u64::from(resting(fits) & !*reached == 0) << index);
        // A kick goes up to two columns either way.
        let within_a_kick = 0b11111u64.rotate_right(2).rotate_left(index);
        let turned = within_a_kick.rotate_left(16) | within_a_kick.rotate_right(16);
        self.to_shift = (self.to_shift | 0b101u64.rotate_right(1).rotate_left(index)) & self.open;
        self.to_turn = (self.to_turn | turned) & self.open;
    }
}

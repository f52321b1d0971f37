//! Every placement that a piece can reach, with kicks, tucks and spins.

mod flood;
mod frames;
mod perft;
mod room;
#[cfg(test)]
mod tests;

pub(super) use self::frames::{Estimates, frames_to};
pub(crate) use self::perft::perft;
use self::room::{Room, Walled, resting};
use super::{Board, COLUMNS, Placement, Spin};
use crate::games::tetris::Piece;
use crate::games::tetris::srs::{Orientation, SPAWN};
use crate::masks::indices;

/// Above a stack of this many rows, a piece can reach every column in every orientation.
const LOW_STACK: usize = 16;

/// Whatever takes in placements. Unlike a closure, it can be sure to be inlined.
pub(super) trait Listener {
    /// A placement `is_straight` if a drop from above would end there.
    fn push(&mut self, placement: Placement, is_straight: bool);
}

impl Listener for Vec<Placement> {
    #[inline(always)]
    fn push(&mut self, placement: Placement, _: bool) {
        self.push(placement);
    }
}

/// Gives `found` each placement of `piece`. Those of one orientation and column come together.
#[inline(always)]
pub(super) fn generate(board: &Board, piece: Piece, found: &mut impl Listener) {
    let (walled, outlines) = (Walled::new(board), piece.rotations());
    let mut room = Room::new(&walled, piece, outlines);
    let is_low = board.used_rows() >> LOW_STACK == 0;
    // Mostly the piece fits under nothing, and then it reaches all that it fits.
    let mut covered = 0;
    for column in room.fits.0[..outlines].iter().flat_map(|fits| &fits[..COLUMNS]) {
        let spots = resting(*column);
        covered |= spots & spots.wrapping_sub(1);
    }
    let flooded;
    let reached = if is_low && covered == 0 {
        &room.fits
    } else {
        room.fill_in(&walled, outlines..Room::orientations_of(piece));
        flooded = flood::reachable(&room, is_low);
        &flooded
    };

    for (turns, &orientation) in Orientation::ALL[..outlines].iter().enumerate() {
        for x in 0..COLUMNS as i32 {
            let spots = resting(room.fits[(turns, x)]);
            let mut plain = spots & reached[(turns, x)];
            let at =
                |y: usize, spin| Placement { piece, orientation, x: x as i8, y: y as i8, spin };
            if piece == Piece::T && plain & walled.corners(x as usize).enough() != 0 {
                let turned = room.turned(reached, turns, x);
                let [turned, mini, full] = walled.corners(x as usize).spins(turns, turned);
                for y in indices(plain & mini) {
                    found.push(at(y, Spin::Mini), false);
                }
                for y in indices(plain & full) {
                    found.push(at(y, Spin::Full), false);
                }
                let spawned = if (turns, x) == (0, SPAWN.0) { room.spawn() } else { 0 };
                let fallen = reached[(turns, x)] >> 1;
                plain &= turned | spawned | fallen | room.shifted(reached, turns, x);
            }
            for y in indices(plain) {
                found.push(at(y, Spin::None), spots >> y == 1);
            }
        }
    }
}

/// All of them, for a caller that is in no hurry.
pub(super) fn list(board: &Board, piece: Piece) -> Vec<Placement> {
    let mut placements = Vec::new();
    generate(board, piece, &mut placements);
    placements
}

/// Whether the piece has room to appear.
pub(super) fn can_spawn(board: &Board, piece: Piece) -> bool {
    Room::new(&Walled::new(board), piece, 1).spawn() != 0
}

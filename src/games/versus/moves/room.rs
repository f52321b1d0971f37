//! Where a piece fits on a board, and how it moves between those positions.

use std::ops::Index;

use crate::games::tetris::Piece;
use crate::games::tetris::kernel::each;
use crate::games::tetris::srs::{self, Orientation, SPAWN};
use crate::games::versus::placement::Shape;
use crate::games::versus::{Board, COLUMNS, ROWS};

/// Some positions of a piece's centre: for each orientation and x, a bit for each y.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Positions(pub(super) [[u64; 16]; 4]);

/// An orientation may be any number of turns, and an x up to four beyond a wall, where none are.
impl Index<(usize, i32)> for Positions {
    type Output = u64;

    #[inline(always)]
    fn index(&self, (turns, x): (usize, i32)) -> &u64 {
        &self.0[turns % 4][x as usize % 16]
    }
}

/// Moves each bit `up`, or down if that is negative. One that falls off lands above every board.
#[inline(always)]
pub(super) fn lifted(bits: u64, up: i32) -> u64 {
    bits.rotate_left(up as u32)
}

/// A board with two columns of wall on each side and two rows of floor, as far as a piece reaches.
pub(super) struct Walled([u64; COLUMNS + 4]);

impl Walled {
    #[inline(always)]
    pub(super) fn new(board: &Board) -> Self {
        let mut columns = [u64::MAX; COLUMNS + 4];
        for (walled, column) in columns[2..].iter_mut().zip(board.columns) {
            *walled = column << 2 | 0b11 | u64::MAX << (ROWS + 2);
        }
        Self(columns)
    }

    /// The y of each centre in column `x` for which the cell at this offset is filled.
    #[inline(always)]
    fn filled(&self, x: usize, (right, up): (i32, i32)) -> u64 {
        self.0[(x as i32 + right + 2) as usize] >> (up + 2)
    }

    /// The y at which a shape fits, for each x.
    #[inline(always)]
    pub(super) fn fits(&self, shape: &Shape) -> [u64; 16] {
        let mut fits = [0; 16];
        fits[..COLUMNS].fill((1 << (ROWS as i32 - shape.top)) - 1);
        for (right, up) in shape.cells {
            let columns = &self.0[(right + 2) as usize..][..COLUMNS];
            for (fits, column) in fits.iter_mut().zip(columns) {
                *fits &= !(column >> (up + 2));
            }
        }
        fits
    }

    /// The y at which a T in column `x` has its corners filled, clockwise from the top left.
    #[inline(always)]
    pub(super) fn corners(&self, x: usize) -> Corners {
        Corners([(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|corner| self.filled(x, corner)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Corners([u64; 4]);

impl Corners {
    /// Where three or four are filled, so that a turn is a spin.
    #[inline(always)]
    pub(super) fn enough(self) -> u64 {
        let [a, b, c, d] = self.0;
        a & b & (c | d) | c & d & (a | b)
    }

    /// The positions that these turns reach with no spin, with a mini and with a full one.
    #[inline(always)]
    pub(super) fn spins(self, turns: usize, Turned { early, fifth }: Turned) -> [u64; 3] {
        let (enough, front) = (self.enough(), self.0[turns] & self.0[(turns + 1) % 4]);
        [(early | fifth) & !enough, early & enough & !front, (early & front | fifth) & enough]
    }
}

/// Where turns end, by the first four displacements and by the fifth.
#[derive(Clone, Copy)]
pub(super) struct Turned {
    pub(super) early: u64,
    pub(super) fifth: u64,
}

/// The positions in which a piece fits.
pub(super) struct Room {
    pub(super) piece: Piece,
    pub(super) fits: Positions,
}

impl Room {
    /// Only the first `orientations` are filled in.
    #[inline(always)]
    pub(super) fn new(walled: &Walled, piece: Piece, orientations: usize) -> Self {
        let mut room = Self { piece, fits: Positions::default() };
        room.fill_in(walled, 0..orientations);
        room
    }

    #[inline(always)]
    pub(super) fn fill_in(&mut self, walled: &Walled, orientations: std::ops::Range<usize>) {
        for turns in orientations {
            self.fits.0[turns] = walled.fits(Shape::of(self.piece, Orientation::ALL[turns]));
        }
    }

    /// How many orientations are worth telling apart on the way. Turning an O never moves it.
    pub(super) fn orientations_of(piece: Piece) -> usize {
        if piece == Piece::O { 1 } else { 4 }
    }

    /// The y at which the piece appears, facing north in [`SPAWN`]'s column, unless it is blocked.
    #[inline(always)]
    pub(super) fn spawn(&self) -> u64 {
        let free = self.fits[(0, SPAWN.0)] & 0b11 << SPAWN.1;
        free & free.wrapping_neg()
    }

    /// Where one shift `from` those positions ends, in this orientation and column.
    #[inline(always)]
    pub(super) fn shifted(&self, from: &Positions, turns: usize, x: i32) -> u64 {
        (from[(turns, x - 1)] | from[(turns, x + 1)]) & self.fits[(turns, x)]
    }

    /// Likewise for one turn, either way.
    pub(super) fn turned(&self, from: &Positions, turns: usize, x: i32) -> Turned {
        // Each arm has its kicks as constants, which makes it three times as quick.
        match (self.piece, turns % 4) {
            (Piece::I, 0) => self.kicked(Piece::I, from, 0, x),
            (Piece::I, 1) => self.kicked(Piece::I, from, 1, x),
            (Piece::I, 2) => self.kicked(Piece::I, from, 2, x),
            (Piece::I, _) => self.kicked(Piece::I, from, 3, x),
            (_, 0) => self.kicked(Piece::T, from, 0, x),
            (_, 1) => self.kicked(Piece::T, from, 1, x),
            (_, 2) => self.kicked(Piece::T, from, 2, x),
            (_, _) => self.kicked(Piece::T, from, 3, x),
        }
    }

    /// [`Self::turned`], with the kicks of a piece `like` this one.
    #[inline(always)]
    fn kicked(&self, like: Piece, from: &Positions, turns: usize, x: i32) -> Turned {
        let clockwise = srs::kicks(like, Orientation::ALL[(turns + 3) % 4]);
        let first = self.kicked_one_way(&from.0[(turns + 3) % 4], (clockwise, 1), turns, x);
        let undone = srs::kicks(like, Orientation::ALL[turns]);
        let second = self.kicked_one_way(&from.0[(turns + 1) % 4], (undone, -1), turns, x);
        Turned { early: first.early | second.early, fifth: first.fifth | second.fifth }
    }

    #[inline(always)]
    fn kicked_one_way(
        &self,
        from: &[u64; 16],
        (kicks, sign): (&[(i32, i32); 5], i32),
        turns: usize,
        x: i32,
    ) -> Turned {
        let [a, b, c, d, fifth] = each!(index in 0..5 => {
            let (right, up) = kicks[index];
            let start = x - sign * right;
            let mut trying = from[start as usize % 16];
            for &(right, up) in &kicks[..index] {
                trying &= !lifted(self.fits[(turns, start + sign * right)], -sign * up);
            }
            lifted(trying, sign * up) & self.fits[(turns, x)]
        });
        Turned { early: a | b | c | d, fifth }
    }
}

/// Those positions, and all that they can drop to within `fits`.
#[inline(always)]
pub(super) fn dropped(mut positions: u64, fits: u64) -> u64 {
    let mut reached = 0;
    while positions != 0 {
        // From the highest down to just above the first row that is blocked.
        let up_to_highest = u64::MAX >> positions.leading_zeros();
        let up_to_blocked = u64::MAX.unbounded_shr((up_to_highest & !fits).leading_zeros());
        reached |= up_to_highest & !up_to_blocked;
        positions &= up_to_blocked >> 1;
    }
    reached
}

/// The positions within `fits` from which a piece cannot drop.
#[inline(always)]
pub(super) fn resting(fits: u64) -> u64 {
    fits & !(fits << 1)
}

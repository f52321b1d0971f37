//! What the path to a placement costs.
//!
//! A shift or a turn is one step. A row dropped is one too, but only if a shift or a turn follows.
//! Each position keeps one path: that with the fewest steps paid, and then the fewest still owed.

use std::sync::LazyLock;

use super::room::{Positions, Room, Walled, dropped, lifted, resting};
use crate::games::tetris::Piece;
use crate::games::tetris::srs::{Orientation, SPAWN};
use crate::games::versus::placement::Shape;
use crate::games::versus::{Board, COLUMNS, Placement, Spin};

const FRAMES_PER_STEP: u32 = 2;

/// The frames that a placement's path takes, if it is a legal one.
pub(in crate::games::versus) fn frames_to(board: &Board, placement: Placement) -> Option<u32> {
    let mut paths = Paths::new(board, placement.piece);
    let here = (placement.orientation as usize, placement.x.into());
    if resting(paths.room.fits[here]) >> placement.y & 1 == 0 {
        return None;
    }
    let mut steps = 0;
    while !paths.has_reached(placement) {
        if !paths.step() {
            return None;
        }
        steps += 1;
    }
    Some(FRAMES_PER_STEP * steps)
}

/// All paths from the spawn at once, a step at a time.
struct Paths {
    walled: Walled,
    room: Room,
    /// For each spin, the positions whose paths have paid no more than the steps so far.
    reached: [Positions; 3],
    /// The positions whose paths, with the rows that they owe, come to just the steps so far.
    front: Positions,
    /// Those with no spin that have been on the front, and those that may drop onto it next.
    passed: Positions,
    falling: Positions,
}

impl Paths {
    fn new(board: &Board, piece: Piece) -> Self {
        let walled = Walled::new(board);
        let room = Room::new(&walled, piece, Room::orientations_of(piece));
        let none = Positions::default();
        let mut paths =
            Self { walled, room, reached: [none; 3], front: none, passed: none, falling: none };
        paths.arrive(0, SPAWN.0 as usize, [paths.room.spawn(), 0, 0]);
        paths
    }

    /// Says whether any path goes on.
    fn step(&mut self) -> bool {
        let from = self.front;
        for turns in 0..Room::orientations_of(self.room.piece) {
            for x in 0..COLUMNS {
                let turned = self.room.turned(&from, turns, x as i32);
                let mut arrivals = match self.room.piece {
                    Piece::T => self.walled.corners(x).spins(turns, turned),
                    _ => [turned.early | turned.fifth, 0, 0],
                };
                arrivals[0] |= self.room.shifted(&from, turns, x as i32);
                self.arrive(turns, x, arrivals);
            }
        }
        self.front != Positions::default()
    }

    /// Takes in one column's `arrivals` by a shift or a turn, for each spin.
    fn arrive(&mut self, turns: usize, x: usize, arrivals: [u64; 3]) {
        let fits = self.room.fits.0[turns][x];
        let [plain, mini, full] = Spin::ALL
            .map(|spin| arrivals[spin as usize] & !self.reached[spin as usize].0[turns][x]);
        let under_spins = (mini | full) >> 1 & fits & !self.reached[0].0[turns][x];
        self.reached[0].0[turns][x] |= dropped(plain | under_spins, fits);
        self.reached[1].0[turns][x] |= mini;
        self.reached[2].0[turns][x] |= full;

        let front = plain | self.falling.0[turns][x] & !self.passed.0[turns][x];
        self.passed.0[turns][x] |= front;
        self.falling.0[turns][x] = front >> 1 & fits | under_spins;
        self.front.0[turns][x] = front | mini | full;
    }

    /// Whether some orientation with the placement's cells has been reached, with its spin.
    fn has_reached(&self, placement: Placement) -> bool {
        Orientation::ALL.into_iter().any(|orientation| {
            let (first, (right, up)) = Shape::of(placement.piece, orientation).first_alike;
            let column = (orientation as usize, i32::from(placement.x) - right);
            let reached = lifted(self.reached[placement.spin as usize][column], up);
            first == placement.orientation && reached >> placement.y & 1 == 1
        })
    }
}

/// A quick guess at a path's frames, for the search.
pub(in crate::games::versus) struct Estimates {
    /// Those of a straight drop on the empty board, by piece, orientation and x.
    straight: [[[u8; 16]; 4]; 7],
}

impl Estimates {
    pub(in crate::games::versus) fn get() -> &'static Self {
        static ESTIMATES: LazyLock<Estimates> = LazyLock::new(|| {
            let (mut straight, empty) = ([[[0; 16]; 4]; 7], Board::default());
            for placement in Piece::ALL.into_iter().flat_map(|piece| super::list(&empty, piece)) {
                let Placement { piece, orientation, x, .. } = placement;
                let frames = frames_to(&empty, placement).unwrap_or(0);
                straight[piece as usize][orientation as usize][x as usize] = frames as u8;
            }
            Estimates { straight }
        });
        &ESTIMATES
    }

    /// Any other path is taken to pay for the whole drop, and for one more step.
    #[inline(always)]
    pub(in crate::games::versus) fn of(&self, placement: Placement, is_straight: bool) -> u32 {
        let Placement { piece, orientation, x, y, .. } = placement;
        let steps = if is_straight { 0 } else { (SPAWN.1 - i32::from(y)).max(0) as u32 + 1 };
        let straight = self.straight[piece as usize][orientation as usize][x as usize % 16];
        u32::from(straight) + FRAMES_PER_STEP * steps
    }
}

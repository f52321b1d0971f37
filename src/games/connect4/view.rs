//! The work on a position that the features share.

use super::bits::{self, ALL, Cells, EVEN_ROWS, ODD_ROWS, count};
use super::board::{Board, Column};
use super::lines::{self, Lines};
use super::zugzwang;

pub(super) struct Side {
    pub(super) seat: usize,
    pub(super) discs: Cells,
    /// The windows with one, two and three discs.
    pub(super) windows: [Lines; 3],
    pub(super) threats: Cells,
    /// Threats that cannot be blocked yet, and have no opposing threat right under them.
    pub(super) lasting: Cells,
}

impl Side {
    #[inline(always)]
    fn new(seat: usize, discs: Cells, free: Cells) -> Self {
        let (windows, threats) = (lines::windows(discs, free), bits::completions(discs) & free);
        Self { seat, discs, windows, threats, lasting: 0 }
    }

    /// The rows that fall to it as the board fills.
    pub(super) fn rows(&self) -> Cells {
        ODD_ROWS << self.seat
    }
}

pub(super) struct View {
    board: Board,
    free: Cells,
    pub(super) playable: Cells,
    pub(super) own: Side,
    pub(super) opponent: Side,
}

/// All that is over any of `cells`.
fn above(cells: Cells) -> Cells {
    bits::and_above(cells) << 1 & ALL
}

impl View {
    /// A game in progress, as the player in `seat` sees it.
    #[inline(always)]
    pub(super) fn new(board: Board, seat: usize) -> Self {
        let (free, playable) = (ALL & !board.filled(), bits::playable(board.filled()));
        let own_discs = if seat == board.seat() { board.mover } else { board.waiting };
        let mut own = Side::new(seat, own_discs, free);
        let mut opponent = Side::new(1 - seat, board.filled() ^ own_discs, free);
        own.lasting = own.threats & !playable & !(opponent.threats << 1);
        opponent.lasting = opponent.threats & !playable & !(own.threats << 1);
        Self { board, free, playable, own, opponent }
    }

    pub(super) fn discs(&self) -> i32 {
        self.board.discs as i32
    }

    #[inline(always)]
    pub(super) fn lead(&self, measure: impl Fn(&Side) -> i32) -> i32 {
        measure(&self.own) - measure(&self.opponent)
    }

    /// What `measure` gives the player to move, from that side and the waiting one.
    #[inline(always)]
    pub(super) fn of_mover(&self, measure: impl Fn(&Side, &Side) -> i32) -> i32 {
        let (mover, sign) = self.side(self.board.seat());
        sign * measure(mover, self.other(mover))
    }

    /// The side in `seat`, and the sign of what it has.
    fn side(&self, seat: usize) -> (&Side, i32) {
        if seat == self.own.seat { (&self.own, 1) } else { (&self.opponent, -1) }
    }

    fn other(&self, side: &Side) -> &Side {
        self.side(1 - side.seat).0
    }

    /// The free cells that neither the next move nor its answer can reach.
    pub(super) fn high(&self) -> Cells {
        self.free & !self.playable & !(self.playable << 1)
    }

    /// The free cells that `side` may still get. Play in a column ends at a threat of both players,
    /// or at a lasting one in the rows that fall to the other.
    fn unburied(&self, side: &Side) -> Cells {
        let other = self.other(side);
        self.free & !above(other.lasting & other.rows() | other.threats & side.threats)
    }

    pub(super) fn lasting_threats(&self, seat: usize, rows: Cells) -> i32 {
        let (side, sign) = self.side(seat);
        sign * count(side.lasting & rows)
    }

    /// The windows with this many `discs` whose free cells are all among `cells`.
    pub(super) fn windows_within(&self, side: &Side, discs: usize, cells: Cells) -> i32 {
        lines::count(side.windows[discs - 1] & lines::within(side.discs | cells & self.free))
    }

    pub(super) fn buried_windows(&self, side: &Side, discs: usize) -> i32 {
        lines::count(side.windows[discs - 1])
            - self.windows_within(side, discs, self.unburied(side))
    }

    pub(super) fn has_parity_line(&self, side: &Side) -> bool {
        bits::has_four(side.discs | side.rows() & self.free)
    }

    /// The moves that make a new threat in one of `cells`, and do not lose at once.
    pub(super) fn moves_that_threaten(&self, side: &Side, cells: Cells) -> i32 {
        let targets = cells & self.unburied(side) & !side.threats;
        let safe = self.playable & !(self.other(side).threats >> 1);
        let threatens = |&cell: &Cells| bits::completions(side.discs | cell) & targets & !cell != 0;
        let moves = Column::all().map(|column| safe & column.cells()).filter(|&cell| cell != 0);
        moves.filter(threatens).count() as i32
    }

    /// Who wins if no new threat is made, by the rules of thumb for odd and even threats.
    pub(super) fn threat_count(&self) -> i32 {
        let [starter, second] = [0, 1].map(|seat| {
            let side = self.side(seat).0;
            side.lasting & self.unburied(side) & !above(side.lasting & side.rows())
        });
        let shared = count(starter & second & ODD_ROWS);
        let starter_alone = count(starter & ODD_ROWS) - shared;
        let second_alone = count(second & ODD_ROWS) - shared;
        let has_even = second & EVEN_ROWS != 0;
        let for_starter = match second_alone - starter_alone {
            ..0 => 1,
            0 if shared % 2 == 1 => 1,
            0 => -i32::from(shared > 0 || has_even && starter_alone == 0),
            1 => -i32::from(shared > 0 || has_even),
            2.. => -1,
        };
        self.side(0).1 * for_starter
    }

    pub(super) fn quick_win(&self) -> i32 {
        self.of_mover(|mover, waiting| {
            let blocks = waiting.threats & self.playable;
            if mover.threats & self.playable != 0 {
                1
            } else {
                -i32::from(bits::has_several(blocks) || blocks << 1 & waiting.threats != 0)
            }
        })
    }

    pub(super) fn zugzwang(&self) -> i32 {
        self.of_mover(|mover, waiting| {
            -i32::from(zugzwang::ceiling(&self.board, mover.threats, waiting.threats) < 0)
        })
    }
}

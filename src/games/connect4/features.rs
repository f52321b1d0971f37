//! What the heuristic sees in a position.
//!
//! "Own" is the player who is searching, whoever is to move. A window is a line of four cells
//! with discs of one player only. A threat is a free cell that would win. Features that name
//! neither side count 1 for the searching player and −1 for the opponent.

use super::bits::{self, ACROSS, ALL, Cells, EVEN_ROWS, FALLING, ODD_ROWS, RISING, UP};
use super::board::Board;
use super::zugzwang;

pub(super) struct Feature {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) value: fn(&View) -> i32,
}

pub(super) const FEATURES: [Feature; 17] = [
    Feature {
        name: "own_ones",
        meaning: "windows with one own disc and three free cells",
        value: |view| view.own.windows[0].count_ones() as i32,
    },
    Feature {
        name: "own_twos",
        meaning: "windows with two own discs and two free cells",
        value: |view| view.own.windows[1].count_ones() as i32,
    },
    Feature {
        name: "own_threes",
        meaning: "windows with three own discs and a free cell",
        value: |view| view.own.windows[2].count_ones() as i32,
    },
    Feature {
        name: "opponent_ones",
        meaning: "windows with one opposing disc and three free cells",
        value: |view| view.opponent.windows[0].count_ones() as i32,
    },
    Feature {
        name: "opponent_twos",
        meaning: "windows with two opposing discs and two free cells",
        value: |view| view.opponent.windows[1].count_ones() as i32,
    },
    Feature {
        name: "opponent_threes",
        meaning: "windows with three opposing discs and a free cell",
        value: |view| view.opponent.windows[2].count_ones() as i32,
    },
    Feature {
        name: "own_centre",
        meaning: "own discs in the centre column",
        value: |view| count(view.own.discs & bits::column(3)),
    },
    Feature {
        name: "opponent_centre",
        meaning: "opposing discs in the centre column",
        value: |view| count(view.opponent.discs & bits::column(3)),
    },
    Feature {
        name: "starter_odd_threats",
        meaning: "the starter's lasting threats in rows 3 and 5",
        value: |view| view.lasting_threats(0, ODD_ROWS),
    },
    Feature {
        name: "starter_even_threats",
        meaning: "the starter's lasting threats in rows 2, 4 and 6",
        value: |view| view.lasting_threats(0, EVEN_ROWS),
    },
    Feature {
        name: "second_odd_threats",
        meaning: "the second player's lasting threats in rows 3 and 5",
        value: |view| view.lasting_threats(1, ODD_ROWS),
    },
    Feature {
        name: "second_even_threats",
        meaning: "the second player's lasting threats in rows 2, 4 and 6",
        value: |view| view.lasting_threats(1, EVEN_ROWS),
    },
    Feature {
        name: "stacked_threats",
        meaning: "having one lasting threat right above another",
        value: |view| view.lead(|side| (side.lasting & side.lasting << 1 != 0).into()),
    },
    Feature {
        name: "parity_discs",
        meaning: "discs in the rows that fall to their owner: odd for the starter, else even",
        value: |view| view.lead(|side| count(side.discs & side.rows())),
    },
    Feature {
        name: "parity_twos",
        meaning: "windows of two whose free cells are both in the rows that fall to their owner",
        value: |view| view.lead(|side| view.parity_twos(side)),
    },
    Feature {
        name: "quick_win",
        meaning: "a threat that can be played now, or that cannot be stopped",
        value: View::quick_win,
    },
    Feature {
        name: "zugzwang",
        meaning: "a sure win by answering on top of every move",
        value: View::zugzwang,
    },
];

fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

/// A set of the 69 lines of four.
type Lines = u128;

/// Moves a set of starting cells for each direction into one word. The diagonals start in
/// different rows, so they can share bits.
const fn pack(up: Cells, across: Cells, rising: Cells, falling: Cells) -> Lines {
    const fn starts(cells: Cells, step: u32) -> Cells {
        cells & bits::starts_of_fours(ALL, step)
    }
    let slanted = starts(rising, RISING) | starts(falling, FALLING);
    (starts(up, UP) as Lines) << 64 | (starts(across, ACROSS) << 28 | slanted) as Lines
}

/// For each of a line's four places, the lines that have one of `cells` there.
#[inline(always)]
fn places(cells: Cells) -> [Lines; 4] {
    let place = |nth: u32| {
        let back = |step: u32| cells >> (nth * step);
        pack(back(UP), back(ACROSS), back(RISING), back(FALLING))
    };
    [place(0), place(1), place(2), place(3)]
}

#[inline(always)]
fn lines_within(cells: Cells) -> Lines {
    let starts = |step| bits::starts_of_fours(cells, step);
    pack(starts(UP), starts(ACROSS), starts(RISING), starts(FALLING))
}

struct Side {
    seat: usize,
    discs: Cells,
    /// The windows with one, two and three discs.
    windows: [Lines; 3],
    threats: Cells,
    /// Threats that cannot be blocked yet, and have no opposing threat right under them.
    lasting: Cells,
}

impl Side {
    #[inline(always)]
    fn new(seat: usize, discs: Cells, free: Cells) -> Self {
        let ([a, b, c, d], open) = (places(discs), lines_within(discs | free));
        // Adds the four places of every line at once, in binary.
        let units = (a ^ b ^ c ^ d) & open;
        let twos = ((a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d))) & open;
        let windows = [units & !twos, twos & !units, units & twos];
        Self { seat, discs, windows, threats: bits::completions(discs) & free, lasting: 0 }
    }

    fn rows(&self) -> Cells {
        ODD_ROWS << self.seat
    }
}

/// The work that the features share.
pub(super) struct View {
    board: Board,
    playable: Cells,
    own: Side,
    opponent: Side,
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
        Self { board, playable, own, opponent }
    }

    #[inline(always)]
    fn lead(&self, measure: impl Fn(&Side) -> i32) -> i32 {
        measure(&self.own) - measure(&self.opponent)
    }

    /// The side in `seat`, and the sign of what it has.
    fn side(&self, seat: usize) -> (&Side, i32) {
        if seat == self.own.seat { (&self.own, 1) } else { (&self.opponent, -1) }
    }

    fn lasting_threats(&self, seat: usize, rows: Cells) -> i32 {
        let (side, sign) = self.side(seat);
        sign * count(side.lasting & rows)
    }

    fn parity_twos(&self, side: &Side) -> i32 {
        let coming = side.rows() & !self.board.filled();
        (side.windows[1] & lines_within(side.discs | coming)).count_ones() as i32
    }

    fn quick_win(&self) -> i32 {
        let (mover, sign) = self.side(self.board.seat());
        let (waiting, _) = self.side(1 - self.board.seat());
        let blocks = waiting.threats & self.playable;
        if mover.threats & self.playable != 0 {
            sign
        } else if bits::has_several(blocks) || blocks << 1 & waiting.threats != 0 {
            -sign
        } else {
            0
        }
    }

    fn zugzwang(&self) -> i32 {
        let (mover, sign) = self.side(self.board.seat());
        let (waiting, _) = self.side(1 - self.board.seat());
        if zugzwang::ceiling(&self.board, mover.threats, waiting.threats) < 0 { -sign } else { 0 }
    }
}

//! What the waiting player can make sure of just by answering on top of every move.
//!
//! These are the claimeven, baseinverse and odd-threat rules of Victor Allis's thesis (1988).

use super::bits::{self, ALL, Cells, EVEN_ROWS, ODD_ROWS, TOP_ROW};
use super::board::{Board, CELLS};

/// The ceiling when the rules prove nothing.
const OPEN: i64 = CELLS as i64;

/// The best [score](super::solver) that the player to move can still hope for, given the free
/// cells that would win for each side. It has no branches, so it runs on all columns at once.
#[inline(always)]
pub(super) fn ceiling(board: &Board, mover_threats: Cells, waiting_threats: Cells) -> i64 {
    let (free, playable) = (ALL & !board.filled(), bits::playable(board.filled()));
    let threats = waiting_threats & !playable;

    // Answering on top gains the even rows, and works while the cells in play pair off. With the
    // second player to move they do not, unless an odd threat takes some out of play.
    let mut answers = EVEN_ROWS;
    let mut pairs_off = true;
    if board.seat() == 1 {
        let odd = threats & ODD_ROWS & !bits::and_above((threats | mover_threats) & EVEN_ROWS);
        let top = bits::and_above(bits::first(odd)) & TOP_ROW;
        answers ^= (top << 1) - (top >> 5);
        pairs_off = odd != 0;
    }

    let out_of_reach = bits::and_above(threats & answers);
    let reached = board.mover | free & !answers & !out_of_reach;
    // Answers that are playable now have no move under them. They pair off with each other, so
    // the mover gets only one of the first two.
    let loose = playable & answers;
    let first = bits::first(loose);
    let second = bits::first(loose ^ first);
    let may_win =
        bits::has_four(reached | loose ^ first) | bits::has_four(reached | loose ^ second);

    // The mover can put off a threat until only the cells right under threats are left.
    let spared = i64::from(out_of_reach.count_ones() + (out_of_reach & TOP_ROW).count_ones());
    let loses_in_the_end = bits::has_four(ALL & !(reached | loose));
    if may_win | !pairs_off { OPEN } else { -(spared >> 1).max(loses_in_the_end.into()) }
}

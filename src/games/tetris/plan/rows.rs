//! The most that a few pieces can score, from what each row still needs.

use crate::games::tetris::{Board, Piece, Rules, points_for};
use crate::masks::indices;

/// The longest list that this bounds. Further out, the rows of today matter little.
pub(super) const HORIZON: usize = 24;
const MOST_LINES: usize = Rules::MOST_ROWS + HORIZON;

/// What it takes to clear one row.
#[derive(Clone, Copy, Default)]
struct Need {
    gaps: usize,
    /// This row, the rows with a block above one of its gaps, the rows above theirs, and so on.
    rows: u32,
    /// The gaps in all of those.
    cells: usize,
    /// A gap is filled only after the rows above it have gone, so a chain of them takes moves.
    moves: usize,
}

/// A true bound on the points of up to [`HORIZON`] pieces, on a board with no full row.
pub(super) fn bound(board: &Board, pieces: &[Piece]) -> u32 {
    bound_with_spare(board, pieces, 0)
}

/// The same, where `spare` more cells may already lie in any rows that are yet to clear.
pub(super) fn bound_with_spare(board: &Board, pieces: &[Piece], spare: usize) -> u32 {
    let most_lines = most_lines_by_move(board, pieces.len(), spare);
    // The best score with exactly each number of lines cleared so far.
    let (mut best, mut reached) = ([0; MOST_LINES + 1], 0);
    for (piece, &allowed) in pieces.iter().zip(&most_lines[1..]) {
        let further = allowed.min(reached + piece.most_lines());
        for total in (1..=further).rev() {
            let clears = total.saturating_sub(reached).max(1)..=piece.most_lines().min(total);
            best[total] =
                clears.map(|n| best[total - n] + points_for(n)).fold(best[total], u32::max);
        }
        reached = further;
    }
    best[..=reached].iter().copied().fold(0, u32::max)
}

/// The most rows that can have cleared after each number of moves.
fn most_lines_by_move(board: &Board, moves: usize, spare: usize) -> [usize; HORIZON + 1] {
    let mut needs = [Need::default(); Rules::MOST_ROWS];
    // The rows within reach that are above the current one, by their number of gaps.
    let (mut by_gaps, mut within_reach) = ([0u32; 11], 0u32);
    let mut most = [0; HORIZON + 1];
    for row in (0..board.height()).rev() {
        let (mut gaps, mut lids) = (0, 0);
        for column in board.columns {
            let is_gap = !column >> row & 1;
            gaps += is_gap as usize;
            lids |= column & is_gap.wrapping_neg();
        }
        lids = lids >> row << row;
        if lids & !within_reach != 0 {
            continue;
        }
        let mut need = Need { gaps, rows: 1 << row, cells: gaps, moves: 1 };
        for lid in indices(lids.into()) {
            (need.rows, need.moves) =
                (need.rows | needs[lid].rows, need.moves.max(needs[lid].moves + 1));
        }
        need.cells +=
            indices((need.rows ^ 1 << row).into()).map(|lid| needs[lid].gaps).sum::<usize>();
        if need.cells > 4 * moves + spare || need.moves > moves {
            continue;
        }

        // The cheapest sets whose lowest row this is: its own needs, then the fullest rows above.
        let (mut cells, mut lines) = (need.cells, need.rows.count_ones() as usize);
        let others = (1..=10)
            .flat_map(|gaps| indices((by_gaps[gaps] & !need.rows).into()).map(move |_| gaps));
        for gaps in others.chain(std::iter::repeat(10)) {
            let earliest = cells.saturating_sub(spare).div_ceil(4).max(need.moves);
            if earliest > moves {
                break;
            }
            most[earliest] = most[earliest].max(lines);
            (cells, lines) = (cells + gaps, lines + 1);
        }
        needs[row] = need;
        by_gaps[gaps] |= 1 << row;
        within_reach |= 1 << row;
    }
    for count in 1..=moves {
        most[count] = most[count].max(most[count - 1]).max((4 * count + spare) / 10);
    }
    most
}

//! The most that the rest of a list can score, from the number of cells on the board alone.

use crate::games::tetris::{Board, Piece, Rules, points_for};

/// The best score of an easier game, in which any ten cells make a row.
///
/// Each piece adds four cells and may clear up to its own most lines, and the board can hold only
/// so much. This knows when the I pieces come, so it sees a drought that must cost points, and
/// when the list will end too soon for a four-line clear. It is a true bound, found for every
/// depth and count of cells in one pass backwards.
pub(super) struct Ceiling {
    /// For each depth, the highest of its scores, in hundreds.
    highest: Vec<u32>,
    /// For each depth and each ten cells, how far its score is below that.
    shortfalls: Vec<u8>,
    stride: usize,
}

/// The shortfall of a board that is too full to last.
const DOOMED: u8 = u8::MAX;

impl Ceiling {
    pub(super) fn new(board: &Board, pieces: &[Piece], rules: Rules) -> Self {
        let (stride, first_cells) = (rules.safe_rows + 2, board.cell_count());
        let shortfalls = vec![0; (pieces.len() + 1) * stride];
        let mut ceiling = Self { highest: vec![0; pieces.len() + 1], shortfalls, stride };
        let mut scores = vec![None; stride];
        for (depth, piece) in pieces.iter().enumerate().rev() {
            let full_rows = if depth == 0 { board.full_rows().count_ones() as usize } else { 0 };
            for (tens, score) in scores.iter_mut().enumerate() {
                let landed = 10 * tens + (first_cells + 4 * depth) % 10 + 4;
                // A row that stays has a gap in it.
                let fits = |&lines: &usize| landed - 10 * lines + 9 * lines <= 9 * rules.safe_rows;
                let after =
                    |lines| Some(points_for(lines) + ceiling.at(depth + 1, landed - 10 * lines)?);
                let most_lines = (piece.most_lines() + full_rows).min(landed / 10);
                *score =
                    (0..=most_lines).filter(fits).filter_map(after).max().map(|best| best / 100);
            }
            let highest = scores.iter().flatten().copied().max().unwrap_or(0);
            ceiling.highest[depth] = highest;
            for (shortfall, score) in ceiling.shortfalls[depth * stride..].iter_mut().zip(&scores) {
                *shortfall = score.map_or(DOOMED, |score| (highest - score).min(254) as u8);
            }
        }
        ceiling
    }

    /// The bound with `cells` on the board after `depth` pieces, unless the game must be lost.
    #[inline]
    pub(super) fn at(&self, depth: usize, cells: usize) -> Option<u32> {
        let shortfall = self.shortfalls[depth * self.stride + cells / 10];
        (shortfall != DOOMED).then(|| 100 * (self.highest[depth] - u32::from(shortfall)))
    }
}

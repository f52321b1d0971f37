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
/// Its score.
const LOST: i32 = i32::MIN;

impl Ceiling {
    pub(super) fn new(board: &Board, pieces: &[Piece], rules: Rules) -> Self {
        let (stride, first_cells) = (rules.safe_rows + 2, board.cell_count());
        let shortfalls = vec![0; (pieces.len() + 1) * stride];
        let mut ceiling = Self { highest: vec![0; pieces.len() + 1], shortfalls, stride };
        // For each ten cells, the score in hundreds, which is far below 0 if the game must be lost.
        let (mut later, mut scores) = (vec![0; stride], vec![LOST; stride]);
        for (depth, piece) in pieces.iter().enumerate().rev() {
            let full_rows = if depth == 0 { board.full_rows().count_ones() as usize } else { 0 };
            let landed = (first_cells + 4 * depth) % 10 + 4;
            let (carry, odd_cells) = (landed / 10, landed % 10);
            scores.fill(LOST);
            for lines in 0..=piece.most_lines() + full_rows {
                // A row that stays has a gap in it, which limits the tens that may be left.
                let Some(room) = (9 * rules.safe_rows).checked_sub(odd_cells + 9 * lines) else {
                    break;
                };
                let points = points_for(lines) as i32 / 100;
                // A board of `tens` is left with `tens + carry - lines`, so these two run in step.
                let before = scores.iter_mut().skip(lines.saturating_sub(carry));
                let after = later.iter().take(room / 10 + 1).skip(carry.saturating_sub(lines));
                for (score, later) in before.zip(after) {
                    *score = (*score).max(points + later);
                }
            }
            let highest = scores.iter().copied().fold(0, i32::max);
            ceiling.highest[depth] = highest as u32;
            let shortfalls = &mut ceiling.shortfalls[depth * stride..][..stride];
            for ((shortfall, &score), later) in shortfalls.iter_mut().zip(&scores).zip(&mut later) {
                *shortfall = if score < 0 { DOOMED } else { (highest - score).min(254) as u8 };
                *later = if score < 0 { LOST } else { highest - i32::from(*shortfall) };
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The easier game's best score, by trying every number of lines for each piece.
    fn plain(cells: usize, pieces: &[Piece], rules: Rules) -> Option<u32> {
        let Some((piece, rest)) = pieces.split_first() else { return Some(0) };
        let score = |lines: usize| {
            let left = (cells + 4).checked_sub(10 * lines)?;
            if left + 9 * lines > 9 * rules.safe_rows {
                return None;
            }
            Some(points_for(lines) + plain(left, rest, rules)?)
        };
        (0..=piece.most_lines()).filter_map(score).max()
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(200))]

        #[test]
        fn it_is_the_best_score_of_the_easier_game(
            pieces in prop::collection::vec(prop::sample::select(Piece::ALL.to_vec()), 1..7),
            first_cells in 0..10usize,
        ) {
            let (mut board, rules) = (Board::new(), Rules::COURSE);
            (0..first_cells).for_each(|column| board.fill(0, column));
            let ceiling = Ceiling::new(&board, &pieces, rules);
            for depth in 0..pieces.len() {
                for cells in ((first_cells + 4 * depth) % 10..=9 * rules.safe_rows).step_by(10) {
                    prop_assert_eq!(ceiling.at(depth, cells), plain(cells, &pieces[depth..], rules));
                }
            }
        }
    }
}

//! An easier game, whose moves are clears: any cells may fill a row, once the rows above its gaps
//! have gone. It bounds what the rest of a schedule can score.
//!
//! Rows are numbered as on the first board, so those that sink into it count too.

use rustc_hash::FxHashMap;

use super::schedule::gaps_in;
use crate::games::tetris::plan::instance::Instance;
use crate::games::tetris::plan::rows;
use crate::games::tetris::{Piece, Rules, points_for};
use crate::masks::indices;
use crate::search::{Meter, Stop};

const ROWS: usize = Rules::MOST_ROWS + 20;
/// Every score is a multiple of this.
pub(super) const STEP: u32 = 100;

/// A bit for each row.
pub(super) type RowSet = u64;

#[derive(Clone, Copy)]
pub(super) struct Clear {
    pub(super) rows: RowSet,
    pub(super) points: u32,
    /// A bit for each move whose piece could make it.
    pub(super) movers: u32,
    /// The fewest moves in all by its end.
    pub(super) moves: usize,
}

/// The most points to come are known to lie within these.
#[derive(Clone, Copy)]
struct Bounds {
    least: u32,
    most: u32,
}

pub(super) struct ClearGame {
    pub(super) gaps: [u16; ROWS],
    /// For each row, the rows with a block above one of its gaps.
    lids: [RowSet; ROWS],
    /// By the lines that a clear has and the rows that it spans, less one each.
    movers: [[u32; 4]; 4],
    /// By the rows that have gone and the moves made.
    known: FxHashMap<(RowSet, u8), Bounds>,
}

impl ClearGame {
    pub(super) fn new(instance: &Instance<'_>) -> Self {
        let gaps: [u16; ROWS] = std::array::from_fn(|row| gaps_in(&instance.start.board, row));
        let lids = std::array::from_fn(|row| {
            (row..ROWS).map(|above| u64::from(gaps[row] & !gaps[above] != 0) << above).sum()
        });
        let movers_of = |lines: usize, span: usize| {
            let is_able = |piece: &Piece| piece.most_lines() >= lines && piece.length() >= span;
            instance.pieces.iter().rev().fold(0, |all, piece| all << 1 | u32::from(is_able(piece)))
        };
        let movers = [1, 2, 3, 4].map(|lines| [1, 2, 3, 4].map(|span| movers_of(lines, span)));
        Self { gaps, lids, movers, known: FxHashMap::default() }
    }

    /// Whether `points` more can be scored, once the rows in `gone` have cleared in `moves` moves.
    pub(super) fn can_score(
        &mut self,
        instance: &Instance<'_>,
        (gone, moves): (RowSet, usize),
        points: u32,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if points == 0 {
            return Ok(true);
        }
        let key = (gone, moves as u8);
        let mut bounds = match self.known.get(&key) {
            Some(&bounds) => bounds,
            None => Bounds { least: 0, most: self.first_bound(instance, gone, moves) },
        };
        if bounds.least < points && points <= bounds.most {
            meter.expand()?;
            // The map doubles as it grows, and holds both copies for a moment.
            meter.hold(self.known.len(), 4 * self.known.len() * size_of_val(&(key, bounds)))?;
            for clear in self.clears(instance, gone, moves) {
                let rest = points.saturating_sub(clear.points);
                if self.can_score(instance, (gone | clear.rows, clear.moves), rest, meter)? {
                    bounds.least = points;
                    break;
                }
            }
            if bounds.least < points {
                bounds.most = points - STEP;
            }
        }
        self.known.insert(key, bounds);
        Ok(points <= bounds.least)
    }

    fn first_bound(&self, instance: &Instance<'_>, gone: RowSet, moves: usize) -> u32 {
        let mut board = instance.start.board;
        for (removed, row) in indices(gone).enumerate() {
            board.remove_row(row - removed);
        }
        let spare = 4 * moves - self.gaps_of(gone);
        rows::bound_with_spare(&board, &instance.pieces[moves..], spare)
    }

    fn gaps_of(&self, rows: RowSet) -> usize {
        indices(rows).map(|row| self.gaps[row].count_ones() as usize).sum()
    }

    /// The clears that could come next: sets of open rows that one of the pieces left could span.
    pub(super) fn clears(&self, instance: &Instance<'_>, gone: RowSet, moves: usize) -> Vec<Clear> {
        let (spent, height) = (self.gaps_of(gone), instance.start.board.height());
        let clear_of = |rows: RowSet, span: usize| {
            // Each empty row that stays below these needs a cell to hold them up.
            let support = (!(gone | rows) & ((1 << rows.ilog2()) - 1)) >> height;
            let cells = spent + self.gaps_of(rows) + support.count_ones() as usize;
            let lines = rows.count_ones() as usize;
            let (soonest, movers) =
                (moves.max(cells.div_ceil(4) - 1), self.movers[lines - 1][span - 1]);
            let wait =
                std::num::NonZero::new(movers.unbounded_shr(soonest as u32))?.trailing_zeros();
            Some(Clear {
                rows,
                points: points_for(lines),
                movers,
                moves: soonest + wait as usize + 1,
            })
        };
        let left: Vec<usize> = indices(!gone).take(instance.rules.safe_rows).collect();
        let is_open = |row: usize| self.lids[row] & !gone == 0;
        let mut clears = Vec::with_capacity(8 * left.len());
        for (place, &lowest) in left.iter().enumerate().filter(|&(_, &row)| is_open(row)) {
            let first = clears.len();
            clears.extend(clear_of(1 << lowest, 1));
            for (&row, span) in
                left[place + 1..].iter().zip(2..=4).filter(|&(&row, _)| is_open(row))
            {
                for index in first..clears.len() {
                    clears.extend(clear_of(clears[index].rows | 1 << row, span));
                }
            }
        }
        clears
    }
}

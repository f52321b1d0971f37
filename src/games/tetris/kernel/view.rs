//! A vector of placements, as the features see it.

use super::lanes::{Floats, Lanes, each};
use super::table::SLOTS;
use crate::games::tetris::reference::{Grid, Placed};
use crate::games::tetris::{Action, Board, Rules};

/// What a feature's vector form sees: a vector for each column, with a lane for each placement.
pub(crate) struct View<'a, V> {
    pub(crate) rules: Rules,
    /// For move features: the columns before the move, and the landed piece's cells in them.
    pub(crate) before: [V; 10],
    pub(crate) piece: [V; 10],
    /// The piece's lowest row, and the row above its highest.
    pub(crate) bottom: V,
    pub(crate) top: V,
    /// The rows that the piece leaves full.
    pub(crate) full: V,
    /// For board features: the columns once those rows have cleared, and their holes.
    pub(crate) columns: [V; 10],
    pub(crate) holes: [V; 10],
    /// For surface features.
    pub(crate) heights: [V; 10],
    /// Where the lanes come from, and the number there of the first.
    origin: (&'a dyn Origin, usize),
}

pub(crate) trait Origin {
    /// The board and the move in a lane, unless it is spare.
    fn of_lane(&self, lane: usize) -> Option<(Board, Action)>;
}

/// A piece that has landed in each lane.
pub(crate) struct Landed<V> {
    pub(crate) before: [V; 10],
    pub(crate) piece: [V; 10],
    /// Its lowest row, and the row above its highest.
    pub(crate) rows: [V; 2],
}

impl<'a, V: Lanes> View<'a, V> {
    #[inline(always)]
    pub(crate) fn new(rules: Rules, origin: (&'a dyn Origin, usize), landed: Landed<V>) -> Self {
        let Landed { before, piece, rows: [bottom, top] } = landed;
        let (columns, zeros) = (each!(j in 0..10 => before[j] | piece[j]), [V::splat(0); 10]);
        let full = V::all(columns);
        Self {
            rules,
            before,
            piece,
            bottom,
            top,
            full,
            columns,
            holes: zeros,
            heights: zeros,
            origin,
        }
    }

    /// A feature that has no vector form.
    #[inline(always)]
    #[cfg_attr(not(test), allow(dead_code, reason = "today every feature has a vector form"))]
    pub(in crate::games::tetris) fn lane_by_lane(&self, feature: fn(&Placed) -> i32) -> V::Floats {
        let ((origin, first), mut counts) = (self.origin, [0.0; SLOTS]);
        for (lane, count) in (first..).zip(&mut counts[..V::COUNT]) {
            let Some((board, action)) = origin.of_lane(lane) else { continue };
            let placed = Grid::new(&board, self.rules).place(action);
            *count = placed.map_or(0.0, |placed| feature(&placed) as f32);
        }
        V::Floats::load(&counts)
    }

    #[inline(always)]
    pub(crate) fn find_holes(&mut self) {
        self.holes = each!(j in 0..10 => self.columns[j].smeared_down() ^ self.columns[j]);
    }

    /// The holes must have been found.
    #[inline(always)]
    pub(crate) fn find_heights(&mut self) {
        self.heights = each!(j in 0..10 => (self.columns[j] | self.holes[j]).ones());
    }

    /// Takes each lane's full rows out, lowest first. A lane with none is left as it is, so one
    /// pass costs less than asking whether it is needed.
    #[inline(always)]
    pub(crate) fn clear_rows(&mut self) {
        let mut full = self.full;
        loop {
            let below = (full - V::splat(1)) & !full;
            self.columns =
                each!(j in 0..10 => (self.columns[j] & below) | (self.columns[j].shr(1) & !below));
            full = full.shr(1) & !below;
            if full.nonzero() == 0 {
                return;
            }
        }
    }
}

//! A position as one player's search sees it: in bits, and cropped to the cells that matter.

use super::kernel::{Bitboard, Cell, Distance, Layout, Query};
use super::{Direction, MAX_SIDE, Point, Position};

/// The smallest rectangle that holds both heads and every free cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crop {
    corner: Point,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Crop {
    pub(super) fn of(position: &Position) -> Self {
        let (mut corner, mut end) = (position.head(0), position.head(0));
        for Point { row, column } in position.free_points().chain([position.head(1)]) {
            corner = Point { row: corner.row.min(row), column: corner.column.min(column) };
            end = Point { row: end.row.max(row), column: end.column.max(column) };
        }
        Self { corner, rows: end.row - corner.row + 1, columns: end.column - corner.column + 1 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field<L: Layout> {
    pub(super) free: Bitboard<L>,
    /// The searching player's head, then the opponent's.
    pub(super) heads: [Cell; 2],
    corner: Point,
}

impl<L: Layout> Field<L> {
    pub(super) fn new(position: &Position, seat: usize, Crop { corner, .. }: Crop) -> Self {
        let cell = |point: Point| {
            (point.row - corner.row + 1) * L::STRIDE + point.column - corner.column + 1
        };
        let mut free = Bitboard::empty();
        position.free_points().for_each(|point| free.insert(cell(point)));
        Self { free, heads: [seat, 1 - seat].map(|seat| cell(position.head(seat))), corner }
    }

    /// Whether no cell is within reach of both players.
    pub(super) fn is_apart(&self) -> bool {
        Distance(self.heads).on(&self.free) == 0
    }

    /// The moves from `cell` to a free one, with where they lead.
    #[inline(always)]
    pub(super) fn exits(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let step = move |direction| (direction, L::step(cell, direction));
        Direction::ALL.into_iter().map(step).filter(|&(_, next)| self.free.contains(next))
    }

    /// A number for `cell` that is the same however the map is cropped.
    pub(super) fn place(&self, cell: Cell) -> usize {
        (self.corner.row + cell / L::STRIDE) * MAX_SIDE + self.corner.column + cell % L::STRIDE
    }
}

/// Evaluates `$body` with `$field` as the position's [`Field`], in the smallest layout that fits.
macro_rules! with_field {
    ($position:expr, $seat:expr, |$field:ident| $body:expr) => {
        with_field!($position, $seat, |$field| $body, (1, 16), (3, 24), (4, 32), (13, 52), (67, 129))
    };
    ($position:expr, $seat:expr, |$field:ident| $body:expr, $(($words:literal, $stride:literal)),*) => {{
        use $crate::games::tron::field::{Crop, Field};
        use $crate::games::tron::kernel::{Layout, Size};
        match Crop::of($position) {
            $(crop if Size::<$words, $stride>::holds(crop.rows, crop.columns) => {
                let $field = Field::<Size<$words, $stride>>::new($position, $seat, crop);
                $body
            })*
            _ => unreachable!("the last layout holds the largest map"),
        }
    }};
}
pub(super) use with_field;

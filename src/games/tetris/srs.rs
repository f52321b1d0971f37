//! Where a piece is, as the Super Rotation System says it.

use serde::{Deserialize, Serialize};

use crate::games::tetris::{Action, Board, Piece, Rules};

/// Where a piece's centre appears. It comes one row higher if that is taken.
pub(crate) const SPAWN: (i32, i32) = (4, 19);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Orientation {
    North,
    East,
    South,
    West,
}

impl Orientation {
    /// In clockwise order.
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A piece's cells as (x, y) from its centre.
pub(crate) const fn offsets(piece: Piece, orientation: Orientation) -> [(i32, i32); 4] {
    let mut cells = match piece {
        Piece::I => [(0, 0), (-1, 0), (1, 0), (2, 0)],
        Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
        Piece::T => [(0, 0), (-1, 0), (1, 0), (0, 1)],
        Piece::L => [(0, 0), (-1, 0), (1, 0), (1, 1)],
        Piece::J => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
        Piece::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
        Piece::Z => [(0, 0), (1, 0), (0, 1), (-1, 1)],
    };
    let mut step = 0;
    while step < 4 * orientation as usize {
        let (x, y) = cells[step % 4];
        cells[step % 4] = (y, -x);
        step += 1;
    }
    cells
}

/// The displacements of its centre that a piece tries in turn, when it turns clockwise `from` an
/// orientation. Turning back, it tries their opposites. An O has no need to turn.
pub(crate) const fn kicks(piece: Piece, from: Orientation) -> &'static [(i32, i32); 5] {
    const OF_I: &[[(i32, i32); 5]; 4] = &[
        [(1, 0), (-1, 0), (2, 0), (-1, -1), (2, 2)],
        [(0, -1), (-1, -1), (2, -1), (-1, 1), (2, -2)],
        [(-1, 0), (1, 0), (-2, 0), (1, 1), (-2, -2)],
        [(0, 1), (1, 1), (-2, 1), (1, -1), (-2, 2)],
    ];
    const OF_OTHERS: &[[(i32, i32); 5]; 4] = &[
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    match piece {
        Piece::I => &OF_I[from as usize],
        _ => &OF_OTHERS[from as usize],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Location {
    #[serde(rename = "type", serialize_with = "in_capitals")]
    pub(crate) piece: Piece,
    pub(crate) orientation: Orientation,
    /// Of its centre of rotation, from the bottom left.
    pub(crate) x: i32,
    pub(crate) y: i32,
}

fn in_capitals<S: serde::Serializer>(piece: &Piece, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(piece.letter().to_ascii_uppercase())
}

impl Location {
    /// Where `action` lands, in an orientation that can get there by turning, sliding and dropping.
    pub(super) fn of(action: Action, board: &Board, rules: Rules) -> Option<Self> {
        let row = board.clone().place(action, rules).row;
        Self::all_of(action, row).find(|location| location.is_reachable(board))
    }

    /// Each way to name the cells of `action` once its bottom is in this `row`, north first.
    pub(super) fn all_of(action: Action, row: usize) -> impl Iterator<Item = Self> {
        let mut wanted: Vec<_> =
            action.cells().map(|(r, c)| ((action.column() + c) as i32, (row + r) as i32)).collect();
        wanted.sort_unstable();
        let candidate = |orientation| {
            let origin = Self { piece: action.piece(), orientation, x: 0, y: 0 };
            let (x, y) = origin.cells()[0];
            Self { x: wanted[0].0 - x, y: wanted[0].1 - y, ..origin }
        };
        let all = Orientation::ALL.map(candidate);
        all.into_iter().filter(move |location| location.cells() == wanted[..])
    }

    /// Each as (x, y), in order.
    pub(crate) fn cells(self) -> [(i32, i32); 4] {
        let mut cells = offsets(self.piece, self.orientation)
            .map(|(x, y)| (self.x.saturating_add(x), self.y.saturating_add(y)));
        cells.sort_unstable();
        cells
    }

    fn is_free(self, board: &Board) -> bool {
        self.cells().iter().all(|&(x, y)| !board.is_filled(y as usize, x as usize))
    }

    fn is_reachable(self, board: &Board) -> bool {
        let spawned = Self { orientation: Orientation::North, x: SPAWN.0, y: SPAWN.1, ..self };
        let y = SPAWN.1 + i32::from(!spawned.is_free(board));
        let mut slide = self.x.min(SPAWN.0)..=self.x.max(SPAWN.0);
        self.y <= y
            && Self { y, ..spawned }.is_free(board)
            && slide.all(|x| Self { x, y, ..self }.is_free(board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centres_are_the_protocols() {
        let location = |piece, rotation, column| {
            let found = Location::of(
                Action::new(piece, rotation, column).unwrap(),
                &Board::new(),
                Rules::COURSE,
            )
            .unwrap();
            (found.orientation, found.x, found.y)
        };
        assert_eq!(location(Piece::I, 1, 0), (Orientation::North, 1, 0));
        assert_eq!(location(Piece::I, 0, 9), (Orientation::East, 9, 2));
        assert_eq!(location(Piece::O, 0, 8), (Orientation::North, 8, 0));
        assert_eq!(location(Piece::T, 2, 3), (Orientation::South, 4, 1));
        assert_eq!(location(Piece::J, 0, 0), (Orientation::West, 1, 1));
    }

    #[test]
    fn every_placement_has_a_location_unless_a_tower_is_in_the_way() {
        let mut board = Board::new();
        let count = |board: &Board, piece: Piece| {
            piece
                .actions()
                .iter()
                .filter_map(|&action| Location::of(action, board, Rules::COURSE))
                .count()
        };
        assert_eq!(Piece::ALL.map(|piece| count(&board, piece)), [17, 34, 34, 9, 17, 17, 34]);
        board.columns[7] = (1 << 22) - 1;
        assert_eq!(count(&board, Piece::O), 6);
    }
}

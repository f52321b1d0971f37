//! One player's board as a spectator sees it, with each block in the colour of its piece.

use serde_json::json;

use super::attack::Clear;
use super::field::Landing;
use super::game::Seat;
use super::{COLUMNS, Placement, Spin};
use crate::games::tetris::hand::Hand;
use crate::games::tetris::notation::letters;
use crate::json::{self, Object};

/// The field, and the two rows above it in which pieces appear.
pub(super) const SHOWN_ROWS: usize = 22;

/// From the bottom. A piece's cells have its letter, which is a capital until the piece settles.
#[derive(Clone, Default)]
pub(super) struct Picture {
    rows: Vec<[char; COLUMNS]>,
    /// The last clear, in words.
    last_clear: String,
}

impl Picture {
    pub(super) fn paint(&mut self, cells: [(i32, i32); 4], mark: char) {
        for (x, y) in cells {
            self.rows.resize(self.rows.len().max(y as usize + 1), ['.'; COLUMNS]);
            self.rows[y as usize][x as usize] = mark;
        }
    }

    /// Shows the piece, with any rows that it fills still there. It gives the move in words.
    pub(super) fn place(&mut self, placement: Placement, landing: Landing) -> String {
        let letter = placement.piece.letter().to_ascii_uppercase();
        self.paint(placement.to_move().location.cells(), letter);
        if landing.clear.rows == 0 {
            return format!("places {letter}");
        }
        self.last_clear = format!("{} for {}", name_of(landing.clear), landing.attack);
        format!("clears a {}", self.last_clear)
    }

    /// Clears the full rows and lets in garbage with these `holes`. It says whether either happened.
    pub(super) fn settle(&mut self, holes: &[usize]) -> bool {
        let height = self.rows.len();
        self.rows.retain(|row| row.contains(&'.'));
        let has_changed = self.rows.len() < height || !holes.is_empty();
        for cell in self.rows.as_flattened_mut() {
            cell.make_ascii_lowercase();
        }
        for &hole in holes {
            self.rows.insert(0, std::array::from_fn(|x| if x == hole { '.' } else { '#' }));
        }
        self.rows.truncate(super::ROWS);
        has_changed
    }

    pub(super) fn row(&self, y: usize) -> String {
        self.rows.get(y).unwrap_or(&['.'; COLUMNS]).iter().collect()
    }

    /// What stands beside the board of this `seat`.
    pub(super) fn facts(&self, seat: &Seat) -> Object {
        let position = &seat.field.position;
        let mut facts = Self::hand_facts(&position.hand);
        facts.extend(json::object(json!({
            "waiting": seat.field.waiting.lines(),
            "sent": seat.lines_sent,
            "combo": position.streak.combo,
            "back_to_back": position.streak.back_to_back,
            "last_clear": self.last_clear,
        })));
        facts
    }

    pub(super) fn hand_facts(hand: &Hand) -> Object {
        json::object(
            json!({"hold": letters(hand.held().as_slice()), "queue": letters(hand.queue())}),
        )
    }
}

fn name_of(Clear { rows, spin, is_perfect }: Clear) -> String {
    let size = ["single", "double", "triple", "tetris"][rows.clamp(1, 4) - 1];
    match spin {
        _ if is_perfect => "perfect clear".into(),
        Spin::None => size.into(),
        Spin::Mini => format!("mini T-spin {size}"),
        Spin::Full => format!("T-spin {size}"),
    }
}

//! A person's keys, as a letter each.

use super::Position;
use super::falling::{Falling, Step};
use crate::error::{Result, refuse};
use crate::games::tetris::hand::Hand;

/// What some keys have done to the piece in hand.
pub(super) struct Steered {
    pub(super) falling: Falling,
    /// The other pieces.
    pub(super) hand: Hand,
    /// If one of them placed it, the keys up to that one. If not, 0.
    pub(super) spent: usize,
}

/// Applies `keys` from the spawn of a position that is not blocked. They are `l` and `r` to shift, `d`
/// to drop a row and `f` to the floor, `c` and `a` to turn, `h` to hold and `p` to place.
pub(super) fn steer(position: &Position, keys: &str) -> Result<Steered> {
    let board = &position.board;
    let spawned = |index: usize| {
        let mut hand = position.hand.clone();
        let piece = *hand.pieces.get(index)?;
        hand.pieces.remove(index);
        hand.is_holding |= index == 1;
        Some(Steered { falling: Falling::spawn(board, piece)?, hand, spent: 0 })
    };
    // The piece whose turn it is comes after a held one.
    let usual = usize::from(position.hand.is_holding);
    let Some((mut index, mut steered)) =
        [usual, 1 - usual].into_iter().find_map(|index| Some((index, spawned(index)?)))
    else {
        refuse!("no piece has room to appear");
    };
    for (count, key) in (1..).zip(keys.chars()) {
        let falling = steered.falling;
        let after = |step| falling.after(board, step).unwrap_or(falling);
        match key {
            'l' => steered.falling = after(Step::Left),
            'r' => steered.falling = after(Step::Right),
            'd' => steered.falling = after(Step::Down),
            'c' => steered.falling = after(Step::Clockwise),
            'a' => steered.falling = after(Step::Anticlockwise),
            'f' => steered.falling = falling.landed(board),
            'h' => {
                if let Some(other) = spawned(1 - index) {
                    (index, steered) = (1 - index, other);
                }
            }
            'p' => return Ok(Steered { spent: count, ..steered }),
            _ => refuse!("key {count} is not one of l, r, d, f, c, a, h and p"),
        }
    }
    Ok(steered)
}

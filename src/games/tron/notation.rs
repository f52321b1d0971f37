//! Games as text. A turn is two letters from `URDL`, the first seat's first.

use super::{Direction, Position, Tile, wire};
use crate::arena::{Frame, Played};
use crate::error::{At, Result, refuse};
use crate::names::excerpt;

const LETTERS: [char; 4] = ['U', 'R', 'D', 'L'];

pub(super) fn write_turns(turns: &[[Direction; 2]]) -> String {
    let word = |turn: &[Direction; 2]| String::from_iter(turn.map(|each| LETTERS[each as usize]));
    turns.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn parse_turn(word: &str) -> Result<[Direction; 2]> {
    let direction = |letter: char| {
        LETTERS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(&letter))
            .map(|index| Direction::ALL[index])
    };
    match word.chars().map(direction).collect::<Vec<_>>()[..] {
        [Some(first), Some(second)] => Ok([first, second]),
        _ => refuse!("expected two of the letters U, R, D and L, not `{}`", excerpt(word)),
    }
}

pub(crate) fn frame(position: &Position, caption: String) -> Frame {
    let rows = position.rows(|point, tile| match tile {
        Tile::Free => '.',
        Tile::Wall => '#',
        Tile::Trail(seat) if point == position.head(seat.into()) => ['X', 'O'][usize::from(seat)],
        Tile::Trail(seat) => ['x', 'o'][usize::from(seat)],
    });
    Frame { rows, caption }
}

/// A turn in words. Turns count from 1.
pub(crate) fn caption(number: usize, [first, second]: [Direction; 2]) -> String {
    format!("turn {number}: x {first}, o {second}")
}

pub(super) fn replay(played: &Played) -> Result<Vec<Frame>> {
    let mut position = wire::parse(&played.opening).at("opening")?.position;
    let mut frames = vec![frame(&position, "the start".into())];
    let mut has_ended = false;
    for (word, number) in played.moves.split_whitespace().zip(1..) {
        let turn = parse_turn(word).at(format_args!("turn {number}"))?;
        if has_ended {
            refuse!("turn {number}: the game has already ended");
        }
        has_ended = position.play(turn).is_some();
        frames.push(frame(&position, caption(number, turn)));
    }
    Ok(frames)
}

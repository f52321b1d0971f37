//! Games as text. A turn is two letters from `URDL`, the first seat's first.

use super::{Direction, Point, Tile, TronGame, wire};
use crate::arena::{Frame, Mark, Played};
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

/// Reads turns as [`write_turns`] writes them.
pub(crate) fn parse_turns(text: &str) -> Result<Vec<[Direction; 2]>> {
    let words = text.split([' ', '\t', '\n', ',']).filter(|word| !word.is_empty());
    words
        .zip(1..)
        .map(|(word, number)| parse_turn(word).at(format_args!("turn {number}")))
        .collect()
}

pub(super) fn frame(game: &TronGame) -> Frame {
    let TronGame { position, turns, crashes, .. } = game;
    let rows = position.rows(|point, tile| match tile {
        Tile::Free => '.',
        Tile::Wall => '#',
        Tile::Trail(seat) if point == position.head(seat.into()) => ['X', 'O'][usize::from(seat)],
        Tile::Trail(seat) => ['x', 'o'][usize::from(seat)],
    });
    let mut caption = match turns.last() {
        Some([first, second]) => format!("turn {}: x {first}, o {second}", turns.len()),
        None => "the start".into(),
    };
    let mut marks = Vec::new();
    for (seat, crash) in crashes.iter().enumerate() {
        let Some(point) = *crash else { continue };
        let obstacle = match position.tile(point) {
            Tile::Wall => "a wall",
            Tile::Trail(owner) if usize::from(owner) == seat => "its own trail",
            Tile::Trail(_) => ["o's trail", "x's trail"][seat],
            Tile::Free => ["o head on", "x head on"][seat],
        };
        caption += &format!("; {} ran into {obstacle}", ["x", "o"][seat]);
        let is_on_the_map = point.row < position.height() && point.column < position.width();
        let Point { row, column } = if is_on_the_map { point } else { position.head(seat) };
        marks.push(Mark { seat, row, column });
    }
    Frame { rows, caption, marks, seats: Vec::new() }
}

pub(super) fn replay(played: &Played) -> Result<Vec<Frame>> {
    let mut game = TronGame::new(wire::parse(&played.opening).at("opening")?.position);
    let mut frames = vec![game.frame()];
    for (turn, number) in parse_turns(&played.moves)?.into_iter().zip(1..) {
        game.steer(turn).at(format_args!("turn {number}"))?;
        frames.push(game.frame());
    }
    Ok(frames)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_named_and_marked() {
        let ending = |moves: &str| {
            let opening = "7 3\n#######\n# 1 2 #\n#######\n".into();
            let played = Played { opening, moves: moves.into(), ..Played::default() };
            let Frame { caption, marks, .. } = replay(&played).unwrap().pop().unwrap();
            let marks: Vec<_> =
                marks.iter().map(|mark| (mark.seat, mark.row, mark.column)).collect();
            (caption.split_once("; ").unwrap_or_default().1.to_owned(), marks)
        };
        assert_eq!(ending("LR"), (String::new(), vec![]));
        assert_eq!(ending("UR"), ("x ran into a wall".into(), vec![(0, 0, 2)]));
        assert_eq!(ending("LL RR").0, "x ran into its own trail; o ran into its own trail");
        assert_eq!(ending("RR RU").0, "x ran into o's trail; o ran into a wall");
        let head_on = "x ran into o head on; o ran into x head on";
        assert_eq!(ending("RL"), (head_on.into(), vec![(0, 1, 3), (1, 1, 3)]));
    }
}

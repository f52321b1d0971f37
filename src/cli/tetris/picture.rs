//! Drawing moves in the terminal, one after another.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crate::cli::terminal;
use crate::games::tetris::referee::{Frame, InSight};
use crate::games::tetris::{Board, Piece, Rules, notation};
use crate::names::counted;

/// What to wait for after each move.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    Enter,
    For(Duration),
}

impl Pause {
    /// A pause of `delay`, which is `usual` on a terminal and nothing off one.
    pub(super) fn timed(delay: Option<Duration>, usual: Duration) -> Self {
        Self::For(delay.unwrap_or(if io::stdout().is_terminal() { usual } else { Duration::ZERO }))
    }
}

/// Draws each frame, over the last one on a terminal.
pub(super) fn show(
    frames: impl Iterator<Item = Frame>,
    pieces: &[Piece],
    rules: Rules,
    pause: Pause,
) {
    let (mut points, mut lines) = (0, 0);
    let (is_terminal, colour) = (io::stdout().is_terminal(), terminal::has_colour());
    for (index, frame) in frames.enumerate() {
        lines += frame.cleared.len();
        let (action, coming) = (frame.action, &pieces[index + 1..]);
        let gained = if frame.points > points {
            format!("  +{}", frame.points - points)
        } else {
            String::new()
        };
        points = frame.points;
        let notes = [
            format!("move {} of {}", index + 1, pieces.len()),
            format!(
                "{}, rotation {}, column {}",
                action.piece(),
                action.rotation(),
                action.column()
            ),
            format!("{points} points{gained}"),
            counted(lines, "line"),
            match &frame.in_sight {
                Some(InSight { queue, hold: Some(held) }) => {
                    format!("saw {queue}, with {held} held")
                }
                Some(InSight { queue, hold: None }) => format!("saw {queue}"),
                None => format!("next: {}", notation::letters(&coming[..coming.len().min(20)])),
            },
            if matches!(pause, Pause::Enter) {
                "Enter for the next move".into()
            } else {
                String::new()
            },
        ];
        let top = if is_terminal { "\x1b[H\x1b[J" } else { "" };
        terminal::paint(format_args!("{top}{}", draw(&frame, rules, &notes, colour)));
        match pause {
            Pause::Enter => drop(io::stdin().read_line(&mut String::new())),
            Pause::For(delay) => std::thread::sleep(delay),
        }
    }
}

/// The board with the piece where it landed, before rows clear, and `notes` beside it.
fn draw(frame: &Frame, rules: Rules, notes: &[String], colour: bool) -> String {
    let cell = |row, column| {
        if frame.cells.contains(&(row, column)) {
            if colour { "\x1b[1;36m[]\x1b[0m" } else { "[]" }
        } else if frame.before.is_filled(row, column) {
            "##"
        } else if row >= rules.safe_rows {
            " -"
        } else {
            " ."
        }
    };
    let mut picture = String::new();
    for (index, row) in (0..rules.rows).rev().enumerate() {
        let cells: String = (0..Board::COLUMNS).map(|column| cell(row, column)).collect();
        let mark = if frame.cleared.contains(&row) { '<' } else { ' ' };
        picture +=
            format!("|{cells}|{mark} {}", notes.get(index).map_or("", String::as_str)).trim_end();
        picture.push('\n');
    }
    picture + "+-0-1-2-3-4-5-6-7-8-9+\n"
}

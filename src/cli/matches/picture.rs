//! A board in the terminal.

use crate::arena::Frame;
use crate::cli::{terminal, versus};

/// The frame's rows, each ending in a newline, with the two sides in colour on a terminal.
pub(in crate::cli) fn picture(frame: &Frame) -> String {
    if !frame.seats.is_empty() {
        return versus::picture(frame);
    }
    let has_colour = terminal::has_colour();
    let cell = |letter: char| match letter {
        'x' | 'X' if has_colour => format!(" \x1b[1;31m{letter}\x1b[0m"),
        'o' | 'O' if has_colour => format!(" \x1b[1;33m{letter}\x1b[0m"),
        _ => format!(" {letter}"),
    };
    frame.rows.iter().map(|row| row.chars().map(cell).collect::<String>() + "\n").collect()
}

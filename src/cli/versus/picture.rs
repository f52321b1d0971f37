//! Two boards in the terminal, with the hold, the queue and the garbage that waits.

use crate::arena::Frame;
use crate::cli::terminal;
use crate::json::{self, Object};

/// The characters beside each board.
const NOTES_WIDTH: usize = 22;

/// Each line ends in a newline. The `!` beside a board are the rows of garbage that wait for it.
pub(in crate::cli) fn picture(frame: &Frame) -> String {
    let has_colour = terminal::has_colour();
    let notes: Vec<_> = frame.seats.iter().map(notes).collect();
    let mut picture = String::new();
    for (index, row) in frame.rows.iter().enumerate() {
        let mut line = String::new();
        for ((cells, facts), notes) in row.split(' ').zip(&frame.seats).zip(&notes) {
            let is_threatened =
                facts["waiting"].as_u64() >= Some((frame.rows.len() - index) as u64);
            let gauge = if is_threatened { '!' } else { ' ' };
            let cells: String = cells.chars().map(|mark| cell(mark, has_colour)).collect();
            let note = notes.get(index).map_or("", String::as_str);
            line += &format!("{gauge}|{cells}| {note:NOTES_WIDTH$}");
        }
        picture += line.trim_end();
        picture.push('\n');
    }
    let floor = format!(" +{}+", "-".repeat(20));
    picture + &format!("{floor} {:NOTES_WIDTH$}{floor}\n", "")
}

fn notes(facts: &Object) -> Vec<String> {
    let word = |key: &str| json::word(&facts[key]);
    let mut notes = vec![
        format!("hold  {}", word("hold").to_uppercase()),
        format!("next  {:.15}", word("queue").to_uppercase()),
        format!("sent  {}", word("sent")),
        String::new(),
        format!("{:.NOTES_WIDTH$}", word("last_clear")),
    ];
    if facts["back_to_back"] == true {
        notes.push("back-to-back".into());
    }
    if facts["combo"].as_u64() > Some(1) {
        notes.push(format!("{} clears in a row", word("combo")));
    }
    notes
}

fn cell(mark: char, has_colour: bool) -> String {
    let shape = match mark {
        '.' => return " .".into(),
        '#' => "##",
        _ if mark.is_uppercase() => "@@",
        _ => "[]",
    };
    // The guideline's colours, from the terminal's 256.
    let colours = [('i', 44), ('j', 33), ('l', 208), ('o', 220), ('s', 40), ('t', 135), ('z', 196)];
    let colour = colours.into_iter().find(|&(piece, _)| piece == mark.to_ascii_lowercase());
    match colour {
        Some((_, colour)) if has_colour => format!("\x1b[38;5;{colour}m{shape}\x1b[0m"),
        _ => shape.into(),
    }
}

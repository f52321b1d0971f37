//! A text grid, with the pieces on a line before or after it.

use super::{board_of, cell_of, is_separator, pieces_of};
use crate::error::{At, Result, refuse};
use crate::games::tetris::{MOST_PIECES, Piece, State};
use crate::{limits, names};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    /// Pieces after a label such as `pieces:`.
    Labelled,
    /// Nothing but pieces' letters.
    Letters,
    /// A title, or pieces with a mistake in them.
    Other,
}

struct Line<'a> {
    place: String,
    kind: Kind,
    text: &'a str,
}

/// What a line is and its text without any label, unless it says nothing.
fn classify(line: &str) -> Option<(Kind, &str)> {
    let line = line.trim_start_matches(is_separator);
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    if ["pieces", "piece", "queue", "pecas", "peças"].contains(&word.to_lowercase().as_str()) {
        return Some((
            Kind::Labelled,
            rest.trim_start_matches(|c| is_separator(c) || c == ':' || c == '='),
        ));
    }
    let marks = || line.chars().filter(|&mark| !is_separator(mark));
    let cells = marks().filter(|&mark| cell_of(mark).is_some()).count();
    let is_border = marks().all(|mark| "+-=".contains(mark));
    let is_heading =
        word.eq_ignore_ascii_case("board") && cells == 0 || marks().eq("0123456789".chars());
    let is_comment = line.starts_with("//")
        || line.starts_with("# ")
            && marks().any(|mark| mark.is_alphanumeric() && cell_of(mark).is_none());
    let is_drawn = |mark: char| {
        !mark.is_alphabetic() || cell_of(mark).is_some() || Piece::from_letter(mark).is_some()
    };
    let has_sign = marks().any(|mark| "#.".contains(mark));
    let kind = match marks().count() {
        _ if is_border || is_heading || is_comment => return None,
        // A row that is drawn in other marks must get its error, and not pass for a title.
        count
            if 2 * cells > count
                || count == 10 && (has_sign || cells > 1) && marks().all(is_drawn) =>
        {
            Kind::Row
        }
        _ if line.starts_with('#') => return None,
        _ if marks().all(|mark| Piece::from_letter(mark).is_some() || mark == '-') => Kind::Letters,
        _ => Kind::Other,
    };
    Some((kind, line))
}

pub(super) fn parse(text: &str) -> Result<State> {
    let text = text.replace("\r\n", "\n");
    let line = |(index, line)| {
        classify(line).map(|(kind, text)| Line { place: format!("line {}", index + 1), kind, text })
    };
    limits::within("the number of lines", text.lines().count(), 0..=MOST_PIECES + 1000)?;
    let lines: Vec<Line<'_>> = text.split(['\n', '\r']).enumerate().filter_map(line).collect();
    let first_row = lines.iter().position(|line| line.kind == Kind::Row).unwrap_or(lines.len());
    let end_of_rows =
        lines.iter().rposition(|line| line.kind == Kind::Row).map_or(first_row, |last| last + 1);
    let rows = lines[first_row..end_of_rows].iter().map(|line| (line.place.clone(), line.text));
    let board = board_of(rows)?;

    let (before, after) = (&lines[..first_row], &lines[end_of_rows..]);
    let label = before.iter().position(|line| line.kind == Kind::Labelled);
    let letters = before.iter().position(|line| line.kind == Kind::Letters);
    // Whatever stands above the pieces or the board is a title.
    let listed = match (label.or(letters), after.first()) {
        (_, Some(below)) if label.is_none() && below.kind == Kind::Labelled => after,
        (Some(above), Some(below)) if below.kind != Kind::Other => refuse!(
            "{} and {} could both be the pieces; delete one, or start one with `pieces:`",
            before[above].place,
            below.place
        ),
        (Some(_), Some(below)) => {
            refuse!("{}: `{}` is neither a row nor pieces", below.place, names::excerpt(below.text))
        }
        (Some(above), None) => &before[above..],
        (None, Some(_)) => after,
        (None, None) if before.is_empty() => {
            refuse!("it has no pieces; add a line such as `pieces: till`")
        }
        (None, None) => &before[before.len() - 1..],
    };
    if let [first, _, ..] = listed
        && first.text.trim().eq_ignore_ascii_case("list")
    {
        refuse!(
            "{}: `list` could be a heading or four pieces; write `pieces:` instead",
            first.place
        );
    }
    let lists = listed.iter().map(|line| pieces_of(line.text).at(&line.place));
    Ok(State::new(board, &lists.collect::<Result<Vec<_>>>()?.concat()))
}

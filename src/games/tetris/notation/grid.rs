//! A text grid, with the pieces on a line before or after it.

use super::line::{Kind, classify, is_mostly_pieces};
use super::{board_of, pieces_of};
use crate::error::{At, Result, refuse};
use crate::games::tetris::{MOST_PIECES, State};
use crate::{limits, names};

struct Line<'a> {
    place: String,
    kind: Kind,
    text: &'a str,
}

pub(super) fn parse(text: &str) -> Result<State> {
    let text = text.replace("\r\n", "\n");
    limits::within("the number of lines", text.lines().count(), 0..=MOST_PIECES + 1000)?;
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        // A list of lists has all of its rows on one line.
        let parts = line.split_inclusive(|mark| mark == ']' && line.starts_with("[["));
        let numbered = |(kind, text)| Line { place: format!("line {number}"), kind, text };
        lines.extend(parts.filter_map(classify).map(numbered));
    }
    let first_row = lines.iter().position(|line| line.kind == Kind::Row).unwrap_or(lines.len());
    let end_of_rows =
        lines.iter().rposition(|line| line.kind == Kind::Row).map_or(first_row, |last| last + 1);
    let rows = lines[first_row..end_of_rows].iter().map(|line| (line.place.clone(), line.text));
    let board = board_of(rows)?;

    let [before, after] = &[&lines[..first_row], &lines[end_of_rows..]]
        .map(|lines| lines.iter().filter(|line| line.kind != Kind::Rule).collect::<Vec<_>>());
    let label = before.iter().position(|line| line.kind == Kind::Labelled);
    let letters = before.iter().position(|line| line.kind == Kind::Letters);
    // Whatever stands above the pieces or the board is a title.
    let listed = match (label.or(letters), after.first()) {
        (_, Some(below)) if label.is_none() && below.kind == Kind::Labelled => &after[..],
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
    let titles = &before[..before.len() - if after.is_empty() { listed.len() } else { 0 }];
    let before_label = listed
        .iter()
        .rposition(|line| line.kind == Kind::Labelled)
        .map_or(&[][..], |at| &listed[..at]);
    let mut unclaimed = titles.iter().chain(before_label);
    if let Some(line) =
        unclaimed.find(|line| line.kind != Kind::Labelled && is_mostly_pieces(line.text))
    {
        refuse!("{}: it could be a full row or pieces; write a row's blocks as #", line.place);
    }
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

//! A text grid or a fumen, with the pieces on a line before or after it.

use super::fumen::{self, Fumen};
use super::line::{Kind, classify, is_mostly_pieces, repeats_as_cells_do};
use super::{Row, board_of, from_the_bottom, pieces_of, row_of};
use crate::error::{At, Result, refuse};
use crate::games::tetris::{Board, MOST_PIECES, Piece, State};
use crate::warnings::Notes;
use crate::{limits, names};

struct Line<'a> {
    place: String,
    kind: Kind,
    text: &'a str,
}

impl Line<'_> {
    fn is_board(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Fumen)
    }
}

pub(super) fn parse(text: &str, notes: &mut Notes) -> Result<State> {
    let text = text.replace("\r\n", "\n");
    let (asides, lines): (Vec<_>, Vec<_>) =
        lines_of(&text)?.into_iter().partition(|line| line.kind == Kind::Aside);
    let board_start = lines.iter().position(Line::is_board).unwrap_or(lines.len());
    let board_end = lines.iter().rposition(Line::is_board).map_or(board_start, |last| last + 1);
    let (board, quiz) = read_board(&lines[board_start..board_end], notes)?;

    let [before, after] = [&lines[..board_start], &lines[board_end..]]
        .map(|lines| lines.iter().filter(|line| line.kind != Kind::Rule).collect::<Vec<_>>());
    let is_list = |line: &&Line<'_>| matches!(line.kind, Kind::Labelled | Kind::Letters);
    let (pieces, titles) = match quiz {
        Some(quiz) if after.is_empty() && !before.iter().any(is_list) => (quiz, &before[..]),
        quiz => {
            let (pieces, titles) = read_pieces(&before, &after)?;
            if quiz.is_some_and(|quiz| quiz != pieces) {
                notes.add(|| "skipped the fumen's quiz, since other pieces are listed".into());
            }
            (pieces, titles)
        }
    };

    let rules = lines.iter().filter(|line| line.kind == Kind::Rule);
    for Line { place, text, .. } in titles.iter().copied().chain(rules).chain(&asides) {
        let outcome = if board_start == board_end { ", and the board is empty" } else { "" };
        notes.add(|| format!("{place}: skipped `{}`{outcome}", names::excerpt(text.trim())));
    }
    Ok(State::new(board, &pieces))
}

/// The rows of a board, bottom first. Whatever stands above or below them is named and skipped.
pub(super) fn board_alone(text: &str, most: usize, notes: &mut Notes) -> Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n");
    let lines = lines_of(&text)?;
    let (Some(first), Some(last)) =
        (lines.iter().position(Line::is_board), lines.iter().rposition(Line::is_board))
    else {
        refuse!("it has no board; expected rows such as ###...####, top first");
    };
    let mut board = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        if (first..=last).contains(&index) && line.kind != Kind::Aside {
            board.push(line);
        } else {
            notes.add(|| format!("{}: skipped `{}`", line.place, names::excerpt(line.text.trim())));
        }
    }
    if board.iter().any(|line| line.kind == Kind::Fumen) {
        return Ok(read_board(&board, notes)?.0.to_array().into());
    }
    let mut rows = Vec::new();
    for Line { place, text, .. } in board {
        for row in text.split('/').filter(|row| !row.trim().is_empty()) {
            rows.push((place.clone(), row_of(row).at(&place)?));
        }
    }
    from_the_bottom(rows, most)
}

/// The lines that say anything. A fumen and what stands beside it count as several.
fn lines_of(text: &str) -> Result<Vec<Line<'_>>> {
    limits::within(
        "the number of lines",
        text.split(['\n', '\r']).count(),
        0..=MOST_PIECES + 1000,
    )?;
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let numbered = |(kind, text)| Line { place: format!("line {number}"), kind, text };
        match fumen::find(line).filter(|_| !line.trim_start().starts_with("//")) {
            Some(word) => {
                let (before, after) = (&line[..word.start], &line[word.end..]);
                let parts = [classify(before), Some((Kind::Fumen, &line[word])), classify(after)];
                lines.extend(parts.into_iter().flatten().map(numbered));
            }
            None => {
                // A list of lists has all of its rows on one line.
                let parts = line.split_inclusive(|mark| mark == ']' && line.starts_with("[["));
                lines.extend(parts.filter_map(classify).map(numbered));
            }
        }
    }
    Ok(lines)
}

/// The board on these `lines`, with the pieces if it is a fumen that has a quiz.
fn read_board(lines: &[Line<'_>], notes: &mut Notes) -> Result<(Board, Option<Vec<Piece>>)> {
    match (lines, lines.iter().position(|line| line.kind == Kind::Fumen)) {
        (_, None) => {
            Ok((board_of(lines.iter().map(|line| (line.place.clone(), line.text)))?, None))
        }
        ([line], Some(_)) => {
            let Fumen { board, quiz } = Fumen::parse(line.text, &line.place, notes)?;
            Ok((board, quiz))
        }
        (_, Some(at)) => {
            let other = &lines[if at == 0 { lines.len() - 1 } else { 0 }];
            refuse!(
                "{} has a fumen, and {} could be a board too; give one",
                lines[at].place,
                other.place
            )
        }
    }
}

/// The pieces among the lines `before` and `after` the board, and the titles above them.
fn read_pieces<'a, 'b>(
    before: &'a [&'b Line<'b>],
    after: &'a [&'b Line<'b>],
) -> Result<(Vec<Piece>, &'a [&'b Line<'b>])> {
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
    let titles = &before[..before.len() - if after.is_empty() { listed.len() } else { 0 }];
    let before_label = listed
        .iter()
        .rposition(|line| line.kind == Kind::Labelled)
        .map_or(&[][..], |at| &listed[..at]);
    let mut unclaimed = titles.iter().chain(before_label);
    let could_be_row = |text| is_mostly_pieces(text) || repeats_as_cells_do(text);
    if let Some(line) =
        unclaimed.find(|line| line.kind != Kind::Labelled && could_be_row(line.text))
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
    Ok((lists.collect::<Result<Vec<_>>>()?.concat(), titles))
}

//! Problems and plans as people type them: JSON, a text grid, or the course's Lisp.

mod grid;
mod line;
mod lisp;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use super::referee::Claim;
use super::{Board, MOST_PIECES, Piece, State};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::{files, limits, names};

type Row = [bool; Board::COLUMNS];

/// The one problem in `text`.
pub(crate) fn problem(text: &str) -> Result<State> {
    match <[State; 1]>::try_from(problems(text)?) {
        Ok([problem]) => Ok(problem),
        Err(set) => refuse!("it holds {} problems; give one, or use `tetris compare`", set.len()),
    }
}

/// One problem in any notation, or a set as a JSON list or as JSON lines.
pub(crate) fn problems(text: &str) -> Result<Vec<State>> {
    if text.trim().is_empty() {
        refuse!("it is empty; expected a board and its pieces, as `tetris generate` writes");
    }
    if !text.contains('{') {
        return Ok(vec![if lisp::is_lisp(text) { lisp::parse(text) } else { grid::parse(text) }?]);
    }
    let lines = || text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let is_object = |line: &str| line.trim().starts_with('{') && line.trim().ends_with('}');
    if lines().nth(1).is_some() && lines().all(|(_, line)| is_object(line)) {
        let read = |(index, line)| {
            json::parse(line).and_then(from_json).at(format_args!("line {}", index + 1))
        };
        return lines().map(read).collect();
    }
    match json::parse(text)? {
        Value::Array(set) => {
            let read =
                |(index, problem)| from_json(problem).at(format_args!("problem {}", index + 1));
            set.into_iter().enumerate().map(read).collect()
        }
        problem => Ok(vec![from_json(problem)?]),
    }
}

fn fields(document: Value) -> Result<Object> {
    let Value::Object(fields) = document else {
        refuse!(r####"expected {{"board": ["###...####"], "pieces": "till"}}"####);
    };
    let fields = json::folded(fields)?;
    if let Some(format) = fields.get("format").and_then(Value::as_u64) {
        files::check_format(format)?;
    }
    Ok(fields)
}

pub(crate) fn from_json(document: Value) -> Result<State> {
    let fields = fields(document)?;
    let rows: Vec<String> = match fields.get("board") {
        Some(Value::Array(rows)) => rows.iter().map(row_text).collect(),
        Some(Value::String(rows)) => {
            rows.split(['\n', '/']).filter(|r| !r.trim().is_empty()).map(Into::into).collect()
        }
        // Other keys are ignored, so a misspelt `board` must not pass for an empty one.
        None if fields.len() == 1 => Vec::new(),
        _ => refuse!(
            r####"expected "board": a list of rows such as "###...####", or [] if it is empty"####
        ),
    };
    let board = board_of(
        rows.iter().enumerate().map(|(i, row)| (format!("board row {}", i + 1), row.as_str())),
    )?;
    let letters = match fields.get("pieces") {
        Some(Value::String(letters)) => letters.clone(),
        Some(list @ Value::Array(_)) => list.to_string(),
        _ => refuse!(r#"expected "pieces": letters such as "till", or a list of them"#),
    };
    Ok(State::new(board, &pieces_of(&letters).at("pieces")?))
}

/// A JSON row, which is a string or a list of cells.
fn row_text(row: &Value) -> String {
    match row {
        Value::String(text) => text.clone(),
        // Beside a 0, a null is a value that was lost.
        Value::Array(cells) if cells.contains(&Value::Null) && cells.contains(&0.into()) => {
            "null".into()
        }
        Value::Array(cells) => cells.iter().map(cell_text).collect(),
        other => other.to_string(),
    }
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Null | Value::Bool(false) => ".".into(),
        Value::String(text) if text.trim().is_empty() => ".".into(),
        Value::Bool(true) => "#".into(),
        other => match names::whole_number(&json::word(other)).filter(|_| other.is_number()) {
            Some(colour) => if colour == 0 { "." } else { "#" }.into(),
            None => json::word(other),
        },
    }
}

/// Whether `mark` only sets cells or pieces apart.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;|[]()\"'“”‘’\u{feff}".contains(mark)
}

fn cell_of(mark: char) -> Option<bool> {
    match mark {
        '#' | 'X' | 'x' | '1'..='9' | '█' | '■' => Some(true),
        '.' | '0' | '_' | '·' | '□' => Some(false),
        _ => None,
    }
}

fn row_of(text: &str) -> Result<Row> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let colours: Option<Vec<bool>> =
        words.map(|word| Some(names::whole_number(word)? > 0)).collect();
    if let Some(row) = colours.and_then(|cells| Row::try_from(cells).ok()) {
        return Ok(row);
    }
    // Word processors turn three dots into one character.
    let text = text.replace('…', "...");
    // In a row with no other gap, an O could be one.
    let has_gap = text.chars().any(|mark| cell_of(mark) == Some(false));
    let cell = |mark: char| {
        let colour = Piece::from_letter(mark).filter(|_| has_gap).map(|_| true);
        cell_of(mark).or(colour).ok_or_else(|| {
            let mark = names::excerpt(&mark.to_string());
            Error::input(format_args!(
                "`{mark}` is not a cell; use #, X or 1 for a block and . or 0 for a gap, or start a comment with //"
            ))
        })
    };
    let cells: Vec<bool> = line::marks(&text).map(cell).collect::<Result<_>>()?;
    Row::try_from(cells).map_err(|cells| {
        Error::input(format_args!("the row has {} cells, but needs 10", cells.len()))
    })
}

/// The board with these rows, top first, each with its place for an error.
fn board_of<'a>(rows: impl ExactSizeIterator<Item = (String, &'a str)>) -> Result<Board> {
    let (count, mut cells) = (rows.len(), Vec::new());
    for (height, (place, text)) in (1..=count).rev().zip(rows) {
        let row = row_of(text).at(&place)?;
        if height <= Board::ROWS {
            cells.insert(0, row);
        } else if row.contains(&true) {
            refuse!(
                "{place}: the board is too tall: this is row {height} from the bottom, and it has 18"
            );
        }
    }
    Ok(Board::from_rows(&cells))
}

pub(crate) fn pieces_of(letters: &str) -> Result<Vec<Piece>> {
    let piece = |(index, letter): (usize, char)| {
        Piece::from_letter(letter).ok_or_else(|| {
            let (number, letter) = (index + 1, names::excerpt(&letter.to_string()));
            Error::input(format_args!(
                "piece {number} is `{letter}`, but must be one of i, j, l, o, s, t, z"
            ))
        })
    };
    let letters = letters.chars().filter(|&mark| !is_separator(mark) && mark != '-');
    let pieces: Vec<Piece> = letters.enumerate().map(piece).collect::<Result<_>>()?;
    limits::within("the number of pieces", pieces.len(), 0..=MOST_PIECES)?;
    Ok(pieces)
}

pub(crate) fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

pub(crate) fn to_json(problem: &State) -> Value {
    json!({"board": problem.board().text_rows(), "pieces": letters(problem.remaining())})
}

/// A plan's file: what `solve --json` prints, or just a list of moves.
pub(crate) struct PlanFile {
    /// The problem, if the file has it.
    pub(crate) problem: Option<State>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) points: Option<f64>,
}

impl PlanFile {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        /// A plan as `solve` writes it. Read like this, a million moves take a tenth of the memory.
        #[derive(serde::Deserialize)]
        struct Written {
            moves: Vec<Claim>,
            #[serde(flatten)]
            others: Object,
        }
        let (claims, fields) = match serde_json::from_str(text) {
            Ok(Written { moves, others }) => (moves, fields(others.into())?),
            Err(_) => Self::typed(text)?,
        };
        Ok(Self {
            claims,
            points: json::typed(fields.get("points").cloned().into()).at("points")?,
            problem: fields.contains_key("pieces").then(|| from_json(fields.into())).transpose()?,
        })
    }

    /// The moves of a plan as people type it, and its other fields.
    fn typed(text: &str) -> Result<(Vec<Claim>, Object)> {
        let mut fields = match json::parse(text)? {
            moves @ Value::Array(_) => Object::from_iter([("moves".into(), moves)]),
            document => fields(document)?,
        };
        let Some(Value::Array(moves)) = fields.shift_remove("moves") else {
            refuse!(
                r#"it has no plan; expected "moves": [{{"piece": "t", "rotation": 1, "column": 4}}]"#
            );
        };
        let claim = |(index, claim)| {
            json::typed(self::fields(claim)?.into()).at(format_args!("move {}", index + 1))
        };
        Ok((moves.into_iter().enumerate().map(claim).collect::<Result<_>>()?, fields))
    }
}

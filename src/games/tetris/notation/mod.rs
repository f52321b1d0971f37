//! Problems and plans as people type them: JSON, a text grid, a fumen, or the course's Lisp.

pub(crate) mod fumen;
mod grid;
mod line;
mod lisp;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use self::fumen::Fumen;
use super::referee::Claim;
use super::{Board, MOST_PIECES, Piece, State};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::warnings::Notes;
use crate::{files, limits, names};

type Row = [bool; Board::COLUMNS];

/// The keys of a problem in JSON.
const KEYS: [&str; 3] = ["board", "pieces", "format"];

/// The one problem in `text`.
pub(crate) fn problem(text: &str, notes: &mut Notes) -> Result<State> {
    match <[State; 1]>::try_from(problems(text, notes)?) {
        Ok([problem]) => Ok(problem),
        Err(set) => refuse!("it holds {} problems; give one, or use `tetris compare`", set.len()),
    }
}

/// One problem in any notation, or a set: a JSON list, or lines of JSON or of fumens.
pub(crate) fn problems(text: &str, notes: &mut Notes) -> Result<Vec<State>> {
    if text.trim().is_empty() {
        refuse!("it is empty; expected a board and its pieces, as `tetris generate` writes");
    }
    let is_content = |line: &str| !line.is_empty() && !line.starts_with("//");
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_content(line));
    let is_set = |is_problem: fn(&str) -> bool| {
        lines().nth(1).is_some() && lines().all(|(_, line)| is_problem(line))
    };
    if is_set(|line| line.starts_with('{') && line.ends_with('}')) {
        let read = |(number, line)| {
            json::parse(line)
                .and_then(|problem| from_json(problem, notes))
                .at(format_args!("line {number}"))
        };
        return lines().map(read).collect();
    }
    if is_set(|line| fumen::find(line) == Some(0..line.len())) {
        let read = |(number, line)| {
            let place = format!("line {number}");
            match Fumen::parse(line, &place, notes)? {
                Fumen { board, quiz: Some(pieces) } => Ok(State::new(board, &pieces)),
                _ => {
                    refuse!("{place}: in a set of fumens, each needs a quiz that lists its pieces")
                }
            }
        };
        return lines().map(read).collect();
    }
    if !is_json(text) {
        let parse = if lisp::is_lisp(text) { lisp::parse } else { grid::parse };
        return Ok(vec![parse(text, notes)?]);
    }
    match json::parse(text)? {
        Value::Array(set) => {
            let read =
                |(number, problem)| from_json(problem, notes).at(format_args!("problem {number}"));
            (1..).zip(set).map(read).collect()
        }
        problem => Ok(vec![from_json(problem, notes)?]),
    }
}

/// A board of up to `most` rows, bottom first. In a grid it needs no pieces, and `/` may end a row.
pub(crate) fn board_alone(text: &str, most: usize, notes: &mut Notes) -> Result<Vec<Row>> {
    if is_json(text) || lisp::is_lisp(text) {
        notes.add(|| "skipped the problem's pieces".into());
        return Ok(problem(text, notes)?.board().to_array().into());
    }
    grid::board_alone(text, most, notes)
}

/// Whether `text` has a brace outside its comments.
fn is_json(text: &str) -> bool {
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with("# ");
    text.lines().map(str::trim).any(|line| line.contains('{') && !is_comment(line))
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

pub(crate) fn from_json(document: Value, notes: &mut Notes) -> Result<State> {
    let fields = fields(document)?;
    let others: Vec<&str> =
        fields.keys().map(String::as_str).filter(|key| !KEYS.contains(key)).collect();
    if !others.is_empty() {
        notes.add(|| format!("skipped the JSON's `{}`", names::excerpt(&others.join("`, `"))));
    }
    from_fields(&fields, notes)
}

fn from_fields(fields: &Object, notes: &mut Notes) -> Result<State> {
    let of_rows = |rows: Vec<String>| {
        board_of(
            (1..).zip(&rows).map(|(number, row)| (format!("board row {number}"), row.as_str())),
        )
    };
    let board = match fields.get("board") {
        Some(Value::Array(rows)) => of_rows(rows.iter().map(row_text).collect())?,
        Some(Value::String(word)) if fumen::find(word) == Some(0..word.len()) => {
            Fumen::parse(word, "board", notes)?.board
        }
        Some(Value::String(rows)) => of_rows(
            rows.split(['\n', '/']).filter(|row| !row.trim().is_empty()).map(Into::into).collect(),
        )?,
        // Other keys are skipped, so a misspelt `board` must not pass for an empty one.
        None if fields.len() == 1 => Board::new(),
        _ => refuse!(
            r####"expected "board": a list of rows such as "###...####", or [] if it is empty"####
        ),
    };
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
        Value::Array(cells) => cells.iter().map(cell_text).collect::<Vec<_>>().join(","),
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

/// Whether `mark` is a piece's letter, or the G of garbage.
fn is_colour(mark: char) -> bool {
    Piece::from_letter(mark).is_some() || mark.eq_ignore_ascii_case(&'g')
}

fn row_of(text: &str) -> Result<Row> {
    const CURE: &str = "use #, X or 1 for a block and . or 0 for a gap, or start a comment with //";
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let colours: Option<Vec<bool>> =
        words.iter().map(|word| Some(names::whole_number(word)? > 0)).collect();
    if let Some(row) = colours.and_then(|cells| Row::try_from(cells).ok()) {
        return Ok(row);
    }
    if line::has_brackets_for_blocks(text) {
        refuse!("a pair of brackets is not a cell; {CURE}");
    }
    // Word processors turn three dots into one character.
    let marks: Vec<char> = line::marks(&text.replace('…', "...")).collect();
    let has_gap = marks.iter().any(|&mark| cell_of(mark) == Some(false));
    // In a row with no other gap, a letter could be one. Beside garbage, only an O could.
    let is_block = |mark: char| {
        is_colour(mark) && (has_gap || marks.contains(&'G') && !mark.eq_ignore_ascii_case(&'o'))
    };
    let cell = |&mark: &char| match cell_of(mark).or(is_block(mark).then_some(true)) {
        Some(cell) => Ok(cell),
        None => refuse!("`{}` is not a cell; {CURE}", names::excerpt(&mark.to_string())),
    };
    let cells: Vec<bool> = marks.iter().map(cell).collect::<Result<_>>()?;
    // Where most cells stand apart, `10` is one of them.
    let is_spaced = words.iter().filter(|word| word.chars().count() == 1).count() >= 7;
    let count = if is_spaced && !text.contains('…') { words.len() } else { cells.len() };
    let has_spaces_for_gaps = !has_gap && !is_spaced && text.trim().contains("  ");
    match Row::try_from(cells) {
        _ if has_spaces_for_gaps => refuse!("a space is not a cell; {CURE}"),
        Ok(row) if count == Board::COLUMNS => Ok(row),
        Err(cells) if count == Board::COLUMNS => {
            refuse!("the row has {} marks, but needs one for each of 10 cells", cells.len())
        }
        _ => refuse!("the row has {count} cells, but needs 10"),
    }
}

/// The board with these rows, top first, each with its place for an error.
fn board_of<'a>(rows: impl Iterator<Item = (String, &'a str)>) -> Result<Board> {
    let read = |(place, text): (String, &str)| row_of(text).at(&place).map(|row| (place, row));
    board_of_cells(rows.map(read).collect::<Result<_>>()?)
}

fn board_of_cells(rows: Vec<(String, Row)>) -> Result<Board> {
    Ok(Board::from_rows(&from_the_bottom(rows, Board::ROWS)?))
}

/// Those of the `rows`, which are top first, that a board of so many has room for.
fn from_the_bottom(rows: Vec<(String, Row)>, most: usize) -> Result<Vec<Row>> {
    let mut cells = Vec::new();
    for (height, (place, row)) in (1..=rows.len()).rev().zip(rows) {
        if height <= most {
            cells.insert(0, row);
        } else if row.contains(&true) {
            refuse!(
                "{place}: the board is too tall: this is row {height} from the bottom, and it has {most}"
            );
        }
    }
    Ok(cells)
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
    pub(crate) fn parse(text: &str, notes: &mut Notes) -> Result<Self> {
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
            problem: fields
                .contains_key("pieces")
                .then(|| from_fields(&fields, notes))
                .transpose()?,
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

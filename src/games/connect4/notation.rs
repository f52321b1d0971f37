//! Games as text: the columns played, from 1 to 7, and pictures of the board.

use std::fmt;

use super::bits;
use super::board::{Board, Column, HEIGHT, WIDTH, cell_at};
use crate::arena::{Frame, Mark};
use crate::error::{At, Result, refuse};
use crate::names::excerpt;

/// How a game with no moves is written, since a blank line would be missed.
const NO_MOVES: &str = "-";

/// A legal series of moves from the empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves {
    columns: Vec<Column>,
    board: Board,
}

impl Moves {
    /// Reads columns with nothing between them, as in `4453`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut moves = Self::default();
        if text == NO_MOVES {
            return Ok(moves);
        }
        for (index, digit) in text.chars().enumerate() {
            let column = parse_column(digit.encode_utf8(&mut [0; 4]));
            column.and_then(|column| moves.push(column)).at(format_args!("move {}", index + 1))?;
        }
        Ok(moves)
    }

    /// Reads a line of a file of positions: `4453`, `4 4 5 3`, or `4453 -2` with a score, which
    /// is ignored. A blank line or a `#` comment gives nothing.
    pub(crate) fn parse_line(line: &str) -> Result<Option<Self>> {
        let words = words(line);
        let is_score = |word: &str| word.parse().is_ok_and(|score: i32| score.unsigned_abs() <= 21);
        match words[..] {
            [] => return Ok(None),
            [moves] => Self::parse(moves),
            // No position of one move scores over 2, so `4 5` is two moves.
            [moves, "3" | "4" | "5" | "6" | "7"] if moves.len() == 1 => {
                Self::parse(&words.concat())
            }
            [moves, score] if is_score(score) => Self::parse(moves),
            _ if words.iter().all(|word| word.len() == 1) => Self::parse(&words.concat()),
            _ => refuse!("expected columns from 1 to 7, such as 4453, not `{}`", excerpt(line)),
        }
        .map(Some)
    }

    /// The last word of the `line` that gave these moves, if it passed for a score and could as
    /// well be a column.
    pub(crate) fn doubtful_score<'a>(&self, line: &'a str) -> Option<&'a str> {
        let [moves, score] = words(line)[..] else { return None };
        (moves.len() == self.columns.len() && score.len() == 1 && parse_column(score).is_ok())
            .then_some(score)
    }

    pub(crate) fn push(&mut self, column: Column) -> Result<()> {
        self.board = self.board.try_after(column)?;
        self.columns.push(column);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub(crate) fn pop(&mut self) {
        if let Some(column) = self.columns.pop() {
            self.board = self.board.before(column);
        }
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The board, with the last move marked.
    pub(crate) fn frame(&self) -> Frame {
        draw(&self.board, self.columns.last().copied())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.columns.is_empty() {
            return f.write_str(NO_MOVES);
        }
        self.columns.iter().try_for_each(|column| write!(f, "{column}"))
    }
}

fn words(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'[]".contains(c);
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// Reads one column, from 1 to 7.
pub(crate) fn parse_column(text: &str) -> Result<Column> {
    match text.parse::<usize>() {
        Ok(number) => match number.checked_sub(1).and_then(Column::at) {
            Some(column) => Ok(column),
            None => refuse!("there is no column {number}; columns run from 1 to 7"),
        },
        Err(_) => refuse!("`{}` is not a column; columns run from 1 to 7", excerpt(text)),
    }
}

/// A picture of `board`, whose last move was in the column `last` if that is known.
pub(crate) fn draw(board: &Board, last: Option<Column>) -> Frame {
    let latest = last.map_or(0, |column| board.before(column).landing(column));
    let letter = |seat: usize| ['x', 'o'][seat];
    let rows = board.grid().into_iter().enumerate().map(|(row, holders)| {
        let cells = holders.into_iter().enumerate().map(|(column, holder)| match holder {
            Some(seat) if cell_at(row, column) == latest => letter(seat).to_ascii_uppercase(),
            Some(seat) => letter(seat),
            None => '.',
        });
        cells.collect()
    });
    let caption = match last {
        Some(column) => format!("{} plays column {column}", letter(1 - board.seat())),
        None => format!("{} to move", letter(board.seat())),
    };
    let (seat, line) = (1 - board.seat(), bits::in_fours(board.waiting));
    let cells =
        (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| Mark { seat, row, column }));
    let marks = cells.filter(|mark| cell_at(mark.row, mark.column) & line != 0).collect();
    Frame { rows: rows.collect(), caption, marks, seats: Vec::new() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(line: &str) -> String {
        match Moves::parse_line(line) {
            Ok(moves) => moves.map_or("nothing".into(), |moves| moves.to_string()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn lines_read_as_people_write_them() {
        for line in
            ["4453", " 4453 -2\r", "4453\t3", "4,4,5,3", "[4, 4, 5, 3]", "\"4453\";0 # mine"]
        {
            assert_eq!(read(line), "4453", "{line}");
        }
        assert_eq!(["7 2", "4 5", "-", " # a title"].map(read), ["7", "45", "-", "nothing"]);
    }

    #[test]
    fn a_bad_line_gets_its_move_and_reason() {
        assert_eq!(read("4444444"), "move 7: column 4 is full");
        assert_eq!(read("48"), "move 2: there is no column 8; columns run from 1 to 7");
        assert_eq!(read("12121212"), "move 8: the game was already won");
        assert!(read("44 53 21").starts_with("expected columns"));
    }

    #[test]
    fn a_picture_marks_the_last_move() {
        let frame = Moves::parse("4453").unwrap().frame();
        assert_eq!(frame.rows[4..], ["...o...", "..Oxx.."]);
        assert_eq!(frame.caption, "o plays column 3");
    }

    #[test]
    fn a_won_game_marks_its_line() {
        let marks = |moves| {
            let marks = Moves::parse(moves).unwrap().frame().marks;
            marks.iter().map(|mark| (mark.seat, mark.row, mark.column)).collect::<Vec<_>>()
        };
        assert_eq!(marks("121212"), []);
        assert_eq!(marks("12121232"), [2, 3, 4, 5].map(|row| (1, row, 1)));
        assert_eq!(marks("112244553"), [0, 1, 2, 3, 4].map(|column| (0, 5, column)));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(512))]

        #[test]
        fn a_damaged_line_loses_no_move_but_to_a_comment_or_a_score(at in 0..=6usize, damage in "[ -~]") {
            let mut line = String::from("445362");
            line.insert_str(at, &damage);
            if let Ok(Some(moves)) = Moves::parse_line(&line) {
                let is_whole = moves.to_string().len() >= 6;
                prop_assert!(is_whole || damage == "#" || moves.doubtful_score(&line).is_some(), "{}", line);
            }
        }

        #[test]
        fn any_line_is_refused_or_reads_back(line in "[0-8 ,#-]{0,50}|[1-7]{0,50}|\\PC{0,20}") {
            if let Ok(Some(moves)) = Moves::parse_line(&line) {
                prop_assert_eq!(Moves::parse(&moves.to_string()), Ok(moves));
            }
        }
    }
}

//! Openings that are written as moves. Each game's main line is followed to its end.

use cozy_chess::util::parse_san_move;
use cozy_chess::{Board, Move};

use super::tokens::{Kind, Token, tokens};
use super::{Openings, epd, opening};
use crate::error::{At, Result, refuse};
use crate::names::{self, counted, excerpt};
use crate::programs::uci::position::Position;
use crate::warnings::Notes;

/// The values of the `Variant` tag that mean ordinary chess.
const ORDINARY: [&str; 5] = ["", "standard", "normal", "chess", "from_position"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A game ends at its result, or where the next one's tags or first move start.
    Pgn,
    /// A game ends with its line.
    Lines,
}

pub(super) fn read(text: &str, layout: Layout, notes: &mut Notes) -> Result<Openings> {
    let mut reader = Reader { layout, notes, game: PgnGame::default(), openings: Vec::new() };
    // The lines on which the open variations start.
    let (mut open, mut variations) = (Vec::new(), 0);
    for token in tokens(text) {
        match token.kind {
            Kind::VariationStart => {
                variations += usize::from(open.is_empty());
                open.push(token.line);
            }
            Kind::VariationEnd if !open.is_empty() => drop(open.pop()),
            Kind::Tag { .. } if !open.is_empty() => break,
            _ if !open.is_empty() => {}
            _ => reader.take(&token)?,
        }
    }
    if let Some(line) = open.first() {
        refuse!("line {line}: a variation's bracket is not closed");
    }
    reader.end_game()?;
    if variations > 0 {
        let variations = counted(variations, "variation");
        reader.notes.add(|| format!("skipped {variations}, since only main lines are played"));
    }
    Ok(reader.openings)
}

struct Reader<'a> {
    layout: Layout,
    notes: &'a mut Notes,
    game: PgnGame<'a>,
    openings: Openings,
}

#[derive(Default)]
struct PgnGame<'a> {
    /// The names of its tags.
    tags: std::collections::HashSet<&'a str>,
    /// None until it has a FEN or a move.
    position: Option<Position>,
    has_moves: bool,
    /// The line of its last tag or move.
    line: usize,
    /// A number that still awaits its move, and its line.
    number: Option<(u32, usize)>,
    /// How far the written numbers are ahead of the board's. Games from a FEN often restart at 1.
    number_lead: Option<i64>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: &Token<'a>) -> Result<()> {
        let Token { kind, text, line } = *token;
        match kind {
            Kind::Tag { name, value } => self.tag(name, value, line)?,
            Kind::Number(number) => {
                self.drop_number();
                self.game.number = Some((number, line));
            }
            Kind::UnclosedComment => refuse!("line {line}: a comment's brace is not closed"),
            Kind::Move("[") => refuse!("line {line}: expected a tag such as [Event \"name\"]"),
            Kind::Move(word) => self.play(word, token)?,
            Kind::Result => self.end_game()?,
            Kind::VariationStart | Kind::VariationEnd => {
                refuse!("line {line}: this `{text}` closes no variation")
            }
            Kind::Remark => {}
            Kind::Aside => self.notes.add(|| format!("line {line}: skipped `{}`", excerpt(text))),
        }
        Ok(())
    }

    fn tag(&mut self, name: &'a str, value: &str, line: usize) -> Result<()> {
        let is_fen = name.eq_ignore_ascii_case("FEN");
        let is_repeated = self.game.tags.contains(name) || is_fen && self.game.position.is_some();
        if self.game.has_moves || is_repeated {
            self.end_game()?;
        }
        self.game.tags.insert(name);
        self.game.line = line;
        if is_fen {
            let (position, skipped) = epd::position(value).at(format_args!("line {line}"))?;
            self.game.position = Some(position);
            if !skipped.is_empty() {
                self.notes.add(|| format!("line {line}: skipped `{}`", excerpt(&skipped)));
            }
        } else if name == "Variant" && !ORDINARY.contains(&names::fold(value).as_str()) {
            let variant = excerpt(value);
            self.notes.add(|| format!("line {line}: `{variant}` is played as ordinary chess"));
        }
        Ok(())
    }

    fn play(&mut self, word: &str, token: &Token<'_>) -> Result<()> {
        let (line, number) = (token.line, self.game.number.take().map(|(number, _)| number));
        let is_on_new_line = self.game.has_moves && line > self.game.line;
        if is_on_new_line && self.layout == Layout::Lines {
            self.end_game()?;
        } else if number == Some(1) && self.game.is_followed_by_first_move(word) {
            if !is_on_new_line {
                self.notes.add(|| format!("line {line}: a second move 1 starts another opening"));
            }
            self.end_game()?;
        } else if is_on_new_line && number.is_none() && self.game.is_bare() {
            self.notes.add(|| {
                format!(
                    "line {line} goes on with the opening above; if it is another, number its moves"
                )
            });
        }

        let due = self.game.due_number();
        let position = self.game.position.get_or_insert_with(|| Position::new(Board::startpos()));
        let Some(legal) = legal_move(position, word) else {
            refuse!("line {line}: `{}` is not a legal move", excerpt(token.text));
        };
        if let Some(number) = number.map(i64::from) {
            if let Some(due) = due.filter(|&due| due != number) {
                let word = excerpt(word);
                self.notes.add(|| {
                    format!("line {line}: `{word}` is numbered {number}, but is move {due}")
                });
            }
            self.game.number_lead = Some(number - i64::from(position.board.fullmove_number()));
        }
        position.play(legal);
        (self.game.has_moves, self.game.line) = (true, line);
        Ok(())
    }

    fn drop_number(&mut self) {
        if let Some((number, line)) = self.game.number.take() {
            self.notes
                .add(|| format!("line {line}: skipped the number {number}, which has no move"));
        }
    }

    fn end_game(&mut self) -> Result<()> {
        self.drop_number();
        let PgnGame { position, line, tags, .. } = std::mem::take(&mut self.game);
        match position {
            Some(position) => {
                self.openings.push(opening(position).at(format_args!("line {line}"))?)
            }
            None if tags.is_empty() => {}
            None => self.notes.add(|| format!("line {line}: skipped a game that has no moves")),
        }
        Ok(())
    }
}

impl PgnGame<'_> {
    /// Whether nothing but its moves shows that they belong together.
    fn is_bare(&self) -> bool {
        self.tags.is_empty() && self.number_lead.is_none()
    }

    /// The number that its next move should have, if that is known.
    fn due_number(&self) -> Option<i64> {
        let Some(position) = &self.position else { return Some(1) };
        Some(i64::from(position.board.fullmove_number()) + self.number_lead?)
    }

    /// Whether a `word` that is numbered 1 starts another game. Typed games often have no result.
    fn is_followed_by_first_move(&self, word: &str) -> bool {
        let Some(position) = self.position.as_ref().filter(|_| self.has_moves) else {
            return false;
        };
        let is_blacks_reply = self.due_number() == Some(1) && legal_move(position, word).is_some();
        !is_blacks_reply && legal_move(&Position::new(Board::startpos()), word).is_some()
    }
}

/// The move that `word` is in algebraic notation or in UCI's.
fn legal_move(position: &Position, word: &str) -> Option<Move> {
    let algebraic = if word.starts_with("0-0") { &word.replace('0', "O") } else { word };
    parse_san_move(&position.board, algebraic).ok().or_else(|| position.read_move(word).ok())
}

//! Connect Four as the arena plays it.

use super::bits;
use super::board::{Board, Column};
use super::notation::{Moves, parse_column};
use super::player::{Connect4Player, PlayerSpec, Span};
use super::settings::Connect4Settings;
use crate::arena::{self, Entrant, Forfeit, Frame, Mover, Played, Rules, Side};
use crate::cancel::Cancel;
use crate::error::{At, Result, refuse};
use crate::json::Object;
use crate::seed::{self, Stream};

pub(super) struct Connect4 {
    /// Random moves before the players take over.
    opening: u32,
}

#[derive(Clone)]
pub(crate) struct Connect4Game {
    pub(crate) moves: Moves,
    /// How many of them were the opening.
    pub(crate) opening: usize,
}

impl Rules for Connect4 {
    type Game = Connect4Game;

    fn read(settings: &Object) -> Result<Self> {
        Ok(Self { opening: Connect4Settings::read(settings)?.opening })
    }

    fn opening(&self, _: usize, seed: u64) -> Connect4Game {
        Connect4Game {
            moves: random_opening(self.opening, &mut seed::stream(seed)),
            opening: self.opening as usize,
        }
    }

    fn side(&self, entrant: &Entrant) -> Result<Side<Connect4Game>> {
        let settings = Connect4Settings::read(&entrant.settings)?;
        if settings.opening != self.opening {
            refuse!("both players share the opening; use --set opening=N");
        }
        if let Mover::Bot(command) = &entrant.mover {
            return Ok(command.side(settings.timeout));
        }
        let spec = PlayerSpec::of(entrant)?;
        Ok(Box::new(move |seed| Ok(Box::new(spec.start(seed, Span::OneGame)))))
    }
}

impl arena::Game for Connect4Game {
    type Move = Column;

    fn is_to_move(&self, seat: usize) -> bool {
        self.moves.board().seat() == seat
    }

    fn play(&mut self, moves: [Option<Column>; 2]) -> Result<()> {
        moves.into_iter().flatten().try_for_each(|column| self.moves.push(column))
    }

    fn result(&self) -> Option<f64> {
        let board = self.moves.board();
        board.outcome().map(|outcome| outcome.first_seats_score(board.seat()))
    }

    fn notation(&self) -> [String; 2] {
        let parts: [&[Column]; 2] = self.moves.columns().split_at(self.opening).into();
        parts.map(|columns| columns.iter().map(Column::to_string).collect())
    }
}

impl arena::Questions for Connect4Game {
    fn question(&self, _: usize) -> (String, u32) {
        (format!("{}\n", self.moves), 1)
    }

    fn read_answer(&self, answer: &str) -> Result<Column, String> {
        let checked = |column| self.moves.board().try_after(column).map(|_| column);
        parse_column(answer).and_then(checked).map_err(|why| format!("but {why}"))
    }
}

impl arena::Player<Connect4Game> for Connect4Player {
    fn choose(
        &mut self,
        game: &Connect4Game,
        _: usize,
        cancel: &Cancel,
    ) -> Result<Result<Column, Forfeit>> {
        Ok(Ok(Self::choose(self, game.moves.board(), cancel)?.column))
    }
}

/// Random moves that leave neither side a threat to play at once.
pub(super) fn random_opening(length: u32, stream: &mut Stream) -> Moves {
    let is_quiet = |board: Board| {
        let threats = bits::completions(board.mover) | bits::completions(board.waiting);
        threats & bits::playable(board.filled()) == 0
    };
    let mut moves = Moves::default();
    while moves.board().discs < length {
        let column = moves.board().random_column(stream);
        moves.push(column).expect("a quiet game goes on");
        if !is_quiet(moves.board()) {
            moves = Moves::default();
        }
    }
    moves
}

pub(super) fn replay(played: &Played) -> Result<Vec<Frame>> {
    let mut moves = Moves::parse(&played.opening).at("opening")?;
    let mut frames = vec![Frame { caption: format!("opening {moves}"), ..moves.frame() }];
    for digit in played.moves.chars() {
        parse_column(&digit.to_string()).and_then(|column| moves.push(column)).at("moves")?;
        frames.push(moves.frame());
    }
    Ok(frames)
}

//! Pairs of games from seeded openings.

use std::time::Duration;

use rand::Rng;

use super::bits;
use super::board::{Board, Column};
use super::notation::{Moves, parse_column};
use super::player::{Player, Recipe, Span};
use super::settings::Settings;
use crate::arena::{
    self, Bot, BotCommand, Contest, Entrant, Fault, Forfeit, Frame, Pairing, Played,
};
use crate::cancel::Cancel;
use crate::error::{At, Result, refuse};
use crate::json::Table;
use crate::names::excerpt;
use crate::search::adversarial::Outcome;
use crate::seed::{self, Stream};

/// Two sides, and the length of their openings.
pub(super) struct Duel {
    pub(super) sides: [Side; 2],
    pub(super) opening: u32,
}

pub(super) enum Side {
    Inside(Box<Recipe>),
    Outside(BotCommand, Duration),
}

/// A [`Side`] at the board.
enum Seated {
    Inside(Box<Player>),
    Outside(Box<Bot>, Duration),
}

pub(super) fn contest(settings: &Table, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
    let opening = Settings::read(settings)?.opening;
    let side = |entrant: &Entrant| {
        let own = Settings::read(&entrant.settings).at(&entrant.name)?;
        if own.opening != opening {
            refuse!("{}: both players share the opening; use --set opening=N", entrant.name);
        }
        Ok(match &entrant.player {
            arena::Player::Bot(command) => {
                Side::Outside(command.clone(), Duration::from_secs_f64(own.timeout))
            }
            _ => Side::Inside(Box::new(Recipe::of(entrant)?)),
        })
    };
    Ok(Box::new(Duel { sides: [side(&entrants[0])?, side(&entrants[1])?], opening }))
}

impl Contest for Duel {
    fn play(&self, pairing: Pairing<'_>) -> Result<[Played; 2]> {
        let mut stream = seed::stream(pairing.seed);
        let opening = random_opening(self.opening, &mut stream);
        let mut game = |first: usize| {
            let mut seat = |side: usize| self.sides[side].sit(stream.next_u64());
            play_out(&opening, [seat(first)?, seat(1 - first)?], pairing.cancel)
        };
        Ok([game(0)?, game(1)?])
    }
}

impl Side {
    fn sit(&self, seed: u64) -> Result<Seated> {
        Ok(match self {
            Self::Inside(recipe) => Seated::Inside(Box::new(recipe.start(seed, Span::OneGame))),
            Self::Outside(command, time) => Seated::Outside(Box::new(Bot::start(command)?), *time),
        })
    }
}

impl Seated {
    fn choose(&mut self, moves: &Moves, cancel: &Cancel) -> Result<Result<Column, Forfeit>> {
        let (bot, allowed) = match self {
            Self::Inside(player) => return Ok(Ok(player.choose(moves.board(), cancel)?.column)),
            Self::Outside(bot, allowed) => (bot, *allowed),
        };
        bot.ask(format!("{moves}\n"));
        Ok(bot.answer(allowed, cancel)?.and_then(|answer| {
            let checked = |column| moves.board().try_after(column).map(|_| column);
            parse_column(&answer).and_then(checked).map_err(|why| {
                Forfeit::new(Fault::Illegal, format!("answered `{}`, but {why}", excerpt(&answer)))
            })
        }))
    }
}

/// Random moves that leave neither side a threat to play at once.
fn random_opening(length: u32, stream: &mut Stream) -> Moves {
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

fn play_out(opening: &Moves, mut seats: [Seated; 2], cancel: &Cancel) -> Result<Played> {
    let (mut moves, mut forfeits) = (opening.clone(), [None, None]);
    let result = loop {
        let seat = moves.board().seat();
        let mover_loses = seat as f64;
        match moves.board().outcome() {
            Some(Outcome::Draw) => break 0.5,
            Some(_) => break mover_loses,
            None => {}
        }
        match seats[seat].choose(&moves, cancel)? {
            Ok(column) => moves.push(column)?,
            Err(forfeit) => {
                forfeits[seat] = Some(forfeit);
                break mover_loses;
            }
        }
    };
    let text = |columns: &[Column]| columns.iter().map(Column::to_string).collect();
    let (opening, rest) = moves.columns().split_at(opening.columns().len());
    Ok(Played { opening: text(opening), moves: text(rest), result, forfeits })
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

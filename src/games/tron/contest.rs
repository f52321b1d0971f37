//! Pairs of games for `match`, between weights, random players and outside bots.

use std::time::Duration;

use super::maps::Starts;
use super::notation::write_turns;
use super::position::points;
use super::settings::Settings;
use super::wire::{Protocol, google_text};
use super::{Direction, Heuristic, Player, Position, Style};
use crate::arena::{self, Bot, BotCommand, Contest, Entrant, Fault, Forfeit, Pairing, Played};
use crate::cancel::Cancel;
use crate::error::{At, Result, refuse};
use crate::json::Table;
use crate::names::excerpt;
use crate::search::Budget;
use crate::seed::{self, Stream};

struct Match {
    sides: [Side; 2],
    starts: Starts,
}

enum Side {
    Search(Heuristic, Style, Budget),
    Random,
    Outside(BotCommand, Duration),
}

/// A [`Side`] in one game.
enum Seated {
    Search(Box<Player>, Budget),
    Random(Stream),
    Outside(Box<Bot>, Duration),
}

pub(super) fn contest(settings: &Table, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
    let shared = Settings::read(settings)?;
    let side = |entrant: &Entrant| Side::of(entrant, &shared).at(&entrant.name);
    let sides = [side(&entrants[0])?, side(&entrants[1])?];
    Ok(Box::new(Match { sides, starts: Starts::new(&shared)? }))
}

impl Contest for Match {
    fn play(&self, pairing: Pairing<'_>) -> Result<[Played; 2]> {
        let start = self.starts.in_turn(pairing.index, pairing.seed);
        let game = |first: usize| {
            let seat =
                |side: usize| self.sides[side].sit(pairing.seed + 1 + side as u64, pairing.cancel);
            play_out(start.clone(), [seat(first)?, seat(1 - first)?], pairing.cancel)
        };
        Ok([game(0)?, game(1)?])
    }
}

impl Side {
    fn of(entrant: &Entrant, shared: &Settings) -> Result<Self> {
        let own = Settings::read(&entrant.settings)?;
        if !own.starts_like(shared) {
            refuse!("both players share the maps and the opening; change those with --set");
        }
        Ok(match &entrant.player {
            arena::Player::Weights(weights) => {
                Self::Search(Heuristic::new(weights)?, own.style()?, own.budget())
            }
            arena::Player::BuiltIn(_) => Self::Random,
            arena::Player::Bot(command) => {
                Self::Outside(command.clone(), Duration::from_secs_f64(own.timeout))
            }
        })
    }

    fn sit(&self, seed: u64, cancel: &Cancel) -> Result<Seated> {
        Ok(match self {
            Self::Search(heuristic, style, budget) => {
                let player = Player::new(heuristic.clone(), *style, budget);
                Seated::Search(Box::new(player), budget.clone().cancel(cancel.clone()))
            }
            Self::Random => Seated::Random(seed::stream(seed)),
            Self::Outside(command, time) => Seated::Outside(Box::new(Bot::start(command)?), *time),
        })
    }
}

impl Seated {
    fn choose(
        &mut self,
        position: &Position,
        seat: usize,
        is_first_turn: bool,
        cancel: &Cancel,
    ) -> Result<Result<Direction, Forfeit>> {
        let (bot, allowed) = match self {
            Self::Search(player, budget) => {
                return Ok(Ok(player.choose(position, seat, budget).direction));
            }
            Self::Random(random) => return Ok(Ok(position.random_move(seat, random))),
            Self::Outside(bot, allowed) => (bot, *allowed * if is_first_turn { 3 } else { 1 }),
        };
        bot.ask(google_text(position, seat));
        Ok(bot.answer(allowed, cancel)?.and_then(|answer| {
            let is_meant = |&direction: &Direction| Protocol::Google.answer(direction) == answer;
            Direction::ALL.into_iter().find(is_meant).ok_or_else(|| {
                let reason = format!("answered `{}`, not 1, 2, 3 or 4", excerpt(&answer));
                Forfeit::new(Fault::Illegal, reason)
            })
        }))
    }
}

fn play_out(mut position: Position, mut seats: [Seated; 2], cancel: &Cancel) -> Result<Played> {
    let (opening, mut turns) = (google_text(&position, 0), Vec::new());
    loop {
        // One thinks at a time, so that a game needs one core and neither slows the other.
        let mut choose =
            |seat: usize| seats[seat].choose(&position, seat, turns.is_empty(), cancel);
        let answers = [choose(0)?, choose(1)?];
        cancel.check()?;
        let [Ok(first), Ok(second)] = answers else {
            return Ok(Played::forfeited(opening, write_turns(&turns), answers.map(Result::err)));
        };
        turns.push([first, second]);
        if let Some(outcome) = position.play([first, second]) {
            let (moves, result) = (write_turns(&turns), points(outcome));
            return Ok(Played { opening, moves, result, forfeits: [None, None] });
        }
    }
}

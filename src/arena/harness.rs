//! Playing a game for two between any players. Tuning, matches and the page all use it.

use std::sync::Arc;

use super::{Contest, Entrant, Forfeit, Pairing, Played};
use crate::cancel::Cancel;
use crate::error::{At, Result};
use crate::json::Object;

/// A game for two under some settings.
pub(crate) trait Rules: Sized + Send + Sync + 'static {
    type Game: Game;

    fn read(settings: &Object) -> Result<Self>;

    /// The start of a match's pair of games. `index` counts the pairs.
    fn opening(&self, index: usize, seed: u64) -> Self::Game;

    /// The start of a pair in tuning, where only the result is wanted.
    fn training_opening(&self, seed: u64) -> Self::Game {
        self.opening(0, seed)
    }

    /// Checks an entrant, and says how to seat it.
    fn side(&self, entrant: &Entrant) -> Result<Side<Self::Game>>;
}

/// A game in progress. Seats are 0 and 1.
pub(crate) trait Game: Clone + 'static {
    type Move;

    /// Whether `seat` moves in this turn. Both may, and then neither sees the other's move.
    fn is_to_move(&self, seat: usize) -> bool;

    /// Plays a turn: a move for each seat that is to move.
    fn play(&mut self, moves: [Option<Self::Move>; 2]) -> Result<()>;

    /// The first seat's score, once the game is over.
    fn result(&self) -> Option<f64>;

    /// The opening and the turns since, in the game's own notation.
    fn notation(&self) -> [String; 2];

    /// What ended it, if there are several ways to end.
    fn ending(&self) -> String {
        String::new()
    }
}

/// Whoever holds a seat for one game.
pub(crate) trait Player<G: Game> {
    /// The outer error ends the match, and the inner one only this game.
    fn choose(
        &mut self,
        game: &G,
        seat: usize,
        cancel: &Cancel,
    ) -> Result<Result<G::Move, Forfeit>>;
}

/// Makes a fresh player for each game, from a seed for any luck of its own.
pub(crate) type Side<G> = Box<dyn Fn(u64) -> Result<Box<dyn Player<G>>> + Send + Sync>;

/// Two sides under some rules.
pub(crate) struct Duel<R: Rules> {
    rules: Arc<R>,
    sides: [Side<R::Game>; 2],
}

impl<R: Rules> Duel<R> {
    pub(crate) fn new(rules: Arc<R>, entrants: &[Entrant; 2]) -> Result<Self> {
        let [first, second] =
            entrants.each_ref().map(|entrant| rules.side(entrant).at(&entrant.name));
        Ok(Self { sides: [first?, second?], rules })
    }

    pub(crate) fn contest(settings: &Object, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
        Ok(Box::new(Self::new(Arc::new(R::read(settings)?), entrants)?))
    }

    /// Plays `opening` from both seats, and counts the turns of the two games.
    pub(crate) fn play_pair(
        &self,
        opening: &R::Game,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<([Played; 2], u64)> {
        let mut turns = 0;
        let mut game = |first: usize| {
            let seat = |side: usize| self.sides[side](seed + 1 + side as u64);
            play_out(opening.clone(), [seat(first)?, seat(1 - first)?], &mut turns, cancel)
        };
        Ok(([game(0)?, game(1)?], turns))
    }
}

impl<R: Rules> Contest for Duel<R> {
    fn play(&self, Pairing { index, seed, cancel }: Pairing<'_>) -> Result<[Played; 2]> {
        Ok(self.play_pair(&self.rules.opening(index, seed), seed, cancel)?.0)
    }
}

fn play_out<G: Game>(
    mut game: G,
    mut players: [Box<dyn Player<G>>; 2],
    turns: &mut u64,
    cancel: &Cancel,
) -> Result<Played> {
    let (result, forfeits) = loop {
        if let Some(result) = game.result() {
            break (result, [None, None]);
        }
        // One thinks at a time, so that a game needs one core and neither slows the other.
        let mut ask = |seat: usize| {
            game.is_to_move(seat).then(|| players[seat].choose(&game, seat, cancel)).transpose()
        };
        let answers = [ask(0)?.transpose(), ask(1)?.transpose()];
        cancel.check()?;
        match answers {
            [Ok(first), Ok(second)] => game.play([first, second])?,
            // If both forfeit at once, it is a draw.
            [Err(first), Err(second)] => break (0.5, [Some(first), Some(second)]),
            [first, second] => break (f64::from(first.is_ok()), [first.err(), second.err()]),
        }
        *turns += 1;
    };
    let [opening, moves] = game.notation();
    Ok(Played { opening, moves, result, forfeits, ending: game.ending() })
}

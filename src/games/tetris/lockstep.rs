//! Many greedy games at once. Those whose next piece is the same share a batch of the kernel's.
//!
//! A generation's candidates are dealt the same pieces, so they stay together to the end. Games on
//! other seeds meet by chance: each waits in the queue for its piece, and the longest queue moves.

use std::collections::VecDeque;

use super::greedy::place_best;
use super::kernel::Kernel;
use super::rater::{Batch, Ratings};
use super::sequence::Sequence;
use super::settings::TetrisSettings;
use super::tally::Tally;
use super::{Board, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::masks::indices;

/// Plays each player's game on its seed. `widest` has every feature and formula that any has.
pub(super) fn play(
    games: &[(&Kernel, u64)],
    widest: &Kernel,
    settings: &TetrisSettings,
    cancel: &Cancel,
) -> Result<Vec<Tally>> {
    let begin = |&(player, seed)| LockstepGame {
        player,
        seed,
        sequence: Sequence::new(settings.randomizer, seed),
        board: settings.first_board(seed),
        tally: Tally::default(),
    };
    let mut all =
        Lockstep { settings, games: games.iter().map(begin).collect(), queues: Default::default() };
    (0..games.len()).for_each(|game| all.deal(game));
    let (mut batch, mut weighted_for) = (Batch::new(widest.clone()), [widest; Batch::MOST]);
    let (mut ratings, mut movers) = (Ratings::default(), Vec::new());
    while let Some(piece) = all.call_up(&mut movers) {
        cancel.check()?;
        if movers.len() < Batch::FEWEST {
            movers.iter().for_each(|&game| all.move_alone(game, piece, &mut ratings));
            continue;
        }
        for (lane, &game) in movers.iter().enumerate() {
            let LockstepGame { player, board, .. } = all.games[game];
            batch.boards[lane] = board;
            if !std::ptr::eq(weighted_for[lane], player) {
                weighted_for[lane] = player;
                batch.set_weights(lane, &player.heuristic);
            }
        }
        all.move_together(&movers, batch.rate(piece, movers.len()));
    }
    Ok(all.games.iter().map(|game| game.tally).collect())
}

struct LockstepGame<'a> {
    player: &'a Kernel,
    seed: u64,
    sequence: Sequence,
    board: Board,
    tally: Tally,
}

struct Lockstep<'a> {
    settings: &'a TetrisSettings,
    games: Vec<LockstepGame<'a>>,
    /// For each piece, the games that it is next in.
    queues: [VecDeque<usize>; 7],
}

impl Lockstep<'_> {
    fn deal(&mut self, game: usize) {
        self.queues[self.games[game].sequence.draw() as usize].push_back(game);
    }

    /// Takes a batch of `movers` from the longest queue, unless every game is over.
    fn call_up(&mut self, movers: &mut Vec<usize>) -> Option<Piece> {
        let (queue, piece) =
            self.queues.iter_mut().zip(Piece::ALL).max_by_key(|(queue, _)| queue.len())?;
        movers.clear();
        movers.extend(queue.drain(..queue.len().min(Batch::MOST)));
        (!movers.is_empty()).then_some(piece)
    }

    fn move_alone(&mut self, game: usize, piece: Piece, ratings: &mut Ratings) {
        let LockstepGame { player, board, .. } = &mut self.games[game];
        let lines = place_best(*player, board, piece, ratings).map(|(_, lines)| lines);
        self.go_on(game, lines);
    }

    fn move_together(&mut self, movers: &[usize], placements: &[Ratings]) {
        // Backwards, so that the first placement wins a tie.
        let mut choices = [None; Batch::MOST];
        for ratings in placements.iter().rev() {
            indices(ratings.chosen).for_each(|lane| choices[lane] = Some(ratings));
        }
        for (lane, (&game, choice)) in movers.iter().zip(choices).enumerate() {
            if let Some(ratings) = choice {
                self.games[game].board = ratings.board(lane);
            }
            self.go_on(game, choice.map(|ratings| ratings.lines(lane)));
        }
    }

    #[inline]
    fn go_on(&mut self, game: usize, lines: Option<usize>) {
        let LockstepGame { seed, board, tally, .. } = &mut self.games[game];
        if tally.goes_on(lines, board, *seed, self.settings) {
            self.deal(game);
        }
    }
}

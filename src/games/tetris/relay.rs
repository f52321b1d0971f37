//! One player's greedy games, a pack at a time. As each game ends, the next takes its place.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::greedy::place_best;
use super::kernel::Kernel;
use super::rater::{Pack, Rater, Ratings};
use super::sequence::Sequence;
use super::settings::TetrisSettings;
use super::tally::Tally;
use super::{Board, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::masks::indices;
use crate::parallel;

struct RelayGame {
    index: usize,
    sequence: Sequence,
    piece: Piece,
    board: Board,
    tally: Tally,
}

/// Plays a game on each of the `seeds`, on all threads.
pub(super) fn play(
    player: &Kernel,
    seeds: &[u64],
    settings: &TetrisSettings,
    cancel: &Cancel,
) -> Result<Vec<Tally>> {
    let (threads, next) = (rayon::current_num_threads(), AtomicUsize::new(0));
    let begin = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let &seed = seeds.get(index)?;
        let mut sequence = Sequence::new(settings.randomizer, seed);
        let (piece, board) = (sequence.draw(), settings.first_board(seed));
        Some(RelayGame { index, sequence, piece, board, tally: Tally::default() })
    };
    let at_once = seeds.len().div_ceil(threads).min(Pack::MOST);
    let work = |_| -> Result<Vec<RelayGame>> {
        let mut games: Vec<RelayGame> = std::iter::from_fn(begin).take(at_once).collect();
        let (mut pack, mut ratings, mut ended) = (player.pack(), Ratings::default(), Vec::new());
        let mut chosen = [0; Pack::MOST];
        while !games.is_empty() {
            cancel.check()?;
            let is_packed = games.len() >= Pack::FEWEST;
            if is_packed {
                pack.rate(games.iter().map(|game| (game.board, game.piece)));
                pack.choose_all(&mut chosen);
            }
            // Backwards, so that taking a game out moves none that has yet to play.
            for place in (0..games.len()).rev() {
                let RelayGame { index, sequence, piece, board, tally } = &mut games[place];
                let lines = if is_packed {
                    take_first(&pack, place, chosen[place], board)
                } else {
                    place_best(player, board, *piece, &mut ratings).map(|(_, lines)| lines)
                };
                *piece = sequence.draw();
                if !tally.goes_on(lines, board, seeds[*index], settings) {
                    ended.push(games.swap_remove(place));
                    games.extend(begin());
                }
            }
        }
        Ok(ended)
    };
    let ended = parallel::try_map(0..threads, work)?;
    let mut tallies = vec![Tally::default(); seeds.len()];
    ended.iter().flatten().for_each(|game| tallies[game.index] = game.tally);
    Ok(tallies)
}

/// Makes the first `chosen` move on the `board` at one `place` of a pack, and gives the rows that it
/// cleared.
#[inline]
fn take_first(pack: &Pack, place: usize, chosen: u64, board: &mut Board) -> Option<usize> {
    let (ratings, lane) = pack.lane(place, indices(chosen).next()?);
    *board = ratings.board(lane);
    Some(ratings.lines(lane))
}

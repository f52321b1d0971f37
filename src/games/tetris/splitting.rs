//! How often a player loses, where that is too rare to count.
//!
//! To lose, the stack must leave its usual height and pass every height above it. One plain game
//! counts how often it sets out. Then many trials go on from the positions that reached each
//! height, each with new pieces, until they reach the next or fall back. The product of those
//! shares is an unbiased estimate of the chance to lose. This is fixed-effort multilevel splitting.

use super::Board;
use super::game::LiveGame;
use super::hand::Hand;
use super::kernel::Kernel;
use super::sequence::Sequence;
use super::settings::TetrisSettings;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::seed;
use crate::tune::Episode;

/// The score is losses for this many lines.
pub(crate) const LINES: f64 = 1e6;
/// The pieces that show the stack's usual height.
const WARM_UP: usize = 500;
/// A climb starts this many rows above that.
const FIRST_RISE: usize = 3;
/// Each height has a trial for this many of the plain game's pieces.
const PIECES_PER_TRIAL: u64 = 50;
const FEWEST_TRIALS: u64 = 20;
/// The height of a game that is lost.
const LOST: usize = usize::MAX;

/// A game between two moves.
#[derive(Clone)]
struct Position {
    board: Board,
    hand: Hand,
    sequence: Sequence,
    height: usize,
}

struct Splitter<'a> {
    game: LiveGame<'a>,
    settings: &'a TetrisSettings,
    cancel: &'a Cancel,
    /// A climb is over once the stack is back down to this.
    usual_height: usize,
    pieces: u64,
    lines: u64,
}

/// One estimate of the losses in [`LINES`] lines. It is capped, and too high, if some climb never ends.
pub(super) fn losses(
    kernel: &Kernel,
    settings: &TetrisSettings,
    seed: u64,
    cancel: &Cancel,
) -> Result<Episode> {
    let sequence = Sequence::new(settings.randomizer, seed);
    let game = LiveGame::new(kernel, settings.lookahead(), sequence, Board::new());
    let mut splitter = Splitter { game, settings, cancel, usual_height: 0, pieces: 0, lines: 0 };
    splitter.warm_up()?;
    let first = splitter.usual_height + FIRST_RISE;
    let mut reached = splitter.climbs_to(first)?;
    let mut rate = LINES * reached.len() as f64 / splitter.lines.max(1) as f64;
    let trials = (settings.pieces() / PIECES_PER_TRIAL).max(FEWEST_TRIALS);
    for height in first + 1.. {
        if reached.iter().all(|position| position.height == LOST) {
            break;
        }
        let seed = seed::mix(seed ^ seed::mix(height as u64));
        let Some(higher) = splitter.split(&reached, height, trials, seed)? else {
            return Ok(Episode::new(rate).work(splitter.pieces).capped(true));
        };
        rate *= higher.len() as f64 / trials as f64;
        reached = higher;
    }
    Ok(Episode::new(rate).work(splitter.pieces))
}

impl Splitter<'_> {
    /// Makes a move, and gives the stack's height. After a loss the board is empty again.
    fn step(&mut self) -> Result<usize> {
        self.pieces += 1;
        if self.pieces.is_multiple_of(64) {
            self.cancel.check()?;
        }
        let Some((_, lines)) = self.game.play() else {
            self.game.board = Board::new();
            return Ok(LOST);
        };
        self.lines += lines as u64;
        Ok(self.game.board.height())
    }

    fn position(&self, height: usize) -> Position {
        let LiveGame { board, hand, sequence, .. } = &self.game;
        Position { board: *board, hand: hand.clone(), sequence: sequence.clone(), height }
    }

    fn warm_up(&mut self) -> Result<()> {
        let mut heights = (0..WARM_UP).map(|_| self.step()).collect::<Result<Vec<_>>>()?;
        heights.retain(|&height| height != LOST);
        heights.sort_unstable();
        (self.usual_height, self.lines) = (heights.get(heights.len() / 2).copied().unwrap_or(0), 0);
        Ok(())
    }

    /// Plays the plain game, and gives the position in which each climb first reached `target`.
    fn climbs_to(&mut self, target: usize) -> Result<Vec<Position>> {
        let (mut reached, mut is_counted) = (Vec::new(), self.game.board.height() >= target);
        for _ in 0..self.settings.pieces() {
            let height = self.step()?;
            if height >= target && !is_counted {
                reached.push(self.position(height));
            }
            is_counted =
                (is_counted || height >= target) && (self.usual_height + 1..LOST).contains(&height);
        }
        Ok(reached)
    }

    /// The trials from `starts` that reach `target`, unless one neither does that nor falls back.
    fn split(
        &mut self,
        starts: &[Position],
        target: usize,
        trials: u64,
        seed: u64,
    ) -> Result<Option<Vec<Position>>> {
        let mut reached = Vec::new();
        // The starts take turns from a random one on, so each has the same expected share.
        let first = (seed % starts.len() as u64) as usize;
        for (trial, start) in (0..trials).zip(starts.iter().cycle().skip(first)) {
            self.game.board = start.board;
            self.game.hand.clone_from(&start.hand);
            self.game.sequence = start.sequence.with_other_future(seed.wrapping_add(trial));
            let (mut height, give_up_at) = (start.height, self.pieces + self.longest_trial());
            while (self.usual_height + 1..target).contains(&height) {
                if self.pieces == give_up_at {
                    return Ok(None);
                }
                height = self.step()?;
            }
            if height >= target {
                reached.push(self.position(height));
            }
        }
        Ok(Some(reached))
    }

    fn longest_trial(&self) -> u64 {
        self.settings.pieces().max(10_000)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::tetris::guide::Guide;
    use crate::json;
    use crate::stats::mean;

    #[test]
    fn splitting_agrees_with_counting() {
        for rules in [
            json!({"rules": "research", "rows": 8, "pieces": 10_000}),
            json!({"rules": "research", "rows": 7, "pieces": 10_000, "randomizer": "nes"}),
            json!({"rules": "research", "rows": 4, "pieces": 10_000}),
        ] {
            let settings = TetrisSettings::read(&json::object(rules.clone())).unwrap();
            let heuristic = Guide::load("dellacherie").unwrap().heuristic;
            let kernel = Kernel::new(settings.board_rules().unwrap(), heuristic);
            let estimate = |seed| losses(&kernel, &settings, seed, &Cancel::new()).unwrap().score;
            let estimated = mean(&(0..30).map(estimate).collect::<Vec<_>>());

            let sequence = Sequence::new(settings.randomizer, 99);
            let mut game = LiveGame::new(&kernel, settings.lookahead(), sequence, Board::new());
            let (mut lines, mut lost) = (0, 0);
            while lost < 2000 {
                match game.play() {
                    Some((_, cleared)) => lines += cleared,
                    None => (game.board, lost) = (Board::new(), lost + 1),
                }
            }
            let ratio = estimated / (LINES * f64::from(lost) / lines as f64);
            assert!((0.9..1.1).contains(&ratio), "{rules}: {ratio}");
        }
    }
}

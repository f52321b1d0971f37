//! Playing pairs of games in parallel, and counting them in order.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{Contest, Decision, GameRecord, Pairing, Played, Sprt, Summary, Tally};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::seed::{self, Purpose};

/// How long a match goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) pairs: usize,
    pub(crate) seed: u64,
    /// A test that may end the match early.
    pub(crate) sprt: Option<Sprt>,
}

impl Schedule {
    fn seed_of(&self, pair: usize) -> u64 {
        seed::derive(self.seed, Purpose::Evaluate, 0, pair as u64)
    }
}

/// Plays a match on rayon's pool, and shows `progress` the figures after each pair.
///
/// Pairs count in the order of their seeds, however they finish. So the thread count changes
/// nothing, and quick games cannot sway a sequential test. A cancelled match returns the pairs
/// that it has, if it has any.
pub(crate) fn play_pairs(
    contest: &dyn Contest,
    schedule: Schedule,
    cancel: &Cancel,
    mut progress: impl FnMut(&Summary) + Send,
) -> Result<(Summary, Vec<GameRecord>)> {
    let ledger = Mutex::new((Ledger::default(), &mut progress));
    (0..schedule.pairs).par_bridge().try_for_each(|index| {
        let pairing = Pairing { index, seed: schedule.seed_of(index), cancel };
        let pair = cancel.check().and_then(|()| contest.play(pairing));
        let has_failed = pair.is_err();
        let (ledger, progress) = &mut *ledger.lock().expect("counting does not panic");
        ledger.waiting.insert(index, pair);
        ledger.count_waiting(&schedule, progress);
        (!has_failed && !ledger.is_closed()).then_some(())
    });
    let (ledger, _) = ledger.into_inner().expect("counting does not panic");
    ledger.close()
}

/// Plays a match elsewhere: `play` is given `round` pairs or more at a time, as indices and seeds.
/// The result is that of [`play_pairs`].
pub(crate) fn play_rounds(
    schedule: Schedule,
    round: usize,
    play: impl Fn(&[(usize, u64)]) -> Result<Vec<[Played; 2]>>,
    mut progress: impl FnMut(&Summary),
) -> Result<(Summary, Vec<GameRecord>)> {
    let (mut ledger, mut next) = (Ledger::default(), 0);
    while next < schedule.pairs && !ledger.is_closed() {
        // Rounds grow with the match, so quick games are not drowned in waiting.
        let indices = next..schedule.pairs.min(next + round.max(next / 4));
        next = indices.end;
        match play(
            &indices.clone().map(|index| (index, schedule.seed_of(index))).collect::<Vec<_>>(),
        ) {
            Ok(pairs) => ledger.waiting.extend(indices.zip(pairs.into_iter().map(Ok))),
            Err(error) => ledger.error = Some(error),
        }
        ledger.count_waiting(&schedule, &mut progress);
    }
    ledger.close()
}

#[derive(Default)]
struct Ledger {
    games: Vec<GameRecord>,
    tally: Tally,
    /// The same without the pairs that repeated an earlier one, and a hash of each.
    distinct: Tally,
    seen: HashSet<u64>,
    forfeits: [u64; 2],
    summary: Option<Summary>,
    error: Option<Error>,
    /// Pairs that finished ahead of an earlier one.
    waiting: BTreeMap<usize, Result<[Played; 2]>>,
}

impl Ledger {
    fn close(self) -> Result<(Summary, Vec<GameRecord>)> {
        match (self.error, self.summary) {
            (Some(error), _) if error.kind() != ErrorKind::Interrupted => Err(error),
            (_, Some(summary)) => Ok((summary, self.games)),
            (_, None) => Err(Error::interrupted()),
        }
    }

    fn is_closed(&self) -> bool {
        let sprt = self.summary.and_then(|summary| summary.sprt);
        self.error.is_some() || sprt.is_some_and(|test| test.verdict != Decision::Undecided)
    }

    fn count_waiting(&mut self, schedule: &Schedule, mut progress: impl FnMut(&Summary)) {
        while !self.is_closed()
            && let Some(pair) = self.waiting.remove(&(self.games.len() / 2))
        {
            match pair {
                Ok(pair) => progress(self.count(pair, schedule)),
                Err(error) => self.error = Some(error),
            }
        }
    }

    fn count(&mut self, pair: [Played; 2], schedule: &Schedule) -> &Summary {
        let seed = schedule.seed_of(self.games.len() / 2);
        let scores = [pair[0].result, 1.0 - pair[1].result];
        self.tally.add(scores);
        let games = pair.each_ref().map(|game| (&game.opening, &game.moves, game.result.to_bits()));
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(games);
        // A user's own game records no moves, so its repeats cannot be seen.
        if pair.iter().all(|game| game.moves.is_empty()) || self.seen.insert(hash) {
            self.distinct.add(scores);
        }
        for (played, seats) in pair.into_iter().zip([[0, 1], [1, 0]]) {
            for (forfeit, player) in played.forfeits.iter().zip(seats) {
                self.forfeits[player] += u64::from(forfeit.is_some());
            }
            self.games.push(GameRecord { seed, seats, played });
        }
        self.summary.insert(Summary {
            games: self.tally.games(),
            tally: self.tally,
            repeats: self.tally.games() - self.distinct.games(),
            score: self.distinct.score(),
            elo: self.distinct.elo(),
            forfeits: self.forfeits,
            sprt: schedule.sprt.map(|test| test.after(&self.distinct)),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::tally::simulated_pair;
    use super::*;

    /// Entrant 0 expects 70% of the points, and pairs finish out of order.
    struct Uneven;

    impl Contest for Uneven {
        fn play(&self, pairing: Pairing<'_>) -> Result<[Played; 2]> {
            std::thread::sleep(Duration::from_micros(pairing.seed % 500));
            let [first, second] = simulated_pair(0.7, &mut seed::stream(pairing.seed));
            Ok([first, 1.0 - second].map(|result| Played { result, ..Played::default() }))
        }
    }

    #[test]
    fn a_test_stops_at_the_same_pair_on_any_number_of_threads() {
        let schedule = Schedule { pairs: 5000, seed: 3, sprt: Some("0,30".parse().unwrap()) };
        let [one, many] = [1, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| play_pairs(&Uneven, schedule, &Cancel::new(), |_| {})).unwrap()
        });
        assert_eq!(one, many);
        assert_eq!(one.0.sprt.unwrap().verdict, Decision::H1);
        assert!(one.0.games < 500 && one.0.games == one.1.len() as u64);
    }

    #[test]
    fn a_cancelled_match_keeps_its_finished_pairs() {
        let (schedule, cancel) = (Schedule { pairs: 100_000, seed: 3, sprt: None }, Cancel::new());
        let (summary, _) = play_pairs(&Uneven, schedule, &cancel, |_| cancel.cancel()).unwrap();
        assert!((2..200_000).contains(&summary.games));
        assert_eq!(play_pairs(&Uneven, schedule, &cancel, |_| {}), Err(Error::interrupted()));
    }
}

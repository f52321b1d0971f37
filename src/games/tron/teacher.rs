//! Pairs of nearby positions, labelled by which of them a deep search prefers.
//!
//! A search only ever compares positions that are a few turns apart. A row is therefore the
//! difference between two such, in which all that they share cancels.

use super::field::with_field;
use super::maps::Starts;
use super::player::Reason;
use super::settings::TronSettings;
use super::{Heuristic, Position, SearchOptions, TronPlayer};
use crate::error::Result;
use crate::games::{Example, Teacher};
use crate::json::Object;
use crate::search::Budget;
use crate::search::adversarial::Score;
use crate::seed::{self, Draws, Stream};
use crate::weights::Weights;

pub(super) const TEACHER: Teacher = Teacher { games: 4000, examples };

/// One turn in this many gives positions, as do the last before the players part. It gives this
/// many, each up to this many turns from the game.
const TURNS_PER_FAMILY: usize = 3;
const SIBLINGS: usize = 4;
const LONGEST_DETOUR: usize = 3;
/// The judge's nodes, as a multiple of a player's, and those of a move on a detour.
const DEEPER: u64 = 10;
const DETOUR_NODES: u64 = 20;
/// The score that is one unit of log odds in self-play (fitted).
const SCORE_PER_LOG_ODDS: f64 = 90_000.0;
/// Beyond this many of those a game is decided, and the order of its positions matters little.
const DECIDED: f64 = 2.5;
/// Those of the longer fill, once the players are apart.
const CERTAIN: f64 = 5.0;
/// A lead in the chance of a win, times this, is the log odds of being preferred.
const SHARPNESS: f64 = 12.0;

/// A position as the first seat sees it.
struct Judged {
    features: Vec<f64>,
    log_odds: f64,
}

struct Scout {
    heuristic: Heuristic,
    judge: TronPlayer,
    deep: Budget,
    wanderer: TronPlayer,
    stream: Stream,
}

fn examples(settings: &Object, weights: &Weights, seed: u64) -> Result<Vec<Example>> {
    let settings = TronSettings::read(settings)?;
    let (heuristic, style, budget) =
        (Heuristic::new(weights)?, settings.style()?, settings.budget());
    let mut players = [0, 1].map(|_| TronPlayer::new(heuristic.clone(), style, &budget));
    let mut scout = Scout::new(heuristic, style, settings.nodes.saturating_mul(DEEPER), seed);
    let mut position = Starts::new(&settings)?.at_random(seed);
    let mut positions = Vec::new();
    while !with_field!(&position, 0, |field| field.is_apart()) {
        positions.push(position.clone());
        let turn = [0, 1].map(|seat| players[seat].choose(&position, seat, &budget).direction);
        if position.play(turn).is_some() {
            break;
        }
    }
    let mut examples = Vec::new();
    for (turns_left, position) in positions.iter().rev().enumerate() {
        if turns_left < LONGEST_DETOUR || scout.stream.below(TURNS_PER_FAMILY) == 0 {
            examples.extend(comparisons(&scout.siblings(position)));
        }
    }
    Ok(examples)
}

impl Scout {
    fn new(heuristic: Heuristic, style: SearchOptions, nodes: u64, seed: u64) -> Self {
        let (deep, hasty) = (Budget::default().nodes(nodes), Budget::default().nodes(DETOUR_NODES));
        Self {
            judge: TronPlayer::new(
                heuristic.clone(),
                SearchOptions { fills: true, ..style },
                &deep,
            ),
            wanderer: TronPlayer::new(heuristic.clone(), style, &hasty),
            heuristic,
            deep,
            stream: seed::stream(seed::mix(seed)),
        }
    }

    /// Different positions that are all the same number of turns on from `position`.
    fn siblings(&mut self, position: &Position) -> Vec<Judged> {
        let (turns, mut found) = (self.stream.within(1..=LONGEST_DETOUR), Vec::new());
        for _ in 0..SIBLINGS {
            found.extend(self.detour(position.clone(), turns).filter(|next| !found.contains(next)));
        }
        found.iter().filter_map(|sibling| self.judge(sibling)).collect()
    }

    /// Half its moves are random, and half are a hasty search's.
    fn detour(&mut self, mut position: Position, turns: usize) -> Option<Position> {
        let hasty = Budget::default().nodes(DETOUR_NODES);
        for _ in 0..turns {
            let turn = [0, 1].map(|seat| match self.stream.below(2) {
                0 => position.random_move(seat, &mut self.stream),
                _ => self.wanderer.choose(&position, seat, &hasty).direction,
            });
            if position.play(turn).is_some() {
                return None;
            }
        }
        Some(position)
    }

    /// It passes over a position that looks decided at a glance.
    fn judge(&mut self, position: &Position) -> Option<Judged> {
        let (features, glance) = with_field!(position, 0, |field| self.heuristic.explain(&field));
        if log_odds(glance).abs() > DECIDED {
            return None;
        }
        let log_odds = match self.judge.choose(position, 0, &self.deep).reason {
            Reason::Search { score, .. } => log_odds(score),
            Reason::Fill { steps } => match self.judge.choose(position, 1, &self.deep).reason {
                Reason::Fill { steps: other } => {
                    CERTAIN * (steps as f64 - other as f64).clamp(-1.0, 1.0)
                }
                _ => CERTAIN,
            },
            Reason::Force => return None,
        };
        Some(Judged { features, log_odds })
    }
}

fn log_odds(score: Score) -> f64 {
    score.value() / SCORE_PER_LOG_ODDS
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// A row for each pair of `siblings`, unless both are decided for one player.
fn comparisons(siblings: &[Judged]) -> Vec<Example> {
    let mut examples = Vec::new();
    for (index, first) in siblings.iter().enumerate() {
        for second in &siblings[..index] {
            let (low, high) =
                (first.log_odds.min(second.log_odds), first.log_odds.max(second.log_odds));
            if low <= DECIDED && high >= -DECIDED {
                let lead = logistic(first.log_odds) - logistic(second.log_odds);
                let features = first.features.iter().zip(&second.features).map(|(a, b)| a - b);
                examples.push(Example {
                    result: logistic(SHARPNESS * lead),
                    features: features.collect(),
                });
            }
        }
    }
    examples
}

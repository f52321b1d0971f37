//! Everything that decides a run, apart from its objective.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::optimizer::{GaSettings, MOST_CANDIDATES, MOST_GENES, MOST_POINTS, Method};
use super::stage::Stage;
use super::strategy::{self, Strategy};
use super::{Objective, Opponents, Space, Weighing, risk};
use crate::error::{Result, refuse};
use crate::limits::{self, within};
use crate::seed::{self, Purpose};

/// The budget of a run that is given none. All these constants are fitted.
const USUAL_GENERATIONS: u64 = 200;
/// A small budget is better spent on this many small generations than on one large one.
const FEWEST_GENERATIONS: usize = 10;
const LEAST_POPULATION: usize = 4;
/// A guided generation gains this many candidates with the logarithm of the genes, which is half of
/// the textbook's (Hansen's tutorial, eq. 48). It is wider where there would be more than so many.
const GUIDED_GROWTH: f64 = 1.5;
const MOST_GUIDED_GENERATIONS: usize = 100;
/// Where parameters have conditions, each block learns from only a part of a generation.
const LEAST_WITH_CONDITIONS: usize = 16;
/// Each candidate's games against other opponents than its mirror image.
const GAMES_AGAINST_OTHERS: usize = 4;
/// The held-out games: with no budget of episodes, one for this many episodes, and at the most.
const USUAL_HELD_OUT: usize = 100;
const EPISODES_PER_HELD_OUT: usize = 40;
const MOST_HELD_OUT: usize = 1000;
/// Games that have shown no luck get one for this many.
const HELD_OUT_PER_CLEAN: usize = 10;
/// The games of a look at the estimate: one for this many held-out ones, and at the most.
const HELD_OUT_PER_LOOK: usize = 10;
const MOST_LOOK_GAMES: usize = 32;
/// The episodes for each parameter below which a run warns. A pair of games tells little: a
/// hundred find a parameter to within some 2 Elo.
const ENOUGH_EPISODES: u64 = 10;
const ENOUGH_DUELS: u64 = 100;
/// A slow build must leave this many candidates, and so many for each gene. None plays more games.
const FEWEST_CANDIDATES: usize = 60;
const CANDIDATES_PER_GENE: usize = 12;
const MOST_GAMES_BESIDE_BUILD: f64 = 1024.0;
/// What a program may be asked to play before the first generation.
const REHEARSED: usize = 2;

/// A run's budgets. The first one reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunBudget {
    pub(crate) generations: Option<u64>,
    /// Every episode counts, held-out ones too.
    pub(crate) episodes: Option<u64>,
    pub(crate) seconds: Option<f64>,
}

impl RunBudget {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// As the flags that set it, each after a space.
impl fmt::Display for RunBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(total) = self.generations {
            write!(f, " --generations {total}")?;
        }
        if let Some(total) = self.episodes {
            write!(f, " --episodes {total}")?;
        }
        if let Some(total) = self.seconds {
            write!(f, " --time {total}")?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunSettings {
    pub(crate) seed: u64,
    pub(crate) method: Method,
    pub(crate) budget: RunBudget,
    pub(crate) population: usize,
    /// Games that every candidate plays in a generation.
    pub(crate) games: usize,
    /// Games that the leaders of a race may reach.
    pub(crate) max_games: usize,
    /// Games behind the reported score.
    pub(crate) held_out: usize,
    /// The same, where the games have been found to have no luck.
    pub(crate) clean_held_out: usize,
    pub(crate) ga: GaSettings,
    pub(crate) opponents: Opponents,
    pub(crate) weighing: Option<Weighing>,
    /// Whether seeds carry their games' numbers, so that instances are taken in turn.
    pub(crate) numbers_games: bool,
}

impl RunSettings {
    /// The settings that suit this objective, method and budget, and these `games` if they are set.
    pub(crate) fn suited(
        objective: &dyn Objective,
        method: Method,
        budget: RunBudget,
        games: Option<usize>,
    ) -> Self {
        let budget = if budget.is_empty() {
            RunBudget { generations: Some(USUAL_GENERATIONS), ..budget }
        } else {
            budget
        };
        let episodes = budget.episodes.map(|episodes| episodes.min(1 << 30) as usize);
        let genes = objective.space().genes().len();
        let has_duels = method == Method::Spsa && objective.has_opponent();
        let population = suited_population(method, objective.space(), budget, games.unwrap_or(1));
        let usual_games =
            if objective.has_opponent() && !has_duels { GAMES_AGAINST_OTHERS } else { 1 };
        let affordable =
            episodes.map_or(usual_games, |n| n / population / (2 * FEWEST_GENERATIONS));
        let games = games.unwrap_or(affordable.clamp(1, usual_games));
        let held_out = episodes
            .map_or(USUAL_HELD_OUT, |n| (n / EPISODES_PER_HELD_OUT).clamp(2, MOST_HELD_OUT));
        Self {
            seed: 1,
            method,
            budget,
            population,
            games,
            max_games: games.saturating_mul(method.usual_race()),
            held_out,
            clean_held_out: (held_out / HELD_OUT_PER_CLEAN).max(1),
            ga: GaSettings::usual(genes),
            opponents: if has_duels { Opponents::MIRROR } else { Opponents::default() },
            weighing: None,
            numbers_games: false,
        }
    }

    pub(crate) fn check(&self, objective: &dyn Objective) -> Result<()> {
        let genes = objective.space().genes().len();
        if genes == 0 {
            refuse!("there is nothing to tune; give at least one parameter a min below its max");
        }
        within("population", self.population, self.method.least_population()..=limits::POPULATION)?;
        within("population × parameters", self.population * genes, 1..=limits::GENES)?;
        within("games", self.games, 1..=limits::GAMES / self.population)?;
        within("max_games", self.max_games, self.games..=limits::GAMES / 2)?;
        within("held_out", self.held_out, 2..=limits::GAMES / 2)?;
        within("clean_held_out", self.clean_held_out, 1..=limits::GAMES / 2)?;
        if self.method == Method::Ga {
            self.ga.check(self.population)?;
        }
        if matches!(self.opponents, Opponents::Mirror { .. }) && self.method != Method::Spsa {
            refuse!("only the optimizer spsa has mirrors to play; choose another `opponent`");
        }
        let RunBudget { generations, episodes, seconds } = self.budget;
        within("generations", generations.unwrap_or(1), 1..=limits::GENERATIONS)?;
        within("time", seconds.unwrap_or(1.0), 0.001..=limits::SECONDS)?;
        let strategy = strategy::choose(self, objective);
        let least = strategy.episodes(&Stage::default())
            + self.monitor_games(&*strategy)
            + strategy.finals(&Stage::default(), self.held_out).episodes()
            + REHEARSED;
        match episodes {
            Some(episodes) if episodes < least as u64 => refuse!(
                "episodes is {episodes}, but one generation and the held-out games need {least}; \
                 raise it, or lower population, games or held_out"
            ),
            _ => Ok(()),
        }
    }

    /// The seed that a game is tried out on before a new run.
    pub(crate) fn rehearsal_seed(&self) -> u64 {
        seed::derive(self.seed, Purpose::Monitor, 0, 0)
    }

    /// The games for each candidate where building one takes as long as this many `episodes`. They
    /// are a power of two, so that a slightly different timing gives the same run.
    pub(crate) fn games_beside_build(&self, episodes: f64, genes: usize) -> usize {
        let fewest_candidates = (CANDIDATES_PER_GENE * genes).max(FEWEST_CANDIDATES) as u64;
        let affordable = self.budget.episodes.map_or(u64::MAX, |n| n / fewest_candidates);
        let wanted = (episodes.ceil().min(MOST_GAMES_BESIDE_BUILD) as u64).next_power_of_two();
        (wanted.min(affordable) as usize).max(self.games)
    }

    /// Whether the run may be short enough for a model to guide it.
    pub(super) fn is_guided(&self, genes: usize) -> bool {
        let of_generations =
            self.budget.generations.map(|n| n.saturating_mul(self.population as u64));
        let of_episodes = self.budget.episodes.map(|n| n / self.games as u64);
        let candidates = of_generations.into_iter().chain(of_episodes).min();
        genes <= MOST_GENES
            && self.population <= MOST_POINTS
            && candidates.is_none_or(|count| count <= MOST_CANDIDATES as u64)
    }

    /// What to say before a run whose budget is unlikely to show a gain.
    pub(crate) fn warning(&self, objective: &dyn Objective) -> Option<String> {
        let enough = episodes_per_gene(objective) * objective.space().genes().len() as u64;
        let generation = strategy::choose(self, objective).episodes(&Stage::default());
        let played = self.budget.generations.map(|count| count * generation as u64);
        let episodes = played.into_iter().chain(self.budget.episodes).min()?;
        (episodes < enough).then(|| {
            format!(
                "{episodes} episodes can show only a very large gain; these parameters need \
                 {enough} or more"
            )
        })
    }

    /// Games in one look at a player's outliers. Too few could not show any, and are not played.
    pub(super) fn probe_games(&self) -> usize {
        Some((self.held_out / 2).min(MOST_HELD_OUT))
            .filter(|&games| games >= risk::FEWEST_GAMES)
            .unwrap_or(0)
    }

    /// Games in one look at how the run is doing.
    pub(super) fn monitor_games(&self, strategy: &dyn Strategy) -> usize {
        strategy
            .games_of_every_look()
            .unwrap_or((self.held_out / HELD_OUT_PER_LOOK).clamp(2, MOST_LOOK_GAMES))
    }
}

/// The fewest episodes that tune one parameter roughly.
pub(super) fn episodes_per_gene(objective: &dyn Objective) -> u64 {
    if objective.has_opponent() { ENOUGH_DUELS } else { ENOUGH_EPISODES }
}

/// A model learns after each generation, so its generations are small where games are few or may
/// be slow. In a budget of generations, a small one would only mean fewer games.
fn suited_population(method: Method, space: &Space, budget: RunBudget, games: usize) -> usize {
    let genes = space.genes().len();
    let candidates = budget.episodes.map(|episodes| episodes.min(1 << 30) as usize / games.max(1));
    let is_short = candidates.map_or(budget.generations.is_none(), |n| n <= MOST_CANDIDATES);
    let usual = if method == Method::Model && genes <= MOST_GENES && is_short {
        let small = LEAST_POPULATION + (GUIDED_GROWTH * libm::log(genes.max(1) as f64)) as usize;
        let least = if space.has_conditions() { LEAST_WITH_CONDITIONS } else { small };
        least.max(candidates.unwrap_or(0) / MOST_GUIDED_GENERATIONS)
    } else {
        method.usual_population(genes)
    };
    let affordable = candidates.map_or(usual, |n| n / FEWEST_GENERATIONS / 2 * 2);
    usual.min(affordable).max(LEAST_POPULATION)
}

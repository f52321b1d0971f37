//! What comes of one seed.

use std::borrow::Cow;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// The result of one seed.
///
/// ```
/// let episode = weightsmith::Episode::new(1200.0).work(250).metric("lines", 98.0);
/// assert_eq!((episode.score(), episode.metric_named("lines")), (1200.0, Some(98.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub(crate) score: f64,
    pub(crate) work: u64,
    pub(crate) capped: bool,
    /// The game broke, so there is no score.
    pub(crate) failed: bool,
    pub(crate) metrics: Vec<(Cow<'static, str>, f64)>,
    /// Episodes with one number here repeat one game, and are one sample between them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) instance: Option<u32>,
    /// Each rival's name, with the score against it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) rivals: Vec<(String, f64)>,
    /// The score on each of the config's tasks, where those were played beside it.
    #[serde(skip)]
    pub(crate) tasks: Vec<Option<f64>>,
    #[serde(default, skip_serializing_if = "Forfeits::is_empty")]
    pub(crate) forfeits: Forfeits,
    /// The nodes a move of the player and of its opponent, where nothing charges for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) nodes_a_move: Option<[f64; 2]>,
}

impl Episode {
    /// The metrics in which a two-player episode gives its result from each seat.
    pub(crate) const SEATS: [&str; 2] = ["first_seat", "second_seat"];

    /// An episode with this score.
    pub fn new(score: f64) -> Self {
        Self { score, ..Self::default() }
    }

    /// A two-player episode, from its results in the first and the second seat.
    pub fn of_both_seats(first: f64, second: f64) -> Self {
        Self::new((first + second) / 2.0)
            .metric(Self::SEATS[0], first)
            .metric(Self::SEATS[1], second)
    }

    /// Records the work done, in the game's own unit: pieces, moves or nodes.
    pub fn work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Records whether a cap on length cut the game short.
    pub fn capped(self, capped: bool) -> Self {
        Self { capped, ..self }
    }

    /// Records another figure, which `eval` reports beside the score.
    pub fn metric(mut self, name: impl Into<Cow<'static, str>>, value: f64) -> Self {
        self.metrics.push((name.into(), value));
        self
    }

    pub(crate) fn failure() -> Self {
        Self { failed: true, ..Self::default() }
    }

    /// Its metrics, and then its score against each rival.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (Cow<'_, str>, f64)> {
        let metrics = self.metrics.iter().map(|(name, value)| (Cow::from(&**name), *value));
        let against = |(rival, score): &(String, f64)| (format!("against {rival}").into(), *score);
        metrics.chain(self.rivals.iter().map(against))
    }

    /// The one of those that has this `name`.
    pub(crate) fn figure(&self, name: &str) -> Option<f64> {
        self.figures().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// Its score.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// What [`work`](Self::work) recorded.
    pub fn work_done(&self) -> u64 {
        self.work
    }

    /// What [`capped`](Self::capped) recorded.
    pub fn is_capped(&self) -> bool {
        self.capped
    }

    /// What [`metric`](Self::metric) recorded under `name`.
    pub fn metric_named(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|(known, _)| known == name).map(|&(_, value)| value)
    }
}

/// How many games were played, and how many of them a player lost without the rules ending them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forfeits {
    pub(crate) games: u64,
    pub(crate) forfeited: u64,
    /// Those of the forfeits that were losses on time.
    pub(crate) on_time: u64,
}

impl Forfeits {
    pub(crate) fn of(episodes: &[Episode]) -> Self {
        episodes.iter().map(|episode| episode.forfeits).fold(Self::default(), Add::add)
    }

    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Add for Forfeits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            forfeited: self.forfeited + other.forfeited,
            on_time: self.on_time + other.on_time,
        }
    }
}

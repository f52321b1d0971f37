//! Tetris as something to tune.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::features::{self, Heuristic};
use super::generate::Rubble;
use super::greedy::Greedy;
use super::kernel::Kernel;
use super::plan::{Algorithm, Instance, Solver, Team};
use super::rules::Ruleset;
use super::sequence::{Randomizer, Sequence};
use super::{Board, MOST_PIECES, Piece, Rules};
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::games::read_settings;
use crate::json::{self, Object};
use crate::limits::within;
use crate::search::{Budget, Stop};
use crate::tune::{Episode, Job, Objective, Playable, Space};
use crate::{names, seed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Player {
    #[default]
    Greedy,
    Beam,
    AStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Measure {
    Points,
    Lines,
}

/// A config's `[tetris]` table. What is left out follows from the rules.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TetrisSettings {
    pub(crate) rules: Ruleset,
    rows: Option<usize>,
    pub(crate) player: Player,
    /// The beam's width, or the most expansions that A* makes at one depth.
    width: Option<usize>,
    /// The most pieces in a game.
    pieces: Option<u64>,
    pub(crate) randomizer: Randomizer,
    score: Option<Measure>,
    /// Whether a lost game starts again until the pieces are used up. The score is then for each
    /// game begun, and every candidate costs the same.
    restart: bool,
    /// The most rows of random blocks that a game starts with.
    rubble: usize,
}

impl TetrisSettings {
    pub(super) fn spelt_out(given: &Object) -> Result<Object> {
        let settings = Self::read(given)?;
        let (width, score) =
            (settings.solver().and_then(|solver| solver.width), settings.measure());
        let (rows, pieces) = (Some(settings.board_rules()?.rows), Some(settings.pieces()));
        Ok(json::object(Self { rows, width, pieces, score: Some(score), ..settings }))
    }

    pub(crate) fn read(given: &Object) -> Result<Self> {
        let settings: Self = read_settings(given)?;
        within("rubble", settings.rubble, 0..=settings.board_rules()?.safe_rows)?;
        within("width", settings.width.unwrap_or(1), 1..=Solver::WIDEST)?;
        let is_greedy = settings.player == Player::Greedy;
        within(
            "pieces",
            settings.pieces(),
            1..=if is_greedy { 1 << 50 } else { MOST_PIECES as u64 },
        )?;
        if settings.restart && !is_greedy {
            refuse!("restart needs player = \"greedy\"");
        }
        Ok(settings)
    }

    fn is_course(&self) -> bool {
        self.rules == Ruleset::Course
    }

    pub(crate) fn board_rules(&self) -> Result<Rules> {
        Rules::new(self.rules, self.rows.unwrap_or(if self.is_course() { Board::ROWS } else { 20 }))
    }

    fn pieces(&self) -> u64 {
        self.pieces.unwrap_or(if self.is_course() { 1000 } else { 1_000_000 })
    }

    fn measure(&self) -> Measure {
        self.score.unwrap_or(if self.is_course() { Measure::Points } else { Measure::Lines })
    }

    /// The search that plays, unless the player is greedy.
    pub(crate) fn solver(&self) -> Option<Solver> {
        let algorithm = match self.player {
            Player::Greedy => return None,
            Player::Beam => Algorithm::Beam,
            Player::AStar => Algorithm::AStar,
        };
        Some(Solver { algorithm, width: self.width.or(Some(10)), ..Solver::default() })
    }
}

struct Tetris {
    settings: TetrisSettings,
    space: Space,
    /// Each parameter's index among the features.
    features: Vec<usize>,
    /// The rules and the vector path, with no weights yet.
    kernel: Kernel,
}

pub(super) fn new(settings: &Object, space: Space) -> Result<Arc<dyn Playable>> {
    let (settings, known) = (TetrisSettings::read(settings)?, features::names());
    let features = space.names().map(|name| names::position("feature", name, &known));
    let features: Vec<usize> = features.collect::<Result<_>>()?;
    let reach =
        space.parameters().iter().map(|parameter| parameter.min.abs().max(parameter.max.abs()));
    Heuristic::new(features.iter().copied().zip(reach))?;
    let kernel = Kernel::new(settings.board_rules()?, Heuristic::ZERO);
    Ok(Arc::new(Tetris { settings, space, features, kernel }))
}

/// What an episode came to.
#[derive(Default)]
struct Tally {
    pieces: u64,
    lines: u64,
    points: u64,
    losses: u64,
}

impl Tetris {
    fn first_board(&self, seed: u64) -> Board {
        Rubble::up_to(self.settings.rubble, &mut seed::stream(seed))
    }

    fn play_greedily(&self, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let mut sequence = Sequence::new(self.settings.randomizer, seed);
        let mut game = Greedy::new(kernel, self.first_board(seed));
        let (mut pieces, mut losses) = (0, 0);
        for count in 0..self.settings.pieces() {
            if count % 65_536 == 0 {
                cancel.check()?;
            }
            if game.play(sequence.draw()).is_some() {
                pieces += 1;
                continue;
            }
            losses += 1;
            if !self.settings.restart {
                break;
            }
            game.board = self.first_board(seed + losses);
        }
        Ok(Tally { pieces, lines: game.lines, points: game.points, losses })
    }

    fn plan(&self, solver: &Solver, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let count = self.settings.pieces();
        let pieces: Vec<Piece> =
            Sequence::new(self.settings.randomizer, seed).take(count as usize).collect();
        let instance = Instance::new(Team::alone(kernel), self.first_board(seed), &pieces);
        let (plan, stopped) = solver.play(&instance, &Budget::default().cancel(cancel.clone()));
        cancel.check()?;
        if stopped == Stop::Memory {
            return Err(Error::input("a game's search needs over 1 GB; lower width or pieces"));
        }
        let (pieces, lines) = (plan.moves.len() as u64, plan.lines_cleared(&instance) as u64);
        Ok(Tally { pieces, lines, points: plan.points().into(), losses: u64::from(pieces < count) })
    }
}

impl Playable for Tetris {}

impl Objective for Tetris {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let weights = self.features.iter().copied().zip(job.weights.iter().copied());
        let (kernel, settings) = (self.kernel.with(Heuristic::new(weights)?), &self.settings);
        job.each_seed(|seed| {
            let tally = match settings.solver() {
                Some(solver) => self.plan(&solver, &kernel, seed, job.cancel),
                None => self.play_greedily(&kernel, seed, job.cancel),
            }?;
            let games = if settings.restart { tally.losses + 1 } else { 1 } as f64;
            let (lines, points) = (tally.lines as f64 / games, tally.points as f64 / games);
            let episode =
                Episode::new(if settings.measure() == Measure::Lines { lines } else { points });
            // Points on a list of set length are the instance itself. Lines until a loss are cut short.
            let is_capped = tally.losses == 0 && settings.measure() == Measure::Lines;
            Ok(episode
                .work(tally.pieces)
                .capped(is_capped)
                .metric("lines", lines)
                .metric("points", points))
        })
    }

    fn ignores_scale(&self) -> bool {
        self.settings.player == Player::Greedy
    }
}

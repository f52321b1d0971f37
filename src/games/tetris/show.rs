//! A game to look at, played as the weights were tuned to play.

use serde_json::{Value, json};

use super::game::LiveGame;
use super::guide::Guide;
use super::kernel::Kernel;
use super::plan::{Instance, Team};
use super::referee::{self, Frame, InSight};
use super::rules::Points;
use super::sequence::Sequence;
use super::settings::TetrisSettings;
use super::{Action, Board, MOST_PIECES, Piece, Rules, notation};
use crate::error::Result;
use crate::json::Object;
use crate::limits::within;
use crate::names::counted;
use crate::search::{Budget, Meter};
use crate::warnings::warn;
use crate::weights::Weights;

pub(crate) struct Show {
    pub(crate) rules: Rules,
    points: Points,
    start: Board,
    pub(crate) pieces: Vec<Piece>,
    /// One for each piece, up to the first that has no safe place.
    pub(crate) moves: Vec<Action>,
    /// What the player saw before each, if that was a preview or a hold.
    seen: Vec<InSight>,
}

impl Show {
    /// Plays `pieces` of this `seed`.
    pub(crate) fn play(
        guide: &Guide,
        settings: &TetrisSettings,
        pieces: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let (rules, options) = (settings.board_rules()?, settings.lookahead());
        let kernel = Kernel::new(rules, guide.heuristic.clone());
        let count = within("the number of pieces", pieces, 1..=MOST_PIECES)?;
        let (sequence, start) =
            (Sequence::new(settings.randomizer, seed), settings.first_board(seed));
        let (pieces, mut seen): (Vec<Piece>, _) =
            (sequence.clone().take(count).collect(), Vec::new());
        let moves = match settings.solver() {
            Some(solver) => {
                let instance = Instance::new(Team::alone(&kernel), start, &pieces);
                solver.play(&instance, budget).0.moves
            }
            None => {
                let (mut game, meter) =
                    (LiveGame::new(&kernel, options, sequence, start), Meter::start(budget));
                let turn = |_| {
                    if !options.is_greedy() {
                        game.deal();
                        seen.push(InSight {
                            queue: notation::letters(game.hand.queue()),
                            hold: game.hand.held(),
                        });
                    }
                    let is_late = budget.cancel.is_cancelled()
                        || budget.time.is_some_and(|time| meter.elapsed() > time);
                    game.play().filter(|_| !is_late).map(|(action, _)| action)
                };
                (0..count).map_while(turn).collect()
            }
        };
        if settings.restart {
            warn("a game that is shown ends at its first loss, so `restart` does nothing");
        }
        Ok(Self { rules, points: settings.points, start, pieces, moves, seen })
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        let frames = referee::frames(self.rules, self.start, self.moves.iter().copied());
        frames.enumerate().scan(0, |points, (turn, frame)| {
            *points += self.points.of(frame.cleared.len());
            Some(Frame { points: *points, in_sight: self.seen.get(turn).cloned(), ..frame })
        })
    }

    /// How it ended, in a sentence.
    pub(crate) fn verdict(&self) -> String {
        let tally = |(lines, _), frame: Frame| (lines + frame.cleared.len(), frame.points);
        let (lines, points) = self.frames().fold((0, 0), tally);
        let ending = if self.moves.len() < self.pieces.len() { "Lost after" } else { "Placed all" };
        let (pieces, lines) = (counted(self.moves.len(), "piece"), counted(lines, "line"));
        format!("{ending} {pieces}, with {lines} and {points} points.")
    }
}

pub(super) fn preview(weights: &Weights, seed: u64, budget: &Budget) -> Result<Value> {
    let guide = Guide::new("weights", weights)?;
    let show = Show::play(&guide, &guide.settings_with(Object::new())?.0, 60, seed, budget)?;
    let frames: Vec<_> = show.frames().map(Frame::with_boards).collect();
    Ok(json!({"rows": show.rules.rows, "frames": frames}))
}

//! A config's `[tetris]` table.

use serde::{Deserialize, Serialize};

use super::generate::Rubble;
use super::lookahead::LookaheadOptions;
use super::plan::{Algorithm, Solver};
use super::rules::{Points, Ruleset};
use super::sequence::Randomizer;
use super::{Board, MOST_PIECES, Rules};
use crate::error::{Result, refuse};
use crate::games::read_settings;
use crate::json::{self, Object};
use crate::limits::within;
use crate::seed;

const USUAL_WIDTH: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PlayerKind {
    #[default]
    Greedy,
    Beam,
    AStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Measure {
    Points,
    Lines,
    /// In a million lines, estimated by splitting.
    Losses,
}

/// What is left out follows from the rules.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TetrisSettings {
    pub(crate) rules: Ruleset,
    rows: Option<usize>,
    pub(crate) player: PlayerKind,
    /// The next pieces that the player sees. Without it, a search sees the whole list.
    pub(super) preview: Option<usize>,
    pub(super) hold: bool,
    pub(super) foresight: bool,
    /// A beam's width, or the most expansions that A* makes at one depth.
    pub(super) width: Option<usize>,
    /// The most pieces in a game.
    pieces: Option<u64>,
    pub(crate) randomizer: Randomizer,
    score: Option<Measure>,
    pub(super) points: Points,
    /// Whether a lost game starts again until the pieces are used up. The score is then for each
    /// game begun, and every candidate costs the same.
    pub(super) restart: bool,
    /// The most rows of random blocks that a game starts with.
    pub(super) rubble: usize,
}

impl TetrisSettings {
    pub(super) fn spelt_out(given: &Object) -> Result<Object> {
        let settings = Self::read(given)?;
        let (width, score) = (settings.searches().then(|| settings.width()), settings.measure());
        let (rows, pieces) = (Some(settings.board_rules()?.rows), Some(settings.pieces()));
        Ok(json::object(Self { rows, width, pieces, score: Some(score), ..settings }))
    }

    pub(super) fn score_unit(given: &Object) -> &'static str {
        match Self::read(given).unwrap_or_default().measure() {
            Measure::Points => "points",
            Measure::Lines => "lines",
            Measure::Losses => "losses in a million lines",
        }
    }

    pub(crate) fn read(given: &Object) -> Result<Self> {
        let settings: Self = read_settings(given)?;
        within("rubble", settings.rubble, 0..=settings.board_rules()?.safe_rows)?;
        within("width", settings.width.unwrap_or(1), 1..=Solver::WIDEST)?;
        within("preview", settings.preview.unwrap_or(0), 0..=LookaheadOptions::MOST_PREVIEWS)?;
        let is_live = settings.solver().is_none();
        if is_live && settings.searches() {
            within("width", settings.width(), 1..=LookaheadOptions::WIDEST)?;
        }
        within(
            "pieces",
            settings.pieces(),
            1..=if is_live { 1 << 50 } else { MOST_PIECES as u64 },
        )?;
        if settings.restart && !is_live {
            refuse!("restart needs player = \"greedy\", or a preview");
        }
        if settings.measure() == Measure::Losses {
            if !is_live {
                refuse!("losses are estimated for player = \"greedy\", or with a preview");
            } else if settings.rubble > 0 {
                refuse!("losses are estimated from an empty board; leave out `rubble`");
            }
            within("pieces, where losses are estimated", settings.pieces(), 1..=100_000_000)?;
        }
        Ok(settings)
    }

    /// All that two games of one seed and length must share for their points to compare weights.
    #[cfg(feature = "web")]
    pub(crate) fn conditions(&self) -> serde_json::Value {
        let search = self.searches().then(|| (self.player, self.width(), self.foresight));
        serde_json::json!({
            "rules": self.board_rules().ok().map(|rules| (self.rules, rules.rows, self.points)),
            "pieces": self.randomizer,
            "search": search,
            "previews": self.preview.or(self.solver().is_none().then_some(0)),
            "hold": self.hold,
        })
    }

    fn is_course(&self) -> bool {
        self.rules == Ruleset::Course
    }

    pub(crate) fn board_rules(&self) -> Result<Rules> {
        Rules::new(self.rules, self.rows.unwrap_or(if self.is_course() { Board::ROWS } else { 20 }))
    }

    pub(super) fn pieces(&self) -> u64 {
        self.pieces.unwrap_or(if self.is_course() { 1000 } else { 1_000_000 })
    }

    pub(super) fn measure(&self) -> Measure {
        self.score.unwrap_or(if self.is_course() { Measure::Points } else { Measure::Lines })
    }

    pub(super) fn first_board(&self, seed: u64) -> Board {
        Rubble::up_to(self.rubble, &mut seed::stream(seed))
    }

    fn width(&self) -> usize {
        self.width.unwrap_or(USUAL_WIDTH)
    }

    /// Whether the player looks beyond the piece in hand.
    pub(crate) fn searches(&self) -> bool {
        self.solver().is_some() || !self.lookahead().is_greedy()
    }

    pub(crate) fn has_foresight(&self) -> bool {
        self.foresight
    }

    /// What a player that does not see the whole list sees.
    pub(super) fn lookahead(&self) -> LookaheadOptions {
        let Self { hold, foresight, .. } = *self;
        LookaheadOptions {
            preview: self.preview.unwrap_or(0),
            hold,
            foresight,
            width: self.width(),
        }
    }

    /// The search that plays, if the player sees the whole list.
    pub(crate) fn solver(&self) -> Option<Solver> {
        let algorithm = match (self.player, self.preview) {
            (PlayerKind::Greedy, _) | (_, Some(_)) => return None,
            (PlayerKind::Beam, None) => Algorithm::Beam,
            (PlayerKind::AStar, None) => Algorithm::AStar,
        };
        Some(Solver { algorithm, width: Some(self.width()), ..Solver::default() })
    }
}

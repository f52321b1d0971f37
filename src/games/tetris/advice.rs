//! What Tetris has to say about settings and weights that are valid, and what `list` prints.

use super::Piece;
use super::features::{FEATURES, Kind};
use super::piece::DRAWINGS;
use super::rules::Points;
use super::settings::{PlayerKind, TetrisSettings};
use crate::json::Object;
use crate::names::fold;
use crate::report::Table;
use crate::weights::Weights;

pub(crate) fn on_settings(given: &Object) -> Vec<String> {
    let Ok(settings) = TetrisSettings::read(given) else { return Vec::new() };
    let plans = settings.solver().is_some();
    const PLANS: &str = "by a player that sees the whole list; give a `preview`";
    let ignored = [
        (
            settings.width.is_some() && !settings.searches(),
            "`width`",
            "by a greedy player with no preview",
        ),
        (settings.hold && plans, "`hold`", PLANS),
        (settings.foresight && plans, "`foresight`", PLANS),
        (
            settings.player == PlayerKind::AStar && !plans,
            "`player`",
            "with a `preview`, which a beam searches",
        ),
        (
            settings.points != Points::default() && plans,
            "`points`",
            "in planning a whole list, and only scores the plan",
        ),
    ];
    ignored
        .iter()
        .filter(|(is_ignored, ..)| *is_ignored)
        .map(|(_, key, why)| format!("{key} is ignored {why}"))
        .collect()
}

/// Our `height` grows with the square of the stack, so a weight on it is far smaller than one on
/// holes. It also tends to come with the other features of the course.
pub(crate) fn on_weights(weights: &Weights) -> Option<String> {
    let size = |feature: &str| {
        weights
            .iter()
            .find(|(name, _)| fold(name) == feature)
            .map_or(0.0, |(_, weight)| weight.abs())
    };
    let knows_ours =
        ["column_heights", "lids", "piece_contact"].iter().any(|name| size(name) > 0.0);
    let is_large = size("height") > size("holes") / 10.0 && size("holes") + size("bumpiness") > 0.0;
    (is_large && !knows_ours && weights.note("made_by").is_none()).then(|| {
        "`height` here adds up the row of every filled cell. If you mean the sum of the columns' \
         heights, as most programs do, call it `column_heights`"
            .into()
    })
}

pub(super) fn listing() -> String {
    let mut table = Table::new(["feature", "kind", "meaning"]);
    for feature in FEATURES {
        let kind = if feature.kind() == Kind::Move { "move" } else { "board" };
        table.push([feature.name, kind, feature.meaning].map(Into::into));
    }
    let pieces: String = Piece::ALL.into_iter().map(rotations).collect();
    format!(
        "{table}\n\nA move feature is taken before rows clear, and adds up along a line of play. A board \
         feature is\ntaken after, and only the last board's counts. Formulas may also read the columns' \
         heights, h0 to h9.\n\nrotation  0      1      2      3\n{pieces}A move is a rotation and its leftmost \
         column, from 0. On a tie the lowest rotation wins, and then\nthe lowest column."
    )
}

fn rotations(piece: Piece) -> String {
    let line = |row: usize| {
        let cells = DRAWINGS[piece as usize]
            .iter()
            .map(|drawing| format!("{:7}", drawing.split('/').nth(row).unwrap_or("")));
        let letter = if row == 0 { piece.letter() } else { ' ' };
        format!("{letter:10}{}", cells.collect::<String>().replace('.', " ")).trim_end().to_owned()
            + "\n"
    };
    (0..4).map(line).filter(|line| line.len() > 1).collect::<String>() + "\n"
}

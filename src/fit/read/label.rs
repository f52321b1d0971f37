//! Labels, as each loss takes them.

use super::batch::number;
use crate::error::{Result, refuse};
use crate::fit::Loss;
use crate::limits;
use crate::names::excerpt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    Number(f64),
    /// A result that is written `0`: a loss, or a draw among results that run from −1.
    Zero,
    /// A result of −1.
    MinusOne,
}

impl Label {
    pub(super) fn read(word: &str, loss: Loss) -> Result<Self> {
        let shown = || excerpt(word);
        match (loss, number(word)) {
            (Loss::Result, _) => match result(word) {
                Some(label) => Ok(label),
                None => refuse!(
                    "a result is 1, 0.5, 0, a chance between, or 1-0 and its like, not `{}`; for \
                     scores, use --loss value",
                    shown()
                ),
            },
            (Loss::Value, Some(value)) if value.abs() <= limits::ROW_NUMBER => {
                Ok(Self::Number(value))
            }
            (Loss::Value, _) => {
                refuse!(
                    "the label must be a number within ±{:e}, not `{}`",
                    limits::ROW_NUMBER,
                    shown()
                )
            }
            (Loss::Choice, number) => match number.or_else(|| switch(word)) {
                Some(share @ 0.0..=1.0) => Ok(Self::Number(share)),
                _ => refuse!("the best move is labelled 1 and the others 0, not `{}`", shown()),
            },
        }
    }

    /// Whether any loss would take `word`.
    pub(super) fn is_one(word: &str) -> bool {
        number(word).is_some() || result(word).is_some()
    }
}

fn switch(word: &str) -> Option<f64> {
    ["false", "true"].iter().position(|name| word.eq_ignore_ascii_case(name)).map(|at| at as f64)
}

fn result(word: &str) -> Option<Label> {
    // Chess positions often come with `[1.0]` or `"1-0";`.
    let word = word.trim_start_matches(['[', '"']).trim_end_matches([']', '"', ';']);
    let score = match number(word) {
        Some(0.0) => return Some(Label::Zero),
        Some(-1.0) => return Some(Label::MinusOne),
        Some(chance) => Some(chance).filter(|chance| (0.0..=1.0).contains(chance))?,
        None => match word.to_lowercase().replace(['–', ':'], "-").replace(' ', "").as_str() {
            "1-0" | "win" | "won" | "true" => 1.0,
            "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "=" | "draw" | "tie" => 0.5,
            "0-1" | "loss" | "lost" | "lose" | "false" => 0.0,
            _ => return None,
        },
    };
    Some(Label::Number(score))
}

//! A game as a record holds it.
//!
//! The opening is JSON: the seed, and any rules that are not the usual ones. The moves are the first
//! seat's, a `/`, and the second's. Each is a [`Placement`], with `+N` if it came N frames late.

use std::sync::Arc;

use super::game::Answer;
use super::{Placement, VersusGame, VersusSettings};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::names::excerpt;

pub(super) fn write(game: &VersusGame) -> [String; 2] {
    let mut opening = Object::from_iter([("seed".into(), game.seed.into())]);
    opening.extend(game.rules.unusual());
    [
        json::value(opening).to_string(),
        write_moves(game.seats.each_ref().map(|seat| &seat.answers[..])),
    ]
}

pub(super) fn write_moves(answers: [&[Answer]; 2]) -> String {
    let word = |&Answer { placement, delay }: &Answer| match delay {
        0 => placement.to_string(),
        _ => format!("{placement}+{delay}"),
    };
    answers.map(|answers| answers.iter().map(word).collect::<Vec<_>>().join(" ")).join(" / ")
}

pub(super) fn read_opening(text: &str) -> Result<VersusGame> {
    let mut settings: Object = json::typed(json::parse(text)?)?;
    let seed = json::typed(settings.shift_remove("seed").unwrap_or_default()).at("seed")?;
    Ok(VersusGame::new(Arc::new(VersusSettings::read(&settings)?.rules()), seed))
}

pub(super) fn read_moves(text: &str) -> Result<[Vec<Answer>; 2]> {
    let (first, second) = match text.split_once('/') {
        Some(both) => both,
        None if text.trim().is_empty() => ("", ""),
        None => refuse!("expected a `/` between the two seats' moves"),
    };
    let answer = |word: &str| {
        let (placement, delay) = word.split_once('+').unwrap_or((word, "0"));
        let read = Placement::parse(placement).zip(delay.parse().ok());
        read.map(|(placement, delay)| Answer { placement, delay }).ok_or_else(|| {
            Error::input(format_args!("`{}` is not a move such as Ts4,1f", excerpt(word)))
        })
    };
    let answers = |list: &str| list.split_whitespace().map(answer).collect::<Result<_>>();
    Ok([answers(first)?, answers(second)?])
}

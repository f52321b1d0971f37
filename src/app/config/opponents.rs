//! A config's `opponent`.

use std::path::Path;

use serde_json::Value;

use super::ObjectiveSpec;
use super::parameters::warn_of_added_weights;
use crate::error::{Result, refuse};
use crate::tune::{Opponents, Space};
use crate::{Weights, limits, names, shipped};

const MIRROR: &str = "mirror";
const WORDS: [(&str, Opponents); 4] = [
    ("champions", Opponents::Champions),
    ("start", Opponents::Start),
    ("mean", Opponents::Mean),
    (MIRROR, Opponents::MIRROR),
];

pub(crate) fn has_mirror(given: &Value) -> bool {
    match given {
        Value::Array(list) => list.iter().any(has_mirror),
        word => word.as_str().is_some_and(|word| names::fold(word) == MIRROR),
    }
}

pub(super) fn read(
    given: &Value,
    spec: &ObjectiveSpec,
    space: &Space,
    folder: &Path,
) -> Result<Opponents> {
    let list = match given {
        Value::Array(list) => list,
        Value::String(word) => {
            let index = names::position("value", word, &WORDS.map(|(word, _)| word))?;
            return Ok(WORDS[index].1.clone());
        }
        _ => refuse!(
            "expected \"champions\", \"start\", \"mean\", \"mirror\" or a list of weights files"
        ),
    };
    limits::within("the number of opponents", list.len(), 1..=limits::STAGES)?;
    let values = |entry: &Value| {
        let weights = match entry {
            Value::String(name) => shipped::weights_near(folder, name)?,
            inline => Weights::of_parameters(serde_json::json!({ "weights": inline }))?,
        };
        let values = spec.values(space, &weights)?;
        warn_of_added_weights("opponent", &weights, space, spec)?;
        Ok(values)
    };
    let rivals: Vec<_> =
        list.iter().filter(|entry| !has_mirror(entry)).map(values).collect::<Result<_>>()?;
    Ok(if has_mirror(given) { Opponents::Mirror { rivals } } else { Opponents::Listed(rivals) })
}

/// With each listed player's weights spelt out.
pub(super) fn to_value(opponents: &Opponents, space: &Space) -> Value {
    let table = |weights: &Vec<f64>| space.named(weights).to_table();
    match opponents {
        Opponents::Listed(list) => list.iter().map(table).collect(),
        Opponents::Mirror { rivals } if !rivals.is_empty() => {
            [MIRROR.into()].into_iter().chain(rivals.iter().map(table)).collect()
        }
        named => WORDS.iter().find(|(_, opponent)| opponent == named).map(|(word, _)| *word).into(),
    }
}

//! A config's `[parameters]`, `features`, `range` and `from`, as a parameter space.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ObjectiveSpec;
use super::keys::Keys;
use crate::error::{At, Result, refuse};
use crate::json::{self, Object};
use crate::shipped;
use crate::tune::{Parameter, Scale, Space};
use crate::weights::Weights;
use crate::{limits, names};

/// One entry of `[parameters]`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    min: Option<f64>,
    max: Option<f64>,
    choices: Option<Vec<Value>>,
    /// A number, or one of the choices.
    start: Option<Value>,
    step: Option<f64>,
    scale: Option<Scale>,
    integer: Option<bool>,
    value: Option<f64>,
}

impl Entry {
    fn read(given: &Value) -> Result<Self> {
        match given {
            Value::Object(_) => json::typed(given.clone()),
            Value::Array(ends) if ends.len() == 2 => {
                let (min, max) = json::typed(given.clone())?;
                Ok(Self { min, max, ..Self::default() })
            }
            _ => refuse!(
                "expected {{ min = -5, max = 5 }} to tune it or {{ value = 3 }} to freeze it; \
                 a setting of the run belongs above the first [table]"
            ),
        }
    }

    /// The parameter, with whatever this entry leaves out taken from `range`.
    fn parameter(&self, name: &str, range: &Self) -> Result<Parameter> {
        if let Some(choices) = &self.choices {
            return self.choice(name, choices);
        }
        if let Some(value) = self.value {
            if self.min.or(self.max).is_some() || self.start.is_some() {
                refuse!("`value` freezes a parameter; to tune it from there, call it `start`");
            }
            return Ok(Parameter::frozen(name, value));
        }
        let (Some(min), Some(max)) = (self.min.or(range.min), self.max.or(range.max)) else {
            refuse!("give both min and max, or a value to freeze it");
        };
        Ok(Parameter {
            start: self
                .start
                .clone()
                .or(range.start.clone())
                .map(json::typed)
                .transpose()
                .at("start")?,
            step: self.step.or(range.step),
            scale: self.scale.or(range.scale).unwrap_or_default(),
            integer: self.integer.or(range.integer).unwrap_or_default(),
            ..Parameter::new(name, min, max)
        })
    }

    fn choice(&self, name: &str, choices: &[Value]) -> Result<Parameter> {
        if (Self { choices: None, start: None, ..self.clone() }) != Self::default() {
            refuse!("`choices` goes with `start` alone");
        }
        limits::within("the number of choices", choices.len(), 1..=limits::CHOICES)?;
        let parameter = Parameter::among(name, choices.into());
        let start = self.start.as_ref().map_or(Ok(0.0), |start| parameter.index_of(start));
        Ok(parameter.start(start.at("start")?))
    }
}

pub(super) fn space(keys: &Keys, spec: &ObjectiveSpec, folder: &Path) -> Result<Space> {
    limits::within("the number of parameters", keys.parameters.len(), 0..=limits::PARAMETERS)?;
    let mut range = keys.range.as_ref().map_or(Ok(Entry::default()), Entry::read).at("range")?;
    if range.choices.is_some() {
        refuse!("range: `choices` belongs to each parameter");
    }
    let from = keys.from.as_ref().map(|name| shipped::weights_near(folder, name)).transpose()?;
    // The config's own definition of a name wins.
    let mut formulas = from.as_ref().map_or(Ok(Object::new()), Weights::formulas)?;
    formulas.extend(keys.formulas.clone().unwrap_or_default());
    spec.check_formulas(&formulas)?;
    // A game knows its features. A program's are whatever its config lists.
    let (what, known): (_, Vec<&str>) = match spec.game() {
        Some(game) => {
            (range.min, range.max) = (range.min.or(Some(-10.0)), range.max.or(Some(10.0)));
            ("feature", game.names_with(&formulas))
        }
        None => ("parameter", keys.parameters.keys().map(String::as_str).collect()),
    };
    let proper = |name: &str| names::position(what, name, &known).map(|index| known[index]);

    let mut parameters = Vec::new();
    for (name, given) in &keys.parameters {
        let name = proper(name).at("parameters")?;
        let parameter = Entry::read(given).and_then(|entry| entry.parameter(name, &range));
        parameters.push(parameter.at(format_args!("parameters.{name}"))?);
    }
    let chosen = keys.features.iter().flatten().map(|name| proper(name));
    let chosen: Vec<&str> = chosen.collect::<Result<_>>().at("features")?;
    for name in &chosen {
        if !parameters.iter().any(|parameter| parameter.name == *name) {
            parameters.push(Entry::default().parameter(name, &range)?);
        }
    }
    if parameters.is_empty() {
        refuse!("there is nothing to tune; list some parameters in a [parameters] table");
    }
    if spec.game().is_some() && parameters.iter().any(|own| !own.choices.is_empty()) {
        refuse!("`choices` is for your own program; a built-in game's weights take min and max");
    }
    let mut space = Space::new(parameters).at("parameters")?.with_formulas(&formulas);

    if let Some((name, weights)) = keys.from.as_ref().zip(from) {
        space = starting_from(&weights, &space, spec, &known).at(name)?;
    }
    if keys.features.is_some() {
        let kept = space.parameters().iter().zip(space.start_values()).map(|(parameter, start)| {
            match chosen.contains(&parameter.name.as_str()) {
                true => parameter.clone(),
                false if parameter.choices.is_empty() => Parameter::frozen(&parameter.name, start),
                false => Parameter::among(&parameter.name, vec![parameter.written(start)]),
            }
        });
        space = Space::new(kept)?;
    }
    Ok(space.with_formulas(&formulas))
}

/// `space` with `weights` as its start. A game's features that the weights use and the space
/// lacks join it frozen, so that the start plays just as the weights do.
fn starting_from(
    weights: &Weights,
    space: &Space,
    spec: &ObjectiveSpec,
    known: &[&str],
) -> Result<Space> {
    spec.check(weights)?;
    let values = if spec.game().is_some() { weights.in_order(known)? } else { Vec::new() };
    let mut parameters = space.parameters().to_vec();
    for (&name, &value) in known.iter().zip(&values) {
        if value != 0.0 && !space.names().any(|own| own == name) {
            parameters.push(Parameter::frozen(name, value));
        }
    }
    let space = Space::new(parameters)?.with_formulas(&space.formulas);
    let mut starts = space.values_of(weights)?;
    if space.is_centred() && spec.build(&space)?.objective.ignores_scale() {
        let reach = space.parameters().iter().zip(&starts).map(|(p, start)| start.abs() / p.max);
        // Halving is exact, so the start plays the very same moves.
        let halvings = (reach.fold(1.0, f64::max).ceil() as u64).checked_next_power_of_two();
        starts.iter_mut().for_each(|start| *start /= halvings.unwrap_or(1) as f64);
    }
    let given = space.given_in(weights)?;
    let moved =
        space.parameters().iter().zip(starts).zip(given).map(|((parameter, start), given)| {
            match parameter.is_free() && (given.is_some() || spec.game().is_some()) {
                true => parameter.clone().start(start),
                false => parameter.clone(),
            }
        });
    Space::new(moved)
}

/// The `[parameters]` table that gives `space`.
pub(super) fn to_table(space: &Space) -> Object {
    let entry = |parameter: &Parameter| match parameter.is_free() {
        _ if !parameter.choices.is_empty() => Entry {
            choices: Some(parameter.choices.clone()),
            start: parameter.start.map(|start| parameter.written(start.round())),
            ..Entry::default()
        },
        true => Entry {
            min: Some(parameter.min),
            max: Some(parameter.max),
            start: parameter.start.map(Value::from),
            step: parameter.step,
            scale: Some(parameter.scale),
            integer: parameter.integer.then_some(true),
            ..Entry::default()
        },
        false => Entry { value: Some(parameter.min), ..Entry::default() },
    };
    space.parameters().iter().map(|p| (p.name.clone(), json::value(entry(p)))).collect()
}

/// The reverse of [`to_table`].
pub(super) fn from_table(table: &Object) -> Result<Space> {
    let parameter =
        |(name, entry): (&String, _)| Entry::read(entry)?.parameter(name, &Entry::default());
    Space::new(table.iter().map(parameter).collect::<Result<Vec<_>>>()?)
}

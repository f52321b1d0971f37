//! A config's `[parameters]`, `features`, `range`, `from` and `require`, as a parameter space.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ObjectiveSpec;
use super::keys::Keys;
use crate::error::{At, Result, refuse};
use crate::json::{self, Object};
use crate::shipped;
use crate::tune::{Condition, Parameter, Scale, Space, TableShape, Variable};
use crate::warnings::warn;
use crate::weights::Weights;
use crate::{limits, names};

/// One entry of `[parameters]`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    min: Option<f64>,
    max: Option<f64>,
    choices: Option<Vec<Value>>,
    /// A number, one of the choices, or a list for a table.
    start: Option<Value>,
    step: Option<f64>,
    scale: Option<Scale>,
    integer: Option<bool>,
    /// A number, or a list for a table.
    value: Option<Value>,
    count: Option<usize>,
    columns: Option<usize>,
    when: Option<Object>,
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

    /// Its parameter or its table's cells, with whatever it leaves out taken from `range`.
    fn parameters(&self, name: &str, range: &Self) -> Result<Vec<Parameter>> {
        let Some(count) = self.count else {
            if self.columns.is_some()
                || [&self.start, &self.value].into_iter().flatten().any(Value::is_array)
            {
                refuse!("a list of values, or `columns`, is for a table; give its `count` too");
            }
            return Ok(vec![self.parameter(name, range)?]);
        };
        limits::within("count", count, 1..=limits::PARAMETERS)?;
        limits::within("columns", self.columns.unwrap_or(1), 1..=count)?;
        let starts = for_each_cell(self.start.as_ref(), count).at("start")?;
        let values = for_each_cell(self.value.as_ref(), count).at("value")?;
        let (shared, table) = (
            Self { start: None, value: None, ..self.clone() },
            TableShape { name: name.into(), count, columns: self.columns },
        );
        let cell = |(index, (start, value))| {
            Ok(Self { start, value, ..shared.clone() }
                .parameter(name, range)?
                .in_table(&table, index))
        };
        starts.into_iter().zip(values).enumerate().map(cell).collect()
    }

    fn parameter(&self, name: &str, range: &Self) -> Result<Parameter> {
        let condition = |(parent, values): (&String, &Value)| Condition {
            parent: parent.clone(),
            values: json::leaves(values).into_iter().cloned().collect(),
        };
        let conditions = self.when.iter().flatten().map(condition).collect();
        Ok(Parameter { conditions, ..self.unconditional(name, range)? })
    }

    fn unconditional(&self, name: &str, range: &Self) -> Result<Parameter> {
        if let Some(choices) = &self.choices {
            return self.choice(name, choices);
        }
        if let Some(value) = &self.value {
            if self.min.or(self.max).is_some() || self.start.is_some() {
                refuse!("`value` freezes a parameter; to tune it from there, call it `start`");
            }
            if value.is_string() || value.is_boolean() {
                refuse!("to freeze a choice, give its `choices` beside its `value`");
            }
            let value: f64 = json::typed(value.clone()).at("value")?;
            let integer = self.integer == Some(true) && value.fract() == 0.0;
            return Ok(Parameter { integer, ..Parameter::frozen(name, value) });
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
        if (Self { choices: None, start: None, value: None, when: None, ..self.clone() })
            != Self::default()
        {
            refuse!("`choices` goes with `start`, `value` and `when` alone");
        }
        limits::within("the number of choices", choices.len(), 1..=limits::CHOICES)?;
        let parameter = Parameter::among(name, choices.into());
        if let Some(value) = &self.value {
            return Ok(parameter.held_at(parameter.index_of(value).at("value")?));
        }
        let start = self.start.as_ref().map_or(Ok(0.0), |start| parameter.index_of(start));
        Ok(parameter.start(start.at("start")?))
    }
}

/// What was `given` for each cell of a table: one value for all, or a list, which may be in rows.
fn for_each_cell(given: Option<&Value>, count: usize) -> Result<Vec<Option<Value>>> {
    let Some(list @ Value::Array(_)) = given else { return Ok(vec![given.cloned(); count]) };
    let cells = json::leaves(list);
    if cells.len() != count {
        refuse!("it has {}, but `count` is {count}", names::counted(cells.len(), "value"));
    }
    Ok(cells.into_iter().cloned().map(Some).collect())
}

pub(super) fn space(keys: &Keys, spec: &ObjectiveSpec, folder: &Path) -> Result<Space> {
    limits::within("the number of parameters", keys.parameters.len(), 0..=limits::PARAMETERS)?;
    let mut range = keys.range.as_ref().map_or(Ok(Entry::default()), Entry::read).at("range")?;
    if range.choices.is_some() || range.when.is_some() || range.count.or(range.columns).is_some() {
        refuse!("range: `choices`, `when`, `count` and `columns` belong to each parameter");
    }
    if range.value.is_some() {
        warn("range: `value` does nothing here; to freeze a parameter, give it in [parameters]");
    }
    let from = keys.from.as_ref().map(|name| shipped::weights_near(folder, name)).transpose()?;
    // The config's own definition of a name wins.
    let mut formulas = from.as_ref().map_or(Ok(Object::new()), Weights::formulas)?;
    for (name, text) in keys.formulas.iter().flatten() {
        if formulas.insert(name.clone(), text.clone()).is_some_and(|theirs| theirs != *text) {
            warn(&format!("from: its weights define `{name}` otherwise, and the config's is used"));
        }
    }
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
        let read = Entry::read(given).and_then(|entry| entry.parameters(name, &range));
        parameters.extend(read.at(format_args!("parameters.{name}"))?);
        limits::within("the number of parameters", parameters.len(), 0..=limits::PARAMETERS)?;
    }
    let chosen = keys.features.iter().flatten().map(|name| proper(name));
    let chosen: Vec<&str> = chosen.collect::<Result<_>>().at("features")?;
    for name in &chosen {
        if !parameters.iter().any(|parameter| parameter.variable_name() == *name) {
            parameters.push(Entry::default().parameter(name, &range)?);
        }
    }
    if parameters.is_empty() {
        refuse!("there is nothing to tune; list some parameters in a [parameters] table");
    }
    let is_for_programs =
        |p: &Parameter| !p.choices.is_empty() || !p.conditions.is_empty() || p.table.is_some();
    if spec.game().is_some() && parameters.iter().any(is_for_programs) {
        refuse!(
            "`choices`, `when` and `count` are for your own program; a built-in game's weights take \
             min and max"
        );
    }
    let mut space = Space::new(parameters).at("parameters")?.with_formulas(&formulas);

    if let Some((name, weights)) = keys.from.as_ref().zip(from) {
        space = starting_from(&weights, &space, spec, &known).at(name)?;
    }
    if keys.features.is_some() {
        space = frozen_but_for(&chosen, &space).at("features")?;
    }
    let requirements = keys.require.iter().flat_map(json::leaves).map(json::word);
    space.with_formulas(&formulas).require(requirements).at("require")
}

/// `space` with all but the `chosen` held at their starts.
fn frozen_but_for(chosen: &[&str], space: &Space) -> Result<Space> {
    let kept = |parameter: &Parameter| {
        if chosen.contains(&parameter.variable_name()) {
            parameter.clone()
        } else {
            parameter.held_at(parameter.start_value())
        }
    };
    Space::new(space.parameters().iter().map(kept))
}

/// Warns of each feature that the `weights` of this `key` leave out, and that `space` keeps from 0.
pub(super) fn warn_of_added_weights(
    key: &str,
    weights: &Weights,
    space: &Space,
    spec: &ObjectiveSpec,
) -> Result<()> {
    if spec.game().is_none() {
        return Ok(());
    }
    for (parameter, given) in space.parameters().iter().zip(space.given_in(weights)?) {
        if given.is_none() && !parameter.allows(0.0) {
            let (name, value) = (&parameter.name, parameter.start_value());
            warn(&format!(
                "{key}: its weights lack `{name}`, which cannot be 0 here and is {value}"
            ));
        }
    }
    Ok(())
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
        if value != 0.0 && !space.names().any(|known| known == name) {
            parameters.push(Parameter::frozen(name, value));
        }
    }
    let space = Space::new(parameters)?.with_formulas(&space.formulas);
    let mut starts = space.values_of(weights)?;
    warn_of_added_weights("from", weights, &space, spec)?;
    if space.is_centred() && spec.build(&space)?.objective.ignores_scale() {
        let reach = space.parameters().iter().zip(&starts).map(|(p, start)| start.abs() / p.max);
        // Halving is exact, so the start plays the very same moves.
        let halvings = (reach.fold(1.0, f64::max).ceil() as u64).checked_next_power_of_two();
        starts.iter_mut().for_each(|start| *start /= halvings.unwrap_or(1) as f64);
    }
    let given = space.given_in(weights)?;
    let moved =
        space.parameters().iter().zip(starts).zip(given).map(|((parameter, start), given)| {
            if parameter.is_free() && (given.is_some() || spec.game().is_some()) {
                parameter.clone().start(start)
            } else {
                parameter.clone()
            }
        });
    Space::new(moved)
}

/// The `[parameters]` table that gives `space`.
pub(super) fn to_table(space: &Space) -> Object {
    let starts = space.start_values();
    let entry = |variable: Variable<'_>| {
        let parameter = &variable.parameters[0];
        let as_given = |write: fn(&Parameter, f64) -> Value| variable.written_by(&starts, write);
        let (choices, integer) = (&parameter.choices, parameter.integer.then_some(true));
        let entry = if choices.len() > 1 && !parameter.is_free() {
            Entry {
                choices: Some(choices.clone()),
                value: Some(variable.written(&starts)),
                ..Entry::default()
            }
        } else if !choices.is_empty() {
            Entry {
                choices: Some(choices.clone()),
                start: Some(variable.written(&starts)),
                ..Entry::default()
            }
        } else if parameter.is_free() {
            Entry {
                min: Some(parameter.min),
                max: Some(parameter.max),
                start: parameter.start.map(|_| as_given(|cell, _| cell.start.into())),
                step: parameter.step,
                scale: Some(parameter.scale),
                integer,
                ..Entry::default()
            }
        } else {
            Entry { value: Some(as_given(|cell, _| cell.min.into())), integer, ..Entry::default() }
        };
        let condition =
            |Condition { parent, values }: &Condition| (parent.clone(), values.clone().into());
        let when: Object = parameter.conditions.iter().map(condition).collect();
        let entry = Entry {
            count: parameter.table.as_ref().map(|table| table.count),
            columns: parameter.table.as_ref().and_then(|table| table.columns),
            when: Some(when).filter(|when| !when.is_empty()),
            ..entry
        };
        (variable.name.into(), json::value(entry))
    };
    space.variables().map(entry).collect()
}

/// The reverse of [`to_table`].
pub(super) fn from_table(table: &Object) -> Result<Space> {
    let read =
        |(name, entry): (&String, _)| Entry::read(entry)?.parameters(name, &Entry::default());
    Space::new(table.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
}

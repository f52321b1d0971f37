//! One parameter's curve: the score at each of its values, on the same games.

use serde::Serialize;
use serde_json::Value;

use crate::app::config::Config;
use crate::app::sweep::Sweep;
use crate::error::{Result, refuse};
use crate::report::{Bars, Cell, Chart, Figure, Series, Table};
use crate::stats::Estimate;
use crate::tune::{Parameter, Scale, Space};
use crate::{json, names};

/// The steps of a sweep across a whole range.
const STEPS: u32 = 10;

#[derive(Serialize)]
pub(crate) struct Curve {
    pub(super) parameter: String,
    pub(super) points: Vec<Point>,
}

#[derive(Serialize)]
pub(super) struct Point {
    pub(super) value: Value,
    pub(super) score: Option<Estimate>,
    /// That score minus the score of the weights as they are.
    pub(super) difference: Option<Estimate>,
}

/// The index in `space` of the parameter that `sweep` names, and its values. With no range given,
/// they span its bounds in the `config`.
pub(super) fn swept(sweep: &Sweep, space: &Space, config: &Config) -> Result<(usize, Vec<f64>)> {
    let index = names::position("parameter", &sweep.name, &space.names().collect::<Vec<_>>())?;
    let parameter = &space.parameters()[index];
    if !parameter.choices.is_empty() {
        let all = || Ok((0..parameter.choices.len()).map(|index| index as f64).collect());
        let index_of = |word: &str| parameter.index_of(&word.into());
        return Ok((index, sweep.words().map_or_else(all, |words| words.map(index_of).collect())?));
    }
    let mut tuned = config.space().parameters().iter();
    let bounds = tuned.find(|tuned| tuned.name == parameter.name && tuned.is_free());
    let (min, max) = bounds.map_or((-10.0, 10.0), |tuned| (tuned.min, tuned.max));
    let mut values = match bounds {
        Some(tuned) if tuned.scale != Scale::Linear && sweep.words().is_none() => {
            along_scale(tuned)
        }
        _ => sweep.values([min, max, (max - min) / f64::from(STEPS)])?,
    };
    if parameter.integer {
        values.iter_mut().for_each(|value| *value = value.round());
        values.dedup();
    }
    // A program is never sent a value outside its bounds.
    let is_outside = |&value: &f64| config.spec().game().is_none() && !parameter.allows(value);
    if values.iter().any(is_outside) {
        let Parameter { name, min, max, .. } = parameter;
        refuse!("the config keeps `{name}` from {min} to {max}; sweep within that, or widen it");
    }
    Ok((index, values))
}

/// Values from one bound to the other, which are evenly spaced as tuning sees them.
fn along_scale(parameter: &Parameter) -> Vec<f64> {
    let inner = (1..STEPS).map(|step| parameter.value_at(f64::from(step) / f64::from(STEPS)));
    [parameter.min].into_iter().chain(inner).chain([parameter.max]).collect()
}

impl Curve {
    pub(crate) fn table(&self) -> Table {
        let mut table = Table::new([&self.parameter, "score", "minus the weights as given"]);
        for Point { value, score, difference } in &self.points {
            table.push([Cell::from(value), (*score).into(), (*difference).into()]);
        }
        table
    }

    /// The paired differences, whose intervals are the ones that tell values apart.
    pub(crate) fn figure(&self) -> Box<dyn Figure> {
        let title = format!("Sweep of {}", self.parameter);
        let measured =
            self.points.iter().filter_map(|point| Some((&point.value, point.difference?)));
        match measured.clone().map(|(value, gap)| Some((value.as_f64()?, gap))).collect() {
            Some(points) => {
                let chart = Chart::new(&title, &self.parameter, "change in score");
                Box::new(chart.with(Series::of_estimates("", points)))
            }
            None => Box::new(
                measured.fold(Bars::new(&(title + " (change in score)")), |bars, (value, gap)| {
                    bars.with(&json::word(value), gap.mean, gap.ci95)
                }),
            ),
        }
    }
}

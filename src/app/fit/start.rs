//! What a fit knows of the weights beforehand: a config, some weights, or nothing.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::app::config::{Config, Draft, Overrides};
use crate::app::runs::folder;
use crate::error::{At, Result, refuse};
use crate::fit::{Rows, Term, Vocabulary};
use crate::games::BuiltIn;
use crate::tune::Parameter;
use crate::weights::{self, Weights};
use crate::{limits, names, shipped};

/// A file of whole numbers is taken for a program of whole numbers if the largest is this large.
/// Smaller ones are more likely a rough guess, which rounding would keep rough.
const LEAST_INTEGER_SCALE: f64 = 50.0;

#[derive(Default)]
pub(crate) struct Start {
    pub(crate) config: Option<Config>,
    /// The name of the weights that it starts from, if it has no config.
    pub(super) from: Option<String>,
    weights: Weights,
}

impl Start {
    /// A run that it starts `from` brings its own config, unless another is given.
    pub(crate) fn load(
        config: Option<&str>,
        from: Option<&str>,
        changes: &[String],
    ) -> Result<Self> {
        let of_run = from.filter(|from| Path::new(from).join(folder::CONFIG).is_file());
        let Some(name) = config.or(of_run) else {
            if !changes.is_empty() {
                refuse!("--set changes a config; give one with --config");
            }
            let weights = from.map(shipped::weights).transpose()?.unwrap_or_default();
            return Ok(Self { config: None, from: from.map(Into::into), weights });
        };
        let mut draft = Draft::load(name)?;
        for change in changes {
            draft.apply(change)?;
        }
        let overrides = Overrides { from: from.map(Into::into), ..Overrides::default() };
        let config = Config::resolve(draft, &overrides)?;
        // It must be fit to keep beside the result.
        config.to_toml().at(name)?;
        Ok(Self { config: Some(config), ..Self::default() })
    }

    pub(crate) fn game(&self) -> Option<&'static BuiltIn> {
        self.config.as_ref()?.spec().game()
    }

    pub(super) fn vocabulary(&self) -> Vocabulary {
        match &self.config {
            Some(config) => Vocabulary::closed(config.space().names().map(Into::into).collect()),
            None => Vocabulary::open(self.weights.iter().map(|(name, _)| name.into()).collect()),
        }
    }

    fn has_whole_numbers(&self) -> bool {
        let mut weights = self.weights.iter();
        self.weights.iter().all(|(name, _)| self.weights.is_integer(name))
            && weights.any(|(_, value)| value.abs() >= LEAST_INTEGER_SCALE)
    }

    /// One for each feature of `rows`, which were read with [`Self::vocabulary`].
    pub(super) fn terms(&self, rows: &Rows) -> Result<Vec<Term>> {
        if let Some(config) = &self.config {
            let space = config.space();
            let is_unused = space.unused(&space.start_values());
            let parameters = space.parameters().iter().zip(is_unused);
            return Ok(parameters
                .map(|(parameter, is_unused)| term_of(parameter, is_unused))
                .collect());
        }
        let (mut starts, is_integer) = (Vec::new(), self.has_whole_numbers());
        for (name, value) in self.weights.iter() {
            starts.push(limits::within(name, value, -limits::ROW_NUMBER..=limits::ROW_NUMBER)?);
        }
        starts.resize(rows.names.len(), 0.0);
        Ok(starts.into_iter().map(|start| Term { is_integer, ..Term::unbounded(start) }).collect())
    }

    pub(super) fn nearest_allowed(&self, values: Vec<f64>) -> Vec<f64> {
        match &self.config {
            Some(config) => config.space().nearest_allowed(values),
            None => values,
        }
    }

    /// The weights that have these `values` for the features of these `names`.
    pub(super) fn named(&self, names: &[String], values: &[f64]) -> Result<Weights> {
        if let Some(config) = &self.config {
            return Ok(config.space().named(values));
        }
        let mut pairs: Vec<(&str, f64)> =
            names.iter().map(String::as_str).zip(values.iter().copied()).collect();
        if pairs.iter().all(|(name, _)| names::whole_number(name).is_some()) {
            pairs.sort_by_key(|(name, _)| names::whole_number(name));
        }
        let mut named = with_whole_tables(&pairs)?;
        if self.has_whole_numbers() {
            let names: Vec<String> = named.iter().map(|(name, _)| name.into()).collect();
            names.iter().for_each(|name| named.declare_integer(name, &[]));
        }
        if let Some(game) = self.weights.game() {
            named = named.with_note("game", game);
        }
        Ok(named.with_formulas(&self.weights.formulas()?))
    }
}

/// A choice is no weight, and neither is a parameter that does not count. Both are held.
fn term_of(parameter: &Parameter, is_unused: bool) -> Term {
    let start = parameter.start_value();
    if is_unused || !parameter.choices.is_empty() {
        return Term { min: start, max: start, ..Term::unbounded(start) };
    }
    Term { start, min: parameter.min, max: parameter.max, is_integer: parameter.integer }
}

/// Weights in which the names `pst[0]` and so on make one table. A cell that no row had is 0.
fn with_whole_tables(pairs: &[(&str, f64)]) -> Result<Weights> {
    let names: HashSet<&str> = pairs.iter().map(|&(name, _)| name).collect();
    // `pst[07]` would not be written back as it came, and nor would a table beside a plain `pst`.
    let cell_of = |name| {
        let cell = weights::cell_of(name);
        cell.filter(|&(table, index)| {
            weights::cell_name(table, index) == name && !names.contains(table)
        })
    };
    let mut lengths: HashMap<&str, usize> = HashMap::new();
    for (table, index) in pairs.iter().filter_map(|&(name, _)| cell_of(name)) {
        let length = lengths.entry(table).or_default();
        *length = index.saturating_add(1).max(*length);
    }
    let plain = pairs.iter().filter(|&&(name, _)| cell_of(name).is_none()).count();
    let total = lengths.values().fold(plain, |total, &length| total.saturating_add(length));
    limits::within(
        "the number of weights, with every cell of each table,",
        total,
        0..=limits::WEIGHTS,
    )?;

    let (mut flat, mut firsts) = (Vec::new(), HashMap::new());
    for &(name, value) in pairs {
        let Some((table, index)) = cell_of(name) else {
            flat.push((name.to_owned(), value));
            continue;
        };
        let first = *firsts.entry(table).or_insert_with(|| {
            flat.extend((0..lengths[table]).map(|index| (weights::cell_name(table, index), 0.0)));
            flat.len() - lengths[table]
        });
        flat[first + index].1 = value;
    }
    let mut weights = Weights::from_iter(flat);
    lengths.keys().for_each(|table| weights.declare_table(table));
    Ok(weights)
}

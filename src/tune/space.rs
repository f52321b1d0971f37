//! Parameters, and their mapping to the genes that optimizers move.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{At, Result, refuse};
use crate::json::Object;
use crate::limits;
use crate::weights::{self, Weights};

/// An integer with up to this many values is tuned as a choice, unless it is given a step.
const FEW_VALUES: f64 = 8.0;
/// The first step as a share of the range: from a start that was given, and from the middle (fitted).
const STEP_FROM_START: f64 = 0.1;
const STEP_FROM_MIDDLE: f64 = 0.2;
/// A shorter one would be lost in rounding.
const LEAST_STEP: f64 = 1e-9;

/// How a parameter's range is spread over its gene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scale {
    /// Evenly.
    #[default]
    Linear,
    /// Evenly over orders of magnitude. The range must be positive.
    Log,
    /// Over orders of magnitude on both sides of zero: the value is the sinh of the gene.
    Symlog,
}

impl Scale {
    fn warp(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => libm::log(value),
            Self::Symlog => libm::asinh(value),
        }
    }

    fn unwarp(self, warped: f64) -> f64 {
        match self {
            Self::Linear => warped,
            Self::Log => libm::exp(warped),
            Self::Symlog => libm::sinh(warped),
        }
    }
}

/// A named number to tune within bounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub(crate) name: String,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) start: Option<f64>,
    pub(crate) step: Option<f64>,
    pub(crate) scale: Scale,
    pub(crate) integer: bool,
    /// What each value stands for, if it is the index of a choice.
    pub(crate) choices: Vec<Value>,
}

impl Parameter {
    /// A parameter from `min` to `max`, which starts in the middle.
    pub fn new(name: impl Into<String>, min: f64, max: f64) -> Self {
        let (name, scale, choices) = (name.into(), Scale::Linear, Vec::new());
        Self { name, min, max, start: None, step: None, scale, integer: false, choices }
    }

    /// A parameter whose value is the index of one of `choices`, which have no order. It starts at
    /// the first.
    pub fn choice<S: Into<String>>(
        name: impl Into<String>,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::among(name, choices.into_iter().map(|choice| choice.into().into()).collect())
    }

    pub(crate) fn among(name: impl Into<String>, choices: Vec<Value>) -> Self {
        let last = choices.len() as f64 - 1.0;
        Self { choices, ..Self::new(name, 0.0, last).integer().start(0.0) }
    }

    /// A parameter that keeps one value.
    pub fn frozen(name: impl Into<String>, value: f64) -> Self {
        Self::new(name, value, value)
    }

    /// Sets the value that tuning starts from, and that the result is compared with.
    pub fn start(self, start: f64) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Sets how far from the start the first candidates typically fall.
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Sets how the range is spread.
    pub fn scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Allows whole numbers only.
    pub fn integer(self) -> Self {
        Self { integer: true, ..self }
    }

    pub(crate) fn is_free(&self) -> bool {
        self.min < self.max
    }

    pub(crate) fn allows(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// `value` as a program or a file is given it.
    pub(crate) fn written(&self, value: f64) -> Value {
        weights::written(value, self.choices.get(value as usize), self.integer || !self.is_free())
    }

    /// The value of a `choice`.
    pub(crate) fn index_of(&self, choice: &Value) -> Result<f64> {
        weights::index_among(&self.choices, choice)
    }

    fn check(&self) -> Result<()> {
        limits::within("the number of choices", self.choices.len(), 0..=limits::CHOICES)?;
        for (index, choice) in self.choices.iter().enumerate() {
            if !(choice.is_string() || choice.is_boolean() || choice.is_number()) {
                refuse!("each choice must be a text, a number, true or false, not {choice}");
            }
            if self.index_of(choice)? != index as f64 {
                refuse!("the choice {choice} is given twice");
            }
        }
        let is_plain = self.scale == Scale::Linear && self.step.is_none();
        if !self.choices.is_empty() && !is_plain {
            refuse!("choices have no order, so they take no scale or step");
        }
        const HUGE: f64 = 1e100;
        let Self { min, max, .. } = *self;
        if !(min.abs() <= HUGE && max.abs() <= HUGE) {
            refuse!("min and max must be numbers between -1e100 and 1e100");
        }
        if min > max {
            refuse!("min ({min}) is above max ({max}); swap them");
        }
        if self.scale == Scale::Log && min <= 0.0 {
            refuse!("a log scale needs min above 0; use scale = \"symlog\" to cross zero");
        }
        if self.integer && (min.fract() != 0.0 || max.fract() != 0.0) {
            refuse!("an integer's min and max must be whole numbers");
        }
        if self.step.is_some_and(|step| !(step > 0.0 && step <= HUGE)) {
            refuse!("step must be above 0");
        }
        self.start.map_or(Ok(()), |start| limits::within("start", start, min..=max).map(drop))
    }

    /// The warped values at genes 0 and 1. Each integer gets a whole cell, the ends too.
    fn span(&self) -> (f64, f64) {
        let margin = if self.integer { 0.5 } else { 0.0 };
        (self.scale.warp(self.min - margin), self.scale.warp(self.max + margin))
    }

    /// The value of a gene. One outside 0 to 1 gives the nearer bound.
    pub(super) fn value_at(&self, gene: f64) -> f64 {
        let value = self.unrounded(gene);
        // Adding 0 turns a rounded -0 into 0.
        if self.integer { value.round() + 0.0 } else { value }
    }

    fn unrounded(&self, gene: f64) -> f64 {
        let (low, high) = self.span();
        self.scale.unwarp(low + gene.clamp(0.0, 1.0) * (high - low)).clamp(self.min, self.max)
    }

    pub(super) fn gene_of(&self, value: f64) -> f64 {
        let (low, high) = self.span();
        // Bounds that are neighbouring floats can warp to one number.
        (self.scale.warp(value.clamp(self.min, self.max)) - low)
            / (high - low).max(f64::MIN_POSITIVE)
    }

    fn start_value(&self) -> f64 {
        match self.start {
            Some(start) if self.integer => start.round(),
            Some(start) => start,
            None => self.value_at(0.5),
        }
    }

    /// What an optimizer needs to know of this parameter.
    fn gene(&self) -> Gene {
        let start = self.start_value();
        let width = |size: f64| self.gene_of(start + size) - self.gene_of(start - size);
        let usual_step = if self.start.is_some() { STEP_FROM_START } else { STEP_FROM_MIDDLE };
        let values = self.max - self.min + 1.0;
        let is_few = self.integer
            && values <= FEW_VALUES
            && self.step.is_none()
            && self.scale == Scale::Linear;
        Gene {
            arms: (is_few || !self.choices.is_empty()).then_some(values as usize),
            start: self.gene_of(start),
            step: self.step.map_or(usual_step, |step| (width(step) / 2.0).max(LEAST_STEP)),
            is_blind: self.start.is_none() && self.step.is_none(),
            grain: if self.integer { 1.0 / values } else { 0.0 },
        }
    }
}

/// A free parameter as optimizers see it: a number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gene {
    pub(crate) start: f64,
    /// The spread of the first candidates.
    pub(crate) step: f64,
    /// Whether the user gave no hint of where good values lie.
    pub(crate) is_blind: bool,
    /// The width of one whole number, or 0 for a real one.
    pub(crate) grain: f64,
    /// The number of its values, if each is to be tried for itself.
    pub(crate) arms: Option<usize>,
}

/// The parameters of an objective, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    parameters: Vec<Parameter>,
    /// What those parameters weigh that are no feature of a game's own. Its weights carry them.
    pub(crate) formulas: Object,
}

impl Space {
    /// Checks each parameter's bounds, and that no name is used twice.
    pub fn new(parameters: impl IntoIterator<Item = Parameter>) -> Result<Self> {
        let parameters: Vec<Parameter> = parameters.into_iter().collect();
        limits::within("the number of parameters", parameters.len(), 0..=limits::PARAMETERS)?;
        let mut seen = HashSet::new();
        for parameter in &parameters {
            parameter.check().at(&parameter.name)?;
            if !seen.insert(&parameter.name) {
                refuse!("`{}` is given twice", parameter.name);
            }
        }
        Ok(Self { parameters, formulas: Object::new() })
    }

    pub(crate) fn with_formulas(self, formulas: &Object) -> Self {
        Self { formulas: formulas.clone(), ..self }
    }

    /// The parameters' names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    pub(crate) fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Gives `values`, one for each parameter, their names.
    pub(crate) fn named(&self, values: &[f64]) -> Weights {
        let mut weights: Weights = self.names().zip(values.iter().copied()).collect();
        for parameter in self.parameters.iter().filter(|parameter| parameter.integer) {
            weights.declare_integer(&parameter.name, &parameter.choices);
        }
        weights.with_formulas(&self.formulas)
    }

    /// One value for each parameter. One that `weights` leaves out is 0, or its start if its
    /// bounds forbid 0.
    pub(crate) fn values_of(&self, weights: &Weights) -> Result<Vec<f64>> {
        let absent = |parameter: &Parameter| {
            let is_weight = parameter.allows(0.0) && parameter.choices.is_empty();
            if is_weight { 0.0 } else { parameter.start_value() }
        };
        let given = self.parameters.iter().zip(self.given_in(weights)?);
        Ok(given.map(|(parameter, given)| given.unwrap_or(absent(parameter))).collect())
    }

    /// One value for each parameter. One that `weights` leaves out has its start.
    pub(crate) fn values_or_starts(&self, weights: &Weights) -> Result<Vec<f64>> {
        let given = self.given_in(weights)?.into_iter().zip(self.start_values());
        Ok(given.map(|(given, start)| given.unwrap_or(start)).collect())
    }

    /// Each parameter's value, if `weights` has one. Choices go by what they are, not their index.
    pub(crate) fn given_in(&self, weights: &Weights) -> Result<Vec<Option<f64>>> {
        let names: Vec<&str> = self.names().collect();
        weights.read_in_order(&names, |index, name, value| {
            let (parameter, choice) = (&self.parameters[index], weights.choice(name, value));
            if parameter.choices.is_empty() {
                return weights.number(name, value);
            }
            let found = parameter.index_of(&choice.cloned().unwrap_or(value.into())).at(name);
            // The library's callers know choices by their indices.
            let is_index = choice.is_none() && value.fract() == 0.0 && parameter.allows(value);
            found.or_else(|error| if is_index { Ok(value) } else { Err(error) })
        })
    }

    pub(crate) fn start_values(&self) -> Vec<f64> {
        self.parameters.iter().map(Parameter::start_value).collect()
    }

    /// Whether scaling all genes about one half scales all values about zero.
    pub(crate) fn is_centred(&self) -> bool {
        self.parameters.iter().all(|p| p.min == -p.max && p.scale == Scale::Linear && !p.integer)
    }

    /// One gene for each free parameter.
    pub(crate) fn genes(&self) -> Vec<Gene> {
        self.parameters.iter().filter(|p| p.is_free()).map(Parameter::gene).collect()
    }

    /// A `spread` of genes about `genome`, in each parameter's own unit.
    pub(crate) fn spread(&self, genome: &[f64], spread: &[f64]) -> Vec<f64> {
        let mut genes = genome.iter().zip(spread);
        let own = |parameter: &Parameter| match parameter.is_free().then(|| genes.next()).flatten()
        {
            Some((gene, spread)) if parameter.choices.is_empty() => {
                (parameter.unrounded(gene + spread) - parameter.unrounded(gene - spread)) / 2.0
            }
            _ => 0.0,
        };
        self.parameters.iter().map(own).collect()
    }

    /// The genes of the free parameters, from every parameter's value.
    pub(super) fn encode(&self, values: &[f64]) -> Vec<f64> {
        let free = self.parameters.iter().zip(values).filter(|(own, _)| own.is_free());
        free.map(|(own, &value)| own.gene_of(value)).collect()
    }

    /// Every parameter's value, from the genes of the free ones.
    pub(crate) fn decode(&self, genome: &[f64]) -> Vec<f64> {
        let mut genes = genome.iter();
        let value = |parameter: &Parameter| match parameter.is_free() {
            true => parameter.value_at(*genes.next().expect("a gene for each free parameter")),
            false => parameter.min,
        };
        self.parameters.iter().map(value).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn scales_put_their_own_middle_at_half() {
        let middle = |parameter: Parameter| parameter.value_at(0.5);
        assert_eq!(middle(Parameter::new("a", 2.0, 4.0)), 3.0);
        assert!((middle(Parameter::new("a", 1.0, 100.0).scale(Scale::Log)) - 10.0).abs() < 1e-9);
        assert_eq!(middle(Parameter::new("a", -1e4, 1e4).scale(Scale::Symlog)), 0.0);
    }

    #[test]
    fn every_integer_gets_an_equal_share() {
        let depth = Parameter::new("depth", 1.0, 4.0).integer();
        let values = [0.0, 0.24, 0.26, 0.74, 0.76, 1.0].map(|gene| depth.value_at(gene));
        assert_eq!(values, [1.0, 1.0, 2.0, 3.0, 4.0, 4.0]);
    }

    #[test]
    fn frozen_parameters_have_no_gene() {
        let space =
            Space::new([Parameter::frozen("a", 7.0), Parameter::new("b", 0.0, 2.0)]).unwrap();
        assert_eq!((space.genes().len(), space.decode(&[1.0])), (1, vec![7.0, 2.0]));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(256))]

        #[test]
        fn genes_and_values_map_back_and_forth(
            scale in prop::sample::select(vec![Scale::Linear, Scale::Log, Scale::Symlog]),
            min in 0.01..10.0,
            gene in 0.0..=1.0f64,
        ) {
            let parameter = Parameter::new("a", min, 1e4).scale(scale);
            let value = parameter.value_at(gene);
            prop_assert!((min..=1e4).contains(&value));
            prop_assert!((parameter.gene_of(value) - gene).abs() < 1e-9);
        }
    }
}

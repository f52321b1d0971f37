//! One parameter, and its mapping to a gene.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Condition;
use crate::error::{Result, refuse};
use crate::{limits, weights};

/// An integer with up to this many values is tuned as a choice, unless it is given a step.
const FEW_VALUES: f64 = 8.0;
/// The first step as a share of the range: from a start that was given, and from the middle (fitted).
const STEP_FROM_START: f64 = 0.1;
const STEP_FROM_MIDDLE: f64 = 0.2;
/// A shorter one would be lost in rounding.
const LEAST_STEP: f64 = 1e-9;

/// How a parameter's range is spread over its gene.
///
/// ```
/// use weightsmith::{Parameter, Scale, Space};
///
/// let rate = |least| Parameter::new("rate", least, 1.0).scale(Scale::Log);
/// assert!(Space::new([rate(1e-6)]).is_ok());
/// assert!(Space::new([rate(0.0)]).is_err());
/// ```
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
///
/// ```
/// use weightsmith::{Parameter, Space};
///
/// let pawn = Parameter::frozen("pawn", 100.0);
/// let knight = Parameter::new("knight", 200.0, 500.0).start(300.0).step(20.0).integer();
/// assert_eq!(Space::new([pawn, knight])?.names().count(), 2);
/// # Ok::<(), weightsmith::Error>(())
/// ```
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
    /// It counts only while all of these hold.
    pub(crate) conditions: Vec<Condition>,
    /// The table that it is a cell of.
    pub(crate) table: Option<TableShape>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableShape {
    pub(crate) name: String,
    pub(crate) count: usize,
    /// The cells in a row of its picture.
    pub(crate) columns: Option<usize>,
}

impl Parameter {
    /// A parameter from `min` to `max`, which starts in the middle.
    pub fn new(name: impl Into<String>, min: f64, max: f64) -> Self {
        Self {
            name: name.into(),
            min,
            max,
            start: None,
            step: None,
            scale: Scale::Linear,
            integer: false,
            choices: Vec::new(),
            conditions: Vec::new(),
            table: None,
        }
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

    /// Makes it count only while `parent`, a choice or an integer, has one of these `values`.
    /// Otherwise it is played at its start, and nothing is learnt about it.
    ///
    /// ```
    /// use weightsmith::{Parameter, Space};
    ///
    /// Space::new([
    ///     Parameter::choice("schedule", ["linear", "power"]),
    ///     Parameter::new("power", 0.5, 6.0).when("schedule", ["power"]),
    /// ])?;
    /// # Ok::<(), weightsmith::Error>(())
    /// ```
    pub fn when<V: ToString>(
        mut self,
        parent: impl Into<String>,
        values: impl IntoIterator<Item = V>,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string().into()).collect();
        self.conditions.push(Condition { parent: parent.into(), values });
        self
    }

    /// A table of `count` such parameters, named `name[0]` and so on. Files hold it as one array.
    pub fn table(self, count: usize) -> impl Iterator<Item = Self> {
        let table = TableShape { name: self.name.clone(), count, columns: None };
        (0..count).map(move |index| self.clone().in_table(&table, index))
    }

    /// The same, frozen at this `value`. A choice keeps its list, which conditions may name.
    pub(crate) fn held_at(&self, value: f64) -> Self {
        if self.choices.is_empty() {
            let integer = self.integer && value.fract() == 0.0;
            Self { integer, table: self.table.clone(), ..Self::frozen(&self.name, value) }
        } else {
            Self { min: value, max: value, start: Some(value), ..self.clone() }
        }
    }

    pub(crate) fn in_table(self, table: &TableShape, index: usize) -> Self {
        Self { name: weights::cell_name(&table.name, index), table: Some(table.clone()), ..self }
    }

    /// The name that a program knows it by: its own, or its table's.
    pub(crate) fn variable_name(&self) -> &str {
        self.table.as_ref().map_or(&self.name, |table| &table.name)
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

    /// The number that a formula takes this `value` for. A switch is 0 or 1.
    pub(super) fn number(&self, value: f64) -> Option<f64> {
        match self.choices.get(value as usize) {
            Some(choice) => choice.as_f64().or(choice.as_bool().map(f64::from)),
            None => Some(value),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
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
    pub(crate) fn value_at(&self, gene: f64) -> f64 {
        let value = self.unrounded(gene);
        // Adding 0 turns a rounded -0 into 0.
        if self.integer { value.round() + 0.0 } else { value }
    }

    pub(super) fn unrounded(&self, gene: f64) -> f64 {
        let (low, high) = self.span();
        self.scale.unwarp(low + gene.clamp(0.0, 1.0) * (high - low)).clamp(self.min, self.max)
    }

    pub(in crate::tune) fn gene_of(&self, value: f64) -> f64 {
        let (low, high) = self.span();
        // Bounds that are neighbouring floats can warp to one number.
        (self.scale.warp(value.clamp(self.min, self.max)) - low)
            / (high - low).max(f64::MIN_POSITIVE)
    }

    pub(crate) fn start_value(&self) -> f64 {
        match self.start {
            Some(start) if self.integer => start.round(),
            Some(start) => start,
            None => self.value_at(0.5),
        }
    }

    /// What an optimizer needs to know of this parameter.
    pub(super) fn gene(&self) -> Gene {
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

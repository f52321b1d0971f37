//! Parameters, and their mapping to the genes that optimizers move.

mod conditions;
mod parameter;
mod requirements;
mod variable;

use std::collections::HashSet;

pub(crate) use self::conditions::Condition;
use self::conditions::Conditions;
pub(crate) use self::parameter::{Gene, TableShape};
pub use self::parameter::{Parameter, Scale};
pub(crate) use self::variable::Variable;
use crate::error::{At, Result, refuse};
use crate::formula::Requirement;
use crate::json::Object;
use crate::limits;
use crate::weights::Weights;

/// The parameters of an objective, in order.
///
/// ```
/// use weightsmith::{Parameter, Space};
///
/// let depth = Parameter::new("depth", 1.0, 8.0).integer();
/// let space = Space::new([depth.clone(), Parameter::choice("style", ["rush", "turtle"])])?;
/// assert!(space.names().eq(["depth", "style"]));
/// assert!(Space::new([depth.clone(), depth]).is_err());
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    parameters: Vec<Parameter>,
    conditions: Conditions,
    requirements: Vec<Requirement>,
    /// What those parameters weigh that are no feature of a game's own. Its weights carry them.
    pub(crate) formulas: Object,
}

impl Space {
    /// Checks each parameter's bounds and conditions, and that no name is used twice.
    pub fn new(parameters: impl IntoIterator<Item = Parameter>) -> Result<Self> {
        let parameters = parameters.into_iter().take(limits::PARAMETERS + 1);
        let mut parameters: Vec<Parameter> = parameters.collect();
        limits::within("the number of parameters", parameters.len(), 0..=limits::PARAMETERS)?;
        let mut seen = HashSet::new();
        for parameter in &parameters {
            parameter.check().at(&parameter.name)?;
            if !seen.insert(&parameter.name) {
                refuse!("`{}` is given twice", parameter.name);
            }
        }
        let conditions = Conditions::resolve(&mut parameters)?;
        let space =
            Self { parameters, conditions, requirements: Vec::new(), formulas: Object::new() };
        space.check_tables().map(|()| space)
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
        for table in self.variables().filter(Variable::is_table) {
            weights.declare_table(table.name);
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
        self.checked(given.map(|(parameter, given)| given.unwrap_or(absent(parameter))).collect())
    }

    /// One value for each parameter. One that `weights` leaves out has its start.
    pub(crate) fn values_or_starts(&self, weights: &Weights) -> Result<Vec<f64>> {
        let given = self.given_in(weights)?.into_iter().zip(self.start_values());
        self.checked(given.map(|(given, start)| given.unwrap_or(start)).collect())
    }

    /// `values` as a program is sent them, unless they break a requirement.
    pub(crate) fn checked(&self, mut values: Vec<f64>) -> Result<Vec<f64>> {
        self.conditions.reset_unused(&self.parameters, &mut values);
        self.check_requirements(&values, "these weights break").map(|()| values)
    }

    /// Whether each parameter is unused, given all their `values`.
    pub(crate) fn unused(&self, values: &[f64]) -> Vec<bool> {
        self.conditions.unused(values)
    }

    /// Each parameter's value, if `weights` has one. Choices go by what they are, not their index.
    pub(crate) fn given_in(&self, weights: &Weights) -> Result<Vec<Option<f64>>> {
        self.check_lengths(weights)?;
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

    /// Whether both give a program the same values. Earlier releases did not store whether a frozen
    /// parameter is an integer.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let as_stored = |space: &Self| {
            let mut space = space.clone();
            for parameter in &mut space.parameters {
                parameter.integer &= parameter.is_free();
            }
            space
        };
        as_stored(self) == as_stored(other)
    }

    /// Whether scaling all genes about one half scales all values about zero.
    pub(crate) fn is_centred(&self) -> bool {
        let is_centred = |p: &Parameter| p.min == -p.max && p.scale == Scale::Linear && !p.integer;
        self.requirements.is_empty() && self.parameters.iter().all(is_centred)
    }

    /// One gene for each free parameter.
    pub(crate) fn genes(&self) -> Vec<Gene> {
        self.parameters.iter().filter(|p| p.is_free()).map(Parameter::gene).collect()
    }

    /// A `spread` of genes about `genome`, in each parameter's own unit.
    pub(crate) fn spread(&self, genome: &[f64], spread: &[f64]) -> Vec<f64> {
        let mut genes = genome.iter().zip(spread);
        let value_of =
            |parameter: &Parameter| match parameter.is_free().then(|| genes.next()).flatten() {
                Some((gene, spread)) if parameter.choices.is_empty() => {
                    (parameter.unrounded(gene + spread) - parameter.unrounded(gene - spread)) / 2.0
                }
                _ => 0.0,
            };
        self.parameters.iter().map(value_of).collect()
    }

    /// The genes of the free parameters, from every parameter's value.
    pub(super) fn encode(&self, values: &[f64]) -> Vec<f64> {
        let free = self.parameters.iter().zip(values).filter(|(parameter, _)| parameter.is_free());
        free.map(|(parameter, &value)| parameter.gene_of(value)).collect()
    }

    /// Every parameter's value, from the genes of the free ones. They meet every requirement.
    pub(crate) fn decode(&self, genome: &[f64]) -> Vec<f64> {
        self.values_at(self.repaired(genome).as_deref().unwrap_or(genome))
    }

    /// The same, whether they do or not.
    fn values_at(&self, genome: &[f64]) -> Vec<f64> {
        let mut genes = genome.iter();
        let value = |parameter: &Parameter| {
            if parameter.is_free() {
                let gene = *genes.next().expect("a gene for each free parameter");
                // A start on a requirement's edge must not be rounded off it.
                let is_start = !self.requirements.is_empty()
                    && gene == parameter.gene_of(parameter.start_value());
                if is_start { parameter.start_value() } else { parameter.value_at(gene) }
            } else {
                parameter.min
            }
        };
        let mut values: Vec<f64> = self.parameters.iter().map(value).collect();
        self.conditions.reset_unused(&self.parameters, &mut values);
        values
    }

    /// The genome within the bounds that has the same values, with each integer in its cell's middle.
    pub(super) fn rounded(&self, genome: &[f64]) -> Vec<f64> {
        let rounded = |((_, parameter), &gene): ((usize, &Parameter), &f64)| {
            if parameter.integer {
                parameter.gene_of(parameter.value_at(gene))
            } else {
                gene.clamp(0.0, 1.0)
            }
        };
        self.free().zip(genome).map(rounded).collect()
    }

    /// Whether two sets of values agree in every choice and integer.
    pub(super) fn has_same_integers(&self, a: &[f64], b: &[f64]) -> bool {
        self.free().all(|(index, parameter)| !parameter.integer || a[index] == b[index])
    }

    /// Each gene's parameter, after its index.
    fn free(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_free())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frozen_parameters_have_no_gene() {
        let space =
            Space::new([Parameter::frozen("a", 7.0), Parameter::new("b", 0.0, 2.0)]).unwrap();
        assert_eq!((space.genes().len(), space.decode(&[1.0])), (1, vec![7.0, 2.0]));
    }
}

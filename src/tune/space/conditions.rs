//! Parameters that count only under some values of others.

use serde_json::Value;

use super::{Parameter, Space};
use crate::error::{At, Result, refuse};
use crate::names;

/// The values of a parent under which a parameter counts, as a file has them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub(crate) parent: String,
    pub(crate) values: Vec<Value>,
}

/// The same by the parent's index and its numbers.
type Resolved = (usize, Vec<f64>);

/// Each parameter that has conditions, by its index. Parents come before their children.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Conditions(Vec<(usize, Vec<Resolved>)>);

impl Conditions {
    /// Checks the conditions of `parameters`, and spells each as its parent does.
    pub(super) fn resolve(parameters: &mut [Parameter]) -> Result<Self> {
        let names: Vec<&str> = parameters.iter().map(|parameter| &*parameter.name).collect();
        let mut children = Vec::new();
        for (index, child) in parameters.iter().enumerate() {
            let resolve = |condition| resolved(condition, parameters, &names);
            let conditions = child.conditions.iter().map(resolve).collect::<Result<Vec<_>>>();
            let mut conditions = conditions.at("when").at(child.variable_name())?;
            conditions.sort_by_key(|&(parent, _)| parent);
            if conditions.windows(2).any(|pair| pair[0].0 == pair[1].0) {
                refuse!("{}: when: a parent is given twice", child.variable_name());
            }
            if !conditions.is_empty() {
                children.push((index, conditions));
            }
        }
        for (child, conditions) in &children {
            let spelt = |(parent, values): &Resolved| Condition {
                parent: parameters[*parent].name.clone(),
                values: values.iter().map(|&value| parameters[*parent].written(value)).collect(),
            };
            parameters[*child].conditions = conditions.iter().map(spelt).collect();
        }
        Self::parents_first(children, parameters)
    }

    fn parents_first(
        mut waiting: Vec<(usize, Vec<Resolved>)>,
        parameters: &[Parameter],
    ) -> Result<Self> {
        let mut is_placed: Vec<bool> = parameters.iter().map(|p| p.conditions.is_empty()).collect();
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let before = ordered.len();
            ordered.extend(waiting.extract_if(.., |(child, conditions)| {
                is_placed[*child] = conditions.iter().all(|&(parent, _)| is_placed[parent]);
                is_placed[*child]
            }));
            if ordered.len() == before {
                let stuck: Vec<&str> =
                    waiting.iter().map(|(at, _)| &*parameters[*at].name).collect();
                let stuck = names::excerpt(&stuck.join("`, `"));
                refuse!("`when` goes round in a cycle among `{stuck}`");
            }
        }
        Ok(Self(ordered))
    }

    pub(super) fn unused(&self, values: &[f64]) -> Vec<bool> {
        let mut unused = vec![false; values.len()];
        for (child, conditions) in &self.0 {
            let fails = |(parent, allowed): &Resolved| {
                unused[*parent] || !allowed.contains(&values[*parent])
            };
            unused[*child] = conditions.iter().any(fails);
        }
        unused
    }

    pub(super) fn reset_unused(&self, parameters: &[Parameter], values: &mut [f64]) {
        if self.0.is_empty() {
            return;
        }
        let unused = self.unused(values);
        for &(child, _) in self.0.iter().filter(|(child, _)| unused[*child]) {
            values[child] = parameters[child].start_value();
        }
    }
}

fn resolved(condition: &Condition, parameters: &[Parameter], names: &[&str]) -> Result<Resolved> {
    let index = names::position("parameter", &condition.parent, names)?;
    let (parent, name) = (&parameters[index], names[index]);
    if parent.is_free() && !parent.integer {
        refuse!("`{name}` must be a choice or an integer to be a parent");
    }
    if condition.values.is_empty() {
        refuse!("no value of `{name}` is listed, so it would never count");
    }
    let number = |value: &Value| {
        if !parent.choices.is_empty() {
            return parent.index_of(value).at(name);
        }
        let number = crate::weights::number(name, value)?;
        if parent.is_free() && !(parent.allows(number) && number.fract() == 0.0) {
            refuse!(
                "`{name}` is a whole number from {} to {}, and never {number}",
                parent.min,
                parent.max
            );
        }
        Ok(number)
    };
    let mut values = condition.values.iter().map(number).collect::<Result<Vec<f64>>>()?;
    values.sort_by(f64::total_cmp);
    values.dedup();
    Ok((index, values))
}

impl Space {
    pub(in crate::tune) fn has_conditions(&self) -> bool {
        !self.conditions.0.is_empty()
    }

    /// The number of parameters that have a condition.
    pub(in crate::tune) fn count_children(&self) -> usize {
        self.conditions.0.len()
    }

    /// The genes, in groups that always count together.
    pub(in crate::tune) fn blocks(&self) -> Vec<Vec<usize>> {
        let mut blocks: Vec<(&[Condition], Vec<usize>)> = Vec::new();
        for (gene, (_, parameter)) in self.free().enumerate() {
            match blocks.iter_mut().find(|(conditions, _)| *conditions == parameter.conditions) {
                Some((_, genes)) => genes.push(gene),
                None => blocks.push((&parameter.conditions, vec![gene])),
            }
        }
        blocks.into_iter().map(|(_, genes)| genes).collect()
    }

    /// The genes that others' conditions depend on.
    pub(in crate::tune) fn parent_genes(&self) -> Vec<usize> {
        let mut is_parent = vec![false; self.parameters.len()];
        let conditions = self.conditions.0.iter().flat_map(|(_, conditions)| conditions);
        conditions.for_each(|&(parent, _)| is_parent[parent] = true);
        let genes = self.free().enumerate();
        genes.filter(|(_, (index, _))| is_parent[*index]).map(|(gene, _)| gene).collect()
    }

    /// The genes that do not count under these `values`.
    pub(in crate::tune) fn unused_genes(&self, values: &[f64]) -> Vec<usize> {
        if !self.has_conditions() {
            return Vec::new();
        }
        let unused = self.unused(values);
        let genes = self.free().enumerate();
        genes.filter(|(_, (index, _))| unused[*index]).map(|(gene, _)| gene).collect()
    }

    /// The names of the parameters and tables that do not count under these `values`.
    pub(crate) fn unused_names(&self, values: &[f64]) -> Vec<&str> {
        let unused = self.unused(values);
        self.variables().filter(|variable| unused[variable.first]).map(|v| v.name).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn integer(name: &str) -> Parameter {
        Parameter::new(name, 0.0, 3.0).integer().start(1.0)
    }

    #[test]
    fn a_parameter_is_unused_if_any_parent_is_wrong_or_unused_itself() {
        let space = Space::new([
            integer("leaf").when("middle", [1, 2]).when("other", [3]),
            integer("middle").when("Root", ["ON"]),
            Parameter::choice("root", ["off", "on"]),
            integer("other"),
        ]);
        let sent = |values: [f64; 4]| space.as_ref().unwrap().checked(values.into()).unwrap();
        assert_eq!(sent([0.0, 2.0, 1.0, 3.0]), [0.0, 2.0, 1.0, 3.0]);
        assert_eq!(sent([0.0, 2.0, 1.0, 2.0]), [1.0, 2.0, 1.0, 2.0]);
        assert_eq!(sent([0.0, 2.0, 0.0, 3.0]), [1.0, 1.0, 0.0, 3.0]);
    }

    #[test]
    fn what_can_never_hold_is_refused() {
        for (parent, child, words) in [
            (integer("a").when("b", [1]), integer("b").when("a", [1]), "a cycle among `a`, `b`"),
            (integer("a"), integer("b").when("b", [1]), "a cycle among `b`"),
            (integer("a"), integer("b").when("a", [4]), "never 4"),
            (integer("a"), integer("b").when("a", [0; 0]), "never count"),
            (Parameter::new("a", 0.0, 1.0), integer("b").when("a", [1]), "a choice or an integer"),
        ] {
            let error = Space::new([parent, child]).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}

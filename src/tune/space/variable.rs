//! Parameters as a program knows them, where a table's cells are one array.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde_json::Value;

use super::{Parameter, Space};
use crate::error::{Result, refuse};
use crate::names::{counted, fold};
use crate::weights::{self, Weights};

/// One parameter, or all the cells of a table.
#[derive(Clone, Copy)]
pub(crate) struct Variable<'a> {
    pub(crate) name: &'a str,
    /// The index of the first of its parameters.
    pub(crate) first: usize,
    pub(crate) parameters: &'a [Parameter],
}

impl Variable<'_> {
    pub(crate) fn is_table(&self) -> bool {
        self.parameters[0].table.is_some()
    }

    /// The cells in a row of its picture, if the config says.
    pub(crate) fn columns(&self) -> Option<usize> {
        self.parameters[0].table.as_ref()?.columns
    }

    /// Its parameters' indices in the space.
    pub(crate) fn range(&self) -> Range<usize> {
        self.first..self.first + self.parameters.len()
    }

    /// Its value as a program or a file is given it, from the `values` of the whole space.
    pub(crate) fn written(&self, values: &[f64]) -> Value {
        self.written_by(values, Parameter::written)
    }

    pub(crate) fn written_by(
        &self,
        values: &[f64],
        write: impl Fn(&Parameter, f64) -> Value,
    ) -> Value {
        if !self.is_table() {
            return write(&self.parameters[0], values[self.first]);
        }
        let cells = self.parameters.iter().zip(&values[self.range()]);
        cells.map(|(cell, &value)| write(cell, value)).collect()
    }

    fn check_table(&self) -> Result<()> {
        let (name, first) = (self.name, &self.parameters[0]);
        if !first.choices.is_empty() {
            refuse!("{name}: a table holds numbers, so it takes no `choices`");
        }
        // A config gives all cells their keys at once, but for a start or a frozen value.
        let keys = |cell: &Parameter| {
            let bounds = cell.is_free().then_some([cell.min, cell.max]);
            (bounds, cell.start.is_some(), cell.step, cell.scale, cell.integer)
        };
        let is_in_place = |(index, cell): (usize, &Parameter)| {
            cell.name == weights::cell_name(name, index)
                && keys(cell) == keys(first)
                && cell.conditions == first.conditions
        };
        let is_whole =
            first.table.as_ref().is_some_and(|table| table.count == self.parameters.len());
        if !is_whole || !self.parameters.iter().enumerate().all(is_in_place) {
            refuse!(
                "the cells of `{name}` must all be there in order, and differ only in their starts"
            );
        }
        Ok(())
    }
}

impl Space {
    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable<'_>> {
        let groups = self.parameters.chunk_by(|a, b| a.table.is_some() && a.table == b.table);
        groups.scan(0, |next, parameters| {
            let first = std::mem::replace(next, *next + parameters.len());
            Some(Variable { name: parameters[0].variable_name(), first, parameters })
        })
    }

    pub(super) fn check_tables(&self) -> Result<()> {
        let mut seen = HashSet::new();
        if let Some(twin) = self.variables().find(|variable| !seen.insert(variable.name)) {
            refuse!("`{}` is given twice", twin.name);
        }
        self.variables().filter(Variable::is_table).try_for_each(|table| table.check_table())
    }

    /// Refuses `weights` that give a table, but not the whole of it.
    pub(super) fn check_lengths(&self, weights: &Weights) -> Result<()> {
        let mut lengths: HashMap<String, usize> = HashMap::new();
        for (name, _) in weights.iter() {
            *lengths.entry(fold(weights::table_name(name).unwrap_or(name))).or_default() += 1;
        }
        for table in self.variables().filter(Variable::is_table) {
            let (name, count) = (table.name, table.parameters.len());
            if let Some(&given) = lengths.get(&fold(name)).filter(|&&given| given != count) {
                refuse!("`{name}` is a table of {count}, but has {}", counted(given, "value"));
            }
        }
        Ok(())
    }
}

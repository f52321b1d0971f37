//! The runs of a study: every combination of the values that were given as lists.

use super::{Config, Draft, Overrides};
use crate::error::Result;
use crate::limits;

/// With more `--set`s than this that might be lists, the rest are taken for lists untried.
const MOST_TRIED: usize = 8;

/// Some overrides, with the words that tell them from the others of their study.
#[derive(Clone)]
pub(crate) struct Variation {
    pub(crate) overrides: Overrides,
    pub(crate) words: Vec<String>,
}

pub(crate) struct Variations(pub(crate) Vec<Variation>);

/// The `values` in order, without repeats.
pub(crate) fn each_once<T: PartialEq>(values: &[T]) -> impl Iterator<Item = &T> {
    let is_first = |&(at, value): &(usize, &T)| !values[..at].contains(value);
    values.iter().enumerate().filter(is_first).map(|(_, value)| value)
}

impl Variations {
    pub(crate) fn of(overrides: Overrides) -> Self {
        Self(vec![Variation { overrides, words: Vec::new() }])
    }

    /// Gives each run each of the `values` of `key` in turn, by `set`. It may pass over a run.
    pub(crate) fn vary<T: Clone + PartialEq + ToString>(
        &mut self,
        key: &str,
        values: &[T],
        applies: impl Fn(&Overrides) -> bool,
        set: impl Fn(&mut Overrides, T),
    ) -> Result<()> {
        limits::within("the number of runs", values.len(), 0..=limits::RUNS)?;
        let values: Vec<&T> = each_once(values).collect();
        let mut varied = Vec::new();
        for run in std::mem::take(&mut self.0) {
            if values.is_empty() || !applies(&run.overrides) {
                varied.push(run);
                continue;
            }
            for &value in &values {
                let mut run = run.clone();
                set(&mut run.overrides, value.clone());
                if values.len() > 1 {
                    run.words.push(format!("{key}-{}", value.to_string()));
                }
                varied.push(run);
            }
            limits::within("the number of runs", varied.len(), 0..=limits::RUNS)?;
        }
        self.0 = varied;
        Ok(())
    }

    /// Varies each of the `changes` that is a list. Commas make a list only where the config would
    /// refuse them as one value, so that a name or a pattern may hold them.
    pub(crate) fn vary_changes(&mut self, changes: &[String], draft: &Draft) -> Result<()> {
        let mut lists: Vec<Vec<&str>> = changes.iter().map(|change| values_in(change)).collect();
        let doubtful = (0..lists.len()).filter(|&at| lists[at].len() > 1).take(MOST_TRIED);
        let doubtful: Vec<usize> = doubtful.collect();
        let whole_ones = |mask: &usize| -> Vec<usize> {
            (0..doubtful.len())
                .filter(|bit| mask >> bit & 1 == 1)
                .map(|bit| doubtful[bit])
                .collect()
        };
        let is_accepted = |whole: &Vec<usize>| {
            let change = |at: usize| {
                if whole.contains(&at) || lists[at].len() == 1 {
                    changes[at].clone()
                } else {
                    format!("{}={}", key_of(&changes[at]), lists[at][0])
                }
            };
            self.accepts((0..changes.len()).map(change), draft)
        };
        let mut masks: Vec<usize> = (1..1 << doubtful.len()).collect();
        masks.sort_by_key(|mask| mask.count_zeros());
        for at in masks.iter().map(whole_ones).find(is_accepted).unwrap_or_default() {
            lists[at].truncate(1);
        }

        for (change, values) in changes.iter().zip(lists) {
            let (key, is_list) = (key_of(change), values.len() > 1);
            self.vary(
                key,
                &values,
                |_| true,
                |overrides, value| {
                    overrides.set.push(if is_list {
                        format!("{key}={value}")
                    } else {
                        change.clone()
                    });
                },
            )?;
        }
        Ok(())
    }

    fn accepts(&self, mut changes: impl Iterator<Item = String>, draft: &Draft) -> bool {
        let (overrides, mut draft) =
            (Overrides { trial: None, ..self.0[0].overrides.clone() }, draft.clone());
        overrides.inline.apply(&mut draft).is_ok()
            && changes.all(|change| draft.apply(&change).is_ok())
            && Config::resolve(draft, &overrides).is_ok()
    }
}

fn key_of(change: &str) -> &str {
    change.split('=').next().unwrap_or(change).trim()
}

/// The value of `KEY=VALUE`, cut at each comma that is outside brackets and quotes.
fn values_in(change: &str) -> Vec<&str> {
    let value = change.split_once('=').map_or("", |(_, value)| value);
    let (mut depth, mut quote) = (0, None);
    let is_cut = |mark: char| {
        match (quote, mark) {
            (Some(open), _) if open == mark => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(mark),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, _) => return mark == ',' && depth == 0,
        }
        false
    };
    value.split(is_cut).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_make_a_list_only_where_one_value_would_be_refused() {
        let changes =
            ["name=a,b", "selection=rank, roulette", "points=[1,2,3,4],[1,3,5,8]", "rubble=2"];
        let mut study = Variations::of(Overrides::default());
        study
            .vary_changes(&changes.map(String::from), &Draft::built_in("tetris-classic").unwrap())
            .unwrap();
        assert_eq!(study.0.len(), 4);
        assert_eq!(
            study.0[3].overrides.set,
            ["name=a,b", "selection=roulette", "points=[1,3,5,8]", "rubble=2"]
        );
        assert_eq!(study.0[0].words, ["selection-rank", "points-[1,2,3,4]"]);
    }
}

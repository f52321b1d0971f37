//! The tables and sentences that sum runs up, for a report and for the page.

use std::collections::{HashMap, HashSet};

use super::groups::mismatch;
use super::influence::{INFLUENCE_HEADING, influence_cells};
use super::{Group, RunView, tables};
use crate::report::{Cell, Table};
use crate::tune::Parameter;

pub(super) const EFFECTS_NOTE: &str = "The changes are fitted to the run's own games, and their intervals allow for the many that were tried. `weightsmith eval --sweep` measures one afresh.";
pub(super) const STUDY_NOTE: &str = "Figures are means over seeds, with 95% intervals.";

pub(super) fn overview(runs: &[RunView]) -> Table {
    let header =
        ["run", "status", "optimizer", "generations", "episodes", "seconds", "held-out score"];
    let mut table = Table::new(header);
    for run in runs {
        let latest = run.log.iter().rev().find_map(|record| record.held_out);
        table.push([
            run.name.as_str().into(),
            run.status.to_string().into(),
            run.config.settings.method.to_string().into(),
            Cell::fixed(run.generations as f64, 0),
            Cell::fixed(run.episodes as f64, 0),
            Cell::fixed(run.seconds, 1),
            match (&run.verdict, latest) {
                (Some(verdict), _) => verdict.held_out.into(),
                (None, Some(latest)) => format!("{latest} so far").into(),
                (None, None) => "".into(),
            },
        ]);
    }
    table
}

/// The names of the parameters that are `wanted`, each once, in the order met.
pub(super) fn names_of(runs: &[RunView], wanted: fn(&Parameter) -> bool) -> Vec<&str> {
    let mut seen = HashSet::new();
    let parameters = runs.iter().flat_map(|run| run.config.space().parameters());
    let names = parameters.filter(|parameter| wanted(parameter)).map(|p| p.name.as_str());
    names.filter(|name| seen.insert(*name)).collect()
}

/// Those that are no cells of a table.
pub(super) fn parameter_names(runs: &[RunView]) -> Vec<&str> {
    names_of(runs, |parameter| parameter.table.is_none())
}

pub(super) fn weights(runs: &[RunView]) -> Table {
    weights_beside(runs, Vec::new())
}

/// The same, and for a single run that has measured it, each weight's influence.
pub(super) fn weights_in_full(runs: &[RunView]) -> Table {
    match runs {
        [RunView { config, verdict: Some(verdict), .. }] => {
            weights_beside(runs, influence_cells(config.space(), verdict))
        }
        _ => weights(runs),
    }
}

fn weights_beside(runs: &[RunView], influence: Vec<(&str, Cell)>) -> Table {
    let header = ["weight"].into_iter().chain(runs.iter().map(|run| run.name.as_str()));
    let mut table = Table::new(header.chain((!influence.is_empty()).then_some(INFLUENCE_HEADING)));
    let mut columns: Vec<HashMap<&str, Cell>> = Vec::new();
    for run in runs {
        let cells = run.values().map(|values| tables::cells(run.config.space(), &values));
        columns.push(cells.into_iter().flatten().collect());
    }
    columns.push(influence.into_iter().collect());
    for name in parameter_names(runs) {
        let cells = columns.iter_mut().map(|column| Cell::from(column.remove(name)));
        table.push([name.into()].into_iter().chain(cells));
    }
    table
}

/// Each change of regime, with its reason.
fn turns(run: &RunView) -> impl Iterator<Item = String> {
    run.log.iter().filter_map(|record| {
        Some(format!("At generation {}, {}.", record.generation, record.regime?.explanation()))
    })
}

pub(super) fn verdicts(runs: &[RunView]) -> impl Iterator<Item = String> {
    let of_runs = runs.iter().flat_map(move |run| {
        let problem =
            run.problem.iter().map(|problem| format!("The run is stopped, since {problem}"));
        let lines = turns(run).chain(run.verdict_lines()).chain(problem);
        lines.map(move |line| if runs.len() == 1 { line } else { format!("{}: {line}", run.name) })
    });
    of_runs.chain(caution(runs))
}

/// A warning, if some of the runs cannot be compared with the first.
pub(super) fn caution(runs: &[RunView]) -> Option<String> {
    let (other, mismatch) = runs.iter().find_map(|run| Some((run, mismatch(&runs[0], run)?)))?;
    Some(format!(
        "{} and {} {mismatch}, so their scores cannot be compared.",
        runs[0].name, other.name
    ))
}

/// The groups of `runs`, if any has several seeds.
pub(super) fn study(runs: &[RunView]) -> Option<Vec<Group<'_>>> {
    Some(Group::all(runs)).filter(|groups| groups.iter().any(|group| group.runs.len() > 1))
}

pub(super) fn group_scores(groups: &[Group<'_>]) -> Table {
    let mut table = Table::new(["group", "finished runs", "held-out score", "minus the start"]);
    for group in groups {
        let (score, gain) = (group.score(), group.gain());
        table.push([
            group.name.as_str().into(),
            group.finished().count().into(),
            score.into(),
            gain.into(),
        ]);
    }
    table
}

pub(super) fn group_weights(runs: &[RunView], groups: &[Group<'_>]) -> Table {
    let columns = groups.iter().flat_map(|group| [group.name.as_str(), "mattered in"]);
    let mut table = Table::new(["weight"].into_iter().chain(columns));
    for name in parameter_names(runs) {
        let cells = groups.iter().flat_map(|group| {
            let share = format!("{} of {}", group.mattered_in(name), group.runs.len());
            [group.usual_value(name), share.into()]
        });
        table.push([name.into()].into_iter().chain(cells));
    }
    table
}

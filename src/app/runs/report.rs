//! Runs as text, CSV, SVG and HTML.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::charts::{
    fitness_charts, mean_chart, progress_charts, score_bars, task_charts, weight_chart,
};
use super::groups::{mismatch, varied_keys};
use super::influence::{INFLUENCE_HEADING, influence_cells};
use super::tables::{self, mean_pictures, pictures, table_figures, weights_text};
use super::{Group, RunView, comparisons};
use crate::names::{self, escaped};
use crate::report::{Cell, Chart, Figure, Figures, Page, Table};
use crate::tune::{Parameter, Record};
use crate::weights;

/// The most parameters that get a chart each.
const CHARTED_PARAMETERS: usize = 24;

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
fn names_of(runs: &[RunView], wanted: fn(&Parameter) -> bool) -> Vec<&str> {
    let mut seen = HashSet::new();
    let parameters = runs.iter().flat_map(|run| run.config.space().parameters());
    let names = parameters.filter(|parameter| wanted(parameter)).map(|p| p.name.as_str());
    names.filter(|name| seen.insert(*name)).collect()
}

/// Those that are no cells of a table.
fn parameter_names(runs: &[RunView]) -> Vec<&str> {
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

fn verdicts(runs: &[RunView]) -> impl Iterator<Item = String> {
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

fn with_effects(runs: &[RunView]) -> impl Iterator<Item = &RunView> {
    runs.iter().filter(|run| !run.effects.is_empty())
}

/// Those that the terminal shows.
pub(crate) fn all_tables(runs: &[RunView]) -> Vec<Table> {
    match study(runs) {
        Some(groups) => vec![overview(runs), group_weights(runs, &groups), group_scores(&groups)],
        None => {
            let effects = with_effects(runs).map(RunView::effects_table);
            [overview(runs), weights_in_full(runs)].into_iter().chain(effects).collect()
        }
    }
}

pub(crate) fn terminal(runs: &[RunView], colour: bool) -> String {
    let mut parts = vec![overview(runs).to_string()];
    if let Some(groups) = study(runs) {
        parts.extend(fitness_charts(&groups).iter().map(|(_, chart)| chart.terminal(colour)));
        parts.push(mean_chart(&groups).terminal(colour));
        parts.extend(weights_text(group_weights(runs, &groups), mean_pictures(&groups), colour));
        parts.extend([
            group_scores(&groups).to_string(),
            escaped(&[vec![STUDY_NOTE.into()], comparisons(&groups)].concat().join("\n")).into(),
        ]);
        return parts.join("\n\n");
    }
    parts.push(progress_charts(runs)[0].1.terminal(colour));
    parts.extend(task_charts(runs).iter().map(|(_, chart)| chart.terminal(colour)));
    parts.extend(weights_text(weights_in_full(runs), pictures(runs), colour));
    for run in with_effects(runs) {
        parts.push(format!("What mattered in {}\n{}", escaped(&run.name), run.effects_table()));
    }
    parts.extend(with_effects(runs).next().map(|_| EFFECTS_NOTE.into()));
    parts.push(escaped(&verdicts(runs).collect::<Vec<_>>().join("\n")).into());
    parts.join("\n\n").trim_end().into()
}

/// A row for each generation of each run.
pub(crate) fn csv(runs: &[RunView]) -> String {
    let names = names_of(runs, |_| true);
    let fixed =
        ["run", "generation", "best", "mean", "episodes", "work", "stage", "held_out", "elo"];
    let header =
        fixed.map(String::from).into_iter().chain(names.iter().map(|n| format!("weight_{n}")));
    let varied = varied_keys(runs);
    // A key such as `episodes` is also a figure of the log.
    let column = |(key, _): &(String, _)| {
        if fixed.contains(&key.as_str()) { format!("config.{key}") } else { key.clone() }
    };
    let header =
        header.chain(["optimizer", "seed"].map(String::from)).chain(varied.iter().map(column));
    let mut table = Table::new(header);
    let numbered = runs.iter().enumerate();
    for (index, run, record) in
        numbered.flat_map(|(index, run)| run.log.iter().map(move |record| (index, run, record)))
    {
        let Record { generation, best, mean, episodes, work, stage, .. } = *record;
        let counted = [generation as f64, best, mean, episodes as f64, work as f64, stage as f64];
        let measured = [record.held_out.map(|score| score.mean), record.elo];
        let weights = names
            .iter()
            .map(|&name| weights::cell_or_value(&record.weights, name).unwrap_or(&Value::Null));
        let numbers = counted.map(Some).into_iter().chain(measured);
        let cells = numbers.map(|number| number.map_or("".into(), Cell::from));
        let cells =
            [run.name.as_str().into()].into_iter().chain(cells).chain(weights.map(Cell::from));
        let settings = &run.config.settings;
        let cells =
            cells.chain([settings.method.to_string().into(), settings.seed.to_string().into()]);
        table.push(cells.chain(varied.iter().map(|(_, values)| Cell::from(&values[index]))));
    }
    table.csv()
}

fn weight_charts(runs: &[RunView]) -> impl Iterator<Item = (&str, Chart)> {
    let names = parameter_names(runs).into_iter().take(CHARTED_PARAMETERS);
    names.map(|name| (name, weight_chart(runs, name)))
}

/// Each picture of the report, with a name for its file.
pub(crate) fn figures(runs: &[RunView]) -> Figures {
    let mut figures = Figures::new();
    if let Some(groups) = study(runs) {
        figures.push(("mean".into(), Box::new(mean_chart(&groups))));
        for (name, chart) in fitness_charts(&groups) {
            figures.push((name, Box::new(chart)));
        }
        figures.push(("scores".into(), Box::new(score_bars(&groups))));
        figures.extend(table_figures(mean_pictures(&groups)));
        return figures;
    }
    for (name, chart) in progress_charts(runs) {
        figures.push((name, Box::new(chart)));
    }
    for (number, run) in (1..).zip(with_effects(runs)) {
        let name = if number == 1 { "effects".into() } else { format!("effects-{number}") };
        figures.push((name, Box::new(run.effects_bars(CHARTED_PARAMETERS))));
    }
    for (number, (name, chart)) in (1..).zip(weight_charts(runs)) {
        figures.push((format!("weight-{number}-{}", names::for_file(name)), Box::new(chart)));
    }
    figures.extend(table_figures(pictures(runs)));
    figures
}

pub(crate) fn describe(page: &mut Page, runs: &[RunView]) {
    if let Some(groups) = study(runs) {
        page.paragraph(STUDY_NOTE).table(&group_scores(&groups));
        for line in comparisons(&groups) {
            page.paragraph(&line);
        }
        page.figure(&mean_chart(&groups)).figure(&score_bars(&groups));
        for (_, chart) in fitness_charts(&groups) {
            page.figure(&chart);
        }
        page.heading("Weights").table(&group_weights(runs, &groups));
        for picture in mean_pictures(&groups) {
            page.figure(&picture.figure());
        }
        page.heading("Every run").table(&overview(runs));
        for group in &groups {
            describe_making(page, group.runs[0]);
        }
        return;
    }
    page.table(&overview(runs));
    for line in verdicts(runs) {
        page.paragraph(&line);
    }
    page.heading("Progress");
    for (_, chart) in progress_charts(runs) {
        page.figure(&chart);
    }
    for run in with_effects(runs) {
        page.heading(&format!("What mattered in {}", run.name)).paragraph(EFFECTS_NOTE);
        page.table(&run.effects_table()).figure(&run.effects_bars(CHARTED_PARAMETERS));
    }
    page.heading("Weights").table(&weights_in_full(runs));
    for picture in pictures(runs) {
        page.figure(&picture.figure());
    }
    page.paragraph("Each line is the estimate, and its band is the population's spread.");
    for (_, chart) in weight_charts(runs) {
        page.figure(&chart);
    }
    for run in runs {
        describe_making(page, run);
    }
}

fn describe_making(page: &mut Page, run: &RunView) {
    page.heading(&format!("How {} was made", run.name)).command(&run.config.made_by);
    page.command(&run.config.to_toml().unwrap_or_default());
}

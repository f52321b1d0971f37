//! Runs as charts.

use serde_json::Value;

use super::{Group, RunView};
use crate::json::Object;
use crate::report::{Bars, Chart, Series};
use crate::tune::Record;

fn curve(run: &RunView, of: impl Fn(&Record<Object>) -> Option<f64>) -> Vec<(f64, f64)> {
    run.log.iter().filter_map(|record| Some((record.generation as f64, of(record)?))).collect()
}

/// How the runs went, the most telling chart first. Each has a name for its file.
pub(super) fn progress_charts(runs: &[RunView]) -> [(&'static str, Chart); 2] {
    let has = |is_it: fn(&Record<Object>) -> bool| runs.iter().flat_map(|run| &run.log).any(is_it);
    let fitness = ("fitness", fitness_chart(runs));
    // In self-play fitness stays near a half, and with instances it shows only their sizes.
    if has(|record| record.elo.is_some()) {
        let elo = looks_chart(runs, "Elo against the start", "Elo", |record| record.elo);
        [("elo", elo), fitness]
    } else if has(|record| record.relative_gain.is_some()) {
        let percent = |record: &Record<Object>| Some(100.0 * record.relative_gain?.mean);
        let relative = looks_chart(
            runs,
            "The estimate on held-out instances",
            "% above the start's score",
            percent,
        );
        [("relative", relative), ("held-out", held_out_chart(runs))]
    } else {
        [fitness, ("held-out", held_out_chart(runs))]
    }
}

fn fitness_chart(runs: &[RunView]) -> Chart {
    let has_tasks = runs.iter().any(|run| !run.config.training.whole.tasks.is_empty());
    let unit = if has_tasks { "weighted sum of the tasks' scores" } else { "score" };
    let mut chart = Chart::new("Fitness by generation", "generation", unit);
    for run in runs {
        let named =
            |what: &str| if runs.len() == 1 { what.into() } else { format!("{} {what}", run.name) };
        chart = chart.with(Series::line(&named("best"), curve(run, |record| Some(record.best))));
        chart = chart.with(Series::line(&named("mean"), curve(run, |record| Some(record.mean))));
    }
    with_turns(chart, runs)
}

/// Marks where a single run changed what it goes by.
fn with_turns(mut chart: Chart, runs: &[RunView]) -> Chart {
    let [run] = runs else { return chart };
    for (record, regime) in run.log.iter().filter_map(|record| Some((record, record.regime?))) {
        chart = chart.milestone(record.generation as f64, &regime.label());
    }
    chart
}

/// Some figure of the looks at each run's estimate, by generation.
fn looks_chart(
    runs: &[RunView],
    title: &str,
    unit: &str,
    figure: impl Fn(&Record<Object>) -> Option<f64>,
) -> Chart {
    let line = |run: &RunView| {
        Series::line(if runs.len() == 1 { "measured" } else { &run.name }, curve(run, &figure))
            .sparse()
    };
    with_turns(runs.iter().map(line).fold(Chart::new(title, "generation", unit), Chart::with), runs)
}

/// One for each task, if all the runs have the same tasks.
pub(super) fn task_charts(runs: &[RunView]) -> Vec<(String, Chart)> {
    let tasks = |run: &RunView| run.config.task_labels();
    let is_measured = runs.iter().flat_map(|run| &run.log).any(|record| !record.tasks.is_empty());
    if !is_measured || runs.iter().any(|run| tasks(run) != tasks(&runs[0])) {
        return Vec::new();
    }
    let chart = |(index, (name, unit)): (usize, (String, &str))| {
        let title = format!("The estimate on held-out games of {name}");
        let score = |record: &Record<Object>| Some(record.tasks.get(index)?.mean);
        (format!("task-{}", index + 1), looks_chart(runs, &title, unit, score))
    };
    tasks(&runs[0]).into_iter().enumerate().map(chart).collect()
}

/// The estimate against the work spent, which is fair to runs whose generations differ in size.
fn held_out_chart(runs: &[RunView]) -> Chart {
    let game = runs[0].config.spec().game();
    let is_same = |run: &RunView| {
        run.config.spec().kind().table_name() == runs[0].config.spec().kind().table_name()
    };
    let unit = game.filter(|_| runs.iter().all(is_same)).map(|game| game.work_unit);
    let point = |record: &Record<Object>| {
        let spent = if unit.is_some() { record.work } else { record.episodes };
        Some((spent as f64, record.held_out?.mean))
    };
    let curves: Vec<Vec<_>> =
        runs.iter().map(|run| run.log.iter().filter_map(point).collect()).collect();
    let scores = || curves.iter().flatten().map(|&(_, score)| score);
    let (least, most) = (scores().fold(f64::INFINITY, f64::min), scores().fold(0.0, f64::max));
    let is_wide = least > 0.0 && most > 30.0 * least;
    let score = runs[0].config.score_unit();
    let score =
        if runs.iter().all(|run| run.config.score_unit() == score) { score } else { "score" };
    let chart = Chart::new("The estimate on held-out games", unit.unwrap_or("episodes"), score);
    let lines = runs
        .iter()
        .zip(&curves)
        .map(|(run, curve)| Series::line(&run.name, curve.iter().copied()).sparse());
    lines.fold(chart.log_x(is_wide).log_y(is_wide), Chart::with)
}

/// Each group's mean over its seeds, with the mean's interval as a band.
pub(super) fn mean_chart(groups: &[Group<'_>]) -> Chart {
    let is_self_play = groups.iter().all(|group| group.runs[0].config.objective().has_opponent());
    let unit = if is_self_play { "Elo against the start" } else { "held-out score" };
    let chart = Chart::new("The estimate, averaged over seeds", "episodes", unit);
    let line = |group: &Group<'_>| {
        Series::of_estimates(&group.name, group.mean_curve(is_self_play)).sparse()
    };
    groups.iter().map(line).fold(chart, Chart::with)
}

/// Each group's best and mean fitness over its seeds, unless that would show nothing.
pub(super) fn fitness_charts(groups: &[Group<'_>]) -> Vec<(String, Chart)> {
    let objectives = || groups.iter().map(|group| group.runs[0].config.objective());
    if objectives().any(|objective| objective.has_opponent() || objective.has_instances()) {
        return Vec::new();
    }
    let chart = |name: &str, title: &str, figure: fn(&Record<Object>) -> f64| {
        let line =
            |group: &Group<'_>| Series::of_estimates(&group.name, group.by_generation(figure));
        let chart = Chart::new(title, "generation", "fitness");
        (name.to_owned(), groups.iter().map(line).fold(chart, Chart::with))
    };
    vec![
        chart("best-fitness", "Best fitness, averaged over seeds", |record| record.best),
        chart("mean-fitness", "Mean fitness, averaged over seeds", |record| record.mean),
    ]
}

pub(super) fn score_bars(groups: &[Group<'_>]) -> Bars {
    let scored = groups.iter().filter_map(|group| Some((&group.name, group.score()?)));
    let bars = Bars::new("Held-out score, averaged over seeds");
    scored.fold(bars, |bars, (name, score)| bars.with(name, score.mean, score.ci95))
}

/// One weight's path in each run, with the population's spread as a band.
pub(super) fn weight_chart(runs: &[RunView], name: &str) -> Chart {
    let taken = runs.iter().flat_map(|run| &run.log).filter_map(|record| record.weights.get(name));
    let mut words: Vec<&Value> = Vec::new();
    for word in taken.filter(|value| !value.is_number()) {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words.sort_by_key(ToString::to_string);
    let height = |value: &Value| {
        value.as_f64().or_else(|| Some(words.iter().position(|&word| word == value)? as f64))
    };
    let key: Vec<String> = (0..).zip(&words).map(|(at, word)| format!("{at} is {word}")).collect();
    let unit = if key.is_empty() { "weight".into() } else { key.join(", ") };
    runs.iter().fold(Chart::new(name, "generation", &unit), |chart, run| {
        let path = curve(run, |record| height(record.weights.get(name)?));
        let spread = curve(run, |record| record.spread.get(name)?.as_f64());
        let band =
            path.iter().zip(spread).map(|(&(x, y), (_, spread))| (x, y - spread, y + spread));
        chart.with(Series::line(&run.name, path.iter().copied()).band(band))
    })
}

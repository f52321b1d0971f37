//! Runs as charts.

use serde_json::Value;

use super::{Group, RunView};
use crate::json::Object;
use crate::report::{Bars, Chart, Series};
use crate::tune::Record;

fn curve(run: &RunView, of: impl Fn(&Record<Object>) -> Option<f64>) -> Vec<(f64, f64)> {
    run.log.iter().filter_map(|record| Some((record.generation as f64, of(record)?))).collect()
}

/// Fitness by generation; in self-play, where that stays near a half, Elo too. Each has a
/// name for its file.
pub(super) fn progress_charts(runs: &[RunView]) -> Vec<(&'static str, Chart)> {
    let mut fitness = Chart::new("Fitness by generation", "generation", "score");
    let mut elo = Chart::new("Elo against the start", "generation", "Elo");
    for run in runs {
        let named =
            |what: &str| if runs.len() == 1 { what.into() } else { format!("{} {what}", run.name) };
        fitness = fitness.with(Series::line(&named("best"), curve(run, |r| Some(r.best))));
        fitness = fitness.with(Series::line(&named("mean"), curve(run, |r| Some(r.mean))));
        elo = elo.with(Series::line(&named("Elo"), curve(run, |r| r.elo)));
    }
    if let [run] = runs {
        for (record, regime) in run.log.iter().filter_map(|record| Some((record, record.regime?))) {
            fitness = fitness.milestone(record.generation as f64, &regime.label());
        }
    }
    let is_self_play = runs.iter().flat_map(|run| &run.log).any(|record| record.elo.is_some());
    match is_self_play {
        true => vec![("elo", elo), ("fitness", fitness)],
        false => vec![("fitness", fitness), ("held-out", held_out_chart(runs))],
    }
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
    let lines =
        runs.iter().zip(&curves).map(|(run, curve)| Series::line(&run.name, curve.iter().copied()));
    lines.fold(chart.log_x(is_wide).log_y(is_wide), Chart::with)
}

/// Each group's mean over its seeds, with the mean's interval as a band.
pub(super) fn mean_chart(groups: &[Group<'_>]) -> Chart {
    let is_self_play = groups.iter().all(|group| group.runs[0].config.objective().has_opponent());
    let unit = if is_self_play { "Elo against the start" } else { "held-out score" };
    let chart = Chart::new("The estimate, averaged over seeds", "episodes", unit);
    let line =
        |group: &Group<'_>| Series::of_estimates(&group.name, group.mean_curve(is_self_play));
    groups.iter().map(line).fold(chart, Chart::with)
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
        words.extend((!words.contains(&word)).then_some(word));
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

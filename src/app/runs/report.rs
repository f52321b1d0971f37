//! Runs as text, CSV and HTML.

use serde_json::Value;

use super::RunView;
use crate::json::Object;
use crate::report::{Cell, Chart, Figure, Page, Series, Table};
use crate::tune::{Goal, Record, Verdict};

/// The most parameters that get a chart each.
const CHARTED_PARAMETERS: usize = 24;

/// What a finished run showed, in plain words.
pub(crate) fn verdict_lines(verdict: &Verdict, goal: Goal) -> Vec<String> {
    let Verdict { held_out, games, capped, failed, .. } = *verdict;
    let unit = if verdict.elo.is_some() { "pairs of games" } else { "games" };
    let mut lines =
        vec![format!("Held-out score: {held_out} (95% interval, {games} unseen {unit})")];
    lines.push(match verdict.gain {
        Some(gain) => {
            format!("Tuned minus start: {}{gain}", if gain.mean > 0.0 { "+" } else { "" })
        }
        None => "The starting weights failed every held-out game.".into(),
    });
    lines.extend(verdict.elo.map(|elo| {
        let interval = verdict.elo_interval(goal);
        let ends = interval.map(|[low, high]| format!(" (95% interval {low:+.0} to {high:+.0})"));
        format!("Elo against the start: {elo:+.0}{}", ends.unwrap_or_default())
    }));
    if !verdict.shows_gain(goal) {
        lines.push(
            "This run shows no gain over its start. Try more episodes or wider ranges; the \
             parameters may also make no difference."
                .into(),
        );
    }
    if capped * 5 > games {
        lines.push(format!(
            "A cap on game length ended {capped} of the {games} {unit}, which hides the \
             differences between good weights. Raise the cap, or make the game harder."
        ));
    }
    if failed > 0 {
        lines.push(format!(
            "{failed} of the held-out {unit} failed, and are left out of the score."
        ));
    }
    lines
}

fn curve(run: &RunView, of: impl Fn(&Record<Object>) -> Option<f64>) -> Vec<(f64, f64)> {
    run.log.iter().filter_map(|record| Some((record.generation as f64, of(record)?))).collect()
}

/// Fitness by generation; in self-play, where that stays near a half, Elo too.
fn progress_charts(runs: &[RunView]) -> Vec<Chart> {
    let mut fitness = Chart::new("Fitness by generation", "generation", "score");
    let mut elo = Chart::new("Elo against the start", "generation", "Elo");
    for run in runs {
        let named =
            |what: &str| if runs.len() == 1 { what.into() } else { format!("{} {what}", run.name) };
        fitness = fitness.with(Series::line(&named("best"), curve(run, |r| Some(r.best))));
        fitness = fitness.with(Series::line(&named("mean"), curve(run, |r| Some(r.mean))));
        elo = elo.with(Series::line(&named("Elo"), curve(run, |r| r.elo)));
    }
    let is_self_play = runs.iter().flat_map(|run| &run.log).any(|record| record.elo.is_some());
    if is_self_play { vec![elo, fitness] } else { vec![fitness, held_out_chart(runs)] }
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
    let chart = Chart::new("The estimate on held-out games", unit.unwrap_or("episodes"), "score");
    let lines =
        runs.iter().zip(&curves).map(|(run, curve)| Series::line(&run.name, curve.iter().copied()));
    lines.fold(chart.log_x(is_wide).log_y(is_wide), Chart::with)
}

fn overview(runs: &[RunView]) -> Table {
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

/// Each name once, in the order met.
fn parameter_names(runs: &[RunView]) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    runs.iter()
        .flat_map(|run| run.config.space().names())
        .filter(|name| seen.insert(*name))
        .collect()
}

fn weights(runs: &[RunView]) -> Table {
    let mut table = Table::new(["weight"].into_iter().chain(runs.iter().map(|r| r.name.as_str())));
    let columns: Vec<Value> =
        runs.iter().map(|run| run.best.clone().unwrap_or_default().to_table()).collect();
    for name in parameter_names(runs) {
        let cells = columns.iter().map(|column| Cell::from(&column[name]));
        table.push([name.into()].into_iter().chain(cells));
    }
    table
}

fn verdicts(runs: &[RunView]) -> impl Iterator<Item = String> {
    runs.iter().flat_map(move |run| {
        let lines = run
            .verdict
            .iter()
            .flat_map(|verdict| verdict_lines(verdict, run.config.objective().goal()));
        lines.map(move |line| if runs.len() == 1 { line } else { format!("{}: {line}", run.name) })
    })
}

pub(crate) fn terminal(runs: &[RunView], colour: bool) -> String {
    let chart = progress_charts(runs)[0].terminal(colour);
    let verdicts: String = verdicts(runs).map(|line| format!("\n{line}")).collect();
    format!("{}\n\n{chart}\n\n{}\n{verdicts}", overview(runs), weights(runs))
}

/// A row for each generation of each run.
pub(crate) fn csv(runs: &[RunView]) -> String {
    let names = parameter_names(runs);
    let fixed =
        ["run", "generation", "best", "mean", "episodes", "work", "stage", "held_out", "elo"];
    let header =
        fixed.map(String::from).into_iter().chain(names.iter().map(|n| format!("weight_{n}")));
    let mut table = Table::new(header);
    for (run, record) in runs.iter().flat_map(|run| run.log.iter().map(move |record| (run, record)))
    {
        let Record { generation, best, mean, episodes, work, stage, .. } = *record;
        let counted = [generation as f64, best, mean, episodes as f64, work as f64, stage as f64];
        let measured = [record.held_out.map(|score| score.mean), record.elo];
        let weights = names.iter().map(|&name| record.weights.get(name).unwrap_or(&Value::Null));
        let numbers = counted.map(Some).into_iter().chain(measured);
        let cells = numbers.map(|number| number.map_or("".into(), Cell::from));
        table.push(
            [run.name.as_str().into()].into_iter().chain(cells).chain(weights.map(Cell::from)),
        );
    }
    table.csv()
}

/// One weight's path in each run, with the population's spread as a band.
fn weight_chart(runs: &[RunView], name: &str) -> Chart {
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

pub(crate) fn html(runs: &[RunView]) -> String {
    let mut page = Page::new("Tuning report");
    page.table(&overview(runs));
    for line in verdicts(runs) {
        page.paragraph(&line);
    }
    page.heading("Progress");
    for chart in progress_charts(runs) {
        page.figure(&chart);
    }
    page.heading("Weights").table(&weights(runs));
    page.paragraph("Each line is the estimate, and its band is the population's spread.");
    for name in parameter_names(runs).into_iter().take(CHARTED_PARAMETERS) {
        page.figure(&weight_chart(runs, name));
    }
    for run in runs {
        page.heading(&format!("How {} was made", run.name)).command(&run.config.made_by);
        page.command(&run.config.to_toml().unwrap_or_default());
    }
    page.html()
}

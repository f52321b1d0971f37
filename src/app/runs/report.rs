//! What a report on runs holds, and in which order.

use super::charts::{
    fitness_charts, mean_chart, progress_charts, score_bars, task_charts, weight_chart,
};
use super::summary::{self, EFFECTS_NOTE, STUDY_NOTE};
use super::tables::{self, add_pictures};
use super::{Group, RunView, comparisons};
use crate::names;
use crate::report::{Part, Report};

/// The most parameters that get a chart each.
const CHARTED_PARAMETERS: usize = 24;

/// The report on one or more runs. Those that differ only in their seed are averaged.
pub(crate) fn report(runs: &[RunView]) -> Report {
    let mut report = Report::default();
    match summary::study(runs) {
        Some(groups) => add_study(&mut report, runs, &groups),
        None => add_runs(&mut report, runs),
    }
    report
}

fn add_study(report: &mut Report, runs: &[RunView], groups: &[Group<'_>]) {
    report.add_verdict(Part::Table(summary::group_scores(groups)));
    report.add_verdict(Part::Sentences([vec![STUDY_NOTE.into()], comparisons(groups)].concat()));
    report.add_detail(Part::figure("scores", score_bars(groups)));

    report.add_detail(Part::heading("Every run"));
    report.add(Part::Table(summary::overview(runs)));

    report.add_detail(Part::heading("Progress"));
    for (name, chart) in fitness_charts(groups) {
        report.add(Part::figure(name, chart));
    }
    report.add(Part::figure("mean", mean_chart(groups)));

    report.add_detail(Part::heading("Weights"));
    report.add(Part::Table(summary::group_weights(runs, groups)));
    add_pictures(report, tables::mean_pictures(groups));

    for group in groups {
        add_making(report, group.runs[0]);
    }
}

fn add_runs(report: &mut Report, runs: &[RunView]) {
    report.add(Part::Table(summary::overview(runs)));
    report.add_verdict(Part::Sentences(summary::verdicts(runs).collect()));

    report.add_detail(Part::heading("Progress"));
    let [first, second] = progress_charts(runs).map(|(name, chart)| Part::figure(name, chart));
    report.add(first);
    report.add_detail(second);
    for (name, chart) in task_charts(runs) {
        report.add(Part::figure(name, chart));
    }

    report.add_detail(Part::heading("Weights"));
    report.add(Part::Table(summary::weights_in_full(runs)));
    add_pictures(report, tables::pictures(runs));
    add_effects(report, runs);
    add_weight_charts(report, runs);

    for run in runs {
        add_making(report, run);
    }
}

fn add_effects(report: &mut Report, runs: &[RunView]) {
    let measured: Vec<&RunView> = runs.iter().filter(|run| !run.effects.is_empty()).collect();
    for (number, run) in (1..).zip(&measured) {
        report.add(Part::heading(format!("What mattered in {}", run.name)));
        report.add(Part::Table(run.effects_table()));
        let name = if number == 1 { "effects".into() } else { format!("effects-{number}") };
        report.add_detail(Part::figure(name, run.effects_bars(CHARTED_PARAMETERS)));
    }
    if !measured.is_empty() {
        report.add(Part::sentence(EFFECTS_NOTE));
    }
}

fn add_weight_charts(report: &mut Report, runs: &[RunView]) {
    let names = summary::parameter_names(runs);
    if !names.is_empty() {
        report.add_detail(Part::heading("How the weights moved"));
        let key = "Each line is the estimate, and its band is the population's spread.";
        report.add_detail(Part::sentence(key));
    }
    for (number, name) in (1..=CHARTED_PARAMETERS).zip(names) {
        let file = format!("weight-{number}-{}", names::for_file(name));
        report.add_detail(Part::figure(file, weight_chart(runs, name)));
    }
}

fn add_making(report: &mut Report, run: &RunView) {
    report.add_detail(Part::heading(format!("How {} was made", run.name)));
    report.add_detail(Part::Command(run.config.made_by.clone()));
    report.add_detail(Part::Command(run.config.to_toml().unwrap_or_default()));
}

//! Runs for the page: the terminal's own tables and sentences, as data.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::folder::{self, BEST};
use super::history::CommandHistory;
use super::summary::{self, EFFECTS_NOTE, STUDY_NOTE};
use super::{Group, RunView, comparisons, tables};
use crate::error::Result;
use crate::report::Table;
use crate::tune::Verdict;

/// The first of the runs at `paths` in full, and all of them side by side. A repeat of the first
/// would go into the folder `runs`.
pub(crate) fn account(paths: &[PathBuf], runs: &Path) -> Result<Value> {
    let views: Vec<_> = paths.iter().map(|path| RunView::open(path)).collect::<Result<_>>()?;
    // Logs can be long, and only a study's mean curves need them.
    let charted = summary::study(&views).map(|_| RunView::open_for_charts(paths)).transpose()?;
    Ok(json!({
        "run": details(&views[0], runs)?,
        "measures": views.iter().map(measure).collect::<Value>(),
        "caution": summary::caution(&views),
        "overview": summary::overview(&views),
        "weights": summary::weights(&views),
        "tables": tables::pictures(&views),
        "study": charted.and_then(|runs| Some(study(&runs, &summary::study(&runs)?))),
    }))
}

fn details(run: &RunView, runs: &Path) -> Result<Value> {
    let again = folder::next_folders(runs, &run.config.name).next();
    let command = CommandHistory::parse(&run.config.made_by)
        .zip(again)
        .map(|(history, folder)| history.into_folder(&folder));
    Ok(json!({
        "command": command,
        "file": Path::new(&run.name).join(BEST).to_string_lossy(),
        "settings": run.config.to_toml()?,
        "influence": influence(run),
        "effects": run.effects_table(),
        "effects_note": EFFECTS_NOTE,
    }))
}

/// Each weight beside its say in the moves, if that was measured.
fn influence(run: &RunView) -> Option<Table> {
    let is_measured = run.verdict.as_ref().is_some_and(|verdict| !verdict.influences.is_empty());
    is_measured.then(|| summary::weights_in_full(std::slice::from_ref(run)))
}

/// What a run's held-out chart counts, and where it starts and ends.
fn measure(run: &RunView) -> Value {
    let (objective, verdict) = (run.config.objective(), run.verdict.as_ref());
    let elo = |verdict: &Verdict| {
        Some(json!({"mean": verdict.elo?, "ci95": verdict.elo_interval(objective.goal())}))
    };
    let task = |(index, (name, unit)): (usize, (String, &str))| {
        let score = verdict.and_then(|verdict| verdict.tasks.get(index)?.score);
        json!({"name": name, "unit": unit, "score": score})
    };
    json!({
        "unit": run.config.score_unit(),
        "is_self_play": objective.has_opponent(),
        "start": verdict.and_then(|verdict| Some(verdict.held_out.mean - verdict.gain?.mean)),
        "elo": verdict.and_then(elo),
        "relative_gain": verdict.and_then(|verdict| verdict.relative_gain),
        "tasks": run.config.task_labels().into_iter().enumerate().map(task).collect::<Value>(),
    })
}

fn study(runs: &[RunView], groups: &[Group<'_>]) -> Value {
    let is_in_elo = runs.iter().all(|run| run.config.objective().has_opponent());
    let curve = |group: &Group<'_>| {
        json!({
            "name": group.name,
            "points": group.mean_curve(is_in_elo),
            "best": group.by_generation(|record| record.best),
            "mean": group.by_generation(|record| record.mean),
        })
    };
    json!({
        "note": STUDY_NOTE,
        "scores": summary::group_scores(groups),
        "comparisons": comparisons(groups),
        "weights": summary::group_weights(runs, groups),
        "curves": groups.iter().map(curve).collect::<Value>(),
    })
}

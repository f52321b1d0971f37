//! `best.json`: a run's weights, with how they were made and how they scored.

use serde_json::json;

use crate::app::config::Config;
use crate::json::{self, Object};
use crate::tune::{Run, Verdict};
use crate::weights::Weights;

/// The weights of a run that has not finished.
pub(super) fn estimate(config: &Config, run: &Run<'_>) -> Weights {
    with_origin(config, &run.estimate(), [run.state.generation, run.state.episodes], false)
}

/// The weights of one that has, after this many `generations`.
pub(super) fn answer(config: &Config, generations: u64, verdict: &Verdict) -> Weights {
    let mut held_out = json::object(verdict.held_out);
    held_out.extend(json::object(
        json!({"games": verdict.games, "capped": verdict.capped, "failed": verdict.failed}),
    ));
    let best = with_origin(config, &verdict.weights, [generations, verdict.episodes], true);
    let mut best = best.with_note("held_out", held_out).with_note("gain", verdict.gain);
    let Verdict { relative_gain, instances, rivals, .. } = verdict;
    let rivals = Some(rivals).filter(|rivals| !rivals.is_empty());
    let rarer = json!({
        "relative_gain": relative_gain,
        "instances": instances,
        "rivals": rivals,
        "task_scores": Some(&verdict.tasks).filter(|tasks| !tasks.is_empty()),
        "rejected": verdict.rejected,
        "exact": verdict.is_exact.then_some(true),
        "skewed": verdict.is_skewed.then_some(true),
        "forfeits": Some(verdict.forfeits).filter(|forfeits| forfeits.forfeited > 0),
        "nodes_a_move": verdict.nodes_a_move,
    });
    for (key, note) in json::object(rarer).into_iter().filter(|(_, note)| !note.is_null()) {
        best = best.with_note(&key, note);
    }
    if let Some(elo) = verdict.elo {
        let interval = verdict.elo_interval(config.objective().goal());
        best = best.with_note("elo", elo).with_note("elo_ci95", interval);
    }
    best
}

fn with_origin(
    config: &Config,
    values: &[f64],
    [generations, episodes]: [u64; 2],
    is_finished: bool,
) -> Weights {
    let mut best = config.space().named(values);
    if let Some(game) = config.spec().game() {
        best = best.with_note("game", game.name).with_note("tuned_for", config.spec().settings());
        let tasks = config.training.whole.tasks.iter();
        let tasks: Vec<Object> = tasks.map(|task| task.environment.spec.settings()).collect();
        if !tasks.is_empty() {
            best = best.with_note("tasks", tasks);
        }
    }
    let unused = config.space().unused_names(values);
    if !unused.is_empty() {
        best = best.with_note("unused", unused);
    }
    let made_by = json!({
        "command": config.made_by,
        "version": env!("CARGO_PKG_VERSION"),
        "optimizer": config.settings.method,
        "seed": config.settings.seed,
        "generations": generations,
        "episodes": episodes,
        "finished": is_finished,
    });
    best.with_note("made_by", made_by)
}

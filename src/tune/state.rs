//! All that a run remembers between generations, and reading it as earlier versions saved it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::choices::Choices;
use super::feedback::Played;
use super::opponents::Champions;
use super::optimizer::AnyOptimizer;
use super::risk::Risk;
use super::sensitivity::Sensitivity;
use super::settings::episodes_per_gene;
use super::stage::Stage;
use super::{Episode, Forfeits, Objective, RunSettings};
use crate::error::{Result, refuse};
use crate::json::{self, Object};
use crate::stats::Estimate;

/// Its size does not grow with the number of generations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    version: u64,
    pub(crate) generation: u64,
    pub(crate) episodes: u64,
    pub(crate) work: u64,
    /// The latest look at held-out games.
    pub(crate) monitored: Option<Estimate>,
    pub(crate) clock: Clock,
    /// Work and episodes spent on those looks.
    pub(super) monitor_cost: u64,
    #[serde(default)]
    pub(super) looks: u64,
    /// With instances, the start's episodes on those of a look.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) start_in_look: Vec<Episode>,
    /// Work and episodes spent on learning whether ranks can be trusted.
    pub(super) inquiry_cost: u64,
    /// Generations in a row in which every candidate failed.
    pub(super) failed_generations: u32,
    pub(super) forfeits: Forfeits,
    pub(super) optimizer: AnyOptimizer,
    /// The genome that led the last generation.
    pub(super) leader: Vec<f64>,
    pub(super) champions: Champions,
    pub(super) choices: Choices,
    pub(crate) stage: Stage,
}

/// Seconds spent. Only a time budget lets them change a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) total: f64,
    pub(super) last_generation: f64,
    /// One held-out episode's share of the time, when as many are played at once as can be.
    pub(super) held_out_game: f64,
}

impl State {
    /// Raise it with any change to what is saved, and add a step to [`Self::migrate`].
    const VERSION: u64 = 3;

    pub(crate) fn new(settings: &RunSettings, objective: &dyn Objective) -> Self {
        let optimizer = AnyOptimizer::new(settings, objective);
        Self {
            version: Self::VERSION,
            generation: 0,
            episodes: 0,
            work: 0,
            monitored: None,
            clock: Clock::default(),
            choices: Choices::of_space(objective.space(), episodes_per_gene(objective) as usize),
            monitor_cost: 0,
            looks: 0,
            start_in_look: Vec::new(),
            inquiry_cost: 0,
            failed_generations: 0,
            forfeits: Forfeits::default(),
            leader: optimizer.get().centre(),
            optimizer,
            champions: Champions::default(),
            stage: Stage::default(),
        }
    }

    /// Brings a saved state up to this version. The first had no number.
    pub(crate) fn migrate(saved: &mut Object) -> Result<()> {
        let version = saved.get("version").and_then(Value::as_u64).unwrap_or(1);
        if version > Self::VERSION {
            refuse!("a later version of the optimizer saved it; update weightsmith");
        }
        if version < 2 {
            rename(saved, "barren", "failed_generations");
            rename(saved, "trail", "average");
            let cma =
                saved.get_mut("optimizer").and_then(|any| any.get_mut("cma")?.as_object_mut());
            cma.into_iter().for_each(|cma| rename(cma, "focus", "step_size"));
            saved.insert("inquiry_cost".into(), 0.into());
            saved.insert("risk".into(), json::value(Risk::default()));
            saved.insert("sensitivity".into(), json::value(Sensitivity::default()));
            // Its small integers stay with the optimizer, which has tuned them so far.
            saved.insert("choices".into(), json::value(Choices::default()));
        }
        if version < 3 {
            rename(saved, "stage", "index");
            rename(saved, "race", "heats");
            let mut stage = json::object(Stage::default());
            for (key, value) in &mut stage {
                *value = saved.shift_remove(key).unwrap_or(value.take());
            }
            stage
                .extend(saved.get("generation").map(|count| ("generations".into(), count.clone())));
            saved.insert("stage".into(), stage.into());
            saved.insert("forfeits".into(), json::value(Forfeits::default()));
        }
        saved.insert("version".into(), Self::VERSION.into());
        Ok(())
    }

    /// The best guess at the optimum so far, as a genome.
    pub(crate) fn estimate(&self) -> Vec<f64> {
        if let Some(best) = self.exact_best() {
            return best.genome.clone();
        }
        let optimizer = self.optimizer.get();
        let average = self.stage.average.settled(&optimizer.spread());
        self.choices.settled(optimizer.answer(average.unwrap_or_else(|| optimizer.centre())))
    }

    /// The best candidate so far, for as long as the games have shown no luck.
    pub(super) fn exact_best(&self) -> Option<&Played> {
        self.optimizer.get().exact()?.best()
    }

    /// The genome that the search now centres on.
    pub(super) fn centre(&self) -> Vec<f64> {
        self.choices.settled(self.optimizer.get().centre())
    }
}

fn rename(table: &mut Object, old: &str, new: &str) {
    let value = table.shift_remove(old);
    table.extend(value.map(|value| (new.to_owned(), value)));
}

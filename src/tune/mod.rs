//! Tuning: optimizers, racing and the run loop. Nothing here knows a game.

mod averaging;
mod choices;
mod feedback;
mod final_evaluation;
mod generation;
mod matrix;
mod objective;
mod opponents;
mod optimizer;
mod ranks;
mod record;
mod risk;
mod run;
mod sensitivity;
mod settings;
mod space;
mod stage;
mod state;
mod strategy;
mod weighing;

pub(crate) use final_evaluation::{Split, Verdict};
pub use objective::{Episode, Goal, Job, Objective};
pub(crate) use objective::{Evaluator, Playable, mean_score, paired_gain};
pub(crate) use opponents::Opponents;
pub use optimizer::Method;
pub(crate) use optimizer::{Crossover, GaSettings, Mutation, Selection};
pub(crate) use record::Record;
pub use run::StopReason;
pub(crate) use run::{Evaluators, Hooks, Run};
pub(crate) use sensitivity::Effect;
pub(crate) use settings::{RunBudget, RunSettings};
pub use space::{Parameter, Scale, Space};
pub(crate) use state::State;
pub(crate) use weighing::{Weighing, relative_gain};

//! Tuning: optimizers, racing and the run loop. Nothing here knows a game.

mod finale;
mod objective;
mod opponents;
mod optimizer;
mod race;
mod ranks;
mod record;
mod run;
mod settings;
mod space;
mod trail;

pub(crate) use finale::Verdict;
pub use objective::{Episode, Goal, Job, Objective};
pub(crate) use objective::{Evaluator, mean_score, paired_gain};
pub(crate) use opponents::Opponents;
pub use optimizer::Method;
pub(crate) use optimizer::{Crossover, GaSettings, Mutation, Selection};
pub(crate) use record::Record;
pub(crate) use run::{Run, Stage, State};
pub(crate) use settings::{Allowance, Settings};
pub use space::{Parameter, Scale, Space};

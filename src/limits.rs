//! The limits on input that all games share. `docs/limits.md` lists them with each game's own.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Result, refuse};

/// Bytes in a file that a user hands over.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Bytes in a plan or a set of problems, which we write ourselves.
pub(crate) const WRITTEN_BYTES: usize = 256 << 20;
/// Brackets open at once in JSON.
pub(crate) const NESTING: usize = 64;
/// Parameters in one config.
pub(crate) const PARAMETERS: usize = 10_000;
/// Weights in one file, and so in one fit.
pub(crate) const WEIGHTS: usize = 200_000;
/// Rows in a fit, and their values that are not 0.
pub(crate) const ROWS: u64 = 200_000_000;
pub(crate) const ROW_VALUES: u64 = 2_000_000_000;
/// Bytes in one row, and in the name of one of its features.
pub(crate) const ROW_BYTES: usize = 16 << 20;
pub(crate) const NAME_BYTES: usize = 200;
/// Games that a built-in game plays to make rows.
pub(crate) const LABELLED_GAMES: usize = 1_000_000;
/// The size of any number in a row.
pub(crate) const ROW_NUMBER: f64 = 1e15;
/// Values of one choice.
pub(crate) const CHOICES: usize = 256;
/// Candidates in a generation.
pub(crate) const POPULATION: usize = 100_000;
/// Numbers in a whole population.
pub(crate) const GENES: usize = 10_000_000;
/// Generations in a run.
pub(crate) const GENERATIONS: u64 = 1_000_000_000;
/// Runs in a study.
pub(crate) const RUNS: usize = 1000;
/// Input files of a program.
pub(crate) const INSTANCES: usize = 1_000_000;
/// Stages in a config, and opponents in its list.
pub(crate) const STAGES: usize = 100;
/// Tasks in a config, and games of one task in an episode.
pub(crate) const TASKS: usize = 20;
pub(crate) const TASK_GAMES: usize = 1000;
/// Episodes in one generation, evaluation or match.
pub(crate) const GAMES: usize = 10_000_000;
/// Bytes in one line from an outside program.
pub(crate) const REPLY_BYTES: usize = 1 << 20;
/// Threads, and so copies of an outside program.
pub(crate) const THREADS: usize = 1024;
/// Seconds in any time budget: ten years.
pub(crate) const SECONDS: f64 = 3.2e8;
/// Megabytes that a search may hold unless told otherwise.
pub(crate) const DEFAULT_SEARCH_MEGABYTES: usize = 1024;

/// Refuses a `value` outside `range`, NaN included.
pub(crate) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if !range.contains(&value) {
        refuse!("{name} is {value}, but must be from {} to {}", range.start(), range.end());
    }
    Ok(value)
}

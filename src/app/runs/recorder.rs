//! Writing a run's log, weights and checkpoint as it goes.

use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use super::best::{answer, estimate};
use super::checkpoint::Checkpoint;
use super::folder::{self, Folder};
use crate::app::config::Config;
use crate::error::Result;
use crate::files;
use crate::json::Object;
use crate::tune::{Parameter, Record, Run, Verdict};

/// Every generation is saved, unless they are so quick that saving would take more than one part
/// in this many of the time. A resume replays those few exactly.
const SAVING_SHARE: u32 = 12;

pub(super) struct Recorder {
    /// Without one, nothing is written.
    folder: Option<Folder>,
    pub(super) saved: Checkpoint,
    /// Log lines since the last save.
    unsaved_log: Vec<u8>,
    next_save: Instant,
}

impl Recorder {
    pub(super) fn new(folder: Option<Folder>, saved: Checkpoint) -> Self {
        Self { folder, saved, unsaved_log: Vec::new(), next_save: Instant::now() }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.folder.as_ref().map(|folder| folder.path.as_path())
    }

    pub(super) fn note_ending(&self, why: &str) {
        if let Some(folder) = &self.folder {
            folder.note_ending(why);
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        !self.unsaved_log.is_empty()
    }

    /// Logs a generation, and saves the run if that is due.
    pub(super) fn log(&mut self, config: &Config, run: &Run<'_>, record: Record) -> Result<()> {
        if self.folder.is_none() {
            return Ok(());
        }
        // Six digits are plenty for a chart, and halve the log.
        let short = |value: f64| format!("{value:.5e}").parse::<f64>().unwrap_or(value);
        let by_name = |values: Vec<f64>, write: &dyn Fn(&Parameter, f64) -> Value| -> Object {
            let variables = config.space().variables();
            variables.map(|each| (each.name.into(), each.written_by(&values, write))).collect()
        };
        let weight = |parameter: &Parameter, value| {
            if parameter.integer { parameter.written(value) } else { short(value).into() }
        };
        let record = record.map(
            |weights| by_name(weights, &weight),
            |spread| by_name(spread, &|_, value| short(value).into()),
        );
        serde_json::to_writer(&mut self.unsaved_log, &record).expect("a record is plain data");
        self.unsaved_log.push(b'\n');

        let now = Instant::now();
        if now >= self.next_save {
            self.save(config, run, None)?;
            self.next_save = now + SAVING_SHARE * now.elapsed();
        }
        Ok(())
    }

    /// The checkpoint goes last: until it is in place, the run stands where it stood.
    pub(super) fn save(
        &mut self,
        config: &Config,
        run: &Run<'_>,
        verdict: Option<&Verdict>,
    ) -> Result<()> {
        let mut checkpoint = Checkpoint::of(config, run.state.clone(), verdict.cloned());
        if let Some(folder) = &self.folder {
            checkpoint.log_bytes =
                super::log::append(&folder.path, self.saved.log_bytes, &self.unsaved_log)?;
            let best = verdict.map_or_else(
                || estimate(config, run),
                |verdict| answer(config, run.state.generation, verdict),
            );
            if self.saved.verdict.is_some() && checkpoint.verdict != self.saved.verdict {
                keep_answer(folder, self.saved.state.generation)?;
            }
            best.save(folder.path.join(folder::BEST))?;
            folder.write(folder::CHECKPOINT, checkpoint.to_text())?;
        }
        self.saved = checkpoint;
        self.unsaved_log.clear();
        Ok(())
    }
}

/// Copies the answer of a run that had finished at this `generation`, before more play replaces it.
fn keep_answer(folder: &Folder, generation: u64) -> Result<()> {
    let (best, name) =
        (folder.path.join(folder::BEST), format!("best-at-generation-{generation}.json"));
    // After a crash, the copy may be there and the answer already replaced.
    if !best.is_file() || folder.path.join(&name).exists() {
        return Ok(());
    }
    folder.write(&name, files::read_bytes(&best)?)
}

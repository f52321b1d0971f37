//! A program that plays one game alone, and prints its score.

use std::path::Path;

use super::Runner;
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::files::InputFiles;
use crate::programs::ProgramSettings;
use crate::programs::launcher::unrepeatable;
use crate::tune::{Episode, Goal, Job, Objective, Playable, Space, Split, Weighing};

pub(crate) struct Solo(Runner);

impl Solo {
    pub(crate) fn new(settings: &ProgramSettings, space: Space) -> Result<Self> {
        if settings.players != 1 || settings.for_run.rivals.is_some() {
            refuse!(
                "a game of several needs `player`, and a referee in `run` that takes {{player1}}"
            );
        }
        Runner::new(settings, space).map(Self)
    }

    fn play_start_twice(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        let played = self.play(&Job::new(&self.space().start_values(), &[seed, seed], cancel))?;
        let mut words = self.0.settings.run.iter().flatten();
        let for_shell = words.find(|word| ["<", ">", "|", "&&", "2>&1"].contains(&word.as_str())).map(|word| {
            format!("there is no shell, so `{word}` is one more argument; use `stdin`, or run `sh -c`")
        });
        Ok((2, for_shell.or_else(|| unrepeatable(&played[0], &played[1]))))
    }
}

impl Objective for Solo {
    fn space(&self) -> &Space {
        &self.0.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let Self(runner) = self;
        job.each_seed(|seed| {
            let scores = match runner.values(job.weights, seed)?.prepared(job.cancel)? {
                Ok(values) => runner.play(&values, job.cancel)?,
                Err(fault) => Err(fault),
            };
            match scores {
                Ok(scores) => {
                    Ok(runner.marked(runner.failure_score.judge(Episode::new(scores[0])), seed))
                }
                Err(fault) => runner.launcher.excuse(fault, job.cancel),
            }
        })
    }

    fn goal(&self) -> Goal {
        self.0.settings.goal
    }
}

impl Playable for Solo {
    fn check(&self) -> Result<()> {
        self.0.recipe().map(drop)
    }

    fn log_errors_to(&self, path: &Path) {
        self.0.launcher.log_errors_to(path);
    }

    fn rehearse(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        self.0.rehearsed(|| self.play_start_twice(seed, cancel))
    }

    fn episodes_per_build(&self, seed: u64, cancel: &Cancel) -> Result<Option<f64>> {
        self.0.games_per_build(seed, cancel, || Ok(self.rehearse(seed, cancel)?.0))
    }

    fn excused_fault(&self) -> Option<&Error> {
        self.0.launcher.excused_fault()
    }

    fn weighing(&self) -> Option<Weighing> {
        let keys = &self.0.settings.for_run;
        keys.combine.or(keys.instances.as_ref().map(|_| Weighing::Relative))
    }

    fn split(&self) -> Option<Split> {
        self.0.split()
    }

    fn input_files(&self) -> Result<InputFiles> {
        self.0.input_files()
    }

    fn has_instances(&self) -> bool {
        self.0.settings.for_run.instances.is_some()
    }

    fn inputs(&self, seed: u64) -> Vec<(&'static str, String)> {
        self.0.inputs(seed)
    }
}

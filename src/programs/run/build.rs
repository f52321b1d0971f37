//! Building a candidate, for a program whose parameters are constants in its source.

use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::builds::{Binary, Built};
use super::recipe::Slot;
use super::template::Template;
use super::{Runner, Values};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::process::{Streams, TempFolder, run_once};
use crate::programs::launcher::quote_end;
use crate::{files, names};

/// The least time that a build is given. `timeout` is meant for a game.
const PATIENCE: Duration = Duration::from_secs(600);

impl Values<'_> {
    /// The binary for these values, which `words` build unless they already have.
    pub(super) fn binary(&self, words: &[Template], cancel: &Cancel) -> Built {
        let recipe = self.recipe;
        // A variable that changes from game to game is meant for the game.
        let is_for_build = |value: &Template| {
            recipe
                .slots_in([value])
                .iter()
                .all(|slot| matches!(slot, Slot::Parameter(_) | Slot::Table(_)))
        };
        let env = recipe.env.iter().filter(|(_, value)| is_for_build(value));
        let env: Vec<(&str, String)> =
            env.map(|(name, value)| (&**name, self.fill(value))).collect();

        // The paths of the file and the binary are new each time, so they are left blank.
        let blank = Values { file: None, binary: None, ..*self };
        let file = recipe.file.iter().filter(|_| recipe.slots_in(words).contains(&Slot::File));
        let templates = words.iter().chain(file.map(|file| &file.template));
        let texts = templates.map(|template| template.fill_bytes(|at| blank.of(recipe.slots[at])));
        let variables = env.iter().map(|(name, value)| format!("{name}={value}").into_bytes());
        let key = (self.runner.launcher.folder.clone(), texts.chain(variables).collect());
        self.runner.builds.get(key, || self.build(words, &env, cancel))
    }

    fn build(&self, words: &[Template], env: &[(&str, String)], cancel: &Cancel) -> Built {
        let launcher = &self.runner.launcher;
        let folder = TempFolder::new()
            .map_err(|error| files::cannot_write(&std::env::temp_dir(), &error))?;
        let path = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let value = |index: usize| match self.recipe.slots[index] {
            Slot::Binary => path.to_string_lossy().into(),
            slot => self.of(slot),
        };
        let words: Vec<String> = words.iter().map(|word| word.fill(value)).collect();
        let mut command = launcher.command(&words);
        // What a compiler leaves when it is ended then goes with the folder.
        command.env("TMPDIR", folder.path()).envs(env.iter().cloned()).stdin(Stdio::null());

        let (started, patience) = (Instant::now(), launcher.timeout.max(PATIENCE));
        let ending = run_once(command, Streams::Merged, patience, &[cancel, &launcher.stop])
            .map_err(|error| launcher.cannot_start(&words, &error))?;
        cancel.check()?;
        let complaint = match (ending.status, path.metadata()) {
            (Some(status), Ok(file)) if status.success() => {
                let (bytes, took) = (file.len(), started.elapsed());
                return Ok(Ok(Arc::new(Binary { path, bytes, took, _folder: folder })));
            }
            (Some(status), _) if status.success() => "wrote nothing to {binary}".into(),
            (Some(status), _) => format!("ended with {status}"),
            (None, _) => format!("did not end in {} s", patience.as_secs()),
        };
        launcher.log(&ending.output);
        Ok(Err(Error::failure(format_args!(
            "the build {complaint}\n  command: {}\n  its last lines:{}",
            names::command_line(&words),
            quote_end(&ending.output)
        ))))
    }
}

impl Runner {
    /// How many games take as long as the start's build, if there is one and games may differ.
    /// `rehearse` plays some, and says how many.
    pub(super) fn games_per_build(
        &self,
        seed: u64,
        cancel: &Cancel,
        rehearse: impl FnOnce() -> Result<u64>,
    ) -> Result<Option<f64>> {
        if self.settings.for_run.build.is_none() {
            return Ok(None);
        }
        // A start that cannot be built leaves nothing to time, nor to compare the answer with.
        let start = self.space.start_values();
        let values = self.values(&start, seed)?.prepared(cancel)??;
        let Some(binary) = values.binary.filter(|_| values.recipe.varies) else { return Ok(None) };
        let started = Instant::now();
        let game = rehearse().map(|games| started.elapsed().as_secs_f64() / games as f64)?;
        Ok(Some(*self.builds.games_per_build.get_or_init(|| binary.took.as_secs_f64() / game)))
    }
}

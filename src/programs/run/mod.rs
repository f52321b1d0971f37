//! A program that is started anew for each game, with its parameters filled in.

mod build;
mod builds;
mod failing;
mod file_pattern;
mod instances;
mod recipe;
mod referee;
mod score;
mod solo;
mod template;
mod template_file;

use std::fs::File;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use self::builds::{Binary, Builds};
use self::instances::Instances;
pub(crate) use self::instances::Part;
use self::recipe::{Recipe, Slot};
pub(crate) use self::referee::Referee;
use self::score::{Complaint, Reading};
pub(super) use self::solo::Solo;
use self::template::Template;
use super::ProgramSettings;
use super::failure_score::FailureScore;
use super::launcher::{Launcher, quote_end};
use crate::cancel::Cancel;
use crate::error::{At, Error, Result};
use crate::files::{InputFiles, Role};
use crate::process::{Ending, Streams, TempFile, run_once};
use crate::tune::{Episode, Space, Split};
use crate::{files, json, names, seed, warnings};

struct Runner {
    settings: ProgramSettings,
    space: Space,
    launcher: Launcher,
    failure_score: FailureScore,
    /// Read at the first game, so that a run can be inspected without its program's files.
    recipe: OnceLock<Result<Recipe>>,
    /// Whether the pattern has matched on both streams, so that their order matters.
    merges_streams: AtomicBool,
    builds: Arc<Builds>,
    /// The episodes and the warning of the rehearsal, which timing a build may already have played.
    rehearsal: OnceLock<(u64, Option<String>)>,
}

/// What the placeholders stand for in one game.
struct Values<'a> {
    runner: &'a Runner,
    recipe: &'a Recipe,
    seed: u64,
    weights: &'a [f64],
    file: Option<TempFile>,
    binary: Option<Arc<Binary>>,
    seats: &'a [&'a str],
}

impl Values<'_> {
    fn of(&self, slot: Slot) -> String {
        match slot {
            Slot::Seed => seed::short(self.seed).to_string(),
            Slot::Instance => {
                self.recipe.instances.iter().map(|all| all.of_seed(self.seed).1).collect()
            }
            Slot::File => self.file.iter().map(|file| file.path().to_string_lossy()).collect(),
            Slot::Binary => {
                self.binary.iter().map(|binary| binary.path.to_string_lossy()).collect()
            }
            Slot::Table(at) => {
                let table = self.runner.space.variables().nth(at);
                table.iter().map(|table| json::argument(&table.written(self.weights))).collect()
            }
            Slot::Seat(seat) => self.seats[seat].into(),
            Slot::Parameter(at) => {
                json::argument(&self.runner.space.parameters()[at].written(self.weights[at]))
            }
        }
    }

    fn fill(&self, template: &Template) -> String {
        template.fill(|index| self.of(self.recipe.slots[index]))
    }

    /// The same with the template's copy written and the binary built. The inner error is the
    /// program's fault.
    fn prepared(mut self, cancel: &Cancel) -> Result<Result<Self>> {
        self.file = self.recipe.write_file(|slot| self.of(slot))?;
        let built =
            self.recipe.build.as_ref().map(|words| self.binary(words, cancel)).transpose()?;
        Ok(built.transpose().map(|binary| Self { binary, ..self }))
    }
}

impl Runner {
    fn new(settings: &ProgramSettings, space: Space) -> Result<Self> {
        let (settings, launcher) = (settings.clone(), settings.launcher()?);
        Ok(Self {
            failure_score: settings.failure_score(),
            settings,
            space,
            launcher,
            recipe: OnceLock::new(),
            merges_streams: false.into(),
            builds: Builds::shared(),
            rehearsal: OnceLock::new(),
        })
    }

    fn recipe(&self) -> Result<&Recipe> {
        let read = || Recipe::read(&self.settings, &self.space).at("objective");
        self.recipe.get_or_init(read).as_ref().map_err(Error::clone)
    }

    fn values<'a>(&'a self, weights: &'a [f64], seed: u64) -> Result<Values<'a>> {
        Ok(Values {
            runner: self,
            recipe: self.recipe()?,
            seed,
            weights,
            file: None,
            binary: None,
            seats: &[],
        })
    }

    /// What `play` makes of the rehearsal, the first time.
    fn rehearsed(
        &self,
        play: impl FnOnce() -> Result<(u64, Option<String>)>,
    ) -> Result<(u64, Option<String>)> {
        if self.rehearsal.get().is_none() {
            drop(self.rehearsal.set(play()?));
        }
        Ok(self.rehearsal.get().cloned().unwrap_or_default())
    }

    fn split(&self) -> Option<Split> {
        Some(self.recipe().ok()?.instances.as_ref()?.split)
    }

    fn input_files(&self) -> Result<InputFiles> {
        let (folder, mut files) = (&self.launcher.folder, InputFiles::default());
        if let Some(template) = &self.settings.for_run.template {
            files.add(folder, template, Role::Template)?;
        }
        for (path, role) in self.recipe()?.instances.iter().flat_map(Instances::roles) {
            files.add(folder, path, role)?;
        }
        Ok(files)
    }

    fn inputs(&self, seed: u64) -> Vec<(&'static str, String)> {
        let Ok(values) = self.values(&[], seed) else { return Vec::new() };
        let instance =
            values.recipe.instances.as_ref().map(|_| ("instance", values.of(Slot::Instance)));
        [("seed32", values.of(Slot::Seed))].into_iter().chain(instance).collect()
    }

    /// The games of one instance are alike, whatever their seeds, and so are one sample.
    fn marked(&self, episode: Episode, seed: u64) -> Episode {
        let instances = self.recipe().ok().and_then(|recipe| recipe.instances.as_ref());
        Episode { instance: instances.map(|all| all.of_seed(seed).0 as u32), ..episode }
    }

    /// Runs the program once, for a score for each seat. The inner error is the program's fault.
    fn play(&self, values: &Values<'_>, cancel: &Cancel) -> Result<Result<Vec<f64>>> {
        let Recipe { words, env, stdin, score, .. } = values.recipe;
        let words: Vec<String> = words.iter().map(|word| values.fill(word)).collect();
        let env: Vec<_> = env.iter().map(|(name, value)| (name, values.fill(value))).collect();
        let stdin = stdin.as_ref().map(|path| values.fill(path));
        let mut command = self.launcher.command(&words);
        command.envs(env.iter().map(|(name, value)| (name, value))).stdin(Stdio::null());
        if let Some(path) = &stdin {
            let file = File::open(self.launcher.folder.join(path)).map_err(Error::input);
            command.stdin(
                file.at(format_args!("`stdin` names a file to read: {}", names::excerpt(path)))?,
            );
        }
        let is_merged = self.merges_streams.load(Ordering::Relaxed);
        let streams = if is_merged { Streams::Merged } else { Streams::Apart };
        let ending =
            run_once(command, streams, self.launcher.timeout, &[cancel, &self.launcher.stop])
                .map_err(|error| self.launcher.cannot_start(&words, &error))?;
        self.launcher.log(if is_merged { &ending.output } else { &ending.errors });
        if score
            .as_ref()
            .is_some_and(|pattern| pattern.is_in(&ending.errors) && pattern.is_in(&ending.output))
        {
            self.merges_streams.store(true, Ordering::Relaxed);
            return self.play(values, cancel);
        }
        Ok(self.scores(values.recipe, &ending).map_err(|complaint| {
            let variables = env.iter().map(|(name, value)| format!("{name}={} ", names::quoted(value)));
            let input = stdin.map(|path| format!(" < {}", names::quoted(&path)));
            let file = values.file.as_ref().and_then(|file| files::read_text(file.path()).ok());
            Error::failure(format_args!(
                "the program {complaint}\n  command: {}{}{}{}\n  standard output:{}\n  standard error:{}",
                variables.collect::<String>(),
                names::command_line(&words),
                input.unwrap_or_default(),
                file.map(|text| format!("\n  its file:{}", quote_end(&text))).unwrap_or_default(),
                quote_end(&ending.output),
                quote_end(&ending.errors)
            ))
        }))
    }

    fn scores(&self, recipe: &Recipe, ending: &Ending) -> Result<Vec<f64>, Complaint> {
        let Some(status) = ending.status else {
            let timeout = self.launcher.timeout.as_secs_f64();
            return Err(format!(
                "did not end in {timeout} s; raise `timeout` if a game takes longer"
            ));
        };
        let sound = self.settings.for_run.exit_statuses.as_deref().unwrap_or(&[0]);
        match status.code() {
            Some(code) if sound.contains(&code) => {}
            Some(code) => {
                return Err(format!(
                    "ended with {status}; if that is no fault, list {code} in `exit_statuses`"
                ));
            }
            None => return Err(format!("ended with {status}")),
        }
        let Reading { scores, doubt } = match (&recipe.score, recipe.seats) {
            (Some(pattern), seats) => {
                let text =
                    if pattern.is_in(&ending.errors) { &ending.errors } else { &ending.output };
                pattern.scores(text, seats.max(1))
            }
            (None, 0) => score::last_number(&ending.output),
            (None, seats) => score::of_seats(&ending.output, seats),
        }?;
        if let Some(doubt) = doubt {
            warnings::warn_once_about(doubt.topic, &format!("the program {}", doubt.text));
        }
        Ok(scores)
    }
}

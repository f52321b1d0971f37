//! A run from where it stands to its end, with its folder if it has one.

use std::path::Path;
use std::time::Instant;

use super::checkpoint::{Checkpoint, Invocation};
use super::folder::{self, Folder};
use super::recorder::Recorder;
use super::{best, history, influence, inputs, log};
use crate::app::backend::Backend;
use crate::app::config::{Config, Draft, Overrides};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::tune::{Hooks, Record, Run, RunBudget, StopReason, Verdict};
use crate::weights::Weights;

/// What a front end may show while a run goes on.
pub(crate) enum Event<'a> {
    Generation {
        record: &'a Record,
        progress: f64,
    },
    /// The generations are over, and the held-out games begin.
    Stopped(StopReason),
    Warning(&'a str),
}

/// Where a new run is kept.
pub(crate) enum Place<'a> {
    In(&'a Path),
    /// In a new folder there, named for the config.
    Under(&'a Path),
    Nowhere,
}

pub(crate) struct Session {
    pub(crate) config: Config,
    /// The generation after which it is interrupted.
    pub(crate) stop_after: Option<u64>,
    recorder: Recorder,
    /// About its folder.
    warnings: Vec<String>,
}

impl Session {
    pub(crate) fn start(config: Config, place: Place<'_>) -> Result<Self> {
        // A config that cannot be played or written must not leave a folder behind.
        config.check_files()?;
        if !matches!(place, Place::Nowhere) {
            config.to_toml()?;
        }
        let folder = match place {
            Place::In(path) => Some(Folder::create(path)?),
            Place::Under(parent) => Some(Folder::create(&folder::numbered(parent, &config.name)?)?),
            Place::Nowhere => None,
        };
        if let Some(folder) = &folder {
            inputs::record(folder, &config)?;
            folder.write(folder::CONFIG, config.to_toml_in(&folder.path)?)?;
        }
        let warnings = folder.iter().filter_map(|folder| folder.warning.clone()).collect();
        let recorder = Recorder::new(folder, Checkpoint::new(&config));
        Ok(Self { config, stop_after: None, recorder, warnings })
    }

    /// Takes up the run in `path`, with a new `budget` unless that is empty.
    pub(crate) fn resume(path: &Path, budget: RunBudget) -> Result<Self> {
        Self::resume_if(path, budget, &|_| Ok(()))
    }

    /// The same, unless `check` refuses the run's config. The run is then left as it was.
    pub(crate) fn resume_if(
        path: &Path,
        budget: RunBudget,
        check: &dyn Fn(&Config) -> Result<()>,
    ) -> Result<Self> {
        let folder = Folder::open(path)?;
        let draft = Draft::of_file(&path.join(folder::CONFIG))?;
        let former = Config::read(draft.clone())?;
        check(&former)?;
        let mut config = if budget.is_empty() {
            former.clone()
        } else {
            Config::resolve(draft, &Overrides { budget, ..Overrides::default() })?
        };
        let saved = Checkpoint::read(path, &config)?;
        let invocation = saved.as_ref().and_then(|saved| saved.invocation.clone());
        let invocation = invocation.unwrap_or_else(|| Invocation::of(&former));
        let mut saved = saved.unwrap_or_else(|| Checkpoint::new(&config));
        if let Some((was, now)) =
            saved.instances.zip(config.objective().split()).filter(|(was, now)| was != now)
        {
            let (was, now) = (was.total, now.total);
            refuse!(
                "the run was played on {was} instances, but there are now {now}; undo that, and start a new run --from this one"
            );
        }
        if let Some(changes) = inputs::changed_inputs(path, &config)? {
            refuse!(
                "the run's files have changed ({changes}); undo that, and start a new run --from this one"
            );
        }
        let done = saved.state.generation;
        if budget.generations.is_some_and(|total| total < done) {
            refuse!("the run already has {done} generations; --generations is the total to reach");
        }
        let played = saved.verdict.as_ref().map_or(saved.state.episodes, |v| v.episodes);
        if budget.episodes.is_some_and(|total| total < played) {
            refuse!("the run already has {played} episodes; --episodes is the total to reach");
        }
        if [former.settings.budget, invocation.budget] != [config.settings.budget; 2] {
            let stopped = saved.verdict.is_none().then_some(done);
            config.made_by = history::continued(invocation, &config, stopped);
            folder.write(folder::CONFIG, config.to_toml_in(path)?)?;
        }
        let (log_bytes, gap) = log::mend(path, saved.log_bytes, done)?;
        saved.log_bytes = log_bytes;
        let warnings = folder.warning.iter().cloned().chain(gap).collect();
        Ok(Self {
            config,
            stop_after: None,
            recorder: Recorder::new(Some(folder), saved),
            warnings,
        })
    }

    /// The run's folder, or an empty path if it has none.
    pub(crate) fn path(&self) -> &Path {
        self.recorder.path().unwrap_or(Path::new(""))
    }

    /// What `best.json` holds once the run has ended with `verdict`.
    pub(crate) fn answer(&self, verdict: &Verdict) -> Weights {
        best::answer(&self.config, self.recorder.saved.state.generation, verdict)
    }

    /// Runs to the end. After any error the folder can be resumed.
    pub(crate) fn run(
        &mut self,
        backend: &Backend<'_>,
        cancel: &Cancel,
        on: &mut dyn FnMut(Event<'_>),
    ) -> Result<Verdict> {
        self.recorder.note_ending("its tuner was killed, or its machine went down");
        let outcome = self.play(backend, cancel, on);
        let failure = outcome.as_ref().err().filter(|error| error.kind() != ErrorKind::Interrupted);
        self.recorder.note_ending(&failure.map(Error::to_string).unwrap_or_default());
        outcome
    }

    fn play(
        &mut self,
        backend: &Backend<'_>,
        cancel: &Cancel,
        on: &mut dyn FnMut(Event<'_>),
    ) -> Result<Verdict> {
        let Self { config, stop_after, recorder, warnings } = self;
        check_may_go_on(recorder.saved.state.generation, *stop_after)?;
        warnings.drain(..).for_each(|warning| on(Event::Warning(&warning)));
        if let Some(path) = recorder.path() {
            config.objectives().for_each(|each| each.log_errors_to(&path.join(folder::ERROR_LOG)));
        }
        let (evaluators, state) = (backend.evaluators(config), recorder.saved.state.clone());
        let mut run = Run::new(&config.settings, config.objective(), evaluators, cancel, state);
        if run.state.generation == 0 {
            let seed = config.settings.rehearsal_seed();
            let started = Instant::now();
            let (played, warning) = config.objective().rehearse(seed, cancel)?;
            let budget = config.settings.warning(config.objective());
            for warning in config.warnings.iter().cloned().chain(warning).chain(budget) {
                on(Event::Warning(&warning));
            }
            run.state.episodes = played;
            run.state.clock.total = started.elapsed().as_secs_f64();
        }

        let outcome = match (recorder.saved.verdict.clone(), run.stop_reason()) {
            (Some(verdict), Some(reason)) => {
                on(Event::Stopped(reason));
                Ok(verdict)
            }
            _ => run
                .execute(&mut Observers { config, stop_after: *stop_after, recorder, on })
                .and_then(|verdict| {
                    let influences = influence::measure(config, &verdict.weights, cancel)?;
                    Ok(Verdict { instances: config.objective().split(), influences, ..verdict })
                }),
        };
        if let Some(fault) = config.objectives().find_map(|each| each.excused_fault()) {
            on(Event::Warning(&format!("failed games ranked last; in the first, {fault}")));
        }
        match &outcome {
            Ok(verdict) => recorder.save(config, &run, Some(verdict))?,
            // The first error is the one to report. If this fails too, the last save stands.
            Err(_) if recorder.is_behind() => drop(recorder.save(config, &run, None)),
            Err(_) => {}
        }
        outcome
    }
}

fn check_may_go_on(generations: u64, stop_after: Option<u64>) -> Result<()> {
    if stop_after.is_some_and(|last| generations >= last) {
        Err(Error::interrupted())
    } else {
        Ok(())
    }
}

struct Observers<'a> {
    config: &'a Config,
    stop_after: Option<u64>,
    recorder: &'a mut Recorder,
    on: &'a mut dyn FnMut(Event<'_>),
}

impl Hooks for Observers<'_> {
    fn after_generation(&mut self, run: &Run<'_>, record: Record) -> Result<()> {
        (self.on)(Event::Generation { record: &record, progress: run.progress() });
        self.recorder.log(self.config, run, record)?;
        check_may_go_on(run.state.generation, self.stop_after)
    }

    fn after_training(&mut self, reason: StopReason) {
        (self.on)(Event::Stopped(reason));
    }
}

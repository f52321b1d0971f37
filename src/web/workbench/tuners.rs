//! The runs that the page started, each on a thread of its own.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crate::app::backend::Backend;
use crate::app::config::Config;
use crate::app::runs::{Event, Session};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::warnings;

/// Runs at once. They share the cores, so more would only slow each other.
const MOST_RUNNING: usize = 4;

#[derive(Default)]
pub(super) struct Tuners(Mutex<Register>);

#[derive(Default)]
struct Register {
    running: HashMap<String, Tuner>,
    /// Why a run last broke off, if no one asked it to.
    failures: HashMap<String, Error>,
}

struct Tuner {
    cancel: Cancel,
    thread: JoinHandle<Result<()>>,
}

impl Tuner {
    /// Stops the run, waits until it is saved, and gives any failure.
    fn end(self) -> Option<Error> {
        self.cancel.cancel();
        let ended = self.thread.join().unwrap_or_else(|_| Err(Error::failure("the tuner crashed")));
        ended.err().filter(|error| error.kind() != ErrorKind::Interrupted)
    }
}

impl Tuners {
    /// The register, without the runs that have ended.
    fn register(&self) -> MutexGuard<'_, Register> {
        let mut guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Register { running, failures } = &mut *guard;
        let ended = running.extract_if(|_, tuner| tuner.thread.is_finished());
        failures.extend(ended.filter_map(|(name, tuner)| Some((name, tuner.end()?))));
        guard
    }

    /// Runs the session that `open` gives, if there is room for one, and returns its name in the
    /// folder of `runs`.
    pub(super) fn start(
        &self,
        runs: &Path,
        open: impl FnOnce() -> Result<Session>,
    ) -> Result<String> {
        let mut register = self.register();
        if register.running.len() >= MOST_RUNNING {
            refuse!("{MOST_RUNNING} runs are already going; stop one first");
        }
        let mut session = open()?;
        check_is_built_in(&session.config)?;
        let steps = session.path().strip_prefix(runs).map_err(Error::failure)?.iter();
        let name = steps.map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
        let cancel = Cancel::new();
        let flag = cancel.clone();
        let mut on = |event: Event<'_>| {
            if let Event::Warning(warning) = event {
                warnings::warn(warning);
            }
        };
        let thread =
            thread::spawn(move || session.run(&Backend::Threads, &flag, &mut on).map(drop));
        register.failures.remove(&name);
        register.running.insert(name.clone(), Tuner { cancel, thread });
        Ok(name)
    }

    pub(super) fn is_running(&self, name: &str) -> bool {
        self.register().running.contains_key(name)
    }

    pub(super) fn failure(&self, name: &str) -> Option<String> {
        self.register().failures.get(name).map(Error::to_string)
    }

    pub(super) fn stop(&self, name: &str) -> Result<()> {
        let Some(tuner) = self.register().running.remove(name) else {
            refuse!("the page is not running it; stop a terminal's run there, with Ctrl-C");
        };
        tuner.end().map_or(Ok(()), Err)
    }

    pub(super) fn stop_all(&self) {
        let running = std::mem::take(&mut self.register().running);
        running.into_values().for_each(|tuner| drop(tuner.end()));
    }
}

/// Refuses a config that would start an outside program.
pub(super) fn check_is_built_in(config: &Config) -> Result<()> {
    if config.spec().game().is_none() {
        refuse!("the page starts no outside program; use `weightsmith tune --resume`");
    }
    Ok(())
}

//! One running engine, and the Universal Chess Interface to it.

use std::collections::HashMap;
use std::time::Duration;

use super::effort::{Effort, Shortfalls};
use super::options::EngineOption;
use super::settings::Limit;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::names::{self, excerpt};
use crate::process::{Child, NoReply, Stopwatch};
use crate::programs::launcher::{Launcher, quote_end};
use crate::warnings::{self, Notes};

/// The most options that are read.
const MOST_OPTIONS: usize = 2 * crate::limits::PARAMETERS;
/// Once an engine has kept to its limit this often, an overrun is a rare position and no fault.
const TRIAL_SEARCHES: u64 = 20;

pub(super) struct Engine<'a> {
    pub(super) command: &'a [String],
    launcher: &'a Launcher,
    cancel: &'a Cancel,
    pub(super) process: Process,
    /// The searches that have told their nodes, and the sum of those.
    searches: u64,
    nodes: u64,
}

/// What stays between games.
pub(super) struct Process {
    child: Child,
    pub(super) options: Vec<EngineOption>,
    /// The values that it has been sent.
    values: HashMap<String, String>,
    shortfalls: Shortfalls,
    /// The searches that it has begun.
    searches: u64,
}

/// An engine's answer to `go`.
pub(super) struct Thought {
    pub(super) best_move: String,
    pub(super) effort: Effort,
}

impl<'a> Engine<'a> {
    /// Takes up an `idle` process of `command`, or else starts one and reads its options.
    pub(super) fn new(
        command: &'a [String],
        idle: Option<Process>,
        launcher: &'a Launcher,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        if let Some(process) = idle {
            return Ok(Self { command, launcher, cancel, process, searches: 0, nodes: 0 });
        }
        let process = Process {
            child: launcher.start(command)?.reading_in_bulk(),
            options: Vec::new(),
            values: HashMap::new(),
            shortfalls: Shortfalls::default(),
            searches: 0,
        };
        let (mut engine, mut options) =
            (Self { command, launcher, cancel, process, searches: 0, nodes: 0 }, Vec::new());
        let mut notes = Notes::default();
        engine.exchange("uci\n", "uciok", launcher.timeout, |line| {
            if line.split_whitespace().next() == Some("option") {
                match EngineOption::parse(line).filter(|_| options.len() < MOST_OPTIONS) {
                    Some(option) => options.push(option),
                    None => notes.add(|| format!("skipped its line `{}`", excerpt(line.trim()))),
                }
            }
            Ok(())
        })?;
        notes.warn_at(excerpt(&names::command_line(command)));
        engine.process.options = options;
        Ok(engine)
    }

    /// Sets the options that differ from the last game's, and makes the engine forget that game.
    pub(super) fn begin_game(&mut self, values: Vec<(String, String)>) -> Result<()> {
        let mut lines = String::new();
        for (name, value) in values {
            if self.process.values.get(&name) != Some(&value) {
                lines += &format!("setoption name {name} value {value}\n");
                self.process.values.insert(name, value);
            }
        }
        let patience = self.launcher.timeout;
        self.exchange(&(lines + "ucinewgame\nisready\n"), "readyok", patience, |_| Ok(())).map(drop)
    }

    /// Sends `request`, which ends with `go`. The engine has the timeout beyond any `clock`.
    pub(super) fn think(
        &mut self,
        request: &str,
        limit: &Limit,
        clock: Duration,
    ) -> Result<Thought> {
        let (mut effort, is_on_trial) = (Effort::default(), self.process.searches < TRIAL_SEARCHES);
        self.process.searches += 1;
        let last = self.exchange(request, "bestmove", clock + self.launcher.timeout, |line| {
            effort.update(line);
            match effort.overrun(limit) {
                Some(fault) if is_on_trial => Err(fault),
                _ => Ok(()),
            }
        })?;
        if let Some(shortfall) = self.process.shortfalls.observe(&effort, limit) {
            let engine = excerpt(&names::command_line(self.command));
            warnings::warn_once_about(&engine, &format!("the engine `{engine}` {shortfall}"));
        }
        self.searches += u64::from(effort.nodes.is_some());
        self.nodes = self.nodes.saturating_add(effort.nodes.unwrap_or(0));
        Ok(Thought { best_move: last.split_whitespace().nth(1).unwrap_or("").into(), effort })
    }

    /// The mean of its searches since it was taken up, if it tells them.
    pub(super) fn nodes_a_move(&self) -> Option<f64> {
        (self.searches > 0).then(|| self.nodes as f64 / self.searches as f64)
    }

    /// Sends `request`, shows `observe` each line until one starts with `last`, and returns that.
    fn exchange(
        &mut self,
        request: &str,
        last: &str,
        patience: Duration,
        mut observe: impl FnMut(&str) -> Result<(), String>,
    ) -> Result<String> {
        let (waited, mut unsent) = (Stopwatch::start(), request);
        let complaint = loop {
            let (left, flags) =
                (patience.saturating_sub(waited.elapsed()), [self.cancel, &self.launcher.stop]);
            match self.process.child.ask(std::mem::take(&mut unsent), false, left, &flags) {
                Ok(line) if line.trim_start().starts_with(last) => return Ok(line),
                Ok(line) => match observe(&line) {
                    Ok(()) => {}
                    Err(complaint) => break complaint,
                },
                Err(NoReply::Gone(how)) => break format!("{how} before it said `{last}`"),
                Err(NoReply::TooLong) => break "wrote an endless line".into(),
                Err(NoReply::Late) => {
                    let cure = if last == "uciok" {
                        "is it a UCI engine?"
                    } else {
                        "lower its limit, or raise `timeout`"
                    };
                    break format!(
                        "did not say `{last}` in {:.1} s; {cure}",
                        patience.as_secs_f64()
                    );
                }
            }
        };
        Err(self.fault(&complaint, request))
    }

    /// Ends the engine, since nothing more from it can be trusted.
    pub(super) fn fault(&mut self, complaint: &str, request: &str) -> Error {
        let sent: String =
            request.lines().map(|line| format!("\n    {}", names::one_line(line))).collect();
        Error::failure(format_args!(
            "the engine {complaint}\n  command: {}\n  last sent:{sent}\n  standard error:{}",
            excerpt(&names::command_line(self.command)),
            quote_end(&self.process.child.post_mortem().errors)
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.tell("quit\n");
    }
}

//! A user's program, in any language, as an objective.

mod protocol;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use self::protocol::{Fault, Named, Request};
use crate::cancel::Cancel;
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::limits::{self, within};
use crate::names::excerpt;
use crate::process::{Child, NoReply};
use crate::tune::{Episode, Goal, Job, Objective, Playable, Space};

/// A config's `[objective]` table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProgramSettings {
    pub(crate) command: Vec<String>,
    /// Where the program runs.
    pub(crate) folder: PathBuf,
    goal: Goal,
    /// Seconds for one game.
    timeout: f64,
    on_failure: OnFailure,
    players: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnFailure {
    Stop,
    /// Rank the candidate last and go on.
    Worst,
}

impl Default for ProgramSettings {
    fn default() -> Self {
        Self {
            command: Vec::new(),
            folder: PathBuf::from("."),
            goal: Goal::Maximize,
            timeout: 60.0,
            on_failure: OnFailure::Stop,
            players: 1,
        }
    }
}

impl ProgramSettings {
    /// The settings in `given`, whose paths start from `folder`.
    pub(crate) fn read(mut given: Object, folder: &Path) -> Result<Self> {
        if let Some(line) = given.get("command").and_then(|command| command.as_str()) {
            let words = shlex::split(line).ok_or_else(|| Error::input("a quote is not closed"));
            given.insert("command".into(), words.at("command")?.into());
        }
        let mut settings: Self = json::typed(given.into())?;
        settings.folder = folder.join(&settings.folder).components().collect();
        if settings.folder.to_str().is_none() {
            refuse!("the name of the program's folder must be valid Unicode");
        }
        Ok(settings)
    }
}

/// Runs a copy of the program for each thread that plays, and keeps them between jobs.
pub(crate) struct Program {
    settings: ProgramSettings,
    space: Space,
    /// The file that gets the copies' standard error.
    error_log: OnceLock<PathBuf>,
    idle: Mutex<Vec<Child>>,
    next_id: AtomicU64,
    /// The first fault, which explains whatever follows it.
    first_fault: OnceLock<Error>,
    /// Raised when a fault stops the run, so that no other copy holds up the message.
    stop: Cancel,
}

/// How to put one request.
#[derive(Clone, Copy)]
struct Manner<'a> {
    patience: Duration,
    is_last: bool,
    /// What silence means, if more is known than that the timeout passed.
    diagnosis: Option<&'a str>,
}

impl Program {
    pub(crate) fn new(settings: ProgramSettings, space: Space) -> Result<Self> {
        if settings.command.is_empty() {
            refuse!("command is missing; give one such as command = [\"python3\", \"my_bot.py\"]");
        }
        within("timeout", settings.timeout, 0.001..=limits::SECONDS)?;
        within("players", settings.players, 1..=2)?;
        Ok(Self {
            settings,
            space,
            error_log: OnceLock::new(),
            idle: Mutex::default(),
            next_id: AtomicU64::new(1),
            first_fault: OnceLock::new(),
            stop: Cancel::new(),
        })
    }

    /// Plays the start on one seed twice, in two copies, and returns a warning if they differ.
    ///
    /// The first copy's input is closed at once, which makes it flush. That tells a program that
    /// never flushes from a slow one, without waiting out the timeout.
    fn play_twice(&self, seed: u64, cancel: &Cancel) -> Result<Option<String>> {
        let (start, began) = (self.space.start_values(), Instant::now());
        let seat = self.has_opponent().then_some(0);
        let request = self.request(&start, seat.map(|_| start.as_slice()), seed, seat);
        let mut manner = self.usual_manner();
        let first = self.ask(self.start()?, &request, Manner { is_last: true, ..manner }, cancel);
        let first = first.map(|(episode, _)| episode);
        cancel.check()?;
        match &first {
            Ok(_) => {
                manner.patience = manner.patience.min(5 * began.elapsed() + Duration::from_secs(2));
                manner.diagnosis = Some(
                    "answers only once its input is closed; answer each line as it comes, and \
                     flush standard output (in Python, print(…, flush=True))",
                );
            }
            // A quick fault may come from the closed input, so it gets another try.
            Err(_) if began.elapsed() < manner.patience => {}
            Err(error) => return self.excuse(error.clone(), cancel).map(|_| None),
        }
        let mut second = self.ask(self.start()?, &request, manner, cancel);
        if first.is_ok() && second.is_err() {
            // Once may be a busy machine.
            second = self.ask(self.start()?, &request, manner, cancel);
        }
        let second = match second {
            Ok((second, copy)) => self.rest(copy, second),
            Err(error) if first.is_ok() => return cancel.check().and(Err(error)),
            Err(error) => self.excuse(error, cancel)?,
        };
        Ok(first.ok().filter(|first| first.score != second.score).map(|first| {
            format!(
                "the same weights and seed scored {} and then {}. Tuning still works, but needs \
                 more games and cannot be repeated; draw all luck from the seed to mend that",
                first.score, second.score
            )
        }))
    }

    fn usual_manner(&self) -> Manner<'static> {
        let patience = Duration::from_secs_f64(self.settings.timeout);
        Manner { patience, is_last: false, diagnosis: None }
    }

    fn request<'a>(
        &'a self,
        weights: &'a [f64],
        opponent: Option<&'a [f64]>,
        seed: u64,
        seat: Option<u8>,
    ) -> Request<'a> {
        let named = |values| Named(&self.space, values);
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        Request { id, weights: named(weights), seed, opponent: opponent.map(named), seat }
    }

    fn start(&self) -> Result<Child> {
        let ProgramSettings { command, folder, .. } = &self.settings;
        // A bare name is looked for on the PATH, and a path starts from the program's folder.
        let is_path = command[0].contains(std::path::is_separator);
        let mut process =
            Command::new(if is_path { folder.join(&command[0]) } else { (&command[0]).into() });
        process.args(&command[1..]).current_dir(folder);
        let log =
            self.error_log.get().map(|log| File::options().append(true).create(true).open(log));
        Child::start(process, log.and_then(Result::ok), limits::REPLY_BYTES).map_err(|error| {
            Error::failure(format_args!(
                "cannot start the command `{}` in {}: {error}",
                self.command_line(),
                folder.display()
            ))
        })
    }

    fn command_line(&self) -> String {
        shlex::try_join(self.settings.command.iter().map(String::as_str)).unwrap_or_default()
    }

    fn rest(&self, copy: Child, episode: Episode) -> Episode {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(copy);
        episode
    }

    /// Puts one request. A copy that breaks the protocol is ended, since nothing more from it can be trusted.
    fn ask(
        &self,
        mut copy: Child,
        request: &Request<'_>,
        manner: Manner<'_>,
        cancel: &Cancel,
    ) -> Result<(Episode, Child)> {
        let (line, flags) = (request.line(), [cancel, &self.stop]);
        let fault = match copy.ask(&line, manner.is_last, manner.patience, &flags) {
            Ok(reply) => match request.read_reply(&reply) {
                Ok(episode) => return Ok((episode, copy)),
                // The copy is still in step, and only the first fault is ever shown.
                Err(Fault::Reported(_)) if self.excused_fault().is_some() => return Ok((Episode::failure(), copy)),
                Err(Fault::Reported(words)) => format!("reported an error: {words}"),
                Err(Fault::Garbled(how)) => how,
            },
            Err(NoReply::Gone(how)) => format!("{how} before it answered"),
            Err(NoReply::TooLong) => format!("wrote a line of over {} bytes", limits::REPLY_BYTES),
            Err(NoReply::Late) => manner.diagnosis.map(str::to_owned).unwrap_or_else(|| {
                let timeout = self.settings.timeout;
                format!("gave no answer in {timeout} s; end each reply with a newline and flush it, or raise `timeout`")
            }),
        };
        let errors = copy.post_mortem().errors;
        let errors: String = errors.lines().map(|l| format!("\n    {}", excerpt(l))).collect();
        Err(Error::failure(format_args!(
            "the program {fault}\n  command: {}\n  request: {line}  standard error:{}",
            self.command_line(),
            if errors.is_empty() { " (nothing)" } else { &errors }
        )))
    }

    /// What a fault comes to: a failed episode, or the end of the run.
    fn excuse(&self, fault: Error, cancel: &Cancel) -> Result<Episode> {
        cancel.check()?;
        let first = self.first_fault.get_or_init(|| fault);
        if self.settings.on_failure == OnFailure::Worst {
            return Ok(Episode::failure());
        }
        self.stop.cancel();
        Err(first.clone())
    }

    fn game(&self, job: &Job<'_>, seed: u64, seat: Option<u8>) -> Result<Episode> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let copy = idle.map_or_else(|| self.start(), Ok)?;
        let request = self.request(job.weights, job.opponent, seed, seat);
        match self.ask(copy, &request, self.usual_manner(), job.cancel) {
            Ok((episode, copy)) => Ok(self.rest(copy, episode)),
            Err(fault) => self.excuse(fault, job.cancel),
        }
    }
}

impl Playable for Program {
    fn log_errors_to(&self, path: &Path) {
        self.error_log.get_or_init(|| path.into());
    }

    fn rehearse(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        Ok((2, self.play_twice(seed, cancel)?))
    }

    fn excused_fault(&self) -> Option<&Error> {
        self.first_fault.get().filter(|_| self.settings.on_failure == OnFailure::Worst)
    }
}

impl Objective for Program {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        job.each_seed(|seed| {
            if !self.has_opponent() {
                return self.game(job, seed, None);
            }
            let (first, second) = (self.game(job, seed, Some(0))?, self.game(job, seed, Some(1))?);
            Ok(match first.failed || second.failed {
                true => Episode::failure(),
                false => Episode::of_both_seats(first.score, second.score)
                    .work(first.work + second.work)
                    .capped(first.capped || second.capped),
            })
        })
    }

    fn goal(&self) -> Goal {
        self.settings.goal
    }

    fn has_opponent(&self) -> bool {
        self.settings.players == 2
    }
}

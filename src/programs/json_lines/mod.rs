//! A program that stays, and plays a game for each JSON line.

mod protocol;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use self::protocol::{Fault, Named, Request};
use super::ProgramSettings;
use super::failure_score::FailureScore;
use super::launcher::{Launcher, quote_end, unrepeatable};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::limits::{self, within};
use crate::process::{Child, NoReply, Stopwatch};
use crate::tune::{Episode, Goal, Job, Objective, Playable, Space};
use crate::{names, seed};

/// Runs a copy of the program for each thread that plays, and keeps them between jobs.
pub(super) struct JsonLines {
    command: Vec<String>,
    launcher: Launcher,
    failure_score: FailureScore,
    space: Space,
    goal: Goal,
    has_opponent: bool,
    idle: Mutex<Vec<Child>>,
    next_id: AtomicU64,
    has_answered: AtomicBool,
}

/// How to put one request.
#[derive(Clone, Copy)]
struct RequestOptions<'a> {
    patience: Duration,
    is_last: bool,
    /// What silence means, if more is known than that the timeout passed.
    diagnosis: Option<&'a str>,
}

impl JsonLines {
    pub(super) fn new(
        settings: &ProgramSettings,
        command: &[String],
        space: Space,
    ) -> Result<Self> {
        Ok(Self {
            command: command.into(),
            launcher: settings.launcher()?,
            failure_score: settings.failure_score(),
            space,
            goal: settings.goal,
            has_opponent: within("players", settings.players, 1..=2)? == 2,
            idle: Mutex::default(),
            next_id: AtomicU64::new(1),
            has_answered: AtomicBool::new(false),
        })
    }

    /// Plays the start on one seed twice, in two copies, and returns a warning if they differ.
    ///
    /// The first copy's input is closed at once, which makes it flush. That tells a program that
    /// never flushes from a slow one, without waiting out the timeout.
    fn play_twice(&self, seed: u64, cancel: &Cancel) -> Result<Option<String>> {
        let (start, began) = (self.space.start_values(), Stopwatch::start());
        let seat = self.has_opponent().then_some(0);
        let request = self.request(&start, seat.map(|_| start.as_slice()), seed, seat);
        let mut options = self.usual_manner();
        let first =
            self.ask(self.start()?, &request, RequestOptions { is_last: true, ..options }, cancel);
        let first = first.map(|(episode, _)| episode);
        cancel.check()?;
        match &first {
            Ok(_) => {
                options.patience =
                    options.patience.min(5 * began.elapsed() + Duration::from_secs(2));
                options.diagnosis = Some(
                    "answers only once its input is closed; answer each line as it comes, and \
                     flush standard output (in Python, print(…, flush=True))",
                );
            }
            // A quick fault may come from the closed input, so it gets another try.
            Err(_) if began.elapsed() < options.patience => {}
            Err(error) => return self.launcher.excuse(error.clone(), cancel).map(|_| None),
        }
        let mut second = self.ask(self.start()?, &request, options, cancel);
        if first.is_ok() && second.is_err() {
            // Once may be a busy machine.
            second = self.ask(self.start()?, &request, options, cancel);
        }
        let second = match second {
            Ok((second, copy)) => self.rest(copy, second),
            Err(error) if first.is_ok() => return cancel.check().and(Err(error)),
            Err(error) => self.launcher.excuse(error, cancel)?,
        };
        Ok(first.ok().and_then(|first| unrepeatable(&first, &second)))
    }

    fn usual_manner(&self) -> RequestOptions<'static> {
        RequestOptions { patience: self.launcher.timeout, is_last: false, diagnosis: None }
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
        Request {
            id,
            weights: named(weights),
            seed,
            seed32: seed::short(seed),
            opponent: opponent.map(named),
            seat,
        }
    }

    fn start(&self) -> Result<Child> {
        self.launcher.start(&self.command)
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
        options: RequestOptions<'_>,
        cancel: &Cancel,
    ) -> Result<(Episode, Child)> {
        let (line, flags) = (request.line(), [cancel, &self.launcher.stop]);
        let reply = copy.ask(&line, options.is_last, options.patience, &flags);
        let mut hint = if self.has_answered.load(Ordering::Relaxed) {
            ""
        } else {
            "\nFor a program that plays one game, prints its score and exits, write `run` in \
                  place of `command`."
        };
        let fault = match reply.map(|reply| request.read_reply(&reply)) {
            Ok(Ok(episode)) => {
                self.has_answered.store(true, Ordering::Relaxed);
                return Ok((episode, copy));
            }
            // The copy is still in step, and only the first fault is ever shown.
            Ok(Err(Fault::Reported(_))) if self.excused_fault().is_some() => {
                return Ok((Episode::failure(), copy));
            }
            Ok(Err(Fault::Reported(words))) => {
                hint = "";
                format!("reported an error: {words}")
            }
            Ok(Err(Fault::Garbled(how))) => how,
            Err(NoReply::Gone(how)) => format!("{how} before it answered"),
            Err(NoReply::TooLong) => format!("wrote a line of over {} bytes", limits::REPLY_BYTES),
            Err(NoReply::Late) => options.diagnosis.map(str::to_owned).unwrap_or_else(|| {
                let timeout = self.launcher.timeout.as_secs_f64();
                format!(
                    "gave no answer in {timeout} s; end each reply with a newline and flush it, or \
                     raise `timeout`"
                )
            }),
        };
        Err(Error::failure(format_args!(
            "the program {fault}\n  command: {}\n  request: {line}  standard error:{}{hint}",
            names::command_line(&self.command),
            quote_end(&copy.post_mortem().errors)
        )))
    }

    fn game(&self, job: &Job<'_>, seed: u64, seat: Option<u8>) -> Result<Episode> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let copy = idle.map_or_else(|| self.start(), Ok)?;
        let request = self.request(job.weights, job.opponent, seed, seat);
        match self.ask(copy, &request, self.usual_manner(), job.cancel) {
            Ok((episode, copy)) => Ok(self.failure_score.judge(self.rest(copy, episode))),
            Err(fault) => self.launcher.excuse(fault, job.cancel),
        }
    }
}

impl Playable for JsonLines {
    fn log_errors_to(&self, path: &Path) {
        self.launcher.log_errors_to(path);
    }

    fn rehearse(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        Ok((2, self.play_twice(seed, cancel)?))
    }

    fn excused_fault(&self) -> Option<&Error> {
        self.launcher.excused_fault()
    }
}

impl Objective for JsonLines {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        job.each_seed(|seed| {
            if !self.has_opponent() {
                return self.game(job, seed, None);
            }
            let (first, second) = (self.game(job, seed, Some(0))?, self.game(job, seed, Some(1))?);
            Ok(if first.failed || second.failed {
                Episode::failure()
            } else {
                Episode::of_both_seats(first.score, second.score)
                    .work(first.work + second.work)
                    .capped(first.capped || second.capped)
            })
        })
    }

    fn goal(&self) -> Goal {
        self.goal
    }

    fn has_opponent(&self) -> bool {
        self.has_opponent
    }
}

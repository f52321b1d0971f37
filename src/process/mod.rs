//! A child process that answers lines: a user's program, a bot, or the bridge to a cluster.

mod clock;
mod family;
mod leftovers;
mod once;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(crate) use self::clock::Stopwatch;
use self::family::Family;
pub(crate) use self::leftovers::{TempFile, TempFolder, exit};
pub(crate) use self::once::{Ending, Streams, run_once};
use crate::cancel::Cancel;
use crate::lines::{LineError, Lines};

/// How often the watchdog looks.
const POLL: Duration = Duration::from_millis(10);
/// How long a program has to exit by itself once its input or output has ended.
const GRACE: Duration = Duration::from_millis(300);
/// The end of standard error that is kept to quote.
const TAIL_BYTES: usize = 2000;
/// The most of one child's standard error that goes to the log file.
pub(crate) const LOGGED_BYTES: usize = 16 << 20;

/// Why no line came. The child is of no more use after any of them.
#[derive(Debug, PartialEq)]
pub(crate) enum NoReply {
    Late,
    /// The program ended or closed its output, as described.
    Gone(String),
    TooLong,
}

/// What is known of a child once it has been ended.
pub(crate) struct PostMortem {
    /// The end of its standard error.
    pub(crate) errors: String,
    pub(crate) has_read: bool,
}

/// The caller reads and writes the pipes itself, which is quickest. A watchdog thread frees it by
/// ending the program. Dropping a child ends it too, with every process that it started.
pub(crate) struct Child {
    input: Option<PipeWriter>,
    bytes_sent: u64,
    output: Lines<Output>,
    watch: Watch,
    errors: mpsc::Receiver<String>,
}

#[derive(Clone)]
struct Watch(Arc<Mutex<Watched>>);

struct Watched {
    process: Family,
    /// While a line is awaited: since when, for how long, and the flags that call the wait off.
    wait: Option<(Stopwatch, Duration, Vec<Cancel>)>,
    /// The program's end of its input, until it is ended. Then the count of what it left there.
    input: Option<PipeReader>,
    unread: Option<JoinHandle<u64>>,
}

impl Watch {
    fn lock(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watched {
    fn is_ended(&self) -> bool {
        self.input.is_none()
    }

    fn end(&mut self) {
        let Some(mut input) = self.input.take() else { return };
        self.process.end();
        // Emptying the pipe also frees a caller who is still writing to it.
        self.unread =
            Some(thread::spawn(move || io::copy(&mut input, &mut io::sink()).unwrap_or(0)));
    }

    /// Ends a program that is late or unwanted, and the leftovers of one that has exited.
    fn check(&mut self) {
        let Some((waited, patience, flags)) = &self.wait else { return };
        let is_unwanted = waited.elapsed() >= *patience || flags.iter().any(Cancel::is_cancelled);
        if is_unwanted || !matches!(self.process.try_wait(), Ok(None)) {
            self.end();
        }
    }
}

impl Child {
    /// Its standard error goes to the `log`, and its lines may have `longest_line` bytes.
    pub(crate) fn start(
        mut command: Command,
        log: Option<File>,
        longest_line: usize,
    ) -> io::Result<Self> {
        let (their_input, input) = io::pipe()?;
        command.stdin(their_input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Family::start(command)?;
        let (pipe, stderr) = process.take_pipes().expect("both are piped");

        let watched = Watched { process, wait: None, input: Some(their_input), unread: None };
        let watch = Watch(Arc::new(Mutex::new(watched)));
        let watchdog = watch.clone();
        thread::spawn(move || {
            while !watchdog.lock().is_ended() {
                watchdog.lock().check();
                thread::sleep(POLL);
            }
        });
        let (sender, errors) = mpsc::channel();
        thread::spawn(move || sender.send(drain(stderr, log)));
        let output = Lines::new(Output { pipe, watch: watch.clone(), yields: false }, longest_line);
        Ok(Self { input: Some(input), bytes_sent: 0, output, watch, errors })
    }

    /// For a program that writes word by word. Each word would otherwise wake the caller and take
    /// the program's core from it, which costs a chess engine a sixth of its time.
    pub(crate) fn reading_in_bulk(mut self) -> Self {
        self.output.source().yields = true;
        self
    }

    /// For a program whose answer is one character, which it may send with no line end.
    pub(crate) fn take_answers_as_they_come(&mut self) {
        self.output.is_eager = true;
    }

    /// Sends `text` and returns the next line that is not blank. If this `is_last`, the program's
    /// input is closed after the text. Raising any of the `flags` ends the program.
    pub(crate) fn ask(
        &mut self,
        text: &str,
        is_last: bool,
        patience: Duration,
        flags: &[&Cancel],
    ) -> Result<String, NoReply> {
        let waited = Stopwatch::start();
        self.watch.lock().wait = Some((waited, patience, flags.iter().copied().cloned().collect()));
        self.tell(text);
        self.input.take_if(|_| is_last);
        let line = self.output.find(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
        self.watch.lock().wait = None;
        // The clock is read once the watchdog is off. So a reply that came as it fired is late
        // itself, and no later request meets the program that it ended.
        match line {
            _ if waited.elapsed() >= patience => Err(NoReply::Late),
            Some(Ok(line)) => Ok(line),
            Some(Err(LineError::TooLong(_))) => Err(NoReply::TooLong),
            None | Some(Err(LineError::Unreadable(_))) => {
                Err(NoReply::Gone(match self.wait_for_exit() {
                    Some(status) => format!("ended with {status}"),
                    None => "closed its standard output".into(),
                }))
            }
        }
    }

    /// Sends `text`. A program that cannot be written to has ended, which the next read finds out.
    pub(crate) fn tell(&mut self, text: &str) {
        self.bytes_sent += text.len() as u64;
        let _ = self.input.as_mut().map(|input| input.write_all(text.as_bytes()));
    }

    fn wait_for_exit(&self) -> Option<ExitStatus> {
        let since = Stopwatch::start();
        loop {
            let status = self.watch.lock().process.try_wait().ok()?;
            if status.is_some() || since.elapsed() > GRACE {
                return status;
            }
            thread::sleep(POLL / 10);
        }
    }

    /// Ends the program at once. Dropping it would first let it exit by itself.
    pub(crate) fn kill(&mut self) {
        self.watch.lock().end();
        self.input = None;
    }

    pub(crate) fn post_mortem(&mut self) -> PostMortem {
        self.kill();
        let unread = self.watch.lock().unread.take().and_then(|counter| counter.join().ok());
        let errors = self.errors.recv_timeout(GRACE).unwrap_or_default();
        PostMortem { errors, has_read: unread != Some(self.bytes_sent) }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.input = None;
        self.wait_for_exit();
        self.kill();
    }
}

/// A child's standard output, which ends when the child is ended.
struct Output {
    pipe: ChildStdout,
    #[cfg_attr(not(unix), allow(dead_code, reason = "nothing can leave a Windows job"))]
    watch: Watch,
    yields: bool,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A daemon that left the process group could hold the pipe open for ever.
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            let wait = POLL.try_into().ok();
            while poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], wait.as_ref())? == 0 {
                if self.watch.lock().is_ended() {
                    return Ok(0);
                }
            }
        }
        if self.yields {
            thread::yield_now();
        }
        self.pipe.read(buffer)
    }
}

/// The last bytes of a stream: all of them, or at least `kept`.
struct Tail {
    bytes: Vec<u8>,
    kept: usize,
}

impl Tail {
    fn new(kept: usize) -> Self {
        Self { bytes: Vec::new(), kept }
    }

    fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        if self.bytes.len() > 2 * self.kept {
            self.bytes.drain(..self.bytes.len() - self.kept);
        }
    }

    fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.into_owned()
    }
}

/// Copies `errors` to the log until it ends, and returns its tail.
fn drain(mut errors: ChildStderr, mut log: Option<File>) -> String {
    let (mut tail, mut buffer, mut logged) = (Tail::new(TAIL_BYTES), [0; 8192], 0);
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        logged += length;
        // A full disk must not block the program. The checkpoint will report it.
        log.take_if(|log| logged > LOGGED_BYTES || log.write_all(&buffer[..length]).is_err());
        tail.push(&buffer[..length]);
    }
    tail.text()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Child::start(command, None, 100).unwrap()
    }

    #[test]
    fn what_a_child_started_ends_with_it() {
        let mut child = shell("sleep 60 & echo started >&2; echo; echo $!; wait");
        assert!(child.ask("", false, 100 * GRACE, &[]).is_ok());
        // `sleep` shares the standard error, whose tail comes only once all have closed it.
        child.kill();
        assert_eq!(child.errors.recv_timeout(100 * GRACE).as_deref(), Ok("started\n"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn what_left_its_group_ends_with_it_too() {
        let mut child = shell("echo started >&2; timeout 60 sh -c 'echo ready; sleep 60'; true");
        assert!(child.ask("", false, 100 * GRACE, &[]).is_ok());
        child.kill();
        assert_eq!(child.errors.recv_timeout(100 * GRACE).as_deref(), Ok("started\n"));
    }

    #[test]
    fn a_child_that_never_reads_cannot_block_its_caller() {
        let mut child = shell("exec sleep 60");
        assert_eq!(child.ask(&"x".repeat(1 << 20), false, POLL, &[]), Err(NoReply::Late));
        assert!(!child.post_mortem().has_read);
    }

    #[test]
    fn a_child_that_answered_in_time_is_still_there_for_the_next_request() {
        // The patience grows through the time of the reply, however slow the machine is.
        let (mut patience, mut answered) = (Duration::from_millis(5), 0);
        while answered < 15 {
            let mut child = shell("read line; sleep 0.009; echo $line; cat");
            match child.ask("one\n", false, patience, &[]) {
                Ok(_) => {
                    assert_eq!(child.ask("two\n", false, 100 * GRACE, &[]), Ok("two\n".into()));
                    answered += 1;
                }
                Err(reason) => {
                    assert!(reason == NoReply::Late && patience < 100 * GRACE, "{reason:?}")
                }
            }
            patience = patience.mul_f64(1.05);
        }
    }
}

//! A child process that answers lines: a copy of a user's program, or the bridge to a cluster.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::process;

/// How often the watchdog looks.
const GLANCE: Duration = Duration::from_millis(10);
/// How long a program has to exit by itself once its input or output has ended.
const GRACE: Duration = Duration::from_millis(300);
/// The end of standard error that is kept to quote.
const TAIL_BYTES: usize = 2000;
/// The most of one copy's standard error that goes to the log file.
const LOGGED_BYTES: usize = 16 << 20;

/// Why no line came.
#[derive(Debug, PartialEq)]
pub(super) enum Silence {
    Late,
    /// The program ended or closed its output, as described.
    Gone(String),
    TooLong,
}

/// The caller reads and writes the pipes itself, which is quickest. A watchdog thread frees it by
/// ending the program.
pub(super) struct Child {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    longest_line: usize,
    watch: Arc<Mutex<Watch>>,
    last_words: mpsc::Receiver<String>,
}

struct Watch {
    child: std::process::Child,
    /// While a line is awaited: when it is due, and the flags that call the wait off.
    wait: Option<(Instant, [Cancel; 2])>,
    was_late: bool,
    is_ended: bool,
}

impl Watch {
    fn end(&mut self) {
        if !std::mem::replace(&mut self.is_ended, true) {
            process::end_group(&mut self.child);
        }
    }

    /// Ends a program that is late or unwanted, and the leftovers of one that has exited.
    fn glance(&mut self) {
        let Some((due, flags)) = &self.wait else { return };
        self.was_late = Instant::now() >= *due;
        let has_exited = !matches!(self.child.try_wait(), Ok(None));
        if self.was_late || has_exited || flags.iter().any(Cancel::is_cancelled) {
            self.end();
        }
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Child {
    pub(super) fn start(
        command: &mut Command,
        log: Option<File>,
        longest_line: usize,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = process::spawn_group(command)?;
        let input = child.stdin.take();
        let (output, errors) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let watch = Watch { child, wait: None, was_late: false, is_ended: false };
        let watch = Arc::new(Mutex::new(watch));
        let watched = Arc::clone(&watch);
        thread::spawn(move || {
            while !lock(&watched).is_ended {
                lock(&watched).glance();
                thread::sleep(GLANCE);
            }
        });
        let (sender, last_words) = mpsc::channel();
        thread::spawn(move || sender.send(drain(errors, log)));
        Ok(Self { input, output: BufReader::new(output), longest_line, watch, last_words })
    }

    /// Sends a line and returns the next one that is not blank. If this `is_last`, the program's
    /// input is closed after the line.
    pub(super) fn ask(
        &mut self,
        line: &str,
        is_last: bool,
        patience: Duration,
        flags: [Cancel; 2],
    ) -> Result<String, Silence> {
        lock(&self.watch).wait = Some((Instant::now() + patience, flags));
        // A program that cannot be written to has ended, and the read below finds that out.
        let _ = self.input.as_mut().map(|input| input.write_all(line.as_bytes()));
        self.input.take_if(|_| is_last);
        let reply = self.read_line();
        lock(&self.watch).wait = None;
        reply
    }

    fn read_line(&mut self) -> Result<String, Silence> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            let mut bounded = self.output.by_ref().take(self.longest_line as u64 + 1);
            match bounded.read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return Err(self.post_mortem()),
                Ok(length) if length > self.longest_line => return Err(Silence::TooLong),
                Ok(_) => {}
            }
        }
        Ok(encoding_rs::UTF_8.decode(&line).0.into_owned())
    }

    fn post_mortem(&self) -> Silence {
        if lock(&self.watch).was_late {
            return Silence::Late;
        }
        let ending = self.wait_for_exit().map(|status| format!("ended with {status}"));
        Silence::Gone(ending.unwrap_or_else(|| "closed its standard output".into()))
    }

    fn wait_for_exit(&self) -> Option<std::process::ExitStatus> {
        let since = Instant::now();
        loop {
            let status = lock(&self.watch).child.try_wait().ok()?;
            if status.is_some() || since.elapsed() > GRACE {
                return status;
            }
            thread::sleep(GLANCE / 10);
        }
    }

    /// Ends the program, and gives the end of its standard error.
    pub(super) fn last_words(self) -> String {
        lock(&self.watch).end();
        self.last_words.recv_timeout(GRACE).unwrap_or_default()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.input = None;
        self.wait_for_exit();
        lock(&self.watch).end();
    }
}

/// Copies `errors` to the log until it ends, and returns its tail.
fn drain(mut errors: ChildStderr, mut log: Option<File>) -> String {
    let (mut tail, mut buffer, mut logged) = (VecDeque::new(), [0; 8192], 0);
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        logged += length;
        // A full disk must not block the program. The checkpoint will report it.
        log.take_if(|log| logged > LOGGED_BYTES || log.write_all(&buffer[..length]).is_err());
        tail.extend(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }
    String::from_utf8_lossy(tail.make_contiguous()).into_owned()
}

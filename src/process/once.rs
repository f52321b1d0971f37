//! A child process that runs once, to its end.

use std::io::{self, PipeReader, Read};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::{Family, POLL, Stopwatch, Tail};
use crate::cancel::Cancel;
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Streams {
    Apart,
    /// Standard error goes to standard output, which keeps their order.
    Merged,
}

/// How a program ended, and the end of what it wrote.
pub(crate) struct Ending {
    /// None if it was late or unwanted, and had to be ended.
    pub(crate) status: Option<ExitStatus>,
    pub(crate) output: String,
    pub(crate) errors: String,
}

/// Runs `command` until it exits, `patience` ends or one of the `flags` is raised. Whatever it
/// started is ended with it.
pub(crate) fn run_once(
    mut command: Command,
    streams: Streams,
    patience: Duration,
    flags: &[&Cancel],
) -> io::Result<Ending> {
    let ((output, their_output), (errors, their_errors)) = (io::pipe()?, io::pipe()?);
    command.stderr(their_errors);
    if streams == Streams::Merged {
        command.stderr(their_output.try_clone()?);
    }
    command.stdout(their_output);
    let (waited, mut process) = (Stopwatch::start(), Family::start(command)?);
    let mut pipes = Pipes::new([output, errors]);
    let mut nap = Duration::ZERO;
    let status = loop {
        let is_open = pipes.read(POLL);
        let status = process.try_wait()?;
        let is_unwanted = flags.iter().any(|flag| flag.is_cancelled());
        if status.is_some() || waited.elapsed() >= patience || is_unwanted {
            break status;
        }
        if !is_open {
            // Pipes close an instant before the exit can be seen, and any sleep would outlast it.
            std::thread::yield_now();
            std::thread::sleep(nap.saturating_sub(POLL / 100).min(POLL));
            nap = (nap + nap / 8 + Duration::from_nanos(100)).min(2 * POLL);
        }
    };
    process.end();
    // What left the process group could hold a pipe open for ever.
    let waited = Stopwatch::start();
    while pipes.read(POLL) && waited.elapsed() < 10 * POLL {}
    #[cfg(unix)]
    pipes.open.iter().flatten().for_each(super::family::kill_writers_to);
    let [output, errors] = pipes.tails.each_ref().map(Tail::text);
    Ok(Ending { status, output, errors })
}

/// A program's two streams. On Unix no thread is started, which would cost a tenth of a process.
struct Pipes {
    tails: [Tail; 2],
    #[cfg(unix)]
    open: [Option<PipeReader>; 2],
    #[cfg(not(unix))]
    chunks: std::sync::mpsc::Receiver<(usize, Vec<u8>)>,
}

#[cfg(unix)]
impl Pipes {
    fn new(pipes: [PipeReader; 2]) -> Self {
        Self { tails: [limits::REPLY_BYTES; 2].map(Tail::new), open: pipes.map(Some) }
    }

    /// Takes in what comes within `wait`, and says whether more may come.
    fn read(&mut self, wait: Duration) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};
        let open = self.open.iter().flatten();
        let mut watched: Vec<_> = open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if watched.is_empty() {
            return false;
        }
        // A signal only cuts the wait short.
        let _ = poll(&mut watched, wait.try_into().ok().as_ref());
        let ready: Vec<bool> = watched.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.open.iter_mut().zip(&mut self.tails).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, tail), _) in open.zip(ready).filter(|&(_, is_ready)| is_ready) {
            let mut buffer = [0; 8192];
            match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
                Some(Ok(length @ 1..)) => tail.push(&buffer[..length]),
                _ => *pipe = None,
            }
        }
        self.open.iter().any(Option::is_some)
    }
}

#[cfg(not(unix))]
impl Pipes {
    fn new(pipes: [PipeReader; 2]) -> Self {
        let (sender, chunks) = std::sync::mpsc::sync_channel(16);
        for (index, mut pipe) in pipes.into_iter().enumerate() {
            let (sender, mut buffer) = (sender.clone(), [0; 8192]);
            std::thread::spawn(move || {
                while let Ok(length @ 1..) = pipe.read(&mut buffer)
                    && sender.send((index, buffer[..length].to_vec())).is_ok()
                {}
            });
        }
        Self { tails: [limits::REPLY_BYTES; 2].map(Tail::new), chunks }
    }

    fn read(&mut self, wait: Duration) -> bool {
        let chunk = self.chunks.recv_timeout(wait).map(|(at, bytes)| self.tails[at].push(&bytes));
        chunk != Err(std::sync::mpsc::RecvTimeoutError::Disconnected)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, streams: Streams, patience: Duration) -> Ending {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        run_once(command, streams, patience, &[]).unwrap()
    }

    #[test]
    fn floods_keep_their_ends_and_leftovers_hold_nothing_up() {
        let script = "sleep 600 & head -c 5000000 /dev/zero | tee /dev/stderr; echo a; echo b >&2";
        let Ending { status, output, errors } = shell(script, Streams::Apart, 6000 * POLL);
        assert!(status.unwrap().success() && output.ends_with("a\n") && errors.ends_with("b\n"));
        assert!(output.len() <= 2 * limits::REPLY_BYTES);
        let merged = shell("echo a; echo b >&2; echo c", Streams::Merged, 6000 * POLL);
        assert_eq!(merged.output, "a\nb\nc\n");
    }

    #[test]
    fn a_program_is_late_whether_it_floods_or_closes_its_streams() {
        for script in ["yes", "exec sleep 600 >&- 2>&-"] {
            assert!(shell(script, Streams::Apart, 5 * POLL).status.is_none());
        }
    }
}

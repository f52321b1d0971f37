//! A program and all that it starts, which are ended together.
//!
//! A process group or a Windows job holds most of them. Some, such as GNU `timeout`, make a group
//! of their own. Those are found through `/proc`, which only Linux has.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::leftovers::{Leftover, Listing};

pub(super) struct Family {
    leader: Box<dyn ChildWrapper>,
    /// Until it is ended.
    listing: Option<Listing>,
}

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let (leader, listing) = Listing::of(|| {
            let leader = command.spawn()?;
            let leftover = Leftover::Program(leader.id());
            Ok((leader, leftover))
        })?;
        Ok(Self { leader, listing: Some(listing) })
    }

    pub(super) fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.leader.stdout().take().zip(self.leader.stderr().take())
    }

    /// How the program itself ended, if it has.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    pub(super) fn end(&mut self) {
        if matches!(self.try_wait(), Ok(None)) {
            kill_all_of(self.leader.id());
        }
        // An error means that all are already gone.
        let _ = self.leader.kill();
        self.listing = None;
    }
}

#[cfg(unix)]
pub(super) use self::unix::{kill_all_of, kill_writers_to};

/// Nothing can leave a job, and Ctrl-C reaches every program on the console.
#[cfg(not(unix))]
pub(super) fn kill_all_of(_leader: u32) {}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::io::PipeReader;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::process::{Pid, Signal, getpid, getsid, kill_process, kill_process_group};

    /// Kills a running program, its group and its descendants. Errors mean that one is gone.
    pub(in crate::process) fn kill_all_of(leader: u32) {
        Pid::from_raw(leader as i32).into_iter().for_each(kill_tree);
    }

    fn kill_tree(root: Pid) {
        let (mut found, mut next) = (vec![root], 0);
        while let Some(&parent) = found.get(next) {
            // A stopped process starts no other behind our back.
            let _ = kill_process(parent, Signal::STOP);
            found.extend(children_of(parent));
            next += 1;
        }
        for process in found {
            let _ = kill_process_group(process, Signal::KILL);
            let _ = kill_process(process, Signal::KILL);
        }
    }

    /// Kills the orphans that a program left with its `pipe`. A daemon, which takes a session of
    /// its own, is meant to stay.
    pub(in crate::process) fn kill_writers_to(pipe: &PipeReader) {
        let Ok(pipe) = fs::read_link(format!("/proc/self/fd/{}", pipe.as_raw_fd())) else { return };
        let writes_to_it = |process: &Pid| {
            let stream = |number| fs::read_link(format!("/proc/{process}/fd/{number}"));
            [1, 2].into_iter().any(|number| stream(number).is_ok_and(|target| target == pipe))
        };
        entries_of("/proc")
            .filter_map(|folder| id_in(folder.file_name()?.to_str()?))
            .filter(writes_to_it)
            .filter(|&process| process != getpid() && is_in_our_session(process))
            .for_each(kill_tree);
    }

    fn is_in_our_session(process: Pid) -> bool {
        getsid(Some(process)) == getsid(None)
    }

    fn children_of(parent: Pid) -> Vec<Pid> {
        let threads = entries_of(format!("/proc/{parent}/task"));
        let lists = threads.filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
        lists.collect::<String>().split_whitespace().filter_map(id_in).collect()
    }

    fn entries_of(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    fn id_in(word: &str) -> Option<Pid> {
        Pid::from_raw(word.parse().ok()?)
    }
}

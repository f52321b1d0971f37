//! Outside programs that can be ended whole, with whatever they started.

use std::io;
use std::process::{Child, Command};

/// Starts `command` as the leader of its own process group, where there are such groups.
pub(crate) fn spawn_group(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

/// Ends a child of [`spawn_group`] and its group, and reaps it. The errors ignored here all mean
/// that it is already gone.
pub(crate) fn end_group(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

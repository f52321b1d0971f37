//! How long programs live, when the tuner is stopped, interrupted or out of patience.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::Project;
use crate::common::BINARY;
use crate::tuning::wait_until;

/// A project whose game is this shell `script`, and a running evaluation of it.
fn playing(script: &str, timeout: f64) -> (Project, Child) {
    let config = format!(
        "[objective]\nrun = 'sh bot.sh {{file}}'\ntemplate = 't.in'\ntimeout = {timeout}\n\
         [parameters]\nx = [0, 1]"
    );
    let project = Project::with(&[("c.toml", &config), ("t.in", "{x}"), ("bot.sh", script)]);
    let mut command = Command::new(BINARY);
    command.args(["eval", "zero", "--config", "c.toml", "--games", "1"]);
    command.current_dir(project.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    let tuner = command.spawn().unwrap();
    wait_until(|| fs::read_to_string(project.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    (project, tuner)
}

fn signal(tuner: &Child, signal: Signal) {
    kill_process(Pid::from_child(tuner), signal).unwrap();
}

/// Whether the process in the file `pid` has ended. Nobody may have reaped it.
#[cfg(target_os = "linux")]
fn has_ended(project: &Project) -> bool {
    let state = fs::read_to_string(format!("/proc/{}/stat", project.read("pid").trim()));
    state.ok().is_none_or(|state| state.contains(") Z "))
}

#[test]
fn time_spent_stopped_does_not_make_a_program_late() {
    let (project, mut tuner) =
        playing("echo $$ > pid; until [ -e go ]; do sleep 0.01; done; echo 1", 2.0);
    signal(&tuner, Signal::STOP);
    std::thread::sleep(Duration::from_millis(2200));
    signal(&tuner, Signal::CONT);
    std::thread::sleep(Duration::from_millis(50));
    project.write("go", "");
    assert!(tuner.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn two_quick_interrupts_leave_no_program_and_no_copy() {
    let (project, mut tuner) = playing("echo $1 > copy; echo $$ > pid; exec sleep 60", 60.0);
    // Two of one kind could arrive as one.
    signal(&tuner, Signal::INT);
    signal(&tuner, Signal::TERM);
    assert_eq!(tuner.wait().unwrap().code(), Some(130));
    assert!(!fs::exists(project.read("copy").trim()).unwrap());
    wait_until(|| has_ended(&project));
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_under_gnu_timeout_ends_with_its_wrapper() {
    let solver = "timeout 600 sh -c 'echo $$ > pid; exec sleep 600'";
    let left_running = format!("{solver} & until [ -s pid ]; do sleep 0.01; done; echo 1");
    for (script, status) in [(format!("{solver} > log 2>&1; echo 1"), 3), (left_running, 0)] {
        let (project, mut tuner) = playing(&script, 2.0);
        assert_eq!(tuner.wait().unwrap().code(), Some(status));
        wait_until(|| has_ended(&project));
    }
}

//! A real Dask cluster on loopback.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::programs::program;
use super::runs::spawn;
use super::{QUICK, read, result, wait_until};
use crate::common::{BINARY, run_in};

/// A `dask` process, which ends with the test.
struct Dask(Child);

impl Dask {
    /// Runs `dask` with `programs` first on its PATH.
    fn start(arguments: &str, folder: &Path, programs: &Path) -> Self {
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("dask");
        command.args(arguments.split(' ')).args(["--host", "127.0.0.1", "--no-dashboard"]);
        command.args(["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]);
        Self(command.current_dir(folder).env("PATH", path).stderr(Stdio::null()).spawn().unwrap())
    }

    /// A scheduler, and the flag that uses it.
    fn scheduler(folder: &Path) -> (Self, String) {
        let scheduler = Self::start("scheduler --port 0", folder, folder);
        let file = || {
            serde_json::from_slice::<serde_json::Value>(
                &std::fs::read(folder.join("scheduler.json")).ok()?,
            )
            .ok()
        };
        wait_until(|| file().is_some());
        (scheduler, format!("--dask {}", file().unwrap()["address"]))
    }

    fn worker(folder: &Path, programs: &Path) -> Self {
        Self::start("worker --nthreads 1 --no-nanny", folder, programs)
    }
}

impl Drop for Dask {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs Dask"]
fn a_cluster_gives_the_local_results_even_when_a_worker_is_killed() {
    let folder = program("echo $PPID >> players; sleep 0.01; answer $x", "");
    let (home, programs) = (folder.path(), Path::new(BINARY).parent().unwrap());
    let (_scheduler, dask) = Dask::scheduler(home);
    let mut workers = vec![Dask::worker(home, programs), Dask::worker(home, programs)];
    let run = |arguments: String| run_in(home, &arguments, "").ok();

    run(format!("tune {QUICK} --generations 9 --out here"));
    run(format!("tune {QUICK} --generations 9 --out there {dask}"));
    let one_line = "--parameter x=1..99 --episodes 60 -- echo {x}";
    run(format!("tune --out echo-here {one_line}"));
    run(format!("tune --out echo-there {dask} {one_line}"));
    assert_eq!(result(home, "echo-here"), result(home, "echo-there"));
    assert_eq!(result(home, "here"), result(home, "there"));
    let built = "episodes = 80\nrequire = ['t[0] <= t[1]']\n[objective]\nrun = 'cat {binary}'\n\
                 build = ['sh', '-c', 'echo $(({t[0]} * {n} + {t[1]} + {on})) > {binary}']\n[parameters]\n\
                 on = { choices = [0, 1] }\nt = { count = 2, min = 0, max = 20, integer = true }\n\
                 n = { min = 1, max = 20, integer = true, when = { on = 1 } }";
    std::fs::write(home.join("built.toml"), built).unwrap();
    run("tune built.toml --out built-here".into());
    run(format!("tune built.toml --out built-there {dask}"));
    assert_eq!(result(home, "built-here"), result(home, "built-there"));
    for command in [
        "eval dt10 --set rows=6 --baseline lee --json",
        "match connect4 si2@depth=2 random --games 30 --json",
    ] {
        assert_eq!(run(command.into()), run(format!("{command} {dask}")));
    }

    let mut tuner = spawn(home, &format!("tune bot.toml --out far {dask}"));
    // The tuner's own rehearsal, and then both workers.
    let players = || {
        read(home, "players").lines().map(String::from).collect::<std::collections::HashSet<_>>()
    };
    wait_until(|| home.join("far/checkpoint.json").exists() && players().len() == 3);
    workers.pop();
    assert!(tuner.try_wait().unwrap().is_none() && tuner.wait().unwrap().success());
    run("tune bot.toml --out near".into());
    assert_eq!(result(home, "far"), result(home, "near"));
}

#[test]
#[ignore = "needs Dask"]
fn a_cluster_that_cannot_play_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let (scheduler, dask) = Dask::scheduler(home);
    let eval = || run_in(home, &format!("eval lee --games 2 {dask}"), "");
    eval().fails(3, "no workers; start one with `dask worker");

    std::fs::write(home.join("weightsmith"), "#!/bin/sh\necho weightsmith 0.0.0\n").unwrap();
    std::fs::set_permissions(home.join("weightsmith"), PermissionsExt::from_mode(0o755)).unwrap();
    let worker = Dask::worker(home, home);
    eval().fails(3, "another version, `weightsmith 0.0.0`");

    drop((worker, scheduler));
    eval().fails(3, "start one with `dask scheduler`");
}

#[test]
#[ignore = "needs Dask"]
fn two_runs_share_a_worker_and_an_interrupt_ends_the_games_there() {
    use rustix::process::{Pid, Signal, kill_process, test_kill_process};

    let body = "echo $$ >> players; [ -e hang ] && echo $$ > hung && exec sleep 600; sleep 0.01; answer $x";
    let folder = program(body, "");
    let home = folder.path();
    let (_scheduler, dask) = Dask::scheduler(home);
    let _worker = Dask::worker(home, Path::new(BINARY).parent().unwrap());
    let tune = |name: &str| spawn(home, &format!("tune bot.toml --out {name} {dask}"));
    for mut tuner in ["a", "b"].map(tune) {
        assert!(tuner.wait().unwrap().success());
    }
    // For each run, two programs in the tuner's own rehearsal and one on the worker.
    let players = read(home, "players");
    assert_eq!(players.lines().collect::<std::collections::HashSet<_>>().len(), 6);

    let mut tuner = spawn(home, &format!("tune bot.toml --episodes 100000 --out c {dask}"));
    wait_until(|| home.join("c/checkpoint.json").exists());
    std::fs::write(home.join("hang"), "").unwrap();
    let hung =
        || Pid::from_raw(std::fs::read_to_string(home.join("hung")).ok()?.trim().parse().ok()?);
    wait_until(|| hung().is_some());
    kill_process(Pid::from_child(&tuner), Signal::INT).unwrap();
    assert_eq!(tuner.wait().unwrap().code(), Some(130));
    // Well before the program's own timeout would end it.
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        test_kill_process(hung().unwrap()).is_err()
    };
    assert!((0..2000).any(is_gone));

    run_in(home, "eval lee --dask tls://127.0.0.1:1", "").fails(3, "TLS__CA_FILE");
}

#[test]
fn missing_python_names_the_cure() {
    let mut command = assert_cmd::Command::new(BINARY);
    command
        .args(["eval", "lee", "--dask", "tcp://127.0.0.1:1"])
        .env("WEIGHTSMITH_PYTHON", "no-such-python");
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pip install distributed"));
}

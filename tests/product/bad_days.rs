//! Signals, odd output paths and edited run folders lose no work.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::common::{BINARY, run_in};
use crate::tuning::wait_until;

const MATCH: &str = "match connect4 random random --games 2";
const TUNE: &str = "tune tetris-10x10 --population 4 --set held_out=2 --set rows=4 --set stage=[]";

#[test]
fn nohup_outlives_a_hangup_and_a_quit_leaves_no_program_behind() {
    let folder = tempfile::tempdir().unwrap();
    let game = "echo $$ > started; while [ ! -e go ]; do sleep 0.01; done; echo $$ > stuck; exec sleep 600";
    let mut tuner = Command::new("nohup");
    tuner.args([
        BINARY,
        "tune",
        "--parameter",
        "x=1..9",
        "--threads",
        "1",
        "--",
        "sh",
        "-c",
        game,
        "{x}",
    ]);
    // A shell may have started the tests with this signal ignored.
    let flag = std::sync::Arc::default();
    signal_hook::flag::register(signal_hook::consts::SIGQUIT, flag).unwrap();
    let mut tuner =
        tuner.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let pid_in = |file: &str| {
        Pid::from_raw(fs::read_to_string(folder.path().join(file)).ok()?.trim().parse().ok()?)
    };
    wait_until(|| pid_in("started").is_some());
    kill_process(Pid::from_child(&tuner), Signal::HUP).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(tuner.try_wait().unwrap().is_none());

    fs::write(folder.path().join("go"), "").unwrap();
    wait_until(|| pid_in("stuck").is_some());
    kill_process(Pid::from_child(&tuner), Signal::QUIT).unwrap();
    assert_eq!(tuner.wait().unwrap().code(), Some(130));
    assert!(test_kill_process(pid_in("stuck").unwrap()).is_err());
}

#[test]
fn every_output_gets_its_folder_or_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (command, name, written) in [
        (&*format!("{MATCH} --record"), "m.json", "m.json"),
        ("tetris compare --algorithms beam --html", "t.html", "t.html"),
        ("puzzle compare --count 2 --html", "p.html", "p.html"),
        ("connect4 compare --games 1 --depth 1 --html", "c.html", "c.html"),
        ("eval lee --set rows=4 --games 2 --sweep holes=1,2 --svg", "e", "e-sweep.svg"),
        ("puzzle solve 123456708 --trace", "t.csv", "t.csv"),
    ] {
        let run = |parent: &str| {
            run_in(folder.path(), &format!("{command}={parent}/{name}"), "pieces: t")
        };
        let refused = run("file");
        refused.fails(2, "cannot write file/");
        assert_eq!(refused.out, "");
        run(&format!("new/{name}")).ok();
        assert!(folder.path().join(format!("new/{name}/{written}")).is_file());
    }
}

#[test]
fn a_link_a_pipe_and_a_private_file_stay_what_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let [private, link, pipe] = ["private", "link", "pipe"].map(|name| folder.path().join(name));
    fs::write(&private, "").unwrap();
    fs::set_permissions(&private, PermissionsExt::from_mode(0o600)).unwrap();
    symlink("private", &link).unwrap();
    run_in(folder.path(), &format!("{MATCH} --record link"), "").ok();
    assert!(link.is_symlink());
    assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || (fs::read(&pipe).unwrap(), pipe.metadata().unwrap()));
    run_in(folder.path(), &format!("{MATCH} --record pipe"), "").ok();
    let (sent, pipe) = reader.join().unwrap();
    assert!(pipe.file_type().is_fifo());
    assert_eq!(sent, fs::read(private).unwrap());
}

#[test]
fn a_resume_keeps_every_generation_that_an_edited_log_still_has() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let log = |name: &str| folder.path().join(name).join("log.jsonl");
    run(&format!("{TUNE} --generations 9 --out whole")).ok();
    let whole = fs::read_to_string(log("whole")).unwrap();
    let resumed = |name: &str, edit: fn(&str) -> String| {
        run(&format!("{TUNE} --generations 6 --out {name}")).ok();
        fs::write(log(name), edit(&fs::read_to_string(log(name)).unwrap())).unwrap();
        let leftover = log(name).with_file_name(".tmpAb12Cd");
        fs::write(&leftover, "").unwrap();
        let said = run(&format!("tune --resume {name} --generations 9")).err;
        assert!(!leftover.exists());
        (
            fs::read_to_string(log(name)).unwrap().lines().count(),
            said.contains("has been shortened"),
        )
    };
    assert_eq!(whole.lines().count(), 9);
    assert_eq!(
        resumed("crlf", |log| format!("\u{feff}{}\r\n", log.replace('\n', "\r\n"))),
        (9, false)
    );
    assert_eq!(resumed("unended", |log| log.trim_end().into()), (9, false));
    assert_eq!(resumed("crashed", |log| format!("{log}{{\"generation\":7}}\n{{\"gen")), (9, false));
    assert_eq!(resumed("short", |log| log.split_inclusive('\n').skip(2).collect()), (7, true));
}

#[test]
fn a_full_disk_is_not_blamed_on_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let tune =
        "tune --parameter x=1..9 --episodes 60 --out r -- sh -c 'mkdir -p r/best.json; echo 1' {x}";
    let ran = run_in(folder.path(), tune, "");
    ran.fails(3, "cannot write");
    assert!(!ran.err.contains("program's command"), "{ran:?}");
}

#[test]
fn an_endless_line_ends_a_game_at_the_keyboard() {
    let mut play = Command::new(BINARY);
    play.args(["connect4", "play"]).stdin(fs::File::open("/dev/zero").unwrap());
    assert!(play.output().unwrap().status.code().is_some());
}

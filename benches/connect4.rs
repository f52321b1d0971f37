//! The exact solver beside the crate `connect-four-ai`, on Pascal Pons's positions.
//!
//! ```text
//! WEIGHTSMITH_SHARED=../shared cargo bench --bench connect4 -- Test_L2_R2 Test_L1_R2:100
//! ```
//!
//! Each argument is a set, and perhaps how many of its positions to take. Both solvers have one
//! thread and no book, and keep their tables between positions. Our time is the whole command's;
//! the peer's starts once its table is made.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use connect_four_ai::{Position, Solver};

const DEFAULT_SETS: [&str; 2] = ["Test_L2_R2", "Test_L1_R2:100"];

fn main() {
    let Some(shared) = std::env::var_os("WEIGHTSMITH_SHARED") else {
        return eprintln!("Set WEIGHTSMITH_SHARED to the folder that holds connect4/pons.");
    };
    let mut sets: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    if sets.is_empty() {
        sets = DEFAULT_SETS.map(String::from).into();
    }
    println!("set         positions   ours ms   peer ms   ratio   our peak");
    for set in sets {
        let (name, count) = match set.split_once(':') {
            Some((name, count)) => (name, count.parse().expect("a count after the colon")),
            None => (set.as_str(), usize::MAX),
        };
        let text = std::fs::read_to_string(Path::new(&shared).join("connect4/pons").join(name));
        let text = text.expect("the set exists");
        let cases: Vec<_> = text.lines().filter_map(|l| l.split_once(' ')).take(count).collect();
        let ((ours, peak), peer) = (ours(&cases), peer(&cases));
        let (count, ratio) = (cases.len(), peer / ours);
        let [ours, peer] = [ours, peer].map(|seconds| 1e3 * seconds / count as f64);
        println!("{name:11} {count:9} {ours:9.3} {peer:9.3} {ratio:6.1}×   {peak}");
    }
}

/// The seconds taken, and the peak memory where the system tells it.
fn ours(cases: &[(&str, &str)]) -> (f64, String) {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_weightsmith"));
    command
        .args(["connect4", "solve", "--no-book", "--threads", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let questions: String = cases.iter().map(|(moves, _)| format!("{moves}\n")).collect();
    input.write_all(questions.as_bytes()).unwrap();
    let mut answers = BufReader::new(output).lines();
    for (moves, score) in cases {
        assert_eq!(answers.next().unwrap().unwrap(), format!("{moves} {score}"));
    }
    let seconds = started.elapsed().as_secs_f64();

    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
    let peak = status.unwrap_or_default().lines().find_map(|line| {
        let kilobytes = line.strip_prefix("VmHWM:")?.split_whitespace().next()?;
        Some(format!("{} MB", kilobytes.parse::<u64>().ok()? >> 10))
    });
    drop(input);
    child.wait().unwrap();
    (seconds, peak.unwrap_or_default())
}

fn peer(cases: &[(&str, &str)]) -> f64 {
    let mut solver = Solver::empty();
    let started = Instant::now();
    for (moves, score) in cases {
        assert_eq!(solver.solve(&Position::from_moves(moves).unwrap()).to_string(), *score);
    }
    started.elapsed().as_secs_f64()
}

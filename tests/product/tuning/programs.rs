//! A user's program, well and badly behaved. The programs are shell scripts.
#![cfg(unix)]

use std::fs;

use tempfile::TempDir;

use super::{read, result, wait_until};
use crate::common::{run, run_in};

/// Sets `id` and `x` from each request, and runs `$BODY`.
const SCRIPT: &str = r#"
answer() { echo "{\"id\":$id,\"score\":$1}"; }
while read -r line; do
    id=${line#*\"id\":}; id=${id%%,*}
    x=${line#*\"x\":}; x=${x%%\}*}
    $BODY
done"#;

pub fn program(body: &str, settings: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let config = format!(
        "episodes = 300\n[objective]\ncommand = [\"sh\", \"bot.sh\"]\n{settings}\n\
         [parameters]\nx = {{ min = -5, max = 5 }}\n"
    );
    fs::write(folder.path().join("bot.toml"), config).unwrap();
    rewrite(&folder, body);
    folder
}

fn rewrite(folder: &TempDir, body: &str) {
    fs::write(folder.path().join("bot.sh"), SCRIPT.replace("$BODY", body)).unwrap();
}

#[test]
fn a_program_is_tuned_in_its_own_folder_towards_its_goal() {
    let folder = program("echo $line >> seen; echo hello >&2; answer $x", "goal = \"minimize\"");
    let (home, tune) = (folder.path(), folder.path().join("bot.toml"));
    let ran = run(&format!("tune {} --out {}", tune.display(), home.join("r").display()), "");
    assert!(!ran.err.contains("warning") && ran.ok().contains("Tuned minus start: -"));
    let (best, _) = result(home, "r");
    assert!(best["weights"]["x"].as_f64().unwrap() < -4.5);
    assert_eq!(best["made_by"]["episodes"], read(home, "seen").lines().count());
    assert!(
        read(home, "seen").lines().count() <= 300
            && read(home, "r/stderr.log").starts_with("hello")
    );
    assert_eq!(
        run_in(home, "eval r --games 3 --json", "").json()["score"]["mean"],
        best["weights"]["x"]
    );
}

#[test]
fn each_fault_is_named_and_the_mended_run_resumes() {
    let sound = program("answer $x", "");
    run_in(sound.path(), "tune bot.toml --out r", "").ok();
    for (fault, words) in [
        ("echo boom >&2; exit 7", "ended with exit status: 7"),
        ("echo loading", "printed `loading`"),
        ("answer NaN", "finite number"),
        (r#"echo "{\"id\":$id,\"error\":\"no board\"}""#, "reported an error: no board"),
        ("cat /dev/zero", "wrote a line of over"),
    ] {
        let folder = program(&format!("if [ $id -gt 40 ]; then {fault}; else answer $x; fi"), "");
        let ran = run_in(folder.path(), "tune bot.toml --out r", "");
        for words in [words, "command: sh bot.sh", "\"weights\":{\"x\":", "\"seed\":", "--resume r"]
        {
            ran.fails(3, words);
        }
        assert_eq!(ran.err.contains("\n    boom"), fault.contains("boom"));
        rewrite(&folder, "answer $x");
        run_in(folder.path(), "tune --resume r", "").ok();
        assert_eq!(result(folder.path(), "r"), result(sound.path(), "r"));
    }
}

#[test]
fn a_program_that_plays_one_game_is_pointed_to_run() {
    let folder = program("echo 42; exit", "");
    run_in(folder.path(), "tune bot.toml", "").fails(3, "write `run` in place of `command`");
}

#[test]
fn a_hang_times_out_and_leaves_no_process_behind() {
    let folder = program("sleep 600 & echo $! > pid; wait", "timeout = 1");
    run_in(folder.path(), "tune bot.toml", "").fails(3, "gave no answer in 1 s");
    let pid = read(folder.path(), "pid");
    let state = || {
        std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid.trim()])
            .output()
            .unwrap()
            .stdout
    };
    wait_until(|| matches!(state().trim_ascii().first(), None | Some(b'Z')));
}

#[test]
fn a_missing_program_and_one_that_never_flushes_are_told_apart() {
    let folder = program("answer $x", "timeout = 3000");
    run_in(folder.path(), "tune bot.toml --set command=./nope", "")
        .fails(3, "cannot start the command `./nope`");
    let buffered = "tune bot.toml --set 'command=[\"sh\", \"-c\", \"sh bot.sh | sort\"]'";
    run_in(folder.path(), buffered, "").fails(3, "flush standard output");
}

#[test]
fn a_failed_game_ranks_last_and_is_never_a_score_of_zero() {
    // Every real score is below 0, so counting a failure as 0 would draw the tuner to it.
    let folder =
        program("case $x in -*|0.0) answer -5;; *) exit 1;; esac", "on_failure = \"worst\"");
    let ran = run_in(folder.path(), "tune bot.toml --out r", "");
    assert!(ran.status == 0 && ran.err.contains("failed games ranked last"), "{ran:?}");
    let (best, log) = result(folder.path(), "r");
    assert!(best["weights"]["x"].as_f64().unwrap() <= 0.0 && best["held_out"]["mean"] == -5.0);
    assert!(log.lines().all(|line| line.contains("\"best\":-5.0,\"mean\":-5.0")));
}

#[test]
fn a_seed_that_fails_every_candidate_costs_one_generation() {
    let body =
        r#"case $line in *[05]}) echo "{\"id\":$id,\"error\":\"no\"}";; *) answer $x;; esac"#;
    let folder = program(body, "on_failure = \"worst\"");
    run_in(folder.path(), "tune bot.toml --episodes 600 --out r", "").ok();
    let (best, log) = result(folder.path(), "r");
    assert!(best["weights"]["x"].as_f64().unwrap() > 4.0);
    assert!((log.lines().count() as u64) < best["made_by"]["generations"].as_u64().unwrap());
}

#[test]
fn nothing_may_change_what_the_scores_or_the_genes_mean() {
    let folder = program("answer $x", "");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("tune bot.toml --set 'stage=[{goal=\"minimize\"}]'").fails(2, "a stage cannot change");
    run("tune bot.toml --out r").ok();
    let wider = read(folder.path(), "r/config.toml").replace("max = 5.0", "max = 50.0");
    fs::write(folder.path().join("r/config.toml"), wider).unwrap();
    run("tune --resume r --episodes 600").fails(2, "start a new run --from this one");
}

#[test]
fn luck_that_is_not_from_the_seed_gets_a_warning() {
    let ran = run_in(program("answer $$", "").path(), "tune bot.toml", "");
    assert!(ran.status == 0 && ran.err.contains("the same weights and seed scored"), "{ran:?}");
}

#[test]
#[ignore = "needs Python, and Cargo with its registry"]
fn both_starters_tune_at_once() {
    for starter in ["python", "rust"] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("init {starter}"), "").ok();
        let ran = run_in(folder.path(), "tune my_bot.toml --episodes 400 --set timeout=600", "");
        assert!(
            ran.status == 0 && !ran.out.contains("no gain") && !ran.err.contains("warning"),
            "{ran:?}"
        );
    }
}

#[test]
fn chance_failures_do_not_hand_back_the_start() {
    // One game in eight fails, whatever the weights.
    let body = r#"if [ $((id % 8)) = 0 ]; then
        echo "{\"id\":$id,\"error\":\"oops\"}"; else answer $x; fi"#;
    let folder = program(body, "on_failure = \"worst\"");
    let tune = "tune bot.toml --episodes 900 --set held_out=64 --threads 1 --json";
    let best = run_in(folder.path(), tune, "").json();
    assert!(best["weights"]["x"].as_f64().unwrap() > 4.0, "{best}");
    assert_eq!(best["held_out"]["failed"], 8);
}

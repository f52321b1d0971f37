//! Input as people have it, and messages as people read them.

use crate::common::{run, run_in};

#[test]
fn a_board_in_colours_scores_what_it_should() {
    for board in [
        "2 2 3 3 3 4 5 5 7 0\n2 2 3 3 4 4 4 4 6 0\npieces: i",
        "JJLLLSSZZ_\nIIIITTTJJ_\npieces: i",
        r#"{"board": [[2,2,3,3,3,4,5,5,7,0], [2,2,3,3,4,4,4,4,6,0]], "pieces": "i"}"#,
    ] {
        assert_eq!(run("solve --json", board).json()["points"], 300, "{board}");
    }
}

#[test]
fn a_fumen_is_read_and_a_plan_is_written_as_one() {
    assert_eq!(run("solve --json", "v115@bhI8KeAgH\npieces: i").json()["points"], 100);
    let problem = run("tetris generate --pieces 3", "").json();
    let fumen = run("tetris generate --pieces 3 --fumen", "").ok();
    let plan = run("solve --fumen --nodes 1000", &fumen).ok();
    let ran = run("solve --json --nodes 1000", &plan);
    assert!(ran.err.contains("skipped the fumen's 2 later pages"), "{ran:?}");
    let again = ran.json();
    assert!(again["board"] == problem["board"] && again["pieces"] == problem["pieces"]);
}

#[test]
fn a_skipped_title_is_named() {
    run("solve", "My board\n#########.\ni").fails(0, "standard input: line 1: skipped `My board`");
    run("puzzle solve", "My board\n1 2\n0 3").fails(0, "line 1: skipped `My board`");
}

#[test]
fn puzzles_with_a_size_a_snail_or_a_comment_are_solved() {
    for (flags, board, moves) in [
        ("", "3\n0 1 3\n4 2 5\n7 8 6\n", "4 moves"),
        ("--goal snail", "# note\n3\n0 2 3\n1 6 4\n8 7 5\n", "4 moves"),
        ("", "1 2 3\n4 0 6 #ROW two\n7 5 8\n", "2 moves"),
    ] {
        let answer = run(&format!("puzzle solve - {flags}"), board).ok();
        assert!(answer.contains(&format!("{moves}, optimal")), "{answer}");
    }
}

#[test]
fn a_column_that_is_taken_for_a_score_gets_one_warning() {
    let ran = run("connect4 solve --nodes 1", "4453 -2\n44 5\n44 6\n");
    assert!(ran.err.starts_with("warning: line 2: 5 was taken for a score"), "{ran:?}");
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn a_plan_beyond_the_limit_on_typed_files_is_checked() {
    let problem = run("tetris generate --empty --pieces 450000", "").ok();
    let plan = run("solve --algorithm beam --width 1 --weights dt20 --json", &problem).ok();
    assert!(plan.len() > 16 << 20);
    assert!(run("tetris check", &plan).ok().starts_with("Valid: 450000 moves"));
}

#[test]
fn zero_is_no_weights_in_every_game() {
    run("solve --weights zero", "pieces: till").ok();
    run("puzzle solve 123456708 --weights zero", "").ok();
    run("match connect4 zero random --games 2 --set depth=2", "").ok();
    run("match tron zero random --games 2", "").ok();
}

#[test]
fn eval_sets_one_weight() {
    let folder = tempfile::tempdir().unwrap();
    let score = |holes: i32, flags: &str| {
        let weights = format!(r#"{{"weights": {{"Holes": {holes}, "height": -1}}}}"#);
        std::fs::write(folder.path().join("w.json"), weights).unwrap();
        let command = format!("eval w.json --config tetris-10x10 --games 4 --json {flags}");
        run_in(folder.path(), &command, "").json()["score"].take()
    };
    assert_eq!(score(-9, "--set parameters.holes.value=5"), score(5, ""));
    assert_ne!(score(-9, ""), score(5, ""));
}

#[test]
fn messages_are_plain() {
    run("tune --set zzzz=1", "").fails(2, "randomizer");
    assert!(!run("tune tetris --set rows=1", "").err.contains("tetris: tetris:"));
    run("tune --set name=1.5", "").fails(2, "expected a string, not 1.5");
    let plan = run("solve --json", "pieces: t").ok();
    assert_eq!(run("tetris check", &plan).ok(), "Valid: 1 move scores 0 points.\n");
    assert!(run("tetris watch dt20 --pieces 1 --delay 0", "").ok().contains(" 1 piece,"));
}

#[cfg(unix)]
#[test]
fn printed_commands_work_and_hold_no_escape_code_whatever_the_runs_name() {
    for name in ["-rf", "start", "a\x1b[2Jb"] {
        let folder = tempfile::tempdir().unwrap();
        let tune = "tune connect4 --set depth=1 --set held_out=2 --generations 1";
        let tuned = run_in(folder.path(), &format!("{tune} '--out={name}'"), "");
        assert!(!format!("{}{}", tuned.out, tuned.err).contains('\x1b'), "{tuned:?}");
        let text = tuned.ok();
        let is_shown = |line: &&str| {
            line.starts_with("  weightsmith inspect") || line.starts_with("  weightsmith match")
        };
        assert_eq!(text.lines().filter(is_shown).count(), 2);
        for line in text.lines().filter(is_shown) {
            let line = line.replacen("weightsmith", crate::common::BINARY, 1);
            let ran = std::process::Command::new("bash")
                .args(["-c", &line.replace(r"\u00", r"\x")])
                .current_dir(&folder)
                .output()
                .unwrap();
            let said = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
            assert!(ran.status.success() && !said.contains('\x1b'), "{line}: {said}");
            assert!(!said.starts_with("start against start"), "{line}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_tron_bot_needs_no_line_end() {
    let folder = tempfile::tempdir().unwrap();
    let bot = "while read -r _ rows; do for _ in $(seq $rows); do read -r _; done; printf 1; done";
    std::fs::write(folder.path().join("bot.sh"), bot).unwrap();
    let command = "match tron 'sh bot.sh' random --games 2 --set timeout=20 --json";
    assert_eq!(run_in(folder.path(), command, "").json()["forfeits"], serde_json::json!([0, 0]));
}

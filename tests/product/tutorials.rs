//! The tutorials' commands print what their pages show.

use std::path::Path;
use std::process::Command;

use crate::common::BINARY;

/// Runs each `$` line of a page's console blocks. The lines under it must come in its output in
/// that order, where `…` stands for any that are left out.
fn follow(page: &str) {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(steps.len() >= 4, "{page} has lost its commands");
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap();
        let script = format!("weightsmith() {{ \"$0\" \"$@\"; }}; {command}");
        let ran =
            Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder).output().unwrap();
        assert!(ran.status.success(), "{command}: {}", String::from_utf8_lossy(&ran.stderr));
        let printed = String::from_utf8(ran.stdout).unwrap();
        let mut lines = printed.lines();
        for wanted in shown.lines().filter(|line| *line != "…") {
            assert!(
                lines.any(|line| line == wanted),
                "{command} did not print `{wanted}`:\n{printed}"
            );
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_tetris_tutorial_is_true() {
    follow("docs/tetris-tutorial.md");
}

#[test]
#[ignore = "needs Python"]
fn the_bot_tutorial_is_true() {
    follow("docs/bot-tutorial.md");
}

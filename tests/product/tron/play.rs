//! `tron play`.

use crate::common::{run, run_in};

#[test]
fn a_watched_game_ends_and_repeats_with_a_node_budget() {
    let watch = || {
        let out = run("tron play --watch zero --size 9 --nodes 300", "").ok();
        out.lines().filter(|line| !line.contains("nodes")).collect::<Vec<_>>().join("\n")
    };
    assert!(watch().ends_with("o (tron) won.") && watch() == watch(), "{}", watch());
}

#[test]
fn a_person_plays_by_keys_words_arrows_and_enter() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.txt"), "5 4\n1    \n     \n#####\n2    \n").unwrap();
    let ran = run_in(folder.path(), "tron play map.txt", "D\nwhat\n\ndown \x1b[C\nw\n");
    assert!(ran.err.contains("`what` is not a move"));
    assert!(ran.ok().ends_with("x x x X .\n. . x x .\n# # # # #\no o o o O\nx (you) won.\n"));
}

#[test]
fn a_game_goes_on_from_given_turns_and_a_crash_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.txt"), "5 4\n1    \n     \n#####\n2    \n").unwrap();
    let play =
        |turns: &str| run_in(folder.path(), &format!("tron play map.txt --from {turns}"), "");
    assert!(play("'rr, DR'").ok().contains("x x . . .\n. X . . .\n# # # # #\no o O . .\n"));
    let crash = play("'RR LR'").ok();
    assert!(crash.contains("own trail") && crash.ends_with("o (tron) won.\n"), "{crash}");
    play("'RR Q'").fails(2, "--from");
}

#[test]
fn each_bot_has_its_own_budget() {
    let out = run("tron play --size 9 --watch zero@depth=1 --weights tron@depth=3", "").ok();
    let first = |mark| out.lines().find(|line| line.starts_with(mark) && line.contains("nodes"));
    assert!(first("x ").unwrap().contains("depth 1") && first("o ").unwrap().contains("depth 3"));
}

#[test]
fn quitting_and_bad_maps_end_cleanly() {
    assert!(run("tron play", "q\n").ok().ends_with("left unfinished.\n"));
    run("tron play --size 200", "").fails(2, "from 7 to 128");
    run("tron play nowhere.txt", "").fails(2, "nowhere.txt");
}

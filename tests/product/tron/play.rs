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
fn quitting_and_bad_maps_end_cleanly() {
    assert!(run("tron play", "q\n").ok().ends_with("left unfinished.\n"));
    run("tron play --size 200", "").fails(2, "from 7 to 128");
    run("tron play nowhere.txt", "").fails(2, "nowhere.txt");
}

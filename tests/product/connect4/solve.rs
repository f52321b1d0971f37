//! `connect4 solve`.

use crate::common::{run, run_in, shared};

#[test]
fn bad_lines_get_their_number_and_reason_and_the_rest_are_answered() {
    let ran = run("connect4 solve", "4455\n4444444\n\n48\n1212121\n121212\n");
    assert_eq!(ran.out, "4455 18\n121212 18\n");
    ran.fails(2, "line 2: move 7: column 4 is full");
    ran.fails(2, "line 4: move 2: there is no column 8");
    ran.fails(2, "line 5: move 7: the game is already won");
}

#[test]
fn each_column_gets_its_score() {
    let out = run("connect4 solve --columns", "777777121212\n").ok();
    assert!(out.starts_with("777777121212 15 ") && out.ends_with(" -15 -15 -15 -15 -\n"), "{out}");
}

#[test]
fn a_budget_that_runs_out_says_so() {
    let ran = run("connect4 solve --no-book --nodes 1000", "-\n4455");
    assert_eq!((ran.status, ran.out.as_str()), (1, "- ?\n4455 18\n"));
}

#[test]
fn the_book_answers_the_opening_with_no_search() {
    let ran = run("connect4 solve --columns --nodes 1000", "-\n");
    assert_eq!(ran.ok(), "- -2 -1 0 1 0 -1 -2\n");
}

#[test]
#[ignore = "needs the reference data"]
fn the_book_agrees_with_ponss_openings() {
    let text = std::fs::read_to_string(shared("connect4/pons/Test_L1_R3")).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| line.find(' ') <= Some(8)).collect();
    let questions: Vec<&str> = lines.iter().map(|line| line.split(' ').next().unwrap()).collect();
    let answers = run("connect4 solve --nodes 1000", &questions.join("\n")).ok();
    assert!(lines.len() > 100 && answers.lines().eq(lines), "{answers}");
}

#[test]
fn a_file_from_another_system_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = "\u{feff}4455\r\n121212\r".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(folder.path().join("in.txt"), utf16.collect::<Vec<u8>>()).unwrap();
    assert_eq!(run_in(folder.path(), "connect4 solve in.txt", "").ok(), "4455 18\n121212 18\n");
}

#[test]
#[ignore = "needs the reference data"]
fn it_scores_ponss_positions_exactly() {
    for (set, count) in
        [("L3_R1", 1000), ("L2_R1", 1000), ("L2_R2", 1000), ("L1_R1", 1000), ("L1_R2", 200)]
    {
        let text = std::fs::read_to_string(shared(&format!("connect4/pons/Test_{set}"))).unwrap();
        let lines: Vec<&str> = text.lines().take(count).collect();
        let questions: Vec<&str> =
            lines.iter().map(|line| line.split(' ').next().unwrap()).collect();
        let answers = run("connect4 solve", &questions.join("\n")).ok();
        assert_eq!(
            (answers.lines().collect::<Vec<_>>(), lines.len()),
            (lines.clone(), count),
            "{set}"
        );
    }
}

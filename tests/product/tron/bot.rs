//! `tron bot`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::{BINARY, run, shared};

/// Red has three cells to its left and two to its right. Green can only go up.
const POCKETS: &str = "0 3 1 7\n2 8\n---r--#-\n#######g\n";

#[test]
fn it_answers_hackerrank_for_either_colour() {
    assert_eq!(run("tron bot", &format!("r\n{POCKETS}")).ok(), "LEFT\n");
    assert_eq!(run("tron bot", &format!("\u{feff}g\r\n{POCKETS}")).ok(), "UP\n");
}

#[test]
fn it_answers_hackerrank_without_a_size() {
    let wall = "###############\n".repeat(13);
    let input = format!("r\n0 1 14 0\n-r-------------\n{wall}g--------------\n");
    assert_eq!(run("tron bot", &input).ok(), "RIGHT\n");
}

#[test]
fn every_search_and_weights_take_the_win() {
    // The opponent has two moves left. The fork on the right has more cells, but no path of three.
    let input = "7 4\n#### ##\n   1  #\n#### ##\n2  ####\n";
    for flags in ["", "--weights zero --algorithm minimax", "--weights course --no-table"] {
        let ran = run(&format!("tron bot --depth 5 --no-fill --explain {flags}"), input);
        assert_eq!(ran.ok(), "4\n");
    }
}

#[test]
fn it_answers_each_google_turn_before_the_next_is_sent() {
    let mut command = Command::new(BINARY);
    command.args(["tron", "bot"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut bot = command.spawn().unwrap();
    let mut answers = BufReader::new(bot.stdout.take().unwrap()).lines();
    for (row, answer) in [(" 1  #2", "2"), ("  1 #2", "4")] {
        write!(bot.stdin.as_ref().unwrap(), "6 1\n{row}\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(bot.wait().unwrap().success());
}

#[test]
fn it_answers_with_no_move_left_and_with_no_time() {
    assert_eq!(run("tron bot", "4 1\n1#2 \n").ok(), "1\n");
    assert_eq!(run("tron bot --time 0", "3 2\n1# \n  2\n").ok(), "3\n");
}

#[test]
fn bad_input_is_refused_with_its_place() {
    run("tron bot", "3 1\n1 2\n3 1\n1?2\n").fails(2, "standard input: line 4: column 2 has '?'");
    run("tron bot", "").fails(2, "no position");
    run("tron bot", &"9".repeat(5000)).fails(2, "line 1: it is longer than 4096 bytes");
    run("tron bot --weights lee", "").fails(2, "for `tetris`, not tron");
    run("tron bot --depth 0", "").fails(2, "depth is 0");
}

#[test]
#[ignore = "needs the reference data"]
fn it_answers_the_published_sample() {
    let input = std::fs::read_to_string(shared("tron/hackerrank_input.txt")).unwrap();
    assert_eq!(run("tron bot", &input).ok(), "DOWN\n");
}

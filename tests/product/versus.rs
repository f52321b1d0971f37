//! Versus Tetris through the command line.

use serde_json::{Value, json};

use crate::common::{BINARY, run, run_in, shared};

fn quoted(command: &str) -> String {
    shlex::try_quote(command).unwrap().into()
}

fn our_bot(flags: &str) -> String {
    quoted(&format!("{} versus bot {flags}", quoted(BINARY)))
}

fn counts(pieces: &str, board: &str) -> (u64, u64) {
    let flag = if board.is_empty() { "" } else { "--board -" };
    let counts = run(&format!("versus perft {pieces} {flag} --json"), board).json();
    (counts["cells"].as_u64().unwrap(), counts["spins"].as_u64().unwrap())
}

#[test]
fn perft_reads_a_board_however_it_is_written() {
    assert_eq!(run("versus perft tt", "").ok(), "cells 1182\nspins 1190\n");
    for board in [
        "####......\n###...####\n####.#####\n",
        "\u{feff}A slot\r\n\r\nXXXX______\r\nXXX___XXXX\r\nXXXX_XXXXX",
        "####....../###...####/####.#####",
        r#"{"board": ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], "pieces": "t"}"#,
    ] {
        assert_eq!(counts("T", board), (37, 38), "{board}");
    }
    run("versus perft T --board -", "###...###\n").fails(2, "line 1: the row has 9 cells");
    run("versus perft T --board -", &"#########.\n".repeat(41)).fails(2, "it has 40");
    run("versus perft TX", "").fails(2, "piece 2 is `X`");
}

#[test]
#[ignore = "needs the reference data"]
fn perft_gives_every_count_of_the_sheet() {
    let sheet = std::fs::read_to_string(shared("tetris/versus.md")).unwrap();
    let table = sheet.split_once("| board | pieces | cells | spins |").unwrap().1;
    let mut checked = 0;
    for row in table.trim().lines().skip(1).take_while(|line| line.starts_with('|')) {
        let fields: Vec<&str> = row.split('|').map(str::trim).collect();
        let board = match fields[1].split('`').collect::<Vec<_>>()[..] {
            ["empty"] => String::new(),
            ["", rows, ""] => rows.into(),
            ["19 rows of ", row, ""] => format!("{row}\n").repeat(19),
            _ => panic!("an unknown board: {row}"),
        };
        let spins = if fields[4] == "the same" { fields[3] } else { fields[4] };
        let numbers = |list: &str| -> Vec<u64> {
            list.split(", ").map(|number| number.replace(',', "").parse().unwrap()).collect()
        };
        let found: Vec<_> = fields[2].split(", ").map(|pieces| counts(pieces, &board)).collect();
        assert_eq!(found.into_iter().unzip(), (numbers(fields[3]), numbers(spins)), "{row}");
        checked += numbers(spins).len();
    }
    assert_eq!(checked, 19);
}

#[test]
fn the_tuned_weights_spin_and_beat_the_others() {
    let drill = run("eval versus --config versus --games 4 --set nodes=50 --json", "").ok();
    assert!(drill.contains("spins"), "{drill}");
    let by_hand = quoted(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/versus-by-hand.json"));
    for (other, least) in [(by_hand.as_str(), 0.6), ("random", 1.0)] {
        let command = format!("match versus versus {other} --set nodes=30 --games 60 --json");
        let record = run(&command, "").json();
        assert!(record["score"]["mean"].as_f64().unwrap() >= least, "{other}: {}", record["score"]);
    }
}

#[test]
fn a_match_repeats_says_why_each_game_ended_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let command = "match versus versus versus@nodes=5 --set nodes=20 --games 4 --json";
    let record = run_in(folder.path(), &format!("{command} --record m.json"), "").json();
    assert_eq!(record, run(&format!("{command} --threads 1"), "").json());
    let listing = run_in(folder.path(), "match --replay m.json", "").ok();
    assert_eq!(listing.matches("wins: a top-out at frame").count(), 4, "{listing}");
    let replay = run_in(folder.path(), "match --replay m.json --game 2", "").ok();
    assert!(replay.contains("of garbage") && replay.contains("tops out"));

    let short = run("match versus versus versus --set draw_after=400 --games 2 --json", "").json();
    assert_eq!(short["draws"], 2);
    run("match versus versus versus@preview=1", "").fails(2, "both players share");
    run("match versus versus random --set 'clears=[0,1]'", "").fails(2, "clears must list");
}

#[test]
fn over_the_protocol_the_bot_makes_the_moves_of_its_weights() {
    let settings =
        "--set frame_time=0.0001 --set timeout=60 --set draw_after=2500 --games 2 --json";
    for preview in [0, 1, 4, 20] {
        let bot = our_bot("--set nodes=150");
        let command =
            format!("match versus {bot} versus@nodes=20 --set preview={preview} {settings}");
        let record = run(&command, "").json();
        assert_eq!(record["forfeits"], json!([0, 0]), "{record}");
    }

    // Against a player that sends nothing, a delay changes no position.
    let first_moves = |player: &str| {
        let record = run(&format!("match versus {player} random {settings}"), "").json();
        let moves = record["records"][0]["moves"].as_str().unwrap().to_string();
        let words = moves.split(' ').take(6).map(|word| word.split('+').next().unwrap().into());
        words.collect::<Vec<String>>()
    };
    assert_eq!(first_moves(&our_bot("--set nodes=150")), first_moves("versus@nodes=150"));
}

fn start(queue: &str, rows: &[&str]) -> String {
    let cells =
        |row: &&str| row.chars().map(|mark| (mark == '#').then_some("G")).collect::<Value>();
    let board: Value = rows.iter().rev().map(cells).collect();
    let queue: Value = queue.chars().map(String::from).collect();
    json!({"type": "start", "hold": null, "queue": queue, "board": board, "back_to_back": true})
        .to_string()
}

#[test]
fn asked_at_once_the_bot_has_a_move_and_names_its_spin() {
    let slot = start("T", &["####......", "###...####", "####.#####"]);
    let lines = [r#"{"type": "rules"}"#, &slot, r#"{"type": "suggest"}"#, r#"{"type": "suggest"}"#];
    let said = run("versus bot", &lines.join("\r\n")).ok();
    let said: Vec<Value> = said.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((&said[0]["type"], &said[1]["type"]), (&json!("info"), &json!("ready")));
    let location = json!({"type": "T", "orientation": "south", "x": 4, "y": 1});
    assert_eq!(said[2]["moves"][0], json!({"location": location, "spin": "full"}));
    assert_eq!(said[2]["moves"][0], said[3]["moves"][0]);

    let play = json!({"type": "play", "move": {"location": location, "spin": "twirl"}});
    run("versus bot", &format!("{slot}\n{play}")).fails(2, "line 2: move.spin");
}

#[test]
fn the_drop_only_bot_warns_of_a_short_queue() {
    let warnings = |queue| run("tetris bot", &start(queue, &[])).err;
    assert!(warnings("TI").contains("top out"));
    assert_eq!(warnings("TIOLJ"), "");
}

#[cfg(unix)]
#[test]
fn a_guest_is_asked_again_after_nothing_and_forfeits_for_a_fault() {
    let ending = |answers: &str| {
        let script = format!(
            r#"echo hello; echo '{{"type":"info"}}'; read _; echo '{{"type":"ready"}}'; read _; {answers}"#
        );
        let bot = quoted(&format!("sh -c {}", quoted(&script)));
        let command = format!("match versus {bot} random --set frame_time=0.0001 --games 2 --json");
        let record = run(&command, "").json();
        record["records"][0]["forfeits"][0].to_string()
    };
    let nothing = r#"read _; echo '{"type":"suggestion","moves":[]}'"#;
    let nonsense = r#"read _; echo '{"type":"suggestion","moves":[7]}'; read _"#;
    assert!(
        ending(&format!("{nothing}; {nothing}; {nonsense}")).contains("no legal move in `[7]`")
    );
    assert!(
        ending(&format!("while :; do {nothing}; done")).contains("gave no `suggestion` in 0.5 s")
    );
    assert!(ending("read _; exit 3").contains("crashed"));
}

#[test]
fn watching_shows_both_boards_and_ends() {
    let seen = run("versus watch versus zero --set nodes=10", "").ok();
    assert!(seen.contains("hold  ") && seen.trim_end().ends_with("o tops out"));
    let lines = run("versus watch --frames 400 --json", "").ok();
    let last: Value = lines.lines().last().unwrap().parse().unwrap();
    assert_eq!(last["seats"][1]["queue"].as_str().unwrap().len(), 5);
    run("versus watch tron", "").fails(2, "are for `tron`");
}

#[test]
fn tuning_learns_from_drills_and_goes_on_in_duels() {
    let folder = tempfile::tempdir().unwrap();
    let small = "--set nodes=4 --set frames=1500 --set held_out=8 --json";
    let command = format!("tune versus --generations 6 --population 24 {small}");
    let tuned = run_in(folder.path(), &command, "").json();
    assert!(tuned["gain"]["ci95"][0].as_f64().unwrap() > 0.0, "{tuned}");
    let command = format!("tune versus-duel --generations 1 --population 4 {small}");
    let duelled = run_in(folder.path(), &command, "").json();
    assert_eq!(duelled["tuned_for"]["training"], "duel");
}

//! `weightsmith match`.

#[cfg(unix)]
mod bots;
mod own_game;

use crate::common::{run, run_in};

#[test]
fn the_thread_count_changes_nothing_and_the_seed_does() {
    let record =
        |flags| run(&format!("match connect4 si2@depth=2 random --json {flags}"), "").json();
    let one = record("--threads 1");
    assert_eq!(one, record("--threads 3"));
    assert_ne!(one["records"], record("--seed 2")["records"]);
    assert!(one["games"] == 100 && one["elo"]["ci95"][0].as_f64().unwrap() > 200.0);
}

#[test]
fn equal_players_split_every_pair() {
    let record =
        run("match connect4 si2@depth=3 si2@depth=3,table=off --games 19 --json", "").json();
    assert_eq!(record["pairs"], serde_json::json!([0, 0, 10, 0, 0]));
    assert_eq!(record["elo"]["mean"], 0.0);
}

#[test]
fn a_sequential_test_stops_once_it_is_sure() {
    for (players, verdict) in [("si2@depth=2 random", "h1"), ("random si2@depth=2", "h0")] {
        let record = run(&format!("match connect4 {players} --sprt -5,20 --json"), "").json();
        assert!(record["sprt"]["verdict"] == verdict && record["games"].as_u64() < Some(200));
    }
}

#[test]
fn a_saved_game_replays_move_by_move() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let record = run("match connect4 si2 random --games 2 --record m.json --json").json();
    let frames = run("match --replay m.json --game 2 --json").json();
    let moves = record["records"][1]["moves"].as_str().unwrap();
    assert_eq!(frames.as_array().unwrap().len(), moves.len() + 1);
    let shown = run("match --replay m.json --game 2").ok();
    assert!(shown.starts_with("Game 2: x is random, o is si2\n") && shown.ends_with("si2 wins\n"));
    assert!(run("match --replay m.json").ok().contains("wins 2, draws 0, losses 0"));
    run("match --replay m.json --game 3").fails(2, "from 1 to 2");

    for (from, to, words) in [
        (r#""format":1"#, r#""format":2"#, "update weightsmith"),
        (r#""moves":""#, r#""moves":"9"#, "game 1: moves: there is no column 9"),
        ("\"seats\":[0,1]", "\"seats\":[0,7]", "seats must be"),
        ("{", "", "expected a record"),
    ] {
        std::fs::write(folder.path().join("bad.json"), record.to_string().replace(from, to))
            .unwrap();
        run("match --replay bad.json --game 1").fails(2, words);
    }
}

#[test]
fn mistakes_are_named() {
    for (arguments, words) in [
        ("connect4 si2 randon", "did you mean `random`?"),
        ("connect4 si2@deph=2 random", "si2@deph=2: unknown key `deph`; did you mean `depth`?"),
        ("connect4 si2 missing.json", "missing.json: no such file"),
        ("connect4 si2 random --games 0", "--games is 0"),
        ("connect4 si2 random --sprt 5,0", "must be below"),
        ("connect4 si2 start --set time=-1", "time is -1, but must be from 0"),
    ] {
        run(&format!("match {arguments}"), "").fails(2, words);
    }
}

#[test]
fn a_game_for_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("alone.toml"), "game = 'puzzle'\nfeatures = ['manhattan']")
        .unwrap();
    run_in(folder.path(), "match alone.toml start start", "")
        .fails(2, "not a game for two players");
}

#[test]
fn repeated_games_count_once() {
    let play = |flags: &str| {
        run(&format!("match connect4 si2@depth=4 connect4@depth=4 --set opening=0 {flags}"), "")
    };
    let (many, two) = (play("--games 200 --json").json(), play("--games 2 --json").json());
    assert!(many["games"] == 200 && many["repeats"] == 198 && many["elo"] == two["elo"]);
    assert!(play("--games 6").ok().contains("4 games repeated an earlier pair"));
}

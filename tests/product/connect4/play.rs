//! `connect4 play` and `connect4 compare`.

use crate::common::run;

#[test]
fn a_game_survives_bad_moves_and_can_be_undone() {
    let out = run("connect4 play human", "1\n2\n9\nabc\n5\nU\n1\n2\n1\n2\n1\n").ok();
    assert!(out.contains("there is no column 9") && out.contains("`abc` is not a column"));
    assert!(out.ends_with("x wins. The game was 1212121\n"), "{out}");
}

#[test]
fn the_opponent_takes_its_win_and_a_game_can_be_left() {
    assert!(run("connect4 play --second --from 121212", "").ok().contains("You lose."));
    assert!(run("connect4 play --from 121212", "h\n").ok().contains("Try column 1"));
    assert!(run("connect4 play --from 44", "").ok().ends_with("add --from 44\n"));
}

#[test]
fn a_watched_game_goes_on_the_same_from_any_move() {
    let game = |from: &str| {
        let out = run(&format!("connect4 play si2@depth=2 --watch connect4@nodes=500 {from}"), "");
        out.ok().split_whitespace().last().unwrap().to_owned()
    };
    let whole = game("");
    assert_eq!(game(&format!("--from {}", &whole[..5])), whole);
}

#[test]
fn each_table_saves_nodes_over_the_last() {
    let comparison = run("connect4 compare --json", "").json();
    let games = comparison["games"].as_array().unwrap();
    let total = |table: usize, figure: &str| -> f64 {
        let searches = games.iter().flat_map(|game| game["searches"].as_array().unwrap());
        searches.map(|search| search["costs"][table][figure].as_f64().unwrap()).sum()
    };
    assert_eq!((games.len(), total(0, "table_hits")), (10, 0.0));
    assert!(total(0, "nodes") > total(1, "nodes") && total(1, "nodes") > total(2, "nodes"));
}

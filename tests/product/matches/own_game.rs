//! Self-play and matches at a user's own game.

use crate::common::run_in;

const CONFIG: &str = r#"
[objective]
command = ["python3", "noughts.py"]
players = 2
[parameters]
win = { min = -5, max = 5 }
block = { min = -5, max = 5 }
lines = { min = -5, max = 5 }
"#;

#[test]
fn self_play_gains_elo_that_a_match_confirms() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("noughts.py"), include_str!("noughts.py")).unwrap();
    std::fs::write(folder.path().join("noughts.toml"), CONFIG).unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("tune noughts.toml --generations 10 --population 8 --games 6 --out run").ok();

    let record = run("match run run start --games 200 --json").json();
    assert!(record["elo"]["ci95"][0].as_f64().unwrap() > 200.0, "{}", record["elo"]);
    assert_eq!(run("match noughts.toml start start --json").json()["elo"]["mean"], 0.0);
    run("match noughts.toml start start@depth=2").fails(2, "weights alone");
    run("match noughts.toml start start --set players=1").fails(2, "set players = 2");
}

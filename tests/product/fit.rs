//! `weightsmith fit`, and the commands that take its folder.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{run, run_in};

/// Its score is highest at the weights behind [`scores`].
const CONFIG: &str = r#"
require = ["knight > pawn"]

[objective]
run = ["awk", "BEGIN { print -({knight} - 310) ^ 2 }", "{pawn} {rook} {queen} {pst} {style}"]

[parameters]
pawn = { value = 100 }
knight = { min = 0, max = 1000, start = 250, integer = true }
rook = { min = 0, max = 450, start = 400 }
queen = { min = 0, max = 2000, start = 900 }
pst = { count = 4, columns = 2, min = -50, max = 50, start = 0, integer = true }
style = { choices = ["calm", "wild"] }
"#;

/// Exact values, in which a rook is worth more than the config allows and there is no queen.
fn scores() -> String {
    let row = |index: i32| {
        let (pawn, knight, cell) = (index % 5 - 2, index % 3 - 1, index % 4);
        let score = 100 * pawn + 310 * knight + 10 * cell;
        format!("{score} pawn:{pawn} Knight:{knight} pst[{cell}]:1\n500 rook:1\n")
    };
    (0..600).map(row).collect()
}

fn weights_in(folder: &Path) -> Value {
    let text = fs::read_to_string(folder.join("best.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["weights"].take()
}

#[test]
#[cfg(unix)]
fn a_fit_keeps_the_configs_rules_and_other_commands_take_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let weightsmith = |arguments: &str| run_in(folder.path(), arguments, &scores());
    fs::write(folder.path().join("engine.toml"), CONFIG).unwrap();
    let printed = weightsmith("fit --loss value --config engine.toml --out runs/fitted").ok();
    assert_eq!(
        weights_in(&folder.path().join("runs/fitted")),
        json!({"pawn": 100.0, "knight": 310, "rook": 450.0, "queen": 900.0, "pst": [0, 10, 20, 30], "style": "calm"})
    );
    assert!(
        printed.contains("Never seen, and left at the start: queen\nStopped by a bound: rook\n")
    );
    assert_eq!(weightsmith("inspect runs/fitted").ok(), printed);
    assert!(
        weightsmith("export runs/fitted --as c").ok().contains("int PST[4] = {0, 10, 20, 30};")
    );

    let advice = printed.rsplit_once("To test it: weightsmith ").unwrap().1;
    assert!(weightsmith(&advice.replace("1000", "2")).ok().contains("3600"));
    weightsmith("tune engine.toml --from runs/fitted --generations 1 --out runs/tuned").ok();
    let both = weightsmith("inspect runs --html report.html --svg plot").ok();
    assert!(both.contains("The fit in runs/fitted") && both.contains("runs/tuned"));
    assert!(folder.path().join("plot-fit-1-calibration.svg").exists());

    weightsmith("fit --loss value --out runs/fitted").fails(2, "already holds a fit");
    weightsmith("fit --loss value --out runs/tuned").fails(2, "already holds a run");
    weightsmith("tune --resume runs/fitted").fails(2, "holds a fit");
    let again = weightsmith("fit --loss value --from runs/fitted --json").json();
    assert_eq!((&again["run"], &again["weights"]["rook"]), (&json!("runs/fit-1"), &json!(450.0)));
}

#[test]
fn cells_make_tables_and_numbers_come_in_order_with_no_config() {
    let weights = |rows| run("fit --loss value --pull 0 --json", rows).json()["weights"].take();
    let rounded = |weights: Value| {
        let numbers = regex::Regex::new(r"\d\.\d+").unwrap();
        let round =
            |found: &regex::Captures<'_>| found[0].parse::<f64>().unwrap().round().to_string();
        numbers.replace_all(&weights.to_string(), round).into_owned()
    };
    assert_eq!(rounded(weights("3 pst[2]:1\n1 a:1\n2 pst[0]:1\n")), r#"{"pst":[2,0,3],"a":1}"#);
    assert_eq!(rounded(weights("3 10:1\n1 9:1\n")), r#"{"9":1,"10":3}"#);
}

#[test]
fn bad_input_is_refused_and_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.txt"), "1 own_twos:1\n").unwrap();
    for (arguments, rows, words) in [
        ("fit good.txt -", "1 a:1\n1 a:x\n", "standard input: line 2: `a` must be a number"),
        ("fit missing.txt", "", "missing.txt: "),
        ("fit", "", "standard input: it has no rows"),
        (
            "fit --config connect4",
            "1 own_two:1\n",
            "line 1: unknown feature `own_two`; did you mean `own_twos`?",
        ),
        ("fit --config connect4", "1 3:1\n", "is a number, but the config's have names"),
        ("fit", "1 pst[999999999999]:1\n", "must be from 0 to 200000"),
        ("fit good.txt --pull -1", "", "--pull is -1"),
        ("fit good.txt --games 5", "", "are for the rows that"),
        ("fit tron --config connect4", "", "the config is not one of tron"),
    ] {
        run_in(folder.path(), arguments, rows).fails(2, words);
    }
    assert!(!folder.path().join("runs").exists());
}

#[test]
fn a_games_printed_rows_give_its_own_fit_which_beats_no_weights() {
    for (game, settings) in [("connect4", "--set depth=2"), ("tron", "--set nodes=30")] {
        let folder = tempfile::tempdir().unwrap();
        let weightsmith = |arguments: String, rows: &str| run_in(folder.path(), &arguments, rows);
        let flags = format!("{settings} --from zero");
        let rows =
            weightsmith(format!("fit {game} {flags} --games 60 --print --threads 1"), "").ok();
        let direct = weightsmith(format!("fit {game} {flags} --games 60 --json"), "").json();
        let piped = weightsmith(format!("fit --config {game} {flags} --json"), &rows).json();
        assert_eq!(direct["weights"], piped["weights"]);
        let played =
            weightsmith("match runs/fit-1 runs/fit-1 start --games 60 --json".into(), "").json();
        assert!(played["elo"]["ci95"][0].as_f64().unwrap() > 0.0, "{game}: {}", played["elo"]);
    }
}

#[test]
fn ignore_names_what_it_did_not_find_and_can_leave_out_the_groups() {
    let rows: String = (0..200).map(|row| format!("{},7,{row},{}\n", row % 2, row % 5)).collect();
    let rows = format!("label,group,id,a\n{rows}");
    let fit = |ignored: &str| {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("fit - --ignore {ignored}"), &rows)
    };
    fit("idd").fails(0, "the rows have no `idd`");
    let grouped = fit("ID");
    assert!(!grouped.err.contains("the rows have no") && grouped.out.contains("1 group"));
    assert!(!fit("group").ok().contains("1 group"));
}

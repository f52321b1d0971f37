//! Outside bots, written in `sh`.

use crate::common::{Ran, run_in};

fn against(script: &str, settings: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my bot.sh"), script).unwrap();
    let command =
        format!("match connect4 \"sh 'my bot.sh'{settings}\" si2@depth=2 --games 2 --json");
    run_in(folder.path(), &command, "")
}

#[test]
fn a_bot_that_keeps_the_rules_plays_to_the_end() {
    let leftmost = r#"while read moves; do
        for column in 1 2 3 4 5 6 7; do
            [ $(printf %s "$moves" | tr -cd $column | wc -c) -lt 6 ] && echo $column && break
        done
    done"#;
    let record = against(leftmost, "").json();
    assert_eq!((&record["forfeits"], &record["losses"]), (&serde_json::json!([0, 0]), &2.into()));
}

#[test]
fn each_fault_forfeits_with_its_reason() {
    for (script, settings, fault, words) in [
        ("read _; echo broken >&2; exit 1", "", "crashed", "saying `broken`"),
        ("read _; read _", "@timeout=0.05", "late", "no answer in 0.05 s"),
        ("read _; echo 8", "", "illegal", "there is no column 8"),
    ] {
        let record = against(script, settings).json();
        let forfeit = &record["records"][1]["forfeits"][1];
        assert!(forfeit["fault"] == fault && forfeit["reason"].as_str().unwrap().contains(words));
        assert_eq!((&record["forfeits"][0], &record["losses"]), (&2.into(), &2.into()));
    }
}

#[test]
fn a_bot_that_never_started_is_an_error() {
    against("exec ./missing", "").fails(2, "did not start");
    crate::common::run("match connect4 si2 './missing --fast'", "").fails(2, "did not start");
}

//! Games that fail, as evidence against the weights that played them.

use super::Project;

#[test]
fn the_answer_keeps_out_of_a_region_where_some_games_fail() {
    let program = "if (x > 2 && rand() < 0.25) exit 1; print 100 + x";
    let project = Project::of_awk("episodes = 600", "on_failure = 'worst'", program);
    for seed in 1..=3 {
        let best = project.run(&format!("tune c.toml --seed {seed} --json")).json();
        let x = best["weights"]["x"].as_f64().unwrap();
        assert!(x > 1.5 && x <= 2.0 && best["held_out"]["failed"] == 0, "{best}");
    }

    project.write("bold.json", r#"{"x": 5}"#);
    let bold = project.run("eval bold.json --config c.toml --baseline start --games 200 --json");
    let gain = &bold.ok().lines().map(str::to_owned).find(|line| line.contains("difference"));
    let gain: serde_json::Value = serde_json::from_str(gain.as_ref().unwrap()).unwrap();
    assert!(gain["difference"]["mean"].as_f64().unwrap() < 3.5, "{gain}");
}

#[test]
fn an_instance_that_always_fails_voids_no_generation() {
    let program = r#"getline kind < instance; if (kind == "bad") exit 1; print 100 - (x - 3)^2"#;
    let keys = "on_failure = 'worst'\ninstances = 'in'\nheld_out_share = 0";
    let project = Project::of_awk("episodes = 900\ngames = 6", keys, program);
    (0..6).for_each(|n| project.write(&format!("in/{n}"), if n == 2 { "bad" } else { "good" }));
    let best = project.run("tune c.toml --out r --json").json();
    assert!((best["weights"]["x"].as_f64().unwrap() - 3.0).abs() < 0.3, "{best}");
    assert_eq!(best["made_by"]["generations"], project.read("r/log.jsonl").lines().count());
    assert!(project.run("inspect r").ok().contains("failed for the start too"));
}

#[test]
fn a_testers_zero_gets_a_warning_and_can_be_named_a_failure() {
    let program = r#"print "Score =", (x > 2 ? 0 : 500 - 10 * x + rand())"#;
    let project = Project::of_awk("episodes = 400", "goal = 'minimize'", program);
    project.run("tune c.toml").fails(0, "set failure_score = 0");
    let named = project.run("tune c.toml --set failure_score=0 --json");
    assert!(!named.err.contains("failure_score"), "{named:?}");
    let x = named.json()["weights"]["x"].as_f64().unwrap();
    assert!(x > 1.5 && x <= 2.0, "{x}");
}

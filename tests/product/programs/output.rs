//! What passes between the tuner and a command: its arguments, and the score that it prints.

use super::Project;

fn printing(output: &str) -> Project {
    let config = "[objective]\nrun = 'sh -c \"cat output\" {x}'\n[parameters]\nx = [0, 1]";
    Project::with(&[("c.toml", config), ("output", output)])
}

const EVAL: &str = "eval zero --config c.toml --games 4 --csv";

#[test]
fn a_score_is_read_whole_or_is_a_fault_that_shows_it() {
    for (output, score) in [("[1.e-05]", 1e-5), ("1_000", 1000.0), ("score\x1b[31m-5", -5.0)] {
        let table = printing(output).run(EVAL).ok();
        let mut fields = table.lines().last().unwrap().split(',');
        assert!(fields.any(|field| field.parse() == Ok(score)), "{table}");
    }
    for output in ["49,98%", "-3,25", r#"{"seed": 3, "score": null}"#, "seed 3 score None"] {
        printing(output).run(EVAL).fails(3, &format!("printed `{output}`"));
    }
}

#[test]
fn a_doubt_about_every_game_is_said_once() {
    let ran = printing("score 5 time 0.3").run(EVAL);
    assert_eq!(ran.err.matches("whose last number, 0.3, was taken").count(), 1, "{ran:?}");
}

#[test]
fn a_real_near_zero_cannot_pass_for_a_flag() {
    let project = printing("");
    project
        .write("c.toml", &project.read("c.toml").replace("cat output", "echo $0 > seen; echo 1"));
    project.write("w.json", r#"{"weights": {"x": -3.3e-6}}"#);
    project.run("eval w.json --config c.toml --games 1").ok();
    assert_eq!(project.read("seen"), "-0.0000033\n");
}

#[test]
fn streams_that_are_read_as_one_are_still_logged() {
    let script = r#"print "score 1" > "/dev/stderr"; print "score", x"#;
    let project = Project::of_awk("episodes = 40", r"score = 'score (\S+)'", script);
    project.run("tune c.toml --out r").ok();
    assert!(project.read("r/stderr.log").matches("score 1").count() > 20);
}

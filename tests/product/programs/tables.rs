//! Tables, conditions and requirements, in every command.

use serde_json::json;

use super::Project;

const CONFIG: &str = r#"episodes = 500
    require = ["pst[0] < pst[5]"]
    [objective]
    run = ["awk", "-v", "pst={pst}", "-v", "mode={mode}", "-v", "power={power}", "-f", "bot.awk"]
    [parameters]
    mode = { choices = ["plain", "power"] }
    power = { min = 1, max = 3, start = 2, when = { Mode = "POWER" } }
    pst = { count = 6, columns = 3, min = -9, max = 9, integer = true, start = [[0, 0, 0], [0, 0, 1]] }"#;

const BOT: &str = r#"BEGIN { if (split(pst, cell, ",") != 6 || (mode == "plain" && power != 2)) exit 1
    for (i = 1; i <= 6; i++) cost += (cell[i] - i)^2; print 100 - cost - 20 * (mode == "power") }"#;

fn project() -> Project {
    Project::with(&[("c.toml", CONFIG), ("bot.awk", BOT)])
}

#[test]
fn a_table_is_one_array_in_files_and_one_picture_for_a_reader() {
    let project = project();
    let report = project.run("tune c.toml --out r --episodes 1500").ok();
    let view = project.run("inspect r --json").json();
    assert_eq!(view["weights"], json!({"mode": "plain", "power": 2.0, "pst": [1, 2, 3, 4, 5, 6]}));
    assert_eq!(view["log"][0]["spread"]["pst"].as_array().unwrap().len(), 6);
    for text in [report, project.run("inspect r --svg f --html r.html").ok()] {
        let is_unused = |line: &str| line.starts_with("power") && line.ends_with("unused");
        assert!(text.lines().any(is_unused) && !text.contains("pst["), "{text}");
        assert!(text.contains("pst: 1 to 6") && text.contains("     1 │     4"), "{text}");
    }
    assert!(project.read("f-table-1-pst.svg").contains("column 2, row 1: 6"));
    assert!(project.run("inspect r --csv").ok().contains("weight_pst[5]"));
    project.run("tune --resume r --episodes 1600").ok();
    project.run("tune c.toml --from r --set 'features=[\"pst\"]' --episodes 60 --out again").ok();
    assert!(project.read("again/config.toml").contains("start = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]"));

    for (form, line) in [
        ("python", "PST = [1, 2, 3, 4, 5, 6]"),
        ("js", "const PST = [1, 2, 3, 4, 5, 6];"),
        ("rust", "pub const PST: [i32; 6] = [1, 2, 3, 4, 5, 6];"),
        ("c", "static const int PST[6] = {1, 2, 3, 4, 5, 6};"),
        ("args", "--pst 1,2,3,4,5,6"),
        ("uci", "setoption name pst[5] value 6"),
    ] {
        let text = project.run(&format!("export r --as {form}")).ok();
        assert!(text.ends_with(&format!("{line}\n")), "{text}");
    }
}

#[test]
fn a_study_draws_its_mean_table_and_a_parent_can_be_frozen() {
    let project = project();
    let tune = "tune c.toml --episodes 60 --seed 1..2 --set parameters.mode.value=power --out s";
    assert!(project.run(tune).ok().contains("mean of the seeds: "));
    let best = project.run("tune --resume s/model-1 --episodes 80 --json").json();
    assert!(best["weights"]["mode"] == "power" && best["unused"].is_null(), "{best}");
}

#[test]
fn typed_weights_are_played_as_a_candidate_would_be_or_refused() {
    let project = project();
    let eval = |weights: &str, flags: &str| {
        project.write("w.json", weights);
        project.run(&format!("eval w.json --config c.toml --games 1 --json {flags}"))
    };
    let sound = r#"{"power": 3, "PST": [[1, 2, 3], [4, 5, 8]]}"#;
    assert_eq!(eval(sound, "").json()["score"]["mean"], 96.0);
    assert_eq!(eval(sound, "--set 'parameters.pst[5].value=7'").json()["score"]["mean"], 99.0);
    assert_eq!(eval(sound, "--ablate").json()["worth"].as_object().unwrap().len(), 5);
    eval(sound, "--ablate").fails(0, "keep from 0: pst[5]");
    eval(sound, "").fails(0, "played at the start: power");
    eval(sound, "--set parameters.pst.value=2").fails(2, "break `pst[0] < pst[5]`");
    eval(sound, "--set 'parameters.pst[2].value=0.5'").fails(0, "given a fraction");
    eval(sound, "--sweep power").fails(2, "`power` is unused");
    eval(sound, "--sweep 'pst[0]'").fails(2, "break `pst[0] < pst[5]`");
    eval(sound, "--sweep 'pst[0]'").fails(2, "narrower range, as in pst[0]=FROM:TO");
    eval(r#"{"pst": [1, 2, 3]}"#, "").fails(2, "is a table of 6, but has 3 values");
    eval(r#"{"pst": 1}"#, "").fails(2, "is a table of 6, but has 1 value");
    eval(r#"{"pst": [9, 2, 3, 4, 5, 6]}"#, "").fails(2, "with pst[0] = 9, pst[5] = 6");
}

#[test]
fn a_config_that_cannot_work_is_refused_by_name() {
    let project = project();
    for (sound, broken, words) in [
        ("[0, 0, 1]]", "[0, 0, 0]]", "the start breaks `pst[0] < pst[5]`"),
        (", [0, 0, 1]]", "]", "it has 3 values, but `count` is 6"),
        ("count = 6, ", "", "give its `count` too"),
        ("\"pst[0] < pst[5]\"", "'power == 2', 'mode > 0'", "a choice of words"),
        ("Mode = ", "moed = ", "did you mean `mode`"),
        ("\"POWER\"", "['powr']", "did you mean `power`"),
        ("\"power\"] }", "\"power\"], when = { mode = 'plain' } }", "a cycle"),
        ("pst={pst}", "pst={pst[0]}", "`pst[1]` is used nowhere"),
    ] {
        project.write("c.toml", &CONFIG.replace(sound, broken));
        project.run("tune c.toml").fails(2, words);
    }
}

#[test]
fn json_lines_carry_a_table_as_an_array() {
    let config = "generations = 1\n[objective]\ncommand = ['sh', '-c', 'head -n 1 > seen']\n\
                  [parameters]\nt = { count = 2, min = 0, max = 4, integer = true, start = 3 }";
    let project = Project::with(&[("c.toml", config)]);
    project.run("tune c.toml").fails(3, "");
    assert!(project.read("seen").contains(r#""weights":{"t":[3,3]}"#));
}

#[test]
fn one_line_takes_instances_a_test_set_standard_input_and_a_log_scale() {
    let project = Project::with(&[("bot.awk", "{ print -(log(rate) - $1)^2 }")]);
    for (name, best) in [("in/a", "-6"), ("in/b", "-6"), ("in/test-1", "0"), ("in/test-2", "0")] {
        project.write(name, best);
    }
    let tune = "tune --parameter rate=1e-5..1e3:log@1e-4 --episodes 200 --json --instances in";
    let program = "--stdin -- awk -v rate={rate} -f bot.awk";
    let best = project.run(&format!("{tune} --test-instances 'in/test-*' {program}")).json();
    assert_eq!(best["instances"], json!({"held_out": 2, "total": 4}));
    assert!((best["weights"]["rate"].as_f64().unwrap() / 0.00248 - 1.0).abs() < 0.3, "{best}");
    assert!((best["held_out"]["mean"].as_f64().unwrap() + 36.0).abs() < 4.0, "{best}");
    let again = best["made_by"]["command"].as_str().unwrap().strip_prefix("weightsmith ").unwrap();
    project.run(again).ok();
    assert_eq!(project.read("runs/awk-1/log.jsonl"), project.read("runs/awk-2/log.jsonl"));
    project.run(&format!("{tune} in/b {program}")).fails(2, "put a pattern in quotes");
    project
        .run(&format!("{tune} --test-instances in {program}"))
        .fails(2, "leaves none to tune on");
}

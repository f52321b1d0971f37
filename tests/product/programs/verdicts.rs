//! What a run says of its answer, and what it spends on finding it.

use super::Project;

#[test]
fn a_new_stage_is_not_taken_for_a_disaster() {
    let program = "print 3 * rand() - (x - 3)^2 - 30 * (rand() < 0.1) - ENVIRON[\"LESS\"]";
    let keys = "env = { LESS = '0' }\n[[stage]]\n[[stage]]\nenv = { LESS = '100' }";
    let project = Project::of_awk("generations = 50\noptimizer = 'cma'", keys, program);
    project.run("tune c.toml --out r").ok();
    let log = project.run("inspect r --json").json()["log"].take();
    for record in &log.as_array().unwrap()[25..] {
        let spread = record["spread"]["x"].as_f64().unwrap();
        assert!(record["regime"].is_null() && spread < 0.5, "{record}");
    }
}

#[test]
fn luck_that_shows_late_is_marked_in_the_log_and_by_inspect() {
    let program = "print -(x - 3)^2 + (x > 2.999 && x < 3.001) * rand() / 1000";
    let project = Project::of_awk("episodes = 300\npopulation = 4", "", program);
    project.write("bot.awk", &project.read("bot.awk").replace("-(x - 3)^2", "-sqrt((x - 3)^2)"));
    project.run("tune c.toml --out r").ok();
    assert_eq!(project.read("r/log.jsonl").matches("\"regime\":\"allows_for_luck\"").count(), 1);
    assert!(project.run("inspect r").ok().contains("began to allow for luck"));
}

#[test]
fn a_gain_too_small_to_see_is_not_called_none_and_the_advice_settles_it() {
    // The luck differs between weights, so that pairing cannot cancel it.
    let program = "srand((seed + int(1e6 * (x + 5))) % 2147483647); print x / 10 + 6 * rand()";
    let project = Project::of_awk("episodes = 600\nheld_out = 12", "", program);
    let report = project.run("tune c.toml --out r").ok();
    assert!(report.contains("could not tell") && !report.contains("no gain"), "{report}");
    let (_, advice) = report.split_once("To settle it: weightsmith ").unwrap();
    let advice = advice.lines().next().unwrap();
    assert!(advice.starts_with("eval r --baseline start --games "), "{advice}");
    project.run(advice).ok();
}

#[test]
fn skewed_scores_come_with_a_warning() {
    let program = "print x * (rand() + 1000 * (rand() < 0.025))";
    let project = Project::of_awk("episodes = 800\nheld_out = 25", "", program);
    let report = project.run("tune c.toml --seed 2").ok();
    assert!(report.contains("too skewed to trust"), "{report}");
}

#[test]
fn replays_of_an_instance_do_not_narrow_the_interval() {
    let program = "getline slope < instance; print 100 + slope * x + rand() / 100";
    let project = Project::of_awk("", "instances = 'in'", program);
    (0..20).for_each(|n| project.write(&format!("in/{n}"), &n.to_string()));
    project.write("w.json", r#"{"x": 2}"#);
    let [few, many] = [5, 200].map(|games| {
        let scored = project.run(&format!("eval w.json --config c.toml --games {games} --json"));
        let ends = scored.json()["score"]["ci95"].take();
        ends[1].as_f64().unwrap() - ends[0].as_f64().unwrap()
    });
    assert!((many / few - 1.0).abs() < 0.01, "{few} {many}");
}

#[test]
fn changed_instances_are_named_but_an_older_run_has_no_record_of_them() {
    let project = Project::of_awk("generations = 2", "instances = 'in'", "print x");
    (0..8).for_each(|n| project.write(&format!("in/{n}"), &n.to_string()));
    project.run("tune c.toml --out r").ok();
    let resume = "tune --resume r --generations 3";
    project.shell("mv in/3 in/renamed");
    project.run(resume).fails(2, "added: in/renamed; removed: in/3");
    project.run("eval r --games 2").fails(0, "not the files that it was tuned with");
    project.shell("mv in/renamed in/3 && echo 9 > in/5");
    project.run(resume).fails(2, "edited: in/5");
    project.shell("rm r/inputs.json");
    project.run(resume).ok();
}

#[test]
fn a_time_that_is_too_short_for_slow_games_is_refused_at_once() {
    let project = Project::with(&[("bot.sh", "echo >> games; sleep 1; echo $1")]);
    let tune = "tune --parameter x=0.0..1.0 --threads 2 --time 2 -- sh bot.sh {x}";
    project.run(tune).fails(2, "--time 2 is too short");
    assert!(project.read("games").lines().count() <= 6);
}

#[test]
fn a_match_follows_the_goal_and_says_that_it_rounds() {
    let config = "[objective]\ncommand = ['sh', 'bot.sh']\nplayers = 2\n[parameters]\nx = [0, 1]";
    let bot =
        r#"while read -r line; do id=${line#*:}; echo "{\"id\":${id%%,*},\"score\":0.75}"; done"#;
    let project = Project::with(&[("c.toml", config), ("bot.sh", bot)]);
    for (goal, wins) in [("maximize", 4), ("minimize", 0)] {
        let ran =
            project.run(&format!("match c.toml start start --games 4 --json --set goal={goal}"));
        ran.fails(0, "as a whole win");
        assert_eq!(ran.json()["wins"], wins);
    }
}

#[test]
fn scores_of_training_instances_are_not_called_held_out_ones() {
    let project =
        Project::of_awk("episodes = 60", "instances = 'in'\npart = 'training'", "print x");
    for name in ["a", "b", "c", "d"] {
        project.write(&format!("in/{name}"), "");
    }
    let report = project.run("tune c.toml").ok();
    assert!(report.contains("that were tuned on") && !report.contains("those alone"), "{report}");
}

#[test]
fn a_task_is_scored_on_held_out_instances_too() {
    let keys = "instances = 'in'\ntest_instances = 'tests'\n[[task]]\nname = 'only'";
    let project =
        Project::of_awk("episodes = 60", keys, "print (instance ~ /tests/) * 1000 + 0 * x");
    for name in ["in/a", "in/b", "tests/c", "tests/d"] {
        project.write(name, "");
    }
    let report = project.run("tune c.toml").ok();
    assert!(report.contains("On only: 1000"), "{report}");
}

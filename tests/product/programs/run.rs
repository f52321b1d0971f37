//! A process for each game.

use std::collections::HashSet;

use super::Project;

#[test]
fn one_line_tunes_a_command_and_says_how_to_repeat_it() {
    let bot = r#"[ $# = 4 ] && [ "$4" -lt 2147483648 ] || exit 9; echo turn 1
        awk -v d="$1" -v t="$2" -v s="$3" 'BEGIN { print "cost", (d-6)^2 + (t-0.5)^2 + (s != "a b;$c") }'"#;
    let project = Project::with(&[("bot.sh", bot)]);
    let parameters =
        "--parameter depth=1..8 --parameter temp=0.0..2.0@2 --parameter 'style=rush,a b;$c'";
    let tune = format!(
        "tune {parameters} --minimize --episodes 600 --json -- sh bot.sh {{depth}} {{temp}} {{style}} {{seed}}"
    );
    let best = project.run(&tune).json();
    assert!(best["weights"]["depth"] == 6 && best["weights"]["style"] == "a b;$c", "{best}");
    assert!(
        (best["weights"]["temp"].as_f64().unwrap() - 0.5).abs() < 0.1
            && best["run"] == "runs/bot-1"
    );
    let again = best["made_by"]["command"].as_str().unwrap().strip_prefix("weightsmith ").unwrap();
    project.run(again).ok();
    assert_eq!(project.read("runs/bot-1/log.jsonl"), project.read("runs/bot-2/log.jsonl"));
}

#[test]
fn variables_a_template_and_standard_input_reach_the_program() {
    let config = r#"episodes = 60
        [objective]
        run = ["sh", "bot.sh", "{file}"]
        env = { TEMP = "{temp}" }
        template = "weights.json.in"
        instances = "in/*.txt"
        stdin = "{instance}"
        score = 'Score = (\S+)'
        [parameters]
        temp = { choices = [3] }
        greed = { min = 1, max = 2, integer = true }"#;
    let bot = r#"echo "$1" >> files; grep -qx '{"a": {"greed": [12]}}' "$1" || exit 9
        echo "Score = 0"; echo "Score = $(cat)$TEMP$(tr -dc 12 < "$1")" >&2; echo 99"#;
    let template = "{\"a\": {\"greed\": {greed}}}\n";
    let project = Project::with(&[
        ("c.toml", config),
        ("bot.sh", bot),
        ("weights.json.in", template),
        ("in/a.txt", "7"),
    ]);
    let report = project.run("tune c.toml").ok();
    assert!(
        report.contains("score: 732.0 ± 0 ") && report.contains("No instance was held out"),
        "{report}"
    );
    let files = project.read("files");
    assert!(
        files.lines().all(|file| file.ends_with(".json") && !std::path::Path::new(file).exists())
    );
}

#[test]
fn held_out_instances_are_never_tuned_on_and_a_huge_one_drowns_no_other() {
    let config = "episodes = 1200\ngames = 3\n[objective]\nrun = 'sh bot.sh {x} {instance}'\ninstances = 'in'\n\
                  [parameters]\nx = { min = -5, max = 5, start = 0 }";
    let bot = r#"echo "$1 $2" >> seen; awk -v x="$1" '{ print $1 * (50 - (x - $2)^2) }' "$2""#;
    let project = Project::with(&[("c.toml", config), ("bot.sh", bot)]);
    (0..12).for_each(|n| project.write(&format!("in/{n}"), "1 3"));
    let instances = |part: &str| {
        project.write("seen", "");
        project.run(&format!("eval zero --config c.toml --games 99 --set part={part}")).ok();
        project.read("seen").lines().map(|line| line[4..].to_owned()).collect::<HashSet<_>>()
    };
    let (held_out, training) = (instances("held_out"), instances("training"));
    assert!(held_out.len() == 3 && training.len() == 9 && held_out.is_disjoint(&training));
    project.write(training.iter().min().unwrap(), "1e6 -3");

    project.write("seen", "");
    let report = project.run("tune c.toml --out r --set held_out=8").ok();
    assert!(
        report.contains("3 of 12 instances were held out") && !report.contains("no gain"),
        "{report}"
    );
    let seen = project.read("seen");
    let on_held_out =
        seen.lines().filter(|line| held_out.contains(line.split(' ').nth(1).unwrap()));
    let looks = project.read("r/log.jsonl").matches("held_out").count();
    // The start plays two in the rehearsal, and two more for the looks to be measured from.
    assert_eq!(on_held_out.count(), 4 + 2 * looks + 2 * 8);

    let x = |command: &str| project.run(command).json()["weights"]["x"].as_f64().unwrap();
    let (relative, sum) = (x("inspect r --json"), x("tune c.toml --set combine=sum --json"));
    assert!(relative > 2.0 && sum < -2.0, "{relative} {sum}");

    let csv = project.run("eval r --set part=all --games 12 --csv").ok();
    assert_eq!(
        csv.lines()
            .filter_map(|row| row.rsplit_once(",in/"))
            .map(|(_, rest)| rest)
            .collect::<HashSet<_>>()
            .len(),
        12
    );
    project.write("in/new", "1 3");
    project
        .run("tune --resume r --episodes 2000")
        .fails(2, "on 12 instances, but there are now 13");
}

#[test]
fn what_cannot_work_is_refused_before_a_run_is_made() {
    let project = Project::with(&[("t.in", "{x} {y}")]);
    for (keys, words) in [
        ("run = ['echo', '{x}', '{sede}']", "did you mean `seed`"),
        ("run = ['echo', '{{x}}']", "`x` is used nowhere"),
        ("run = ['echo', '{x}', '{instance}']", "needs the key `instances`"),
        ("run = ['echo', '{x}', '{instance}']\ninstances = '*.txt'", "no file in"),
        ("run = ['echo', '{x}']\ntemplate = 'no.in'", "no.in"),
        ("run = ['cat', '{file}']\ntemplate = 't.in'", "t.in: unknown placeholder `y`"),
        ("run = ['echo', '{x}']\nscore = '('", "score: "),
        ("run = ['echo', '{x}']\nscore = ''", "matches no text at all"),
        ("run = ['echo', '{x}']\nsocre = ''", "did you mean `score`"),
        ("command = ['cat']\nscore = 'a'", "goes with `run`"),
        ("run = ['echo', '{player1}']\nplayer = '{x}'", "{player2}"),
        ("run = ['echo', '{player1}', '{player2}', '{x}']\nplayer = 'a'", "they go in `player`"),
    ] {
        project.write("c.toml", &format!("[objective]\n{keys}\n[parameters]\nx = [0, 1]"));
        project.run("tune c.toml").fails(2, words);
    }
    project.run("tune --parameter x=1..2").fails(2, "after --");
    assert!(!project.path("runs").exists());
}

#[test]
fn a_fault_is_never_a_score_and_the_mended_run_resumes() {
    let tune = "tune --parameter x=0.0..1.0 --episodes 100 --threads 1 --set timeout=2";
    let project = Project::with(&[("bot.sh", "echo $1")]);
    project.run(&format!("{tune} --out sound -- sh bot.sh {{x}}")).ok();
    for (number, (fault, words)) in (1..).zip([
        ("echo 1; exit 3", "list 3 in `exit_statuses`"),
        ("echo 1 nan", "finite number"),
        ("echo done", "printed no number"),
        ("sleep 600", "did not end in 2 s"),
    ]) {
        project.write("bot.sh", &format!("case $1 in 0.[7-9]*) {fault};; *) echo $1;; esac"));
        let ran = project.run(&format!("{tune} --out r{number} -- sh bot.sh {{x}}"));
        [words, "command: sh bot.sh 0."].iter().for_each(|words| ran.fails(3, words));
        if number == 1 {
            let best = project
                .run(&format!("{tune} --set on_failure=worst --json -- sh bot.sh {{x}}"))
                .json();
            assert!(!best["weights"]["x"].to_string().starts_with("0.8"));
        }
        project.write("bot.sh", "echo $1");
        project.run(&format!("tune --resume r{number}")).ok();
        assert_eq!(project.read(&format!("r{number}/log.jsonl")), project.read("sound/log.jsonl"));
    }
    let config =
        project.read("sound/config.toml").replace("[objective]", "[objective]\nscore = '(.)'");
    project.write("sound/config.toml", &config);
    project.run("tune --resume sound").fails(2, "`objective.score` has been edited");
}

#[test]
fn a_copied_or_moved_project_plays_its_own_program() {
    let config = "generations = 1\n[objective]\nrun = 'sh bot.sh {x}'\n[parameters]\nx = [0, 1]";
    let project = Project::with(&[("old/c.toml", config), ("old/bot.sh", "echo 1")]);
    project.run("tune old/c.toml --out old/runs/r").ok();
    project.shell("cp -r old copy && mv old moved && echo 'echo 2' > copy/bot.sh");
    for (folder, score) in [("copy", 2.0), ("moved", 1.0)] {
        let extended =
            project.run(&format!("tune --resume {folder}/runs/r --generations 2 --json"));
        assert_eq!(extended.json()["held_out"]["mean"], score);
        assert!(
            project.read(&format!("{folder}/runs/r/config.toml")).contains("folder = \"../..\"")
        );
    }
}
